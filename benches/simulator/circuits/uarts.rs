//! Eight UART pairs that never pause. The LEDs show a sum of all that has arrived.

use icecade::prelude::*;

const PAIRS: usize = 8;

#[derive(LogicBlock, Default)]
pub struct Uarts {
    clock: Signal<In, Clock>,
    led: Signal<Out, Bits<8>>,
    pairs: [Pair; PAIRS],
}

impl Uarts {
    pub fn new() -> Self {
        let mut uarts = Self::default();
        for (number, pair) in (0..).zip(&mut uarts.pairs) {
            pair.message.q.next = bits(31 * number);
        }
        uarts
    }
}

#[kernel]
impl Logic for Uarts {
    fn update(&mut self) {
        let mut total: Bits<8> = 0.into();
        for i in 0..PAIRS {
            self.pairs[i].clock.next = self.clock.val();
            total = total + self.pairs[i].checksum.val();
        }
        self.led.next = total;
    }
}

#[derive(LogicBlock, Default)]
struct Pair {
    clock: Signal<In, Clock>,
    checksum: Signal<Out, Bits<8>>,
    sender: UartTx,
    receiver: UartRx,
    message: DFF<Bits<8>>,
    sum: DFF<Bits<8>>,
}

#[kernel]
impl Logic for Pair {
    fn update(&mut self) {
        dff_setup!(self, clock, message, sum);
        clock!(self, clock, sender, receiver);
        self.sender.send.next = true;
        self.sender.data.next = self.message.q.val();
        if self.sender.ready.val() {
            self.message.d.next = self.message.q.val() + 1;
        }

        let sum = self.sum.q.val();
        self.receiver.line.next = self.sender.line.val();
        if self.receiver.received.val() {
            self.sum.d.next = (sum << 1 | sum >> 7) + self.receiver.data.val();
        }
        self.checksum.next = sum;
    }
}
