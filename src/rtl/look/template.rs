//! Turns one template into the composer's operations.

use anyhow::{Context, Result, bail, ensure};

use crate::rtl::op::{Op, Style};

/// A value has four decimal digits.
const DIGITS: u8 = 4;

/// One operation for each place that the template can fill, which must be `room` at most.
pub(super) fn translate(template: &str, values: &[&str], room: usize) -> Result<Vec<Op>> {
    let ops = parse(template, values).with_context(|| format!("in the template {template:?}"))?;
    ensure!(
        ops.len() <= room,
        "the template {template:?} can take {} places, and there are {room}: shorten it, or narrow a value as in {{score:2}}",
        ops.len()
    );
    Ok(ops)
}

fn parse(template: &str, values: &[&str]) -> Result<Vec<Op>> {
    let mut ops = Vec::new();
    let mut rest = template;
    while let Some(character) = rest.chars().next() {
        if character == '{' {
            let (field, after) = rest[1..].split_once('}').context("a `{` has no `}`")?;
            ops.extend(value(field, values)?);
            rest = after;
        } else {
            ensure!(
                matches!(character, ' '..='~'),
                "{character:?} is not printable ASCII"
            );
            ops.push(Op::character(character as u8));
            rest = &rest[1..];
        }
    }
    Ok(ops)
}

fn value(field: &str, values: &[&str]) -> Result<Vec<Op>> {
    let (name, format) = field.split_once(':').unwrap_or((field, ""));
    let Some(address) = values.iter().position(|&known| known == name) else {
        bail!("`{name}` is not among the look's values, which are {values:?}");
    };
    let (leading, digits) = match format.as_bytes() {
        b"c" => return Ok(vec![Op::value(address, 0, Style::Character)]),
        [] => (Style::DropLeadingZero, DIGITS),
        [width @ b'1'..=b'4'] => (Style::BlankLeadingZero, width - b'0'),
        [b'0', width @ b'1'..=b'4'] => (Style::Digit, width - b'0'),
        _ => bail!("`{format}` is no format: use 1 to 4, 01 to 04, or c"),
    };
    let style = |place| if place == 0 { Style::Digit } else { leading };
    Ok((0..digits)
        .rev()
        .map(|place| Op::value(address, place, style(place)))
        .collect())
}

#[test]
fn any_template_is_refused_or_fits_its_room() {
    use rand::{RngExt, SeedableRng};

    let pieces = [
        "{", "}", ":", "n", "0", "4", "5", "c", " ", "é", "\0", "{n}", "{n:03}", "{n:c}", "Hi",
    ];
    let mut random = rand::rngs::StdRng::seed_from_u64(15);
    let mut taken = 0;
    for _ in 0..20_000 {
        let length = random.random_range(0..8);
        let template =
            String::from_iter((0..length).map(|_| pieces[random.random_range(0..pieces.len())]));
        match translate(&template, &["best", "n"], 16) {
            Ok(ops) => {
                assert!(ops.len() <= 16 && ops.is_empty() == template.is_empty());
                taken += 1;
            }
            Err(error) => assert!(format!("{error:#}").contains(&format!("{template:?}"))),
        }
    }
    assert!((2000..18_000).contains(&taken), "{taken}");
}
