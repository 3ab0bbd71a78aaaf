//! `arcade`: a menu, and all the games behind one set of ports.

mod look;

use anyhow::{Result, bail, ensure};
use icecade_hdl::prelude::*;

use crate::hdl::parts::constant::constant;
use crate::hdl::parts::memory::Rom;
use crate::rtl::colour::Colour;
use crate::rtl::design::Design;
use crate::rtl::look::Look;
use crate::rtl::look::program::MAX_LOOKS;
use crate::rtl::note::Note;
use crate::rtl::ports::{Game, Ports};
use crate::rtl::slot::Slot;

pub(crate) const NAME: &str = "arcade";
/// The menu has a look of its own.
pub(crate) const MAX_GAMES: usize = MAX_LOOKS - 1;

/// `games`, and after them the arcade that holds them all.
pub(crate) fn after(mut games: Vec<Design>) -> Result<Vec<Design>> {
    ensure!(
        (1..=MAX_GAMES).contains(&games.len()),
        "an arcade holds 1 to {MAX_GAMES} games, and `main_with_games` was given {}",
        games.len()
    );
    let mut taken = vec![NAME];
    for name in games.iter().map(Design::name) {
        if taken.contains(&name) {
            bail!("two designs are named `{name}`: give your game another name in `Look::new`");
        }
        taken.push(name);
    }
    games.push(design(games.clone()));
    Ok(games)
}

fn design(games: Vec<Design>) -> Design {
    let game_looks: Vec<Look> = games.iter().map(|game| game.looks()[0].clone()).collect();
    let looks = [vec![look::look(&game_looks)], game_looks].concat();
    Design::with_looks(looks, move || Arcade::new(&games))
}

/// Every game is there all the time, so its record is too. All but the open one are held at their start.
#[derive(LogicBlock, Game, SmartDefault)]
struct Arcade {
    io: Ports,
    entry: Reg<Bits<3>>,
    open: Reg<Bit>,
    #[default(constant(0_u64))]
    last_entry: Constant<Bits<3>>,
    games: Vec<Slot>,
    icons: Rom<Colour, 9>,
}

impl Arcade {
    fn new(games: &[Design]) -> Self {
        Self {
            last_entry: Constant::new((games.len() - 1).to_bits()),
            games: games.iter().map(|game| Slot::new(game.game())).collect(),
            icons: Rom::new(games.iter().flat_map(|game| game.looks()[0].icon.cells())),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Arcade {
    fn update(&mut self) {
        if self.io.tick.val() {
            self.work_the_menu();
        }
        self.wire_the_games();
        self.draw_the_menu();
        if self.open.val() {
            self.draw_the_open_game();
        }
    }
}

#[kernel]
impl Arcade {
    fn work_the_menu(&mut self) {
        let pressed = self.io.pressed.val();
        let entry = self.entry.val();
        let last = self.last_entry.val();
        if self.io.restart.val() {
            self.open.next = false;
        } else if !self.open.val() {
            if pressed.select {
                self.open.next = true;
            } else if pressed.down && !pressed.up {
                self.entry.next = if entry == last { 0 } else { entry + 1 };
            } else if pressed.up && !pressed.down {
                self.entry.next = if entry == 0 { last } else { entry - 1 };
            }
        }
    }

    fn wire_the_games(&mut self) {
        // In the menu too, which shows value 0: every game's record.
        self.io.value.next = self.games[self.entry.val()].io.value.val();
        self.io.busy.next = false;
        for i in 0..self.games.len() {
            self.games[i].io.clock.next = self.io.clock.val();
            self.games[i].io.tick.next = self.io.tick.val();
            self.games[i].io.restart.next = self.entry.val() != i || !self.open.val();
            self.games[i].io.held.next = self.io.held.val();
            self.games[i].io.pressed.next = self.io.pressed.val();
            self.games[i].io.switches.next = self.io.switches.val();
            self.games[i].io.knob.next = self.io.knob.val();
            self.games[i].io.value_address.next = self.io.value_address.val();
            self.games[i].io.cell_address.next = self.io.cell_address.val();
            self.io.busy.next |= self.games[i].io.busy.val();
        }
    }

    fn draw_the_menu(&mut self) {
        let entry = self.entry.val();
        self.icons.address.next = cat!(entry, self.io.cell_address.val());
        self.io.look.next = 0;
        self.io.asleep.next = false;
        self.io.lamps.next = 0;
        self.io.status.next = 0;
        self.io.note.next = Note::Rest;
        self.io.page.next = entry.zero_extend();
        self.io.first_four.next = false;
        self.io.cell.next = self.icons.data.val();
    }

    fn draw_the_open_game(&mut self) {
        let entry = self.entry.val();
        self.io.look.next = entry + 1;
        self.io.asleep.next = self.games[entry].io.asleep.val();
        self.io.lamps.next = self.games[entry].io.lamps.val();
        self.io.status.next = self.games[entry].io.status.val();
        self.io.note.next = self.games[entry].io.note.val();
        self.io.page.next = self.games[entry].io.page.val();
        self.io.first_four.next = self.games[entry].io.first_four.val();
        self.io.cell.next = self.games[entry].io.cell.val();
    }
}
