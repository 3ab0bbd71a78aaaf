use icecade::prelude::*;

#[derive(LogicBlock, Default)]
struct Faulty {
    clock: Signal<In, Clock>,
    a: Signal<In, Bits<8>>,
    out: Signal<Out, Bits<8>>,
    lamps: [Signal<Out, bool>; 4],
    _hidden: Signal<In, bool>,
}

impl Logic for Faulty {
    fn update(&mut self) {}
}

impl Faulty {
    fn plain(&mut self) {}

    #[kernel]
    fn calls_a_plain_method(&mut self) {
        self.plain();
    }

    #[kernel]
    fn holds_a_text(&mut self) {
        const NAME: &str = "faulty";
        let _name = NAME;
    }

    #[kernel]
    fn borrows(&self, signal: &Signal<In, bool>) {}

    #[kernel(fast)]
    fn has_an_argument(&self) {}
}

#[kernel]
struct NoMethod;

fn main() {}
