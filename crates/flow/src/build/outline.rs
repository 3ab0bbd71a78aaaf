//! Where a design's cells go and which path is its slowest, in the names of the Verilog. The cache keeps this in place of the netlist.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::timing::Step;
use crate::hdl::yosys::{Cell, Direction, HIGH, Module, Net};

#[derive(Default, Serialize, Deserialize)]
pub struct Outline {
    /// Each share of the chip, with the names of the register, the memory or the wire that it serves.
    pub(super) shares: Vec<(Vec<String>, Share)>,
    /// The names of each net on the path, and when it gets its value. The first and the last are its ends.
    pub(super) slowest_path: Vec<(Vec<String>, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub cells: i32,
    pub brams: u32,
    pub sprams: u32,
    pub dsps: u32,
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        self.cells += other.cells;
        self.brams += other.brams;
        self.sprams += other.sprams;
        self.dsps += other.dsps;
    }
}

impl Outline {
    /// `unmapped` is the same design before synthesis.
    pub(super) fn of(top: &Module, unmapped: &Module, slowest_path: &[Step]) -> Self {
        let owners = Graph::of(unmapped).owners().into_iter();
        let origins = owners.map(|(cell, names)| (origin(&unmapped.cells[cell]), names));
        let graph = Graph {
            origins: origins.collect(),
            ..Graph::of(top)
        };
        Self {
            shares: graph.shares().into_iter().collect(),
            slowest_path: graph.named(slowest_path).unwrap_or_default(),
        }
    }
}

struct Graph<'a> {
    top: &'a Module,
    /// The names of each net that yosys has not made up.
    names: HashMap<Net, Vec<String>>,
    /// The name of the cell that drives each net, and that cell.
    drivers: HashMap<Net, (&'a str, &'a Cell)>,
    readers: HashMap<Net, Vec<&'a Cell>>,
    /// The names of what each operation in the Verilog gives, by its `origin`.
    origins: HashMap<BTreeSet<&'a str>, Vec<String>>,
}

fn nets(cell: &Cell, direction: Direction) -> impl Iterator<Item = Net> {
    (cell.pins(direction).flat_map(|pin| cell.nets(pin))).filter(|&net| net > HIGH)
}

/// The places in our Verilog of a cell's operation, and of the instances round it. Carries and DSP blocks keep them.
fn origin(cell: &Cell) -> BTreeSet<&str> {
    let places = cell.attributes.text("src").split('|');
    places
        .filter(|place| !place.contains(['/', '\\']))
        .collect()
}

fn is_a_flip_flop(cell: &Cell) -> bool {
    cell.kind.starts_with("SB_DFF")
}

fn is_a_memory(cell: &Cell) -> bool {
    cell.kind.starts_with("SB_RAM") || cell.kind.starts_with("SB_SPRAM")
}

/// yosys names a net after a cell's kind and pin, or after a memory's cell, such as `memory.0.1_WDATA`.
fn is_made_up(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or_default();
    name.contains('$') || name.contains("_SB_") || last.starts_with(|it: char| it.is_ascii_digit())
}

impl<'a> Graph<'a> {
    fn of(top: &'a Module) -> Self {
        let (mut names, mut readers) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (name, wire) in top.netnames.iter().filter(|(name, _)| !is_made_up(name)) {
            (wire.nets().into_iter())
                .for_each(|net| names.entry(net).or_default().push(name.clone()));
        }
        let mut drivers = HashMap::new();
        for (name, cell) in &top.cells {
            drivers.extend(nets(cell, Direction::Output).map(|net| (net, (name.as_str(), cell))));
            nets(cell, Direction::Input).for_each(|net| readers.entry(net).or_default().push(cell));
        }
        Self {
            top,
            names,
            drivers,
            readers,
            origins: HashMap::new(),
        }
    }

    /// A memory, and a register whose own name is lost, go by their cell's, which starts with the path of their block.
    fn names_of(&self, name: &str, cell: &Cell) -> Option<Vec<String>> {
        let given = nets(cell, Direction::Output).find_map(|net| self.names.get(&net));
        let given = given.filter(|_| !is_a_memory(cell)).cloned();
        let is_arithmetic = ["SB_CARRY", "SB_MAC16"].contains(&cell.kind.as_str());
        let by_origin = is_arithmetic.then(|| self.origins.get(&origin(cell)).cloned());
        let by_cell = || (is_a_memory(cell) || is_a_flip_flop(cell)).then(|| vec![name.into()]);
        by_origin.flatten().or(given).or_else(by_cell)
    }

