//! Who gets Enter on a game's page: `select`, or a control that was reached with Tab.

use serde_json::json;

use super::browser::Browser;
use super::chromium::Chromium;
use super::page::open;

fn focus(browser: &mut Chromium, selector: &str) {
    browser.eval(&format!("document.querySelector(`{selector}`).focus()"));
}

#[test]
#[ignore = "needs chromium"]
fn after_a_pick_by_keyboard_enter_is_select() {
    let (_server, mut browser) = open(&[]);
    focus(&mut browser, "[data-game=colors]");
    browser.tap_key("Enter");
    browser.wait_for_text("#lcd", "Set difficulty");
    browser.tap_key("Enter");
    browser.wait_for_text("#lcd", "Score: 0");
    // The R of a Cyrillic keyboard.
    browser.call(
        "Input.dispatchKeyEvent",
        json!({"type": "keyDown", "key": "к", "code": "KeyR"}),
    );
    browser.wait_for_text("#title", "Arcade");
}

#[test]
#[ignore = "needs chromium"]
fn sound_keeps_the_focus_and_a_held_enter_flips_a_switch_once() {
    let (_server, mut browser) = open(&["colors"]);
    focus(&mut browser, "#sound");
    for is_on in [false, true] {
        browser.tap_key("Enter");
        browser.find(&format!("#sound[aria-pressed={is_on}]"));
    }
    focus(&mut browser, "[aria-label='Switch 3']");
    browser.key("keyDown", "Enter");
    let repeat = json!({"type": "keyDown", "key": "Enter", "text": "\r", "autoRepeat": true});
    browser.call("Input.dispatchKeyEvent", repeat);
    browser.key("keyUp", "Enter");
    // This reaches the game after all of that, and counts only before it has started.
    browser.tap_key("ArrowUp");
    browser.wait_for_text("#lcd", "Level: 2");
    browser.find("[aria-label='Switch 3'][aria-checked=true]");
}

#[test]
#[ignore = "needs chromium"]
fn a_typed_letter_gives_enter_back_to_select() {
    let (_server, mut browser) = open(&["letters"]);
    focus(&mut browser, "[aria-label='Switch 6']");
    browser.tap_key("c");
    browser.tap_key("Enter");
    browser.wait_for_text("#lcd", "[C]");
    browser.find("[aria-label='Switch 6'][aria-checked=false]");
}
