//! The waveform and the sound, and the files that they must leave alone.

use std::fs;

use super::{Desk, changes};

const OLD_WAVEFORM: &str = "$comment precious $end\n";

#[test]
fn the_waveform_has_each_event_in_its_own_millisecond() {
    let desk = Desk::with("wait 10ms\nhold red\nwait 10ms\nexpect lamps none\n");
    desk.assert_fails("simon script.txt --vcd run.vcd", 1, "expected lamps none");
    let vcd = desk.read("run.vcd");
    let [(_, dark), (lit_ns, lit)] = &changes(&vcd, "lamps")[..] else {
        panic!("{:?}", changes(&vcd, "lamps"))
    };
    assert_eq!([dark, lit], ["b0", "b1"]);
    assert!((10_000_000..14_000_000).contains(lit_ns), "{lit_ns}");
    assert!(vcd.contains("\nsE4 "), "the note is not there by name");
}

#[test]
fn a_waveform_that_is_named_so_is_fst_and_replaces_only_another() {
    let desk = Desk::with("press red\n");
    for file in ["run.vcd", "run.fst", "run.fst"] {
        desk.run(&format!("simon script.txt --vcd {file}"));
    }
    let bytes = |file| fs::metadata(desk.path(file)).unwrap().len();
    assert!(bytes("run.fst") < bytes("run.vcd") / 2);
    fs::rename(desk.path("run.vcd"), desk.path("run.fst")).unwrap();
    desk.assert_fails("simon script.txt --vcd run.fst", 2, "is no FST file");
    let traced = "simon script.txt --engine verilog --vcd new.fst --vcd-all";
    desk.assert_fails(traced, 2, "only as VCD");
}

#[test]
fn the_sound_has_each_note_at_its_time() {
    let desk = Desk::with("wait 100ms\npress red\nwait 200ms\n");
    desk.run("simon script.txt --wav run.wav");
    assert_eq!(
        hound::WavReader::open(desk.path("run.wav"))
            .unwrap()
            .duration(),
        380 * 48
    );
    assert_eq!(desk.pitch_hz("run.wav", 0, 99), 0);
    assert!(desk.pitch_hz("run.wav", 110, 230).abs_diff(330) <= 1);
    assert!(desk.pitch_hz("run.wav", 250, 370).abs_diff(494) <= 1);
}

#[test]
fn no_output_overwrites_an_input_or_the_other_output() {
    let desk = Desk::with("show\n");
    fs::write(
        desk.path("mine.toml"),
        include_str!("../../../constraints/cu.toml"),
    )
    .unwrap();
    desk.assert_fails(
        "simon script.txt --vcd ./script.txt",
        2,
        "which is the script",
    );
    desk.assert_fails(
        "simon script.txt --board mine.toml --wav mine.toml",
        2,
        "which is the board file",
    );
    desk.assert_fails(
        "simon script.txt --vcd both --wav both",
        2,
        "which is the waveform",
    );
    assert_eq!(desk.read("script.txt"), "show\n");
    assert!(desk.read("mine.toml").contains("[pins]"));
    assert!(!desk.path("both").exists());
}

#[cfg(unix)]
#[test]
fn the_script_is_safe_under_another_name_too() {
    let desk = Desk::with("show\n");
    fs::hard_link(desk.path("script.txt"), desk.path("link")).unwrap();
    desk.assert_fails("simon script.txt --wav link", 2, "which is the script");
    let redirected = std::process::Command::new(env!("CARGO_BIN_EXE_icecade"))
        .args(["run", "simon", "-", "--vcd"])
        .arg(desk.path("script.txt"))
        .stdin(fs::File::open(desk.path("script.txt")).unwrap())
        .output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!(desk.read("script.txt"), "show\n");
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    const SOURCE: &str = "fn main() {}\n";
    let desk = Desk::with("wait 5ms\nscreenshot run.png\n");
    for name in ["main.rs", "run.vcd", "run.wav", "run.png"] {
        fs::write(desk.path(name), SOURCE).unwrap();
    }
    for (options, code, complaint) in [
        ("--vcd main.rs", 2, "main.rs is no VCD file"),
        ("--wav main.rs", 2, "main.rs is no WAV file"),
        ("--vcd run.vcd", 2, "run.vcd is no VCD file"),
        ("--wav run.wav", 2, "run.wav is no WAV file"),
        ("--json", 1, "script.txt:2: run.png is no PNG file"),
    ] {
        desk.assert_fails(&format!("simon script.txt {options}"), code, complaint);
    }
    let mut piped = desk.command("simon -");
    piped.write_stdin(desk.read("script.txt"));
    super::assert_fails(piped, 1, "stdin:2: run.png is no PNG file");
    for name in ["main.rs", "run.vcd", "run.wav", "run.png"] {
        assert_eq!(desk.read(name), SOURCE);
        fs::remove_file(desk.path(name)).unwrap();
    }

    let written = ["simon", "colors"].map(|game| {
        desk.run(&format!("{game} script.txt --vcd run.vcd --wav run.wav"));
        ["run.vcd", "run.png"].map(|name| fs::read(desk.path(name)).unwrap())
    });
    assert!(written[0][0] != written[1][0] && written[0][1] != written[1][1]);
    desk.assert_fails("simon script.txt --vcd run.wav", 2, "is no VCD file");
    desk.assert_fails("simon script.txt --wav run.png", 2, "is no WAV file");
}

