//! The guide against a stand-in for the chip. `rtl_tests/pins/selftest` has it against the circuit.

use super::diagnosis::{Kind, Signals, Trial, diagnose};
use super::*;
use crate::selftest::protocol::{ASK, HOLD, greeting};

/// Answers a request with `report`, and a hold if it can hear. `chatter` comes all the time.
#[derive(Default)]
struct StandIn {
    report: String,
    is_deaf: bool,
    chatter: &'static str,
    unsent: String,
}

impl StandIn {
    fn of(board: &str, lines: &str) -> Self {
        Self {
            report: format!(
                "{}\r\n{lines}ready\r\n",
                greeting(&SelfTest.fit(Board::load(board).unwrap()).unwrap())
            ),
            ..Self::default()
        }
    }
}

impl Cable for StandIn {
    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        match bytes[0] {
            ASK => self.unsent += &self.report,
            byte @ HOLD.. if !self.is_deaf => {
                self.unsent += &format!("holding step 0x{:02X}\r\n", byte - HOLD)
            }
            _ => {}
        }
        Ok(())
    }

    fn listen(&mut self) -> Result<Vec<u8>> {
        Ok((std::mem::take(&mut self.unsent) + self.chatter).into())
    }
}

/// Each fault's symptom or else the error, and all that was printed, on one line.
fn consult(mut chip: StandIn, board: Option<&str>, answers: &str) -> (Vec<String>, String) {
    let (mut keyboard, mut screen) = (answers.as_bytes(), Vec::new());
    let mut guide = Guide::new(Person::new(&mut keyboard, &mut screen, true), &mut chip);
    let findings = match guide.run(board.map(|name| Board::load(name).unwrap())) {
        Ok(()) => guide
            .faults
            .into_iter()
            .map(|fault| fault.symptom)
            .collect(),
        Err(error) => vec![format!("{error:#}")],
    };
    let printed = String::from_utf8(screen).unwrap();
    (
        findings,
        Vec::from_iter(printed.split_whitespace()).join(" "),
    )
}

#[test]
fn a_port_with_no_self_test_or_with_another_boards_is_explained() {
    let game = StandIn {
        chatter: "Score: 3\r\n",
        ..StandIn::default()
    };
    let mut pocket = StandIn::of("cu", "");
    pocket.report = pocket.report.replace("for cu", "for pocket");
    for (chip, board, complaint) in [
        (StandIn::default(), None, "nothing arrives on this port"),
        (game, None, "is no self-test: run `icecade flash selftest`"),
        (pocket, None, "for `pocket`: name its file with `--board`"),
        (
            StandIn::of("cu", ""),
            Some("cu2"),
            "built for `cu`, from other pins than cu2",
        ),
        (StandIn::default(), Some("upduino"), "lists no `uart_tx`"),
    ] {
        let (findings, _) = consult(chip, board, "");
        assert!(findings[0].contains(complaint), "{findings:?}");
    }
}

#[test]
fn a_serial_port_that_the_games_do_without_serves() {
    let (findings, printed) = consult(StandIn::of("go-board", ""), Some("go-board"), "");
    assert!(findings.is_empty() && printed.contains("button_left (switch 1)"));
}

#[test]
fn what_is_skipped_or_never_answered_is_not_passed() {
    let (findings, printed) = consult(StandIn::of("icestick", ""), None, "\nnone\nred\nSkip\n");
    assert_eq!(
        findings,
        ["lamp_red stays dark.", "lamp_yellow acts as lamp_red."]
    );
    assert!(
        printed.ends_with("Not checked: lamps, buzzer."),
        "{printed}"
    );
}

#[test]
fn an_answer_may_be_short_or_untidy_and_a_wrong_one_is_asked_for_again() {
    let answers = "\u{feff}NONE\r\n r \r\nyelow\ny\ng,blue\nblue  green\n\nmaybe\nn\n";
    let (findings, printed) = consult(StandIn::of("icestick", ""), None, answers);
    let together = "lamp_blue and lamp_green move together.";
    assert_eq!(findings, [together, "The buzzer is silent."]);
    assert!(printed.contains("`yelow` is no answer here: did you mean `yellow`?"));
}

#[test]
fn a_chip_that_hears_nothing_is_checked_by_watching_its_walk() {
    let chip = StandIn {
        is_deaf: true,
        ..StandIn::of("icestick", "")
    };
    let (findings, printed) = consult(chip, None, "no\nyes\n");
    let deaf = "The chip sends on the serial port, but does not hear it.";
    assert_eq!(findings, [deaf, "The lamps do not light in their order."]);
    assert!(printed.contains("eight rising notes"));
}

#[test]
fn a_floating_contact_a_stuck_one_a_stuck_bus_and_crossed_colours_are_named() {
    let chip = StandIn {
        chatter: "button_up: on\r\nbutton_up: off\r\n",
        ..StandIn::of("cu", "LCD: stuck bus, SCL is low\r\nbutton_left: on\r\n")
    };
    let answers = "\n\nskip\nskip\nskip\nwrong\nblack\nblue\ngreen\nred\nskip\n\n\n";
    let findings = [
        "button_up changes by itself.",
        "button_left is stuck on.",
        "vga_blue and vga_red are swapped.",
        "The bus is stuck: SCL is low.",
        "The potentiometer does not answer.",
    ];
    assert_eq!(consult(chip, None, answers).0, findings);
}

#[test]
fn a_whole_display_that_is_dark_or_has_its_selects_inverted_is_told_from_single_faults() {
    const KIND: Kind = Kind {
        plural: "digits",
        is_dead: "",
        if_dead: "",
        if_all_dead: "",
        if_stuck: "",
    };
    let digits: Signals = (0..4).map(|digit| format!("digit_{digit}")).collect();
    let faults = |board, moves: fn(&String, &String) -> bool| {
        let trial = |signal: &String| Trial {
            signal: signal.clone(),
            moved: digits
                .iter()
                .filter(|other| moves(signal, other))
                .cloned()
                .collect(),
        };
        let trials = Vec::from_iter(digits.iter().map(trial));
        diagnose(
            &Board::load(board).unwrap(),
            &KIND,
            &Signals::new(),
            &trials,
        )
    };
    let dark = faults("de1-soc", |_, _| false);
    assert_eq!(
        (dark.len(), &*dark[0].symptom),
        (1, "None of the digits works.")
    );
    assert!(dark[0].places[3].starts_with("segments_3, header HEX3[0]"));

    let inverted = faults("cu-io", |own, other| own != other);
    assert_eq!(inverted.len(), 4);
    assert!(inverted[3].symptom.starts_with("digit_3 is inverted"));
    assert!(inverted[3].cure.contains("`active = \"high\"`"));
}
