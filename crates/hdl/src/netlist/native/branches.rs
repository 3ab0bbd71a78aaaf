//! Writes a zone's nodes as Rust statements, each inside the innermost branch that needs it.
//!
//! Choices on one condition share a branch, unless one of them needs another.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;

use super::super::{Netlist, Node, Operation, WORD_BITS, Word};
use super::cycle::Cycle;
use super::zones::Rates;

/// Choices that lie deeper have both sides worked out, since rustc has only so much stack.
const DEEPEST_NESTING: usize = 40;
/// In operations.
const MOST_NEEDLESS_WORK: usize = 5;
const UNFORESEEN_RATE: f32 = 0.05;
const OUTERMOST: usize = 0;

/// Where a statement stands: in which arm, and how early there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    arm: usize,
    /// In the outermost arm, the depth of the zones that it must precede. Then the branches that it must precede.
    lead: (usize, usize),
}

#[derive(Default)]
struct Arm {
    /// Just ahead of its branch.
    outside: Option<Place>,
    nesting: usize,
    statements: Vec<((usize, usize), Statement)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Statement {
    Branch(usize),
    Plain(Word),
}

/// One `match`, which gives several choices their values.
struct Branch {
    subject: Word,
    patterns: Vec<String>,
    first_arm: usize,
    /// Each with its value in each arm.
    choices: Vec<(Word, Vec<Word>)>,
}

pub(super) struct Branches<'a> {
    netlist: &'a Netlist,
    rates: &'a Rates,
    arms: Vec<Arm>,
    branches: Vec<Branch>,
    places: HashMap<Word, Place>,
}

impl<'a> Branches<'a> {
    /// `nodes` are in order. Each of `results` is needed outside every branch, by that depth.
    pub(super) fn new(
        Cycle { netlist, rates, .. }: &'a Cycle,
        nodes: &[Word],
        results: &[(Word, usize)],
    ) -> Self {
        let mut this = Self {
            netlist,
            rates,
            arms: vec![Arm::default()],
            branches: Vec::new(),
            places: HashMap::new(),
        };
        for &(word, depth) in results {
            let (arm, lead) = (OUTERMOST, (depth, 0));
            this.need(word, Place { arm, lead });
        }
        let mut known = HashMap::new();
        for &word in nodes.iter().rev() {
            let (node, place) = (&netlist.nodes[word], this.places[&word]);
            let Some((subject, patterns, values)) = as_a_choice(node) else {
                (this.arms[place.arm].statements).push((place.lead, Statement::Plain(word)));
                (node.operands().into_iter()).for_each(|operand| this.need(operand, place));
                continue;
            };
            let branch = *(known.entry((place, subject, patterns.clone())))
                .or_insert_with(|| this.add_branch(place, subject, patterns));
            for (arm, &value) in (this.branches[branch].first_arm..).zip(&values) {
                let inside = Place { arm, lead: (0, 0) };
                match this.arms[arm].nesting > DEEPEST_NESTING {
                    true => this.need(value, this.outside(inside)),
                    false => this.need(value, inside),
                }
            }
            this.branches[branch].choices.push((word, values));
        }
        for arm in &mut this.arms {
            (arm.statements).sort_by_key(|&(lead, statement)| (Reverse(lead), statement));
        }
        this
    }

    fn add_branch(&mut self, place: Place, subject: Word, patterns: Vec<String>) -> usize {
        let (number, first_arm) = (self.branches.len(), self.arms.len());
        let lead = (place.lead.0, place.lead.1 + 1);
        let (ahead, nesting) = (Place { lead, ..place }, self.arms[place.arm].nesting + 1);
        self.need(subject, ahead);
        (self.arms[place.arm].statements).push((place.lead, Statement::Branch(number)));
        self.arms.extend(patterns.iter().map(|_| Arm {
            outside: Some(ahead),
            nesting,
            statements: Vec::new(),
        }));
        self.branches.push(Branch {
            subject,
            patterns,
            first_arm,
            choices: Vec::new(),
        });
        number
    }

    fn outside(&self, place: Place) -> Place {
        (self.arms[place.arm].outside).expect("only the outermost arm is in no branch")
    }

    /// Moves a word out and ahead, until it is at hand at `place` too.
    fn need(&mut self, word: Word, mut place: Place) {
        let mut other = *self.places.get(&word).unwrap_or(&place);
        while place.arm != other.arm {
            match self.arms[place.arm].nesting > self.arms[other.arm].nesting {
                true => place = self.outside(place),
                false => other = self.outside(other),
            }
        }
        let lead = place.lead.max(other.lead);
        self.places.insert(word, Place { lead, ..place });
    }

    /// The statements of one depth. They leave each node in a variable that `name` spells.
    /// What `pass_on` gives for a node follows it at once, so that its value need not be kept.
    pub(super) fn write(
        &self,
        depth: usize,
        name: &dyn Fn(Word) -> String,
        pass_on: &dyn Fn(Word) -> String,
        text: &mut String,
    ) {
        let all = &self.arms[OUTERMOST].statements;
        let from_here = &all[all.partition_point(|(lead, _)| lead.0 > depth)..];
        for &(_, statement) in from_here.iter().take_while(|(lead, _)| lead.0 == depth) {
            self.statement(statement, name, text);
            match statement {
                Statement::Plain(word) => *text += &pass_on(word),
                Statement::Branch(number) => {
                    text.extend(self.branches[number].choices.iter().map(|it| pass_on(it.0)))
                }
            }
        }
    }

