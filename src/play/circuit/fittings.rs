//! Which of a circuit's ports are lights, buttons and switches, and which key works each.

use super::scene::Input;
use crate::flow::board::Board;
use crate::flow::board::joints::{Job, Joint};
use crate::flow::sim::script::Command;
use crate::panel::LAMP_COLOURS;
use crate::panel::control::{Button, Control};
use crate::peripherals::{contacts, lamps, status_lamp};

/// In the order of `Button::ALL`.
const BUTTON_KEYS: [&str; 6] = [
    "arrowleft",
    "arrowup",
    "arrowdown",
    "arrowright",
    "enter",
    "r",
];
const DIGIT_KEYS: &str = "0123456789";
/// Those that work no tool.
const LETTER_KEYS: &str = "asdfghjklzxcveyuiot";
const KNOB_LEVELS: u8 = 4;

/// What moving an input does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// Sets the bit of its port.
    Bit,
    /// Starts or stops a second clock.
    Clock,
    /// These two have no port of their own, but a part that is read through several.
    Button(Button),
    Knob(u8),
}

impl Action {
    /// `inputs` have moved already.
    pub(super) fn command(self, input: &Input, inputs: &[Input]) -> Command {
        let (name, is_on) = (input.port.clone(), input.is_on);
        match self {
            Self::Bit => {
                let ones = inputs.iter().filter(|it| it.port == name && it.is_on);
                let value = ones.map(|it| 1 << it.bit.unwrap_or(0)).sum();
                Command::SetPort { name, value }
            }
            Self::Clock => Command::RunClock { name, runs: is_on },
            Self::Button(button) => Command::Set(Control::Button {
                button,
                down: is_on,
            }),
            Self::Knob(level) => Command::Set(Control::Knob { level }),
        }
    }
}

/// The ports that do this job, and are not left to a part such as the monitor.
fn plain_ports(board: &Board, job: Job) -> impl Iterator<Item = &Joint> {
    let is_plain = |joint: &&Joint| {
        let owner = board.pins[joint.bits[0][0]].owner;
        [contacts::NAME, lamps::NAME, status_lamp::NAME].contains(&owner)
            || board.parts.iter().all(|part| part.name != owner)
    };
    (board.joints.iter().filter(move |joint| joint.job == job)).filter(is_plain)
}

/// Each with the pin of each bit.
pub(super) fn lights(board: &Board) -> Vec<(String, Vec<usize>)> {
    let with_pins = |joint: &Joint| {
        (
            joint.name.clone(),
            joint.bits.iter().map(|pins| pins[0]).collect(),
        )
    };
    plain_ports(board, Job::Drives).map(with_pins).collect()
}

pub(super) fn colour_of(port: &str) -> &'static str {
    let named = LAMP_COLOURS
        .into_iter()
        .find(|colour| port.contains(colour));
    named.unwrap_or(LAMP_COLOURS[0])
}

/// `value_of` tells what each port reads at power-up.
pub(super) fn inputs(board: &Board, value_of: impl Fn(&str) -> u64) -> (Vec<Input>, Vec<Action>) {
    let input = |port: &str, bit, is_on| Input {
        port: port.into(),
        bit,
        is_button: port.contains("button"),
        key: String::new(),
        is_on,
    };
    let mut found = Vec::new();
    for Joint { name, bits, .. } in plain_ports(board, Job::Reads) {
        found.extend(bits.iter().enumerate().map(|(bit, pins)| {
            let (place, is_on) = (
                (bits.len() > 1).then_some(bit),
                value_of(name) >> bit & 1 == 1,
            );
            match board.pins[pins[0]].other_clock_hz() {
                Some(_) => (input(name, place, false), Action::Clock),
                None => (input(name, place, is_on), Action::Bit),
            }
        }));
    }
    let parts = board
        .parts
        .iter()
        .filter(|part| part.name != contacts::NAME);
    let is_taken = |control| parts.clone().any(|part| part.peripheral.takes(control));
    for button in Button::ALL {
        if is_taken(Control::Button { button, down: true }) {
            found.push((input(&port_of(button), None, false), Action::Button(button)));
        }
    }
    for level in (1..=KNOB_LEVELS).filter(|&level| is_taken(Control::Knob { level })) {
        found.push((
            input("knob", Some(level.into()), level == 1),
            Action::Knob(level),
        ));
    }
    let (mut inputs, actions): (Vec<_>, _) = found.into_iter().unzip();
    give_keys(&mut inputs);
    (inputs, actions)
}

fn port_of(button: Button) -> String {
    format!("button_{}", button.name())
}

/// The games' buttons keep their keys. Other buttons get letters, and switches get digits and the letters that are left.
fn give_keys(inputs: &mut [Input]) {
    let mut letters = LETTER_KEYS.chars().map(String::from);
    for input in inputs.iter_mut().filter(|input| input.is_button) {
        let usual = (Button::ALL.iter()).position(|&button| input.port == port_of(button));
        let key = usual.map(|place| BUTTON_KEYS[place].into());
        input.key = key.or_else(|| letters.next()).unwrap_or_default();
    }
    let keys = DIGIT_KEYS.chars().map(String::from).chain(letters);
    for (input, key) in inputs.iter_mut().filter(|input| !input.is_button).zip(keys) {
        input.key = key;
    }
}
