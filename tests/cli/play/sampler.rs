//! A circuit for the tests of `play`. It echoes its serial port, and prints what a page or a terminal might obey.

use icecade::prelude::*;

#[derive(LogicBlock, Default)]
struct Sampler {
    clock: Signal<In, Clock>,
    button_up: Signal<In, Bit>,
    switch: Signal<In, Bits<2>>,
    uart_rx: Signal<In, Bit>,
    uart_tx: Signal<Out, Bit>,
    led: Signal<Out, Bits<2>>,
    up: Debouncer,
    presses: Reg<Bits<8>>,
}

#[kernel]
impl Logic for Sampler {
    fn update(&mut self) {
        if self.up.is_pressed(self.button_up.val()) {
            self.presses.next += 1;
            println!("<b>up</b>\x1b[31m");
        }
        self.led.next = self.switch.val();
        self.uart_tx.next = self.uart_rx.val() && self.switch.val() != 3;
    }
}

fn main() -> std::process::ExitCode {
    icecade::main_with_circuit("sampler", Sampler::default)
}
