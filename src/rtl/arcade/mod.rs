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
    clock: Signal<Local, Clock>,
    entry: DFF<Bits<3>>,
    open: DFF<Bit>,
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

impl Logic for Arcade {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, entry, open);
        clock!(self, clock, icons);

        if self.io.tick.val() {
            self.work_the_menu();
        }
        self.wire_the_games();
        self.draw_the_menu();
        if self.open.q.val() {
            self.draw_the_open_game();
        }
    }
}

#[kernel]
impl Arcade {
    fn work_the_menu(&mut self) {
        let pressed = self.io.pressed.val();
        let entry = self.entry.q.val();
        let last = self.last_entry.val();
        if self.io.restart.val() {
            self.open.d.next = false;
        } else if !self.open.q.val() {
            if pressed.select {
                self.open.d.next = true;
            } else if pressed.down && !pressed.up {
                self.entry.d.next = if entry == last { 0.into() } else { entry + 1 };
            } else if pressed.up && !pressed.down {
                self.entry.d.next = if entry == 0 { last } else { entry - 1 };
            }
        }
    }

    fn wire_the_games(&mut self) {
        let mut busy = false;
        self.io.value.next = 0.into();
        for i in 0..self.games.len() {
            let chosen = self.entry.q.val().index() == i;
            self.games[i].io.clock.next = self.clock.val();
            self.games[i].io.tick.next = self.io.tick.val();
            self.games[i].io.restart.next = !(chosen && self.open.q.val());
            self.games[i].io.held.next = self.io.held.val();
            self.games[i].io.pressed.next = self.io.pressed.val();
            self.games[i].io.switches.next = self.io.switches.val();
            self.games[i].io.knob.next = self.io.knob.val();
            self.games[i].io.value_address.next = self.io.value_address.val();
            self.games[i].io.cell_address.next = self.io.cell_address.val();
            busy = busy || self.games[i].io.busy.val();
            if chosen {
                // In the menu too, which shows value 0: every game's record.
                self.io.value.next = self.games[i].io.value.val();
            }
        }
        self.io.busy.next = busy;
    }

    fn draw_the_menu(&mut self) {
        let entry = self.entry.q.val();
        self.icons.address.next =
            bit_cast::<9, 3>(entry) << 6 | bit_cast::<9, 6>(self.io.cell_address.val());
        self.io.look.next = 0.into();
        self.io.asleep.next = false;
        self.io.lamps.next = 0.into();
        self.io.status.next = 0.into();
        self.io.note.next = Note::Rest;
        self.io.page.next = bit_cast::<4, 3>(entry);
        self.io.first_four.next = false;
        self.io.cell.next = self.icons.data.val();
    }

    fn draw_the_open_game(&mut self) {
        for i in 0..self.games.len() {
            if self.entry.q.val().index() == i {
                self.io.look.next = (i + 1).to_bits();
                self.io.asleep.next = self.games[i].io.asleep.val();
                self.io.lamps.next = self.games[i].io.lamps.val();
                self.io.status.next = self.games[i].io.status.val();
                self.io.note.next = self.games[i].io.note.val();
                self.io.page.next = self.games[i].io.page.val();
                self.io.first_four.next = self.games[i].io.first_four.val();
                self.io.cell.next = self.games[i].io.cell.val();
            }
        }
    }
}
