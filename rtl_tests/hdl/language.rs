//! What `#[kernel]` takes, where the random kernels do not reach.

use crate::prelude::*;
use crate::testing::{Bench, netlist_tests};

const LIMIT: u64 = 9;
const STEPS: [u8; 3] = [1, 2, 4];

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Way {
    Up,
    Down,
    Still,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Report {
    next: Bits<4>,
    way: Way,
}

#[derive(LogicBlock, Default)]
struct Bouncer<const TOP: u64> {
    clock: Signal<In, Clock>,
    speed: Signal<In, Bits<3>>,
    report: Signal<Out, Report>,
    highest_one: Signal<Out, Bits<2>>,
    is_digit: Signal<Out, bool>,
    /// Named as a signal's own field is.
    next: DFF<Bits<4>>,
    way: DFF<Way>,
}

#[kernel]
impl<const TOP: u64> Logic for Bouncer<TOP> {
    fn update(&mut self) {
        use Way::{Down, Still, Up};
        const BOTTOM: u64 = 4;
        dff_setup!(self, clock, next, way);

        let place = self.next.q.val();
        let way = match self.way.q.val() {
            Up | Still if place >= TOP => Down,
            Down if place < BOTTOM => Up,
            unchanged => unchanged,
        };
        self.way.d.next = way;
        let step = self.step();
        self.next.d.next = if way == Down {
            place - step
        } else {
            place + step
        };
        self.report.next = Report {
            way,
            ..Report::default()
        };
        self.report.next.next = place;
        self.is_digit.next = matches!(place.index(), 0..=0x9) && place <= LIMIT;
        self.find_the_highest_one(place);
    }
}

#[kernel]
impl<const TOP: u64> Bouncer<TOP> {
    /// The step of the lowest bit of `speed` that is set.
    fn step(&self) -> Bits<4> {
        let mut step = 0;
        for i in (0..STEPS.len()).rev() {
            if self.speed.val().get_bit(i) {
                step = STEPS[i];
            }
        }
        step.to_bits()
    }

    fn find_the_highest_one(&mut self, value: Bits<4>) {
        self.highest_one.next = 0.into();
        for i in 1..=3 {
            if value.get_bit(i) {
                self.highest_one.next = i.to_bits();
            }
        }
    }
}

#[test]
fn variables_constants_patterns_and_methods_work_together() {
    let mut block = Bench::new(Bouncer::<11>::default(), |block| &mut block.clock);
    let (mut place, mut way) = (0_u8, Way::Up);
    for cycle in 0..200_u8 {
        let speed = cycle / 25;
        block.speed.next = speed.to_bits();
        block.settle();
        way = if place >= 11 {
            Way::Down
        } else if place < 4 {
            Way::Up
        } else {
            way
        };
        assert_eq!(
            block.report.val(),
            Report {
                next: place.to_bits(),
                way
            }
        );
        assert_eq!(block.is_digit.val(), place < 10);
        assert_eq!(block.highest_one.val().to_u32(), place.max(1).ilog2());

        let step = speed & speed.wrapping_neg();
        place = if way == Way::Down {
            place - step
        } else {
            place + step
        };
        block.step();
    }
}

/// Each field has a name that some tool reserves, or that would become another's.
#[derive(LogicBlock, Default)]
struct Reserved {
    input: Signal<In, Bits<4>>,
    wire: Signal<In, Clock>,
    output: Signal<Out, Bits<4>>,
    r#type: Signal<Out, Bits<4>>,
    größe: Signal<Out, bool>,
    time: DFF<Bits<4>>,
    time_: Signal<Out, Bits<4>>,
    unused: Signal<In, bool>,
    begin: Signal<Local, Bits<4>>,
}

impl Logic for Reserved {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, wire, time);
        let end = self.input.val() + 1;
        self.begin.next = end ^ self.time.q.val();
        self.time.d.next = self.begin.val();
        self.output.next = self.begin.val();
        self.r#type.next = end;
        self.time_.next = !self.time.q.val();
        self.größe.next = end.any();
    }
}

#[test]
fn any_field_name_works() {
    let mut block = Bench::new(Reserved::default(), |block| &mut block.wire);
    block.input.next = 4.into();
    block.step();
    assert_eq!(
        (block.output.val(), block.r#type.val()),
        (0.into(), 5.into())
    );
    assert_eq!((block.time_.val(), block.größe.val()), (10.into(), true));
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Lonely {
    Only,
}

/// Reads its own output ahead of the assignment, and a register's input after the last.
#[derive(LogicBlock, Default)]
struct ReadsFinalValues {
    clock: Signal<In, Clock>,
    early: Signal<Out, Bits<4>>,
    coming: Signal<Out, Bits<4>>,
    count: DFF<Bits<4>>,
    nothing: DFF<Lonely>,
}

impl Logic for ReadsFinalValues {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, count, nothing);
        self.early.next = self.coming.val() + 1;
        if self.nothing.q.val() == Lonely::Only {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.coming.next = self.count.d.val();
    }
}

#[test]
fn a_final_value_may_be_read_anywhere() {
    let mut block = Bench::new(ReadsFinalValues::default(), |block| &mut block.clock);
    block.steps(3);
    assert_eq!(
        (block.coming.val(), block.early.val()),
        (4.into(), 5.into())
    );
}

netlist_tests!(
    variables_constants_patterns_and_methods_work_together,
    any_field_name_works,
    a_final_value_may_be_read_anywhere
);
