//! What `benches/play.rs` measures of the games.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::browser::Browser;
use crate::chromium::Chromium;
use crate::pty::Pty;
use crate::server::Server;

const IDLE_FOR: Duration = Duration::from_secs(15);
/// A game that has just opened may have a frame still to draw, which would pass for the first key's.
const SETTLE_FOR: Duration = Duration::from_millis(300);
pub const KEYS: usize = 60;
pub const SEED: u64 = 6;
/// Where `utime` and `cutime` stand in a process's `stat`, counted from after its name.
pub const OWN: usize = 11;
const ENDED_CHILDREN: usize = 13;
const KEY_AIM_MS: u32 = 35;
const FRAMES_FOR_S: u64 = 5;

/// Notes when the page gets a key, and each time that it draws the screen.
const STOPWATCH: &str = "
    window.drawn = [];
    addEventListener('keydown', (event) => { drawn = []; window.typed = event.timeStamp; }, true);
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        draw.apply(this, args);
        drawn.push(performance.now());
    }";

pub fn print() {
    let (error_percent, core_percent) = idle();
    println!("| `play`: game time against wall time | {error_percent:+.2} % | within 1 % |");
    println!("| `play`: the idle arcade | {core_percent:.0} % of a core | under 33 % |");
    for (what, key) in [("a button", "\x1b[A"), ("a switch", "0")] {
        print_delays(
            &format!("`play`: {what}'s key to the panel"),
            key_delays(key),
            KEY_AIM_MS,
        );
    }
    in_a_browser();
}

pub fn print_delays(what: &str, mut delays: Vec<Duration>, aim_ms: u32) {
    delays.sort();
    let [median, worst] = [KEYS / 2, KEYS - 1].map(|rank| delays[rank].as_secs_f64() * 1e3);
    println!("| {what} | median {median:.0} ms, worst {worst:.0} ms | within {aim_ms} ms |");
}

fn in_a_browser() {
    let (server, mut browser) = (Server::start(&[]), Chromium::start());
    browser.visit(&server.host);
    let id = server.process.0.id().to_string();
    let before_s = processor_s(&id, OWN);
    std::thread::sleep(IDLE_FOR);
    let percent = 100.0 * (processor_s(&id, OWN) - before_s) / IDLE_FOR.as_secs_f64();
    println!(
        "| `play --web`: the idle arcade, with a page open | {percent:.0} % of a core | under 33 % |"
    );

    // Nothing else moves on the screen: in the menu, and in `letters` before it starts.
    browser.eval(STOPWATCH);
    print_delays(
        "`play --web`: a button's key to the screen",
        page_delays(&mut browser, "ArrowDown"),
        KEY_AIM_MS,
    );
    browser.click("[data-game=letters]");
    browser.wait_for_text("#lcd", "Press select");
    print_delays(
        "`play --web`: a switch's key to the screen",
        page_delays(&mut browser, "9"),
        KEY_AIM_MS,
    );

    // No game moves this fast by itself, so three switches change the chosen letter some 50 times a second.
    browser.tap_key("Enter");
    browser.wait_for_text("#lcd", "[A]");
    let frames = browser.eval(&format!(
        "new Promise((resolve) => {{
            let flips = 0;
            drawn = [];
            setInterval(() => document.querySelector(`[data-switch='${{flips++ % 3}}']`).click(), 16);
            setTimeout(() => resolve(drawn.length), {FRAMES_FOR_S} * 1000);
        }})"
    ));
    let rate = frames.as_u64().unwrap() / FRAMES_FOR_S;
    println!(
        "| `play --web`: a screen that keeps changing | {rate} frames a second | at least 30 |"
    );
}

/// The times from the key's event to the end of drawing the screen, by the page's own clock.
fn page_delays(browser: &mut Chromium, key: &str) -> Vec<Duration> {
    let mut random = StdRng::seed_from_u64(SEED);
    std::thread::sleep(SETTLE_FOR);
    let measure = |_| {
        browser.tap_key(key);
        std::thread::sleep(Duration::from_millis(random.random_range(150..190)));
        browser.wait_for("drawn.length > 0");
        Duration::from_secs_f64(browser.eval("drawn[0] - typed").as_f64().unwrap() / 1e3)
    };
    (0..KEYS).map(measure).collect()
}

/// Leaves the arcade alone. Game time is read from its recording, and processor time includes its start.
fn idle() -> (f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("idle.txt");
    let mut pty = Pty::start(&["play", "--record", path.to_str().unwrap()]);
    let started = Instant::now();
    pty.watch_for(IDLE_FOR);
    pty.type_keys("q");
    let wall_s = started.elapsed().as_secs_f64();
    assert!(pty.finish().success());

    let script = std::fs::read_to_string(path).unwrap();
    let waited_ms = |line: &str| {
        line.strip_prefix("wait ")?
            .strip_suffix("ms")?
            .parse::<f64>()
            .ok()
    };
    let game_s = script.lines().filter_map(waited_ms).sum::<f64>() / 1e3;
    (
        100.0 * (game_s / wall_s - 1.0),
        100.0 * processor_s("self", ENDED_CHILDREN) / wall_s,
    )
}

/// In the arcade's `letters`, the times from `key` to a new chosen letter on the screen.
fn key_delays(key: &str) -> Vec<Duration> {
    let mut random = StdRng::seed_from_u64(SEED);
    let mut pty = Pty::start(&["play"]);
    let chosen = |pty: &Pty| pty.digits_shown().chars().last();
    pty.type_keys("\r");
    pty.wait_for("000---");
    pty.type_keys("\r");
    pty.until("a round", |pty| chosen(pty) == Some('A'));
    let mut delays = Vec::new();
    for _ in 0..KEYS {
        pty.watch_for(Duration::from_millis(random.random_range(150..190)));
        let (before, typed) = (chosen(&pty), Instant::now());
        pty.type_keys(key);
        pty.until("another letter", |pty| chosen(pty) != before);
        delays.push(typed.elapsed());
    }
    delays
}

/// Processor time as Linux counts it: in the program and in the kernel, from the field `first` and the next.
pub fn processor_s(process: &str, first: usize) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let (_, fields) = status.rsplit_once(") ").unwrap();
    let ticks = fields.split(' ').skip(first).take(2);
    ticks
        .map(|field| field.parse::<f64>().unwrap())
        .sum::<f64>()
        / rustix::param::clock_ticks_per_second() as f64
}
