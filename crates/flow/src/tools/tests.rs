//! Each system's decisions, tried on whichever runs the tests.

use std::ffi::OsString;
use std::path::PathBuf;

use super::program::path_with_libraries;
use super::version::{Question, Verdict};
use super::{Absence, Computer, Installer, Tool};
use crate::system::System::{self, Linux, MacOs, Windows};

fn judge(tool: Tool, printed: &str) -> Verdict<'_> {
    Question::to(tool).judge(true, printed)
}

#[test]
fn each_tools_own_answer_gives_its_version() {
    #[rustfmt::skip]
    let answers = [
        (Tool::Yosys, "Yosys 0.23 (git sha1 7ce5011c24b)"),
        (Tool::Yosys, "Yosys 0.64+40 (git sha1 90b906c4f-dirty, x86_64-w64-mingw32-g++ 13.2.1 -O3)"),
        (Tool::Nextpnr, "nextpnr-ice40 -- Next Generation Place and Route (Version 0.4-1+b1)"),
        (Tool::Nextpnr, "nextpnr-ice40 -- Next Generation Place and Route (Version nextpnr-0.10-7-gabc)"),
        (Tool::Nextpnr, "nextpnr-ice40 -- Next Generation Place and Route (Version 9b96280)"),
        (Tool::OpenFpgaLoader, "openFPGALoader v1.0.0"),
        (Tool::Verilator, "Verilator 5.006 2023-01-22 rev (Debian 5.006-3)"),
        (Tool::Cxx, "Apple clang version 15.0.0 (clang-1500.3.9.4)"),
    ];
    for (tool, line) in answers {
        let printed = format!("Preparing to run it. This might take a while...\r\n{line}\r\n");
        assert_eq!(judge(tool, &printed), Verdict::Fit(line));
    }
    let usage = "\nUsage: icepack [options] [input-file [output-file]]";
    assert_eq!(
        Question::to(Tool::Icepack).judge(false, usage),
        Verdict::Fit("")
    );
}

#[test]
fn a_tool_that_does_not_know_its_version_is_fit() {
    #[rustfmt::skip]
    let answers = [
        (Tool::Nextpnr, "\"nextpnr-ice40\" -- Next Generation Place and Route (Version )"),
        (Tool::Nextpnr, "nextpnr-ice40 -- Next Generation Place and Route (Version unknown)"),
        (Tool::Yosys, "Yosys  (git sha1 UNKNOWN, clang++ 17.0.0 -fPIC -O3)"),
        (Tool::Yosys, "Yosys HEAD (git sha1 UNKNOWN)"),
        (Tool::OpenFpgaLoader, "openFPGALoader v"),
        (Tool::Verilator, "Verilator devel rev UNKNOWN.REV"),
        (Tool::Verilator, "Verilator "),
        (Tool::YosysAbc, "UC Berkeley, ABC  (compiled Jan  1 1980 00:00:00)"),
        (Tool::Iverilog, "Icarus Verilog version  (devel) ()"),
        (Tool::Cxx, "g++ (GCC) 12-posix"),
    ];
    for (tool, line) in answers {
        assert_eq!(judge(tool, line), Verdict::Fit(line.trim()));
        assert_eq!(Question::to(tool).judge(false, line), Verdict::NoAnswer);
    }
}

#[test]
fn a_wrappers_complaint_is_no_version() {
    for tool in Tool::ALL {
        for complaint in ["", "pyenv: yosys: command not found", "Yosys is not set up"] {
            assert_eq!(judge(tool, complaint), Verdict::NoAnswer, "{tool:?}");
        }
        let failure = Question::to(tool).judge(false, "Yosys 0.50 needs libffi 3.4");
        assert_eq!(failure, Verdict::NoAnswer, "{tool:?}");
    }
}

#[test]
fn a_tool_that_is_too_old_is_told_by_its_numbers() {
    #[rustfmt::skip]
    let answers = [
        (Tool::Yosys, "Yosys 0.9 (git sha1 1979e0b)", "0.9", "0.10"),
        (Tool::Nextpnr, "nextpnr-ice40 (Version 0.0~git20210102)", "0.0~git20210102", "0.1"),
        (Tool::Yosys, "Yosys wrapper\nYosys 0.8", "0.8", "0.10"),
        (Tool::OpenFpgaLoader, "openFPGALoader v0.6.1", "0.6.1", "0.10"),
        (Tool::Verilator, "Verilator 4.038 2020-07-11", "4.038", "5.006"),
    ];
    for (tool, line, version, oldest) in answers {
        assert_eq!(judge(tool, line), Verdict::TooOld { version, oldest });
    }
}

