//! Small circuits with one fault each, which the tools by themselves would let through or bury.

use super::run;
use crate::flow::board::Board;
use crate::flow::build::Job;

/// `body` drives `lamp_red`, and has a running counter and a divided clock to work with.
fn job(extra_ports: &str, body: &str) -> Job {
    let verilog = format!(
        "module top(input clock, input button_left, output lamp_red{extra_ports});
            reg [1:0] divider = 0;
            always @(posedge clock) divider <= divider + 1;
            (* keep *) wire console_clock = divider[1];
            reg [23:0] count = 0;
            always @(posedge console_clock) count <= count + 1;
            {body}
        endmodule"
    );
    let mut board = Board::load("lp384").unwrap();
    (board.clock.oscillator_hz, board.clock.hz) = (100_000_000, 25_000_000);
    Job::new("fault", verilog, &board)
}

const SOUND: &str = "assign lamp_red = count[23];";

#[track_caller]
fn assert_refused(job: &Job, phrases: &[&str]) {
    let error = run(job).err().expect("the build should fail").to_string();
    assert!(
        phrases.iter().all(|phrase| error.contains(phrase)),
        "{error}"
    );
    let (_, log) = error.split_once("The log is ").expect(&error);
    assert!(std::fs::metadata(log).unwrap().len() > 0);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn the_circuit_with_no_fault_builds() {
    let figures = run(&job("", SOUND)).unwrap().figures;
    assert!((26..40).contains(&figures.cells.used), "{figures:?}");
    // The divider alone would run far faster: this is the console's clock.
    assert!((25.0..200.0).contains(&figures.fmax_mhz), "{figures:?}");
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_faulty_netlist_is_refused() {
    #[rustfmt::skip]
    let faults = [
        ("reg held; always @* if (button_left) held = count[23]; assign lamp_red = held;", ["has a latch", "held"]),
        ("wire loose; assign lamp_red = count[23] ^ loose;", ["undriven wire", "loose"]),
        ("assign lamp_red = count[23] ^ A_RUST_CONST;", ["undriven wire", "A_RUST_CONST"]),
        ("assign lamp_red = ~count[23]; assign lamp_red = ~count[22];", ["two drivers", "conflicting"]),
        ("assign lamp_red = lamp_red ^ count[23];", ["loop with no flip-flop", "logic loop"]),
        ("reg late; always @(posedge count[9]) late <= button_left; assign lamp_red = late;", ["unconstrained clock", "count"]),
    ];
    for (body, phrases) in faults {
        assert_refused(&job("", body), &phrases);
    }
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_pin_or_a_clock_that_the_pin_file_misses_is_refused() {
    let extra_pin = job(
        ", output extra",
        &format!("{SOUND} assign extra = count[22];"),
    );
    assert_refused(&extra_pin, &["unconstrained pin", "extra"]);

    let mut no_rate = job("", SOUND);
    no_rate.pcf = no_rate.pcf.replace("set_frequency console_clock", "#");
    assert_refused(&no_rate, &["is unconstrained", "12.00 MHz"]);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn missed_timing_is_refused() {
    let division =
        "reg [7:0] slow; always @(posedge console_clock) slow <= count[23:16] / count[7:0];
        assign lamp_red = slow[0];";
    assert_refused(&job("", division), &["misses timing", "25.00 MHz"]);
}

#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_circuit_that_does_not_fit_gets_its_counts() {
    let long = "reg [399:0] line; always @(posedge console_clock) line <= {line, count[23]};
        assign lamp_red = line[399];";
    assert_refused(
        &job("", long),
        &["does not fit", "needs 4", "cells where there are 384"],
    );
}

/// nextpnr 0.4's router may never end on a carry cell whose two inputs are one wire.
#[test]
#[ignore = "needs yosys, nextpnr-ice40 and icepack"]
fn a_seed_that_the_router_never_finishes_is_given_up() {
    const ENDLESS_SEED: u32 = 5;
    let sum = "reg [15:0] n = 1, sum = 0; always @(posedge console_clock) begin n <= {n, button_left}; sum <= n + n; end
        assign lamp_red = ^sum;";
    let mut job = job("", sum);
    job.board.seed = ENDLESS_SEED;
    assert!(run(&job).unwrap().figures.cells.used > 32);
}
