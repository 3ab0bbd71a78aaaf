//! The page on a phone, as Chromium emulates one.

use rustix::process::Signal;
use serde_json::json;

use super::browser::Browser;
use super::chromium::Chromium;
use super::circuit::serve;
use super::page::{NOTHING_IS_DOWN, open};
use super::process::eventually;

const RESET: &str = "[data-button=reset]";
const ON_ITS_SIDE: [(u32, u32); 2] = [(568, 320), (844, 390)];
const UPRIGHT: [(u32, u32); 2] = [(320, 640), (390, 800)];
const IN_VIEW: &str =
    "box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth";
const UNCOVERED: &str =
    "document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === element";

/// Fails unless `condition` holds for the `box` of everything visible that matches `selector`.
fn assert_boxes(browser: &mut Chromium, selector: &str, condition: &str) {
    let failing = browser.eval(&format!(
        "[...document.querySelectorAll(`{selector}`)].filter(element => {{
            const box = element.getBoundingClientRect();
            return box.width > 0 && !({condition});
        }}).map(element => [innerWidth, innerHeight, element.outerHTML, element.getBoundingClientRect().toJSON()])"
    ));
    assert_eq!(failing, json!([]), "{condition}");
}

/// On a busy machine a tap can last long enough to be a long press, which makes no click.
fn tap_until(browser: &mut Chromium, selector: &str, effect: &str) {
    browser.eval(&format!(
        "document.querySelector(`{selector}`).scrollIntoView()"
    ));
    eventually(effect, || {
        browser.touch(&[selector]);
        browser.touch(&[]);
        (browser.eval(&format!("!!document.querySelector(`{effect}`)")) == true).then_some(())
    });
}

#[test]
#[ignore = "needs chromium"]
fn the_targets_are_large_and_the_screen_and_the_controls_are_in_view() {
    let (_server, mut browser) = open(&["colors"]);
    for (width, height) in [ON_ITS_SIDE, UPRIGHT].concat() {
        browser.set_screen(width, height, true);
        browser.wait_for(&format!(
            "innerHeight === {height} && document.documentElement.scrollWidth === {width}"
        ));
        browser.eval("scrollTo(0, 0)");
        browser.screenshot(&format!("phone-{width}.png"));
        assert_boxes(
            &mut browser,
            "button",
            "Math.min(box.width, box.height) > 43.9",
        );
        assert_boxes(&mut browser, "#screen, .pads button", IN_VIEW);
        if width > height {
            browser.eval("scrollTo(0, 300)");
            assert_boxes(&mut browser, "#panel button", IN_VIEW);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn every_control_is_in_view_in_a_window_of_any_size() {
    let (_server, mut browser) = open(&["colors"]);
    let widths = [
        375, 568, 601, 700, 779, 844, 900, 901, 932, 960, 1061, 1366, 1920,
    ];
    let heights = [320, 390, 430, 480, 490, 501, 560, 601, 768, 1080];
    for (width, height) in widths
        .into_iter()
        .flat_map(|it| heights.map(|height| (it, height)))
    {
        // No phone is small both ways.
        if width < 568 && height <= 500 {
            continue;
        }
        for is_touched in [false, true] {
            browser.set_screen(width, height, is_touched);
            browser.wait_for(&format!(
                "innerWidth === {width} && innerHeight === {height}"
            ));
            browser.eval("scrollTo(0, 0)");
            assert_boxes(&mut browser, "#screen, button", IN_VIEW);
            assert_boxes(&mut browser, "button", UNCOVERED);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn pongs_monitor_and_controls_are_in_view() {
    let (server, mut browser) = (serve("pong", &[]), Chromium::start());
    browser.visit(&server.host);
    browser.find("[aria-label=button_up]");
    for (width, height) in [UPRIGHT, [(375, 553), (844, 390)]].concat() {
        browser.set_screen(width, height, true);
        browser.wait_for(&format!("innerHeight === {height}"));
        assert_boxes(&mut browser, "#screen, button, select", IN_VIEW);
    }
}

#[test]
#[ignore = "needs chromium"]
fn the_full_screen_has_reset_and_a_notice_leaves_its_way_out_free() {
    let (server, mut browser) = open(&["colors"]);
    browser.set_screen(390, 800, true);
    tap_until(&mut browser, "#enter-full", ".full");
    server.process.signal(Signal::STOP);
    browser.wait_for_text("#notice", "not answering");
    for (width, height) in [ON_ITS_SIDE, UPRIGHT].concat() {
        browser.set_screen(width, height, true);
        browser.wait_for(&format!("innerHeight === {height}"));
        browser.screenshot(&format!("full-{width}.png"));
        let controls = format!("#leave-full, .pads button, {RESET}");
        assert_boxes(
            &mut browser,
            &controls,
            &format!("{IN_VIEW} && {UNCOVERED}"),
        );
    }
}

#[test]
#[ignore = "needs chromium"]
fn each_of_two_fingers_works_a_switch() {
    let (_server, mut browser) = open(&["colors"]);
    browser.set_screen(390, 800, true);
    browser.touch(&["[data-button=up]"]);
    browser.touch(&["[data-button=up]", "[aria-label='Switch 4']"]);
    browser.touch(&[]);
    browser.find("[aria-label='Switch 4'][aria-checked=true]");
    let switches = ["[aria-label='Switch 1']", "[aria-label='Switch 2']"];
    browser.touch(&switches);
    browser.touch(&[]);
    for switch in switches {
        browser.find(&format!("{switch}[aria-checked=true]"));
    }
}

#[test]
#[ignore = "needs chromium"]
fn two_fingers_hold_two_pads_and_a_thumb_that_slides_changes_pad() {
    let (_server, mut browser) = open(&["colors"]);
    browser.set_screen(390, 800, true);
    browser.touch(&["[data-button=up]", "[data-button=left]"]);
    browser.wait_for("document.querySelectorAll('.down').length === 2");
    browser.touch(&[]);
    browser.wait_for(NOTHING_IS_DOWN);

    browser.touch(&["[data-button=left]"]);
    for button in ["select", "right"] {
        let point = browser.centre(&format!("[data-button={button}]"));
        browser.call(
            "Input.dispatchTouchEvent",
            json!({"type": "touchMove", "touchPoints": [point]}),
        );
    }
    browser.find("[data-button=left]:not(.down) ~ [data-button=right].down");
    browser.touch(&[]);
    tap_until(
        &mut browser,
        "[data-level='3']",
        "[data-level='3'][aria-pressed=true]",
    );
    browser.wait_for_text("#lcd", "Level: 2");
}

#[test]
#[ignore = "needs chromium"]
fn a_scroll_that_starts_on_reset_scrolls_and_a_tap_resets() {
    let (_server, mut browser) = open(&[]);
    browser.set_screen(320, 640, true);
    browser.tap_key("Enter");
    browser.wait_for_text("#title", "Missing Letters");
    browser.eval(&format!("document.querySelector('{RESET}').scrollIntoView({{ block: 'center' }}); window.before = scrollY"));
    let mut point = browser.centre(RESET);
    browser.touch(&[RESET]);
    for _ in 0..6 {
        point["y"] = json!(point["y"].as_i64().unwrap() + 20);
        browser.call(
            "Input.dispatchTouchEvent",
            json!({"type": "touchMove", "touchPoints": [point]}),
        );
    }
    browser.touch(&[]);
    browser.wait_for("scrollY < before");
    // This reaches the game after whatever the scroll has sent.
    browser.tap_key("9");
    browser.wait_for_text("#hint", "Switch 9 is on");
    tap_until(&mut browser, RESET, "[data-game=arcade][aria-current=true]");
}
