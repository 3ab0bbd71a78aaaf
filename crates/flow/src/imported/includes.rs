//! The tools run in other folders, so a file that another includes takes the place of that line.

use std::io::Read;

use anyhow::{Context, Result};

use crate::hdl::import::Original;
use crate::text_file;

/// A file that includes itself would never end.
const DEEPEST_INCLUDE: usize = 16;

struct Listed<'a> {
    path: Vec<&'a str>,
    text: String,
}

/// Those of `files` that no other includes, each with all that it includes.
pub(super) fn originals(files: &[(&str, &[u8])]) -> Result<Vec<Original>> {
    let mut all = Vec::new();
    for &(path, bytes) in files {
        let mut text = String::new();
        text_file::decoded(bytes).read_to_string(&mut text)?;
        all.push(Listed {
            path: steps(&[], path),
            text,
        });
    }
    let includes = all
        .iter()
        .flat_map(|file| (file.text.lines()).filter_map(|line| included(line, file, &all)));
    let includes = Vec::from_iter(includes.map(|(file, _)| &file.path));
    let mut originals = Vec::<Original>::new();
    for file in all.iter().filter(|file| !includes.contains(&&file.path)) {
        let mut name = plain_name(file.path.last().unwrap_or(&""));
        let text = expanded(file, &all, DEEPEST_INCLUDE).with_context(|| {
            format!("a file that {name} includes includes itself: delete that line")
        })?;
        if originals.iter().any(|other| other.name == name) {
            name = format!("{}_{name}", originals.len());
        }
        originals.push(Original { name, text });
    }
    Ok(originals)
}

/// The folders and the name of `path`, as seen from `folder`.
fn steps<'a>(folder: &[&'a str], path: &'a str) -> Vec<&'a str> {
    let mut steps = folder.to_vec();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|&last| last != "..") => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps
}

/// Fit for a script of yosys's.
fn plain_name(name: &str) -> String {
    let is_odd = |it: char| !it.is_ascii_alphanumeric() && !".-".contains(it);
    name.trim_start_matches('-').replace(is_odd, "_")
}

/// The file that a line of `includer` includes, and the rest of that line. It is the one at that path from the
/// includer, or else the one whose path ends most like it.
fn included<'a>(
    line: &'a str,
    includer: &Listed,
    all: &'a [Listed],
) -> Option<(&'a Listed<'a>, &'a str)> {
    let quoted = line.trim_start().strip_prefix("`include")?.trim_start();
    let (path, rest) = quoted.strip_prefix('"')?.split_once('"')?;
    let beside = steps(includer.path.split_last()?.1, path);
    let likeness = |file: &&Listed| {
        let pairs = file.path.iter().rev().zip(beside.iter().rev());
        (
            pairs.take_while(|(one, other)| one == other).count(),
            file.path == beside,
        )
    };
    let file = all.iter().rev().max_by_key(likeness)?;
    (likeness(&file).0 > 0).then_some((file, rest))
}

fn expanded(file: &Listed, all: &[Listed], depth: usize) -> Option<String> {
    let line = |line| match included(line, file, all) {
        Some((inner, rest)) => Some(expanded(inner, all, depth.checked_sub(1)?)? + rest + "\n"),
        None => Some(format!("{line}\n")),
    };
    file.text.lines().map(line).collect()
}

#[test]
fn of_two_files_with_one_name_the_path_decides() {
    for (line, taken) in [
        ("b/defs.vh", "B"),
        ("../rtl/a/defs.vh", "A"),
        ("defs.vh", "C"),
    ] {
        let core = format!("`include \"{line}\"");
        let files = [
            ("rtl/core.v", &*core),
            ("rtl/a/defs.vh", "A"),
            ("rtl/b/defs.vh", "B"),
            ("./rtl/defs.vh", "C"),
        ];
        let whole = originals(&files.map(|(path, text)| (path, text.as_bytes()))).unwrap();
        assert_eq!((whole.len(), whole[0].text.trim()), (3, taken));
    }
}
