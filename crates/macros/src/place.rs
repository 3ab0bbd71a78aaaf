//! Paths such as `self.parts[i].limit.next`.

use proc_macro2::Ident;
use syn::{Expr, Member, Result};

use crate::json::{Json, list, name, variant};
use crate::translator::{Translator, refuse};

#[derive(Clone, PartialEq)]
pub(crate) enum Step {
    Field(Ident),
    Index,
}

/// A variable or `self`, and the steps from there.
pub(crate) struct Place {
    pub(crate) root: Ident,
    pub(crate) steps: Vec<Step>,
}

impl Place {
    pub(crate) fn of(expr: &Expr) -> Option<Self> {
        let (base, step) = match expr {
            Expr::Path(path) if path.qself.is_none() => {
                let root = path.path.get_ident()?.clone();
                let steps = Vec::new();
                return Some(Self { root, steps });
            }
            Expr::Group(group) => return Self::of(&group.expr),
            Expr::Paren(paren) => return Self::of(&paren.expr),
            Expr::Index(index) => (&index.expr, Step::Index),
            Expr::Field(field) => match &field.member {
                Member::Named(name) => (&field.base, Step::Field(name.clone())),
                Member::Unnamed(_) => return None,
            },
            _ => return None,
        };
        let mut place = Self::of(base)?;
        place.steps.push(step);
        Some(place)
    }

    /// The place, if `expr` is one within the block.
    pub(crate) fn in_block(expr: &Expr) -> Option<Self> {
        Self::of(expr).filter(|place| place.root == "self")
    }
}

impl Step {
    pub(crate) fn is_next(&self) -> bool {
        matches!(self, Self::Field(name) if name == "next")
    }
}

impl Translator {
    /// The steps of `expr`, which is a [`Place`].
    pub(crate) fn steps(&mut self, expr: &mut Expr) -> Result<Json> {
        self.each_step(expr).map(list)
    }

    fn each_step(&mut self, expr: &mut Expr) -> Result<Vec<Json>> {
        let (mut steps, step) = match expr {
            Expr::Group(group) => return self.each_step(&mut group.expr),
            Expr::Paren(paren) => return self.each_step(&mut paren.expr),
            Expr::Index(index) => (
                self.each_step(&mut index.expr)?,
                variant("Index", &[&self.index(&mut index.index)?]),
            ),
            Expr::Field(field) => (
                self.each_step(&mut field.base)?,
                variant("Field", &[&field_name(&field.member)?]),
            ),
            _ => return Ok(Vec::new()),
        };
        steps.push(step);
        Ok(steps)
    }

    pub(crate) fn index(&mut self, index: &mut Expr) -> Result<Json> {
        self.fixed(
            index,
            "a signal cannot index an array: choose with a `match` or a `for`, or use a `Table` or a `Ram`",
        )
    }
}

pub(crate) fn field_name(member: &Member) -> Result<Json> {
    match member {
        Member::Named(field) if field.to_string().starts_with('_') => refuse(
            field,
            "rust-hdl leaves a field that starts with `_` out of the circuit: name it without the `_`",
        ),
        Member::Named(field) => Ok(name(field)),
        Member::Unnamed(_) => refuse(
            member,
            "a kernel has no tuples: use a struct with named fields that derives `LogicStruct`",
        ),
    }
}
