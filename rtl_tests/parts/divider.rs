use crate::hdl::parts::divider::Divider;
use crate::testing::{Bench, netlist_tests};

fn strobes(divider: &mut Bench<Divider>, run: bool, cycles: u32) -> Vec<u32> {
    divider.run.next = run;
    let is_strobe = |_: &u32| {
        divider.step();
        divider.strobe.val()
    };
    (1..=cycles).filter(is_strobe).collect()
}

fn divides_by(period: u32) {
    let mut divider = Bench::new(Divider::new(period), |block| &mut block.clock);
    let due = [period, 2 * period, 3 * period];
    assert!(strobes(&mut divider, false, 2 * period).is_empty());
    assert_eq!(strobes(&mut divider, true, 4 * period - 1), due);
    assert!(strobes(&mut divider, false, 1).is_empty());
    assert_eq!(
        strobes(&mut divider, true, 3 * period),
        due,
        "a stop starts it afresh"
    );
}

#[test]
fn every_short_period_is_exact() {
    (1..=70).for_each(divides_by);
}

#[test]
fn a_bit_time_of_the_uart_is_exact() {
    divides_by(217);
}

netlist_tests!(a_bit_time_of_the_uart_is_exact);
