//! One command a line: `set_io [OPTIONS] PORT BALL`, or `set_frequency NET MHZ`.

use anyhow::{Context, Result, bail};

use super::{Assignment, PinFile, Pull, hertz, quoted};
use crate::board::pull_resistor::STRENGTHS;

pub(super) fn read(text: &str, file: &mut PinFile) -> Result<()> {
    for (line, number) in text.lines().zip(1..) {
        read_line(line, number, file).with_context(|| format!("line {number}"))?;
    }
    Ok(())
}

fn read_line(line: &str, number: usize, file: &mut PinFile) -> Result<()> {
    let comment_at = [line.find('#'), line.find("//")]
        .into_iter()
        .flatten()
        .min();
    let (code, comment) = line.split_at(comment_at.unwrap_or(line.len()));
    // iCEcube's files are Tcl, where a name may be quoted.
    let mut words = (code.split_whitespace()).map(|word| word.trim_matches(['"', '{', '}', ';']));
    let command = words.next().unwrap_or_default().to_lowercase();
    match command.as_str() {
        "" => {}
        "set_io" => file.add(Assignment {
            line: number,
            comment: comment.trim_start_matches(['#', '/']).trim().into(),
            ..set_io(words)?
        })?,
        "set_frequency" => {
            let net = words.next().context("write `set_frequency PORT MHZ`")?;
            file.clocks
                .push((net.into(), hertz(&String::from_iter(words))?));
        }
        "set_location" | "set_iobank" | "set_io_ff" => file.ignored_lines.push(number),
        _ => bail!(
            "{} is no command of a .pcf: write `set_io PORT BALL`, or put `#` before a comment",
            quoted(&command)
        ),
    }
    Ok(())
}

/// nextpnr wants the options first, and iCEcube writes them last.
fn set_io<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Assignment> {
    let mut pin = Assignment::default();
    let mut names = Vec::new();
    while let Some(word) = words.next() {
        match word.to_lowercase().as_str() {
            "" => {}
            "-nowarn" | "--warn-no-port" => pin.is_optional = true,
            "-pullup" => match words.next().unwrap_or_default().to_lowercase().as_str() {
                "yes" | "1" => pin.traits.pull = Some(Pull::Up),
                "no" | "0" => pin.traits.pull = None,
                other => bail!("`-pullup` takes `yes` or `no`, and not {}", quoted(other)),
            },
            "-pullup_resistor" => {
                pin.pull_resistor = Some(strength(words.next().unwrap_or_default())?);
            }
            "-io_std" => drop(words.next()),
            option if option.starts_with('-') => bail!(
                "`set_io` has no option {}: it has -nowarn, --warn-no-port, -pullup, -pullup_resistor and -io_std",
                quoted(option)
            ),
            _ => names.push(word),
        }
    }
    let [port, ball] = names[..] else {
        bail!("`set_io` takes a port and a ball, such as `set_io led[0] 99`");
    };
    (pin.port, pin.place) = (port.into(), ball.to_uppercase());
    Ok(pin)
}

fn strength(word: &str) -> Result<&'static str> {
    let found = STRENGTHS
        .into_iter()
        .find(|name| name.eq_ignore_ascii_case(word));
    found.with_context(|| {
        let names = STRENGTHS.join(", ");
        format!(
            "`-pullup_resistor` takes one of {names}, and not {}",
            quoted(word)
        )
    })
}
