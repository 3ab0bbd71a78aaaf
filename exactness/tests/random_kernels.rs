//! Each random block runs as Rust beside its printed circuit and its yosys netlist. Icarus then judges the Rust,
//! and our simulator both interpreted and compiled.

use std::fs;
use std::process::Command;
use std::rc::Rc;

use fastrand::Rng;
use icecade::prelude::*;
use icecade::testing::{Bench, verilog, with_netlist};
use icecade_hdl::netlist::{Compiler, FastSimulator, Netlist, Simulator};

const CYCLES: u64 = 200;

const FIVE: u64 = 5;
const TABLE: [u64; 2] = [1, 7];
const PRIMES: [i16; 4] = [2, -3, 257, -4_099];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, LogicState)]
enum Mode {
    Idle,
    Load,
    Run,
    Wait,
    Stop,
}

/// Neither this nor the next gives the variant's number.
impl From<Mode> for bool {
    fn from(mode: Mode) -> Self {
        matches!(mode, Mode::Idle | Mode::Wait)
    }
}

impl From<Mode> for Bits<6> {
    fn from(mode: Mode) -> Self {
        bits(61 - 13 * mode as u64)
    }
}

/// Its output lags by a pass of rust-hdl's simulator, and by no time on a chip.
#[derive(LogicBlock, Default)]
struct Delay<T: Synth> {
    from: Signal<In, T>,
    to: Signal<Out, T>,
}

