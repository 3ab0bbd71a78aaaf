use icecade::prelude::*;

trait Mine: Sized {
    fn any(self) -> bool { false }
}
impl Mine for Bits<8> {}

trait Limits: Sized {
    fn clamp(self, _: Self, _: Self) -> Self { self }
}
impl Limits for Signed<8> {}

#[kernel]
fn limited(value: Signed<8>) -> Signed<8> {
    value.clamp(1, 2)
}

#[derive(LogicBlock, Default)]
struct Faulty {
    a: Signal<In, Bits<8>>,
    out: Signal<Out, bool>,
}

impl Logic for Faulty {
    #[kernel]
    fn update(&mut self) {
        self.out.next = self.a.val().any();
    }
}

fn main() {}
