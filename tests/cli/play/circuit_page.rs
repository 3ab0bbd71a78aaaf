//! A plain circuit's page, played in headless browsers.

use std::fs;

use serde_json::json;

use super::browser::Browser;
use super::chromium::Chromium;
use super::circuit::{serve, watch};
use super::firefox::Firefox;
use super::process::eventually;

/// The top of Pong's left bat, which is cyan.
pub const BAT_TOP: &str = "(canvas => {
    const scale = canvas.width / 640;
    const { data } = canvas.getContext('2d').getImageData(28 * scale, 0, 1, canvas.height);
    return (data.findIndex((green, at) => at % 4 === 1 && green && !data[at - 1]) - 1) / 4 / scale;
})(document.querySelector('#screen'))";

fn signal(browser: &mut impl Browser, name: &str) -> Option<u64> {
    let value = browser.eval(&format!(
        "[...document.querySelectorAll('dt')].find(it => it.textContent === '{name}').nextSibling.textContent"
    ));
    value.as_str()?.split(' ').next()?.parse().ok()
}

#[test]
#[ignore = "needs chromium"]
fn pong_is_played_in_chromium() {
    move_the_bat_and_step(Chromium::start());
}

#[test]
#[ignore = "needs firefox"]
fn pong_is_played_in_firefox() {
    move_the_bat_and_step(Firefox::start());
}

fn move_the_bat_and_step(mut browser: impl Browser) {
    let server = serve("pong", &[]);
    browser.visit(&server.host);
    browser.wait_for(&format!("{BAT_TOP} === 0"));
    for part in [
        "#digits",
        "#lcd",
        "#matrix",
        "#serial-card",
        "#signals-card",
    ] {
        browser.find(&format!("{part}[hidden]"));
    }
    browser.tap_key("ArrowDown");
    browser.wait_for(&format!("{BAT_TOP} > 0"));

    browser.click("#pause");
    let x = eventually("the beam", || signal(&mut browser, "beam.x"));
    browser.tap_key("n");
    eventually("one more cycle", || {
        signal(&mut browser, "beam.x").filter(|&next| next == x + 1)
    });
    browser.click("#restart");
    browser.wait_for(&format!("{BAT_TOP} === 0"));
}

#[test]
#[ignore = "needs chromium"]
fn the_buzzers_pin_is_heard() {
    let (server, mut browser) = (serve("pong", &[]), Chromium::start());
    browser.visit(&server.host);
    browser.eval(
        "AudioBufferSourceNode.prototype.start = function () {
            window.levels = new Set([...(window.levels ?? []), ...this.buffer.getChannelData(0)]);
        }",
    );
    // At the bottom, the player's bat meets the first ball that comes its way, if the circuit's has not beeped before.
    browser.key("keyDown", "ArrowDown");
    browser.wait_for("levels.size === 2");
}

#[test]
#[ignore = "needs chromium"]
fn its_controls_have_their_names_and_what_it_prints_stays_text() {
    let (server, mut browser) = (serve("sampler", &[]), Chromium::start());
    browser.visit(&server.host);
    browser.find("#monitor[hidden]");
    browser.click("[aria-label='switch[1]']");
    browser.find("[aria-label='led[1]: 100 %'] + [aria-label='led[0]: 0 %']");
    browser.click("[aria-label='button_up']");
    browser.wait_for_text("#printed", r"<b>up</b>\\x1b[31m");

    browser.click("#typing");
    browser.call("Input.insertText", json!({"text": "<b>pµ</b>"}));
    browser.wait_for_text("#serial", "<b>pµ</b>");
    assert_eq!(browser.eval("document.querySelectorAll('b').length"), 0);
    browser.screenshot("sampler.png");
}

#[test]
#[ignore = "needs chromium"]
fn a_compile_error_shows_as_text_and_the_next_save_starts_the_new_circuit_in_the_open_page() {
    let folder = tempfile::tempdir().unwrap();
    let (server, mut browser) = (watch(folder.path()), Chromium::start());
    browser.visit(&server.host);
    browser.wait_for_text("#title", "sampler on cu-io");
    let source = folder.path().join("src/main.rs");
    fs::write(&source, "error: <b>mismatched</b> types\x1b[2J").unwrap();
    browser.wait_for_text("#trouble", r"<b>mismatched</b> types\\x1b[2J");
    fs::write(&source, "").unwrap();
    browser.wait_for_text("#title", "pong on cu-io");
    browser.find("#trouble:empty");
    browser.wait_for(&format!("{BAT_TOP} === 0"));
}
