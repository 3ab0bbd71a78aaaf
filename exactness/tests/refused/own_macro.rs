use icecade::prelude::{Block, Logic, LogicBlock, Out, Signal, kernel};

macro_rules! matches {
    ($value:expr, $pattern:pat) => { !std::matches!($value, $pattern) };
}

#[derive(LogicBlock, Default)]
struct Faulty {
    out: Signal<Out, bool>,
}

impl Logic for Faulty {
    #[kernel]
    fn update(&mut self) {
        self.out.next = matches!(1, 1);
    }
}

fn main() { Faulty::default().update_all() }
