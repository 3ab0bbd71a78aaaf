//! Nothing changes without a tick, unless the game is busy. So the built-in games always come to rest.

use std::iter::repeat_with;

use icecade_macros::kernel;
use rust_hdl::prelude::*;

use super::anyone::{Anyone, GAME, Whims, proof_with_taps};
use super::prover::{Proof, Verdict};
use crate::hdl::Printer;
use crate::rtl::ports::{Game, Ports};
use crate::rtl_tests::designs;

#[derive(LogicBlock, Default)]
struct Idle {
    whims: Whims,
    /// Every bit of the game's registers, and whether each of its RAMs is being written.
    bits: Vec<Signal<In, Bit>>,
    writes: Vec<Signal<In, Bit>>,
    fault_changes_while_idle: Signal<Out, Bit>,
    cover_idle_after_a_change: Signal<Out, Bit>,
    player: Anyone,
    bits_before: Vec<DFF<Bit>>,
    was_idle: DFF<Bit>,
    started: DFF<Bit>,
}

impl Logic for Idle {
    #[kernel]
    fn update(&mut self) {
        Whims::link(&mut self.whims, &mut self.player.whims);
        let is_idle = !self.player.tick.val() && !self.player.busy.val();
        self.was_idle.clock.next = self.whims.clock.val();
        self.was_idle.d.next = is_idle;
        self.started.clock.next = self.whims.clock.val();
        self.started.d.next = true;

        let mut has_changed = false;
        for i in 0..self.bits.len() {
            self.bits_before[i].clock.next = self.whims.clock.val();
            self.bits_before[i].d.next = self.bits[i].val();
            has_changed = has_changed || self.bits[i].val() != self.bits_before[i].q.val();
        }
        let mut writes = false;
        for i in 0..self.writes.len() {
            writes = writes || self.writes[i].val();
        }
        self.fault_changes_while_idle.next =
            self.was_idle.q.val() && has_changed || is_idle && writes;
        self.cover_idle_after_a_change.next = self.started.q.val() && is_idle && has_changed;
    }
}

/// Finds each RAM's `write`.
#[derive(Default)]
struct Writes {
    path: Vec<String>,
    found: Vec<String>,
}

impl Probe for Writes {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.path.push(name.replace('$', "_"));
    }

    fn visit_atom(&mut self, name: &str, _: &dyn Atom) {
        if name == "write" {
            self.found.push(format!("{}.write", self.path.join(".")));
        }
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.path.pop();
    }
}

fn proof(mut game: Box<dyn Game>) -> Proof {
    let mut writes = Writes::default();
    game.accept(GAME, &mut writes);
    game.io().link_connect_source();
    let state = Printer::default().add(&mut *game, None).unwrap().state;
    let registers = state.into_iter().filter(|holder| !holder.is_memory);
    let (registers, widths): (Vec<String>, Vec<usize>) = registers
        .map(|register| (format!("{GAME}.{}", register.wire), register.width))
        .unzip();

    let (bits, rams) = (widths.iter().sum(), writes.found.len());
    let monitor = Idle {
        bits: repeat_with(Signal::default).take(bits).collect(),
        writes: repeat_with(Signal::default).take(rams).collect(),
        bits_before: repeat_with(DFF::default).take(bits).collect(),
        player: Anyone::playing(game),
        ..Idle::default()
    };
    let ports = (0..bits)
        .map(|bit| format!("bits_{bit}"))
        .chain((0..rams).map(|ram| format!("writes_{ram}")));
    let wires = [registers, writes.found].concat();
    proof_with_taps(monitor, &[]).tap(&ports.collect::<Vec<_>>().join(","), &wires.join(","))
}

#[test]
#[ignore = "needs yosys"]
fn no_game_changes_without_a_tick_unless_it_is_busy() {
    for design in designs::all() {
        println!("{}", design.name());
        proof(design.game()).assert_holds();
    }
}

/// Its counter forgets to wait for the tick, but only once it has reached 200.
#[derive(LogicBlock, Default)]
struct Restless {
    io: Ports,
    count: DFF<Bits<8>>,
}

impl Game for Restless {
    fn io(&mut self) -> &mut Ports {
        &mut self.io
    }
}

impl Logic for Restless {
    #[kernel]
    fn update(&mut self) {
        self.count.clock.next = self.io.clock.val();
        self.count.d.next = self.count.q.val();
        if self.io.tick.val() || self.count.q.val() == 200 {
            self.count.d.next = self.count.q.val() + 1;
        }
    }
}

#[test]
#[ignore = "needs yosys"]
fn a_restless_game_is_refuted_with_a_waveform() {
    proof(Box::new(Restless::default())).assert_refuted("fault_changes_while_idle");
}

#[test]
#[ignore = "needs yosys"]
fn a_search_that_gives_up_is_no_proof() {
    let verdict = proof(Box::new(Restless::default()))
        .giving_up_after(5)
        .verdict();
    assert!(matches!(verdict, Verdict::Undecided));
}

#[test]
#[ignore = "needs yosys"]
fn a_game_that_never_moves_misses_its_cover() {
    let frozen = proof(Box::new(Restless::default())).with_bug("count <= count + 8'd1;", ";");
    assert!(matches!(frozen.verdict(), Verdict::Proved));
    let complaint = frozen.reach_covers().unwrap_err().to_string();
    assert!(
        complaint.contains("so the proof may be empty"),
        "{complaint}"
    );
}
