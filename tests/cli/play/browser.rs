//! The page, played in headless Chromium.

use serde_json::json;

use super::chromium::Chromium;
use super::fake_board::{FakeBoard, panel};
use super::missing_letter;
use super::process::eventually;
use super::server::Server;

const SELECT: &str = "[data-button=select]";
const NOTHING_IS_DOWN: &str = "!document.querySelector('.down')";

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

fn open(args: &[&str]) -> (Server, Chromium) {
    let (server, mut browser) = (Server::start(args), Chromium::start());
    browser.visit(&server.host);
    (server, browser)
}

fn digits(browser: &mut Chromium) -> String {
    let label = browser.eval("document.querySelector('#digits').ariaLabel");
    label.as_str().unwrap().replace("Digits: ", "")
}

#[test]
#[ignore = "needs chromium"]
fn a_round_of_letters_is_won_with_mouse_and_keys_across_a_reload() {
    let (server, mut browser) = open(&[]);
    browser.click("[data-game=letters]");
    browser.find("[data-game=letters][aria-current=true]");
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
    browser.find("#digits[aria-label$='000---']");
}

#[test]
#[ignore = "needs chromium"]
fn every_note_of_a_tune_is_heard_for_its_whole_length() {
    let (_server, mut browser) = open(&["simon"]);
    browser.eval(EAVESDROPPER);
    browser.tap_key("ArrowLeft");
    browser.wait_for("heard.length > 8");
    let heard: Vec<(u32, u32)> = serde_json::from_value(browser.eval("heard.slice(0, 9)")).unwrap();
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
fn a_phone_has_displays_and_pads_in_view_and_takes_two_fingers() {
    let (_server, mut browser) = open(&["colors"]);
    let on_its_side = [(568, 320), (844, 390)].map(|size| (size, "[data-button=down]"));
    let upright = [(320, 640), (390, 800)].map(|size| (size, "#switches"));
    for ((width, height), lowest) in [on_its_side, upright].concat() {
        browser.set_screen(width, height, true);
        browser.wait_for(&format!("document.documentElement.scrollWidth === {width}"));
        browser.wait_for(&format!(
            "document.querySelector(`{lowest}`).getBoundingClientRect().bottom <= {height}"
        ));
        browser.screenshot(&format!("phone-{width}.png"));
    }
    browser.touch(&["[data-button=up]", "[data-button=left]"]);
    browser.wait_for("document.querySelectorAll('.down').length === 2");
    browser.touch(&[]);
    browser.wait_for(NOTHING_IS_DOWN);
    // On a busy machine a tap can last long enough to be a long press, which makes no click.
    eventually("the knob at level 3", || {
        browser.touch(&["[data-level='3']"]);
        browser.touch(&[]);
        let is_set = "!!document.querySelector(`[data-level='3'][aria-pressed=true]`)";
        (browser.eval(is_set) == true).then_some(())
    });
    browser.wait_for_text("#lcd", "Level: 2");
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
