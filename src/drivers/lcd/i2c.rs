//! Writes to an I2C bus that has one master.

use icecade_hdl::prelude::*;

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
    pub(crate) index: Signal<Out, Bits<3>>,
    pub(crate) data: Signal<In, Bits<8>>,
    pub(crate) busy: Signal<Out, Bit>,
    /// One of these is high for a cycle as a transfer ends.
    pub(crate) succeeded: Signal<Out, Bit>,
    pub(crate) failed: Signal<Out, Bit>,
    /// The line's level, synchronized.
    pub(crate) sda: Signal<In, Bit>,
    pub(crate) sda_low: Signal<Out, Bit>,
    pub(crate) scl_low: Signal<Out, Bit>,
    symbol: DFF<Symbol>,
    quarter: DFF<Quarter>,
    bits_sent: DFF<Bits<3>>,
    bytes_sent: DFF<Bits<3>>,
    pulls_sda: DFF<Bit>,
    pulls_scl: DFF<Bit>,
}

#[kernel]
impl Logic for I2cWriter {
    fn update(&mut self) {
        dff_setup!(self, clock, symbol, quarter, bits_sent);
        dff_setup!(self, clock, bytes_sent, pulls_sda, pulls_scl);
        let busy = self.symbol.q.val() != Symbol::Free;
        self.succeeded.next = false;
        self.failed.next = false;

        if self.step.val() && busy {
            self.take_a_step(self.symbol.q.val());
        } else if self.step.val() {
            // SDA rising under a high SCL completes the stop.
            self.pulls_sda.d.next = false;
        }
        if self.failed.val() || self.succeeded.val() {
            self.symbol.d.next = Symbol::Stop;
        }
        if self.start.val() && !busy && !self.pulls_sda.q.val() {
            self.bits_sent.d.next = 0.into();
            self.bytes_sent.d.next = 0.into();
            self.symbol.d.next = Symbol::Start;
        }

        self.busy.next = busy;
        self.index.next = self.bytes_sent.q.val();
        self.sda_low.next = self.pulls_sda.q.val();
        self.scl_low.next = self.pulls_scl.q.val();
    }
}

#[kernel]
impl I2cWriter {
    fn take_a_step(&mut self, symbol: Symbol) {
        match self.quarter.q.val() {
            // Something holds SDA low, so no start can be made.
            Quarter::LowerClock if symbol == Symbol::Start && !self.sda.val() => {
                self.failed.next = true
            }
            Quarter::LowerClock => {
                // A start is SDA falling under a high SCL.
                self.pulls_scl.d.next = symbol != Symbol::Start;
                self.quarter.d.next = Quarter::SetData;
            }
            Quarter::SetData => {
                // The highest bit goes first.
                let place = !self.bits_sent.q.val();
                self.pulls_sda.d.next = match symbol {
                    Symbol::Data => !self.data.val().get_bit(place.index()),
                    Symbol::Acknowledge | Symbol::Free => false,
                    Symbol::Start | Symbol::Stop => true,
                };
                self.quarter.d.next = Quarter::RaiseClock;
            }
            Quarter::RaiseClock => {
                self.pulls_scl.d.next = false;
                self.quarter.d.next = Quarter::ReadBack;
            }
            Quarter::ReadBack => {
                self.end_symbol(symbol);
                self.quarter.d.next = Quarter::LowerClock;
            }
        }
    }

    fn end_symbol(&mut self, symbol: Symbol) {
        match symbol {
            Symbol::Start => self.symbol.d.next = Symbol::Data,
            Symbol::Data => {
                self.failed.next = self.sda.val() == self.pulls_sda.q.val();
                self.bits_sent.d.next = self.bits_sent.q.val() + 1;
                if self.bits_sent.q.val() == LAST_BIT {
                    self.symbol.d.next = Symbol::Acknowledge;
                }
            }
            Symbol::Acknowledge => {
                let acknowledged = !self.sda.val();
                self.failed.next = !acknowledged;
                self.succeeded.next = acknowledged && self.bytes_sent.q.val() == LAST_BYTE;
                self.bytes_sent.d.next = self.bytes_sent.q.val() + 1;
                self.symbol.d.next = Symbol::Data;
            }
            Symbol::Stop | Symbol::Free => self.symbol.d.next = Symbol::Free,
        }
    }
}
