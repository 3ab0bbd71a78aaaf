//! The UltraPlus's large RAMs and DSP blocks in an unpacked bitstream, which `icebox_vlog` leaves out.

use anyhow::{Result, ensure};

use super::icestorm_text::{ExtraCell, Unpacked};

/// Each port with its width.
const RAM_INPUTS: [(&str, usize); 9] = [
    ("CLOCK", 1),
    ("CHIPSELECT", 1),
    ("WREN", 1),
    ("STANDBY", 1),
    ("SLEEP", 1),
    ("POWEROFF", 1),
    ("ADDRESS", 14),
    ("MASKWREN", 4),
    ("DATAIN", 16),
];
/// The settings of a DSP block that only multiplies, apart from its signs.
const PRODUCT_SETTINGS: [&str; 4] = [
    "BOTOUTPUT_SELECT_0",
    "BOTOUTPUT_SELECT_1",
    "TOPOUTPUT_SELECT_0",
    "TOPOUTPUT_SELECT_1",
];
const SIGNS: [&str; 2] = ["A_SIGNED", "B_SIGNED"];

/// The netlist with an instance for each of them that is in use.
pub(super) fn add(unpacked: Unpacked) -> Result<String> {
    let mut instances = String::new();
    for (number, ram) in unpacked.extra_cells("SPRAM").enumerate() {
        if ram.is_set("SPRAM_EN") == Some(true) {
            instances += &instance(
                &ram,
                "large_ram",
                &format!("ram_{number}"),
                &RAM_INPUTS,
                ("DATAOUT", 16),
            );
        }
    }
    for (number, dsp) in unpacked.extra_cells("MAC16").enumerate() {
        let settings = dsp.settings().filter(|name| dsp.is_set(name) == Some(true));
        let settings = Vec::from_iter(settings.filter(|name| !SIGNS.contains(name)));
        if settings.is_empty() {
            continue;
        }
        ensure!(
            settings == PRODUCT_SETTINGS,
            "a DSP block in the bitstream does more than multiply, which this engine cannot simulate"
        );
        let [a, b] = SIGNS.map(|sign| u8::from(dsp.is_set(sign) == Some(true)));
        let module = format!("multiplier #({a}, {b})");
        instances += &instance(
            &dsp,
            &module,
            &format!("dsp_{number}"),
            &[("A", 16), ("B", 16)],
            ("O", 32),
        );
    }
    Ok(match instances.is_empty() {
        true => unpacked.netlist.into(),
        false => {
            unpacked
                .netlist
                .replacen("endmodule", &(instances + "endmodule"), 1)
                + include_str!("hard_cells.v")
        }
    })
}

fn instance(
    cell: &ExtraCell,
    module: &str,
    name: &str,
    inputs: &[(&str, usize)],
    (output, width): (&str, usize),
) -> String {
    let connection = |&(port, width): &(&str, usize)| {
        let bits = (0..width).rev().map(|bit| match width {
            1 => cell.input(port),
            _ => cell.input(&format!("{port}_{bit}")),
        });
        format!(".{port}({{{}}}), ", Vec::from_iter(bits).join(", "))
    };
    let assignment = |bit| {
        Some(format!(
            "assign {} = {name}_output[{bit}];\n",
            cell.net(&format!("{output}_{bit}"))?
        ))
    };
    format!(
        "wire [{}:0] {name}_output;\n{module} {name} ({}.{output}({name}_output));\n{}",
        width - 1,
        String::from_iter(inputs.iter().map(connection)),
        String::from_iter((0..width).filter_map(assignment))
    )
}
