//! Each widget of the prelude is held to its Rust: random inputs go to it and to its netlist.

use std::collections::BTreeMap;
use std::fmt::Write;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::flow::tools::Tool;
use crate::prelude::*;
use crate::testing::{Bench, verilog, with_netlist};

const CYCLES: usize = 4_000;
/// For a quarter of the cycles each, an input keeps its value this long on average. So there are
/// glitches, and also time for a FIFO to fill or a transfer to end.
const CYCLES_PER_CHANGE: [u32; 4] = [1, 3, 12, 40];
const ORDERS: [WordOrder; 2] = [
    WordOrder::LeastSignificantFirst,
    WordOrder::MostSignificantFirst,
];

trait Random: Synth {
    fn random(source: &mut StdRng) -> Self;
}

impl Random for Bit {
    fn random(source: &mut StdRng) -> Self {
        source.random()
    }
}

impl<const N: usize> Random for Bits<N> {
    fn random(source: &mut StdRng) -> Self {
        (0..N).fold(Self::default(), |value, bit| {
            value.replace_bit(bit, source.random())
        })
    }
}

impl Random for Signed<8> {
    fn random(source: &mut StdRng) -> Self {
        signed(source.random_range(-127..=127))
    }
}

impl Random for Colour {
    fn random(source: &mut StdRng) -> Self {
        [Self::Black, Self::Red, Self::Blue, Self::White][source.random_range(0..4)]
    }
}

impl Random for Buttons {
    fn random(source: &mut StdRng) -> Self {
        Self {
            pads: Bits::random(source),
            select: source.random(),
            ..Self::default()
        }
    }
}

struct Shaker {
    source: StdRng,
    cycles_per_change: u32,
}

impl Shaker {
    fn any<T: Random>(&mut self, input: &mut Signal<In, T>) {
        if self.source.random_ratio(1, self.cycles_per_change) {
            input.next = T::random(&mut self.source);
        }
    }

    /// The length of an SPI transfer, in the low byte. Rust panics at one that outgrows the word.
    fn length(&mut self, input: &mut Signal<In, Bits<16>>, most: usize, flags: u64) {
        let flags = self.source.random::<u64>() & flags;
        input.next = bits(self.source.random_range(1..=most as u64) | flags);
    }
}

/// `advance` sets the inputs, and steps or settles.
fn shake<B: Block>(bench: impl FnOnce() -> Bench<B>, advance: impl Fn(&mut Bench<B>, &mut Shaker)) {
    with_netlist(|| {
        let (mut bench, mut shaker) = (bench(), shaker());
        for pace in CYCLES_PER_CHANGE {
            shaker.cycles_per_change = pace;
            (0..CYCLES / CYCLES_PER_CHANGE.len()).for_each(|_| advance(&mut bench, &mut shaker));
        }
    });
}

fn shaker() -> Shaker {
    Shaker {
        source: StdRng::seed_from_u64(1),
        cycles_per_change: 1,
    }
}

/// Shakes the named inputs of a widget that has a `clock`. `also` sets any others.
macro_rules! shake {
    ($widget:expr, [$($($input:ident).+),*] $(, $also:expr)?) => {
        shake(
            || Bench::new($widget, |widget| &mut widget.clock),
            |widget, _shaker| {
                $(_shaker.any(&mut widget.$($input).+);)*
                $($also(&mut **widget, _shaker);)?
                widget.step();
            },
        )
    };
}

#[test]
#[ignore = "needs yosys"]
fn registers() {
    shake!(DFF::<Bit>::default(), [d]);
    shake!(DFF::<Bits<65>>::default(), [d]);
    shake!(DFF::<Signed<8>>::default(), [d]);
    shake!(DFF::<Buttons>::default(), [d]);
    shake!(DFFWithInit::new(true), [d]);
    shake!(DFFWithInit::new(bits::<8>(0xA5)), [d]);
    shake!(DFFWithInit::new(Bits::<65>::mask()), [d]);
}

