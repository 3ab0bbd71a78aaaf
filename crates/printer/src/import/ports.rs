//! Holds the ports of a struct to those of its Verilog module.

use anyhow::{Result, bail, ensure};
use rust_hdl_core::prelude::AtomKind;

use super::Import;
use crate::module::Terminal;
use crate::part::{Field, Part};

/// The port that a field stands for: that of its name, or else one that differs only in case.
pub fn port_for<'a>(import: &'a Import, field: &str) -> Option<&'a Terminal> {
    let (field, ports) = (field.replace('.', "_"), &import.interface.ports);
    let exact = ports.iter().find(|port| port.name == field);
    exact.or_else(|| ports.iter().find(|it| it.name.eq_ignore_ascii_case(&field)))
}

/// For each of the module's ports, its field. Only an output may have none.
pub(crate) fn paired<'a>(import: &Import, part: &'a Part) -> Result<Vec<Option<&'a Field>>> {
    let module = format!("the module `{}`", import.name);
    let ports = &import.interface.ports;
    let mut fields: Vec<Option<&Field>> = vec![None; ports.len()];
    for field in &part.signals {
        let name = &field.name;
        ensure!(
            field.kind.is_parameter() && field.storage().is_none(),
            "`{name}` is no port, and this struct holds only those of {module}: write `Signal<In, _>` or `Signal<Out, _>`"
        );
        let Some(port) = port_for(import, name) else {
            let names = Vec::from_iter(ports.iter().map(|port| port.name.as_str()));
            bail!(
                "the field `{name}` is no port of {module}: name it as one of {}",
                names.join(", ")
            );
        };
        let is_clock = import.clocks.contains(&port.name);
        let (own, theirs) = (
            in_words(
                field.kind,
                field.initial.ty.width(),
                field.is_clock && is_clock,
            ),
            in_words(port.kind, port.width, is_clock),
        );
        ensure!(
            own == theirs,
            "the field `{name}` is {own}, and the port `{}` of {module} is {theirs}: write `{}`",
            port.name,
            declaration(name, port, is_clock)
        );
        let place = ports.iter().position(|other| other.name == port.name);
        let place = place.expect("it is one of them");
        ensure!(
            !field.is_clock
                || !ports
                    .iter()
                    .any(|it| it.kind == AtomKind::OutputParameter && it.follows.contains(&place)),
            "{module} passes the clock `{name}` to an output, which would race the registers that it clocks: make that signal with a register"
        );
        if let Some(other) = fields[place].replace(field) {
            bail!(
                "the fields `{}` and `{name}` are both the port `{}` of {module}: delete one",
                other.name,
                port.name
            );
        }
    }
    let missing = ports.iter().zip(&fields);
    let missing =
        missing.filter(|(port, field)| field.is_none() && port.kind == AtomKind::InputParameter);
    let missing = Vec::from_iter(missing.map(|(port, _)| {
        let is_clock = import.clocks.contains(&port.name);
        declaration(&port.name.to_lowercase(), port, is_clock)
    }));
    ensure!(
        missing.is_empty(),
        "{module} has inputs that the struct lacks: add `{}`",
        missing.join("`, `")
    );
    Ok(fields)
}

fn in_words(kind: AtomKind, width: usize, is_clock: bool) -> String {
    let way = match kind {
        AtomKind::InputParameter => "an input",
        AtomKind::OutputParameter => "an output",
        _ => "an `InOut`",
    };
    match width {
        _ if is_clock => "a clock".into(),
        1 => format!("{way} of 1 bit"),
        _ => format!("{way} of {width} bits"),
    }
}

fn declaration(field: &str, port: &Terminal, is_clock: bool) -> String {
    let way = match port.kind {
        AtomKind::InputParameter => "In",
        _ => "Out",
    };
    let ty = match port.width {
        _ if is_clock => "Clock".into(),
        1 => "Bit".into(),
        width => format!("Bits<{width}>"),
    };
    format!("{field}: Signal<{way}, {ty}>")
}
