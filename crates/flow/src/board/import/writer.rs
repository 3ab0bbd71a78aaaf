//! The text of the board file.

use super::pin_file::Pull;
use super::signals::{Entry, Signal};
use super::target::Target;
use crate::board::{clock, pull_resistor};
use crate::peripherals::kit::pin::{self, Pad, Role};

const LONGEST_COMMENT: usize = 200;

pub(super) fn board_file(
    sources: &str,
    target: &Target,
    oscillator_hz: u32,
    clock: Option<&Entry>,
    signals: &[Signal],
) -> String {
    let mut text = format!(
        "{}\n# A pin file does not say which level is on. Where that is low, add `active = \"low\"`.\n\
         format = 1\n\ndevice = \"{}\"\npackage = \"{}\"\noscillator_hz = {oscillator_hz}\n",
        comment(&format!(
            "Imported from {sources}. The format is described in docs/boards.md."
        ))
        .trim_start(),
        target.chip.device,
        target.chip.package
    );
    // Another oscillator than the model's has no use for the model's divider.
    let is_models =
        (target.model.as_ref()).is_some_and(|model| model.clock.oscillator_hz == oscillator_hz);
    for line in target.borrowed_lines() {
        if is_models || !line.starts_with("clock_divider") {
            text += &format!("{line}\n");
        }
    }

    text += "\n# What games and plain circuits both use.\n[pins]\n";
    text.extend(
        clock.map(|clock| format!("clock = {}\n", pin(clock, Some(&clock::role()), target, ""))),
    );
    let (known, extra): (Vec<_>, Vec<_>) = signals.iter().partition(|signal| signal.role.is_some());
    text.extend(known.iter().map(|one| signal(one, target)));
    if !extra.is_empty() {
        text += "\n# Only plain circuits meet these. To give one to the games, move it up under a name that they know.\n[extra]\n";
        text.extend(extra.iter().map(|one| signal(one, target)));
    }
    text
}

fn signal(signal: &Signal, target: &Target) -> String {
    let role = signal.role.as_ref();
    match &signal.entries[..] {
        [only] => format!("{} = {}\n", signal.key, pin(only, role, target, "")),
        entries => {
            let line = |entry| format!("    {}\n", pin(entry, role, target, ","));
            format!(
                "{} = [\n{}]\n",
                signal.key,
                entries.iter().map(line).collect::<String>()
            )
        }
    }
}

/// Its `role` under `[pins]`, if it has one, decides the keys that it may have.
fn pin(entry: &Entry, role: Option<&Role>, target: &Target, comma: &str) -> String {
    let (pad, chip) = (role.map(|role| role.pad), target.chip);
    let is_contact = matches!(pad, Some(Pad::Contact(_)));
    let pull = (entry.given.traits.pull).filter(|_| is_contact || pad.is_none());
    let is_pulled_up = pull == Some(Pull::Up);
    let has_polarity = is_contact || matches!(pad, None | Some(Pad::Output(_) | Pad::Dark));
    // A contact that is pulled up can only close to ground.
    let is_low = has_polarity && (entry.active_low || is_contact && is_pulled_up);
    let is_drained = pull == Some(Pull::Down) && !is_low && target.emulates_a_pull_down(entry.ball);
    let has_pull_up = is_pulled_up || role.is_some_and(|role| role.usual_pull == pin::Pull::Up);
    let strength =
        (entry.given.pull_resistor).filter(|_| has_pull_up && pull_resistor::can_be_chosen(&chip));

    let mut keys = vec![format!("ball = \"{}\"", entry.ball)];
    keys.extend((entry.header.as_ref()).map(|header| format!("header = \"{header}\"")));
    // A maker's file lists these pins as a matter of course. Left unmarked, each would warn in every build.
    let is_flash = pad.is_none() && chip.loads_through(entry.ball);
    keys.extend(is_flash.then(|| "fitted = \"configuration flash\"".into()));
    keys.extend(is_low.then(|| "active = \"low\"".into()));
    keys.extend(is_pulled_up.then(|| "pull = \"up\"".into()));
    keys.extend(is_drained.then(|| "pull = \"emulated-down\"".into()));
    keys.extend(strength.map(|strength| format!("{} = \"{strength}\"", pull_resistor::KEY)));
    format!(
        "{{ {} }}{comma}{}",
        keys.join(", "),
        comment(&entry.given.comment)
    )
}

fn comment(words: &str) -> String {
    let letters = words.chars().take(LONGEST_COMMENT);
    let words: String = letters
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    match words.trim() {
        "" => String::new(),
        words => format!(" # {words}"),
    }
}
