//! A block of one's own with `#[hdl_gen]` is refused, and so is each widget that the prelude leaves out.

use std::time::Duration;

use rust_hdl::prelude::*;

use crate::hdl::circuit::Circuit;
use crate::hdl::emit;
use crate::prelude::{Design, Game, Look, Ports, kernel};
use crate::rtl_tests::parts::assert_refused;
use crate::testing::Bench;

const USE_KERNEL: &str = "write `#[kernel]`";

/// `PulseWidthModulator`, but for its step.
#[derive(LogicBlock, Default)]
struct Lookalike {
    enable: Signal<In, Bit>,
    threshold: Signal<In, Bits<4>>,
    clock: Signal<In, Clock>,
    active: Signal<Out, Bit>,
    counter: DFF<Bits<4>>,
}

impl Logic for Lookalike {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, counter);
        self.counter.d.next = self.counter.q.val() + 2;
        self.active.next = self.enable.val() & (self.counter.q.val() < self.threshold.val());
    }
}

#[derive(LogicBlock, Default, Game)]
struct Holder {
    io: Ports,
    dimmer: Lookalike,
}

impl Logic for Holder {
    #[kernel]
    fn update(&mut self) {
        self.dimmer.clock.next = self.io.clock.val();
        self.dimmer.enable.next = true;
        self.dimmer.threshold.next = 3.into();
    }
}

#[test]
fn a_block_with_hdl_gen_is_neither_printed_nor_run() {
    assert_refused(emit(&mut Lookalike::default(), "top"), &[USE_KERNEL]);
    let circuit = Circuit::new("dimmer", Lookalike::default).unwrap();
    assert_refused(circuit.power_up(1_000_000), &[USE_KERNEL]);

    let words = ["`dimmer`, a part of `Holder`", "refused.rs", USE_KERNEL];
    assert_refused(emit(&mut Holder::default(), "top"), &words);
    let game = Design::new(Look::new("holder", "Holder"), Holder::default);
    assert_refused(game.try_out(), &words);
}

#[test]
#[should_panic(expected = "write `#[kernel]`")]
fn a_bench_refuses_a_block_with_hdl_gen() {
    Bench::new(Lookalike::default(), |block| &mut block.clock);
}

#[test]
fn a_widget_that_the_prelude_leaves_out_is_refused_with_what_to_use() {
    #[track_caller]
    fn refused(mut widget: impl Block, cure: &str) {
        assert_refused(emit(&mut widget, "top"), &[cure]);
    }
    let length = Duration::from_millis(5);
    refused(Shot::<8>::new(1_000, length), "`Timer`");
    refused(Pulser::new(1_000, 10.0, length), "`Divider`");
    refused(OpenDrainBuffer::default(), "`NAME_enable`");
    let fifo = "`TwoClockFifo`";
    refused(AsynchronousFIFO::<Bits<8>, 3, 4, 1>::default(), fifo);
    refused(CrossWidenFIFO::<4, 3, 4, 16, 2, 3>::default(), fifo);
    refused(CrossNarrowFIFO::<16, 2, 3, 4, 3, 4>::default(), fifo);
    let filter = MultiplyAccumulateSymmetricFiniteImpulseResponseFilter::<3>::new(&[1, 2, 1]);
    refused(filter, "`icecade::prelude` lists");
    refused(MOSIPort::<8>::default(), "`icecade::prelude` lists");
}
