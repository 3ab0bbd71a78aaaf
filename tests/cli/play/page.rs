//! The page, played in headless browsers.

use rustix::process::Signal;
use serde_json::json;

use super::animation::screenshots;
use super::browser::Browser;
use super::chromium::Chromium;
use super::fake_board::{FakeBoard, panel};
use super::firefox::Firefox;
use super::missing_letter;
use super::process::eventually;
use super::server::Server;

const SELECT: &str = "[data-button=select]";
pub const NOTHING_IS_DOWN: &str = "!document.querySelector('.down')";

/// Notes each pitch and each silence that the page schedules, with its time in milliseconds.
const EAVESDROPPER: &str = "
    window.heard = [];
    for (const name of ['setValueAtTime', 'setTargetAtTime']) {
        const schedule = AudioParam.prototype[name];
        AudioParam.prototype[name] = function (value, time, ...rest) {
            if (value === 0 || value > 1) heard.push([value, Math.round(time * 1000)]);
            return schedule.call(this, value, time, ...rest);
        };
    }";

pub fn open(args: &[&str]) -> (Server, Chromium) {
    let (server, mut browser) = (Server::start(args), Chromium::start());
    browser.visit(&server.host);
    (server, browser)
}

fn digits(browser: &mut impl Browser) -> String {
    let label = browser.eval("document.querySelector('#digits').ariaLabel");
    label.as_str().unwrap().replace("Digits: ", "")
}

/// Waits until every pixel of the canvas is what `run` saves after `script`.
fn wait_for_screen(browser: &mut impl Browser, game: &str, script: &str) {
    let pixels = &screenshots(game, &[script.into()])[0];
    let digits = String::from_iter(pixels.iter().map(|colour| char::from(b'0' + colour)));
    browser.eval(&format!("void (window.due = '{digits}')"));
    browser.wait_for(
        "(canvas => {
            const scale = canvas.width / 640;
            const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            for (let at = 0; at < data.length; at += 4) {
                const x = at / 4 % canvas.width, y = at / 4 / canvas.width;
                const colour = due.charCodeAt(640 * (y / scale | 0) + (x / scale | 0));
                for (let bit = 0; bit < 3; bit++) if (data[at + bit] !== 255 * (colour >> bit & 1)) return false;
            }
            return true;
        })(document.querySelector('#screen'))",
    );
}

#[test]
#[ignore = "needs chromium"]
fn letters_is_played_in_chromium() {
    win_a_round_with_mouse_and_keys_across_a_reload(Chromium::start());
}

#[test]
#[ignore = "needs firefox"]
fn letters_is_played_in_firefox() {
    win_a_round_with_mouse_and_keys_across_a_reload(Firefox::start());
}

fn win_a_round_with_mouse_and_keys_across_a_reload(mut browser: impl Browser) {
    let server = Server::start(&[]);
    browser.visit(&server.host);
    wait_for_screen(&mut browser, "arcade", "");
    browser.click("[data-game=letters]");
    browser.find("[data-game=letters][aria-current=true]");
    wait_for_screen(&mut browser, "letters", "");
    browser.click("[aria-label='Switch 8']");
    browser.click(SELECT);
    let letter = missing_letter(|| digits(&mut browser));

    browser.visit(&server.host);
    browser.find("[aria-label='Switch 8'][aria-checked=true]");
    assert_eq!(
        digits(&mut browser).chars().nth(4),
        Some('1'),
        "the round did not carry on"
    );
    // Enter is `select` even when a switch was the last thing clicked.
    browser.click("[aria-label='Switch 7']");
    browser.tap_key(&letter.to_string());
    browser.tap_key("Enter");
    browser.find("#digits[aria-label$='---']");
    assert_eq!(
        browser.eval("document.querySelectorAll('#digits svg:last-child .lit').length"),
        1
    );

    browser.click("[data-button=reset]");
    browser.find("[data-game=arcade][aria-current=true]");
    wait_for_screen(&mut browser, "arcade", "");
}

#[test]
#[ignore = "needs chromium"]
fn the_screen_stands_beside_the_panel_and_fills_the_display_as_sharp() {
    let (_server, mut browser) = open(&["colors"]);
    let [screen, panel] = ["#screen", "#panel"]
        .map(|id| format!("document.querySelector('{id}').getBoundingClientRect()"));
    browser.wait_for(&format!(
        "{screen}.right <= {panel}.left && {panel}.bottom <= innerHeight"
    ));
    browser.click("#enter-full");
    browser.wait_for(&format!(
        "document.fullscreenElement && {screen}.height > 0.95 * innerHeight"
    ));
    browser.wait_for("document.querySelector('#screen').width === 1280");
    browser.tap_key("ArrowUp");
    wait_for_screen(&mut browser, "colors", "press up");
    assert_eq!(
        browser.eval(
            "/Enter.*select.*R.*menu/is.test(document.querySelector('#full-keys').innerText)"
        ),
        true
    );
    browser.click("#leave-full");
    browser.wait_for(&format!(
        "!document.fullscreenElement && {screen}.right <= {panel}.left"
    ));
}

