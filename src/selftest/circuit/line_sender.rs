//! Sends numbered lines of text.

use icecade_hdl::prelude::*;

use super::filler::fill_in;
use crate::hdl::parts::memory::Rom;
use crate::hdl::parts::uart_tx::UartTx;

const PLACE_BITS: usize = 11;
const LINE_FEED: u64 = b'\n' as u64;

/// A ROM answers a cycle late, so there is a state in which to wait for each of the two.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Job {
    Idle,
    FindLine,
    Fetch,
    Send,
}

#[derive(LogicBlock, Default)]
pub(super) struct LineSender {
    pub(super) clock: Signal<In, Clock>,
    /// Takes `line`, and the `value` to fill it in with, if `ready`.
    #[command]
    pub(super) send: Signal<In, Bit>,
    pub(super) line: Signal<In, Bits<8>>,
    pub(super) value: Signal<In, Bits<16>>,
    pub(super) ready: Signal<Out, Bit>,
    pub(super) tx: Signal<Out, Bit>,
    job: Reg<Job>,
    place: Reg<Bits<PLACE_BITS>>,
    kept_value: Reg<Bits<16>>,
    /// By line, its place in `text`.
    starts: Rom<Bits<PLACE_BITS>, 8>,
    text: Rom<Bits<7>, PLACE_BITS>,
    uart: UartTx,
}

impl LineSender {
    /// Takes each line's number and its template.
    pub(super) fn new(lines: &[(usize, String)], clock_hz: u32) -> Self {
        let (mut starts, mut text) = ([Bits::default(); 256], String::new());
        for (number, template) in lines {
            starts[*number] = text.len().to_bits();
            text += &format!("{template}\r\n");
        }
        Self {
            starts: Rom::new(starts),
            text: Rom::new(text.bytes().map(|code| code.to_bits())),
            uart: UartTx::new(clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for LineSender {
    fn update(&mut self) {
        let job = self.job.val();
        self.starts.address.next = self.line.val();
        self.text.address.next = self.place.val();
        self.uart.data.next = fill_in(self.text.data.val(), self.kept_value.val()).zero_extend();
        self.uart.send.next = job == Job::Send;
        self.tx.next = self.uart.line.val();
        self.ready.next = job == Job::Idle;

        match job {
            Job::Idle if self.send.val() => {
                self.kept_value.next = self.value.val();
                self.job.next = Job::FindLine;
            }
            Job::FindLine => {
                self.place.next = self.starts.data.val();
                self.job.next = Job::Fetch;
            }
            Job::Fetch => self.job.next = Job::Send,
            Job::Send if self.uart.ready.val() => {
                let is_last = self.text.data.val() == LINE_FEED;
                self.place.next += 1;
                self.job.next = if is_last { Job::Idle } else { Job::Fetch };
            }
            Job::Idle | Job::Send => {}
        }
    }
}
