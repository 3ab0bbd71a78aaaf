//! The 8×8 field, in one block RAM.

use icecade::prelude::*;

use super::scanner::{Scanner, Way};

/// Rows 0 to 3 of the four waves, side by side. A digit is an enemy's hit points.
#[rustfmt::skip]
const PATTERNS: [[&str; 4]; 4] = [
    ["..111...", "..111...", "1111111.", "1111111."],
    ["..111...", ".1.1.1..", "2222222.", "2222222."],
    ["..111...", "..111...", "........", "3333333."],
    ["........", ".1.1.1..", ".3.4.3..", "4444444."],
];

const PATTERN_ROWS: u64 = PATTERNS.len() as u64;
const SHIP_ROW: u64 = 7;
/// An enemy fires on so many of the 512 rolls of nine bits, which is 0.98 %.
const FIRING_ROLLS: u64 = 5;

/// One step of a round, done in one scan of the field.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Pass {
    /// No scan: the field is there for the displays to read.
    Rest,
    /// Sets out a wave's enemies.
    Deploy,
    /// The player's shots move.
    Rise,
    /// The enemies' shots move.
    Fall,
    /// The enemies step.
    March,
    /// Shots are fired, and land.
    Resolve,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Square {
    /// An enemy's hit points, or 0.
    strength: Bits<3>,
    /// That enemy was hit before it stepped, earlier in this round.
    struck: bool,
    /// The player's shot.
    shot: bool,
    /// An enemy's shot.
    bomb: bool,
    ship: bool,
}

/// Holds the squares, and changes them one a cycle.
///
/// In flip-flops they would take 448 cells, and as many again to move. A block RAM takes none, but gives
/// only one square a cycle. So a scan runs the way that things move, and each square takes over what the
/// square behind it held.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Field {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Change it only from `Rest` or with `done`.
    pub(crate) pass: Signal<In, Pass>,
    pub(crate) done: Signal<Out, Bit>,
    pub(crate) pattern: Signal<In, Bits<2>>,
    /// `Deploy` also removes the shots in flight.
    pub(crate) wipe: Signal<In, Bit>,
    pub(crate) marching: Signal<In, Bit>,
    pub(crate) heading: Signal<In, Way>,
    pub(crate) ship_column: Signal<In, Bits<3>>,
    pub(crate) ship_fires: Signal<In, Bit>,
    pub(crate) hold_fire: Signal<In, Bit>,
    /// Each is high for the one cycle in which a scan finds it.
    pub(crate) enemy_hit: Signal<Out, Bit>,
    pub(crate) ship_hit: Signal<Out, Bit>,
    pub(crate) enemy_lands: Signal<Out, Bit>,
    pub(crate) enemy_survives: Signal<Out, Bit>,
    pub(crate) cell_address: Signal<In, Bits<6>>,
    /// One cycle after `cell_address`, at `Rest`.
    pub(crate) colour: Signal<Out, Colour>,
    /// A scan writes the square behind the one that it reads.
    #[default(Ram::skipping_collisions())]
    squares: Ram<Square, 6>,
    scanner: Scanner,
    #[default(pattern_table())]
    patterns: Table<Bits<3>, 7>,
    /// The square that the scan has just left, as it was before. In `Resolve`, its `bomb` says instead
    /// that its enemy has just fired.
    behind: Reg<Square>,
    /// Nine fresh bits for each enemy.
    dice: Lfsr23,
}

/// The hit points, by pattern, row and column.
fn pattern_table() -> Table<Bits<3>, 7> {
    let cells =
        (0..4).flat_map(|pattern| PATTERNS.iter().flat_map(move |row| row[pattern].chars()));
    Table::new(cells.map(|cell| cell.to_digit(10).unwrap_or(0).to_bits()))
}

