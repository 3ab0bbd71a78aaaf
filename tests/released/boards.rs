//! Stored board files open whole, and the built-in boards keep their pins.
//!
//! Beside each board file are the pins that `simon` got on it, and from 0.1.1 on the names that it offered to a circuit.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::{data, icecade, printed_by, sources};

const RELEASES: [(&str, usize); 2] = [("0.1.0", 5), ("0.1.1", 11)];

fn board_files((release, count): (&str, usize)) -> Vec<PathBuf> {
    let folder = fs::read_dir(data(&format!("boards/{release}"))).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(paths.filter(|path| path.extension().unwrap() == "toml"));
    assert_eq!(files.len(), count, "the boards of {release}");
    files
}

/// The lines of a `.pcf` or of Quartus's `.qsf` that place a pin.
fn pins_in(pin_file: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(pin_file).unwrap();
    let places = |line: &&str| line.starts_with("set_io") || line.starts_with("set_location");
    text.lines().filter(places).map(str::to_owned).collect()
}

fn pins_of(board: impl AsRef<Path>) -> BTreeSet<String> {
    let out = tempfile::tempdir().unwrap();
    let [_, pin_file] = sources("simon", board, out.path());
    pins_in(&pin_file)
}

fn released_pins(board_file: &Path) -> BTreeSet<String> {
    let pin_files = ["pcf", "qsf"].map(|kind| board_file.with_extension(kind));
    pins_in(pin_files.iter().find(|file| file.exists()).unwrap())
}

#[test]
fn a_stored_board_file_gives_the_same_pins() {
    for file in RELEASES.into_iter().flat_map(board_files) {
        assert_eq!(pins_of(&file), released_pins(&file), "{file:?}");
    }
}

#[test]
fn a_built_in_board_has_moved_no_pin() {
    for file in RELEASES.into_iter().flat_map(board_files) {
        let lost = &released_pins(&file) - &pins_of(file.file_stem().unwrap());
        assert!(lost.is_empty(), "since {file:?} it has lost {lost:?}");
    }
}

#[test]
fn a_circuit_is_still_offered_every_name() {
    for file in board_files(RELEASES[1]) {
        let released = fs::read_to_string(file.with_extension("names")).unwrap();
        for board in [file.as_os_str(), file.file_stem().unwrap()] {
            let names = printed_by(icecade().args(["pins", "--names", "--board"]).arg(board));
            let lost = &BTreeSet::from_iter(released.lines()) - &names.lines().collect();
            assert!(lost.is_empty(), "{board:?} has lost {lost:?}");
        }
    }
}
