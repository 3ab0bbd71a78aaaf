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
    last_byte: DFF<Bits<8>>,
    warm_up: Timer,
    is_warm: DFF<Bit>,
    /// The inputs of the cycle before, which show what has changed.
    known_closed: DFF<Bits<CONTACTS>>,
    known_finding: DFF<Finding>,
    known_measurement: DFF<Measurement>,
    report_is_due: DFF<Bit>,
    owed: DFF<Bits<TOPICS>>,
    topic: DFF<Bits<5>>,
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
        dff_setup!(self, clock, last_byte, is_warm, report_is_due, owed, topic);
        clock!(self, clock, known_closed, known_finding, known_measurement);
        clock!(self, clock, receiver, warm_up, sender);
        self.tx.next = self.sender.tx.val();
        self.listen();
        self.choose_the_words(self.topic.q.val());

        let topic = self.topic.q.val();
        let mut owed = self.owed.q.val();
        self.sender.send.next = false;
        if self.report_is_due.q.val() {
            owed = owed | self.report_topics.val() | self.topics_of(self.closed.val());
            self.topic.d.next = GREETING.to_bits();
        } else if self.sender.ready.val() && self.is_warm.q.val() {
            self.sender.send.next = owed.get_bit(topic.index());
            owed = owed.replace_bit(topic.index(), false);
            self.topic.d.next = topic + 1;
        }
        self.owed.d.next = owed | self.news();
    }
}

#[kernel]
impl Reporter {
    fn listen(&mut self) {
        self.receiver.line.next = self.rx.val();
        if self.receiver.received.val() {
            self.last_byte.d.next = self.receiver.data.val();
        }
        self.hold.next = self.is_a_hold(self.last_byte.q.val());
        self.held_step.next = self.last_byte.q.val().get_bits::<STEP_BITS>(0);

        self.warm_up.tick.next = self.tick.val() && !self.is_warm.q.val();
        self.warm_up.restart.next = false;
        self.warm_up.limit.next = FIRST_REPORT_MS.into();
        if self.warm_up.expired.val() {
            self.is_warm.d.next = true;
        }
        let is_asked = self.receiver.received.val() && self.receiver.data.val() == ASK;
        self.report_is_due.d.next = is_asked || self.repeat.val() || self.warm_up.expired.val();
    }

    fn is_a_hold(&self, byte: Bits<8>) -> bool {
        byte >> STEP_BITS as u64 == HOLD >> STEP_BITS
    }

    fn topics_of(&self, contacts: Bits<CONTACTS>) -> Bits<TOPICS> {
        bit_cast::<TOPICS, CONTACTS>(contacts) << FIRST_CONTACT as u64
    }

    /// The topics on which something has just changed. The rise time wavers, so only a new level counts.
    fn news(&mut self) -> Bits<TOPICS> {
        let measurement = self.measurement.val();
        let known = self.known_measurement.q.val();
        self.known_closed.d.next = self.closed.val();
        self.known_finding.d.next = self.finding.val();
        self.known_measurement.d.next = measurement;

        let knob_moved = measurement.answers != known.answers || measurement.level != known.level;
        let is_told_to_hold =
            self.receiver.received.val() && self.is_a_hold(self.receiver.data.val());
        self.topics_of(self.closed.val() ^ self.known_closed.q.val())
            .replace_bit(LCD, self.finding.val() != self.known_finding.q.val())
            .replace_bit(KNOB, knob_moved)
            .replace_bit(HOLDING, is_told_to_hold)
    }

    fn choose_the_words(&mut self, topic: Bits<5>) {
        let finding = self.known_finding.q.val();
        let knob = self.known_measurement.q.val();
        let is_closed = (self.topics_of(self.known_closed.q.val())).get_bit(topic.index());
        let wording: Bits<3> = match topic.index() {
            LCD => finding.bus.into(),
            KNOB => bits::<3>(0).replace_bit(0, knob.answers),
            _ => bits::<3>(0).replace_bit(0, is_closed),
        };
        self.sender.line.next = bit_cast::<8, 5>(topic) << WORDING_BITS | bit_cast::<8, 3>(wording);
        self.sender.value.next = match topic.index() {
            LCD => bit_cast::<16, 7>(finding.address),
            KNOB => bit_cast::<16, 3>(knob.level) << 12 | bit_cast::<16, 12>(knob.rise),
            _ => bit_cast::<16, STEP_BITS>(self.held_step.val()),
        };
    }
}
