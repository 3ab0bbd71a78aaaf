//! A build's outline in the names of the Rust: the cells of each block, and the slowest path.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::outline::{Outline, Share};
use crate::hdl::Root;
use crate::hdl::describe::Source;
use crate::hdl::module::{Interface, Role};
use crate::hdl::netlist::Netlist;
use crate::verilog::CIRCUIT;

const OUTSIDE: &str = "(pins and clock)";
const UNOWNED: &str = "(added or saved in placing)";

/// The rank of a register's own name.
const REGISTER: u8 = 0;

/// Each comes before its parts, and its share includes theirs.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Blocks(pub Vec<Block>);

#[derive(Clone, Debug, Serialize)]
pub struct Block {
    /// The fields that lead to it. The circuit's own is empty, and what belongs to no block has one in brackets.
    pub path: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    pub share: Share,
}

/// From one register or memory to another.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CriticalPath(pub Vec<Stop>);

#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub signal: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// From the clock's edge until it has its value. None if synthesis has merged it into the logic round it.
    pub ns: Option<f64>,
}

/// `placed_cells` is nextpnr's count, if it has got so far.
pub(super) fn of(
    outline: &Outline,
    circuit: &Root,
    placed_cells: Option<u32>,
) -> (Blocks, CriticalPath) {
    let mut names = Names::default();
    names.add(&circuit.interface, CIRCUIT, "");
    (
        names.blocks(outline, circuit, placed_cells),
        names.path(outline, circuit),
    )
}

/// What a name in the flat Verilog is in Rust.
#[derive(Clone)]
struct Meaning {
    signal: String,
    /// The path of the block whose logic or register it is.
    block: String,
    source: Option<Source>,
    /// Of a net's names, that with the least is nearest to where it is made.
    rank: u8,
}

#[derive(Default)]
struct Names {
    wires: HashMap<String, Meaning>,
    instances: HashMap<String, Meaning>,
}

fn joined(outer: &str, inner: &str) -> String {
    format!("{outer}.{inner}").trim_matches('.').into()
}

impl Names {
    fn add(&mut self, block: &Interface, in_verilog: &str, path: &str) {
        let whole = Meaning {
            signal: path.into(),
            block: path.into(),
            source: block.body.as_ref().and_then(|module| module.source.clone()),
            rank: u8::MAX,
        };
        self.instances.insert(in_verilog.into(), whole.clone());
        let Some(module) = &block.body else { return };
        for (wire, name) in module.wires.iter().zip(&block.names) {
            // The word in a memory's block is that block's.
            let is_a_word = module.memory.is_some() && wire.role == Role::FromPart;
            let signal = joined(path, if is_a_word { "" } else { &wire.name });
            let part = (module.instances.iter())
                .find(|part| wire.name.starts_with(&format!("{}.", part.name)));
            let (rank, block) = match (wire.role, part) {
                (Role::Register, _) => (REGISTER, path.into()),
                (Role::FromPart, Some(part)) => (2, joined(path, &part.name)),
                (Role::Input, _) => (3, path.rsplit_once('.').unwrap_or_default().0.into()),
                _ => (1, path.into()),
            };
            let source = wire.source.clone().or(whole.source.clone());
            (self.wires).insert(
                joined(in_verilog, name),
                Meaning {
                    signal,
                    block,
                    source,
                    rank,
                },
            );
        }
        for (part, name) in module.instances.iter().zip(&block.instances) {
            self.add(
                &part.interface,
                &joined(in_verilog, name),
                &joined(path, &part.name),
            );
        }
    }

