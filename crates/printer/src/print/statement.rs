//! Writes a wire's steps as `if` and `case`.

use super::Writer;
use crate::expr::{Expr, Kind, Spelling};
use crate::steps::{Arm, Step, Steps};

/// A longer `?:` reads better as an `if`.
const LONGEST_CHOICE: usize = 12;
/// A `default` says which states it stands for, if they are no more than this.
const MOST_NAMED_DEFAULTS: usize = 3;

/// The steps as they are best read, with each long choice between values made a choice between steps.
pub(super) fn spread(steps: &Steps) -> Steps {
    fn set(value: &Expr) -> Steps {
        match &*value.kind {
            Kind::Choice(condition, then, otherwise) if value.size() > LONGEST_CHOICE => {
                Steps::when(condition, set(then), set(otherwise))
            }
            _ => Steps::set(value.clone()),
        }
    }
    steps.map(&set, &Expr::clone)
}

impl Writer<'_> {
    /// `target` is the name with its `=` or `<=`.
    pub(super) fn always(&mut self, event: &str, target: &str, steps: &Steps) {
        self.line(format!("always @{event} begin"));
        self.steps(target, steps);
        self.line("end");
    }

    fn steps(&mut self, target: &str, steps: &Steps) {
        self.depth += 1;
        steps.0.iter().for_each(|step| self.step("", target, step));
        self.depth -= 1;
    }

    /// `lead` goes before it on its first line.
    fn step(&mut self, lead: &str, target: &str, step: &Step) {
        match step {
            Step::Set(value) => {
                let value = self.expr(value);
                self.line(format!("{lead}{target} {value};"));
            }
            Step::If(condition, then, otherwise) => {
                let condition = self.expr(condition);
                let end = self.body(&format!("{lead}if ({condition}) "), target, then);
                match otherwise.0.as_slice() {
                    [] => self.close(end),
                    [next @ Step::If(..)] => self.step(&format!("{end}else "), target, next),
                    _ => {
                        let end = self.body(&format!("{end}else "), target, otherwise);
                        self.close(end);
                    }
                }
            }
            Step::Case(subject, arms) => {
                let subject = self.expr(subject);
                self.line(format!("{lead}case ({subject})"));
                self.depth += 1;
                for (position, arm) in arms.iter().enumerate() {
                    self.arm(target, arm, position + 1 == arms.len());
                }
                self.depth -= 1;
                self.line("endcase");
            }
        }
    }

    fn arm(&mut self, target: &str, Arm { labels, steps }: &Arm, is_last: bool) {
        let head = if is_last {
            // Only a comment, so that it declares no constant that the module does not use.
            let names = labels.iter().filter_map(|label| match &*label.kind {
                Kind::Constant(_, Spelling::Named(name)) => Some(name.as_str()),
                _ => None,
            });
            match names.collect::<Vec<_>>().join(", ") {
                names
                    if names.is_empty()
                        || steps.0.is_empty()
                        || labels.len() > MOST_NAMED_DEFAULTS =>
                {
                    "default".into()
                }
                names => format!("default /* {names} */"),
            }
        } else {
            labels
                .iter()
                .map(|label| self.expr(label))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let end = self.body(&format!("{head}: "), target, steps);
        self.close(end);
    }

    /// Writes `steps` after `head`. Returns what must begin the next line.
    fn body(&mut self, head: &str, target: &str, steps: &Steps) -> &'static str {
        match steps.0.as_slice() {
            [] => self.line(format!("{head};")),
            [only @ Step::Set(_)] => self.step(head, target, only),
            _ => {
                self.line(format!("{head}begin"));
                self.steps(target, steps);
                return "end ";
            }
        }
        ""
    }

    fn close(&mut self, end: &str) {
        if !end.is_empty() {
            self.line(end.trim_end());
        }
    }
}