impl<T: Synth> Logic for Delay<T> {
    #[kernel]
    fn update(&mut self) {
        self.to.next = self.from.val();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Packet {
    low: Bits<3>,
    mode: Mode,
    flag: bool,
    high: Bits<5>,
}

/// A part that is worked by its methods.
#[derive(LogicBlock, Default)]
struct Tally {
    clock: Signal<In, Clock>,
    #[command]
    more: Signal<In, Bits<8>>,
    sum: Reg<Bits<8>>,
}

#[kernel]
impl Logic for Tally {
    fn update(&mut self) {
        self.sum.next += self.more.val();
    }
}

#[kernel]
impl Tally {
    fn add(&mut self, amount: Bits<8>) {
        self.more.next = amount;
    }

    fn total(&self) -> Bits<8> {
        self.sum.val()
    }
}

#[kernel]
fn first_gap<const N: usize>(value: Bits<N>) -> Option<u8> {
    for place in 0..N {
        if !value[place] {
            return Some(place as u8);
        }
    }
    None
}

trait Draw {
    fn draw(random: &mut Rng) -> Self;
}

impl Draw for bool {
    fn draw(random: &mut Rng) -> Self {
        random.bool()
    }
}

impl Draw for Mode {
    fn draw(random: &mut Rng) -> Self {
        [Self::Idle, Self::Load, Self::Run, Self::Wait, Self::Stop][random.usize(..5)]
    }
}

impl<const N: usize> Draw for Bits<N> {
    /// Half the draws are all zeros or all ones but for a bit or so, since carries and signs turn there.
    fn draw(random: &mut Rng) -> Self {
        let (kind, odd_bit) = (random.u8(..8), [0, N - 1, N][random.usize(..3)]);
        (0..N).fold(Self::default(), |value, bit| {
            let level = if kind < 4 {
                (kind < 2) != (bit == odd_bit)
            } else {
                random.bool()
            };
            value.replace_bit(bit, level)
        })
    }
}

impl<const N: usize> Draw for Signed<N> {
    fn draw(random: &mut Rng) -> Self {
        signed_cast(Bits::draw(random))
    }
}

/// The ports of a block, each with its value as a Verilog literal.
#[derive(Clone, Default)]
struct Ports {
    depth: usize,
    inputs: Vec<(String, String)>,
    outputs: Vec<(String, String)>,
    declarations: String,
}

impl Probe for Ports {
    fn visit_start_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth += 1;
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let (list, kind) = match signal.kind() {
            AtomKind::InputParameter if self.depth == 1 => (&mut self.inputs, "reg"),
            AtomKind::OutputParameter if self.depth == 1 => (&mut self.outputs, "wire"),
            _ => return,
        };
        list.push((name.into(), format!("{:x}", signal.verilog())));
        self.declarations += &format!("{kind} [{}:0] {name};\n", signal.bits() - 1);
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.depth -= 1;
    }
}

impl Ports {
    fn of(block: &dyn Block) -> Self {
        let mut ports = Self::default();
        block.accept("top", &mut ports);
        ports
    }
}

type ClockPort<B> = fn(&mut B) -> &mut Signal<In, Clock>;

/// Returns the ports in each cycle, just before its rising edge.
fn run<B: Block>(block: B, clock: ClockPort<B>, stir: fn(&mut B, &mut Rng)) -> Vec<Ports> {
    let mut bench = Bench::new(block, clock);
    let mut random = Rng::with_seed(0);
    let cycle = |_| {
        stir(&mut bench, &mut random);
        clock(&mut bench).next = false.into();
        bench.settle();
        let ports = Ports::of(&*bench);
        bench.step();
        ports
    };
    (0..CYCLES).map(cycle).collect()
}

/// The ports in our simulator, with the inputs of `cycles`: first interpreted, and then once more compiled.
fn simulate(mut block: impl Block, cycles: &[Ports]) -> Vec<Ports> {
    let root = icecade_hdl::try_out(&mut block).unwrap().unwrap();
    let netlist = Rc::new(Netlist::of(&root).unwrap());
    let compiler = Compiler {
        cache: |_, open, fill| {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
            fill(folder.path()).and_then(|()| open(folder.path()))
        },
        complain: |error| panic!("{error:#}"),
    };
    let mut simulator = FastSimulator::new(Simulator::new(netlist.clone()), Vec::new(), compiler);
    let mut simulated = [cycles, cycles].concat();
    for (cycle, ports) in simulated.iter_mut().enumerate() {
        assert!(cycle != cycles.len() || simulator.compile());
        for (name, literal) in ports.inputs.iter().filter(|(name, _)| name != "clock") {
            let digits = literal.split_once('h').unwrap().1.as_bytes().rchunks(16);
            let word = |digits| u64::from_str_radix(str::from_utf8(digits).unwrap(), 16).unwrap();
            let (input, mut words) = (
                netlist.find(name).unwrap(),
                Vec::from_iter(digits.map(word)),
            );
            words.resize(input.words.len(), 0);
            simulator.set(input, &words);
        }
        for (name, literal) in &mut ports.outputs {
            let words = netlist.find(name).unwrap().words.iter().rev();
            let digits = words.map(|&word| format!("{:016x}", simulator.word(word)));
            *literal = format!("'h{}", String::from_iter(digits));
            literal.insert_str(0, &(4 * (literal.len() - 2)).to_string());
        }
        while simulator.run(1) == 0 {}
    }
    simulated
}

/// When the clock falls. A `Bench` leaves it high, and the simulator low.
#[derive(PartialEq)]
enum Fall {
    AfterNewInputs,
    BeforeNewInputs,
}

/// What Icarus says of the outputs that are not as in `cycles`. An undefined bit is a difference too.
fn differences_in_icarus(design: &str, cycles: &[Ports], fall: Fall) -> String {
    let all = cycles[0].inputs.iter().chain(&cycles[0].outputs);
    let connections: Vec<String> = all.map(|(name, _)| format!(".{name}({name})")).collect();
    let mut bench = format!(
        "module bench;\n{}top top ({});\ninitial begin\n",
        cycles[0].declarations,
        connections.join(", ")
    );
    for (cycle, ports) in cycles.iter().enumerate() {
        let inputs = ports.inputs.iter().filter(|(name, _)| name != "clock");
        bench.extend(inputs.map(|(name, value)| format!("{name} = {value};\n")));
        // To Verilog, a step from undefined to low would be a falling edge.
        bench += if cycle == 0 {
            "#1;\n"
        } else {
            "#1; clock = 0; #1;\n"
        };
        bench.extend(ports.outputs.iter().map(|(name, value)| {
            format!("if ({name} !== {value}) $display(\"cycle {cycle}: {name} is %h, not {value}\", {name});\n")
        }));
        bench += "clock = 1; #1;\n";
        if fall == Fall::BeforeNewInputs {
            bench += "clock = 0; #1;\n";
        }
    }
    bench += "$display(\"done\");\nend\nendmodule\n";

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bench.v"), bench + design).unwrap();
    let said = |program, arguments: &[&str]| {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert_eq!(
        said("iverilog", &["-g2001", "-Wall", "-o", "bench", "bench.v"]),
        ""
    );
    said("vvp", &["bench"])
        .strip_suffix("done\n")
        .expect("the run ends")
        .into()
}

macro_rules! compare {
    () => {
        pub fn cycles() -> Vec<Ports> {
            run(<Random>::new(), |block| &mut block.clock, Random::stir)
        }

        pub fn design() -> String {
            verilog(<Random>::new())
        }

        #[test]
        #[ignore = "needs yosys"]
        fn its_netlist_agrees() {
            with_netlist(|| drop(cycles()));
        }

        #[test]
        #[ignore = "needs iverilog"]
        fn icarus_agrees() {
            assert_eq!(
                differences_in_icarus(&design(), &cycles(), Fall::AfterNewInputs),
                ""
            );
        }

        pub fn simulated() -> Vec<Ports> {
            simulate(<Random>::new(), &cycles())
        }

        #[test]
        #[ignore = "needs iverilog"]
        fn icarus_agrees_with_our_simulator() {
            assert_eq!(
                differences_in_icarus(&design(), &simulated(), Fall::BeforeNewInputs),
                ""
            );
        }
    };
}

#[allow(warnings, clippy::all, reason = "random code is seldom sensible")]
mod generated {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/kernels.rs"));
}

#[test]
#[ignore = "needs iverilog"]
fn a_planted_fault_is_found() {
    use generated::seed_1::{cycles, design, simulated};
    let design = design().replace(" - ", " + ");
    for (cycles, fall) in [
        (cycles(), Fall::AfterNewInputs),
        (simulated(), Fall::BeforeNewInputs),
    ] {
        assert!(differences_in_icarus(&design, &cycles, fall).contains(", not "));
    }
}
