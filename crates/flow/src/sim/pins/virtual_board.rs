//! Everything round the chip, wired as the board file says.

use anyhow::{Result, ensure};
use icecade_hdl::waveform::WaveformFile;
use icecade_models::pins::surroundings::Surroundings;
use icecade_models::pins::waveform::PinWaveform;

use super::ports::{gather, spread};
use crate::board::Board;
use crate::board::joints::{Job, Joint};
use crate::panel::Panel;
use crate::panel::control::Control;
use crate::peripherals::kit::hookup::{Hookup, Setup};
use crate::peripherals::kit::levels::{Levels, Pads};
use crate::peripherals::kit::pin::{Pad, Pin};

/// Refuses a control that the board lacks.
pub fn check_control(board: &Board, control: Control) -> Result<()> {
    let name = match control {
        Control::Button { button, .. } => format!("`{}` button", button.name()),
        Control::Switch { index, .. } => format!("switch {index}"),
        Control::Knob { .. } => "knob".into(),
    };
    if let Control::Button { button, .. } = control {
        ensure!(
            board.takes(control)
                || !board
                    .parts
                    .iter()
                    .any(|part| part.peripheral.makes_up_for(button)),
            "the board {} has no {name}: press the pads that stand in for it, which `icecade build` names",
            board.name
        );
    }
    ensure!(
        board.takes(control),
        "the board {} has no {name}: choose another `--board`, or the rust engine",
        board.name
    );
    Ok(())
}

/// Why a board with no monitor refuses `screenshot`.
pub fn no_picture(board: &Board) -> String {
    board.lacks("VGA pins")
}

pub(super) fn surroundings(board: &Board, pull_ups: Levels, setup: &Setup) -> Result<Surroundings> {
    let sink_only = Levels::of_pins(&board.pins, |pin| board.chip.only_pulls_low(&pin.ball));
    let hookup = Hookup {
        pins: &board.pins,
        pull_ups: pull_ups & !sink_only,
        setup: *setup,
        is_forgiving: board.has_circuit(),
    };
    let models = (board.parts.iter()).map(|part| Ok((part.name, part.peripheral.model(&hookup)?)));
    Ok(Surroundings::new(
        &hookup,
        models.collect::<Result<_>>()?,
        sink_only,
    ))
}

pub(super) fn waveform(file: WaveformFile, board: &Board) -> Result<PinWaveform> {
    let named = board.pins.iter().enumerate().map(|(number, pin)| {
        let name = match board.has_circuit() {
            true => board
                .port_at(number)
                .map(|port| port.replace('[', "_").replace(']', "")),
            // The oscillator would be nearly all of the file.
            false => (!pin.is_clock()).then(|| pin.port.clone()),
        };
        (pin, name)
    });
    PinWaveform::new(file, named.collect())
}

/// The pins that a circuit's ports read.
pub(super) fn read_pins(board: &Board) -> Levels {
    let read = board.joints.iter().filter(|joint| joint.job == Job::Reads);
    read.fold(Levels::default(), |pins, joint| {
        pins | spread(joint, u64::MAX)
    })
}

pub(super) fn panel(board: &Board, parts: &mut Surroundings) -> Panel {
    let mut panel = Panel::default();
    parts.models_mut().for_each(|model| model.show(&mut panel));
    let ports = board.joints.iter().map(|joint| port(joint, board, parts));
    panel.ports = board.has_circuit().then(|| ports.collect());
    panel
}

fn port(joint: &Joint, board: &Board, parts: &Surroundings) -> (String, u64) {
    let Pads { driven, on, .. } = parts.last_pads();
    let is_open_drain = |pin: &Pin| matches!(pin.role.pad, Pad::OpenDrain { .. });
    let ones = match joint.job {
        Job::Reads => parts.inputs_on(),
        Job::Drives => (on & driven) | (Levels::of_pins(&board.pins, is_open_drain) & !driven),
        Job::Enables => driven,
    };
    (joint.name.clone(), gather(joint, ones))
}
