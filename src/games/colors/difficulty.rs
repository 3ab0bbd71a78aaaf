//! The level, and the pace that it sets.

use icecade::prelude::*;

/// The last is shown as `MAX`.
const LEVELS: u16 = 10;
const SLOWEST_STEP_MS: u64 = 1000;
const STEP_GAIN_MS: u64 = 100;
const LIT_PERCENT: u64 = 70;

#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Difficulty {
    pub(crate) clock: Signal<In, Clock>,
    /// Back to level 1.
    #[command]
    #[reset]
    pub(crate) clear: Signal<In, Bit>,
    /// The next level, or after the last the first.
    #[command]
    pub(crate) raise: Signal<In, Bit>,
    /// In decimal.
    pub(crate) level: Signal<Out, Bits<16>>,
    pub(crate) at_max: Signal<Out, Bit>,
    /// How long a lamp of the sequence is lit, and then dark.
    pub(crate) lit_ms: Signal<Out, Bits<16>>,
    pub(crate) dark_ms: Signal<Out, Bits<16>>,
    /// The level less one.
    raised: Reg<Bits<4>>,
    #[default(Table::new((1..=LEVELS).map(decimal).map(bits)))]
    levels: Table<Bits<16>, 4>,
    #[default(share_of_each_step(LIT_PERCENT))]
    lit_times: Table<Bits<16>, 4>,
    #[default(share_of_each_step(100 - LIT_PERCENT))]
    dark_times: Table<Bits<16>, 4>,
}

fn share_of_each_step(percent: u64) -> Table<Bits<16>, 4> {
    let step_ms = |raised| SLOWEST_STEP_MS - STEP_GAIN_MS * u64::from(raised);
    Table::new((0..LEVELS).map(|raised| bits(step_ms(raised) * percent / 100)))
}

#[kernel]
impl Logic for Difficulty {
    fn update(&mut self) {
        let raised = self.raised.val();
        let at_max = raised == LEVELS - 1;
        if self.raise.val() {
            self.raised.next = if at_max { 0 } else { raised + 1 };
        }
        self.at_max.next = at_max;
        self.level.next = self.levels.read(raised);
        self.lit_ms.next = self.lit_times.read(raised);
        self.dark_ms.next = self.dark_times.read(raised);
    }
}
