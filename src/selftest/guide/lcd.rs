//! The LCD. The chip says what is on the bus, and the person what is on the glass.

use anyhow::Result;

use super::Visit;
use super::fault::Fault;
use crate::peripherals::lcd::{SCL, SDA, TextDisplay};
use crate::selftest::plan::LCD_TITLE;
use crate::selftest::protocol::Bus;

const BOTH: &[&str] = &[SDA, SCL];
const IF_STUCK: &str = "Look for a short circuit to ground on either side of the level shifter.";

pub(super) fn check(visit: &mut Visit) -> Result<()> {
    visit.remote.settle()?;
    if visit.remote.lcd.0 == Bus::Silent {
        (visit.person).have_done(
            "Nothing answers on its wires. If you have an LCD, make sure that it is plugged in.",
        )?;
        visit.remote.settle()?;
    }
    let (bus, address) = visit.remote.lcd;
    let mut parts = visit.board.parts.iter();
    let listed = parts.find_map(|part| part.as_a::<TextDisplay>()?.address);
    let (signals, symptom, cure): (&[&str], String, String) = match bus {
        Bus::Silent => (
            BOTH,
            "No LCD answers.".into(),
            "Check its four wires, which on most backpacks are GND, VCC, SDA and SCL in that order. The level shifter needs ground, 3.3 V and 5 V.".into(),
        ),
        Bus::Crossed => (
            BOTH,
            format!("SDA and SCL are crossed: the LCD answers at {address:#04X} with each in the other's role."),
            "Exchange their two wires.".into(),
        ),
        Bus::SdaLow => (&[SDA], "The bus is stuck: SDA is low.".into(), IF_STUCK.into()),
        Bus::SclLow => (&[SCL], "The bus is stuck: SCL is low.".into(), IF_STUCK.into()),
        Bus::BothLow => (
            BOTH,
            "The bus is stuck: SDA and SCL are both low.".into(),
            "A backpack or a level shifter without power pulls both down. Check their supplies.".into(),
        ),
        Bus::Answers if listed.is_some_and(|listed| listed != address) => (
            BOTH,
            format!("The LCD answers at {address:#04X}, and the board file names another address."),
            format!("Write `lcd_address = {address:#04X}` there, or delete that line."),
        ),
        Bus::Answers => return read_the_glass(visit, address),
    };
    visit.person.say(&symptom)?;
    (visit.faults).push(Fault::at(visit.board, signals, &symptom, &cure));
    Ok(())
}

fn read_the_glass(visit: &mut Visit, address: u8) -> Result<()> {
    let question = format!(
        "It answers at {address:#04X}, and its first line should read `{LCD_TITLE}`. If not, turn the trimmer on \
         its back from end to end. What do you see at best?"
    );
    let answers = ["ok", "blocks", "garbage", "nothing", "no-backlight"];
    let (symptom, cure) = match visit.person.choose(&question, &answers)? {
        "ok" => return Ok(()),
        "nothing" => (
            "The LCD shows nothing at any contrast.",
            "Most need 5 V, and stay blank on 3.3 V. Check VCC, and the backpack's sixteen solder joints.",
        ),
        "no-backlight" => (
            "The LCD's backlight is dark.",
            "Put the jumper on the two pins at the backpack's end.",
        ),
        _ => (
            "The backpack answers, but the LCD does not understand it.",
            "Check the backpack's sixteen solder joints. Its chip must have RS, RW, E and the backlight on P0 to P3, and D4 to D7 on P4 to P7. A backpack with another order will not do.",
        ),
    };
    (visit.faults).push(Fault::at(visit.board, BOTH, symptom, cure));
    Ok(())
}
