//! The three nodes as voltages: a resistor from each pin, a pull-up and a button on each node, and four
//! LEDs and a piezo between them.

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;

use crate::peripherals::buzzer::model::Buzzer;
use crate::peripherals::contacts::model::Contact;
use crate::peripherals::kit::model::{Drive, MS, Nanos, SECOND, US};

const SUPPLY_VOLTS: f64 = 3.3;
const PIN_OHMS: f64 = 1e3;
const PULL_UP_OHMS: f64 = 1e6;
const BUTTON_OHMS: f64 = 1.0;
const LED_OHMS: f64 = 100.0;
const PIEZO_OHMS: f64 = 1e3;
const PIEZO_FARADS: f64 = 20e-9;

const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
/// Red, yellow, green and blue: the anode, the cathode, and the voltage from which it conducts.
const LEDS: [(usize, usize, f64); 4] = [(A, B, 1.6), (B, A, 1.7), (C, A, 1.8), (A, C, 2.5)];

/// The data sheet's limits for an input. A pressed node's LED holds its neighbour between the two, where
/// the input is taken to keep the level that it had.
const LOW_VOLTS: f64 = 0.8;
const HIGH_VOLTS: f64 = 2.0;
const GLOWING_AMPS: f64 = 0.1e-3;
/// A lamp is seen as lit if it has glowed for over a third of this many milliseconds.
const GLANCE_MS: usize = 8;
const AUDIBLE_VOLTS: f64 = 1.0;
/// A piezo that stays bent for longer makes no more sound.
const LONGEST_SWING: Nanos = 5 * MS;
/// A tenth of the time in which the piezo charges.
const TIME_STEP: Nanos = 4 * US;

pub struct Network {
    pub ear: Buzzer,
    buttons: [Contact; 3],
    bounce: Option<Xoshiro256PlusPlus>,
    drives: [Drive; 3],
    levels: [bool; 3],
    now: Nanos,
    /// From B to C.
    piezo_volts: f64,
    bent_since: Option<Nanos>,
    /// How long each lamp has glowed in the present millisecond, and in those before it.
    glows: [[Nanos; 4]; GLANCE_MS + 1],
}

impl Network {
    pub fn new(bounce: Option<Xoshiro256PlusPlus>) -> Self {
        Self {
            ear: Buzzer::default(),
            buttons: [(); 3].map(|()| Contact::new(false, Some(true))),
            bounce,
            drives: [Drive::Released; 3],
            levels: [true; 3],
            now: 0,
            piezo_volts: 0.0,
            bent_since: None,
            glows: Default::default(),
        }
    }

    pub fn press(&mut self, now: Nanos, node: usize, down: bool) {
        self.buttons[node].set(now, down, self.bounce.as_mut());
    }

    pub(crate) fn alarm(&self) -> Option<Nanos> {
        self.buttons.iter().filter_map(Contact::alarm).min()
    }

    /// Returns the level that the chip would read at each pin.
    pub fn see(&mut self, now: Nanos, drives: [Drive; 3]) -> Result<[bool; 3]> {
        while self.now < now {
            let next_ms = (self.now + 1).next_multiple_of(MS);
            self.let_pass(TIME_STEP.min(now.min(next_ms) - self.now))?;
        }
        self.drives = drives;
        for button in &mut self.buttons {
            button.see(now, Drive::Released)?;
        }
        let volts = self.volts(0);
        for node in [A, B, C] {
            self.levels[node] = match drives[node] {
                Drive::Released => {
                    volts[node]
                        > if self.levels[node] {
                            LOW_VOLTS
                        } else {
                            HIGH_VOLTS
                        }
                }
                driven => driven == Drive::High,
            };
        }
        Ok(self.levels)
    }

    pub fn lamps(&self) -> [bool; 4] {
        let glow = |lamp: usize| self.glows[1..].iter().map(|ms| ms[lamp]).sum::<Nanos>();
        std::array::from_fn(|lamp| 3 * glow(lamp) > GLANCE_MS as Nanos * MS)
    }

    fn let_pass(&mut self, span: Nanos) -> Result<()> {
        let volts = self.volts(span);
        for (glow, (anode, cathode, knee)) in self.glows[0].iter_mut().zip(LEDS) {
            let amps = (volts[anode] - volts[cathode] - knee) / LED_OHMS;
            *glow += if amps > GLOWING_AMPS { span } else { 0 };
        }
        let piezo_amps =
            (volts[B] - volts[C] - self.piezo_volts) / (PIEZO_OHMS + charging_ohms(span));
        self.piezo_volts += piezo_amps * charging_ohms(span);
        self.now += span;
        if self.now.is_multiple_of(MS) {
            self.glows.rotate_right(1);
            self.glows[0] = [0; 4];
        }

        let is_bent = self.piezo_volts.abs() > AUDIBLE_VOLTS;
        self.bent_since = is_bent.then(|| self.bent_since.unwrap_or(self.now));
        self.ear.see(
            self.now,
            self.bent_since
                .is_some_and(|since| self.now - since < LONGEST_SWING),
        )
    }

