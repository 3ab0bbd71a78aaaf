//! Conway's Life on a torus of 16 by 16, with a generation in each cycle. The LEDs show its top row.

use icecade::prelude::*;

const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE;
const BOTTOM_ROW: u64 = (CELLS - SIDE) as u64;
const CYCLES_PER_GLANCE: u32 = 25_000;

#[derive(LogicBlock, SmartDefault)]
pub struct Life {
    clock: Signal<In, Clock>,
    led: Reg<Bits<SIDE>, Out>,
    cells: Reg<Bits<CELLS>>,
    /// Sows the bottom row, so that the field never dies out.
    noise: Lfsr16,
    #[default(Divider::new(CYCLES_PER_GLANCE))]
    glance: Divider,
}

#[kernel]
impl Logic for Life {
    fn update(&mut self) {
        self.noise.advance();

        let cells = self.cells.val();
        for y in 0..SIDE {
            for x in 0..SIDE {
                // The cell itself is among these nine.
                let mut living: Bits<4> = 0;
                for down in 0..3 {
                    for across in 0..3 {
                        let row = (y + SIDE + down - 1) % SIDE;
                        let column = (x + SIDE + across - 1) % SIDE;
                        if cells[row * SIDE + column] {
                            living += 1;
                        }
                    }
                }
                let lives = living == 3 || (living == 4 && cells[y * SIDE + x]);
                self.cells.next[y * SIDE + x] = lives;
            }
        }
        self.cells.next ^= (self.noise.value.val() as Bits<CELLS>) << BOTTOM_ROW;

        if self.glance.tick() {
            self.led.next = cells[0..SIDE];
        }
    }
}
