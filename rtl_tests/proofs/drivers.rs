//! The drivers, at 25 MHz and whatever they are fed.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::prover::Proof;
use crate::drivers::digits::ScannedDigits;
use crate::drivers::vga::Vga;
use crate::rtl::composer::Stroke;
use crate::rtl::look::{Look, tiles};
use crate::rtl::step_rate::StepRate;

const CLOCK_HZ: u32 = 25_000_000;

#[derive(LogicBlock, Default)]
struct Digits {
    clock: Signal<In, Clock>,
    step: Signal<In, Bit>,
    stroke: Signal<In, Stroke>,
    first_four: Signal<In, Bit>,
    fault_two_digits: Signal<Out, Bit>,
    cover_fourth_digit: Signal<Out, Bit>,
    /// Just one, in a `Vec` so that the monitor has a default.
    display: Vec<ScannedDigits>,
    selects: Signal<Local, Bits<6>>,
}

impl Logic for Digits {
    #[kernel]
    fn update(&mut self) {
        self.display[0].clock.next = self.clock.val();
        self.display[0].step.next = self.step.val();
        self.display[0].stroke.next = self.stroke.val();
        self.display[0].look.next = 0.into();
        self.display[0].first_four.next = self.first_four.val();
        self.selects.next = self.display[0].selects.val();
        self.fault_two_digits.next = (self.selects.val() & (self.selects.val() - 1)).any();
        self.cover_fourth_digit.next = self.selects.val().get_bit(3);
    }
}

fn digits(count: usize) -> Proof {
    Proof::of(Digits {
        display: vec![ScannedDigits::new(
            crate::peripherals::digits::Digits::Scanned(count),
            &[Look::new("any", "Any")],
            StepRate::new(CLOCK_HZ),
        )],
        ..Digits::default()
    })
}

#[test]
#[ignore = "needs yosys"]
fn at_most_one_digit_is_selected() {
    digits(4).assert_holds();
    digits(6).assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_display_that_selects_the_first_digit_in_every_turn_is_refuted() {
    digits(4)
        .with_bug("8'd1 << place", "8'd1 << place | 8'd1")
        .assert_refuted("fault_two_digits");
}

/// The pins are two cycles behind the timing generator's place.
#[derive(LogicBlock, Default)]
struct Blanking {
    clock: Signal<In, Clock>,
    stroke: Signal<In, Stroke>,
    look: Signal<In, Bits<3>>,
    asleep: Signal<In, Bit>,
    x: Signal<In, Bits<10>>,
    y: Signal<In, Bits<10>>,
    visible: Signal<In, Bit>,
    visible_line: Signal<In, Bit>,
    hsync: Signal<In, Bit>,
    vsync: Signal<In, Bit>,
    fault_colour_in_blanking: Signal<Out, Bit>,
    fault_colour_in_a_sync: Signal<Out, Bit>,
    /// A step that the prover would not find alone.
    fault_timing_astray: Signal<Out, Bit>,
    cover_colour: Signal<Out, Bit>,
    vga: Vec<Vga>,
    in_picture: DFF<Bits<2>>,
    inside_now: Signal<Local, Bit>,
    coloured: Signal<Local, Bit>,
}

impl Logic for Blanking {
    #[kernel]
    fn update(&mut self) {
        clock!(self, clock, in_picture);
        self.vga[0].clock.next = self.clock.val();
        self.vga[0].stroke.next = self.stroke.val();
        self.vga[0].look.next = self.look.val();
        self.vga[0].asleep.next = self.asleep.val();

        self.inside_now.next =
            self.x.val() >= 144 && self.x.val() < 784 && self.y.val() >= 48 && self.y.val() < 528;
        self.in_picture.d.next =
            (self.in_picture.q.val() << 1).replace_bit(0, self.inside_now.val());
        self.coloured.next = self.vga[0].rgb.val() != 0;
        self.fault_colour_in_blanking.next =
            self.coloured.val() && !self.in_picture.q.val().get_bit(1);
        self.fault_colour_in_a_sync.next =
            self.coloured.val() && (self.vga[0].hsync.val() || self.vga[0].vsync.val());
        self.fault_timing_astray.next = self.x.val() >= 800
            || self.y.val() >= 528
            || self.visible.val() != self.inside_now.val()
            || self.visible_line.val() != (self.y.val() >= 48)
            || self.vsync.val() != (self.y.val() == 13 || self.y.val() == 14)
            || (self.hsync.val() && self.x.val() >= 96);
        self.cover_colour.next = self.coloured.val();
    }
}

fn blanking() -> Proof {
    let screens = tiles::compile(&[Look::new("any", "Any")]).unwrap();
    let vga = vec![Vga::new(&screens)];
    let taps = ["x", "y", "visible", "visible_line", "hsync", "vsync"];
    let proof = Proof::of(Blanking {
        vga,
        ..Blanking::default()
    });
    taps.iter()
        .fold(proof, |proof, tap| {
            proof.tap(tap, &format!("vga_0.timing.{tap}"))
        })
        // So the proof holds for every screen.
        .whatever_is_in(&["pixels", "ink"])
}

#[test]
#[ignore = "needs yosys"]
fn there_is_no_colour_in_blanking() {
    blanking().assert_holds();
}

#[test]
#[ignore = "needs yosys"]
fn a_driver_that_does_not_blank_is_refuted() {
    blanking()
        .with_bug(
            "at_shifter_visible <= awake && timing_visible",
            "at_shifter_visible <= !timing_hsync",
        )
        .assert_refuted("fault_colour_in_blanking");
}
