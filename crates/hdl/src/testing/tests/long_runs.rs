//! A `FastBench` runs as a `Bench` does, and either leaves a waveform when its test fails.

use super::derives::{Mode, Packet};
use super::failure;
use crate::prelude::*;
use crate::testing::{Bench, FastBench, SAID, output_folder};

#[derive(LogicBlock, Default)]
struct Odometer {
    clock: Signal<In, Clock>,
    load: Signal<In, Packet>,
    limit: Signal<In, Bits<24>>,
    is_round: Signal<Out, bool>,
    count: DFF<Bits<24>>,
    kept: DFF<Packet>,
}

impl Logic for Odometer {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count, kept);
        let coming = self.count.q.val() + 1;
        self.count.d.next = coming;
        self.kept.d.next = self.load.val();
        self.kept.d.next.wide = self.kept.q.val().wide + self.load.val().wide;
        self.is_round.next = self.count.q.val() == 1_000_000;
        assert!(coming != self.limit.val(), "the limit is {coming:x}");
    }
}

fn packet() -> Packet {
    Packet {
        mode: Mode::Run,
        wide: bits(u64::MAX),
        offset: signed(-7),
        flag: true,
    }
}

fn fast() -> FastBench<Odometer> {
    FastBench::new(Odometer::default(), |block| &mut block.clock)
}

#[test]
fn it_gives_what_the_rust_does_and_goes_on_compiled() {
    let (mut slow, mut fast) = (Bench::new(Odometer::default(), |it| &mut it.clock), fast());
    slow.load.next = packet();
    fast.set(|block| &block.load, packet());
    for _ in 0..5 {
        slow.step();
        fast.step();
        assert_eq!(fast.get(|block| &block.kept.q), slow.kept.q.val());
    }
    assert_eq!(
        fast.run_until(2_000_000, |block| &block.is_round, true),
        999_995
    );
    fast.steps(3);
    assert_eq!(fast.get(|block| &block.count.q), 1_000_003);
    let sum = u128::from(u64::MAX) * 1_000_003 % (1 << 70);
    assert_eq!(fast.get(|block| &block.kept.q).wide.to_u128(), sum);
    let said = SAID.lock().unwrap().clone();
    assert!(
        !said.iter().any(|it| it.contains("interpreted")),
        "{said:?}"
    );
}

#[test]
fn it_says_what_it_cannot_do() {
    let message = failure(|| _ = fast().run_until(9, |block| &block.is_round, true));
    assert_eq!(
        message,
        "waited 9 cycles in vain for true, and the signal is false"
    );
    let message = failure(|| fast().set(|block| &block.count.d, 1));
    assert!(message.starts_with("`count.d` is no input of the block"));
    let two_clocks = RAM::<bool, 2>::default();
    assert_eq!(
        failure(|| _ = FastBench::new(two_clocks, |block| &mut block.read_clock)),
        "`RAM` needs a `Bench` in place of a `FastBench`: it has 2 clocks"
    );
}

#[test]
fn no_state_that_a_kernel_forbids_can_be_read() {
    for cycles in [5, 2_000_000] {
        let (limit, mut bench) = (cycles as u64 + 1, fast());
        bench.set(|block| &block.limit, limit);
        bench.steps(cycles - 1);
        assert_eq!(
            failure(|| bench.step()),
            format!("the limit is {:x}", bits::<24>(limit))
        );
    }
    let mut bench = fast();
    bench.set(|block| &block.limit, 1);
    assert!(failure(|| _ = bench.get(|block| &block.is_round)).starts_with("the limit is"));
}

/// Its two counters differ only while the clock is high.
#[derive(LogicBlock, Default)]
struct Chase {
    clock: Signal<In, Clock>,
    ahead: DFF<Bits<24>>,
    behind: DFF<Bits<24>>,
}

impl Logic for Chase {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, ahead);
        self.behind.clock.next = !self.clock.val();
        let ahead = self.ahead.q.val();
        self.ahead.d.next = ahead + 1;
        self.behind.d.next = ahead;
        assert!(
            ahead != 1_000_000 || ahead == self.behind.q.val(),
            "between the edges"
        );
    }
}

#[test]
fn a_compiled_kernel_asserts_between_the_edges_too() {
    let mut bench = FastBench::new(Chase::default(), |block| &mut block.clock);
    assert_eq!(failure(|| bench.steps(2_000_000)), "between the edges");
}

/// The times and the values of the variable `coming`, in the waveform that `test` leaves.
fn waveform_of(name: &str, test: impl FnOnce() + Send + 'static) -> Vec<(u64, u64)> {
    let path = output_folder("waveforms")
        .unwrap()
        .join(format!("{name}.vcd"));
    let _ = std::fs::remove_file(&path);
    let thread = std::thread::Builder::new().name(name.into());
    assert!(thread.spawn(test).unwrap().join().is_err());
    let text = std::fs::read_to_string(path).unwrap();
    let declaration = text.lines().find(|line| line.contains(" coming ")).unwrap();
    let (code, mut now_ns) = (declaration.split(' ').nth(3).unwrap(), 0);
    let change = |line: &str| {
        now_ns = line
            .strip_prefix('#')
            .map_or(now_ns, |ns| ns.parse().unwrap());
        let digits = line
            .strip_prefix('b')?
            .strip_suffix(code)?
            .strip_suffix(' ')?;
        Some((now_ns, u64::from_str_radix(digits, 2).unwrap()))
    };
    text.lines().filter_map(change).collect()
}

#[track_caller]
fn assert_ends_at(changes: &[(u64, u64)], last: u64) {
    assert!((1000..2100).contains(&changes.len()), "{}", changes.len());
    assert!(changes.windows(2).all(|pair| pair[1].1 == pair[0].1 + 1));
    let (end_ns, value) = changes[changes.len() - 1];
    assert_eq!((end_ns.div_ceil(40), value), (last - 1, last));
}

#[test]
fn a_failed_test_leaves_its_last_cycles() {
    let changes = waveform_of("a_failed_bench", || {
        let mut bench = Bench::new(Odometer::default(), |block| &mut block.clock);
        bench.steps(5000);
        assert!(bench.is_round.val());
    });
    assert_ends_at(&changes, 5001);
}

#[test]
fn so_does_a_kernel_that_fails_in_a_long_run() {
    let changes = waveform_of("a_failed_fast_bench", || {
        let mut bench = fast();
        bench.steps(400_000);
        bench.set(|block| &block.limit, 600_000);
        bench.steps(400_000);
    });
    assert_ends_at(&changes, 600_000);
}
