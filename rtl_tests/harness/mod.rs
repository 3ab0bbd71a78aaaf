//! Tests of the test harness: the netlist comparison passes what is right, and catches what is not.

mod differences;
mod player;
mod rest;
mod sound_circuits;
mod whole_game;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::testing::with_netlist;

/// Checks that `test` passes in Rust alone, and that the comparison fails it with `complaint`.
#[track_caller]
fn assert_caught(complaint: &str, test: impl Fn()) {
    test();
    let panic = catch_unwind(AssertUnwindSafe(|| with_netlist(test)));
    let panic = panic.expect_err("the comparison found no difference");
    let message = panic
        .downcast_ref::<String>()
        .expect("the panic has a message");
    assert!(
        message.contains(complaint),
        "expected {complaint:?} in {message:?}"
    );
}

#[test]
#[should_panic(expected = "nothing was compared")]
fn a_twin_that_runs_no_circuit_fails() {
    with_netlist(|| {});
}