    fn statement(&self, statement: Statement, name: &dyn Fn(Word) -> String, text: &mut String) {
        let branch = match statement {
            Statement::Branch(number) => &self.branches[number],
            Statement::Plain(word) => {
                let _ = writeln!(text, "let {} = {};", name(word), self.plain(word, name));
                return;
            }
        };
        if self.is_better_without_a_jump(branch) {
            for arm in &self.arms[branch.first_arm..][..2] {
                (arm.statements.iter()).for_each(|&(_, it)| self.statement(it, name, text));
            }
            let (subject, label) = (name(branch.subject), &branch.patterns[0]);
            for (word, values) in &branch.choices {
                let [word, then, otherwise] = [*word, values[0], values[1]].map(name);
                let _ = writeln!(
                    text,
                    "let {word} = select(matches!({subject}, {label}), {then}, {otherwise});"
                );
            }
            return;
        }
        let list =
            |words: &mut dyn Iterator<Item = Word>| Vec::from_iter(words.map(name)).join(", ");
        let targets = list(&mut branch.choices.iter().map(|it| it.0));
        let subject = name(branch.subject);
        let _ = writeln!(text, "let ({targets}) = match {subject} {{");
        for (number, pattern) in branch.patterns.iter().enumerate() {
            let _ = writeln!(text, "{pattern} => {{");
            for &(_, statement) in &self.arms[branch.first_arm + number].statements {
                self.statement(statement, name, text);
            }
            let values = list(&mut branch.choices.iter().map(|it| it.1[number]));
            let _ = writeln!(text, "({values}) }}");
        }
        text.push_str("};\n");
    }

    /// A jump on a busy condition may be foreseen wrongly, which costs more than a little needless work.
    fn is_better_without_a_jump(&self, branch: &Branch) -> bool {
        let statements = self.arms[branch.first_arm..][..2]
            .iter()
            .flat_map(|arm| &arm.statements);
        let work = statements.map(|(_, statement)| match statement {
            Statement::Plain(_) => 1,
            Statement::Branch(_) => MOST_NEEDLESS_WORK,
        });
        branch.patterns.len() == 2
            && self.rates.0[branch.subject] > UNFORESEEN_RATE
            && work.sum::<usize>() + branch.choices.len() <= MOST_NEEDLESS_WORK
    }

    /// Overflow is not checked in a library that is optimized.
    fn plain(&self, word: Word, name: &dyn Fn(Word) -> String) -> String {
        let (operation, left, right) = match self.netlist.nodes[word] {
            Node::Operation(operation, left, right) => (operation, left, right),
            Node::Read(memory, address) => {
                return memory_word(self.netlist, memory as usize, &name(address));
            }
            _ => unreachable!("a zone holds no input, and a choice is a branch"),
        };
        let (a, b) = (name(left), name(right));
        let shift = |sign| match self.netlist.masks[right] < WORD_BITS as u64 {
            true => format!("{a} {sign} {b}"),
            false => format!("if {b} < 64 {{ {a} {sign} {b} }} else {{ 0 }}"),
        };
        match operation {
            Operation::Add => format!("{a} + {b}"),
            Operation::Subtract => format!("{a} - {b}"),
            Operation::Multiply => format!("{a} * {b}"),
            Operation::MultiplyHigh => format!("({a} as u128 * {b} as u128 >> 64) as u64"),
            Operation::And => format!("{a} & {b}"),
            Operation::Or => format!("{a} | {b}"),
            Operation::Xor => format!("{a} ^ {b}"),
            Operation::ShiftLeft => shift("<<"),
            Operation::ShiftRight => shift(">>"),
            Operation::Equal => format!("({a} == {b}) as u64"),
            Operation::Less => format!("({a} < {b}) as u64"),
        }
    }
}

/// The mask is there to spare the compiler a check of bounds.
pub(super) fn memory_word(netlist: &Netlist, memory: usize, address: &str) -> String {
    let place = &netlist.memories[memory].place;
    format!(
        "memory[{} + ({address} as usize & {})]",
        place.start,
        place.len() - 1
    )
}

/// Its subject, and the pattern and the value of each arm.
fn as_a_choice(node: &Node) -> Option<(Word, Vec<String>, Vec<Word>)> {
    let (subject, arms, otherwise) = match *node {
        Node::Choice(condition, then, otherwise) => (condition, &[(0, otherwise)][..], then),
        Node::Case(subject, ref cases) => (subject, &cases.arms[..], cases.otherwise),
        _ => return None,
    };
    let (mut patterns, mut values) = (Vec::<String>::new(), Vec::new());
    let mut arm_with = HashMap::new();
    for &(label, value) in arms {
        let arm = *arm_with.entry(value).or_insert_with(|| {
            patterns.push(String::new());
            values.push(value);
            values.len() - 1
        });
        patterns[arm] += &format!("| {label} ");
    }
    patterns.push("_".into());
    values.push(otherwise);
    Some((subject, patterns, values))
}
