//! Both generations of Alchitry's format.
//!
//! ```text
//! pin button[0] B28 pullup;        PINOUT(V1), STANDARD(LVCMOS33) {
//! clock clk 100MHz;                    pin button[0] B28 PULL(UP)
//!                                  }
//! ```

use anyhow::{Context, Result, bail, ensure};

use super::{Assignment, PinFile, Pull, Traits, hertz, quoted};

const MARKS: [char; 6] = ['{', '}', '(', ')', ',', ';'];

#[derive(Default)]
struct Reader {
    /// Those of each block that is open, from the outermost, with the line on which it opened.
    blocks: Vec<(Traits, usize)>,
    /// Those of a block whose `{` is still to come.
    coming: Option<Traits>,
    is_in_comment: bool,
    /// Inside a `native` block, the number of blocks round it. On a Cu it holds only timing constraints.
    native_depth: Option<usize>,
}

pub(super) fn read(text: &str, file: &mut PinFile) -> Result<()> {
    let mut reader = Reader::default();
    for (line, number) in text.lines().zip(1..) {
        (reader.read_line(line, number, file)).with_context(|| format!("line {number}"))?;
    }
    if let Some((_, line)) = reader.blocks.last() {
        bail!("line {line}: this `{{` is never closed");
    }
    ensure!(!reader.is_in_comment, "a `/*` is never closed");
    Ok(())
}

impl Reader {
    fn read_line(&mut self, line: &str, number: usize, file: &mut PinFile) -> Result<()> {
        let (code, comment) = self.uncommented(line);
        let spaced = MARKS
            .iter()
            .fold(code, |code, mark| code.replace(*mark, &format!(" {mark} ")));
        let words: Vec<&str> = spaced.split_whitespace().filter(|w| *w != ",").collect();
        let mut rest = &words[..];
        while let [first, others @ ..] = rest {
            let mut traits = self.coming.take().unwrap_or(self.traits());
            rest = match (first.to_lowercase().as_str(), others) {
                ("{", _) => {
                    self.blocks.push((traits, number));
                    others
                }
                ("}", _) => {
                    self.blocks.pop().context("this `}` closes nothing")?;
                    self.native_depth
                        .take_if(|depth| *depth >= self.blocks.len());
                    others
                }
                (word, _) if word == ";" || self.native_depth.is_some() => others,
                ("native", _) => {
                    self.native_depth = Some(self.blocks.len());
                    file.ignored_lines.push(number);
                    others
                }
                ("clock", [port, rate, others @ ..]) if rate.starts_with(char::is_numeric) => {
                    let (hz, others) = self::rate(rate, others)?;
                    file.clocks.push((port.to_string(), hz));
                    others
                }
                (keyword @ ("pin" | "clock"), [port, place, others @ ..])
                    if !place.starts_with(MARKS) =>
                {
                    let mut others = others;
                    if let ("clock", [number, after @ ..]) = (keyword, others) {
                        let (hz, after) = rate(number, after)?;
                        (traits.hz, others) = (Some(hz), after);
                    }
                    others = attributes(others, &mut traits)?;
                    file.add(Assignment {
                        line: number,
                        port: port.to_string(),
                        place: place.to_uppercase(),
                        traits,
                        pull_resistor: None,
                        is_optional: false,
                        comment: comment.into(),
                    })?;
                    others
                }
                _ => {
                    let after = attributes(rest, &mut traits)?;
                    ensure!(
                        after.len() < rest.len(),
                        "{} makes no sense here: write a pin such as `pin led[0] A11`",
                        quoted(first)
                    );
                    self.coming = Some(traits);
                    after
                }
            };
        }
        Ok(())
    }

    fn traits(&self) -> Traits {
        self.blocks
            .last()
            .map(|(traits, _)| *traits)
            .unwrap_or_default()
    }

    /// The line's code, and what follows its `//`.
    fn uncommented<'a>(&mut self, line: &'a str) -> (String, &'a str) {
        let (mut code, mut letters) = (String::new(), line.char_indices());
        while let Some((at, letter)) = letters.next() {
            let mark = if self.is_in_comment { "*/" } else { "/*" };
            if line[at..].starts_with(mark) {
                self.is_in_comment = !self.is_in_comment;
                letters.next();
                code.push(' ');
            } else if self.is_in_comment {
                continue;
            } else if let Some(comment) = line[at..].strip_prefix("//") {
                return (code, comment.trim());
            } else {
                code.push(letter);
            }
        }
        (code, "")
    }
}

/// A rate, whose unit may be a word of its own, and the words after it.
fn rate<'a>(number: &str, words: &'a [&'a str]) -> Result<(u32, &'a [&'a str])> {
    match words {
        [unit, after @ ..] if unit.to_lowercase().ends_with("hz") => {
            Ok((hertz(&format!("{number}{unit}"))?, after))
        }
        _ => Ok((hertz(number)?, words)),
    }
}

/// Takes the attributes with which `words` start, and gives the words after them.
fn attributes<'a>(mut words: &'a [&'a str], traits: &mut Traits) -> Result<&'a [&'a str]> {
    loop {
        words = match words {
            [name, "(", inside @ ..] => {
                let end = inside.iter().position(|word| *word == ")");
                let end = end.context("this `(` is never closed")?;
                attribute(name, &inside[..end].concat(), traits)?;
                &inside[end + 1..]
            }
            [word, after @ ..] if word.to_lowercase().starts_with("pull") => {
                attribute("pull", word.get("pull".len()..).unwrap_or_default(), traits)?;
                after
            }
            _ => return Ok(words),
        };
    }
}

fn attribute(name: &str, value: &str, traits: &mut Traits) -> Result<()> {
    match (name.to_uppercase().as_str(), value.to_uppercase().as_str()) {
        ("PULL", "UP") => traits.pull = Some(Pull::Up),
        ("PULL", "DOWN") => traits.pull = Some(Pull::Down),
        ("PINOUT", "V1") => traits.pinout = Some(1),
        ("PINOUT", "V2") => traits.pinout = Some(2),
        ("FREQUENCY", _) => traits.hz = Some(hertz(value)?),
        ("STANDARD", "LVCMOS33" | "LVTTL") | ("SIDE", "TOP") | ("SLEW" | "DRIVE", _) => {}
        _ => bail!(
            "icecade knows no {} on a Cu: is this a file for an Au or a Pt?",
            quoted(&format!("{name}({value})"))
        ),
    }
    Ok(())
}
