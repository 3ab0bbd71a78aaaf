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

#[kernel]
impl Faulty {
    fn while_loop(&mut self) {
        while self.a.val().any() {}
    }

    fn iterator(&mut self) {
        for lamp in &mut self.lamps { lamp.next = true; }
    }

    fn loop_to_a_signal(&mut self) {
        for _ in 0..self.a.val().index() {}
    }

    fn assignment_without_next(&mut self) {
        self.out = self.a;
    }

    fn late_value(&mut self) {
        let sum; sum = self.a.val();
    }

    fn nested_function(&mut self) {
        fn helper() {}
    }

    fn panics(&mut self) {
        match self.a.val().index() { 0 => {} _ => unreachable!() }
    }

    fn own_macro(&mut self) {
        vec![1];
    }

    fn conditional_code(&mut self) {
        #[cfg(test)] self.lamps[0].next = true;
    }

    fn recursion(&mut self) {
        self.recursion();
    }
}

fn main() {}
