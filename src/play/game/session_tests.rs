//! The session on the simulator, with a wall clock that is turned by hand.

use super::request::Request::{self, Flip, Hold, Knob, Open, Release, Repeat, Type};
use super::session::Session;
use super::simulator::Simulator;
use super::view::View;
use crate::panel::control::Button::{self, Left, Reset, Right, Select, Up};
use crate::rtl::design::Design;
use crate::rtl_tests::designs;

/// Long enough for any errand.
const ERRAND_MS: u64 = 900;

struct Bench {
    simulator: Simulator,
    session: Session,
    ms: u64,
}

impl Bench {
    fn new(designs: &[Design], name: &str) -> Self {
        let design = designs.iter().find(|design| design.name() == name).unwrap();
        let mut bench = Self {
            simulator: Simulator::new(design).unwrap(),
            session: Session::new(designs),
            ms: 0,
        };
        bench.wait(100);
        bench
    }

    /// Lets time pass without running the loop.
    fn stall(&mut self, ms: u64) -> &View {
        self.ms += ms;
        self.session.advance(&mut self.simulator, self.ms).unwrap();
        &self.session.view
    }

    fn wait(&mut self, ms: u64) -> &View {
        (0..ms).for_each(|_| _ = self.stall(1));
        &self.session.view
    }

    fn ask(&mut self, requests: impl IntoIterator<Item = Request>) -> &mut Self {
        self.session.requests.extend(requests);
        self
    }

    fn tap(&mut self, buttons: &[Button]) -> &mut Self {
        self.ask(
            buttons
                .iter()
                .flat_map(|&button| [Hold(button), Release(button)]),
        )
    }

    fn open(&mut self, game: &str) -> &View {
        let view = self.ask([Open(game.into())]).wait(ERRAND_MS);
        assert_eq!(view.about.name, game);
        view
    }

    /// Starts `invaders`, and fires until there is a record.
    fn set_a_record(&mut self) -> String {
        self.ask([Hold(Select)]).wait(1800);
        let best = self.ask([Release(Select)]).wait(1).readouts[1].clone();
        assert!(
            best.starts_with("Best") && !best.ends_with(['-', '0']),
            "{best}"
        );
        best
    }

    fn ship(&self) -> usize {
        self.session.view.grid[7].find('r').unwrap()
    }
}

#[test]
fn a_short_stall_is_made_up_and_a_long_one_is_sat_out() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "simon");
    let game_ms = [3, 400, 60_000, 10].map(|ms| {
        bench.stall(ms);
        bench.simulator.ms()
    });
    assert_eq!(game_ms, [103, 503, 504, 514]);
}

#[test]
fn a_control_is_read_without_waiting_for_the_next_regular_read() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "colors");
    for level in 2..=9 {
        assert_eq!(
            bench.tap(&[Up]).wait(4).text[1].trim_end(),
            format!("Level: {level}")
        );
        bench.wait(60 + level);
    }
    let mut bench = Bench::new(&designs, "restore");
    for level in [2, 3, 4, 1] {
        assert_eq!(
            bench.ask([Knob(level)]).wait(18).text[1].trim_end(),
            format!("Level: {level}")
        );
        bench.wait(33);
    }
}

#[test]
fn notes_keep_their_times_however_seldom_the_loop_runs() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "simon");
    bench.tap(&[Left]).stall(400);
    let tones = &bench.stall(100).tones;
    let since_first = Vec::from_iter(tones.iter().map(|&(ms, hz)| (ms - tones[0].0, hz)));
    assert_eq!(since_first, [(0, 330), (140, 494), (280, 659), (420, 987)]);
}

#[test]
fn the_knob_stays_where_it_is_when_another_game_is_opened() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "arcade");
    bench.ask([Knob(3)]).wait(50);
    assert_eq!(bench.open("restore").text[1].trim_end(), "Level: 3");
}

#[test]
fn a_typed_letter_leaves_no_switch_on_for_the_next_game() {
    let designs = designs::all();
    let ways_out: [fn(&mut Bench); 2] = [
        |bench| _ = bench.tap(&[Reset, Up, Select, Select]),
        |bench| _ = bench.ask([Open("invaders".into())]).tap(&[Select]),
    ];
    for way_out in ways_out {
        let mut bench = Bench::new(&designs, "arcade");
        bench.open("letters");
        assert_eq!(
            bench.ask([Flip(7), Type('d')]).wait(50).controls.switches,
            0b1000_0011
        );
        way_out(&mut bench);
        let view = bench.wait(ERRAND_MS);
        assert_eq!(
            (view.caption.as_str(), view.controls.switches),
            ("WAVE 1", 0b1000_0000)
        );
    }
}