#[test]
#[ignore = "needs yosys"]
fn counters() {
    shake!(AutoReset::default(), []);
    shake!(LFSRSimple::default(), [strobe]);
    shake!(PulseWidthModulator::<1>::default(), [enable, threshold]);
    shake!(PulseWidthModulator::<8>::default(), [enable, threshold]);
    shake!(Strobe::<2>::new(300, 100.0), [enable]);
    shake!(Strobe::<8>::new(255, 1.0), [enable]);
    shake!(Strobe::<40>::new(1_000, 100.0), [enable]);
}

#[test]
#[ignore = "needs yosys"]
fn delay_lines() {
    shake!(DelayLine::<Bit, 1, 1>::default(), [data_in, delay]);
    shake!(DelayLine::<Colour, 2, 1>::default(), [data_in, delay]);
    shake!(DelayLine::<Bits<8>, 8, 3>::default(), [data_in, delay]);
    shake!(DelayLine::<Buttons, 5, 4>::default(), [data_in, delay]);
}

#[test]
#[ignore = "needs yosys"]
fn fifos() {
    fn fifo<T: Random, const N: usize, const NP1: usize, const BLOCK: u32>() {
        let fifo = SynchronousFIFO::<T, N, NP1, BLOCK>::default();
        shake!(fifo, [read, write, data_in]);
    }
    fifo::<Bit, 1, 2, 1>();
    fifo::<Bits<8>, 3, 4, 8>();
    fifo::<Bits<16>, 5, 6, 4>();
    fifo::<Buttons, 2, 3, 0>();
    shake!(RegisterFIFO::<Bit>::default(), [read, write, data_in]);
    shake!(RegisterFIFO::<Buttons>::default(), [read, write, data_in]);
}

#[test]
#[ignore = "needs yosys"]
fn changes_of_width() {
    macro_rules! between_fifos {
        ($($widget:expr),*) => { $(shake!($widget, [data_in, empty, full]);)* };
    }
    between_fifos!(
        FIFOReducer::<2, 1, false>::default(),
        FIFOReducer::<32, 16, true>::default()
    );
    for order in ORDERS {
        between_fifos!(
            FIFOReducerN::<4, 4>::new(order),
            FIFOReducerN::<3, 1>::new(order),
            FIFOReducerN::<48, 8>::new(order),
            FIFOExpanderN::<1, 2>::new(order),
            FIFOExpanderN::<8, 48>::new(order)
        );
    }
}

#[derive(LogicBlock, Default)]
struct Crossing<T: Synth> {
    clock: Signal<In, Clock>,
    sent: Signal<In, T>,
    send: Signal<In, Bit>,
    busy: Signal<Out, Bit>,
    received: Signal<Out, T>,
    is_new: Signal<Out, Bit>,
    widget: VectorSynchronizer<T>,
}

impl<T: Synth> Logic for Crossing<T> {
    #[kernel]
    fn update(&mut self) {
        self.widget.clock_in.next = self.clock.val();
        self.widget.clock_out.next = self.clock.val();
        self.widget.sig_in.next = self.sent.val();
        self.widget.send.next = self.send.val();
        self.busy.next = self.widget.busy.val();
        self.received.next = self.widget.sig_out.val();
        self.is_new.next = self.widget.update.val();
    }
}

#[test]
#[ignore = "needs yosys"]
fn synchronizers() {
    shake!(BitSynchronizer::default(), [sig_in]);
    shake!(EdgeDetector::new(true), [input_signal]);
    shake!(EdgeDetector::new(false), [input_signal]);
    shake!(SyncSender::<Bits<8>>::default(), [sig_in, ack_in, send]);
    shake!(SyncReceiver::<Bits<8>>::default(), [sig_cross, flag_in]);
    shake!(Crossing::<Bit>::default(), [sent, send]);
    shake!(Crossing::<Buttons>::default(), [sent, send]);
}

#[derive(LogicBlock, Default)]
struct Store<T: Synth, const N: usize> {
    clock: Signal<In, Clock>,
    from: Signal<In, Bits<N>>,
    to: Signal<In, Bits<N>>,
    write: Signal<In, Bit>,
    written: Signal<In, T>,
    read: Signal<Out, T>,
    widget: RAM<T, N>,
}

