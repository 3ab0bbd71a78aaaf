//! Eight UART pairs that never pause. The LEDs show a sum of all that has arrived.

use icecade::prelude::*;

const PAIRS: usize = 8;

#[derive(LogicBlock, Default)]
pub struct Uarts {
    pub clock: Signal<In, Clock>,
    led: Signal<Out, Bits<8>>,
    pairs: [Pair; PAIRS],
}

impl Uarts {
    pub fn new() -> Self {
        let mut uarts = Self::default();
        for (number, pair) in (0..).zip(&mut uarts.pairs) {
            pair.message = Reg::new(31 * number);
        }
        uarts
    }
}

#[kernel]
impl Logic for Uarts {
    fn update(&mut self) {
        let mut total: Bits<8> = 0;
        for i in 0..PAIRS {
            total += self.pairs[i].checksum.val();
        }
        self.led.next = total;
    }
}

#[derive(LogicBlock, Default)]
struct Pair {
    clock: Signal<In, Clock>,
    checksum: Reg<Bits<8>, Out>,
    sender: UartTx,
    receiver: UartRx,
    message: Reg<Bits<8>>,
}

#[kernel]
impl Logic for Pair {
    fn update(&mut self) {
        self.sender.send(self.message.val());
        if self.sender.ready.val() {
            self.message.next += 1;
        }

        let sum = self.checksum.val();
        self.receiver.line.next = self.sender.line.val();
        if self.receiver.received.val() {
            self.checksum.next = sum.rotate_left(1) + self.receiver.data.val();
        }
    }
}