#[test]
fn a_switch_that_was_set_by_hand_stays_on_and_the_next_game_tells_of_it() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "arcade");
    bench.open("letters");
    bench.ask([Type('c'), Flip(0)]).wait(100);
    assert!(bench.open("invaders").hint().unwrap().contains("practice"));
    assert_eq!(bench.tap(&[Select]).wait(50).caption, "PRACTICE");
}

#[test]
fn no_pick_loses_a_record() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "arcade");
    bench.open("invaders");
    bench.set_a_record();
    bench.open("invaders");
    assert!(
        bench.session.view.text[1].contains("Lives"),
        "the lit button ended the game"
    );
    let best = bench.wait(1).readouts[1].clone();
    for game in ["simon", "arcade", "letters"] {
        bench.open(game);
    }
    assert!(bench.open("invaders").readouts[1] >= best);
}

#[test]
fn what_follows_a_pick_reaches_the_picked_game() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "arcade");
    bench
        .ask([Hold(Button::Down), Open("colors".into())])
        .tap(&[Up]);
    assert_eq!(bench.wait(ERRAND_MS).text[1].trim_end(), "Level: 2");
}

#[test]
fn a_game_that_this_arcade_lacks_is_given_up_with_a_word() {
    let designs = designs::all();
    let smaller = crate::rtl::arcade::after(crate::games::all()[..2].into()).unwrap();
    let mut bench = Bench::new(&smaller, "arcade");
    bench.session = Session::new(&designs);
    bench.wait(30);
    let view = bench.ask([Open("simon".into())]).wait(ERRAND_MS);
    assert_eq!(view.hint(), Some("This arcade has no `simon`."));
    assert_eq!(bench.tap(&[Select]).wait(50).hint(), None);
}

#[test]
fn the_dead_ends_are_explained() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "arcade");
    assert_eq!(bench.wait(1).caption, "", "the cursor is no caption");
    assert!(
        bench
            .open("letters")
            .about
            .controls
            .contains(&("reset", "back to the menu"))
    );
    assert!(
        bench
            .ask([Flip(9)])
            .wait(50)
            .hint()
            .unwrap()
            .contains("Switch 9 is on")
    );
    assert_eq!(bench.ask([Flip(9)]).wait(50).hint(), None);

    let mut bench = Bench::new(&designs, "restore");
    assert!(
        bench
            .wait(1)
            .about
            .controls
            .iter()
            .all(|&(control, _)| control != "reset")
    );
    (0..25).for_each(|_| _ = bench.stall(400));
    assert!(bench.wait(30).asleep);
    assert!(bench.wait(1).hint().unwrap().contains("Press any button"));
    assert_eq!(bench.tap(&[Up]).wait(50).hint(), None);
}

#[test]
fn a_tap_is_one_step_in_any_phase_of_a_round_and_a_hold_runs() {
    let designs = designs::all();
    let mut bench = Bench::new(&designs, "invaders");
    bench.ask([Flip(0)]).tap(&[Select]).wait(1200);
    for (phase_ms, tap_ms) in (0..50)
        .step_by(7)
        .zip([1, 60, 120, 190].into_iter().cycle())
    {
        for (button, column) in [(Left, 3), (Right, 4)] {
            bench.ask([Hold(button)]).wait(tap_ms);
            bench.ask([Release(button)]).wait(150 + phase_ms);
            assert_eq!(bench.ship(), column, "a tap of {tap_ms} ms");
        }
    }
    assert!(bench.ask([Hold(Left)]).wait(100).controls.is_down(Left));
    bench.wait(500);
    assert_eq!(bench.ship(), 0);
    bench.ask([Release(Left)]).wait(150);
    bench.ask([Hold(Right), Repeat(Right)]).wait(200);
    assert!(bench.ship() >= 2, "a repeating key need not wait again");
}

#[test]
fn no_quick_tap_is_lost_and_a_tap_wins_over_a_hold() {
    let designs = designs::all();
    for phase_ms in (0..100).step_by(9) {
        let mut bench = Bench::new(&designs, "invaders");
        bench.ask([Flip(0)]).tap(&[Select]).wait(1200 + phase_ms);
        (0..3).for_each(|_| _ = bench.tap(&[Left]).wait(80));
        bench.wait(200);
        assert_eq!(bench.ship(), 1, "at {phase_ms} ms");

        bench.ask([Hold(Right)]).wait(1000);
        bench.tap(&[Left]).wait(40);
        bench.ask([Release(Right)]).wait(300);
        assert_eq!(bench.ship(), 6, "at {phase_ms} ms");
    }
}
