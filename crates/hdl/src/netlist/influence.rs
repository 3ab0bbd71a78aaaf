//! Whether a circuit that is at rest could be changed for good by other values in some of its registers.
//!
//! It follows the paths that are open as the circuit stands: a choice passes on only the side that it takes, and
//! an `And` with 0 passes on nothing. It may see a lasting change where there is none, but never the reverse.

use super::{Netlist, Node, Operation, Simulator, Word};

/// The reach of some registers.
pub struct Influence {
    sources: Vec<Word>,
    /// For each node.
    readers: Vec<Vec<Reader>>,
    /// For each node, whether its value is in doubt. All are false between two calls.
    in_doubt: Vec<bool>,
    /// The last answer, and the values that it rests on.
    answer: Option<bool>,
    grounds: Vec<(Word, u64)>,
}

#[derive(Clone, Copy)]
enum Reader {
    Node(Word),
    Register { held: Word },
    Write { enable: Word },
}

impl Influence {
    /// `registers` are named as [`Simulator::moving`] names them.
    pub fn of(netlist: &Netlist, registers: &[&str]) -> Self {
        let mut readers = vec![Vec::new(); netlist.nodes.len()];
        for word in Word::all(netlist.nodes.len()) {
            for operand in netlist.nodes[word].operands() {
                readers[operand].push(Reader::Node(word));
            }
        }
        let mut sources = Vec::new();
        for register in &netlist.registers {
            let held = register.held;
            readers[register.next].push(Reader::Register { held });
            sources.extend(registers.contains(&&*register.name).then_some(held));
        }
        for write in netlist.memories.iter().filter_map(|memory| memory.write) {
            for word in [write.enable, write.address, write.data] {
                let enable = write.enable;
                readers[word].push(Reader::Write { enable });
            }
        }
        Self {
            sources,
            in_doubt: vec![false; readers.len()],
            readers,
            answer: None,
            grounds: Vec::new(),
        }
    }

    /// Suppose that the registers take any values for a while, and then those that they have now. Could anything
    /// stay changed? It could if a memory is written, or if a doubt goes round a loop of registers.
    pub fn may_last(&mut self, circuit: &Simulator) -> bool {
        let still_holds = |&(word, value): &(Word, u64)| circuit.word(word) == value;
        if let Some(answer) = self.answer.filter(|_| self.grounds.iter().all(still_holds)) {
            return answer;
        }
        self.grounds.clear();
        let mut reached = self.spread(circuit, self.sources.clone(), true);
        while let Some(registers) = reached.take_if(|registers| !registers.is_empty()) {
            let count = registers.len();
            reached = self.spread(circuit, registers, false);
            reached.take_if(|later| later.len() == count);
        }
        *self.answer.insert(reached.is_none())
    }

    /// The registers whose next value is in doubt if `doubts` are: at one edge, or `for_ever`. None if a memory's is.
    fn spread(
        &mut self,
        circuit: &Simulator,
        mut doubts: Vec<Word>,
        for_ever: bool,
    ) -> Option<Vec<Word>> {
        doubts.iter().for_each(|&word| self.in_doubt[word] = true);
        let (mut registers, mut writes, mut done) = (Vec::new(), false, 0);
        while let Some(&word) = doubts.get(done) {
            done += 1;
            for number in 0..self.readers[word].len() {
                let reader = self.readers[word][number];
                let reached = match reader {
                    Reader::Node(node) if self.passes_on(circuit, node) => node,
                    Reader::Register { held } => {
                        registers.push(held);
                        if for_ever { held } else { word }
                    }
                    Reader::Write { enable } => {
                        writes |= self.sure(circuit, enable) != Some(0);
                        continue;
                    }
                    Reader::Node(_) => continue,
                };
                if !std::mem::replace(&mut self.in_doubt[reached], true) {
                    doubts.push(reached);
                }
            }
        }
        doubts.iter().for_each(|&word| self.in_doubt[word] = false);
        (!writes).then_some(registers)
    }

    /// The value of a word that is not in doubt.
    fn sure(&mut self, circuit: &Simulator, word: Word) -> Option<u64> {
        let value = (!self.in_doubt[word]).then(|| circuit.word(word))?;
        self.grounds.push((word, value));
        Some(value)
    }

    /// Of a node that has an operand in doubt.
    fn passes_on(&mut self, circuit: &Simulator, node: Word) -> bool {
        let netlist = circuit.netlist();
        let mut sure = |word| self.sure(circuit, word);
        let taken = match netlist.nodes[node] {
            Node::Operation(Operation::And, a, b) => return sure(a).or(sure(b)) != Some(0),
            Node::Operation(Operation::Or, a, b) => {
                return sure(a).or(sure(b)) != Some(netlist.masks[node]);
            }
            Node::Choice(condition, then, otherwise) => {
                sure(condition).map(|condition| if condition != 0 { then } else { otherwise })
            }
            Node::Case(subject, ref cases) => sure(subject).map(|subject| cases.taken_by(subject)),
            _ => None,
        };
        taken.is_none_or(|taken| self.in_doubt[taken])
    }
}
