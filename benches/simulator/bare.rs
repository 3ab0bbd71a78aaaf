//! The peer: Verilator's model of the same Verilog, in a loop that only moves the clock.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::timing::timed;

/// Verilator's makefile would compile with `-Os`.
const OPTIONS: &str = "--cc --exe --build -O3 -Wno-fatal --x-assign fast --x-initial fast --noassert \
    -MAKEFLAGS OPT_FAST=-O3 --top-module bare bare.v bare.cpp";

/// Each argument is a number of cycles to run, after which the outputs are printed, or an input to invert.
const LOOP: &str = r#"#include <cstdio>
#include <cstdlib>
#include <cstring>
#include "Vbare.h"
int main(int, char** argument) {
    Vbare top;
    top.eval();
    while (*++argument) {
        INVERT_AN_INPUT
        for (long cycles = std::atol(*argument); cycles > 0; cycles--) {
            top.clock = 1; top.eval();
            top.clock = 0; top.eval();
        }
        PRINT_THE_OUTPUTS
        std::puts("");
    }
}"#;

pub struct Bare {
    pub program: PathBuf,
    /// In the order in which the program prints them.
    pub outputs: Vec<String>,
    pub seconds_to_compile: f64,
}

struct Port<'a> {
    direction: &'a str,
    /// Such as `[7:0]`, or empty.
    range: &'a str,
    name: &'a str,
}

impl Bare {
    /// Compiles `module` of `verilog`, unless an earlier run has.
    pub fn compile(verilog: &str, module: &str) -> Self {
        let ports = ports(verilog, module);
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            ports.iter().partition(|port| port.direction == "output");
        let invert = |Port { name, .. }: &&Port| {
            format!("if (!std::strcmp(*argument, \"{name}\")) {{ top.{name} ^= 1; continue; }}\n")
        };
        let print = |port: &&Port| {
            format!(
                "std::printf(\"%lu \", (unsigned long) top.{});\n",
                port.name
            )
        };
        let cpp = LOOP
            .replace(
                "INVERT_AN_INPUT",
                &String::from_iter(inputs.iter().map(invert)),
            )
            .replace(
                "PRINT_THE_OUTPUTS",
                &String::from_iter(outputs.iter().map(print)),
            );
        let verilog = format!("{verilog}\n{}", wrapper(module, &ports));

        let mut key = DefaultHasher::new();
        (&verilog, &cpp, OPTIONS).hash(&mut key);
        let folder =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("bare-{:x}", key.finish()));
        let record = folder.join("seconds");
        if !record.exists() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("bare.v"), verilog).unwrap();
            fs::write(folder.join("bare.cpp"), cpp).unwrap();
            let mut verilator = Command::new("verilator");
            let (_, seconds) = timed(
                verilator
                    .args(OPTIONS.split_whitespace())
                    .current_dir(&folder),
            );
            fs::write(&record, seconds.to_string()).unwrap();
        }
        Self {
            program: folder.join("obj_dir/Vbare"),
            outputs: outputs.iter().map(|port| port.name.into()).collect(),
            seconds_to_compile: fs::read_to_string(record).unwrap().parse().unwrap(),
        }
    }
}

fn ports<'a>(verilog: &'a str, module: &str) -> Vec<Port<'a>> {
    let (_, rest) = verilog.split_once(&format!("module {module} (\n")).unwrap();
    let lines = rest.lines().take_while(|line| !line.starts_with(')'));
    let port = |line: &'a str| {
        let words: Vec<&str> = line.trim_end_matches(',').split_whitespace().collect();
        Port {
            direction: words[0],
            range: words
                .iter()
                .find(|word| word.starts_with('['))
                .unwrap_or(&""),
            name: words[words.len() - 1],
        }
    };
    lines.map(port).collect()
}

/// C++ cannot drive a pin that goes both ways, so each gets an input that closes a contact to the supply.
fn wrapper(module: &str, ports: &[Port]) -> String {
    let (mut declared, mut contacts, mut joined) = (Vec::new(), String::new(), Vec::new());
    for Port {
        direction,
        range,
        name,
    } in ports
    {
        if *direction == "inout" {
            declared.push(format!("input {name}"));
            contacts += &format!("wire {name}_pin = {name} ? 1'b1 : 1'bz;\n");
            joined.push(format!(".{name}({name}_pin)"));
        } else {
            declared.push(format!("{direction} {range} {name}"));
            joined.push(format!(".{name}({name})"));
        }
    }
    let (declared, joined) = (declared.join(", "), joined.join(", "));
    format!("module bare ({declared});\n{contacts}{module} timed ({joined});\nendmodule\n")
}
