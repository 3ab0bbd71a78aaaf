//! Sends numbered lines of text.

use icecade_hdl::prelude::*;

use super::filler::Filler;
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
    pub(super) send: Signal<In, Bit>,
    pub(super) line: Signal<In, Bits<8>>,
    pub(super) value: Signal<In, Bits<16>>,
    pub(super) ready: Signal<Out, Bit>,
    pub(super) tx: Signal<Out, Bit>,
    job: DFF<Job>,
    place: DFF<Bits<PLACE_BITS>>,
    kept_value: DFF<Bits<16>>,
    /// By line, its place in `text`.
    starts: Rom<Bits<PLACE_BITS>, 8>,
    text: Rom<Bits<7>, PLACE_BITS>,
    filler: Filler,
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

impl Logic for LineSender {
    #[kernel]
    fn update(&mut self) {
        dff_setup!(self, clock, job, place, kept_value);
        clock!(self, clock, starts, text, uart);
        let job = self.job.q.val();
        self.starts.address.next = self.line.val();
        self.text.address.next = self.place.q.val();
        self.filler.code.next = self.text.data.val();
        self.filler.value.next = self.kept_value.q.val();
        self.uart.data.next = bit_cast::<8, 7>(self.filler.character.val());
        self.uart.send.next = job == Job::Send;
        self.tx.next = self.uart.line.val();
        self.ready.next = job == Job::Idle;

        match job {
            Job::Idle if self.send.val() => {
                self.kept_value.d.next = self.value.val();
                self.job.d.next = Job::FindLine;
            }
            Job::FindLine => {
                self.place.d.next = self.starts.data.val();
                self.job.d.next = Job::Fetch;
            }
            Job::Fetch => self.job.d.next = Job::Send,
            Job::Send if self.uart.ready.val() => {
                let is_last = self.text.data.val() == LINE_FEED;
                self.place.d.next = self.place.q.val() + 1;
                self.job.d.next = if is_last { Job::Idle } else { Job::Fetch };
            }
            Job::Idle | Job::Send => {}
        }
    }
}
