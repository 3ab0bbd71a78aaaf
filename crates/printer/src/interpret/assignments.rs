//! Follows a kernel's assignments, and sorts them by the wire that they are for.
//!
//! Each wire ends up with its own `always` block, so a simulator sees no loop where there is none.
//! A value that is read and then changed gets a wire of its own, so the blocks' order has no meaning.

use std::collections::{BTreeMap, BTreeSet};

use crate::expr::{Expr, Kind, WireId};
use crate::module::{Module, Role};
use crate::steps::Steps;

/// A wider value may be changed bit by bit, and a wire for each version would take room by its width squared.
const WIDEST_NAMED_VERSION: usize = 64;

/// What has happened in one branch.
#[derive(Default)]
pub(super) struct Branch {
    steps: BTreeMap<WireId, Steps>,
    /// The parts' inputs that were assigned, and then read.
    read_back: BTreeSet<WireId>,
}

/// The branches that lead to the statement in hand, the outermost first.
pub(super) struct Assignments(Vec<Branch>);

impl Assignments {
    pub(super) fn new() -> Self {
        Self(vec![Branch::default()])
    }

    pub(super) fn write(&mut self, wire: WireId, value: Expr) {
        self.innermost().steps.insert(wire, Steps::set(value));
    }

    /// What `wire` has been given so far. Where that is nothing, Rust still has the value that the
    /// last pass left, which is the wire's final one.
    pub(super) fn read(&mut self, wire: WireId, module: &mut Module) -> Expr {
        let mut value = module.read(wire);
        let first = self.0.iter().rposition(|branch| branch.completes(wire));
        for branch in &mut self.0[first.unwrap_or(0)..] {
            let Some(steps) = branch.steps.get_mut(&wire) else {
                continue;
            };
            let mut so_far = Steps::set(value);
            so_far.append(std::mem::take(steps));
            value = match so_far.expr() {
                Some(plain) if plain.is_plain() => plain.clone(),
                Some(wide) if wide.width > WIDEST_NAMED_VERSION => {
                    as_wiring(wide, &module[wire].name.clone(), module)
                }
                _ => {
                    let (name, width) = (module[wire].name.clone(), module[wire].width);
                    module.define(&name, width, Role::Interim, so_far)
                }
            };
            *steps = Steps::set(value.clone());
        }
        value
    }

    /// The same value as `read` gives, on a wire that the logic knows nothing of.
    pub(super) fn peek(&self, wire: WireId, module: &mut Module) -> Expr {
        let mut so_far = Steps::set(module.read(wire));
        for steps in self.0.iter().filter_map(|branch| branch.steps.get(&wire)) {
            so_far.append(steps.clone());
        }
        match so_far.expr() {
            Some(value) => value.clone(),
            None => module.define("watched", module[wire].width, Role::Interim, so_far),
        }
    }

    /// It has a value on every path to here.
    pub(super) fn is_assigned(&self, wire: WireId) -> bool {
        self.0.iter().any(|branch| branch.completes(wire))
    }

    pub(super) fn note_read_back(&mut self, wire: WireId) {
        if self.0.iter().any(|branch| branch.steps.contains_key(&wire)) {
            self.innermost().read_back.insert(wire);
        }
    }

    pub(super) fn was_read_back(&self, wire: WireId) -> bool {
        self.0.iter().any(|branch| branch.read_back.contains(&wire))
    }

    pub(super) fn enter(&mut self) {
        self.0.push(Branch::default());
    }

    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    /// Drops the branches that an error has left open.
    pub(super) fn unwind(&mut self, depth: usize) {
        self.0.truncate(depth);
    }

    pub(super) fn leave(&mut self) -> Branch {
        self.0.pop().expect("a branch is left once")
    }

    /// Adds the branches of one `if` or `match`. `combine` joins what each does to one wire.
    pub(super) fn merge(
        &mut self,
        mut branches: Vec<Branch>,
        combine: &dyn Fn(Vec<Steps>) -> Steps,
    ) {
        let wires = branches
            .iter()
            .flat_map(|branch| branch.steps.keys().copied());
        for wire in wires.collect::<BTreeSet<WireId>>() {
            let each = branches
                .iter_mut()
                .map(|branch| branch.steps.remove(&wire).unwrap_or_default());
            let combined = combine(each.collect());
            self.innermost()
                .steps
                .entry(wire)
                .or_default()
                .append(combined);
        }
        let read_back = branches.into_iter().flat_map(|branch| branch.read_back);
        self.innermost().read_back.extend(read_back);
    }

    /// Gives each wire its final steps.
    pub(super) fn finish(mut self, module: &mut Module) {
        for (wire, steps) in self.leave().steps {
            module[wire].steps = steps;
            // If its last value has been read, that value is the wire itself and needs no other name.
            let last_read = module[wire].steps.expr().and_then(Expr::wire);
            let is_own = |other: &WireId| {
                module[*other].role == Role::Interim && module[*other].name == module[wire].name
            };
            if let Some(read) = last_read.filter(is_own) {
                let alias = Steps::set(module.read(wire));
                module[wire].steps = std::mem::replace(&mut module[read].steps, alias);
            }
        }
    }

    fn innermost(&mut self) -> &mut Branch {
        self.0
            .last_mut()
            .expect("the kernel's own branch is never left")
    }
}

/// `value`, with a wire called `name` for each piece of it that takes logic.
fn as_wiring(value: &Expr, name: &str, module: &mut Module) -> Expr {
    match &*value.kind {
        _ if value.is_wiring() => value.clone(),
        Kind::Concat(_) => value.map(&mut |piece| as_wiring(piece, name, module)),
        _ => module.define(name, value.width, Role::Interim, Steps::set(value.clone())),
    }
}

impl Branch {
    fn completes(&self, wire: WireId) -> bool {
        self.steps.get(&wire).is_some_and(Steps::is_complete)
    }
}
