//! The rules of `invaders` once more, in plain Rust, for the circuit to be compared with.

use std::collections::{BTreeMap, BTreeSet};

/// A row and a column.
pub type Cell = (usize, usize);

const PATTERNS: [[&str; 4]; 4] = [
    ["..111...", "..111...", "..111...", "........"],
    ["..111...", ".1.1.1..", "..111...", ".1.1.1.."],
    ["1111111.", "2222222.", "........", ".3.4.3.."],
    ["1111111.", "2222222.", "3333333.", "4444444."],
];
const SHIP_ROW: usize = 7;
const TOP_SCORE: u16 = 9999;

/// The buttons that count in one round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub wave: u16,
    pub round: u64,
    pub score: u16,
    pub lives: u8,
    pub ship: usize,
    /// Each one's hit points.
    pub enemies: BTreeMap<Cell, u8>,
    pub shots: BTreeSet<Cell>,
    pub enemy_shots: BTreeSet<Cell>,
    /// The cells that an enemy may have fired into in this round. Chance is left to the circuit.
    pub under_fire: BTreeSet<Cell>,
    /// How many shots have risen into an enemy as it was about to step down.
    pub hits_before_a_step: u32,
    next_move_round: u64,
    next_shot_round: u64,
}

impl Model {
    pub fn new(wave: u16, score: u16) -> Self {
        let mut model = Self {
            wave,
            round: 0,
            score,
            lives: 5,
            ship: 4,
            enemies: BTreeMap::new(),
            shots: BTreeSet::new(),
            enemy_shots: BTreeSet::new(),
            under_fire: BTreeSet::new(),
            hits_before_a_step: 0,
            next_move_round: 0,
            next_shot_round: 0,
        };
        model.start_wave(wave);
        model
    }

    pub fn start_wave(&mut self, wave: u16) {
        (
            self.wave,
            self.round,
            self.next_move_round,
            self.next_shot_round,
        ) = (wave, 0, 0, 0);
        for (row, line) in PATTERNS[usize::from(wave - 1) % 4].iter().enumerate() {
            let enemies = line
                .bytes()
                .enumerate()
                .filter(|(_, cell)| cell.is_ascii_digit());
            self.enemies
                .extend(enemies.map(|(column, digit)| ((row, column), digit - b'0')));
        }
    }

    /// How often all four patterns have been cleared.
    fn laps(&self) -> u64 {
        u64::from(self.wave - 1) / 4
    }

    pub fn round_ms(&self) -> u64 {
        50_u64.saturating_sub(4 * self.laps()).max(22)
    }

    pub fn rounds_per_step(&self) -> u64 {
        100_u64.saturating_sub(self.laps()).max(20)
    }

    pub fn has_landed(&self) -> bool {
        self.enemies.keys().any(|&(row, _)| row == SHIP_ROW)
    }

    pub fn is_over(&self) -> bool {
        self.lives == 0 || self.has_landed()
    }

    pub fn play_round(&mut self, keys: Keys) {
        self.round += 1;
        self.under_fire.clear();
        if self.round.is_multiple_of(2) {
            self.move_shots();
        }
        let mut hit = BTreeSet::new();
        if self.round.is_multiple_of(self.rounds_per_step()) {
            hit = self.step_enemies();
            if self.has_landed() {
                return;
            }
        }
        self.steer(keys);
        hit.extend(self.hit_enemies());
        let gunners = self.enemies.keys().filter(|cell| !hit.contains(cell));
        self.under_fire = gunners.map(|&(row, column)| (row + 1, column)).collect();
        if self.enemy_shots.remove(&self.ship_cell()) {
            self.lives -= 1;
        }
    }

    fn move_shots(&mut self) {
        let staying = self.shots.iter().filter(|&&(row, _)| row > 0);
        self.shots = staying.map(|&(row, column)| (row - 1, column)).collect();
        let staying = self.enemy_shots.iter().filter(|&&(row, _)| row < SHIP_ROW);
        self.enemy_shots = staying.map(|&(row, column)| (row + 1, column)).collect();
    }

    /// Returns where those stand that were hit before they stepped.
    fn step_enemies(&mut self) -> BTreeSet<Cell> {
        let mut hit = BTreeSet::new();
        let step: fn(Cell) -> Cell = match self.round / self.rounds_per_step() % 4 {
            1 => |(row, column)| (row, column + 1),
            3 => |(row, column)| (row, column - 1),
            _ => {
                hit = self.hit_enemies();
                self.hits_before_a_step += hit.len() as u32;
                |(row, column)| (row + 1, column)
            }
        };
        self.enemies = self
            .enemies
            .iter()
            .map(|(&cell, &points)| (step(cell), points))
            .collect();
        hit.into_iter().map(step).collect()
    }

    fn steer(&mut self, keys: Keys) {
        if self.round >= self.next_move_round {
            if keys.right && self.ship < 7 {
                (self.ship, self.next_move_round) = (self.ship + 1, self.round + 2);
            } else if keys.left && self.ship > 0 {
                (self.ship, self.next_move_round) = (self.ship - 1, self.round + 2);
            }
        }
        if keys.fire && self.round >= self.next_shot_round {
            self.shots.insert((SHIP_ROW - 1, self.ship));
            self.next_shot_round = self.round + 8;
        }
    }

    /// Returns the cells in which a shot met an enemy.
    fn hit_enemies(&mut self) -> BTreeSet<Cell> {
        let hit: BTreeSet<Cell>;
        (hit, self.shots) = self
            .shots
            .iter()
            .partition(|cell| self.enemies.contains_key(cell));
        self.score = TOP_SCORE.min(self.score + hit.len() as u16);
        self.enemies.retain(|cell, points| {
            *points -= u8::from(hit.contains(cell));
            *points > 0
        });
        hit
    }

    pub fn ship_cell(&self) -> Cell {
        (SHIP_ROW, self.ship)
    }

    pub fn grid(&self) -> [String; 8] {
        std::array::from_fn(|row| (0..8).map(|column| self.colour((row, column))).collect())
    }

    fn colour(&self, cell: Cell) -> char {
        match self.enemies.get(&cell) {
            _ if cell == self.ship_cell() => 'r',
            _ if self.enemy_shots.contains(&cell) => 'm',
            Some(&points) => ['b', 'c', 'y', 'w'][usize::from(points) - 1],
            None if self.shots.contains(&cell) => 'g',
            None => '.',
        }
    }
}
