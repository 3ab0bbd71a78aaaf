//! The time of a cycle in a `Bench` and in a `FastBench`: `cargo bench --bench testbench`.

#[path = "simulator/circuits/uarts.rs"]
mod uarts;

use std::time::{Duration, Instant};

use icecade::prelude::*;
use icecade::testing::{Bench, FastBench};
use uarts::Uarts;

const CYCLES_AT_ONCE: usize = 100_000;
const MEASURE_FOR: Duration = Duration::from_secs(1);

#[derive(LogicBlock, Default)]
struct Counter<const N: usize> {
    clock: Signal<In, Clock>,
    count: Reg<Bits<N>, Out>,
}

#[kernel]
impl<const N: usize> Logic for Counter<N> {
    fn update(&mut self) {
        self.count.next += 1;
    }
}

fn main() {
    macro_rules! measure {
        ($what:literal, $make:expr) => {
            let mut both = Bench::new($make, |block| &mut block.clock);
            let mut fast = FastBench::new($make, |block| &mut block.clock);
            println!(
                "| a cycle of {} | {:.0} ns in a `Bench`, and {:.1} ns in a `FastBench` | |",
                $what,
                cycle_ns(|cycles| both.steps(cycles)),
                cycle_ns(|cycles| fast.steps(cycles)),
            );
        };
    }
    measure!("a counter of 16 bits", Counter::<16>::default());
    measure!("a counter of 64 bits", Counter::<64>::default());
    measure!("eight UART pairs", Uarts::new());
}

/// The first second is not counted, since a `FastBench` compiles in it.
fn cycle_ns(mut steps: impl FnMut(usize)) -> f64 {
    let mut measure = || {
        let (start, mut cycles) = (Instant::now(), 0);
        while start.elapsed() < MEASURE_FOR {
            steps(CYCLES_AT_ONCE);
            cycles += CYCLES_AT_ONCE;
        }
        start.elapsed().as_nanos() as f64 / cycles as f64
    };
    measure();
    measure()
}