    /// Logic that has lost its name counts for the nearest cell with a name that it feeds. A memory's block has next to no
    /// logic, so what feeds a memory counts for the block round that.
    fn owners(&self) -> BTreeMap<&'a str, Vec<String>> {
        let named =
            |(name, cell): (&'a String, _)| Some((name.as_str(), self.names_of(name, cell)?));
        let mut owners = BTreeMap::from_iter(self.top.cells.iter().filter_map(named));
        let mut pending = VecDeque::from_iter(owners.keys().copied());
        while let Some(reader) = pending.pop_front() {
            let cell = &self.top.cells[reader];
            let owner = match reader.rsplit_once(".memory.").filter(|_| is_a_memory(cell)) {
                Some((instance, _)) => vec![instance.into()],
                None => owners[reader].clone(),
            };
            for &(driver, _) in
                nets(cell, Direction::Input).filter_map(|net| self.drivers.get(&net))
            {
                if !owners.contains_key(driver) {
                    owners.insert(driver, owner.clone());
                    pending.push_back(driver);
                }
            }
        }
        owners
    }

    fn shares(&self) -> BTreeMap<Vec<String>, Share> {
        let (mut owners, mut shares) = (self.owners(), BTreeMap::<_, Share>::new());
        for (name, cell) in &self.top.cells {
            *shares
                .entry(owners.remove(name.as_str()).unwrap_or_default())
                .or_default() += self.share_of(cell);
        }
        shares
    }

    /// A logic cell has a look-up table, a carry on two of that one's inputs, and a flip-flop that only that one feeds.
    fn share_of(&self, cell: &Cell) -> Share {
        let readers = |net| self.readers.get(&net).map_or(&[][..], Vec::as_slice);
        let is_a_table = |cell: &Cell| cell.kind == "SB_LUT4";
        let is_packed = match cell.kind.as_str() {
            "SB_CARRY" => {
                let inputs = [cell.net("I0"), cell.net("I1")];
                let mut neighbours = inputs.iter().flat_map(|&net| readers(net));
                neighbours.any(|it| is_a_table(it) && [it.net("I1"), it.net("I2")] == inputs)
            }
            _ if is_a_flip_flop(cell) => {
                let driver = self.drivers.get(&cell.net("D"));
                driver.is_some_and(|(_, it)| is_a_table(it)) && readers(cell.net("D")).len() == 1
            }
            _ => !is_a_table(cell),
        };
        Share {
            cells: (!is_packed).into(),
            brams: cell.kind.starts_with("SB_RAM").into(),
            sprams: cell.kind.starts_with("SB_SPRAM").into(),
            dsps: (cell.kind == "SB_MAC16").into(),
        }
    }

    /// nextpnr calls a net `name[bit]`, and adds to that the cells that it has put in.
    fn net_called(&self, name: &str) -> Option<Net> {
        let name = name.split('$').next()?;
        let (wire, bit) = name
            .strip_suffix(']')
            .and_then(|it| it.rsplit_once('['))
            .unwrap_or((name, "0"));
        self.top
            .netnames
            .get(wire)?
            .nets()
            .get(bit.parse::<usize>().ok()?)
            .copied()
    }

    fn named(&self, path: &[Step]) -> Option<Vec<(Vec<String>, f64)>> {
        let (mut named, mut now_ns) = (Vec::new(), 0.0);
        for step in path {
            let driver =
                (step.net.as_ref()).and_then(|net| self.drivers.get(&self.net_called(net)?));
            named
                .extend(driver.and_then(|(name, cell)| Some((self.names_of(name, cell)?, now_ns))));
            now_ns += step.delay_ns;
        }
        // nextpnr names a logic cell after its look-up table, if it has one.
        let (name, _) = path.last()?.to.cell.rsplit_once('_').unwrap_or_default();
        let mut end = self
            .top
            .cells
            .get_key_value(name)
            .map(|(name, cell)| (name.as_str(), cell));
        if let Some((_, table)) = end.filter(|(_, cell)| cell.kind == "SB_LUT4") {
            let readers = self.readers.get(&table.net("O")).into_iter().flatten();
            end = readers
                .filter_map(|reader| self.drivers.get(&reader.net("Q")))
                .copied()
                .next();
        }
        let names = end.and_then(|(name, cell)| self.names_of(name, cell));
        named.push((names.unwrap_or_else(|| vec![name.into()]), now_ns));
        Some(named)
    }
}
