use icecade_macros::kernel;
use rust_hdl::prelude::*;

use crate::flow::board::Board;
use crate::flow::tools::Tool;
use crate::flow::verilog::around;
use crate::game_payload::emit;
use crate::rtl_tests::designs;

fn simon_on(board: &str) -> String {
    emit(&designs::named("simon"), &Board::load(board).unwrap()).unwrap()
}

#[test]
fn a_missing_input_is_tied_to_its_idle_level() {
    let pocket = simon_on("lp384");
    assert!(
        pocket.contains(
            ".buttons({1'b0, 1'b0, ~button_right, ~button_down, ~button_up, ~button_left})"
        )
    );
    assert!(pocket.contains(".switches(13'd0)"));
    // With no switches, the potentiometer is the knob.
    assert!(simon_on("cu").contains(".switches({1'b1, 1'b0, "));
}

#[test]
fn a_quartus_project_has_no_cell_of_lattices() {
    let mut board = Board::load("cu-io").unwrap();
    board.chip = Board::load("de1-soc").unwrap().chip;
    let verilog = emit(&designs::named("simon"), &board).unwrap();
    assert!(verilog.contains("module two_way_pad") && !verilog.contains("SB_"));
}

/// Its input is named after nothing that the console has.
#[derive(LogicBlock, Default)]
struct Stray {
    volume: Signal<In, Bit>,
    pin: Signal<Out, Bit>,
}

impl Logic for Stray {
    #[kernel]
    fn update(&mut self) {
        self.pin.next = self.volume.val();
    }
}

#[test]
fn a_driver_with_an_input_that_nothing_feeds_is_refused() {
    let driver: Box<dyn Block> = Box::new(Stray::default());
    let outcome = around(
        Stray::default(),
        vec![("buzzer", driver)],
        &Board::load("lp384").unwrap(),
    );
    let error = outcome.unwrap_err().to_string();
    assert!(
        error.contains("nothing feeds `volume` of the buzzer_driver"),
        "{error}"
    );
}

#[test]
#[ignore = "needs iverilog"]
fn top_meets_every_port_at_its_width_on_every_board() {
    let folder = tempfile::tempdir().unwrap();
    let iverilog = Tool::Iverilog.find().unwrap();
    for board in Board::names() {
        std::fs::write(folder.path().join("top.v"), simon_on(board)).unwrap();
        let arguments = "-t null -s top -Wimplicit -Wportbind top.v".split(' ');
        let warnings = iverilog.run(arguments, folder.path(), "log").unwrap();
        assert_eq!(warnings, "", "{board}");
    }
}
