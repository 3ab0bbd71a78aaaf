//! Follows a kernel's assignments, and sorts them by the wire that they are for.
//!
//! Each wire ends up with its own `always` block, so a simulator sees no loop where there is none.
//! A value that is read and then changed gets a wire of its own, so the blocks' order has no meaning.

use std::collections::{BTreeMap, BTreeSet};

use super::Defaults;
use super::merging::{WIDEST_WHOLE_VALUE, unconditional};
use crate::expr::{Expr, Kind, WireId};
use crate::module::{Module, Role};
use crate::steps::Steps;

/// What has happened in one branch.
#[derive(Clone, Default)]
pub(super) struct Branch {
    steps: BTreeMap<WireId, Steps>,
    /// The parts' inputs that were assigned, and then read.
    read_back: BTreeSet<WireId>,
}

pub(super) struct Assignments {
    /// Those that lead to the statement in hand, the outermost first.
    branches: Vec<Branch>,
    defaults: Defaults,
}

impl Assignments {
    pub(super) fn new(defaults: Defaults) -> Self {
        let branches = vec![Branch::default()];
        Self { branches, defaults }
    }

    /// What `wire` has before any assignment.
    fn start_of(&self, wire: WireId, module: &Module) -> Expr {
        (self.defaults.get(&wire).cloned()).unwrap_or_else(|| module.read(wire))
    }

    pub(super) fn write(&mut self, wire: WireId, value: Expr) {
        self.innermost().steps.insert(wire, Steps::set(value));
    }

    /// What `wire` has been given so far. Where that is nothing, Rust still has the value that the
    /// last pass left, which is the wire's final one.
    pub(super) fn read(&mut self, wire: WireId, module: &mut Module) -> Expr {
        let mut value = self.start_of(wire, module);
        let first = self
            .branches
            .iter()
            .rposition(|branch| branch.completes(wire));
        for branch in &mut self.branches[first.unwrap_or(0)..] {
            let Some(steps) = branch.steps.get_mut(&wire) else {
                continue;
            };
            let mut so_far = Steps::set(value);
            so_far.append(std::mem::take(steps));
            value = match so_far.expr() {
                Some(plain) if plain.without_zeros().is_plain() => plain.clone(),
                // A wire for each version of a value that changes bit by bit would take room by its width squared.
                Some(wide) if wide.width > WIDEST_WHOLE_VALUE => {
                    as_wiring(wide, &module[wire].name.clone(), module)
                }
                _ => version(wire, so_far, module),
            };
            *steps = Steps::set(value.clone());
        }
        value
    }

    /// The same value as `read` gives, on a wire that the logic knows nothing of.
    pub(super) fn peek(&self, wire: WireId, module: &mut Module) -> Expr {
        let mut so_far = Steps::set(self.start_of(wire, module));
        for steps in self
            .branches
            .iter()
            .filter_map(|branch| branch.steps.get(&wire))
        {
            so_far.append(steps.clone());
        }
        match so_far.expr() {
            Some(value) => value.clone(),
            None => module.define("watched", module[wire].width, Role::Interim, so_far),
        }
    }

    /// It has a value on every path to here.
    pub(super) fn is_assigned(&self, wire: WireId) -> bool {
        self.defaults.contains_key(&wire) || self.branches.iter().any(|it| it.completes(wire))
    }

    pub(super) fn note_read_back(&mut self, wire: WireId) {
        if self
            .branches
            .iter()
            .any(|branch| branch.steps.contains_key(&wire))
        {
            self.innermost().read_back.insert(wire);
        }
    }

    pub(super) fn was_read_back(&self, wire: WireId) -> bool {
        self.branches
            .iter()
            .any(|branch| branch.read_back.contains(&wire))
    }

    pub(super) fn enter(&mut self) {
        self.branches.push(Branch::default());
    }

    pub(super) fn depth(&self) -> usize {
        self.branches.len()
    }

