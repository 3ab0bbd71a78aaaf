//! Which of rust-hdl's widgets a block is. A probe tells no type, so it is known by its whole logic.

use std::sync::LazyLock;
use std::time::Duration;

use rust_hdl_core::prelude::*;
use rust_hdl_widgets::fifo::fifo_logic::{FIFOReadLogic, FIFOWriteLogic};
use rust_hdl_widgets::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// It has a test in `rtl_tests/hdl/widgets`.
    Sound,
    /// It is sound, and is made to take a signal from another clock.
    Crossing,
    /// It is printed as rust-hdl prints it, and runs only as Rust.
    Tristate,
    /// It is sound, and is printed as a plain register.
    Register,
    /// What is wrong with it, and what to use.
    Unfit(&'static str),
}

const SHOT: &str = "rust-hdl's `Shot` lasts one clock too long: use a `Timer`";
const PULSER: &str =
    "rust-hdl's `Pulser` lasts one clock too long: use a `Divider`, and a `Timer` for the pulse";
const TWO_CLOCK_FIFO: &str = "rust-hdl's FIFOs for two clocks give their memory its clock late in Rust, and not on the chip: \
    use `TwoClockFifo`, and `FIFOExpanderN` or `FIFOReducerN` to change the width";
const OPEN_DRAIN: &str = "rust-hdl's `OpenDrainBuffer` synthesizes to a pin that is stuck low: \
    give the circuit the ports `NAME`, `NAME_enable` and `NAME_in` for that pin, and keep `NAME` at 0";

pub(super) fn verdict(verilog: &Verilog) -> Option<Verdict> {
    static CATALOG: LazyLock<Vec<(Shape, Verdict)>> = LazyLock::new(catalog);
    let words = words_of(verilog);
    let found = CATALOG.iter().find(|(shape, _)| shape.fits(&words));
    found.map(|(_, verdict)| *verdict)
}

fn catalog() -> Vec<(Shape, Verdict)> {
    let order = WordOrder::LeastSignificantFirst;
    let spi = SPIConfig {
        clock_speed: 100,
        speed_hz: 1,
        cs_off: true,
        mosi_off: true,
        cpha: true,
        cpol: true,
    };
    let sound = [
        Shape::of(AutoReset::default()),
        Shape::of(EdgeDetector::new(true)),
        Shape::of(I2CTarget::default()),
        Shape::of(LFSRSimple::default()),
        Shape::of(PulseWidthModulator::<1>::default()),
        Shape::of(RegisterFIFO::<Bit>::default()),
        Shape::of(SPIMaster::<1>::new(spi)),
        Shape::of(SPIMasterDynamicMode::<1>::new(spi.into())),
        Shape::of(Strobe::<8>::new(100, 1.0)),
        Shape::of(SyncSender::<Bit>::default()),
        Shape::of(SynchronousFIFO::<Bit, 1, 2, 1>::default()),
        Shape::of(VectorSynchronizer::<Bit>::default()),
        Shape::of(DelayLine::<Bit, 1, 1>::default()).or(DelayLine::<Bit, 2, 1>::default()),
        Shape::of(FIFOExpanderN::<1, 2>::new(order)).or(FIFOExpanderN::<2, 4>::new(order)),
        Shape::of(FIFOReadLogic::<Bit, 1, 2, 1>::default())
            .or(FIFOReadLogic::<Bit, 2, 3, 1>::default()),
        Shape::of(FIFOReducer::<2, 1, true>::default()).or(FIFOReducer::<4, 2, true>::default()),
        Shape::of(FIFOReducerN::<2, 1>::new(order)).or(FIFOReducerN::<4, 2>::new(order)),
        Shape::of(FIFOWriteLogic::<Bit, 1, 2, 1>::default())
            .or(FIFOWriteLogic::<Bit, 2, 3, 1>::default()),
        Shape::of(MuxMasters::<1, 1>::default()).or(MuxMasters::<2, 1>::default()),
        Shape::of(MuxSlaves::<1, 1>::default()).or(MuxSlaves::<2, 1>::default()),
        Shape::of(SPISlave::<1>::new(spi)).or(SPISlave::<2>::new(spi)),
    ];
    let unfit = [
        (Shape::of(Shot::<1>::new(1, Duration::ZERO)), SHOT),
        (Shape::of(Pulser::new(100, 1.0, Duration::ZERO)), PULSER),
        (Shape::of(OpenDrainBuffer::default()), OPEN_DRAIN),
    ];
    let two_clock_fifos = [
        Shape::of(AsynchronousFIFO::<Bit, 1, 2, 1>::default()),
        Shape::of(CrossWidenFIFO::<1, 1, 2, 2, 1, 2>::default()),
        Shape::of(CrossNarrowFIFO::<2, 1, 2, 1, 1, 2>::default()),
    ];

    let tristate = Shape::of(TristateBuffer::<Bit>::default());
    let mut catalog = vec![
        (Shape::of(DFFWithInit::new(false)), Verdict::Register),
        (Shape::of(BitSynchronizer::default()), Verdict::Crossing),
        (Shape::of(SyncReceiver::<Bit>::default()), Verdict::Crossing),
        (
            tristate.or(TristateBuffer::<Bits<2>>::default()),
            Verdict::Tristate,
        ),
    ];
    catalog.extend(sound.map(|shape| (shape, Verdict::Sound)));
    catalog.extend(unfit.map(|(shape, cause)| (shape, Verdict::Unfit(cause))));
    catalog.extend(two_clock_fifos.map(|shape| (shape, Verdict::Unfit(TWO_CLOCK_FIFO))));
    catalog
}

/// A widget's logic, word by word, with `None` where it has one of its type's parameters.
struct Shape(Vec<Option<String>>);

impl Shape {
    fn of(sample: impl Logic) -> Self {
        Self(words_of(&sample.hdl()).into_iter().map(Some).collect())
    }

    /// Leaves open the words in which a second sample, with other parameters, differs.
    fn or(self, sample: impl Logic) -> Self {
        let pairs = self.0.into_iter().zip(words_of(&sample.hdl()));
        let shared = pairs.map(|(word, other)| word.filter(|word| *word == other));
        Self(shared.collect())
    }

    fn fits(&self, words: &[String]) -> bool {
        let mut pairs = self.0.iter().zip(words);
        self.0.len() == words.len()
            && pairs.all(|(known, word)| known.as_ref().is_none_or(|known| known == word))
    }
}

fn words_of(verilog: &Verilog) -> Vec<String> {
    let text = format!("{verilog:?}");
    text.split_whitespace().map(String::from).collect()
}
