//! `top` as our own simulator takes it. It has the circuit's clock directly, and a bit of each vector for each pin.

use anyhow::Result;

use super::TOP;
pub use super::top::wire_name;
use super::top::{Drive, Top};
use crate::board::joints::Job;
use crate::hdl::Root;
use crate::hdl::circuit::CLOCK;
use crate::hdl::wiring::{Net, Wiring};
use crate::payload::Mounted;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::pin::Pin;

/// The inputs beside the clock: the levels that the parts give the pins, and whether the hold lasts.
/// While it does, the clock must rest.
pub(crate) const OUTSIDE: &str = "outside";
pub(crate) const IS_HELD: &str = "is_held";
/// The outputs: the pins that the chip drives, and those of them that it drives high.
pub(crate) const DRIVEN: &str = "driven";
pub const HIGH: &str = "high";

#[derive(Clone, Copy, PartialEq)]
pub enum Inside {
    Whole,
    /// The circuit is left out, and `top` has a port for each joint, which `wire_name` names.
    CutOut,
}

pub fn top(design: &Mounted, inside: Inside) -> Result<Root> {
    let (mut wiring, pins) = (Wiring::default(), &design.board.pins);
    let top = Top {
        design,
        clock: wiring.clock_input(CLOCK),
        is_running: !&wiring.input(IS_HELD, 1),
    };
    let outside = wiring.input(OUTSIDE, pins.len());
    let [mut driven, mut high] = [(); 2].map(|()| vec![Net::level(false); Levels::CAPACITY]);
    let pad = |_: &mut Wiring, pin: &Pin, drive| {
        let number = pins.iter().position(|other| other == pin)?;
        (driven[number], high[number]) = match drive {
            Drive::Never => (Net::level(false), Net::level(false)),
            // The parts see the pins while the clock is low.
            Drive::Always(level) if level == !&top.clock => (Net::level(true), Net::level(true)),
            Drive::Always(level) => (Net::level(true), level),
            Drive::While { enable, level } => (enable.clone(), &enable & &level),
        };
        Some(outside.bit(number))
    };
    match inside {
        Inside::Whole => top.build(&mut wiring, pad),
        Inside::CutOut => {
            let nets = top.surround(&mut wiring, Wiring::input, pad);
            let joints = design.joints.iter().zip(&nets);
            for (joint, net) in joints.filter(|(joint, _)| joint.job == Job::Reads) {
                wiring.output(&wire_name(&joint.name), net);
            }
        }
    }
    wiring.output(DRIVEN, &Net::joined(driven));
    wiring.output(HIGH, &Net::joined(high));
    Ok(wiring.finish(TOP, "The board, for a simulator.")?.0)
}
