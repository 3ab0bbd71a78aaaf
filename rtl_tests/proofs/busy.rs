//! No game stays busy for longer than `MAX_BUSY_CYCLES`.

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::anyone::{Anyone, Whims, proof_with_taps};
use super::prover::Proof;
use crate::games;
use crate::rtl::design::Design;
use crate::rtl::ports::MAX_BUSY_CYCLES;
use crate::rtl_tests::designs;

/// The longest round of `invaders` is four scans, and a cycle of judging. The monitor counts in scans,
/// as that game does: the prover would not find how a plain count of cycles follows it.
const SCAN_CYCLES: u64 = 65;
const MOST_SCANS: u64 = 4;
const _: () = assert!(MOST_SCANS * SCAN_CYCLES < MAX_BUSY_CYCLES);

#[derive(LogicBlock, Default)]
struct Stopwatch {
    whims: Whims,
    fault_busy_too_long: Signal<Out, Bit>,
    cover_rest_after_a_tick: Signal<Out, Bit>,
    player: Anyone,
    clock: Signal<Local, Clock>,
    /// How long the game has been busy, before this cycle.
    scans: DFF<Bits<3>>,
    cycles: DFF<Bits<7>>,
    ticked: DFF<Bit>,
}

impl Logic for Stopwatch {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        self.clock.next = self.whims.clock.val();
        dff_setup!(self, clock, scans, cycles, ticked);
        let busy = self.player.busy.val();
        let scans = self.scans.q.val();
        let cycles = self.cycles.q.val();

        self.cycles.d.next = 0.into();
        if !busy {
            self.scans.d.next = 0.into();
        } else if cycles >= SCAN_CYCLES - 1 {
            self.scans.d.next = scans + 1;
        } else {
            self.cycles.d.next = cycles + 1;
        }
        self.ticked.d.next = self.player.tick.val();
        self.fault_busy_too_long.next = busy && scans >= MOST_SCANS && cycles != 0;
        self.cover_rest_after_a_tick.next = self.ticked.q.val() && !busy;
    }
}

fn proof(design: &Design) -> Proof {
    let monitor = Stopwatch {
        player: Anyone::playing(design.game()),
        ..Stopwatch::default()
    };
    proof_with_taps(monitor, &[]).whatever_is_in(&[
        "timer.count",
        "landed",
        "enemies_left",
        "lives",
        "march_count",
        "even_round",
        "behind_strength",
    ])
}

#[test]
#[ignore = "needs yosys"]
fn no_game_is_busy_for_too_long() {
    for design in designs::all() {
        println!("{}", design.name());
        proof(&design).assert_holds();
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_game_that_is_busy_while_a_button_is_held_is_refuted() {
    proof(&games::simon())
        .with_bug("io_busy = 1'b0", "io_busy = io_held_select")
        .assert_refuted("fault_busy_too_long");
}
