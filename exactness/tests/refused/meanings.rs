use icecade::prelude::*;

#[derive(LogicBlock, Default)]
struct Stack {
    depth: Signal<Out, Bits<3>>,
}

impl Logic for Stack {
    fn update(&mut self) {}
}

impl Stack {
    fn is_empty(&self) -> bool { self.depth.val() == 0 }
    fn depth(&self) -> usize { self.depth.val().index() }
}

#[derive(LogicBlock, Default)]
struct Faulty {
    a: Signal<In, Bits<8>>,
    out: Signal<Out, bool>,
    stack: Stack,
}

impl Logic for Faulty {
    fn update(&mut self) {}
}

trait Mine {
    fn get_bit(&self, _: usize) -> bool { true }
}
impl Mine for u8 {}

#[kernel]
impl Faulty {
    fn store(&mut self) -> bool {
        self.out.next = true;
        true
    }

    fn effect_in_an_assertion(&mut self) {
        debug_assert!(self.store());
    }

    fn effect_in_a_print(&mut self) {
        let mut level = false;
        println!("{:?}", { level = true; });
        self.out.next = level;
    }

    fn parts_own_method(&mut self) {
        self.out.next = self.stack.is_empty();
    }

    fn parts_method_as_a_bound(&mut self) {
        for _ in 0..self.stack.depth() {}
    }

    fn own_trait_on_a_number(&mut self) {
        self.out.next = self.a.val().to_u8().get_bit(0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Side { Left, Right }

impl std::ops::Index<Side> for [u8; 2] {
    type Output = u8;
    fn index(&self, side: Side) -> &u8 { &self.as_slice()[1 - side as usize] }
}

#[kernel]
fn own_index(pair: [u8; 2]) -> u8 { pair[Side::Left] }

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Hidden { _spare: bool }

fn main() {}
