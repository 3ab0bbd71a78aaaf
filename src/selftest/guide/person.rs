//! Questions and answers, a line each.

use std::fmt;
use std::io::{BufRead, Read, Write};

use anyhow::{Context, Result, bail};

use crate::spelling::suggest;

const WIDTH: usize = 100;
const LONGEST_ANSWER_BYTES: u64 = 1000;
const SKIP: &str = "skip";
const NONE: &str = "none";

/// The person has typed `skip`, or the input has ended.
#[derive(Debug)]
pub(super) struct Skipped;

impl fmt::Display for Skipped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("skipped")
    }
}

pub(crate) struct Person<'a> {
    keyboard: &'a mut dyn BufRead,
    screen: &'a mut dyn Write,
    /// No terminal shows the answers, as they come from a pipe.
    needs_echo: bool,
    /// It is printed only once there is something to put under it.
    heading: Option<&'static str>,
    pub(super) transcript: String,
}

impl<'a> Person<'a> {
    pub(crate) fn new(
        keyboard: &'a mut dyn BufRead,
        screen: &'a mut dyn Write,
        needs_echo: bool,
    ) -> Self {
        Self {
            keyboard,
            screen,
            needs_echo,
            heading: None,
            transcript: String::new(),
        }
    }

    pub(super) fn turn_to(&mut self, heading: &'static str) {
        self.heading = Some(heading);
    }

    /// Prints text as it is.
    pub(super) fn quote(&mut self, text: &str) -> Result<()> {
        let heading = self.heading.take().map(|title| format!("\nThe {title}\n"));
        let text = heading.unwrap_or_default() + text;
        self.transcript += &text;
        self.screen.write_all(text.as_bytes())?;
        Ok(self.screen.flush()?)
    }

    pub(super) fn say(&mut self, paragraph: &str) -> Result<()> {
        self.quote(&wrapped(paragraph, "  ", "  "))
    }

    /// Gives the answer in lower case. `usual` is what Enter alone means.
    pub(super) fn ask(&mut self, question: &str, usual: &str) -> Result<String> {
        self.say(question)?;
        self.quote(&format!("  [{usual}] > "))?;
        // Not through `decoded`, which would wait for three bytes where a first Enter is only one.
        let mut line = Vec::new();
        let count = (self.keyboard.take(LONGEST_ANSWER_BYTES))
            .read_until(b'\n', &mut line)
            .context("cannot read the answer")?;
        let is_unseen = |letter: char| letter.is_control() || letter == '\u{feff}';
        let line = String::from_utf8_lossy(&line).replace(is_unseen, " ");
        let answer = match count {
            0 => SKIP.into(),
            _ => line.trim().to_lowercase(),
        };
        if self.needs_echo || count == 0 {
            writeln!(self.screen, "{answer}")?;
        }
        self.transcript += &format!("{answer}\n");
        match answer.as_str() {
            SKIP => bail!(Skipped),
            "" => Ok(usual.into()),
            _ => Ok(answer),
        }
    }

    pub(super) fn have_done(&mut self, task: &str) -> Result<()> {
        let question = format!("{task} Then press Enter.");
        self.ask(&question, "done").map(drop)
    }

    /// One of `words`, of which the first is the usual one.
    pub(super) fn choose<'w>(&mut self, question: &str, words: &[&'w str]) -> Result<&'w str> {
        loop {
            let answer = self.ask(&format!("{question} ({})", words.join(", ")), words[0])?;
            match meant(&answer, words) {
                Some(word) => return Ok(word),
                None => self.object(&answer, words)?,
            }
        }
    }

    pub(super) fn confirms(&mut self, question: &str) -> Result<bool> {
        Ok(self.choose(question, &["yes", "no"])? == "yes")
    }

    /// Any number of `words`.
    pub(super) fn pick<'w>(
        &mut self,
        question: &str,
        words: &[&'w str],
        usual: Option<&str>,
    ) -> Result<Vec<&'w str>> {
        let choices = [words, &[NONE]].concat();
        let question = format!("{question} ({})", choices.join(", "));
        loop {
            let answer = self.ask(&question, usual.unwrap_or(NONE))?;
            let typed = answer.split([' ', ',']).filter(|word| !word.is_empty());
            let picked = typed.map(|word| meant(word, &choices).ok_or(word));
            match picked.collect::<Result<Vec<_>, _>>() {
                Ok(picked) => return Ok(picked.into_iter().filter(|w| *w != NONE).collect()),
                Err(stray) => self.object(stray, &choices)?,
            }
        }
    }

    fn object(&mut self, typed: &str, words: &[&str]) -> Result<()> {
        let hint = suggest(typed, words.iter().copied().chain([SKIP]));
        self.say(&format!("`{typed}` is no answer here: {hint}."))
    }
}

/// The word that was typed, or the only one that starts so.
fn meant<'w>(typed: &str, words: &[&'w str]) -> Option<&'w str> {
    let mut starting = words.iter().filter(|word| word.starts_with(typed));
    let only = starting.next().filter(|_| starting.next().is_none());
    words.iter().find(|word| **word == typed).or(only).copied()
}

pub(super) fn wrapped(paragraph: &str, first_indent: &str, indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(paragraph, options) + "\n"
}
