//! Decides which line the serial port carries next, and obeys the bytes that arrive.

use icecade_hdl::prelude::*;

use super::knob_meter::Measurement;
use super::lcd_check::Finding;
use super::line_sender::LineSender;
use super::walk::STEP_BITS;
use crate::flow::board::Board;
use crate::hdl::parts::constant::constant;
use crate::hdl::parts::timer::Timer;
use crate::hdl::parts::uart_rx::UartRx;
use crate::selftest::plan::{CONTACTS, contact_names};
use crate::selftest::protocol;

/// What there is to speak of, in the order of a report.
const GREETING: usize = 0;
const LCD: usize = 1;
const KNOB: usize = 2;
const FIRST_CONTACT: usize = 3;
const READY: usize = FIRST_CONTACT + CONTACTS;
const HOLDING: usize = READY + 1;
const TOPICS: usize = 32;
/// A line's number is its topic, followed by so many bits that say which of that topic's lines it is.
const WORDING_BITS: u64 = 3;

/// By then the search for the LCD is over.
const FIRST_REPORT_MS: u64 = 100;
const ASK: u64 = protocol::ASK as u64;
const HOLD: u64 = protocol::HOLD as u64;

/// Keeps one bit for each topic on which it owes a line, and goes round those bits. So it needs no queue, and a
/// contact that never rests cannot crowd out the others. A line tells how things stand when its turn comes.
#[derive(LogicBlock, SmartDefault)]
pub(crate) struct Reporter {
    pub(crate) clock: Signal<In, Clock>,
    pub(crate) tick: Signal<In, Bit>,
    /// Sends the whole report again, for whoever has opened the port late.
    pub(crate) repeat: Signal<In, Bit>,
    pub(crate) closed: Signal<In, Bits<CONTACTS>>,
    pub(crate) finding: Signal<In, Finding>,
    pub(crate) measurement: Signal<In, Measurement>,
    pub(crate) rx: Signal<In, Bit>,
    pub(crate) tx: Signal<Out, Bit>,
    /// For the walk.
    pub(crate) hold: Signal<Out, Bit>,
    pub(crate) held_step: Signal<Out, Bits<STEP_BITS>>,
    receiver: UartRx,
    last_byte: Reg<Bits<8>>,
    warm_up: Timer,
    is_warm: Reg<Bit>,
    /// The inputs of the cycle before, which show what has changed.
    known_closed: Reg<Bits<CONTACTS>>,
    known_finding: Reg<Finding>,
    known_measurement: Reg<Measurement>,
    report_is_due: Reg<Bit>,
    owed: Reg<Bits<TOPICS>>,
    topic: Reg<Bits<5>>,
    sender: LineSender,
    /// What every report on this board has. The contacts that are closed come on top.
    #[default(constant(0_u64))]
    report_topics: Constant<Bits<TOPICS>>,
}

impl Reporter {
    pub(crate) fn new(board: &Board) -> Self {
        let mut topics: Vec<(usize, Vec<String>)> = vec![
            (GREETING, vec![protocol::greeting(board)]),
            (LCD, protocol::LCD_LINES.map(|(_, line)| line.into()).into()),
            (KNOB, protocol::KNOB_LINES.map(String::from).into()),
            (READY, vec![protocol::READY.into()]),
            (HOLDING, vec![protocol::HOLDING.into()]),
        ];
        for (topic, name) in (FIRST_CONTACT..).zip(contact_names()) {
            let wordings = [false, true].map(|closed| protocol::contact_line(&name, closed));
            topics.push((topic, wordings.into()));
        }
        let numbered = |(topic, wordings): (usize, _)| (topic << WORDING_BITS..).zip(wordings);
        let lines: Vec<_> = topics.into_iter().flat_map(numbered).collect();

        let if_fitted = |part, topic| u64::from(board.has(part)) << topic;
        let parts = if_fitted("lcd", LCD) | if_fitted("potentiometer", KNOB);
        Self {
            receiver: UartRx::new(board.clock.hz),
            sender: LineSender::new(&lines, board.clock.hz),
            report_topics: constant(1 << GREETING | parts | 1 << READY),
            ..Self::default()
        }
    }
}

#[kernel]
impl Logic for Reporter {
    fn update(&mut self) {
        let topic = self.topic.val();
        self.tx.next = self.sender.tx.val();
        self.listen();
        self.choose_the_words(topic);

        if self.report_is_due.val() {
            self.owed.next |= self.report_topics.val() | topics_of(self.closed.val());
            self.topic.next = GREETING;
        } else if self.sender.ready.val() && self.is_warm.val() {
            self.sender.send.next = self.owed.val()[topic];
            self.owed.next[topic] = false;
            self.topic.next += 1;
        }
        self.owed.next |= self.news();
    }
}

#[kernel]
impl Reporter {
    fn listen(&mut self) {
        self.receiver.line.next = self.rx.val();
        if self.receiver.received.val() {
            self.last_byte.next = self.receiver.data.val();
        }
        self.hold.next = is_a_hold(self.last_byte.val());
        self.held_step.next = self.last_byte.val()[0..STEP_BITS];

        let warms_up = self
            .warm_up
            .run(self.tick.val() && !self.is_warm.val(), FIRST_REPORT_MS);
        self.is_warm.next |= warms_up;
        let is_asked = self.receiver.received.val() && self.receiver.data.val() == ASK;
        self.report_is_due.next = is_asked || self.repeat.val() || warms_up;
    }

    /// The topics on which something has just changed. The rise time wavers, so only a new level counts.
    fn news(&mut self) -> Bits<TOPICS> {
        let measurement = self.measurement.val();
        let known = self.known_measurement.val();
        self.known_closed.next = self.closed.val();
        self.known_finding.next = self.finding.val();
        self.known_measurement.next = measurement;

        let mut news = topics_of(self.closed.val() ^ self.known_closed.val());
        news[LCD] = self.finding.val() != self.known_finding.val();
        news[KNOB] = measurement.answers != known.answers || measurement.level != known.level;
        news[HOLDING] = self.receiver.received.val() && is_a_hold(self.receiver.data.val());
        news
    }

    fn choose_the_words(&mut self, topic: Bits<5>) {
        let finding = self.known_finding.val();
        let knob = self.known_measurement.val();
        let is_closed = topics_of(self.known_closed.val())[topic];
        let (wording, value) = match topic.index() {
            LCD => (finding.bus as Bits<3>, finding.address as Bits<16>),
            KNOB => (knob.answers as Bits<3>, cat!(false, knob.level, knob.rise)),
            _ => (is_closed as Bits<3>, self.held_step.val() as Bits<16>),
        };
        self.sender.line.next = cat!(topic, wording);
        self.sender.value.next = value;
    }
}

#[kernel]
fn is_a_hold(byte: Bits<8>) -> bool {
    byte >> STEP_BITS == HOLD >> STEP_BITS
}

#[kernel]
fn topics_of(contacts: Bits<CONTACTS>) -> Bits<TOPICS> {
    (contacts as Bits<TOPICS>) << FIRST_CONTACT
}
