//! Conway's Life on a torus of 16 by 16, with a generation in each cycle. The LEDs show its top row.

use icecade::prelude::*;

const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE;
const BOTTOM_ROW: u64 = (CELLS - SIDE) as u64;
const CYCLES_PER_GLANCE: u32 = 25_000;

#[derive(LogicBlock, SmartDefault)]
pub struct Life {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<SIDE>>,
    cells: DFF<Bits<CELLS>>,
    /// Sows the bottom row, so that the field never dies out.
    noise: Lfsr16,
    #[default(Divider::new(CYCLES_PER_GLANCE))]
    glance: Divider,
    shown: DFF<Bits<SIDE>>,
}

#[kernel]
impl Logic for Life {
    fn update(&mut self) {
        dff_setup!(self, clock, cells, shown);
        clock!(self, clock, noise, glance);
        self.noise.step.next = true;
        self.noise.load.next = false;
        self.noise.seed.next = 0.into();

        let cells = self.cells.q.val();
        let mut next = cells;
        for y in 0..SIDE {
            for x in 0..SIDE {
                // The cell itself is among these nine.
                let mut living: Bits<4> = 0.into();
                for down in 0..3 {
                    for across in 0..3 {
                        let row = (y + SIDE + down - 1) % SIDE;
                        let column = (x + SIDE + across - 1) % SIDE;
                        if cells.get_bit(row * SIDE + column) {
                            living = living + 1;
                        }
                    }
                }
                let lives = living == 3 || (living == 4 && cells.get_bit(y * SIDE + x));
                next = next.replace_bit(y * SIDE + x, lives);
            }
        }
        let seeds = bit_cast::<CELLS, SIDE>(self.noise.value.val());
        self.cells.d.next = next ^ (seeds << BOTTOM_ROW);

        self.glance.run.next = true;
        if self.glance.strobe.val() {
            self.shown.d.next = cells.get_bits::<SIDE>(0);
        }
        self.led.next = self.shown.q.val();
    }
}
