use icecade_macros::kernel;
use rust_hdl::prelude::*;

use crate::assembly::mount;
use crate::flow::board::Board;
use crate::flow::tools::Tool;
use crate::rtl_tests::designs;
use crate::rtl_tests::parts::assert_refused;

fn simon_on(board: &str) -> String {
    designs::mounted("simon", &Board::load(board).unwrap())
        .verilog()
        .unwrap()
}

#[test]
fn a_missing_input_is_tied_to_its_idle_level() {
    let pocket = simon_on("lp384");
    assert!(pocket.contains(".buttons({2'd0, button_right, button_down, button_up, button_left})"));
    assert!(pocket.contains(".switches(13'd0)"));
    // With no switches, the potentiometer is the knob.
    assert!(simon_on("cu").contains(".switches(13'h1000)"));
}

#[test]
fn a_quartus_project_has_no_cell_of_lattices() {
    let mut board = Board::load("cu-io").unwrap();
    board.chip = Board::load("de1-soc").unwrap().chip;
    let verilog = designs::mounted("simon", &board).verilog().unwrap();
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
    let mut board = Board::load("lp384").unwrap();
    board.pins.clear();
    let outcome = mount("stray", Stray::default(), vec![("buzzer", driver)], board);
    assert_refused(outcome, &["nothing feeds `volume` of the buzzer_driver"]);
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
