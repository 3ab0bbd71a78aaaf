//! A game with `n + n` in it. As a sum, that would send nextpnr 0.4's router round in a circle.

use super::run;
use crate::flow::board::Board;
use crate::flow::build::job;
use crate::flow::payload::Payload;
use crate::prelude::*;

#[derive(LogicBlock, Game, Default)]
struct Doubler {
    io: Ports,
    clock: Signal<Local, Clock>,
    count: DFF<Bits<16>>,
    doubled: DFF<Bits<16>>,
}

impl Logic for Doubler {
    #[kernel]
    fn update(&mut self) {
        self.clock.next = self.io.clock.val();
        dff_setup!(self, clock, count, doubled);
        if self.io.tick.val() {
            let n = self.count.q.val();
            self.count.d.next = n + 1;
            self.doubled.d.next = n + n;
        }
        self.io.lamps.next = self.doubled.q.val().get_bits::<4>(12);
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_game_that_adds_a_register_to_itself_builds_with_no_such_sum() {
    let look = Look::new("doubler", "Doubler").page(false, Page::new("", ""));
    let design = Design::new(look, Doubler::default);
    let job = job(&design.mount(Board::load("lp384").unwrap()).unwrap()).unwrap();
    let words: Vec<_> = job.verilog.split([' ', '(', ')', ';']).collect();
    let mut sums = words.windows(3).filter(|words| words[1] == "+");
    assert!(sums.clone().count() > 0 && sums.all(|sum| sum[0] != sum[2]));
    assert!(run(&job).unwrap().figures.cells.used > 32);
}
