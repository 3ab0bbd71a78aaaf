//! The values in a script's line: times, numbers and texts.

use anyhow::{Context, Result, anyhow, bail, ensure};

/// A day. More is surely a slip of the finger.
pub(super) const MAX_WAIT_MS: u64 = 24 * 3600 * 1000;

/// Reads `42`, `0x2a`, `0b10_1010`, `on` or `off`, in lower case.
pub(super) fn number(text: &str) -> Result<u64> {
    let digits = text.replace('_', "");
    let number = match (digits.as_str(), digits.split_at_checked(2)) {
        ("on", _) => Ok(1),
        ("off", _) => Ok(0),
        (_, Some(("0x", digits))) => u64::from_str_radix(digits, 16),
        (_, Some(("0b", digits))) => u64::from_str_radix(digits, 2),
        (digits, _) => digits.parse(),
    };
    (number.ok()).with_context(|| {
        format!("cannot read the number `{text}`: write it like `42`, `0x2a` or `0b101010`")
    })
}

/// A word processor's spaces are spaces.
pub(super) fn with_plain_spaces(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_whitespace() && !letter.is_ascii(),
        " ",
    )
}

/// For a message: whatever could pass for something else, or for nothing, gets its number.
pub(super) fn spelled_out(text: &str) -> String {
    let spell = |letter: char| match letter {
        ' '..='~' => letter.to_string(),
        _ => letter.escape_default().to_string(),
    };
    text.chars().map(spell).collect()
}

/// Reads `250ms`, `2 s` or `1.5s`, exactly.
pub(super) fn duration_ms(text: &str) -> Result<u64> {
    let unreadable = || anyhow!("cannot read the time `{text}`: write it like `250ms` or `1.5s`");
    let (number, decimals) = (text.strip_suffix("ms").map(|number| (number, 0)))
        .or(text.strip_suffix('s').map(|number| (number, 3)))
        .ok_or_else(unreadable)?;
    let number = number.trim();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(unreadable());
    }
    // `1.000ms` might be meant as a thousand.
    let exact =
        fraction.is_empty() || (decimals > 0 && fraction.trim_end_matches('0').len() <= decimals);
    ensure!(exact, "`{text}` is not a whole number of milliseconds");
    match format!("0{whole}{fraction:0<decimals$.decimals$}").parse() {
        Ok(ms @ ..=MAX_WAIT_MS) => Ok(ms),
        _ => bail!(
            "`{text}` is too long: one wait is {}s at most",
            MAX_WAIT_MS / 1000
        ),
    }
}
