//! What the screen says, read with its colours stripped.

use ratatui::backend::TestBackend;

use super::draw::draw;
use crate::panel::control::Controls;
use crate::play::game::about::About;
use crate::play::game::view::{Reading, View};
use crate::rtl_tests::designs;
use crate::sim::sweep::Sweep;

fn screen(view: &View, width: u16, height: u16) -> Vec<String> {
    let mut terminal = ratatui::Terminal::new(TestBackend::new(width, height)).unwrap();
    let drawn = terminal.draw(|frame| draw(frame, view)).unwrap();
    let rows = drawn.buffer.content.chunks(usize::from(width.max(1)));
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect())
        .collect()
}

fn busy_view() -> View {
    let mut view = View::new(&[]);
    let mut sweep = vec![0, 1, 2, 4, 6, 5, 3, 7];
    sweep.resize(64, 0);
    sweep.extend(b"Score: 3        \x1b[2JBest: 12    05B-_APRACTICE  pong            ");
    sweep.extend(b"Best: 12                        Lives\x07 3        ");
    view.update(Reading {
        sweep: Sweep(sweep),
        lamps: [false, true, false, false],
        status: 100,
        ..Reading::default()
    });
    view.sound(0, 494);
    view.controls = Controls {
        buttons: 1,
        switches: 0b10_0000_0011,
        knob_level: 3,
    };
    view.place = "simulator".into();
    view
}

#[test]
fn the_whole_panel_reads_without_colour() {
    let expected = "\
╭digits 05B-_A─────────────────────────╮╭grid────────────╮╭text────────────────╮
│ ▄▄▄▄▄ ▄▄▄▄▄ ▄                 ▄▄▄▄▄  ││· RRGGBBCCMMYYWW││  Score: 3          │
│ █   █ █     █                 █   █  ││· · · · · · · · ││  ?[2JBest: 12      │
│ █   █ █▄▄▄▄ █▄▄▄▄ ▄▄▄▄▄       █▄▄▄█  ││· · · · · · · · │╰────────────────────╯
│ █   █     █ █   █             █   █  ││· · · · · · · · │╭switches────────────╮
│ █▄▄▄█ ▄▄▄▄█ █▄▄▄█       ▄▄▄▄▄ █   █  ││· · · · · · · · ││ 9 8 7 6 5 4 3 2 1 0│
╰──────────────────────────────────────╯│· · · · · · · · ││ ● ○ ○ ○ ○ ○ ○ ○ ● ●│
╔red═══╗╭yellow╮╭green─╮╭blue──╮╭status╮│· · · · · · · · ││ knob   1  2 [3] 4  │
║   ←  ║│██████││   ↓  ││   →  ││▒▒▒▒▒▒││· · · · · · · · ││ tone   B4 494 Hz   │
╚══════╝╰──────╯╰──────╯╰──────╯╰──────╯╰────────────────╯╰────────────────────╯";
    assert_eq!(screen(&busy_view(), 80, 24)[1..11].join("\n"), expected);
}

#[test]
fn the_readouts_and_the_caption_stand_under_the_panel() {
    assert_eq!(
        screen(&busy_view(), 80, 24)[11].trim_end(),
        " Best: 12   Lives? 3   PRACTICE"
    );
}

#[test]
fn every_game_fits_the_smallest_screen_with_its_rules_and_the_latest_line() {
    let designs = designs::all();
    assert!(!designs.is_empty());
    for look in About::all(&designs) {
        let mut view = busy_view();
        view.about = look.clone();
        view.asleep = look.sleep_hint.is_some();
        (0..100).for_each(|number| view.log_line(&format!("line {number}")));
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let screen = squeezed(&screen(&view, 80, 24).concat());
        let hint = view.hint().unwrap_or_default();
        let controls = look
            .controls
            .iter()
            .flat_map(|&(control, effect)| [control, effect]);
        for text in controls.chain([&look.title, look.rules, hint, "line 99", "q quit"]) {
            assert!(
                screen.contains(&squeezed(text)),
                "{}: no room for `{text}`",
                look.name
            );
        }
    }
}

#[test]
fn a_screen_of_any_size_is_drawn_or_asked_to_grow() {
    for (width, height) in [(0, 0), (1, 1), (400, 150)] {
        screen(&busy_view(), width, height);
    }
    for (width, height) in [(79, 24), (80, 23)] {
        assert!(screen(&busy_view(), width, height)[0].contains("at least 80x24"));
    }
}
