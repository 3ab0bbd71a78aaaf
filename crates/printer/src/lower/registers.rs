//! A block's registers, and the resets that reach them.

use anyhow::{Result, bail};
use rust_hdl_core::prelude::AtomKind;

use super::Lowering;
use crate::expr::{Expr, WireId};
use crate::interpret::{Access, Target};
use crate::marks::{Mark, Storage};
use crate::module::{Clear, Register, Role};
use crate::part::{Field, Part};
use crate::steps::Steps;
use crate::types::Type;
use crate::value::Value;

/// The ports by which the resets of the blocks around it enter a module, the synchronous one first. No field can have these names.
pub(super) const RESET_PORTS: [&str; 2] = ["_reset", "_async_reset"];

impl<'a> Lowering<'a> {
    /// Gives a `Reg` its wires. Its clock and its resets may be fields that come after it.
    pub(super) fn declare_reg(&mut self, reg: &'a Field) {
        let (name, ty) = (&reg.name, &reg.initial.ty);
        let held = self.wires(name, ty, Role::Register);
        let next = self.wires(&format!("{name}.next"), ty, Role::Interim);
        let value = self.value_on(&held, ty);
        self.defaults
            .extend(next.iter().copied().zip(value.leaves.clone()));
        if reg.kind == AtomKind::OutputParameter {
            self.add_ports(&held);
        }
        reg.is_tied.set(true);
        self.signals
            .insert(name.clone(), Access::Register(value, next));
    }

    pub(super) fn add_reg(&mut self, reg: &Field, storage: &Storage) -> Result<()> {
        let (name, ty) = (&reg.name, &reg.initial.ty);
        let Some(mut clock) = self.own_clock().filter(|_| storage.has_a_clock) else {
            bail!(
                "the register `{name}` has no clock: give its block the field `clock: Signal<In, Clock>`, \
                 and derive `LogicBlock` as `icecade::prelude` has it"
            );
        };
        if !reg.is_claimed {
            bail!(
                "nothing assigns the register `{name}`: write `self.{name}.next = ..`, or make it a `const`"
            );
        }
        if storage.is_falling {
            let inverse = self.module.add(&format!("{name}.clock"), 1, Role::Interim);
            self.module[inverse].steps = Steps::set(clock.not());
            self.module[inverse].source = self.part.source().cloned();
            clock = self.module.read(inverse);
        }
        let [at_an_edge, at_once] = match reg.marks.contains(&Mark::Spared) {
            true => [Expr::bit(false), Expr::bit(false)],
            false => [false, true].map(|is_asynchronous| self.reset(is_asynchronous)),
        };
        let Access::Register(value, next) = &self.signals[name] else {
            unreachable!("it was declared")
        };
        let start = Value::number(ty, &storage.start.clone().into()).whole_leaves();
        let leaves =
            (value.leaves.iter().zip(next)).zip(reg.initial.whole_leaves().into_iter().zip(start));
        for ((held, &next), (initial, start)) in leaves {
            let Some(wire) = held.wire() else { continue };
            let mut next = Steps::set(self.module.read(next));
            next.append(Steps::when(
                &at_an_edge,
                Steps::set(start.clone()),
                Steps::default(),
            ));
            let clear = Clear {
                when: at_once.clone(),
                value: start,
            };
            self.module.registers.push(Register {
                block: name.clone(),
                is_a_reg: true,
                wire,
                initial,
                clock: clock.clone(),
                next,
                clear: (!at_once.is_zero()).then_some(clear),
            });
        }
        Ok(())
    }

    /// An error about a `Reg` names the line that last assigns it.
    pub(super) fn locate_regs(&mut self) {
        for access in self.signals.values() {
            let Access::Register(value, next) = access else {
                continue;
            };
            for (held, &next) in value.leaves.iter().zip(next) {
                if let Some(held) = held.wire() {
                    self.module[held].source = self.module[next].source.clone();
                }
            }
        }
    }

    pub(super) fn own_clock(&self) -> Option<Expr> {
        let clock = (self.part.signals.iter()).find(|it| it.marks.contains(&Mark::OwnClock))?;
        Some(self.final_value(&clock.name).bits())
    }

    /// High while any reset of this kind is active, the block's own or one from outside.
    pub(super) fn reset(&mut self, is_asynchronous: bool) -> Expr {
        let (port, mut any) = (RESET_PORTS[usize::from(is_asynchronous)], Expr::bit(false));
        if self.demands.resets[usize::from(is_asynchronous)] {
            if !self.signals.contains_key(port) {
                let wires = self.readable(port, &Type::BIT, Role::Input, "a reset");
                self.add_ports(&wires);
            }
            any = self.final_value(port).bits();
        }
        for (signal, reset) in self.part.resets() {
            let level = self.final_value(&signal.name).bits();
            if reset.is_asynchronous == is_asynchronous {
                any = any.or(&if reset.is_active_low {
                    level.not()
                } else {
                    level
                });
            }
        }
        any
    }

    /// One of rust-hdl's, which is a part in Rust.
    pub(super) fn add_dff(&mut self, part: &'a Part, initial: &Value) {
        let port = |name| {
            (
                format!("{}.{name}", part.name),
                part.signal(name).expect("a register has this port"),
            )
        };
        let [(clock, clock_port), (d, d_port), (q, _)] = ["clock", "d", "q"].map(port);
        let clock = self.drivable(&clock, clock_port, Role::Interim, Target::PartInput);
        let inputs = self.drivable(&d, d_port, Role::Interim, Target::PartInput);
        let outputs = self.wires(&part.name, &initial.ty, Role::Register);
        let value = self.value_on(&outputs, &initial.ty);
        (self.signals).insert(q, Access::ReadOnly(value, "a register's output"));
        self.add_constants_of(part);
        let (clock, next) = (
            self.module.read(clock[0]),
            self.value_on(&inputs, &initial.ty),
        );
        self.keep(&part.name, &outputs, initial, &clock, next);
    }

    pub(super) fn keep(
        &mut self,
        block: &str,
        outputs: &[WireId],
        initial: &Value,
        clock: &Expr,
        next: Value,
    ) {
        for ((&wire, initial), next) in outputs.iter().zip(&initial.leaves).zip(next.leaves) {
            if initial.width > 0 {
                self.module.registers.push(Register {
                    block: block.into(),
                    is_a_reg: false,
                    wire,
                    initial: initial.clone(),
                    clock: clock.clone(),
                    next: Steps::set(next),
                    clear: None,
                });
            }
        }
    }
}
