use icecade::prelude::*;

#[derive(LogicBlock)]
struct Faulty {
    byte: Signal<In, u8>,
}

fn main() {}