impl<T: Synth, const N: usize> Logic for Store<T, N> {
    #[kernel]
    fn update(&mut self) {
        self.widget.read_clock.next = self.clock.val();
        self.widget.write_clock.next = self.clock.val();
        self.widget.read_address.next = self.from.val();
        self.widget.write_address.next = self.to.val();
        self.widget.write_enable.next = self.write.val();
        self.widget.write_data.next = self.written.val();
        self.read.next = self.widget.read_data.val();
    }
}

/// With the first `filled` addresses given a word.
fn memories_of<T: Random, const N: usize>(filled: u64) {
    let mut source = shaker().source;
    let words = (0..filled).map(|address| (bits::<N>(address), T::random(&mut source)));
    let words: BTreeMap<_, _> = words.collect();
    shake(
        || Bench::unclocked(ROM::new(words.clone())),
        |rom, shaker| {
            shaker.any(&mut rom.address);
            rom.settle();
        },
    );
    shake!(SyncROM::new(words.clone()), [address]);
    let store = Store {
        widget: RAM::new(words),
        ..Store::default()
    };
    shake!(store, [from, to, write, written]);
}

#[test]
#[ignore = "needs yosys"]
fn memories() {
    memories_of::<Bit, 1>(2);
    memories_of::<Bits<4>, 2>(0);
    memories_of::<Buttons, 3>(5);
    memories_of::<Signed<8>, 4>(16);
    memories_of::<Bits<16>, 7>(100);
}

fn spi_in_mode<const N: usize>(cpha: bool, cpol: bool) {
    let config = |clock_speed| SPIConfig {
        clock_speed,
        speed_hz: 1,
        cs_off: cpol,
        mosi_off: cpha,
        cpha,
        cpol,
    };
    shake!(
        SPIMaster::<N>::new(config(12)),
        [data_outbound, start_send, continued_transaction, wires.miso],
        |spi: &mut SPIMaster<N>, shaker: &mut Shaker| shaker.length(&mut spi.bits_outbound, N, 0)
    );
    const MODE_BITS: u64 = 0x300;
    shake!(
        SPIMasterDynamicMode::<N>::new(config(12).into()),
        [data_outbound, start_send, continued_transaction, wires.miso],
        |spi: &mut SPIMasterDynamicMode<N>, shaker: &mut Shaker| {
            shaker.length(&mut spi.bits_outbound, N, MODE_BITS)
        }
    );
    shake!(
        SPISlave::<N>::new(config(40)),
        [data_outbound, start_send, continued_transaction, disabled],
        |spi: &mut SPISlave<N>, shaker: &mut Shaker| {
            shaker.length(&mut spi.bits, N, 0);
            shaker.any(&mut spi.wires.mosi);
            spi.wires.mclk.next ^= shaker.source.random_ratio(1, 5);
            spi.wires.msel.next ^= shaker.source.random_ratio(1, 100);
        }
    );
}

#[test]
#[ignore = "needs yosys"]
fn spi() {
    spi_in_mode::<1>(true, false);
    spi_in_mode::<5>(false, true);
    spi_in_mode::<8>(false, false);
    spi_in_mode::<33>(true, true);
}

fn spi_muxes_of<const N: usize, const A: usize>() {
    fn drive(wires: &mut SPIWiresSlave, shaker: &mut Shaker) {
        for input in [&mut wires.mosi, &mut wires.msel, &mut wires.mclk] {
            shaker.any(input);
        }
    }
    shake(
        || Bench::unclocked(MuxSlaves::<N, A>::default()),
        |mux, shaker| {
            shaker.any(&mut mux.sel);
            drive(&mut mux.from_master, shaker);
            (mux.to_slaves.iter_mut()).for_each(|wires| shaker.any(&mut wires.miso));
            mux.settle();
        },
    );
    shake(
        || Bench::unclocked(MuxMasters::<N, A>::default()),
        |mux, shaker| {
            shaker.any(&mut mux.sel);
            shaker.any(&mut mux.to_bus.miso);
            (mux.from_masters.iter_mut()).for_each(|wires| drive(wires, shaker));
            mux.settle();
        },
    );
}