#[test]
fn advice_names_the_systems_own_installer() {
    #[rustfmt::skip]
    let systems = [
        (Linux, "ID=linuxmint\nID_LIKE=\"ubuntu debian\"", "`sudo apt-get install openfpgaloader`"),
        (Linux, "NAME=Fedora\nID=fedora", "copr enable mobicarte/openFPGALoader && sudo dnf install openFPGALoader`"),
        (Linux, "ID=manjaro\nID_LIKE=arch", "`sudo pacman -S openfpgaloader`"),
        (Linux, "ID=nixos", "OSS CAD Suite"),
        (MacOs, "", "`brew install openfpgaloader`"),
        (Windows, "", "`pacman -S mingw-w64-ucrt-x86_64-openFPGALoader` in MSYS2"),
    ];
    for (system, os_release, words) in systems {
        let installer = Installer::of(system, os_release);
        let advice = installer.advice(Tool::OpenFpgaLoader);
        assert!(advice.contains(words), "{advice}");
        for tool in [Tool::Yosys, Tool::Nextpnr, Tool::Icepack] {
            assert!(
                installer
                    .advice(tool)
                    .ends_with("`icecade doctor --install`")
            );
        }
    }
}

/// Each folder is named after its variable.
fn variables(name: &str) -> Option<OsString> {
    let is_set = ["HOME", "USERPROFILE", "LOCALAPPDATA"].contains(&name);
    is_set.then(|| name.into())
}

fn computer(system: System) -> Computer<'static> {
    let variables = &variables;
    Computer { system, variables }
}

#[test]
fn each_system_has_its_own_folders_for_yowasp_apio_and_alchitry_labs() {
    let unix = [
        "HOME/.local/share/icecade/yowasp/bin",
        "HOME/.apio/packages/oss-cad-suite/bin",
    ];
    let windows = [
        "LOCALAPPDATA/icecade/yowasp/Scripts",
        "USERPROFILE/.apio/packages/oss-cad-suite/bin",
    ];
    for (system, ours, alchitrys) in [
        (Linux, unix, Some("alchitry-labs/lib/app")),
        (MacOs, unix, Some("Alchitry Labs.app/Contents/Resources")),
        (Windows, windows, None),
    ] {
        let folders = computer(system).other_folders();
        assert!(folders[0].ends_with(ours[0]) && folders[1].ends_with(ours[1]));
        let suite = alchitrys.map(|folder| format!("{folder}/tools/oss-cad-suite/bin"));
        assert!(suite.is_none_or(|suite| folders.last().unwrap().ends_with(suite)));
    }
}

#[test]
fn apios_own_variables_move_its_suite() {
    for (set, suite) in [
        (
            &["HOME", "APIO_HOME"][..],
            "APIO_HOME/packages/oss-cad-suite/bin",
        ),
        (
            &["HOME", "APIO_HOME", "APIO_PACKAGES"],
            "APIO_PACKAGES/oss-cad-suite/bin",
        ),
    ] {
        let computer = Computer {
            system: Linux,
            variables: &|name| set.contains(&name).then(|| name.into()),
        };
        assert!(computer.other_folders()[1].ends_with(suite));
    }
}

#[test]
fn windows_is_not_searched_for_the_engines_scripts() {
    for tool in [Tool::Verilator, Tool::IceboxVlog] {
        let search = computer(Windows).search(tool);
        assert!(matches!(search, Err(Absence::NotForThisSystem)));
        assert!(tool.serves_on(MacOs));
    }
}

#[test]
fn on_windows_a_suites_libraries_go_on_the_path() {
    let suite = tempfile::tempdir().unwrap();
    let [bin, lib] = ["bin", "lib"].map(|name| suite.path().join(name));
    let path = |system| path_with_libraries(system, &bin.join("yosys.exe"), "old".as_ref());
    assert_eq!(path(Windows), None);
    std::fs::create_dir(&lib).unwrap();
    assert_eq!(path(Linux), None);
    let folders: Vec<PathBuf> = std::env::split_paths(&path(Windows).unwrap()).collect();
    assert_eq!(folders, [bin, lib, "old".into()]);
}

#[test]
fn a_variable_is_the_tools_name_in_capitals() {
    let tools = [Tool::Nextpnr, Tool::OpenFpgaLoader, Tool::Cxx];
    assert_eq!(
        tools.map(Tool::variable),
        ["NEXTPNR_ICE40", "OPENFPGALOADER", "CXX"]
    );
}
