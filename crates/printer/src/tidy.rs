//! Leaves a module with the wires that help its reader, and those that Verilog demands.

use std::cell::RefCell;
use std::collections::HashMap;

use super::checks::Graph;
use super::expr::{Expr, Kind, WireId};
use super::module::{Module, Role};
use super::steps::{Step, Steps};

/// An `if` with no more operators and operands than this reads better as `?:`.
const SHORT_CHOICE: usize = 9;
/// An expression with more than this reads better with its parts named.
const LONG_EXPRESSION: usize = 24;

pub(super) fn tidy(module: &mut Module) {
    inline_interim_wires(module);
    for register in &mut module.registers {
        // A register keeps its value unasked.
        if matches!(register.next.0.first(), Some(Step::Set(value)) if value.wire() == Some(register.wire))
        {
            register.next.0.remove(0);
        }
    }
    reorder(module);
    super::counters::narrow(module);
    name_what_is_sliced(module);
    reorder(module);
}

fn reorder(module: &mut Module) {
    module.logic = Graph::of(module)
        .order(module)
        .expect("tidying makes no loop");
}

fn inline_interim_wires(module: &mut Module) {
    let mut reads = vec![0; module.wires.len()];
    module.each_expr(&mut |expr| expr.wires().into_iter().for_each(|wire| reads[wire.0] += 1));
    let mut inliner = Inliner {
        inlined: vec![None; reads.len()],
    };
    for wire in module.logic.clone() {
        let steps = inliner.steps(&module[wire].steps);
        let is_wiring = steps.expr().is_some_and(Expr::is_wiring);
        if module[wire].role == Role::Interim && (reads[wire.0] == 1 || is_wiring) {
            inliner.inlined[wire.0] = Some(steps.clone());
        }
        module[wire].steps = short_choice(&steps).map_or(steps, Steps::set);
    }
    rewrite_sinks(module, &|steps| inliner.steps(steps), &|expr| {
        inliner.expr(expr)
    });
}

struct Inliner {
    /// For each wire that may go, what takes its place.
    inlined: Vec<Option<Steps>>,
}

impl Inliner {
    fn definition(&self, expr: &Expr) -> Option<&Steps> {
        self.inlined[expr.wire()?.0].as_ref()
    }

    fn steps(&self, steps: &Steps) -> Steps {
        let set = |value: &Expr| {
            self.definition(value)
                .cloned()
                .unwrap_or_else(|| Steps::set(self.expr(value)))
        };
        steps.map(&set, &|expr| self.expr(expr))
    }

    fn expr(&self, expr: &Expr) -> Expr {
        let value = self
            .definition(expr)
            .and_then(|steps| steps.expr().cloned().or_else(|| short_choice(steps)));
        value
            .filter(|value| value.size() <= LONG_EXPRESSION || value.is_wiring())
            .unwrap_or_else(|| expr.map(&mut |operand| self.expr(operand)))
    }
}

fn short_choice(steps: &Steps) -> Option<Expr> {
    let choice = match steps.0.as_slice() {
        [Step::If(condition, then, otherwise)] => condition.choose(then.expr()?, otherwise.expr()?),
        [Step::Set(usual), Step::If(condition, then, otherwise)] if otherwise.0.is_empty() => {
            condition.choose(then.expr()?, usual)
        }
        _ => return None,
    };
    // A choice of one bit has become plain logic.
    let limit = if matches!(*choice.kind, Kind::Choice(..)) {
        SHORT_CHOICE
    } else {
        LONG_EXPRESSION
    };
    (choice.size() <= limit).then_some(choice)
}

/// Verilog takes bits only from a name, and waits only for a name's edge.
fn name_what_is_sliced(module: &mut Module) {
    let namer = Namer {
        first: module.wires.len(),
        named: RefCell::default(),
    };
    let in_steps = |steps: &Steps| {
        steps.map(&|value| Steps::set(namer.within(value)), &|expr| {
            namer.within(expr)
        })
    };
    for wire in module.logic.clone() {
        module[wire].steps = in_steps(&module[wire].steps);
    }
    rewrite_sinks(module, &in_steps, &|expr| namer.within(expr));
    for register in &mut module.registers {
        let clear = register.clear.iter_mut().map(|clear| &mut clear.when);
        for awaited in clear.chain([&mut register.clock]) {
            *awaited = match &*awaited.kind {
                Kind::Not(plain) => namer.name(plain.clone()).not(),
                _ => namer.name(awaited.clone()),
            };
        }
    }
    let mut named = Vec::from_iter(namer.named.into_inner());
    named.sort_by_key(|(_, wire)| *wire);
    for (value, _) in named {
        module.define("whole", value.width, Role::Interim, Steps::set(value));
    }
}

struct Namer {
    /// The number of the wire that the first of `named` will have.
    first: usize,
    named: RefCell<HashMap<Expr, WireId>>,
}

impl Namer {
    fn within(&self, expr: &Expr) -> Expr {
        let expr = expr.map(&mut |operand| self.within(operand));
        match &*expr.kind {
            Kind::Slice(whole, low) => self.name(whole.clone()).slice(*low, expr.width),
            Kind::Pick(whole, index) => self.name(whole.clone()).pick(index),
            _ => expr,
        }
    }

    fn name(&self, value: Expr) -> Expr {
        if value.wire().is_some() {
            return value;
        }
        let mut named = self.named.borrow_mut();
        let next = WireId(self.first + named.len());
        Expr::new(value.width, Kind::Wire(*named.entry(value).or_insert(next)))
    }
}

/// A memory reads only its block's inputs, so it needs no rewriting.
fn rewrite_sinks(
    module: &mut Module,
    steps: &dyn Fn(&Steps) -> Steps,
    expr: &dyn Fn(&Expr) -> Expr,
) {
    for register in &mut module.registers {
        register.clock = expr(&register.clock);
        register.next = steps(&register.next);
        register
            .clear
            .iter_mut()
            .for_each(|clear| clear.when = expr(&clear.when));
    }
    for net in module
        .instances
        .iter_mut()
        .flat_map(|part| &mut part.connections)
    {
        *net = expr(net);
    }
}
