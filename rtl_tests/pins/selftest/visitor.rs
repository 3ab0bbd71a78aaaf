//! A person at the virtual board, who reads the guide's questions and answers from what the parts show.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};

use anyhow::Result;

use crate::flow::board::Board;
use crate::panel::control::{Button, Control};
use crate::panel::{LAMP_COLOURS, Panel};
use crate::peripherals::digits::shapes::LONE_SEGMENTS;
use crate::rtl_tests::pins::wait;
use crate::selftest::guide::Guide;
use crate::selftest::guide::fault::Fault;
use crate::selftest::guide::person::Person;
use crate::selftest::guide::remote::{Cable, LISTEN_MS};
use crate::sim::engine::Engine;
use crate::sim::pins::PinEngine;

/// Longer than the eye and the contacts' filters take.
const GLANCE_MS: u64 = 35;

struct Desk {
    engine: RefCell<PinEngine>,
    /// What has been printed since the last answer.
    unread: RefCell<String>,
    /// The matrix, as the guide last drew it.
    drawn: RefCell<Vec<String>>,
}

/// Goes through the whole dialogue for the `listed` board, and gives the faults and the record.
pub(super) fn visit(engine: PinEngine, listed: &Board) -> (Vec<Fault>, String) {
    let desk = Desk {
        engine: engine.into(),
        unread: RefCell::default(),
        drawn: RefCell::default(),
    };
    let (mut keyboard, mut screen, mut cable) = (BufReader::new(&desk), &desk, &desk);
    let mut guide = Guide::new(Person::new(&mut keyboard, &mut screen, false), &mut cable);
    let outcome = guide.run(Some(listed.clone()));
    let record = guide.record();
    println!("{record}");
    outcome.unwrap();
    assert!(guide.skipped.is_empty());
    (guide.faults, record)
}

impl Cable for &Desk {
    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.engine.borrow_mut().uart_send(bytes);
        Ok(())
    }

    fn listen(&mut self) -> Result<Vec<u8>> {
        self.wait(LISTEN_MS);
        Ok(self.engine.borrow_mut().uart_take())
    }
}

impl Write for &Desk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).unwrap();
        self.unread.borrow_mut().push_str(text);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for &Desk {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let text = self.unread.take();
        let rows = text.lines().map(|line| line.replace(' ', ""));
        let is_row = |row: &String| row.len() == 8 && row.contains('.');
        self.drawn.replace(rows.filter(is_row).collect());
        let question = Vec::from_iter(text.split_whitespace()).join(" ");
        format!("{}\n", self.answer(&question))
            .as_bytes()
            .read(buffer)
    }
}

impl Desk {
    fn wait(&self, ms: u64) {
        wait(&mut *self.engine.borrow_mut(), ms);
    }

    fn look(&self) -> Panel {
        self.wait(GLANCE_MS);
        self.engine.borrow_mut().show().unwrap()
    }

    fn set(&self, control: Control) {
        self.engine.borrow_mut().set(control).unwrap();
        self.wait(GLANCE_MS);
    }

    fn answer(&self, question: &str) -> String {
        let after = |start| question.rsplit_once(start).map(|(_, rest)| rest);
        let if_so = |is_so: bool, yes: &str, no: &str| if is_so { yes } else { no }.to_string();
        if let Some(task) = after("Press and release").or(after("Turn on and off again")) {
            self.work_the_contacts_in(task);
        } else if let Some(side) = after("Turn it fully to the ") {
            let level = if side.starts_with("left") { 1 } else { 4 };
            // The switches that stand in for the knob move too, unless this one hands it over.
            let hand_over = Control::Switch {
                index: 12,
                on: true,
            };
            self.engine.borrow_mut().set(hand_over).ok();
            self.set(Control::Knob { level });
        } else if let Some(which) = after("Which ") {
            let lit = lit(which, &self.look());
            return if_so(lit.is_empty(), "none", &lit.join(", "));
        } else if let Some(number) = after("Type row ") {
            let row = number[..1].parse::<usize>().unwrap() - 1;
            return self.look().grid.unwrap()[row].clone();
        } else if question.contains("steady tone") {
            return if_so(self.look().tone_hz > Some(0), "yes", "no");
        } else if question.contains("Hold the panel") {
            let is_alike = self.look().grid.unwrap()[..] == self.drawn.borrow()[..];
            return if_so(is_alike, "ok", "another");
        } else if let Some(title) = after("should read `") {
            let is_alike = title.starts_with(&self.look().text.unwrap()[0]);
            return if_so(is_alike, "ok", "garbage");
        } else if let Some(colours) = after("eight bars: ") {
            let is_alike = colours.starts_with(&self.bars().join(", "));
            return if_so(is_alike, "ok", "wrong");
        } else if let Some(number) = after("colour of bar ") {
            return self.bars()[number[..1].parse::<usize>().unwrap() - 1].into();
        } else {
            let needs_nothing = ["Let go of all", "make sure that it is plugged in"];
            let is_known = needs_nothing.iter().any(|words| question.contains(words));
            assert!(is_known, "the visitor cannot answer: {question}");
        }
        String::new()
    }

    fn work_the_contacts_in(&self, task: &str) {
        for word in task.split([' ', ',', '.']) {
            let is_named = |button: &Button| word.strip_prefix("button_") == Some(button.name());
            if let Some(button) = Button::ALL.into_iter().find(is_named) {
                self.set(Control::Button { button, down: true });
                self.set(Control::Button {
                    button,
                    down: false,
                });
            } else if let Some(number) = word.strip_prefix("switch_") {
                let index = number.parse().unwrap();
                self.set(Control::Switch { index, on: true });
                self.set(Control::Switch { index, on: false });
            }
        }
    }

    fn bars(&self) -> Vec<&'static str> {
        let picture = self.engine.borrow_mut().screenshot().unwrap();
        let names = [
            "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
        ];
        let colour = |bar: usize| names[usize::from(super::pixel(&picture, 80 * bar + 40, 100))];
        (0..8).map(colour).collect()
    }
}

fn lit(which: &str, panel: &Panel) -> Vec<String> {
    let digits = panel.digits.as_deref().unwrap_or_default();
    if which.starts_with("lamps") {
        let lamps = LAMP_COLOURS.into_iter().zip(panel.lamps.unwrap());
        let all = lamps.chain([("status", panel.status > Some(0))]);
        (all.filter(|(_, is_lit)| *is_lit)
            .map(|(name, _)| name.into()))
        .collect()
    } else if which.starts_with("segments") {
        let names = ["a", "b", "c", "d", "e", "f", "g", "dp"].into_iter();
        let is_lit = |(_, mark): &(_, char)| digits.chars().all(|shown| shown == *mark);
        (names
            .zip(LONE_SEGMENTS)
            .filter(is_lit)
            .map(|(name, _)| name.into()))
        .collect()
    } else {
        let eights = digits
            .chars()
            .rev()
            .zip(0..)
            .filter(|(shown, _)| *shown == '8');
        eights
            .map(|(_, digit): (_, u8)| digit.to_string())
            .collect()
    }
}
