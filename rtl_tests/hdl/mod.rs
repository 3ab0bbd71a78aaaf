//! The kernel language and its printer. The random comparisons are in the crate `exactness`.

mod arithmetic;
mod clocks;
mod commands;
mod counters;
mod exercises;
mod functions;
mod language;
mod meanings;
mod numbers;
mod readable;
mod refusals;
mod registers;
mod resets;
mod settling;
mod sizes;
mod starts;
mod traps;
mod widgets;

/// Checks that a block with these parts and this kernel is refused with all of the words.
macro_rules! refused {
    ({ $($fields:tt)* }, $words:expr, $($logic:tt)*) => {{
        #[derive(LogicBlock, SmartDefault)]
        struct Faulty {
            clock: Signal<In, Clock>,
            open: Signal<In, bool>,
            data: Signal<In, Bits<4>>,
            out: Signal<Out, Bits<4>>,
            $($fields)*
        }

        impl Logic for Faulty {
            $($logic)*
        }

        let verilog = crate::hdl::emit(&mut Faulty::default(), "top");
        crate::rtl_tests::parts::assert_refused(verilog, $words);
    }};
}
use refused;

/// A `Bench` for a block with these fields and this kernel, and with a `clock` besides.
macro_rules! bench {
    ({ $($fields:tt)* }, $($logic:tt)*) => {{
        #[derive(LogicBlock, SmartDefault)]
        struct Trial {
            clock: Signal<In, Clock>,
            $($fields)*
        }

        #[kernel]
        impl Logic for Trial {
            $($logic)*
        }

        crate::testing::Bench::new(Trial::default(), |block| &mut block.clock)
    }};
}
use bench;
