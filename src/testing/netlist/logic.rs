//! The logic between flip-flops. Only gates whose inputs changed are evaluated.

use anyhow::{Result, bail};

use super::{HIGH, Net};

/// Any function of four inputs.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) inputs: [Net; 4],
    /// Bit `n` is the output for the inputs that spell `n`, the first being the least significant.
    pub(super) table: u16,
    pub(super) output: Net,
}

impl Gate {
    pub(super) fn new(inputs: [Net; 4], output: Net, function: impl Fn([bool; 4]) -> bool) -> Self {
        let entry = |row: u16| u16::from(function([0, 1, 2, 3].map(|bit| row >> bit & 1 == 1)));
        Self {
            inputs,
            table: (0..16).map(|row| entry(row) << row).sum(),
            output,
        }
    }
}

/// The level of every net, and the gates that tie them together.
pub(super) struct Logic {
    levels: Vec<bool>,
    /// Each comes after those that feed it, so one pass settles them all.
    gates: Vec<Gate>,
    /// For each net, the gates that read it.
    readers: Vec<Vec<usize>>,
    /// One bit a gate: an input has changed since it was evaluated.
    stale: Vec<u64>,
}

impl Logic {
    pub(super) fn new(
        gates: Vec<Gate>,
        net_count: usize,
        name_of: impl Fn(Net) -> String,
    ) -> Result<Self> {
        let gates = sort(&gates, net_count, name_of)?;
        let mut stale = vec![0; gates.len().div_ceil(64)];
        for gate in 0..gates.len() {
            stale[gate / 64] |= 1 << (gate % 64);
        }
        let mut levels = vec![false; net_count];
        levels[HIGH as usize] = true;
        Ok(Self {
            levels,
            readers: readers(&gates, net_count),
            gates,
            stale,
        })
    }

    pub(super) fn get(&self, net: Net) -> bool {
        self.levels[net as usize]
    }

    /// The number on `nets`, the first being the least significant.
    pub(super) fn number(&self, nets: &[Net]) -> u16 {
        nets.iter()
            .rfold(0, |number, &net| number << 1 | u16::from(self.get(net)))
    }

    pub(super) fn set(&mut self, net: Net, level: bool) {
        if self.get(net) != level {
            self.levels[net as usize] = level;
            for gate in &self.readers[net as usize] {
                self.stale[gate / 64] |= 1 << (gate % 64);
            }
        }
    }

    pub(super) fn propagate(&mut self) {
        for word in 0..self.stale.len() {
            while self.stale[word] != 0 {
                let bit = self.stale[word].trailing_zeros() as usize;
                self.stale[word] &= !(1 << bit);
                let gate = self.gates[word * 64 + bit];
                self.set(
                    gate.output,
                    gate.table >> self.number(&gate.inputs) & 1 == 1,
                );
            }
        }
    }
}

fn readers(gates: &[Gate], net_count: usize) -> Vec<Vec<usize>> {
    let mut readers = vec![Vec::new(); net_count];
    for (index, gate) in gates.iter().enumerate() {
        for input in gate.inputs {
            readers[input as usize].push(index);
        }
    }
    readers
}

/// Puts each gate after those that feed it, by Kahn's algorithm.
fn sort(gates: &[Gate], net_count: usize, name_of: impl Fn(Net) -> String) -> Result<Vec<Gate>> {
    let readers = readers(gates, net_count);
    let mut unplaced_inputs = vec![0; gates.len()];
    for &reader in gates.iter().flat_map(|gate| &readers[gate.output as usize]) {
        unplaced_inputs[reader] += 1;
    }
    let mut ready: Vec<_> = (0..gates.len())
        .filter(|&gate| unplaced_inputs[gate] == 0)
        .collect();
    let mut sorted = Vec::with_capacity(gates.len());
    while let Some(gate) = ready.pop() {
        sorted.push(gates[gate]);
        for &reader in &readers[gates[gate].output as usize] {
            unplaced_inputs[reader] -= 1;
            if unplaced_inputs[reader] == 0 {
                ready.push(reader);
            }
        }
    }
    if let Some(gate) = unplaced_inputs.iter().position(|&count| count > 0) {
        bail!(
            "`{}` hangs on a loop of logic with no flip-flop in it",
            name_of(gates[gate].output)
        );
    }
    Ok(sorted)
}
