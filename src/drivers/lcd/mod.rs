//! A 16×2 HD44780 LCD behind a PCF8574 backpack.

pub(crate) mod i2c;

use icecade_hdl::prelude::*;

use crate::hdl::parts::memory::Table;
use crate::hdl::parts::synchronizer::Synchronizer;
use crate::rtl::address;
use crate::rtl::composer::Stroke;
use Stage::*;
use i2c::I2cWriter;

/// What one transfer clocks into the LCD: both halves of `code`, the high one only, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Order {
    code: Bits<8>,
    high_half: bool,
    low_half: bool,
}

/// The data sheet's start-up, one entry a millisecond, as a code and how many of its halves are sent.
const START_UP: [(u64, u8); 16] = [
    (0x30, 1), // eight-bit mode, three times, which works from any state
    PAUSE,
    PAUSE,
    PAUSE,
    PAUSE,
    PAUSE,
    (0x30, 1),
    (0x30, 1),
    (0x20, 1), // four-bit mode
    (0x28, 2), // two lines
    (0x08, 2), // display off
    (0x01, 2), // clear
    PAUSE,
    PAUSE,
    (0x06, 2), // move right after each character
    (0x0C, 2), // display on
];
const PAUSE: (u64, u8) = (0, 0);
const POWER_UP_MS: u64 = 41;
const GO_TO_FIRST_LINE: u64 = 0x80;
const GO_TO_SECOND_LINE: u64 = 0xC0;

const LAST_START_UP_STEP: u64 = START_UP.len() as u64 - 1;
const END_OF_FIRST_LINE: u64 = address::LINE_LENGTH - 1;
const END_OF_SECOND_LINE: u64 = 2 * address::LINE_LENGTH - 1;

/// The bytes of a transfer. Byte 1 lets RS settle, and the byte after each rise of E lets it fall, which is
/// when the LCD takes the half.
const ADDRESS_BYTE: u64 = 0;
const HIGH_HALF_BYTE: u64 = 2;
const LOW_HALF_BYTE: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    /// Transfers that clock nothing in, which find the backpack while the LCD comes up.
    PowerUp,
    StartUp,
    /// Moving the cursor to the start of a line.
    Place,
    Write,
}

/// One transfer after each sweep of the composer. A millisecond outlasts every command but `clear`, so counting
/// transfers is all the timing there is, and the LCD's busy flag is never read.
///
/// All 32 characters are rewritten every 34 ms, each picked from the sweep just before it is sent, so there is no
/// memory of the text. Any transfer that fails starts everything again, at the next address: that finds the
/// backpack, and brings back a display that was unplugged or upset.
#[derive(LogicBlock, Default)]
pub(crate) struct Lcd {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) step: Signal<In, Bit>,
    pub(crate) stroke: Signal<In, Stroke>,
    /// Turns the backlight off.
    pub(crate) asleep: Signal<In, Bit>,
    pub(crate) sda: Signal<In, Bit>,
    pub(crate) sda_low: Signal<Out, Bit>,
    pub(crate) scl_low: Signal<Out, Bit>,
    sda_sync: Synchronizer<Bit>,
    bus: I2cWriter,
    attempt: Reg<Bits<4>>,
    /// By attempt, the first byte of a transfer: the address, and a 0 for writing.
    addresses: Table<Bits<8>, 4>,
    stage: Reg<Stage>,
    /// The transfers of this stage so far, or the characters of both lines.
    count: Reg<Bits<6>>,
    /// These two hold still through a transfer, as no byte may change while it is being sent.
    character: Reg<Bits<7>>,
    lit: Reg<Bit>,
    start_up: Table<Order, 4>,
}

impl Lcd {
    /// With no `address`, it tries 0x20 to 0x27 and 0x38 to 0x3F.
    pub(crate) fn new(address: Option<u8>) -> Self {
        // The usual two, 0x27 and 0x3F, come first.
        let candidate =
            |attempt: u8| address.unwrap_or([0x27, 0x3F][usize::from(attempt % 2)] - attempt / 2);
        let order = |(code, halves): (u64, u8)| Order {
            code: bits(code),
            high_half: halves > 0,
            low_half: halves > 1,
        };
        Self {
            addresses: Table::new((0..16).map(|attempt| (candidate(attempt) << 1).to_bits())),
            start_up: Table::new(START_UP.map(order)),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Lcd {
    fn update(&mut self) {
        let stroke = self.stroke.val();
        self.addresses.address.next = self.attempt.val();
        self.start_up.address.next = self.count.val()[0..4];

        self.bus.sda.next = self.sda_sync.sample(self.sda.val());
        self.bus.step.next = self.step.val();
        self.bus.start.next = stroke.sweep_ends;
        self.bus.data.next = if self.bus.index.val() == ADDRESS_BYTE {
            self.addresses.data.val()
        } else {
            self.backpack_pins(self.order(), self.bus.index.val())
        };
        self.sda_low.next = self.bus.sda_low.val();
        self.scl_low.next = self.bus.scl_low.val();

        if !self.bus.busy.val() {
            self.lit.next = !self.asleep.val();
            if stroke.draws && stroke.address == self.count.val() as Bits<8> | address::TEXT {
                self.character.next = stroke.data;
            }
        }
        if self.bus.failed.val() {
            self.attempt.next += 1;
            self.begin(PowerUp);
        } else if self.bus.succeeded.val() {
            self.move_on(self.count.val());
        }
    }
}

#[kernel]
impl Lcd {
    fn order(&self) -> Order {
        let on_second_line = self.count.val() & address::LINE_LENGTH != 0;
        match self.stage.val() {
            PowerUp => Order::default(),
            StartUp => self.start_up.data.val(),
            Place if on_second_line => whole(GO_TO_SECOND_LINE),
            Place => whole(GO_TO_FIRST_LINE),
            Write => whole(self.character.val().zero_extend()),
        }
    }

    /// From the top: D7 to D4, the backlight, E, RW and RS.
    fn backpack_pins(&self, order: Order, byte: Bits<3>) -> Bits<8> {
        let half = if byte < LOW_HALF_BYTE {
            order.code[4..8]
        } else {
            order.code[0..4]
        };
        let enable = (order.high_half && byte == HIGH_HALF_BYTE)
            || (order.low_half && byte == LOW_HALF_BYTE);
        let (backlight, reads, is_text) = (self.lit.val(), false, self.stage.val() == Write);
        cat!(half, backlight, enable, reads, is_text)
    }

    fn move_on(&mut self, count: Bits<6>) {
        match self.stage.val() {
            PowerUp if count == POWER_UP_MS - 1 => self.begin(StartUp),
            StartUp if count == LAST_START_UP_STEP => self.begin(Place),
            Write if count == END_OF_SECOND_LINE => self.begin(Place),
            Place => self.stage.next = Write,
            Write if count == END_OF_FIRST_LINE => {
                self.count.next += 1;
                self.stage.next = Place;
            }
            _ => self.count.next += 1,
        }
    }

    fn begin(&mut self, stage: Stage) {
        self.stage.next = stage;
        self.count.next = 0;
    }
}

#[kernel]
fn whole(code: Bits<8>) -> Order {
    Order {
        code,
        high_half: true,
        low_half: true,
    }
}
