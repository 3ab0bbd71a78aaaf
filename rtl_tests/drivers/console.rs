//! The console, around a game that is too small to matter.

use rust_hdl::prelude::*;

use crate::rtl::console::Console;
use crate::rtl::controls::HostControls;
use crate::rtl::design::Design;
use crate::rtl::look::Look;
use crate::rtl_tests::parts::slot::Echo;
use crate::testing::{Bench, netlist_tests};

const CYCLES_PER_MS: usize = 1000;

fn console() -> Bench<Console> {
    let machine = Design::new(Look::new("echo", "Echo"), Echo::default).machine();
    let console = Console::new(machine.unwrap(), 1_000_000);
    Bench::new(console, |block| &mut block.clock)
}

/// The cycles of the next `ms` milliseconds in which `is_high`.
fn pulses(console: &mut Bench<Console>, ms: usize, is_high: fn(&Console) -> bool) -> Vec<usize> {
    let step = |_: &usize| {
        console.step();
        is_high(console)
    };
    (0..ms * CYCLES_PER_MS + 100).filter(step).collect()
}

#[test]
fn a_press_lights_its_lamp() {
    let mut console = console();
    console.buttons.next = 0b0110.into();
    console.steps(3 * CYCLES_PER_MS + 100);
    assert_eq!(console.lamps.val(), 0b0110);
}

#[test]
fn a_tick_ends_each_millisecond() {
    let ticks = pulses(&mut console(), 3, |console| console.tick.val());
    assert_eq!(ticks, [1, 2, 3].map(|ms| ms * CYCLES_PER_MS - 1));
}

#[test]
fn a_hosts_controls_join_the_boards() {
    const SELECT: u64 = 1 << 4;
    const SWITCH_9: u64 = 1 << 2;
    // The board's knob is at level 2, and `Echo` shows switch 9 above the level.
    for (host_level, lamps) in [(1, 8 + 2), (3, 8 + 3)] {
        let mut console = console();
        console.switches.next = bits(1 << 10);
        console.host.next = HostControls {
            buttons: bits(SELECT),
            high_switches: bits(SWITCH_9),
            knob: bits(host_level - 1),
            ..HostControls::default()
        };
        console.steps(11 * CYCLES_PER_MS);
        assert_eq!(console.lamps.val(), lamps);
    }
}

netlist_tests!(
    a_press_lights_its_lamp,
    a_tick_ends_each_millisecond,
    a_hosts_controls_join_the_boards,
);
