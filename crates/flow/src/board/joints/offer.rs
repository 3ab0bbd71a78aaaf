//! The names by which a plain circuit's ports can meet a board's pins.

use crate::board::Board;
use crate::board::pin_table::in_our_words;
use crate::peripherals::digits::SEGMENT_NAMES;
use crate::peripherals::kit::pin::{Count, Pin};
use crate::spelling::{nearest, offer_choices};

pub(super) struct Signal {
    pub(super) name: String,
    /// From bit 0.
    pub(super) pins: Vec<Pin>,
    /// One bit drives them all, as for a lamp of several LEDs.
    pub(super) is_one_light: bool,
}

pub(super) struct Offer {
    /// The signals of the board file, and then the buses that they make up.
    signals: Vec<Signal>,
    /// The single pins of the file's lists, such as `led_3`.
    members: Vec<Signal>,
}

impl Offer {
    pub(super) fn of(board: &Board) -> Self {
        let pins = board
            .pins
            .chunk_by(|one, next| one.role.name == next.role.name);
        let known = pins.filter(|pins| !pins[0].is_clock()).map(|pins| Signal {
            is_one_light: pins[0].role.count == Count::Several,
            ..Signal::new(pins[0].role.name.clone(), pins.into())
        });
        let extra = (board.extra.signals.iter())
            .map(|(name, pins)| Signal::new(name.clone(), pins.clone()));
        let mut signals: Vec<Signal> = known.chain(extra).collect();

        let lists = signals.iter().filter(|signal| signal.pins.len() > 1);
        let members = lists.flat_map(Signal::members).collect();
        let buses: Vec<Signal> = (signals.iter())
            .filter_map(|first| bus_from(first, &signals))
            .collect();
        signals.extend(buses);
        Self { signals, members }
    }

    pub(super) fn find(&self, name: &str) -> Option<&Signal> {
        (self.signals.iter().chain(&self.members)).find(|signal| signal.name == name)
    }

    /// For a name that it lacks: the nearest one, and all the choices.
    pub(super) fn hint(&self, typed: &str) -> String {
        let names: Vec<&str> = self.signals.iter().map(|signal| &*signal.name).collect();
        let translated = in_our_words(typed).filter(|name| self.find(name).is_some());
        let meant = translated.as_deref().or_else(|| nearest(typed, &names));
        offer_choices(meant, &self.choices().join(", "))
    }

    /// A bus stands for its single pins.
    pub(super) fn choices(&self) -> Vec<String> {
        let is_in_a_bus = |signal: &Signal| {
            let is_a_place =
                |ending: &str| ending.parse::<usize>().is_ok() || SEGMENT_NAMES.contains(&ending);
            let parts = signal
                .name
                .rsplit_once('_')
                .filter(|(_, ending)| is_a_place(ending));
            let bus = parts.and_then(|(bus, _)| self.find(bus));
            signal.pins.len() == 1 && bus.is_some_and(|bus| bus.pins.contains(&signal.pins[0]))
        };
        let word = |signal: &Signal| match signal.pins.len() {
            count if count > 1 && !signal.is_one_light => format!("{} ({count} bits)", signal.name),
            _ => signal.name.clone(),
        };
        (self.signals.iter().filter(|signal| !is_in_a_bus(signal)))
            .map(word)
            .collect()
    }
}

impl Signal {
    fn new(name: String, pins: Vec<Pin>) -> Self {
        Self {
            name,
            pins,
            is_one_light: false,
        }
    }

    fn members(&self) -> impl Iterator<Item = Self> {
        let member = |(index, pin): (usize, &Pin)| {
            Self::new(format!("{}_{index}", self.name), vec![pin.clone()])
        };
        self.pins.iter().enumerate().map(member)
    }
}

/// The bus `switch` if `first` is `switch_0`, and `segment` if it is `segment_a`.
fn bus_from(first: &Signal, signals: &[Signal]) -> Option<Signal> {
    let (bus, ending) = first.name.rsplit_once('_')?;
    let endings: Vec<String> = match ending {
        "0" => (0..signals.len())
            .map(|number| number.to_string())
            .collect(),
        "a" => SEGMENT_NAMES.map(String::from).into(),
        _ => return None,
    };
    let named = |name: &str| signals.iter().find(|signal| signal.name == name);
    let members = (endings.iter()).map_while(|ending| named(&format!("{bus}_{ending}")));
    let pins = members.flat_map(|member| member.pins.clone()).collect();
    named(bus).is_none().then(|| Signal::new(bus.into(), pins))
}
