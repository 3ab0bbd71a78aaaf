//! The serial port: the games' lines, and the link to a host, on one UART.

pub(crate) mod link;

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Ram;
use crate::hdl::parts::uart_rx::UartRx;
use crate::hdl::parts::uart_tx::UartTx;
use crate::rtl::composer::Stroke;
use crate::rtl::controls::HostControls;
use crate::rtl::note::Note;
use link::receiver::LinkReceiver;
use link::sender::LinkSender;

/// The FIFO holds 512 bytes. The top two bits of an address say which quarter it is in.
const ADDRESS_BITS: usize = 9;
const QUARTER_AT: usize = ADDRESS_BITS - 2;
const NEARLY_FULL_QUARTERS: u64 = 3;

/// Lines and frames enter one FIFO, each in a single burst from the composer, so they cannot mix.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Serial {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    pub(crate) stroke: Signal<In, Stroke>,
    pub(crate) lamps: Signal<In, Bits<4>>,
    pub(crate) note: Signal<In, Note>,
    pub(crate) status: Signal<In, Bits<8>>,
    pub(crate) look: Signal<In, Bits<3>>,
    pub(crate) asleep: Signal<In, Bit>,
    pub(crate) rx: Signal<In, Bit>,
    pub(crate) tx: Signal<Out, Bit>,
    pub(crate) host: Signal<Out, HostControls>,
    uart_rx: UartRx,
    receiver: LinkReceiver,
    sender: LinkSender,
    /// The head is written only while the queue is empty.
    #[default(Ram::skipping_collisions())]
    queue: Ram<Bits<8>, ADDRESS_BITS>,
    head: Reg<Bits<ADDRESS_BITS>>,
    tail: Reg<Bits<ADDRESS_BITS>>,
    /// The queue is not empty. That is a cycle late, as its data is.
    waiting: Reg<Bit>,
    /// A line is taken whole or not at all. The `rust` engine stops a game that outruns the port so far.
    line_fits: Reg<Bit>,
    printing: Reg<Bit>,
    uart_tx: UartTx,
}

impl Serial {
    pub(crate) fn new(clock_hz: u32) -> Self {
        Self {
            uart_rx: UartRx::new(clock_hz),
            uart_tx: UartTx::new(clock_hz),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Serial {
    fn update(&mut self) {
        self.uart_rx.line.next = self.rx.val();
        self.receiver.tick.next = self.tick.val();
        self.receiver.received.next = self.uart_rx.received.val();
        self.receiver.data.next = self.uart_rx.data.val();
        self.host.next = self.receiver.controls.val();

        // A frame waits for an empty queue, which leaves the lines all the room that they need.
        self.sender.wanted.next = self.receiver.controls.val().linked && !self.waiting.val();
        self.sender.stroke.next = self.stroke.val();
        self.sender.lamps.next = self.lamps.val();
        self.sender.note.next = self.note.val();
        self.sender.status.next = self.status.val();
        self.sender.look.next = self.look.val();
        self.sender.asleep.next = self.asleep.val();

        self.fill_the_queue();
        self.empty_the_queue();
    }
}

#[kernel]
impl Serial {
    fn fill_the_queue(&mut self) {
        let tail = self.tail.val();
        let quarters_used =
            tail[QUARTER_AT..ADDRESS_BITS] - self.head.val()[QUARTER_AT..ADDRESS_BITS];
        if self.stroke.val().line_begins {
            self.line_fits.next = quarters_used != NEARLY_FULL_QUARTERS;
        }
        self.printing.next = self.stroke.val().prints && self.line_fits.val();

        let writes = self.printing.val() || self.sender.write.val();
        self.queue.write_if(writes, tail, self.sender.data.val());
        if writes {
            self.tail.next += 1;
        }
    }

    fn empty_the_queue(&mut self) {
        let head = self.head.val();
        self.queue.read_address.next = head;
        self.waiting.next = head != self.tail.val();
        self.uart_tx.send.next = self.waiting.val();
        self.uart_tx.data.next = self.queue.read_data.val();
        if self.waiting.val() && self.uart_tx.ready.val() {
            self.head.next += 1;
        }
        self.tx.next = self.uart_tx.line.val();
    }
}