#[test]
#[ignore = "needs chromium"]
fn a_sleeping_game_has_a_dark_lcd_and_says_how_to_wake_it() {
    let (_server, mut browser) = open(&["restore"]);
    browser.wait_for_text("#hint", "Press any button");
    browser.wait_for_text("#screen-note", "No signal");
    browser.find("#lcd.dark");
    browser.screenshot("asleep.png");
    browser.tap_key("ArrowUp");
    browser.find("#lcd:not(.dark)");
    browser.find("#hint:empty");
}

#[test]
#[ignore = "needs chromium"]
fn a_stopped_server_is_noticed_in_view_and_in_silence_until_it_goes_on() {
    let (server, mut browser) = open(&["simon"]);
    browser.set_screen(700, 400, false);
    browser.eval(EAVESDROPPER);
    browser.tap_key("ArrowLeft");
    browser.wait_for("heard.length > 0");
    server.process.signal(Signal::STOP);
    browser.eval("scrollTo(0, 500)");
    browser.wait_for_text("#notice", "not answering");
    browser.wait_for(
        "scrollY > 0 && document.querySelector('#notice').getBoundingClientRect().top >= 0",
    );
    assert_eq!(browser.eval("heard.at(-1)"), json!([0, 0]));
    server.process.signal(Signal::CONT);
    browser.find("#notice:empty");
}

#[test]
#[ignore = "needs chromium"]
fn a_page_whose_script_is_blocked_lets_go() {
    let (server, mut browser) = open(&["colors"]);
    browser.key("keyDown", "ArrowLeft");
    server.client().wait_for("/down", json!(["left"]));
    browser
        .eval("setTimeout(() => { for (const end = Date.now() + 10_000; Date.now() < end; ); })");
    // A new client, since one that had answered no beat meanwhile might itself have been dropped.
    server.client().wait_for("/down", json!([]));
}

#[test]
#[ignore = "needs chromium"]
fn settings_hold_in_a_new_tab() {
    let (server, mut browser) = open(&["simon"]);
    browser.click("#sound");
    browser.click("#shapes");
    browser.open_tab();
    browser.visit(&server.host);
    browser.find("#sound[aria-pressed=false]");
    browser.find("#matrix.shapes");
}

#[test]
#[ignore = "needs chromium"]
fn only_the_tab_that_was_last_played_in_sounds() {
    let (server, mut browser) = open(&["simon"]);
    browser.eval(EAVESDROPPER);
    browser.tap_key("9");
    let first_tab = browser.open_tab();
    browser.visit(&server.host);
    browser.eval(EAVESDROPPER);
    browser.tap_key("9");
    browser.find("[aria-label='Switch 9'][aria-checked=false]");
    browser.tap_key("ArrowLeft");
    browser.wait_for("heard.length > 8");
    let second_tab = browser.return_to(first_tab);
    assert_eq!(browser.eval("heard.filter(([hz]) => hz > 0)"), json!([]));

    // Left alone, the game ends with a low tone, which the first tab then has to play.
    let first_tab = browser.return_to(second_tab);
    browser.eval("location = 'about:blank'");
    browser.return_to(first_tab);
    browser.wait_for("heard.some(([hz]) => hz === 123)");
}

#[test]
#[ignore = "needs chromium"]
fn with_forced_colours_the_lights_keep_theirs_and_each_colour_has_a_shape() {
    let (server, mut browser) = (Server::start(&["invaders"]), Chromium::start());
    let forced = json!({"features": [{"name": "forced-colors", "value": "active"}]});
    browser.call("Emulation.setEmulatedMedia", forced);
    browser.visit(&server.host);
    browser.tap_key("Enter");
    browser.find("[data-cell=r]");
    browser.screenshot("forced-colours.png");
    // Forced colours would take away a gradient.
    browser.wait_for(
        "getComputedStyle(document.querySelector('.lamp.lit')).backgroundImage !== 'none'",
    );
    for property in ["clipPath", "backgroundColor"] {
        let kinds = browser.eval(&format!(
            "(cell => new Set([...'.rgbcmyw'].map(colour => {{
                cell.dataset.cell = colour;
                return getComputedStyle(cell).{property};
            }})).size)(document.querySelector('#matrix i'))"
        ));
        assert_eq!(kinds, 8, "{property}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_gamepad_plays_by_its_buttons_and_its_stick_and_lets_go_when_unplugged() {
    let (_server, mut browser) = open(&[]);
    browser.eval(
        "window.pad = { index: 0, buttons: [], axes: [0, 0] };
         navigator.getGamepads = () => [null, pad];
         dispatchEvent(new Event('gamepadconnected'))",
    );
    for (number, text) in [(13, "colors"), (0, "Level: 1"), (12, "Level: 2")] {
        browser.eval(&format!(
            "pad.buttons = {{ {number}: {{ pressed: true }} }}"
        ));
        browser.wait_for_text("#lcd", text);
    }
    browser.eval("pad.buttons = []; pad.axes = [-0.7, 0.65]");
    browser.wait_for(
        "[...document.querySelectorAll('.down')].map(pad => pad.dataset.button) + '' === 'left'",
    );
    browser.eval("pad = null");
    browser.wait_for(NOTHING_IS_DOWN);
}