#[test]
fn a_screenshot_never_shares_a_file_with_the_waveform_or_the_sound() {
    let desk = Desk::with("screenshot ./both.png\n");
    for (option, complaint) in [("--vcd", "is the waveform"), ("--wav", "is the sound")] {
        desk.assert_fails(&format!("simon script.txt {option} both.png"), 1, complaint);
        assert!(!desk.path("both.png").exists());
        let mut piped = desk.command(&format!("simon - {option} both.png"));
        piped.write_stdin(desk.read("script.txt"));
        super::assert_fails(piped, 1, complaint);
        fs::remove_file(desk.path("both.png")).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn two_outputs_do_not_meet_through_a_link_or_a_redirection() {
    let desk = Desk::with("show\n");
    std::os::unix::fs::symlink("new", desk.path("link")).unwrap();
    for options in ["--vcd link --wav new", "--vcd new --wav link"] {
        desk.assert_fails(&format!("simon script.txt {options}"), 2, "is the waveform");
        assert!(desk.path("link").is_symlink() && !desk.path("new").exists());
    }
    let redirected = std::process::Command::new(env!("CARGO_BIN_EXE_icecade"))
        .args(["run", "simon", "script.txt", "--vcd", "log"])
        .current_dir(desk.path("."))
        .stdout(fs::File::create(desk.path("log")).unwrap())
        .output();
    let errors = String::from_utf8(redirected.unwrap().stderr).unwrap();
    assert!(errors.contains("which is standard output"), "{errors}");
}

#[test]
fn a_run_that_does_not_start_leaves_every_file_as_it_was() {
    let desk = Desk::with("show\n");
    fs::write(desk.path("old.vcd"), OLD_WAVEFORM).unwrap();
    fs::write(desk.path("bad.txt"), "show\njump\n").unwrap();
    desk.assert_fails(
        "simon bad.txt --vcd old.vcd --wav new.wav",
        1,
        "no command `jump`",
    );
    desk.assert_fails(
        "simon script.txt --vcd old.vcd --wav absent/new.wav",
        1,
        "cannot write absent/new.wav",
    );
    let mut without_tools =
        desk.command("simon script.txt --engine verilog --vcd old.vcd --wav new.wav");
    without_tools.env("VERILATOR", "absent-verilator");
    super::assert_fails(without_tools, 1, "verilator");
    assert_eq!(desk.read("old.vcd"), OLD_WAVEFORM);
    assert!(!desk.path("new.wav").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let desk = Desk::with("wait 5ms\n");
    desk.assert_fails(
        "simon script.txt --vcd /dev/full",
        1,
        "cannot write the VCD file",
    );
    desk.assert_fails(
        "simon script.txt --wav /dev/full",
        1,
        "cannot write the WAV file",
    );
}

#[test]
fn a_script_that_is_too_long_for_a_wav_file_is_refused_at_once() {
    let script = "wait 43000s\nshow\nwait 3800s\n";
    let desk = Desk::with(script);
    desk.assert_fails(
        "simon script.txt --wav long.wav",
        1,
        "script.txt:3: a WAV file holds 12 hours",
    );
    assert!(!desk.path("long.wav").exists());
    let mut piped = desk.command("simon - --wav long.wav");
    piped.write_stdin("wait 46800s\n");
    super::assert_fails(piped, 1, "stdin:1: a WAV file holds 12 hours");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_sound_and_the_waveform_so_far() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    const WAV_HEADER_BYTES: u64 = 44;
    for (script, signal) in [("script.txt", Signal::INT), ("-", Signal::TERM)] {
        let desk = Desk::with("press red\nwait 40000s\n");
        let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_icecade"))
            .args([
                "run", "simon", script, "--wav", "cut.wav", "--vcd", "cut.vcd",
            ])
            .current_dir(desk.path("."))
            .stdin(fs::File::open(desk.path("script.txt")).unwrap())
            .spawn()
            .unwrap();
        let length = || fs::metadata(desk.path("cut.wav")).map_or(0, |file| file.len());
        while length() < 20_000 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));

        let samples = u64::from(hound::WavReader::open(desk.path("cut.wav")).unwrap().len());
        assert_eq!(2 * samples + WAV_HEADER_BYTES, length());
        let waveform = desk.read("cut.vcd");
        let (last_ns, _) = *changes(&waveform, "clock").last().unwrap();
        assert!(waveform.ends_with('\n') && (last_ns / 1_000_000).abs_diff(samples / 48) <= 1);
    }
}
