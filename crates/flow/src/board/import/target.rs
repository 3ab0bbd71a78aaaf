//! What a pin file leaves unsaid: the chip, and which ball each of its places is.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};

use super::Wishes;
use super::pin_file::{Assignment, Format, quoted};
use crate::board::{BUILT_IN, Board, Chip};
use crate::peripherals::kit::pin::Pull;
use crate::spelling::suggest;
use crate::wrong_call::WrongCall;

const CU_CONNECTORS: &str = include_str!("cu_connectors.txt");
/// The built-in boards that are a Cu, and its version.
const CUS: [(&str, u8); 4] = [("cu", 1), ("cu-io", 1), ("cu2", 2), ("cu2-io", 2)];
/// What holds for a board whatever is wired to it.
const BORROWED_KEYS: [&str; 6] = [
    "clock_divider",
    "usb_id",
    "usb_product",
    "ground",
    "supply_3v3",
    "supply_5v",
];

pub(super) struct Target {
    pub(super) chip: Chip,
    /// The board of `--like`.
    pub(super) model: Option<Board>,
}

impl Target {
    /// `balls` are those that the files name outright.
    pub(super) fn of(wishes: &Wishes, has_acf: bool, balls: &[&str]) -> Result<Self> {
        let model = wishes.like.as_deref().map(built_in).transpose()?;
        if has_acf && model.as_ref().and_then(cu_version).is_none() {
            bail!(WrongCall(
                "an .acf names the pins of a Cu's connectors, and those differ by version: add `--like cu` for a \
                 Cu V1 (50-pin connectors), or `--like cu2` for a V2"
                    .into()
            ));
        }
        let chip = match &model {
            Some(model) => model.chip,
            None => chip(wishes, balls)?,
        };
        Ok(Self { chip, model })
    }

    /// `None` if the chip has no such pin for a design.
    pub(super) fn ball(&self, pin: &Assignment, format: Format) -> Result<Option<&'static str>> {
        let version = self.model.as_ref().and_then(cu_version);
        let (Format::Acf, Some(version)) = (format, version) else {
            return Ok(self.chip.balls().find(|ball| *ball == pin.place));
        };
        if let Some(pinout) = pin.traits.pinout.filter(|pinout| *pinout != version) {
            bail!(
                "this pin is for the connectors of a V{pinout}, and `--like` names a Cu V{version}"
            );
        }
        // Alchitry Labs 1 names the serial lines from the computer's side, and Labs 2 from the chip's. The port's
        // own name is the chip's in both.
        let port = pin.port.to_lowercase();
        let place = match pin.place.as_str() {
            "USB_TX" if port.ends_with("rx") => "USB_RX",
            "USB_RX" if port.ends_with("tx") => "USB_TX",
            place => place,
        };
        let mut connectors = cu_connectors(version);
        let (_, ball) = connectors
            .find(|(name, _)| *name == place)
            .with_context(|| {
                format!(
                    "{} is no pin of a Cu V{version}: check `--like`",
                    quoted(place)
                )
            })?;
        Ok(Some(ball))
    }

    /// Whether the model drains this ball in place of a pull-down. Only it knows that the contact there can bear that.
    pub(super) fn emulates_a_pull_down(&self, ball: &str) -> bool {
        let mut pins =
            (self.model.iter()).flat_map(|model| model.pins.iter().chain(model.extra.pins()));
        pins.any(|pin| pin.ball == ball && pin.pull == Pull::EmulatedDown)
    }

    /// The lines of the model's own file that carry over.
    pub(super) fn borrowed_lines(&self) -> impl Iterator<Item = &'static str> {
        let is_model = |name: &str| self.model.as_ref().is_some_and(|model| model.name == name);
        let text = BUILT_IN.iter().find(|(name, _)| is_model(name));
        let is_borrowed = |line: &&str| BORROWED_KEYS.iter().any(|key| line.starts_with(key));
        text.map_or("", |(_, text)| text)
            .lines()
            .filter(is_borrowed)
    }
}

fn built_in(name: &str) -> Result<Board> {
    if !Board::names().any(|known| known.eq_ignore_ascii_case(name)) {
        let hint = suggest(name, Board::names());
        bail!(WrongCall(format!(
            "`--like` knows no board `{name}`: {hint}"
        )));
    }
    Board::load(name)
}

fn cu_version(board: &Board) -> Option<u8> {
    let cu = CUS.iter().find(|(name, _)| *name == board.name);
    cu.map(|(_, version)| *version)
}

/// Each name, and its ball.
pub(super) fn cu_connectors(version: u8) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = CU_CONNECTORS
        .lines()
        .filter_map(|line| line.split_once(' '));
    let ours = lines.filter(move |(versions, _)| versions.contains(&version.to_string()));
    ours.flat_map(|(_, pairs)| pairs.split(' ').filter_map(|pair| pair.split_once('=')))
}

/// The chip that the options name. Without both of them, the error lists those that fit the file best.
fn chip(wishes: &Wishes, balls: &[&str]) -> Result<Chip> {
    let mut devices = Vec::from_iter(Chip::devices().map(|device| (device.to_owned(), device)));
    if let Some(wish) = &wishes.device {
        // As it is printed on the chip, it starts with the family's name.
        let wish = wish.trim().to_lowercase();
        keep(&mut devices, "device", wish.trim_start_matches("ice40"))?;
    }
    let named = devices
        .iter()
        .flat_map(|(_, device)| Chip::by_package_names(device));
    let mut named = Vec::from_iter(named);
    match &wishes.package {
        Some(wish) => keep(&mut named, "package", wish.trim())?,
        None => named.retain(|(name, chip)| name == chip.package),
    }
    let mut chips = Vec::from_iter(named.into_iter().map(|(_, chip)| chip));
    if wishes.device.is_some() && wishes.package.is_some() {
        return Ok(chips[0]);
    }
    chips.sort_by_key(|chip| (chip.device, chip.package));
    chips.dedup();
    let found = |chip: &Chip| chip.balls().filter(|ball| balls.contains(ball)).count();
    let most = chips.iter().map(found).max().unwrap_or_default();
    let best = chips.iter().filter(|chip| found(chip) == most);
    let options =
        |chip: &Chip| format!("\n    --device {} --package {}", chip.device, chip.package);
    bail!(WrongCall(format!(
        "a pin file does not name its chip: add `--like` and a board from `icecade list`, or else the device and \
         the package that are printed on the chip. These fit its balls best:{}",
        best.map(options).collect::<String>()
    )))
}

/// Keeps the choices that have the wished name, and fails if there is none.
fn keep<T>(choices: &mut Vec<(String, T)>, what: &str, wish: &str) -> Result<()> {
    let is_wished = |(name, _): &(String, T)| name.eq_ignore_ascii_case(wish);
    if !choices.iter().any(is_wished) {
        let known = BTreeSet::from_iter(choices.iter().map(|(name, _)| name.as_str()));
        let hint = suggest(wish, known);
        bail!(WrongCall(format!(
            "there is no such {what} as `{wish}`: {hint}"
        )));
    }
    choices.retain(is_wished);
    Ok(())
}