#[test]
#[ignore = "needs chromium"]
fn every_note_of_a_tune_is_heard_for_its_whole_length() {
    let (_server, mut browser) = open(&["simon"]);
    browser.eval(EAVESDROPPER);
    browser.tap_key("ArrowLeft");
    let tune = "heard.slice(heard.findIndex(([hz]) => hz > 0)).slice(0, 9)";
    browser.wait_for(&format!("{tune}.length === 9"));
    let heard: Vec<(u32, u32)> = serde_json::from_value(browser.eval(tune)).unwrap();
    let pitches = Vec::from_iter(heard.iter().map(|&(hz, _)| hz));
    assert_eq!(pitches, [330, 494, 659, 987, 330, 494, 659, 987, 0]);
    assert!(
        heard.windows(2).all(|pair| pair[1].1 >= pair[0].1 + 139),
        "{heard:?}"
    );

    browser.click("#sound");
    browser.find("#sound[aria-pressed=false]");
    browser.eval("heard.length = 0");
    for lit in [false, true] {
        eventually("a silence, and then a tone", || {
            browser.tap_key("ArrowLeft");
            (browser.eval("!!document.querySelector('#speaker.lit')") == lit).then_some(())
        });
    }
    assert_eq!(browser.eval("heard"), json!([]));
}

#[test]
#[ignore = "needs chromium"]
fn blur_and_a_lost_connection_let_go() {
    let (server, mut browser) = open(&["colors"]);
    browser.key("keyDown", "ArrowLeft");
    browser.find("[data-button=left].down");
    browser.eval("dispatchEvent(new Event('blur'))");
    browser.wait_for(NOTHING_IS_DOWN);

    browser.key("keyDown", "ArrowRight");
    browser.find("[data-button=right].down");
    browser.visit(&server.host);
    browser.wait_for(NOTHING_IS_DOWN);

    // The page would go on to try whoever has the port next, so it is kept from reconnecting.
    browser.eval("window.setTimeout = () => {}");
    drop(server);
    browser.wait_for_text("#notice", "not answering");
}

#[test]
#[ignore = "needs chromium"]
fn a_screen_reader_can_name_and_work_every_control() {
    let (_server, mut browser) = open(&["colors"]);
    let tree = browser.call("Accessibility.getFullAXTree", json!({}));
    let names = |role: &str| {
        let nodes = tree["nodes"].as_array().unwrap().iter();
        let of_role = nodes.filter(|node| node["role"]["value"] == role);
        Vec::from_iter(of_role.map(|node| node["name"]["value"].as_str().unwrap()))
    };
    assert_eq!(names("switch").len(), 10);
    assert!(names("button").contains(&"Up: yellow pad, lamp 2"));
    assert!(names("image").contains(&"Lamp 1, red: dark"));
    assert!(!names("button").contains(&"") && !names("image").contains(&""));

    browser.eval("document.querySelector('[data-button=up]').click()");
    browser.wait_for_text("#lcd", "Level: 2");
    browser.eval("document.querySelector('[data-button=up]').focus()");
    browser.tap_key("Enter");
    browser.eval("document.querySelector('#dial').focus()");
    browser.tap_key("Enter");
    browser.find("[data-level='2'][aria-pressed=true]");
    browser.wait_for_text("#lcd", "Level: 3");
}

#[test]
#[ignore = "needs chromium"]
fn text_from_a_board_stays_text() {
    let board = FakeBoard::answering(panel("<b>name</b>", "<b>text</b>"));
    let (_server, mut browser) = open(&["--port", &board.device]);
    browser.wait_for_text("#title", "<b>name</b>");
    browser.wait_for_text("#lcd", "<b>text</b>");
    browser.wait_for_text("#log", "<b>text</b>");
    assert_eq!(browser.eval("document.querySelectorAll('b').length"), 0);
    browser.find("[data-game=simon]:disabled");
}