    /// Drops the branches that an error has left open.
    pub(super) fn unwind(&mut self, depth: usize) {
        self.branches.truncate(depth);
    }

    pub(super) fn leave(&mut self) -> Branch {
        self.branches.pop().expect("a branch is left once")
    }

    /// All that has happened in the branches from this `depth` on.
    pub(super) fn since(&self, depth: usize) -> Branch {
        let mut all = Branch::default();
        (self.branches[depth..].iter()).for_each(|branch| all.append(branch.clone()));
        all
    }

    pub(super) fn append(&mut self, later: Branch) {
        self.innermost().append(later);
    }

    /// Adds the two branches of an `if`.
    pub(super) fn append_either(
        &mut self,
        condition: &Expr,
        [mut then, mut otherwise]: [Branch; 2],
        module: &Module,
    ) {
        for (&wire, steps) in &mut then.steps {
            let mut outer = self
                .branches
                .iter()
                .rev()
                .filter_map(|it| it.steps.get(&wire));
            let old = (outer.next()).map_or(self.defaults.get(&wire), Steps::expr);
            if let (Some(old), Some(new), false) =
                (old, steps.expr(), otherwise.steps.contains_key(&wire))
                && let Some(both) = unconditional(module, condition, old, new)
            {
                *steps = Steps::set(both);
                otherwise.steps.insert(wire, steps.clone());
            }
        }
        self.append(Branch::either(condition, then, otherwise));
    }

    /// Gives each wire its final steps.
    pub(super) fn finish(mut self, module: &mut Module) {
        let mut all = Branch::default();
        for (wire, value) in std::mem::take(&mut self.defaults) {
            all.steps.insert(wire, Steps::set(value));
        }
        all.append(self.leave());
        for (wire, steps) in all.steps {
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
        self.branches
            .last_mut()
            .expect("the kernel's own branch is never left")
    }
}

/// A wire for what `steps` make of `wire`. For a variable it has only the bits that can be set.
fn version(wire: WireId, steps: Steps, module: &mut Module) -> Expr {
    let (name, width) = (module[wire].name.clone(), module[wire].width);
    let needed = (module.most_of(&steps).bits().max(1) as usize).min(width);
    if module[wire].role != Role::Named || needed == width {
        return module.define(&name, width, Role::Interim, steps);
    }
    let steps = steps.map(&|value| Steps::set(value.resize(needed)), &Expr::clone);
    (module.define(&name, needed, Role::Interim, steps)).resize(width)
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
    fn append(&mut self, later: Self) {
        for (wire, steps) in later.steps {
            self.steps.entry(wire).or_default().append(steps);
        }
        self.read_back.extend(later.read_back);
    }

    pub(super) fn read_all_back(&mut self) {
        self.read_back.extend(self.steps.keys());
    }

    /// The branches of one `if` or `match`, as one. `combine` joins what each does to one wire.
    pub(super) fn merged(mut branches: Vec<Self>, combine: &dyn Fn(Vec<Steps>) -> Steps) -> Self {
        let wires = branches
            .iter()
            .flat_map(|branch| branch.steps.keys().copied());
        let steps = BTreeSet::from_iter(wires).into_iter().map(|wire| {
            let each = (branches.iter_mut()).map(|it| it.steps.remove(&wire).unwrap_or_default());
            (wire, combine(each.collect()))
        });
        Self {
            steps: steps.collect(),
            read_back: branches.into_iter().flat_map(|it| it.read_back).collect(),
        }
    }

    pub(super) fn either(condition: &Expr, then: Self, otherwise: Self) -> Self {
        Self::merged(vec![then, otherwise], &|steps| {
            let [then, otherwise] = steps.try_into().expect("an `if` has two branches");
            Steps::when(condition, then, otherwise)
        })
    }

    fn completes(&self, wire: WireId) -> bool {
        self.steps.get(&wire).is_some_and(Steps::is_complete)
    }
}
