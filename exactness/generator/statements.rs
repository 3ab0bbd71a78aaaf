//! Random statements, and the block around them.

use crate::code::{Code, Type};
use crate::{EXPRESSIONS_IN_A_BLOCK, Generator, STATEMENTS_IN_A_BLOCK};

const EXPRESSION_DEPTH: usize = 3;
const STATEMENT_DEPTH: usize = 2;
/// The signals that statements assign again and again, and read in between.
const SCRATCH_OUTPUTS: usize = 4;
/// Two of `Bits` and one of `Signed`.
const INPUTS_OF_A_WIDTH: usize = 3;

/// What a statement may assign, as Rust spells it.
pub type Targets = Vec<(String, Type)>;

impl Generator {
    /// A block called `Random`, with a method `stir` that sets its inputs.
    pub fn block(&mut self) -> String {
        let (mut fields, mut stir, mut body) = (String::new(), String::new(), String::new());
        let buses = self
            .widths
            .iter()
            .flat_map(|&width| [Type::Bits(width), Type::Bits(width), Type::Signed(width)]);
        let inputs: Vec<Type> = buses.chain([Type::Bool, Type::Bool, Type::Mode]).collect();
        for (number, ty) in inputs.into_iter().enumerate() {
            fields += &format!("in_{number}: Signal<In, {ty}>,\n");
            stir += &format!("self.in_{number}.next = Draw::draw(random);\n");
            self.readable.push((format!("self.in_{number}.val()"), ty));
        }
        let kept = Type::Bits(self.widths[1]);
        let mut targets: Targets = vec![("self.kept.d.next".into(), kept)];
        self.readable.extend([
            ("self.kept.q.val()".into(), kept),
            ("self.packet.q.val()".into(), Type::Packet),
        ]);
        for (field, ty) in [
            ("low", Type::Bits(3)),
            ("mode", Type::Mode),
            ("flag", Type::Bool),
            ("high", Type::Bits(5)),
        ] {
            targets.push((format!("self.packet.d.next.{field}"), ty));
            self.readable
                .push((format!("self.packet.q.val().{field}"), ty));
        }
        for register in ["self.fallen.q.val()", "self.spare[1].to.val()"] {
            self.readable.push((register.into(), kept));
        }
        targets.push(("self.fallen.d.next".into(), kept));
        for register in ["self.held", "self.late"] {
            self.readable.push((format!("{register}.val()"), kept));
            targets.push((format!("{register}.next"), kept));
        }
        self.readable
            .push(("self.tally.total()".into(), Type::Bits(8)));
        let methods = self.methods(&mut targets);

        for number in 0..EXPRESSIONS_IN_A_BLOCK + SCRATCH_OUTPUTS {
            let (name, ty) = (format!("out_{number}"), self.any_type());
            fields += &format!("{name}: Signal<Out, {ty}>,\n");
            body += &format!(
                "self.{name}.next = {};\n",
                self.expression(ty, EXPRESSION_DEPTH)
            );
            if number >= EXPRESSIONS_IN_A_BLOCK {
                targets.push((format!("self.{name}.next"), ty));
                self.readable.push((format!("self.{name}.val()"), ty));
            }
        }
        for name in ["twin", "$twin"] {
            // Only the hygiene of the macro around the kernel keeps these two apart.
            body += &format!("let mut {name} = {};\n", self.expression(kept, 1));
            targets.push((name.into(), kept));
            self.readable.push((name.into(), kept));
        }
        body += &self.statements(STATEMENTS_IN_A_BLOCK, &targets, STATEMENT_DEPTH);
        body += "self.kept_out.next = self.kept_out.val() + twin - $twin;";

        let [start, fallen_start, tied] = [(); 3].map(|()| self.number(self.widths[1]));
        let (held_start, element, counter) = (
            self.number(self.widths[1]),
            Type::Bits(self.widths[2]),
            self.counter(),
        );
        let (reset, idles_high) = self.pick(&[
            ("reset", false),
            ("reset(low)", true),
            ("reset(async)", false),
            ("reset(async, low)", true),
        ]);
        stir += &format!("self.reset.next = (random.u8(..40) == 0) != {idles_high};");
        let input = format!("self.in_{INPUTS_OF_A_WIDTH}.val()");
        format!(
            "#[derive(LogicBlock, SmartDefault)]
            struct Random<const GENERIC: u64 = 6> {{
                clock: Signal<In, Clock>,
                {fields}
                kept_out: Signal<Out, {kept}>,
                packet_out: Signal<Out, Bits<12>>,
                #[no_reset] kept: DFF<{kept}>,
                #[no_reset] fallen: DFF<{kept}>,
                #[no_reset] packet: DFF<Packet>,
                #[{reset}] reset: Signal<In, bool>,
                #[default(Reg::new({held_start}))] held: Reg<{kept}, Out>,
                #[falling] late: Reg<{kept}, Out>,
                count: Reg<Bits<7>, Out>,
                row: Reg<[{element}; 4]>,
                tally: Tally,
                spare: [Delay<{kept}>; 2],
            }}
            impl<const GENERIC: u64> Random<GENERIC> {{
                fn new() -> Self {{
                    let mut block = Self::default();
                    block.kept.q.next = {start}.into();
                    block.fallen.q = Signal::new_with_default({fallen_start}.into());
                    block.spare[1].from.next = {tied}.into();
                    block
                }}
                fn stir(&mut self, random: &mut Rng) {{ {stir} }}
                {methods}
            }}
            macro_rules! logic {{ ($twin:ident) => {{
            impl<const GENERIC: u64> Logic for Random<GENERIC> {{
                #[kernel]
                fn update(&mut self) {{
                    dff_setup!(self, clock, kept, fallen, packet);
                    self.fallen.clock.next = !self.clock.val();
                    self.spare[self.spare.len() - 2].from.next = {input};
                    assert!(self.spare[0].to.val() == {input});
                    self.kept_out.next = self.kept.q.val() ^ self.fallen.q.val();
                    self.packet_out.next = self.packet.q.val().into();
                    self.held.next ^= {input};
                    self.late.next += self.held.val();
                    self.row.next[0] = self.row.val()[3] + 1;
                    {counter}
                    {body}
                }}
            }} }} }}
            logic!(twin);"
        )
    }

