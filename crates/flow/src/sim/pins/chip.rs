//! A compiled chip, loaded into this process. All the unsafe code of the pin engines is here.

use std::ffi::c_void;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use icecade_hdl::waveform::{Format, WaveformFile};
use icecade_models::pins::silicon::{Silicon, Time};
use libloading::Library;

use super::compile::{check_tools, compile};
use super::icestorm_text;
use super::power_up::HeldCycles;
use super::sleeper::with_sleeper;
use super::source::Source;
use super::{power_up, socket, unpack};
use crate::board::Board;
use crate::build;
use crate::payload::Mounted;
use crate::peripherals::kit::levels::Levels;
use crate::peripherals::kit::model::Nanos;
use crate::remark::remark;
use crate::tools::Tool;
use crate::verilog;

/// `Pins` in shim.cpp. Verilator keeps the low word first, as a little-endian `u128` does.
#[derive(Default)]
#[repr(C)]
struct Pins {
    outside: u128,
    driven: u128,
    high: u128,
}

type New = unsafe extern "C" fn(*mut Pins) -> *mut c_void;
type Run = unsafe extern "C" fn(*mut c_void, *mut Pins, u64) -> u64;
type Call = unsafe extern "C" fn(*mut c_void);
type WriteTrace = unsafe extern "C" fn(*mut TraceSink, *const u8, usize);
type Trace = unsafe extern "C" fn(*mut c_void, f64, WriteTrace, *mut TraceSink);

struct TraceSink {
    file: File,
    error: Option<io::Error>,
}

pub struct Chip {
    handle: *mut c_void,
    run: Run,
    delete: Call,
    /// `chip_trace` and `chip_flush`, which only a traced library has.
    tracing: Option<(Trace, Call)>,
    /// A leaked box, as the C++ side holds a pointer to it too.
    sink: Option<NonNull<TraceSink>>,
    pins: Pins,
    pull_ups: Levels,
    time: Time,
    /// So many of the oscillator's cycles make one of the design's.
    divider: u64,
    /// Keeps the functions above alive.
    _library: Library,
}

impl Chip {
    /// Builds and compiles whatever the cache lacks, and says so on standard error.
    pub(super) fn load(design: &Mounted, source: Source) -> Result<Self> {
        let board = &match source {
            Source::Bitstream => design.board.clone(),
            _ => power_up::clocked_by_the_engine(&design.board),
        };
        let mut chip = Self::at_power_up(design, board, source)?;
        let cycles = HeldCycles::of(design, board).before_time_starts;
        while chip.time.cycles < cycles {
            chip.run_cycles(Levels::default(), cycles - chip.time.cycles)?;
        }
        chip.time.cycles = 0;
        Ok(chip)
    }

    fn at_power_up(design: &Mounted, board: &Board, source: Source) -> Result<Self> {
        let what = format!("{} for {}", design.name, board.name);
        if source != Source::Bitstream {
            design
                .circuit
                .check_primitives("the verilog engine", |_| false)?;
            let (verilog, traced) = (
                verilog::emit(design, board)?,
                source == Source::TracedVerilog,
            );
            let verilog = if traced {
                verilog
            } else {
                with_sleeper(verilog, design)
            };
            return Self::of_verilog(&verilog, board, traced, &what);
        }
        // Before the long build, not after it.
        design
            .circuit
            .check_primitives("the bitstream engine", unpack::knows)?;
        check_tools()?;
        Tool::IceboxVlog.find()?;
        let path = build::bitstream(design, &|stage| remark!("{what}: {stage}"))?;
        Self::of_bitstream(&fs::read(path)?, board, &format!("the bitstream of {what}"))
    }

    pub fn of_verilog(verilog: &str, board: &Board, traced: bool, what: &str) -> Result<Self> {
        let verilog = power_up::with_hazards(verilog, board);
        let seated = socket::seat(&verilog, board, |pin| pin.port.clone())?;
        Self::open(
            &compile(&seated, traced, what)?,
            board,
            power_up::pull_ups(board),
        )
    }

    pub fn of_bitstream(bitstream: &[u8], board: &Board, what: &str) -> Result<Self> {
        let netlist = unpack::unpack(bitstream, board)?;
        let board = &netlist
            .clock_hz
            .map_or_else(|| board.clone(), |hz| board.clocked_directly_at(hz));
        let seated = socket::seat(&netlist.verilog, board, icestorm_text::port_of)?;
        Self::open(&compile(&seated, false, what)?, board, netlist.pull_ups)
    }

