//! Lets Verilator pass over the game while it stands still, which is nearly all of each millisecond.
//!
//! Verilator works out all the logic on a clock at each of its edges. So the machine is put behind a
//! module that withholds the edges once they change nothing, until an input changes. That takes no
//! game's word for the tick rule: one that moves on every cycle simply never sleeps.

use crate::hdl::{Port, Root};
use crate::payload::Mounted;

const SLEEPER: &str = "machine_sleeper";

/// `verilog`, which is that of `design`, with its resting part behind the sleeper.
pub(super) fn with_sleeper(verilog: String, design: &Mounted) -> String {
    let Some([outer, instance]) = design.resting_part else {
        return verilog;
    };
    let machine = design.circuit.part(outer).and_then(|it| it.part(instance));
    let machine = machine.expect("the design has its resting part");
    // The printer does not know the names of the registers in a Verilog module.
    if machine.interface.holds_verilog {
        return verilog;
    }
    let [awake, asleep] =
        [&machine.module, SLEEPER].map(|module| format!(" {module} {instance} (\n"));
    verilog.replacen(&awake, &asleep, 1) + &sleeper(&machine)
}

fn sleeper(machine: &Root) -> String {
    let module = &machine.module;
    let is_control = |port: &&Port| port.is_input && port.name != "clock";
    let controls: Vec<&Port> = machine.ports.iter().filter(is_control).collect();
    let list = |texts: &mut dyn Iterator<Item = String>| texts.collect::<Vec<String>>().join(", ");
    let each_control =
        |prefix: &str| list(&mut controls.iter().map(|port| format!("{prefix}{}", port.name)));
    let (given, taken) = (each_control(""), each_control("taken_"));
    let copies: String = controls
        .iter()
        .map(|port| format!("reg [{}:0] taken_{} = 0;\n", port.width - 1, port.name))
        .collect();

    let ports = list(&mut machine.ports.iter().map(|port| {
        let direction = if port.is_input { "input" } else { "output" };
        format!("{direction} [{}:0] {}", port.width - 1, port.name)
    }));
    let connections = list(
        &mut machine.ports.iter().map(|port| match port.name.as_str() {
            "clock" => ".clock(gated_clock)".into(),
            name if port.is_input => format!(".{name}(taken_{name})"),
            name => format!(".{name}({name})"),
        }),
    );
    let state = list(
        &mut machine
            .state
            .iter()
            .map(|holder| format!("machine.{}", holder.wire)),
    );
    let widths = controls
        .iter()
        .map(|port| port.width)
        .chain(machine.state.iter().map(|holder| holder.width));
    let top_bit = widths.sum::<usize>() - 1;

    // The machine reads copies of its inputs, or Verilator would work its logic out with the console's.
    // It sleeps after two edges that changed nothing, since a RAM shows a write only in the second.
    format!(
        "module {SLEEPER} ({ports});
        {copies}
        wire has_news = {{{given}}} != {{{taken}}};
        wire takes_news = has_news && !clock;
        always @(posedge takes_news) {{{taken}}} <= {{{given}}};

        reg is_awake = 1, was_still = 0;
        reg [{top_bit}:0] last = 0;
        wire [{top_bit}:0] now = {{{taken}, {state}}};
        wire is_still = now == last;
        wire gated_clock = clock && is_awake;
        always @(posedge gated_clock) begin
            last <= now;
            was_still <= is_still;
        end
        always @(negedge clock) is_awake <= has_news || !is_still || !was_still;

        {module} machine ({connections});
        endmodule\n"
    )
}
