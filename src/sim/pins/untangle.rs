//! Hints that let Verilator schedule rust-hdl's output well.
//!
//! A kernel becomes one `always` block, which both feeds its children and reads them. Verilator sees
//! false loops there, and a separate clock for each child, and runs much of the design several times
//! a cycle. The hint `isolate_assignments` lets it take such a block apart, a signal at a time.

use std::collections::HashSet;

const KERNEL_START: &str = "always @(*) begin";
const HINT: &str = " /*verilator isolate_assignments*/;";

/// Adds only comments, and only where they cannot change what the Verilog does.
pub(super) fn untangle(verilog: &str) -> String {
    let mut hinted = String::new();
    for module in verilog.split_inclusive("endmodule") {
        let kernel = module.split_once(KERNEL_START).map(|(_, kernel)| kernel);
        let is_order_free = kernel.is_some_and(|kernel| !reads_a_value_that_is_not_final(kernel));
        for line in module.split_inclusive('\n') {
            let declaration = line.trim().strip_suffix(';').filter(|line| {
                let is_plain = !line.contains(['=', ',']) && !line.ends_with(']');
                is_plain && (line.starts_with("reg ") || line.starts_with("output reg "))
            });
            match declaration {
                Some(signal)
                    if is_order_free || (kernel.is_some() && signal.ends_with("clock")) =>
                {
                    hinted += &format!("    {signal}{HINT}\n");
                }
                _ => hinted += line,
            }
        }
    }
    hinted
}

/// Once the block is taken apart, one signal sees only the final value of another.
fn reads_a_value_that_is_not_final(kernel: &str) -> bool {
    let mut written_later = HashSet::new();
    kernel.lines().rev().any(|line| {
        let is_in_name =
            |character: char| character.is_ascii_alphanumeric() || "_$".contains(character);
        let mut names = line
            .split(|character| !is_in_name(character))
            .filter(|name| !name.is_empty());
        let target = if line.contains(" = ") {
            names.next()
        } else {
            None
        };
        let too_early = names.any(|name| Some(name) != target && written_later.contains(name));
        written_later.extend(target);
        too_early
    })
}

#[test]
fn a_kernel_whose_order_matters_is_left_whole_but_for_its_clocks() {
    let hinted = |kernel: &str| {
        let declarations = "reg [3:0] a;\nreg b;\nreg child$clock;\nreg [3:0] mem [0:7];\n";
        let module =
            format!("module m;\n{declarations}always @(*) begin\n{kernel}\nend\nendmodule\n");
        untangle(&module).matches(HINT).count()
    };
    assert_eq!(hinted("a = 1;\na = a + 1;\nb = a[0];"), 3);
    assert_eq!(hinted("a = 1;\nb = a[0];\na = 2;"), 1);
    assert_eq!(
        hinted("a = 1;\nif (a == 1) begin\nb = 1;\na[0] = 0;\nend"),
        1
    );
}