#[test]
#[ignore = "needs yosys"]
fn spi_muxes() {
    spi_muxes_of::<1, 1>();
    spi_muxes_of::<3, 2>();
    spi_muxes_of::<4, 2>();
}

#[test]
#[ignore = "needs yosys"]
fn the_i2c_target() {
    shake!(
        I2CTarget::default(),
        [active, to_bus, write_enable],
        |target: &mut I2CTarget, shaker: &mut Shaker| {
            let (clock, data) = (&mut target.i2c.scl, &mut target.i2c.sda);
            clock.line_state.next ^= shaker.source.random_ratio(1, 3);
            // A change while the clock is high starts or stops a transfer, so it is rare.
            let cycles = if clock.line_state.next { 60 } else { 3 };
            data.line_state.next ^= shaker.source.random_ratio(1, cycles);
        }
    );
}

/// Our netlist simulator has no level for a pin that is let go, so Icarus runs this one.
fn tristate_buffer_of<const N: usize>() {
    #[derive(LogicBlock, Default)]
    struct Pair<const N: usize> {
        near: TristateBuffer<Bits<N>>,
        far: TristateBuffer<Bits<N>>,
    }
    impl<const N: usize> Logic for Pair<N> {
        fn update(&mut self) {
            Signal::<InOut, Bits<N>>::join(&mut self.near.bus, &mut self.far.bus);
        }
    }

    let (mut pair, mut shaker) = (Bench::unclocked(Pair::<N>::default()), shaker());
    let mut checks = String::new();
    for _ in 0..200 {
        let Pair { near, far } = &mut *pair;
        shaker.any(&mut near.write_data);
        shaker.any(&mut far.write_data);
        shaker.any(&mut near.write_enable);
        far.write_enable.next = !near.write_enable.next;
        pair.settle();
        let [near, far, read] = [
            pair.near.write_data.val(),
            pair.far.write_data.val(),
            pair.near.read_data.val(),
        ]
        .map(Bits::to_u64);
        let writes = u8::from(pair.near.write_enable.val());
        writeln!(
            checks,
            "near = {near}; far = {far}; writes = {writes}; #1 $write(\"%0d\", read === {read});"
        )
        .unwrap();
    }
    let bench = format!(
        "module bench; reg [{0}:0] near, far; reg writes; wire [{0}:0] bus, read;
         top one(.bus(bus), .write_enable(writes), .write_data(near), .read_data(read));
         top other(.bus(bus), .write_enable(!writes), .write_data(far), .read_data());
         initial begin #1 {checks} end endmodule\n",
        N - 1
    );
    let folder = tempfile::tempdir().unwrap();
    let source = bench + &verilog(TristateBuffer::<Bits<N>>::default());
    std::fs::write(folder.path().join("bench.v"), source).unwrap();
    let icarus = Tool::Iverilog.find().unwrap();
    (icarus.run(["-o", "bench", "bench.v"], folder.path(), "log")).unwrap();
    let verdicts = assert_cmd::Command::new(folder.path().join("bench")).assert();
    verdicts.success().stdout("1".repeat(200));
}

#[test]
#[ignore = "needs iverilog"]
fn tristate_buffers() {
    tristate_buffer_of::<1>();
    tristate_buffer_of::<16>();
}

#[test]
fn every_widget_of_the_prelude_is_shaken_here() {
    let (_, list) = include_str!("../../../crates/hdl/src/prelude.rs")
        .split_once("pub use rust_hdl_widgets::prelude::{")
        .unwrap();
    let (list, _) = list.split_once('}').unwrap();
    let words = |text: &'static str| text.split(|letter: char| !letter.is_alphanumeric());
    for widget in words(list).filter(|word| !word.is_empty()) {
        let is_here = words(include_str!("shaken.rs")).any(|word| word == widget);
        assert!(is_here, "`{widget}` has no test");
    }
}
