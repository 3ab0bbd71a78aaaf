//! The falling edge is exact, and every other clock but the plain one is refused.

use super::refused;
use crate::prelude::*;
use crate::testing::{Bench, Player, netlist_tests};

#[derive(LogicBlock, SmartDefault)]
struct Counters {
    clock: Signal<In, Clock>,
    step: Signal<In, Bits<8>>,
    sum: Signal<Out, Bits<8>>,
    total: DFF<Bits<8>>,
    #[default(DFFWithInit::new(bits(0x40)))]
    started: DFFWithInit<Bits<8>>,
}

impl Logic for Counters {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, total, started);
        self.total.d.next = self.total.q.val() + self.step.val();
        self.started.d.next = self.started.q.val() + 0x40;
        self.sum.next = self.total.q.val() + self.started.q.val();
    }
}

#[derive(LogicBlock, SmartDefault)]
struct BothEdges {
    clock: Signal<In, Clock>,
    step: Signal<In, Bits<8>>,
    y: [Signal<Out, Bits<8>>; 4],
    count: DFF<Bits<8>>,
    half: DFF<Bits<8>>,
    late: DFF<Bits<8>>,
    falling: Counters,
    #[default(Rom::new((0..256).map(|n| bits(n ^ 0xA5))))]
    rom: Rom<Bits<8>, 8>,
}

impl Logic for BothEdges {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count, late);
        let inverse = !self.clock.val();
        self.half.clock.next = inverse;
        self.falling.clock.next = inverse;
        self.rom.clock.next = inverse;
        self.count.d.next = self.count.q.val() + 1;
        self.half.d.next = self.count.q.val();
        self.late.d.next = self.half.q.val();
        self.falling.step.next = self.step.val();
        self.rom.address.next = self.count.q.val();
        self.y[0].next = self.half.q.val();
        self.y[1].next = self.late.q.val();
        self.y[2].next = self.falling.sum.val();
        self.y[3].next = self.rom.data.val();
    }
}

#[test]
fn the_falling_edge_comes_between_two_rising_ones_and_not_at_power_up() {
    let mut block = Bench::new(BothEdges::default(), |block| &mut block.clock);
    for (step, expected) in [
        (1, [0, 0, 0x40, 0]),
        (2, [1, 1, 0x82, 0xA4]),
        (5, [2, 2, 0xC7, 0xA7]),
    ] {
        block.step.next = bits(step);
        block.step();
        assert_eq!(block.y.each_ref().map(|y| y.val().to_u8()), expected);
    }
}

netlist_tests!(the_falling_edge_comes_between_two_rising_ones_and_not_at_power_up);

/// Checks that a register with this clock is refused.
macro_rules! refused_clock {
    (|$this:ident| $clock:expr) => {
        refused!(
            { count: DFF<Bits<4>>, slow: DFF<Bits<4>> },
            &["clocks.rs:", "`slow.clock` is not the block's own clock", "strobe"],
            #[kernel]
            fn update(&mut $this) {
                dff_setup!($this, clock, count);
                $this.slow.clock.next = $clock;
                $this.slow.d.next = $this.data.val();
                $this.out.next = $this.slow.q.val();
            }
        )
    };
}

#[test]
fn a_divided_gated_chosen_or_borrowed_clock_is_refused() {
    refused_clock!(|self| self.count.q.val().get_bit(0).into());
    refused_clock!(|self| self.open.val().into());
    refused_clock!(|self| (self.clock.val().clk && self.open.val()).into());
    refused_clock!(|self| match self.open.val() {
        true => self.clock.val(),
        false => !self.clock.val(),
    });
    refused_clock!(|self| self.count.clock.val());
}

#[test]
fn a_clock_that_is_used_as_data_is_refused() {
    refused!(
        { seen: DFF<Bits<4>> },
        &["`seen.d` follows a clock"],
        #[kernel]
        fn update(&mut self) {
            dff_setup!(self, clock, seen);
            if self.clock.val().clk {
                self.seen.d.next = self.data.val();
            }
            self.out.next = self.seen.q.val();
        }
    );
    refused!(
        { onward: Signal<Out, Clock> },
        &["`onward` follows a clock"],
        #[kernel]
        fn update(&mut self) {
            self.onward.next = self.clock.val();
            self.out.next = self.data.val();
        }
    );
}

#[test]
fn a_ram_or_a_widget_on_the_falling_edge_is_refused() {
    refused!(
        { ram: Ram<Bits<4>, 4> },
        &["clocks.rs:", "`ram.clock` is inverted", "plain clock"],
        #[kernel]
        fn update(&mut self) {
            self.ram.clock.next = !self.clock.val();
            self.ram.write.next = self.open.val();
            self.ram.write_address.next = self.data.val();
            self.ram.write_data.next = self.data.val();
            self.ram.read_address.next = self.data.val();
            self.out.next = self.ram.read_data.val();
        }
    );
    refused!(
        { synchronizer: BitSynchronizer },
        &["`synchronizer.clock` is inverted", "plain clock"],
        #[kernel]
        fn update(&mut self) {
            self.synchronizer.clock.next = !self.clock.val();
            self.synchronizer.sig_in.next = self.open.val();
            self.out.next = self.data.val() + self.synchronizer.sig_out.val();
        }
    );
}

#[derive(LogicBlock, Game, Default)]
struct Backward {
    io: Ports,
    lit: DFF<Bits<4>>,
}

impl Logic for Backward {
    #[kernel]
    fn update(&mut self) {
        self.lit.clock.next = !self.io.clock.val();
        self.lit.d.next = self.lit.q.val() + self.io.tick.val();
        self.io.lamps.next = self.lit.q.val();
    }
}

#[test]
#[should_panic(expected = "`lit.clock` is inverted, and a game moves only on the rising edge")]
fn a_game_on_the_falling_edge_is_refused() {
    Player::new(&Design::new(Look::new("back", "Back"), Backward::default));
}
