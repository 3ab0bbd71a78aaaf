use icecade::prelude::*;

fn setting() -> usize { std::env::args().count() }

#[derive(LogicBlock, Default)]
struct Faulty {}

impl Logic for Faulty {
    #[kernel]
    fn update(&mut self) {
        for _ in 0..setting() {}
    }
}

fn main() {}