    /// `mix` only computes, and `act` assigns too.
    fn methods(&mut self, targets: &mut Targets) -> String {
        let ty = Type::Bits(self.widths[1]);
        self.in_method = true;
        self.readable
            .extend([("value".into(), ty), ("flag".into(), Type::Bool)]);
        let (mixed, actions) = (self.expression(ty, 2), self.statements(2, targets, 1));
        let result = self.expression(Type::Bool, 1);
        self.readable.truncate(self.readable.len() - 2);
        self.in_method = false;
        format!(
            "#[kernel] fn mix(&self, value: {ty}, flag: bool) -> {ty} {{ {mixed} }}
            #[kernel] fn act(&mut self, value: {ty}, flag: bool) -> bool {{ {actions} {result} }}"
        )
    }

    /// The variables that they declare are forgotten after them.
    fn statements(&mut self, count: usize, targets: &Targets, depth: usize) -> String {
        let (outer, mut targets) = (self.readable.len(), targets.clone());
        let text = (0..count)
            .map(|_| self.statement(&mut targets, depth) + "\n")
            .collect();
        self.readable.truncate(outer);
        text
    }

    fn statement(&mut self, targets: &mut Targets, depth: usize) -> String {
        let mut inner = |this: &mut Self| {
            let count = this.random.usize(1..=2);
            this.statements(count, targets, depth - 1)
        };
        match self.random.u8(..17) {
            12.. => self.ordinary_statement(targets, &mut |this, targets| match depth {
                0 => String::new(),
                _ => this.statements(1, targets, depth - 1),
            }),
            0 if depth > 0 => format!("if {} {{\n{}}}", self.condition(), inner(self)),
            1 if depth > 0 => format!(
                "if {} {{\n{}}} else {{\n{}}}",
                self.condition(),
                inner(self),
                inner(self)
            ),
            2 if depth > 0 => {
                let (first, second) = (self.condition(), self.condition());
                format!(
                    "if {first} {{\n{}}} else if {second} {{\n{}}}",
                    inner(self),
                    inner(self)
                )
            }
            3 if depth > 0 => self.match_on(&mut inner),
            4 if depth > 0 && self.counters.is_empty() => {
                let range = self.pick(&["0..2", "1..=3", "(2..4).rev()", "2..2", "0..clog2(4)"]);
                self.counters.push("i".into());
                let body = inner(self);
                self.counters.pop();
                format!("for i in {range} {{\n{body}}}")
            }
            5..8 => self.declaration(targets),
            _ => {
                let (target, ty) = self.pick(targets);
                let value = match ty {
                    Type::Bits(width) if self.random.u8(..6) == 0 => {
                        format!("{}.into()", self.number(width))
                    }
                    _ => self.expression(ty, 2).to_string(),
                };
                format!("{target} = {value};")
            }
        }
    }

    /// It may call a method that assigns, and that `&&` or `||` may skip.
    fn condition(&mut self) -> String {
        let condition = self.expression(Type::Bool, 2);
        if self.in_method || self.random.u8(..5) > 0 {
            return condition.to_string();
        }
        let call = format!(
            "self.act(self.kept.q.val(), {})",
            self.pick(&["true", "self.in_12.val()"])
        );
        condition
            .with(self.pick(&["&&", "||"]), Code::atom(call))
            .to_string()
    }

    pub fn new_name(&mut self) -> String {
        self.names_given += 1;
        format!("value_{}", self.names_given)
    }

    fn declaration(&mut self, targets: &mut Targets) -> String {
        let name = self.new_name();
        let (ty, value) = match self.random.u8(..8) {
            0 => {
                let (low, mode) = (
                    self.expression(Type::Bits(3), 1),
                    self.expression(Type::Mode, 1),
                );
                (
                    Type::Packet,
                    format!("Packet {{ mode: {mode}, low: {low}, ..self.packet.q.val() }}"),
                )
            }
            _ => {
                let ty = self.any_type();
                (ty, self.expression(ty, 2).to_string())
            }
        };
        self.readable.push((name.clone(), ty));
        if self.random.bool() {
            return format!("let {name} = {value};");
        }
        targets.push((name.clone(), ty));
        format!("let mut {name} = {value};")
    }
}
