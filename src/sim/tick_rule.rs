//! Checks that a game stands still between two ticks, which the `rust` engine counts on.

use std::cell::OnceCell;
use std::fmt;

use icecade_hdl::prelude::*;

use crate::hdl::stepping::settle;
use crate::hdl::{Printer, Root, plain_name};
use crate::rtl::buttons::Buttons;
use crate::rtl::design::Design;
use crate::rtl::ports::MAX_BUSY_CYCLES;
use crate::rtl::slot::Slot;

/// An idle cycle costs as much as a tick. So one is run in each of the first milliseconds, whenever a
/// control or the page has changed, and otherwise this often. It is odd, to meet every phase of a count.
const CHECK_EVERY_MS: u64 = 61;
const ALWAYS_CHECKED_MS: u64 = 8;
const READ_ADDRESSES: [&str; 2] = ["io.cell_address", "io.value_address"];
/// The ports by which a register's output, a memory's output and a memory's write are known.
const REGISTER_PORT: &str = "q";
const READ_PORTS: [&str; 2] = ["data", "read_data"];
const WRITE_PORTS: [&str; 2] = ["write", "write_enable"];

/// A game does what the `rust` engine cannot follow.
#[derive(Debug)]
pub(crate) enum Breach {
    Register(String),
    MemoryRead(String),
    MemoryWrite(String),
    Busy,
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WITH_A_TICK: &str = "do that inside `if self.io.tick.val()`";
        let (what, cure) = match self {
            Self::Register(name) => (format!("the register `{name}` changes"), WITH_A_TICK),
            Self::MemoryWrite(name) => (format!("the memory `{name}` is written"), WITH_A_TICK),
            Self::MemoryRead(name) => (
                format!("the memory `{name}` answers"),
                "give it the coming address with the tick, or stay busy for the cycle after",
            ),
            Self::Busy => {
                return write!(
                    formatter,
                    "the game stays busy for over {MAX_BUSY_CYCLES} cycles: it must finish a tick's work before the next"
                );
            }
        };
        write!(
            formatter,
            "{what} in a cycle with no tick, and a game may change only while `io.tick` or `io.busy` is high: {cure}"
        )
    }
}

impl std::error::Error for Breach {}

/// What a game's reactions start from.
type Cause = (Buttons, Buttons, Bits<10>, Bits<3>, bool, Bits<4>);

pub(crate) struct TickRule {
    design: Design,
    /// The game as the printer knows it, once that was needed. `None` if it cannot be printed.
    printed: OnceCell<Option<Root>>,
    last_cause: Cause,
    /// The signals that have been seen to move, and that may.
    excused: Vec<usize>,
}

impl TickRule {
    pub(super) fn new(design: &Design) -> Self {
        Self {
            design: design.clone(),
            printed: OnceCell::new(),
            last_cause: Cause::default(),
            excused: Vec::new(),
        }
    }

    /// Call it when a tick's work is done. It may run a cycle of the game alone, which is then unsettled.
    pub(super) fn check(&mut self, slot: &mut Slot, ms: u64) -> anyhow::Result<()> {
        let io = &slot.io;
        let cause = (
            io.held.val(),
            io.pressed.val(),
            io.switches.val(),
            io.knob.val(),
            io.restart.val(),
            io.page.val(),
        );
        let is_news = std::mem::replace(&mut self.last_cause, cause) != cause;
        if !is_news && ms > ALWAYS_CHECKED_MS && !ms.is_multiple_of(CHECK_EVERY_MS) {
            return Ok(());
        }
        slot.io.tick.next = false;
        settle(slot)?;
        if slot.io.busy.val() {
            return Ok(());
        }

        let before = Snapshot::of(slot);
        slot.pulse()?;
        let after = Snapshot::of(slot);
        let moved = before
            .outputs
            .iter()
            .zip(&after.outputs)
            .filter(|(old, new)| old != new);
        for signal in moved.map(|((signal, _), _)| *signal).chain(before.writes) {
            if !self.excused.contains(&signal) {
                self.judge(slot, signal)?;
                self.excused.push(signal);
            }
        }
        Ok(())
    }

    /// What holds the answer to a read of the panel may move, since the composer waits for it.
    fn judge(&self, slot: &Slot, signal: usize) -> Result<(), Breach> {
        let mut search = Search {
            signal,
            path: Vec::new(),
            found: None,
        };
        slot.game().accept("", &mut search);
        let Some((block, port)) = search.found else {
            return Ok(());
        };
        let is_written = WRITE_PORTS.contains(&port.as_str());
        let breach = match port.as_str() {
            REGISTER_PORT => Breach::Register,
            _ if is_written => Breach::MemoryWrite,
            _ => Breach::MemoryRead,
        };
        let print = || self.design.print_game(&mut Printer::default()).ok();
        let Some(game) = self.printed.get_or_init(print) else {
            // What cannot be printed can still be played, and its `DFF`s are known by their ports.
            return if port == REGISTER_PORT {
                Err(breach(block))
            } else {
                Ok(())
            };
        };
        let mut holders = game
            .state
            .iter()
            .filter(|state| state.block == block)
            .peekable();
        let holds_state = holders.peek().is_some();
        let answers_a_read = holders.any(|state| {
            state
                .follows
                .iter()
                .any(|&port| READ_ADDRESSES.contains(&game.ports[port].signal.as_str()))
        });
        match holds_state && (is_written || !answers_a_read) {
            true => Err(breach(block)),
            false => Ok(()),
        }
    }
}

/// The signals, by their ids, that may belong to a register or a memory. It is taken often, so it names nothing.
#[derive(Default)]
struct Snapshot {
    outputs: Vec<(usize, VCDValue)>,
    /// Those that are high.
    writes: Vec<usize>,
}

impl Snapshot {
    fn of(slot: &Slot) -> Self {
        let mut snapshot = Self::default();
        slot.game().accept("", &mut snapshot);
        snapshot
    }
}

impl Probe for Snapshot {
    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        if name == REGISTER_PORT || READ_PORTS.contains(&name) {
            self.outputs.push((signal.id(), signal.vcd()));
        } else if WRITE_PORTS.contains(&name) && signal.vcd() == true.into() {
            self.writes.push(signal.id());
        }
    }
}

/// Finds the block that a signal belongs to, and its name there.
struct Search {
    signal: usize,
    path: Vec<String>,
    found: Option<(String, String)>,
}

impl Probe for Search {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.path.push(name.into());
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        if signal.id() == self.signal {
            self.found = Some((plain_name(&self.path[1..].join(".")), name.into()));
        }
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.path.pop();
    }
}
