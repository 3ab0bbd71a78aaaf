//! The course says what is true. Its whole programs are doc tests. Here its excerpts are held to the examples, its
//! commands are run, and its pictures are made anew: `UPDATE_DOCS=1 cargo test --test course` writes them.

mod waveform;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use tempfile::TempDir;

struct Lesson {
    example: &'static str,
    page: String,
    /// It holds the page's scripts.
    desk: TempDir,
}

fn in_the_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn source(example: &str) -> String {
    fs::read_to_string(in_the_checkout(&format!("examples/{example}.rs"))).unwrap()
}

fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A line `// ...` stands for what is left out.
#[track_caller]
fn assert_excerpts(page: &str, language: &str, whole: &str) {
    let flush = |text: &str| {
        text.trim()
            .lines()
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let (whole, mut pieces) = (flush(whole), 0);
    for piece in blocks(page, language).flat_map(|block| block.split("// ...")) {
        assert!(
            whole.contains(&flush(piece)),
            "this is out of date:\n{piece}"
        );
        pieces += 1;
    }
    assert!(pieces > 0, "the page shows no {language}");
}

impl Lesson {
    /// Checks all that every page has.
    fn checked(page: &str, example: &'static str) -> Self {
        let lesson = Self {
            example,
            page: fs::read_to_string(in_the_checkout(&format!("docs/course/{page}.md"))).unwrap(),
            // Inside the checkout, where cargo finds the same settings as it did for this test.
            desk: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        };
        // These are too long for their pages, which show them in pieces.
        match example {
            "pong" | "reaction" | "computer" => {
                assert_excerpts(&lesson.page, "rs", &source(example))
            }
            _ => {
                let last_step = blocks(&lesson.page, "rust,no_run").last().unwrap();
                assert!(source(example).contains(last_step), "{page} is out of date");
            }
        }

        lesson.run("verilog", "");
        assert_excerpts(
            &lesson.page,
            "verilog",
            &fs::read_to_string(lesson.path(&format!("out/cu-io/{example}/{example}.v"))).unwrap(),
        );

        for script in blocks(&lesson.page, "text") {
            if let Some(name) = script.lines().next().unwrap().strip_prefix("# ") {
                fs::write(lesson.path(name), script).unwrap();
            }
        }
        let commands = blocks(&lesson.page, "sh").flat_map(str::lines);
        for arguments in commands.filter_map(|line| line.strip_prefix("cargo run -- ")) {
            if arguments.starts_with("run ") {
                lesson.run(arguments, "");
            }
        }
        assert!(lesson.page.contains("\n## Exercise\n"));
        lesson
    }

    fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join(name)
    }

    /// Runs the example as its author would, and returns what it printed.
    #[track_caller]
    fn run(&self, arguments: &str, script: &str) -> String {
        let mut command = Command::new(env!("CARGO"));
        command.args([
            "run",
            "--locked",
            "--profile=test",
            "--quiet",
            "--example",
            self.example,
            "--manifest-path",
        ]);
        command.arg(in_the_checkout("Cargo.toml")).arg("--");
        command
            .args(arguments.split(' '))
            .current_dir(self.desk.path());
        let outcome = command.write_stdin(script).assert().success();
        String::from_utf8_lossy(&outcome.get_output().stdout).into_owned()
    }

    #[track_caller]
    fn assert_picture(&self, name: &str, made: &[u8]) {
        assert!(self.page.contains(&format!("]({name})")));
        let path = in_the_checkout(&format!("docs/course/{name}"));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, made).unwrap();
        }
        assert!(fs::read(path).unwrap() == made, "{name} is out of date");
    }

    /// `script` shows the panel at even steps, over so many milliseconds.
    #[track_caller]
    fn assert_waveform(&self, board: &str, script: &str, span_ms: u32, ports: &[&str]) {
        let panels = self.run(
            &format!("run {} - --json --board {board}", self.example),
            script,
        );
        let picture = waveform::svg(&panels, span_ms, ports);
        self.assert_picture(&format!("{}.svg", self.example), picture.as_bytes());
    }
}

fn samples(count: usize, step: &str) -> String {
    format!("{step}\nshow\n").repeat(count)
}

#[test]
fn the_blinker() {
    let lesson = Lesson::checked("1-blinky", "blinky");
    let page = fs::read_to_string(in_the_checkout("docs/circuits.md")).unwrap();
    assert_excerpts(&page, "rs", &source("blinky"));
    lesson.assert_waveform("lp384", &samples(300, "wait 10ms"), 3_000, &["lamp_red"]);
}

#[test]
fn the_counter() {
    let lesson = Lesson::checked("2-counter", "counter");
    let spells_ms = [10, 1, 1, 2, 1, 30, 1, 2, 27];
    let spell = |(spell, ms): (usize, &usize)| {
        format!("set button_up {}\n{}", spell % 2, samples(*ms, "wait 1ms"))
    };
    let press: String = spells_ms.iter().enumerate().map(spell).collect();
    lesson.assert_waveform("lp384", &press.repeat(2), 150, &["button_up", "led"]);
}

#[test]
fn the_decoder() {
    let lesson = Lesson::checked("3-decoder", "decoder");
    let script = format!("set switch 0x42\nwait 2ms\n{}", samples(160, "step 625"));
    lesson.assert_waveform("cu-io", &script, 4, &["switch", "digit", "segment"]);
}

#[test]
fn the_crossing() {
    let lesson = Lesson::checked("4-crossing", "crossing");
    let wait = |ms: usize| samples(ms / 20, "wait 20ms");
    let script = format!(
        "{}hold left\n{}release left\n{}",
        wait(1_000),
        wait(200),
        wait(5_800)
    );
    let ports = [
        "button_left",
        "lamp_green",
        "lamp_yellow",
        "lamp_red",
        "lamp_blue",
    ];
    lesson.assert_waveform("lp384", &script, 7_000, &ports);
}

#[test]
fn the_pattern() {
    let lesson = Lesson::checked("5-pattern", "pattern");
    lesson.assert_picture(
        "pattern.png",
        &fs::read(lesson.path("pattern.png")).unwrap(),
    );
}

#[test]
fn pong() {
    Lesson::checked("6-pong", "pong");
    let page = fs::read_to_string(in_the_checkout("README.md")).unwrap();
    assert_excerpts(&page, "rs", &source("pong"));
}

#[test]
fn the_game() {
    let lesson = Lesson::checked("7-game", "reaction");
    lesson.assert_picture(
        "reaction.png",
        &fs::read(lesson.path("reaction.png")).unwrap(),
    );
}

#[test]
fn the_computer() {
    Lesson::checked("8-computer", "computer");
}

#[test]
fn the_page_on_verilog_shows_a_block_that_is_tested() {
    let [page, tests] = ["docs/verilog.md", "rtl_tests/circuits/imports/mod.rs"]
        .map(|path| fs::read_to_string(in_the_checkout(path)).unwrap());
    assert_excerpts(&page, "rs", &tests);
}
