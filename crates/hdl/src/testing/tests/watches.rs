//! On the simulator, a kernel asserts, prints and stops at a fault just as its Rust does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::derives::{Mode, Packet};
use super::{failure, line_of};
use crate::netlist::{Netlist, Simulator};
use crate::prelude::*;
use crate::testing::Bench;
use crate::{emit, try_out};

thread_local! {
    static HEARD: RefCell<Vec<String>> = RefCell::default();
}

fn hear(line: String) -> &'static str {
    HEARD.with_borrow_mut(|heard| heard.push(line));
    ""
}

#[derive(LogicBlock, Default)]
struct Talker<const TALKS: bool> {
    clock: Signal<In, Clock>,
    limit: Signal<In, Bits<4>>,
    bit: Signal<In, Bits<4>>,
    number: Signal<In, Bits<8>>,
    out: Signal<Out, Bits<4>>,
    count: DFF<Bits<4>>,
    packets: [DFF<Packet>; 2],
}

impl<const TALKS: bool> Logic for Talker<TALKS> {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count);
        let mut sum = self.count.q.val();
        for i in 0..2 {
            self.packets[i].clock.next = self.clock.val();
            self.packets[i].d.next = Packet {
                mode: Mode::Run,
                wide: !bit_cast::<70, 4>(sum),
                offset: signed_cast(bit_cast(sum << 2)) - signed(9),
                flag: sum.xor(),
            };
            if sum.get_bit(i) {
                sum = sum + 7;
                if TALKS {
                    print!(
                        "{}",
                        hear(format!("{i} {sum:x} {:?}", self.packets[i].q.val()))
                    );
                }
            }
            sum = sum ^ 5;
        }
        let below = -2 * i32::from(sum.to_u8());
        match sum.index() {
            4 | 7 if TALKS => print!("{}", hear(format!("low {below}"))),
            3 => {}
            sum if TALKS => print!("{}", hear(format!("{sum} {:?}", self.count.d.val() - 9))),
            _ => {}
        }
        self.count.d.next = self.count.q.val() + 1;
        if self.limit.val().any() && TALKS {
            assert!(self.count.q.val() < self.limit.val());
            assert_ne!(self.count.q.val(), 12, "a dozen, and {sum:x}");
        }
        let narrow: Bits<4> = self.number.val().to_u64().into();
        self.out.next = narrow.replace_bit(self.bit.val().index(), sum.any());
    }
}

fn in_rust(inputs: [u64; 3]) {
    let mut bench = Bench::new(Talker::<true>::default(), |block| &mut block.clock);
    [bench.limit.next, bench.bit.next] = [inputs[0], inputs[1]].map(bits);
    bench.number.next = bits(inputs[2]);
    bench.steps(16);
}

fn simulated(inputs: [u64; 3]) {
    let root = try_out(&mut Talker::<true>::default()).unwrap().unwrap();
    assert_eq!(root.needs_rust, [""; 0]);
    let netlist = Rc::new(Netlist::of(&root).unwrap());
    let mut simulator = Simulator::new(netlist.clone());
    for (name, value) in ["limit", "bit", "number"].into_iter().zip(inputs) {
        simulator.set(netlist.find(name).unwrap(), &[value]);
    }
    (0..16).for_each(|_| simulator.cycle());
}

#[test]
fn it_prints_the_same_lines_once_a_cycle() {
    in_rust([0; 3]);
    let expected = HEARD.take();
    simulated([0; 3]);
    assert_eq!(HEARD.take(), expected);
    assert!(expected.len() > 16 && expected.contains(&"low -8".into()));
}

#[test]
fn it_fails_with_the_same_words() {
    for (inputs, words) in [
        (
            [5, 0, 0],
            "assertion failed: self.count.q.val() < self.limit.val()",
        ),
        ([15, 0, 0], "a dozen, and "),
        ([0, 4, 0], "a value of 4 bits has no bit 4"),
        ([0, 0, 16], "16 does not fit in 4 bits"),
    ] {
        let (expected, found) = (failure(|| in_rust(inputs)), failure(|| simulated(inputs)));
        assert!(expected.contains(words), "{expected}");
        assert!(found.ends_with(&expected), "{found}");
    }
}

fn line(code: &str) -> String {
    line_of("watches.rs", include_str!("watches.rs"), code)
}

#[test]
fn a_fault_names_its_line_and_what_just_fits_is_none() {
    assert!(failure(|| simulated([0, 0, 16])).contains(&line("let narrow")));
    simulated([0, 3, 15]);
}

#[test]
fn none_of_it_changes_the_verilog() {
    let talking = emit(&mut Talker::<true>::default(), "top").unwrap();
    assert_eq!(
        talking,
        emit(&mut Talker::<false>::default(), "top").unwrap()
    );
}

#[derive(LogicBlock, Default)]
struct Needy<T: Synth> {
    from: Signal<In, T>,
    to: Signal<Out, T>,
    inner: Talker<false>,
    _seen: Cell<u32>,
}

impl<T: Synth> Logic for Needy<T> {
    #[kernel]
    fn update(&mut self) {
        self.to.next = self.from.val();
        assert!(self._seen.get() == 0);
        assert!(self.to.val() == self.from.val());
        assert!(self.inner.count.q.val() == 0);
    }
}

#[test]
fn a_macro_that_cannot_be_recorded_is_named_and_not_refused() {
    let root = try_out(&mut Needy::<bool>::default()).unwrap().unwrap();
    let expected = [
        ("assert!(self._seen", "uses more of `self`"),
        (
            "assert!(self.to.val()",
            "names a value whose type is a parameter",
        ),
        ("assert!(self.inner", "reads what a kernel could not"),
    ];
    assert_eq!(root.needs_rust.len(), expected.len());
    for (reason, (code, words)) in root.needs_rust.iter().zip(expected) {
        assert!(
            reason.contains(&line(code)) && reason.contains(words),
            "{reason}"
        );
    }
}
