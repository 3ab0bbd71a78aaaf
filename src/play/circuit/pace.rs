//! How much of a circuit's time is due, and how far the circuit falls behind.

/// By how much each speed is slower than real time.
const SLOWDOWNS: [u32; 10] = [
    1, 2, 4, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000,
];
/// Beyond this the circuit moves by cycles and not by milliseconds, and a light shows its level and not its brightness.
const MOST_SMOOTH_SLOWDOWN: u32 = 10;
/// After a longer stall, the circuit carries on from where it was.
const MOST_CATCH_UP_S: f64 = 0.1;
const MEASURED_S: f64 = 1.0;
/// A share of the speed that is not worth a word.
const GOOD_SHARE: f64 = 0.95;

/// Its times are seconds by the wall clock.
#[derive(Default)]
pub(super) struct Pace {
    pub(super) speed: u8,
    owed_s: f64,
    /// What has passed since the share was last measured, and how much of it the circuit has run for.
    passed_s: f64,
    paid_s: f64,
    share: Option<f64>,
}

impl Pace {
    pub(super) fn at(speed: u8) -> Self {
        Self {
            speed: speed.min(SLOWDOWNS.len() as u8 - 1),
            ..Self::default()
        }
    }

    pub(super) fn names() -> Vec<String> {
        let name = |slowdown| match slowdown {
            1 => "real time".into(),
            _ => format!("1/{slowdown} speed"),
        };
        SLOWDOWNS.map(name).into()
    }

    fn slowdown(&self) -> u32 {
        SLOWDOWNS[usize::from(self.speed)]
    }

    pub(super) fn is_smooth(&self) -> bool {
        self.slowdown() <= MOST_SMOOTH_SLOWDOWN
    }

    /// `step_s` is the least that the circuit can run for.
    pub(super) fn pass(&mut self, wall_s: f64, step_s: f64) {
        let step_s = step_s * f64::from(self.slowdown());
        self.owed_s = (self.owed_s + wall_s).min(MOST_CATCH_UP_S + step_s);
        self.passed_s += wall_s;
        if self.passed_s >= MEASURED_S {
            let share = (self.paid_s + step_s) / self.passed_s;
            self.share = (share < GOOD_SHARE).then_some(self.paid_s.max(step_s) / self.passed_s);
            (self.passed_s, self.paid_s) = (0.0, 0.0);
        }
    }

    /// How many steps of this length the circuit should now take, up to `most`.
    pub(super) fn take(&mut self, step_s: f64, most: u64) -> u64 {
        let step_s = step_s * f64::from(self.slowdown());
        let steps = most.min((self.owed_s / step_s) as u64);
        self.owed_s -= steps as f64 * step_s;
        self.paid_s += steps as f64 * step_s;
        steps
    }

    pub(super) fn lag(&self) -> String {
        let words = |share: f64| {
            let speed = &Self::names()[usize::from(self.speed)];
            format!(
                "It cannot keep up, and runs {:.1} times as slowly as {speed}.",
                1.0 / share
            )
        };
        self.share.map(words).unwrap_or_default()
    }
}

#[test]
fn a_circuit_that_falls_behind_is_told_by_how_much_and_one_that_keeps_up_is_not() {
    let play = |speed, step_s, most_steps| {
        let (mut pace, mut steps) = (Pace::at(speed), 0);
        for _ in 0..300 {
            pace.pass(0.01, step_s);
            steps += pace.take(step_s, most_steps);
        }
        (steps, pace.lag())
    };
    assert!(matches!(play(0, 0.001, 100), (2999..=3000, lag) if lag.is_empty()));
    assert!(matches!(play(9, 40e-9, 100), (7, lag) if lag.is_empty()));
    assert!(
        matches!(play(0, 0.001, 4), (1200, lag) if lag.contains("2.5 times as slowly as real time"))
    );
}
