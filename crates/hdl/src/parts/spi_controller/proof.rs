//! A device that sees only the wires gets the byte that was sent, and its own byte arrives.

use icecade_flow::proof::Proof;

use crate::prelude::*;

const HALF_PERIOD_CYCLES: u16 = 3;

#[derive(LogicBlock, Default)]
struct Device {
    clock: Signal<In, Clock>,
    send: Signal<In, Bit>,
    data: Signal<In, Bits<8>>,
    miso: Signal<In, Bit>,
    spi: Vec<SpiController>,
    idle_level: Vec<Constant<Bit>>,
    /// The level to which `sck` goes as both ends sample.
    sampling_level: Vec<Constant<Bit>>,
    sent: Reg<Bits<8>>,
    edges: Reg<Bits<5>>,
    cycles_since_an_edge: Reg<Bits<3>>,
    /// The wires in the last cycle.
    sck_was_active: Reg<Bit>,
    mosi_was: Reg<Bit>,
    miso_was: Reg<Bit>,
    heard: Reg<Bits<8>>,
    said: Reg<Bits<8>>,
}

#[kernel]
impl Logic for Device {
    fn update(&mut self) {
        self.spi[0].send.next = self.send.val();
        self.spi[0].data.next = self.data.val();
        self.spi[0].miso.next = self.miso.val();
        let (sck, mosi) = (self.spi[0].sck.val(), self.spi[0].mosi.val());
        let is_active = sck != self.idle_level[0].val();
        let has_an_edge = is_active != self.sck_was_active.val();
        self.sck_was_active.next = is_active;
        self.mosi_was.next = mosi;
        self.miso_was.next = self.miso.val();

        let (mut heard, mut said) = (self.heard.val(), self.said.val());
        let edges = self.edges.val() + has_an_edge;
        self.cycles_since_an_edge.next += 1;
        if has_an_edge {
            assert!(self.cycles_since_an_edge.val() == HALF_PERIOD_CYCLES);
            self.cycles_since_an_edge.next = 1;
        }
        if has_an_edge && sck == self.sampling_level[0].val() {
            assert!(mosi == self.mosi_was.val());
            heard = cat!(heard[0..7], mosi);
            said = cat!(said[0..7], self.miso_was.val());
        }
        if self.spi[0].received.val() {
            assert!(edges == 16 && !is_active && self.spi[0].ready.val());
            assert!(heard == self.sent.val() && said == self.spi[0].answer.val());
        }
        self.heard.next = heard;
        self.said.next = said;
        self.edges.next = edges;
        if self.send.val() && self.spi[0].ready.val() {
            self.sent.next = self.data.val();
            self.edges.next = 0;
            self.cycles_since_an_edge.next = 0;
        }
    }
}

fn proof(mode: u8) -> Proof {
    Proof::of(Device {
        spi: vec![SpiController::new(HALF_PERIOD_CYCLES, mode)],
        idle_level: vec![Constant::new(mode >= 2)],
        sampling_level: vec![Constant::new(mode == 0 || mode == 3)],
        ..Device::default()
    })
}

#[test]
#[ignore = "needs yosys"]
fn an_spi_controller_exchanges_each_byte_in_every_mode() {
    (0..4).for_each(|mode| proof(mode).assert_holds());
}

#[test]
#[ignore = "needs yosys"]
fn an_spi_controller_that_sends_only_zeros_is_refuted() {
    proof(0).with_stuck("spi.0.mosi", 0).assert_fails();
}
