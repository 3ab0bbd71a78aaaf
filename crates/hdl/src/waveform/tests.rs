//! Each format is read back by a library that did not write it.

use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;

use fst_reader::{FstFilter, FstHierarchyEntry, FstReader, FstSignalValue};
use tempfile::NamedTempFile;

use super::*;

/// A count of 70 bits, under two names, and a state in the bits above it.
struct Counter(u64);

impl Traced for Counter {
    fn traces(&self) -> Vec<(String, Trace)> {
        let count = Trace {
            places: vec![0, 1],
            width: 70,
            ..Trace::default()
        };
        let state = Trace {
            places: vec![1],
            low: 6,
            width: 1,
            variants: [(0, "Idle".into()), (1, "Busy".into())].into(),
            is_signed: false,
        };
        vec![
            ("top.parts.2.count".into(), count.clone()),
            ("top.state".into(), state),
            ("top.parts.2.copy".into(), count),
        ]
    }

    fn words(&self) -> Cow<'_, [u64]> {
        vec![self.0, (self.0 / 3) << 6].into()
    }
}

/// Counts to 3, with a pause and with flushes on the way. The waveform is flushed, and still open.
fn counted(format: Format) -> (NamedTempFile, Waveform) {
    let path = NamedTempFile::new().unwrap();
    let file = path.reopen().unwrap();
    let mut waveform = Waveform::new(WaveformFile { file, format }, &Counter(0)).unwrap();
    for (now_ns, count) in [(0, 0), (10, 1), (20, 1), (30, 2), (40, 3)] {
        waveform.record(now_ns, &Counter(count)).unwrap();
        waveform.flush(now_ns + 5).unwrap();
        waveform.flush(now_ns + 5).unwrap();
    }
    (path, waveform)
}

#[test]
fn a_vcd_file_has_only_the_changes_and_names_the_states() {
    let (path, _open) = counted(Format::Vcd);
    let text = fs::read_to_string(path).unwrap();
    let header = ::vcd::Parser::new(text.as_bytes()).parse_header().unwrap();
    let code = |name| header.find_var(&["top", "parts_2", name]).unwrap().code;
    assert_eq!(code("count"), code("copy"));
    let (_, changes) = text.split_once("$enddefinitions $end\n").unwrap();
    assert_eq!(
        changes.replace('\n', " "),
        "#0 sIdle ! b0 \" #5 #10 b1 \" #15 #25 #30 b10 \" #35 #40 sBusy ! b11 \" #45 "
    );
}

/// The changes of each signal, by its name.
fn read_fst(path: &NamedTempFile) -> BTreeMap<String, Vec<(u64, u128)>> {
    let mut reader = FstReader::open(BufReader::new(path.reopen().unwrap())).unwrap();
    let (mut names, mut changes) = (Vec::new(), BTreeMap::<String, Vec<_>>::new());
    let listed = reader.read_hierarchy(|entry| {
        if let FstHierarchyEntry::Var { name, handle, .. } = entry {
            names.push((name, handle.get_index()));
        }
    });
    listed.unwrap();
    let read = reader.read_signals(&FstFilter::all(), |now_ns, handle, value| {
        let FstSignalValue::String(digits) = value else {
            panic!("a signal is no real number");
        };
        let number = u128::from_str_radix(str::from_utf8(digits).unwrap(), 2)?;
        for (name, _) in names.iter().filter(|it| it.1 == handle.get_index()) {
            changes
                .entry(name.clone())
                .or_default()
                .push((now_ns, number));
        }
        Ok::<_, std::num::ParseIntError>(())
    });
    read.unwrap();
    changes
}

#[test]
fn an_fst_file_can_be_read_after_each_flush_and_once_it_is_closed() {
    let (path, waveform) = counted(Format::Fst);
    let while_open = read_fst(&path);
    drop(waveform);
    for changes in [while_open, read_fst(&path)] {
        assert_eq!(changes["count"], [(0, 0), (10, 1), (30, 2), (40, 3)]);
        assert_eq!(changes["copy"], changes["count"]);
        assert_eq!(changes["state"], [(0, 0), (40, 1)]);
    }
}

#[test]
fn a_change_at_the_moment_of_a_flush_is_kept() {
    let (path, mut waveform) = counted(Format::Fst);
    waveform.record(45, &Counter(0)).unwrap();
    drop(waveform);
    assert_eq!(read_fst(&path)["count"].last(), Some(&(46, 0)));
}