    /// The nodes' voltages after `span`. Of all sets of conducting LEDs, one agrees with the voltages it gives.
    fn volts(&self, span: Nanos) -> [f64; 3] {
        let conducts = |set: usize, lamp: usize| set >> lamp & 1 == 1;
        let trials = (0..1 << LEDS.len()).map(|set| {
            let mut circuit = Circuit::default();
            for node in [A, B, C] {
                circuit.tie(node, SUPPLY_VOLTS, PULL_UP_OHMS);
                match self.drives[node] {
                    Drive::High => circuit.tie(node, SUPPLY_VOLTS, PIN_OHMS),
                    Drive::Low => circuit.tie(node, 0.0, PIN_OHMS),
                    Drive::Released => {}
                }
                if !self.buttons[node].level() {
                    circuit.tie(node, 0.0, BUTTON_OHMS);
                }
            }
            circuit.join(B, C, self.piezo_volts, PIEZO_OHMS + charging_ohms(span));
            for (_, &(anode, cathode, knee)) in LEDS
                .iter()
                .enumerate()
                .filter(|(lamp, _)| conducts(set, *lamp))
            {
                circuit.join(anode, cathode, knee, LED_OHMS);
            }
            (set, circuit.solve())
        });
        let disagreement = |(set, volts): &(usize, [f64; 3])| {
            let each = LEDS
                .iter()
                .enumerate()
                .map(|(lamp, &(anode, cathode, knee))| {
                    let excess = volts[anode] - volts[cathode] - knee;
                    if conducts(*set, lamp) {
                        -excess
                    } else {
                        excess
                    }
                });
            each.fold(0.0, f64::max)
        };
        let best = trials.min_by(|one, other| disagreement(one).total_cmp(&disagreement(other)));
        best.expect("there are sixteen sets").1
    }
}

/// Over a short span, a capacitor acts as its voltage behind this resistance.
fn charging_ohms(span: Nanos) -> f64 {
    span as f64 / SECOND as f64 / PIEZO_FARADS
}

/// Kirchhoff's current law at each node: three conductances, and then the current that is fed in.
#[derive(Default)]
struct Circuit([[f64; 4]; 3]);

impl Circuit {
    const FED: usize = 3;

    /// A resistor from a node to a fixed voltage.
    fn tie(&mut self, node: usize, volts: f64, ohms: f64) {
        self.0[node][node] += 1.0 / ohms;
        self.0[node][Self::FED] += volts / ohms;
    }

    /// A resistor between two nodes, with no current while `from` is `volts` above `to`.
    fn join(&mut self, from: usize, to: usize, volts: f64, ohms: f64) {
        for (node, other, volts) in [(from, to, volts), (to, from, -volts)] {
            self.tie(node, volts, ohms);
            self.0[node][other] -= 1.0 / ohms;
        }
    }

    fn solve(mut self) -> [f64; 3] {
        for node in [A, B, C] {
            let pivot = self.0[node];
            for (_, row) in self
                .0
                .iter_mut()
                .enumerate()
                .filter(|(other, _)| *other != node)
            {
                let share = row[node] / pivot[node];
                row.iter_mut()
                    .zip(pivot)
                    .for_each(|(term, taken)| *term -= share * taken);
            }
        }
        [A, B, C].map(|node| self.0[node][Self::FED] / self.0[node][node])
    }
}

#[cfg(test)]
mod tests {
    use super::Drive::{High, Low, Released};
    use super::*;

    #[test]
    fn each_row_lights_its_own_lamp_and_held_still_is_silent() {
        let rows = [
            [High, Low, High],
            [Low, High, Low],
            [Low, Low, High],
            [High, High, Low],
        ];
        for (lamp, row) in rows.into_iter().enumerate() {
            let mut network = Network::new(None);
            network.see(0, row).unwrap();
            network.see(30 * MS, row).unwrap();
            assert_eq!(network.lamps(), std::array::from_fn(|other| other == lamp));
            assert_eq!(network.ear.tone_hz(), 0);
        }
    }

    /// What the chip reads with blue's button down, after driving every node high for so long.
    fn levels_after_charging_for(span: Nanos) -> [bool; 3] {
        let mut network = Network::new(None);
        network.press(0, C, true);
        network.see(0, [High; 3]).unwrap();
        network.see(span, [Released; 3]).unwrap()
    }

    #[test]
    fn a_hasty_scan_reads_a_ghost_through_the_piezo() {
        assert_eq!(levels_after_charging_for(4 * US), [true, false, false]);
        assert_eq!(levels_after_charging_for(190 * US), [true, true, false]);
    }
}
