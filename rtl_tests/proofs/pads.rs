//! No contact, I2C line or potentiometer pin is ever driven high.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::prover::Proof;
use crate::flow::board::Board;
use crate::hdl::emit;
use crate::peripherals::kit::pin::Direction;
use crate::rtl_tests::designs;

/// One of these takes the place of each pad that can both drive and sense.
#[derive(LogicBlock, Default)]
struct Pad {
    enable: Signal<In, Bit>,
    level: Signal<In, Bit>,
    fault_driven_high: Signal<Out, Bit>,
    cover_driven_low: Signal<Out, Bit>,
}

impl Logic for Pad {
    #[kernel]
    fn update(&mut self) {
        self.fault_driven_high.next = self.enable.val() && self.level.val();
        self.cover_driven_low.next = self.enable.val() && !self.level.val();
    }
}

/// The vendor's cells. A pad has the monitor within it, and what the chip senses is free.
const CELLS: &str = "module SB_IO #(parameter PIN_TYPE = 0, PULLUP = 0) (
    inout PACKAGE_PIN, input OUTPUT_ENABLE, input D_OUT_0, output D_IN_0
);
    (* anyseq *) wire outside;
    assign D_IN_0 = outside;
    (* keep *) monitor watch(.enable(OUTPUT_ENABLE), .level(D_OUT_0));
endmodule
module SB_GB (input USER_SIGNAL_TO_GLOBAL_BUFFER, output GLOBAL_BUFFER_OUTPUT);
    assign GLOBAL_BUFFER_OUTPUT = USER_SIGNAL_TO_GLOBAL_BUFFER;
endmodule";

fn proof(board: &str) -> Proof {
    let board = Board::load(board).unwrap();
    let monitor = emit(&mut Pad::default(), "monitor").unwrap();
    let code = [
        designs::mounted("simon", &board).verilog().unwrap(),
        monitor,
        CELLS.into(),
    ]
    .join("\n");
    let count = |direction| {
        board
            .pins
            .iter()
            .filter(|pin| pin.direction() == direction)
            .count()
    };
    let preparation = format!(
        "proc; memory_collect
         select -assert-count {} top/t:two_way_pad
         select -assert-count {} top/i:* top/o:* %d
         hierarchy -top top; flatten; delete -port o:*; expose w:*.fault_* w:*.cover_*",
        count(Direction::Both),
        // A plain input has no driver at all.
        count(Direction::In),
    );
    Proof::of_verilog(code, &preparation)
}

#[test]
#[ignore = "needs yosys"]
fn no_input_or_i2c_pin_is_ever_driven_high() {
    // These two have every kind of pad between them.
    proof("cu-io").assert_holds();
    proof("cu2").assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_pad_that_drives_high_in_place_of_letting_go_is_refuted() {
    proof("cu2")
        .with_bug(
            ".OUTPUT_ENABLE(drives), .D_OUT_0(level)",
            ".OUTPUT_ENABLE(~drives), .D_OUT_0(1'b1)",
        )
        .assert_refuted("fault_driven_high");
}