#[kernel]
impl Logic for Field {
    fn update(&mut self) {
        self.wire_the_parts();

        let here = self.squares.read_data.val();
        let visiting = self.scanner.visiting.val() && self.pass.val() != Pass::Rest;
        let marching = visiting && self.pass.val() == Pass::March;
        let resolving = visiting && self.pass.val() == Pass::Resolve;

        let mut square = self.after_the_move(here);
        let enemy_hit = visiting && self.shots_count() && square.shot && here.strength != 0;
        if enemy_hit {
            square.strength = here.strength - 1;
            square.struck = !resolving;
            square.shot = false;
        }
        let ship_hit = resolving && square.ship && square.bomb;
        square.bomb &= !ship_hit;
        self.squares
            .write_if(visiting, self.scanner.address.val(), square);

        if visiting {
            self.leave_behind(here, enemy_hit);
        }
        self.enemy_hit.next = enemy_hit;
        self.ship_hit.next = ship_hit;
        self.enemy_lands.next = marching && self.row() == SHIP_ROW && square.strength != 0;
        self.enemy_survives.next = resolving && square.strength != 0;
        self.colour.next = colour_of(here);
    }
}

#[kernel]
impl Field {
    fn wire_the_parts(&mut self) {
        let pass = self.pass.val();
        self.scanner.run.next = pass != Pass::Rest;
        self.scanner.way.next = match pass {
            Pass::Rise => Way::Up,
            Pass::March => self.heading.val(),
            // Downwards, `Resolve` meets an enemy just before the square that it fires into.
            Pass::Fall | Pass::Resolve | Pass::Deploy | Pass::Rest => Way::Down,
        };
        self.done.next = self.scanner.done.val();

        // The RAM has one read port, which the displays get between two rounds.
        self.squares.read_address.next = if pass == Pass::Rest {
            self.cell_address.val()
        } else {
            self.scanner.read_address.val()
        };

        self.patterns.address.next = cat!(self.pattern.val(), self.scanner.address.val()[0..5]);

        // It also runs on every tick, so that the player's timing decides the rolls.
        self.dice.step.next = self.tick.val() || pass == Pass::Resolve;
    }

    fn row(&self) -> Bits<3> {
        self.scanner.address.val()[3..6]
    }

    /// What the pass makes of a square, before anything is hit.
    fn after_the_move(&self, mut square: Square) -> Square {
        let (behind, row) = (self.behind.val(), self.row());
        let in_ships_column = self.scanner.address.val()[0..3] == self.ship_column.val();
        match self.pass.val() {
            Pass::Rest => {}
            Pass::Deploy => {
                square.strength = if row < PATTERN_ROWS {
                    self.patterns.data.val()
                } else {
                    0
                };
                square.struck = false;
                square.shot &= !self.wipe.val();
                square.bomb &= !self.wipe.val();
            }
            Pass::Rise => (square.shot, square.struck) = (behind.shot, false),
            Pass::Fall => square.bomb = behind.bomb,
            Pass::March => (square.strength, square.struck) = (behind.strength, behind.struck),
            Pass::Resolve => {
                square.struck = false;
                square.shot |= self.ship_fires.val() && in_ships_column && row == SHIP_ROW - 1;
                square.bomb |= behind.bomb;
                square.ship = in_ships_column && row == SHIP_ROW;
            }
        }
        square
    }

    /// Whether a shot on an enemy hits it in this pass.
    fn shots_count(&self) -> bool {
        match self.pass.val() {
            Pass::Resolve => true,
            // Else the enemy would step down through the shot.
            Pass::Rise => self.marching.val() && self.heading.val() == Way::Down,
            Pass::Rest | Pass::Deploy | Pass::Fall | Pass::March => false,
        }
    }

    fn leave_behind(&mut self, here: Square, enemy_hit: bool) {
        let may_fire = here.strength != 0 && !enemy_hit && !here.struck && !self.hold_fire.val();
        let fires = may_fire && self.dice.value.val()[0..9] < FIRING_ROLLS;
        self.behind.next = if self.scanner.line_ends.val() {
            // What moves past the edge is gone, and nothing comes in at the other.
            Square::default()
        } else if self.pass.val() == Pass::Resolve {
            Square {
                bomb: fires,
                ..here
            }
        } else {
            here
        };
    }
}

#[kernel]
fn colour_of(square: Square) -> Colour {
    match square.strength {
        _ if square.ship => Colour::Red,
        _ if square.bomb => Colour::Magenta,
        0 if square.shot => Colour::Green,
        0 => Colour::Black,
        1 => Colour::Blue,
        2 => Colour::Cyan,
        3 => Colour::Yellow,
        _ => Colour::White,
    }
}
