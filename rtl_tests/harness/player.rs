//! A `Player` holds the printed circuit to the Rust, with no tool.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::prelude::*;
use crate::testing::Player;

thread_local! {
    static ACTS: Cell<bool> = const { Cell::new(false) };
}

/// As those of `scripts/mutants`: the printer asks it once, and the Rust in every cycle.
#[derive(Clone, Copy, Debug, PartialEq, LogicStruct)]
struct Switch {
    acts: bool,
}

impl Default for Switch {
    fn default() -> Self {
        Self { acts: ACTS.get() }
    }
}

#[derive(LogicBlock, Game, Default)]
struct Switched {
    io: Ports,
    count: DFF<Bits<4>>,
}

const COUNTING_LINE: u32 = line!() + 7;
impl Logic for Switched {
    #[kernel]
    fn update(&mut self) {
        self.count.clock.next = self.io.clock.val();
        self.io.lamps.next = self.count.q.val();
        let counts = self.io.tick.val() && Switch::default().acts;
        self.count.d.next = self.count.q.val() + counts;
    }
}

fn switched() -> Player {
    Player::new(&Design::new(Look::new("game", "Game"), Switched::default))
}

#[test]
fn a_fault_that_is_switched_on_from_the_start_acts_in_both() {
    ACTS.set(true);
    let mut player = switched();
    player.wait(3);
    assert_eq!(player.lamps(), [true, true, false, false]);
}

#[test]
fn a_difference_fails_with_the_signal_the_cycle_and_the_line() {
    let mut player = switched();
    ACTS.set(true);
    let panic = catch_unwind(AssertUnwindSafe(move || player.wait(1))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    let line = format!("player.rs:{COUNTING_LINE}");
    for words in ["at 1 ms: `lamps` differs in cycle ", &line, "count.q`"] {
        assert!(message.contains(words), "{message}");
    }
}
