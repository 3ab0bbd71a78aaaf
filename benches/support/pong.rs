//! Pong, as a user plays it: in a crate from `icecade new`, with `cargo run -- play --web --watch`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::browser::Browser;
use crate::chromium::Chromium;
use crate::measures::{KEYS, OWN, SEED, print_delays, processor_s};
use crate::process::icecade;
use crate::server::Server;

const PLAY_FOR: Duration = Duration::from_secs(15);
const SAVES: usize = 5;
const KEY_AIM_MS: u32 = 50;

/// Counts the frames that the page draws, and notes when a key comes and when the left bat, which is cyan, is next drawn elsewhere.
const STOPWATCH: &str = "
    window.drawn = 0;
    addEventListener('keydown', (event) => { window.moved = 0; window.typed = event.timeStamp; }, true);
    const { putImageData, drawImage } = CanvasRenderingContext2D.prototype;
    let batTop, shownTop;
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...args) {
        putImageData.call(this, image, ...args);
        const pixels = new Uint32Array(image.data.buffer);
        for (batTop = 0; batTop < 480 && pixels[640 * batTop + 28] !== 0xffffff00; ) batTop++;
    };
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        drawImage.apply(this, args);
        drawn++;
        if (batTop !== shownTop) window.moved ||= performance.now();
        shownTop = batTop;
    }";

pub fn print() {
    // The crate's compiled files are kept for the next run.
    let (desk, built) = (tempfile::tempdir().unwrap(), env!("CARGO_TARGET_TMPDIR"));
    let mut new = icecade(&["new", "rally", "--from", "pong"]);
    assert!(new.current_dir(&desk).output().unwrap().status.success());
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--", "play", "--web-port", "0", "--watch"]);
    cargo.current_dir(desk.path().join("rally"));
    cargo.env("CARGO_TARGET_DIR", Path::new(built).join("rally"));
    let (server, mut browser) = (Server::of(cargo), Chromium::start());
    browser.visit(&server.host);
    browser.wait_for("parseFloat(document.querySelector('#time').textContent) > 2");
    browser.eval(STOPWATCH);

    print_the_pace(&server, &mut browser);
    print_delays(
        "Pong: a key to the screen",
        delays(&mut browser),
        KEY_AIM_MS,
    );
    let source = desk.path().join("rally/src/main.rs");
    let slowest = (0..SAVES).map(|save| restart(&source, save, &mut browser));
    println!(
        "| Pong: a save to the new circuit's first frame | worst {:.1} s of {SAVES} | within 5 s |",
        slowest.max().unwrap().as_secs_f64()
    );
}

fn print_the_pace(server: &Server, browser: &mut Chromium) {
    let id = server.process.0.id().to_string();
    let worker = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    let mut readings = || {
        let drawn = browser.eval("drawn").as_f64().unwrap();
        let time = browser.eval("parseFloat(document.querySelector('#time').textContent)");
        let busy_s = processor_s(&id, OWN) + processor_s(worker.trim(), OWN);
        (Instant::now(), [drawn, time.as_f64().unwrap(), busy_s])
    };
    let (start, before) = readings();
    std::thread::sleep(PLAY_FOR);
    let (end, after) = readings();
    let [frames, speed, cores] =
        [0, 1, 2].map(|it| (after[it] - before[it]) / (end - start).as_secs_f64());
    println!(
        "| Pong in a page | {frames:.1} frames a second, at {speed:.2} times real time, on {:.0} % of a core | 60, on under one core |",
        100.0 * cores
    );
}

fn delays(browser: &mut Chromium) -> Vec<Duration> {
    let mut random = StdRng::seed_from_u64(SEED);
    let measure = |count: usize| {
        // More of the taps go down, so that the bat never stands at the top.
        browser.tap_key(["ArrowDown", "ArrowDown", "ArrowUp"][count % 3]);
        std::thread::sleep(Duration::from_millis(random.random_range(150..190)));
        browser.wait_for("moved");
        Duration::from_secs_f64(browser.eval("moved - typed").as_f64().unwrap() / 1e3)
    };
    (0..KEYS).map(measure).collect()
}

/// Changes the circuit and its name, so that no cache has it and the page shows when it runs.
fn restart(source: &Path, save: usize, browser: &mut Chromium) -> Duration {
    let pong = include_str!("../../examples/pong.rs");
    let height = format!("BAT_HEIGHT: u64 = {}", 66 + 2 * save);
    let edited = (pong.replace("BAT_HEIGHT: u64 = 64", &height))
        .replace("(\"pong\"", &format!("(\"rally{save}\""));
    let saved = Instant::now();
    fs::write(source, edited).unwrap();
    browser.wait_for_text("#title", &format!("rally{save}"));
    browser.find("#screen-note:empty");
    saved.elapsed()
}
