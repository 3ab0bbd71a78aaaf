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
    fn missing_val(&mut self) {
        self.out.next = self.a;
    }

    fn edge(&mut self) {
        if self.clock.pos_edge() {}
    }

    fn hidden_field(&mut self) {
        self.lamps[0].next = self._hidden.val();
    }

    fn closure(&mut self) {
        let double = |a: Bits<8>| a + a;
    }

    fn reference(&mut self) {
        let a = &self.a;
    }

    fn fraction(&mut self) {
        let half = 0.5;
    }

    fn division_by_a_signal(&mut self) {
        self.out.next = 200 / self.a.val();
    }

    fn slice_from_the_top(&mut self) {
        self.out.next = self.a.val()[7..0];
    }

    fn number_with_no_width(&mut self) {
        self.out.next = cat!(self.a.val()[0..4], 0);
    }

    fn other_width(&mut self) {
        let low = self.a.val()[0..4]; self.out.next = low;
    }

    fn number_for_a_bit(&mut self) {
        self.lamps[0].next = 1;
    }

    fn three_faults(&mut self) {
        self.out.next = self.a; loop {} let _ = &self.a;
    }
}

fn main() {}
