//! `return`, `break` and `continue`.
//!
//! A jump puts aside what has been assigned so far, and the rest goes on as if its branch could not be taken. At the
//! end of what it leaves, the first jump whose condition holds wins. So no path seems to leave a wire unassigned.

use std::fmt;

use anyhow::Result;

use super::Interpreter;
use super::assignments::Branch;
use super::watches::Turn;
use crate::expr::Expr;
use crate::tree::{Jump, Node};
use crate::value::Value;

/// A method's body, a loop or one of its passes, while it runs.
pub(super) struct Scope {
    jump: Jump,
    /// The numbers of branches and of turns outside it.
    branches: usize,
    turns: usize,
    exits: Vec<Exit>,
}

struct Exit {
    when: Expr,
    assigned: Branch,
    value: Value,
}

/// Stands for the value of what has jumped. It goes up as an error does, to the nearest branch.
#[derive(Debug)]
pub(super) struct Jumped;

impl fmt::Display for Jumped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a jump")
    }
}

impl std::error::Error for Jumped {}

impl<'a> Interpreter<'a> {
    /// What `inside` gives, or `None` if it jumps on every path.
    pub(super) fn unless_it_jumps(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Option<Value>> {
        let frame = self.frame.clone();
        match inside(self) {
            Err(error) if error.is::<Jumped>() => {
                self.frame = frame;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub(super) fn leavable(&mut self, jump: Jump, inside: &'a Node) -> Result<Value> {
        self.scopes.push(Scope {
            jump,
            branches: self.assignments.depth(),
            turns: self.turns.len(),
            exits: Vec::new(),
        });
        self.assignments.enter();
        let end = self.unless_it_jumps(|this| this.value(inside))?;
        let (assigned, scope) = (self.assignments.leave(), self.scopes.pop());
        let mut exits = scope.expect("it was pushed").exits;
        let end = end.map(|value| (assigned, value));
        let last = end.or_else(|| exits.pop().map(|exit| (exit.assigned, exit.value)));
        let (mut assigned, mut value) = last.ok_or(Jumped)?;
        for exit in exits.into_iter().rev() {
            assigned = Branch::either(&exit.when, exit.assigned, assigned);
            value = Value::either(&exit.when, &exit.value, &value);
        }
        self.assignments.append(assigned);
        Ok(value)
    }

    pub(super) fn leave(&mut self, jump: Jump, value: &'a Node) -> Result<Value> {
        let value = self.value(value)?;
        let place = self.scopes.iter().rposition(|scope| scope.jump == jump);
        let place = place.expect("Rust has checked what a jump leaves");
        let (scope, within) = (&self.scopes[place], &self.scopes[place + 1..]);
        let turns = self.turns[scope.turns..].iter().map(Turn::is_taken);
        let when = turns.fold(goes_on(within), |when, turn| when.and(&turn));
        let assigned = self.assignments.since(scope.branches);
        let exit = Exit {
            when: self.shared("leaves", when),
            assigned,
            value,
        };
        self.scopes[place].exits.push(exit);
        Err(Jumped.into())
    }
}

/// High unless a jump has left one of `scopes`.
pub(super) fn goes_on(scopes: &[Scope]) -> Expr {
    let exits = scopes.iter().flat_map(|scope| &scope.exits);
    exits.fold(Expr::bit(true), |all, exit| all.and(&exit.when.not()))
}