    /// None outside the circuit.
    fn meaning(&self, names: &[String]) -> Option<&Meaning> {
        let within = |name: &str| {
            let mut outer = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]);
            let port = || {
                name.starts_with(&format!("{CIRCUIT}_"))
                    .then(|| &self.instances[CIRCUIT])
            };
            outer
                .find_map(|path| self.instances.get(path))
                .or_else(port)
        };
        let meanings = names
            .iter()
            .filter_map(|name| self.wires.get(name).or_else(|| within(name)));
        meanings.min_by_key(|it| (it.rank, std::cmp::Reverse(it.block.len())))
    }

    fn blocks(&self, outline: &Outline, circuit: &Root, placed_cells: Option<u32>) -> Blocks {
        let row = |path: String, kind: &str| Block {
            path,
            kind: kind.into(),
            share: Share::default(),
        };
        let mut blocks = Vec::from_iter(circuit.blocks().into_iter().map(|(path, block)| {
            let source = block
                .body
                .as_ref()
                .and_then(|module| module.source.as_ref());
            row(
                path,
                source.map_or(block.module.split(' ').next().unwrap_or_default(), |it| {
                    it.block()
                }),
            )
        }));
        let [mut outside, mut unowned] = [OUTSIDE, UNOWNED].map(|name| row(name.into(), ""));
        for (names, share) in &outline.shares {
            let Some(Meaning { block: owner, .. }) = self.meaning(names) else {
                outside.share += *share;
                continue;
            };
            let holds_it = |it: &&mut Block| {
                it.path.is_empty() || format!("{owner}.").starts_with(&format!("{}.", it.path))
            };
            blocks
                .iter_mut()
                .filter(holds_it)
                .for_each(|block| block.share += *share);
        }
        let counted = blocks[0].share.cells + outside.share.cells;
        unowned.share.cells = placed_cells.map_or(0, |placed| placed as i32 - counted);
        blocks.extend([outside, unowned]);
        blocks.retain(|block| block.path.is_empty() || block.share != Share::default());
        Blocks(blocks)
    }

    fn path(&self, outline: &Outline, circuit: &Root) -> CriticalPath {
        let stop = |signal: &str, source: Option<&Source>, ns: Option<f64>| Stop {
            signal: signal.into(),
            file: source.map(|source| source.file().into()),
            line: source.map(Source::line),
            ns: ns.map(|ns| (ns * 10.0).round() / 10.0),
        };
        let (netlist, mut stops) = (Netlist::outline_of(circuit).ok(), Vec::<Stop>::new());
        let end = (outline.slowest_path.last()).and_then(|(names, _)| self.meaning(names));
        for (number, (names, ns)) in (1..).zip(&outline.slowest_path) {
            let is_between = number > 1 && number < outline.slowest_path.len();
            let next = match self.meaning(names) {
                Some(Meaning {
                    signal,
                    source,
                    rank,
                    ..
                }) => {
                    // A part's input is assigned in the block round it.
                    let assigned =
                        (netlist.as_ref()).and_then(|it| it.find(signal)?.source.as_ref());
                    let ending = if is_between && *rank == REGISTER {
                        ".next"
                    } else {
                        ""
                    };
                    stop(
                        &format!("{signal}{ending}"),
                        assigned.or(source.as_ref()),
                        Some(*ns),
                    )
                }
                None => stop(OUTSIDE, None, Some(*ns)),
            };
            // Synthesis lets a sum and a comparison share one adder, which has the name of only one of them.
            let is_astray =
                |(netlist, end): (&Netlist, &Meaning)| netlist.are_apart(&next.signal, &end.signal);
            if is_between && netlist.as_ref().zip(end).is_some_and(is_astray) {
                continue;
            }
            // The bits of a sum follow one another, and the last is the latest.
            if is_between
                && stops[1..]
                    .last()
                    .is_some_and(|last| last.signal == next.signal)
            {
                stops.pop();
            } else if let Some((netlist, last)) = netlist.as_ref().zip(stops.last()) {
                let between = netlist.signals_between(&last.signal, &next.signal);
                stops.extend(
                    between
                        .iter()
                        .map(|it| stop(&it.name, it.source.as_ref(), None)),
                );
            }
            stops.push(next);
        }
        CriticalPath(stops)
    }
}

impl fmt::Display for Blocks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "  cells  RAMs  block")?;
        for Block { path, kind, share } in &self.0 {
            let outer = self
                .0
                .iter()
                .filter(|it| path.starts_with(&format!("{}.", it.path)));
            let outer = Vec::from_iter(outer.map(|block| block.path.len() + 1));
            let name = match (&path[outer.last().copied().unwrap_or(0)..], kind.as_str()) {
                ("", name) | (name, "") => name.into(),
                (field, kind) => format!("{}{field}: {kind}", "  ".repeat(outer.len() + 1)),
            };
            write!(formatter, "\n{:7} {:5}  {name}", share.cells, share.brams)?;
            for (count, what) in [(share.sprams, "SPRAM"), (share.dsps, "DSP")] {
                if count > 0 {
                    write!(formatter, ", with {count} {what}")?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for CriticalPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = self.0.iter().map(|stop| stop.signal.len()).max() else {
            return write!(formatter, "No path leads from one register to another.");
        };
        write!(formatter, "     ns  the slowest path")?;
        for Stop {
            signal,
            file,
            line,
            ns,
        } in &self.0
        {
            let ns = ns.map_or(String::new(), |ns| format!("{ns:.1}"));
            let place = file
                .as_ref()
                .zip(*line)
                .map(|(file, line)| format!("{file}:{line}"));
            let row = format!("{ns:>7}  {signal:width$}  {}", place.unwrap_or_default());
            write!(formatter, "\n{}", row.trim_end())?;
        }
        Ok(())
    }
}
