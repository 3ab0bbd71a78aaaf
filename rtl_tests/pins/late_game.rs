//! A game that goes on moving after its tick, with no `busy`, plays on the `rust` engine as at the pins.

use super::{fast_board, wait};
use crate::Button;
use crate::panel::control::Control;
use crate::prelude::*;
use crate::sim::engine::Engine;
use crate::sim::pins::{PinEngine, Setup, Source};
use crate::sim::rust_engine::RustEngine;

const RUN_CYCLES: u64 = 400;

/// Each press adds the RAM's last word to a sum, and starts a countdown that turns the pages.
#[derive(LogicBlock, Game, Default)]
struct Late {
    io: Ports,
    clock: Signal<Local, Clock>,
    place: DFF<Bits<2>>,
    /// Counts the cycles in which the RAM gets its address, and answers.
    asked: DFF<Bits<2>>,
    sum: DFF<Bits<4>>,
    left: DFF<Bits<9>>,
    log: Ram<Bits<4>, 2>,
}

impl Logic for Late {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, place, asked, sum, left);
        clock!(self, clock, log);
        let is_pressed = self.io.tick.val() && self.io.pressed.val().select;
        let left = self.left.q.val();
        self.log.read_address.next = self.place.q.val();
        self.log.write_address.next = self.place.q.val() + 1;
        self.log.write_data.next = self.sum.q.val() + 1;
        self.log.write.next = is_pressed;
        self.asked.d.next = (self.asked.q.val() << 1).replace_bit(0, is_pressed);
        if is_pressed {
            self.place.d.next = self.place.q.val() + 1;
            self.left.d.next = RUN_CYCLES.into();
        } else if left != 0 {
            self.left.d.next = left - 1;
        }
        if self.asked.q.val().get_bit(1) {
            self.sum.d.next = self.sum.q.val() + self.log.read_data.val();
        }
        self.io.lamps.next = self.sum.q.val();
        // Page 1 comes and goes during the chip's sweep, and the line of page 2 waits for that to end.
        self.io.page.next = match left.index() {
            380..390 => 1.into(),
            1..380 => 2.into(),
            _ => 0.into(),
        };
        self.io.value.next = bit_cast::<16, 3>(left.get_bits::<3>(0));
    }
}

fn design() -> Design {
    let look = Look::new("late", "Late").values(&["left"]);
    let pages = [(0, "rest"), (1, "missed"), (2, "at {left}")];
    let add = |look: Look, (page, line)| look.page(bits::<4>(page), Page::new("", "").sends(line));
    Design::new(pages.into_iter().fold(look, add), Late::default)
}

/// The lamps after each of four presses, and all the serial lines.
fn played(engine: &mut dyn Engine) -> (Vec<[bool; 4]>, Vec<String>) {
    let (mut lamps, mut lines) = (Vec::new(), Vec::new());
    for down in [true, false].repeat(4) {
        let button = Button::Select;
        engine.set(Control::Button { button, down }).unwrap();
        wait(engine, 25);
        let panel = engine.show().unwrap();
        lamps.extend(panel.lamps.filter(|_| down));
        lines.extend(panel.serial.unwrap());
    }
    (lamps, lines)
}

#[test]
fn a_ram_may_answer_after_the_tick() {
    let (lamps, _) = played(&mut RustEngine::new(&design()).unwrap());
    let sums = [1, 3, 7, 15].map(|sum| [0, 1, 2, 3].map(|lamp| sum >> lamp & 1 == 1));
    assert_eq!(lamps, sums);
}

#[test]
#[ignore = "needs Verilator"]
fn it_plays_as_at_the_pins_down_to_the_cycle_of_its_serial_line() {
    let board = fast_board(
        &["vga", "matrix", "lcd", "potentiometer", "matrix_order"],
        "",
    );
    let mut pins = PinEngine::start(&design(), &board, Source::Verilog, &Setup::default()).unwrap();
    let at_the_pins = played(&mut pins);
    assert_eq!(at_the_pins.1.len(), 1 + 2 * 4, "{at_the_pins:?}");
    assert_eq!(
        played(&mut RustEngine::new(&design()).unwrap()),
        at_the_pins
    );
    assert_eq!(
        played(&mut RustEngine::comparing(&design(), None).unwrap()),
        at_the_pins
    );
}
