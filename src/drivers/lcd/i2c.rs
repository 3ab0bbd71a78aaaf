//! Writes to an I2C bus that has one master.

use icecade_hdl::prelude::*;

use Quarter::*;
use Symbol::*;

const LAST_BIT: u64 = 7;
const LAST_BYTE: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Symbol {
    Free,
    Start,
    Data,
    Acknowledge,
    Stop,
}

/// What the next step of a symbol does.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Quarter {
    LowerClock,
    SetData,
    RaiseClock,
    ReadBack,
}

/// Sends six bytes a transfer. It only ever pulls the lines low, and each symbol takes four steps:
///
/// ```text
/// quarter  0   1   2   3
/// SCL      \_______/-------
/// SDA      ====X===========    read back in quarter 3
/// ```
///
/// If SDA ever reads other than it should, the transfer fails and goes straight to its stop. That stop is
/// one clock pulse, so nine failed transfers also free a part that was left holding SDA low.
#[derive(LogicBlock, Default)]
pub(crate) struct I2cWriter {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    /// Begins a transfer, unless `busy`.
    pub(crate) start: Signal<In, Bit>,
    /// Which byte `data` must be. Byte 0 is the address.
    pub(crate) index: Reg<Bits<3>, Out>,
    pub(crate) data: Signal<In, Bits<8>>,
    pub(crate) busy: Signal<Out, Bit>,
    /// One of these is high for a cycle as a transfer ends.
    pub(crate) succeeded: Signal<Out, Bit>,
    pub(crate) failed: Signal<Out, Bit>,
    /// The line's level, synchronized.
    pub(crate) sda: Signal<In, Bit>,
    pub(crate) sda_low: Reg<Bit, Out>,
    pub(crate) scl_low: Reg<Bit, Out>,
    symbol: Reg<Symbol>,
    quarter: Reg<Quarter>,
    bits_sent: Reg<Bits<3>>,
}

#[kernel]
impl Logic for I2cWriter {
    fn update(&mut self) {
        let busy = self.symbol.val() != Free;
        self.succeeded.next = false;
        self.failed.next = false;

        if self.step.val() && busy {
            self.take_a_step(self.symbol.val());
        } else if self.step.val() {
            // SDA rising under a high SCL completes the stop.
            self.sda_low.next = false;
        }
        if self.failed.val() || self.succeeded.val() {
            self.symbol.next = Stop;
        }
        if self.start.val() && !busy && !self.sda_low.val() {
            self.bits_sent.next = 0;
            self.index.next = 0;
            self.symbol.next = Start;
        }

        self.busy.next = busy;
    }
}

#[kernel]
impl I2cWriter {
    fn take_a_step(&mut self, symbol: Symbol) {
        match self.quarter.val() {
            // Something holds SDA low, so no start can be made.
            LowerClock if symbol == Start && !self.sda.val() => self.failed.next = true,
            LowerClock => {
                // A start is SDA falling under a high SCL.
                self.scl_low.next = symbol != Start;
                self.quarter.next = SetData;
            }
            SetData => {
                // The highest bit goes first.
                let place = !self.bits_sent.val();
                self.sda_low.next = match symbol {
                    Data => !self.data.val()[place],
                    Acknowledge | Free => false,
                    Start | Stop => true,
                };
                self.quarter.next = RaiseClock;
            }
            RaiseClock => {
                self.scl_low.next = false;
                self.quarter.next = ReadBack;
            }
            ReadBack => {
                self.end_symbol(symbol);
                self.quarter.next = LowerClock;
            }
        }
    }

    fn end_symbol(&mut self, symbol: Symbol) {
        match symbol {
            Start => self.symbol.next = Data,
            Data => {
                self.failed.next = self.sda.val() == self.sda_low.val();
                self.bits_sent.next += 1;
                if self.bits_sent.val() == LAST_BIT {
                    self.symbol.next = Acknowledge;
                }
            }
            Acknowledge => {
                let acknowledged = !self.sda.val();
                self.failed.next = !acknowledged;
                self.succeeded.next = acknowledged && self.index.val() == LAST_BYTE;
                self.index.next += 1;
                self.symbol.next = Data;
            }
            Stop | Free => self.symbol.next = Free,
        }
    }
}