    fn open(path: &Path, board: &Board, pull_ups: Levels) -> Result<Self> {
        // SAFETY: the library is shim.cpp, whose functions have exactly these signatures.
        unsafe {
            let library = Library::new(path).with_context(|| {
                format!(
                    "cannot load {}: delete its folder, and it will be made anew",
                    path.display()
                )
            })?;
            let mut pins = Pins::default();
            Ok(Self {
                run: *library.get::<Run>("chip_run")?,
                delete: *library.get::<Call>("chip_delete")?,
                tracing: (library
                    .get::<Trace>("chip_trace")
                    .ok()
                    .zip(library.get::<Call>("chip_flush").ok()))
                .map(|(trace, flush)| (*trace, *flush)),
                handle: library.get::<New>("chip_new")?(&mut pins),
                sink: None,
                pins,
                pull_ups,
                time: Time::at_power_up(board.clock.oscillator_hz),
                divider: (board.clock.oscillator_hz / board.clock.hz).max(1).into(),
                _library: library,
            })
        }
    }

    fn run_cycles(&mut self, outside: Levels, limit: u64) -> Result<()> {
        self.pins.outside = outside.0;
        // SAFETY: the handle is alive, and the pins are borrowed only for the call.
        self.time.cycles += unsafe { (self.run)(self.handle, &mut self.pins, limit) };
        self.check_trace()
    }

    /// Fails if some part of the waveform could not be written.
    fn check_trace(&mut self) -> Result<()> {
        // SAFETY: the C++ side uses the sink only during a call, and none is under way.
        let error = self
            .sink
            .and_then(|mut sink| unsafe { sink.as_mut() }.error.take());
        error
            .map_or(Ok(()), Err)
            .context(Format::Vcd.cannot_write())
    }
}

impl Silicon for Chip {
    fn time(&self) -> Time {
        self.time
    }

    fn pull_ups(&self) -> Levels {
        self.pull_ups
    }

    fn driven(&self) -> Levels {
        Levels(self.pins.driven)
    }

    fn high(&self) -> Levels {
        Levels(self.pins.high)
    }

    fn settle(&mut self, outside: Levels) -> Result<()> {
        self.run_cycles(outside, 0)
    }

    fn run(&mut self, outside: Levels, deadline: Nanos) -> Result<()> {
        // An input moves only between the design's cycles, as on the engines that have no divider.
        match self.time.cycles % self.divider {
            0 => self.run_cycles(outside, self.time.cycles_until(deadline)),
            done => self.run_cycles(Levels(self.pins.outside), self.divider - done),
        }
    }

    fn is_traced(&self) -> bool {
        self.tracing.is_some()
    }

    fn trace_to(&mut self, WaveformFile { file, .. }: WaveformFile) -> Result<()> {
        unsafe extern "C" fn write(sink: *mut TraceSink, bytes: *const u8, length: usize) {
            // SAFETY: the shim passes back our sink, and a buffer of that length.
            let (sink, bytes) = unsafe { (&mut *sink, std::slice::from_raw_parts(bytes, length)) };
            if let Err(error) = sink.file.write_all(bytes) {
                sink.error = Some(error);
            }
        }
        if let (Some((trace, _)), None) = (self.tracing, self.sink) {
            let sink = self
                .sink
                .insert(Box::leak(Box::new(TraceSink { file, error: None })).into());
            // SAFETY: the sink is freed only after the handle.
            unsafe { trace(self.handle, self.time.period_ns, write, sink.as_ptr()) };
        }
        Ok(())
    }

    fn flush_trace(&mut self) -> Result<()> {
        if let (Some((_, flush)), Some(_)) = (self.tracing, self.sink) {
            // SAFETY: the handle is alive, and its trace is open.
            unsafe { flush(self.handle) };
        }
        self.check_trace()
    }
}

impl Drop for Chip {
    fn drop(&mut self) {
        // SAFETY: nothing uses the handle after this, and only the handle used the sink.
        unsafe {
            (self.delete)(self.handle);
            drop(self.sink.map(|sink| Box::from_raw(sink.as_ptr())));
        }
    }
}
