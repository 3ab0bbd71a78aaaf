//! The lights of a pedestrian crossing, as a state machine. The blue lamp means "walk".
//!
//! `cargo run --example crossing -- flash` puts it on a board, and docs/course/4-crossing.md builds it in steps.

use std::process::ExitCode;

use icecade::prelude::*;

const WARNING_MS: u64 = 1_000;
const WALK_MS: u64 = 3_000;
const CLEARING_MS: u64 = 1_000;

fn main() -> ExitCode {
    icecade::main_with_circuit("crossing", Crossing::new)
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Traffic,
    Warning,
    Walk,
    /// Everyone waits, until the last walker is across.
    Clearing,
}

#[derive(LogicBlock, Default)]
struct Crossing {
    clock: Signal<In, Clock>,
    button_left: Signal<In, Bit>,
    lamp_red: Signal<Out, Bit>,
    lamp_yellow: Signal<Out, Bit>,
    lamp_green: Signal<Out, Bit>,
    lamp_blue: Signal<Out, Bit>,
    state: Reg<State>,
    request: Debouncer,
    millisecond: Divider,
    timer: Timer,
}

impl Crossing {
    fn new(clock_hz: u32) -> Self {
        Self {
            request: Debouncer::new(clock_hz),
            millisecond: Divider::new(clock_hz / 1_000),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Crossing {
    fn update(&mut self) {
        let state = self.state.val();
        let is_asked = self.request.is_pressed(self.button_left.val());
        let duration_ms = match state {
            State::Traffic | State::Warning => WARNING_MS,
            State::Walk => WALK_MS,
            State::Clearing => CLEARING_MS,
        };
        let is_time = self.timer.run(self.millisecond.tick(), duration_ms);
        if state == State::Traffic {
            self.timer.restart();
        }

        self.state.next = match state {
            State::Traffic if is_asked => State::Warning,
            State::Warning if is_time => State::Walk,
            State::Walk if is_time => State::Clearing,
            State::Clearing if is_time => State::Traffic,
            _ => state,
        };

        self.lamp_green.next = state == State::Traffic;
        self.lamp_yellow.next = state == State::Warning;
        self.lamp_red.next = matches!(state, State::Walk | State::Clearing);
        self.lamp_blue.next = state == State::Walk;
    }
}

#[cfg(test)]
mod tests {
    use icecade::testing::{Bench, netlist_tests};

    use super::Crossing;

    /// The initials of the lamps that are lit.
    fn lamps(crossing: &Crossing) -> String {
        let lamps = [
            ('r', &crossing.lamp_red),
            ('y', &crossing.lamp_yellow),
            ('g', &crossing.lamp_green),
            ('b', &crossing.lamp_blue),
        ];
        let lit = lamps.into_iter().filter(|(_, lamp)| lamp.val());
        lit.map(|(initial, _)| initial).collect()
    }

    #[test]
    fn a_press_stops_the_traffic_once() {
        // With a clock of 1 kHz, a cycle is a millisecond.
        let mut crossing = Bench::new(Crossing::new(1_000), |block| &mut block.clock);
        crossing.steps(9_000);
        assert_eq!(lamps(&crossing), "g");

        crossing.button_left.next = true;
        crossing.steps(500);
        for lit in ["y", "rb", "rb", "rb", "r", "g", "g"] {
            assert_eq!(lamps(&crossing), lit);
            crossing.steps(1_000);
        }
    }

    netlist_tests!(a_press_stops_the_traffic_once);
}
