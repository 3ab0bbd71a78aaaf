//! openFPGALoader and iceprog: pointing them at one device, and judging what they say.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::usb::{self, Device, Place};
use crate::bitstream;
use crate::board::chip::Chip;
use crate::board::usb::FT232H;
use crate::remark::remark;
use crate::system::System;
use crate::system::signals::HeldSignals;
use crate::tools::{Outcome, Program, Tool};

const BITSTREAM: &str = "bitstream.bin";
const LINES_QUOTED: usize = 8;
/// What openFPGALoader and iceprog say when the device is gone, busy or forbidden.
const CANNOT_OPEN: [&str; 2] = [
    "unable to open ftdi device",
    "Can't find iCE FTDI USB device",
];

/// What openFPGALoader says of a flash that is write-protected. iceprog says nothing, and fails to verify.
const PROTECTED: &str = "block protection is set";

pub struct Programmer {
    pub(super) program: Program,
    pub(super) system: System,
}

impl Programmer {
    /// openFPGALoader comes first, since only it unlocks the SST26 flash of some boards.
    pub fn find(bitstream: &Path, device: &Device) -> Result<Self> {
        let system = System::HOST;
        let program = Tool::OpenFpgaLoader.find().or_else(|absence| {
            let absence = format!("{absence:#}");
            let iceprog = (Tool::Iceprog.find())
                .map_err(|_| anyhow!("{absence}{}", vendors_way(bitstream, device)))?;
            remark!("note: iceprog will write, though it cannot unlock every flash chip, since {absence}");
            anyhow::Ok(iceprog)
        })?;
        Ok(Self { program, system })
    }

    pub fn name(&self) -> &'static str {
        self.program.tool.name()
    }

    /// Writes a whole bitstream to the flash of this device alone. Succeeds only if it was read back and matched.
    pub fn write(&self, bitstream: &Path, chip: Chip, device: &Device) -> Result<()> {
        let content = std::fs::read(bitstream)
            .with_context(|| format!("cannot read {}", bitstream.display()))?;
        bitstream::check(&content, chip).map_err(|fault| {
            anyhow!(
                "nothing was written, since {} {fault}. Flash again, to build it anew",
                bitstream.display()
            )
        })?;
        // A copy, so that a build in another terminal cannot change it halfway.
        let _signals = HeldSignals::hold();
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        std::fs::write(folder.path().join(BITSTREAM), content)
            .with_context(|| format!("cannot write to {}", folder.path().display()))?;
        let outcome = self.program.attempt(
            self.options(device).split(' ').chain([BITSTREAM]),
            folder.path(),
            "programmer.log",
        )?;

        let name = self.name();
        ensure!(
            !CANNOT_OPEN.iter().any(|words| outcome.log.contains(words)),
            "{name} cannot open {device}:\n{}\n{}{}",
            last_words(&outcome),
            usb::checklist(self.system),
            vendors_way(bitstream, device)
        );
        let by_hand = |unlock| {
            format!(
                "{name} {} {unlock} \"{}\"",
                self.options(device),
                bitstream.display()
            )
        };
        ensure!(
            !outcome.log.contains(PROTECTED),
            "the flash of {device} is write-protected, so nothing was written. This unlocks it, and writes it:\n  {}",
            by_hand("--unprotect-flash")
        );
        let advice = match self.program.tool {
            Tool::Iceprog => format!(
                "the flash may be write-protected. Unlock it with `{}`, or install openFPGALoader, since iceprog \
                 cannot unlock every flash chip",
                by_hand("-p")
            ),
            _ => "use another cable or USB port".into(),
        };
        ensure!(
            outcome.status.success() && self.verified(&outcome.log),
            "{name} did not verify the write, so the board may not start ({}):\n{}\nFlash it \
             again. If this repeats, {advice}",
            outcome.status,
            last_words(&outcome)
        );
        Ok(())
    }

    /// A device whose place cannot be named is the only one attached: `choose` sees to that.
    pub(super) fn options(&self, device: &Device) -> String {
        let (Place { bus, address }, (vendor, product)) = (device.place, device.id);
        let cable = if device.id == FT232H { " -c ft232" } else { "" };
        let loader = |place: &str| format!("-b ice40_generic{cable}{place} --write-flash --verify");
        match (self.program.tool, device.place.can_be_named()) {
            (Tool::Iceprog, true) => format!("-d d:{bus:03}/{address:03}"),
            (Tool::Iceprog, false) => format!("-d i:{vendor:#06x}:{product:#06x}"),
            (_, true) => loader(&format!(" --busdev-num {bus}:{address}")),
            (_, false) => loader(""),
        }
    }

    /// openFPGALoader exits with 0 after a failed verification, so its words have to be read.
    fn verified(&self, log: &str) -> bool {
        match self.program.tool {
            Tool::Iceprog => log.contains("VERIFY OK"),
            _ => log.split_once("Verifying write").is_some_and(|(_, after)| {
                after.contains("Done") && !after.to_lowercase().contains("fail")
            }),
        }
    }
}

/// A line on Alchitry's own loader, which needs no other driver. Empty for another maker's board.
fn vendors_way(bitstream: &Path, device: &Device) -> String {
    let board = match device.product.as_str() {
        "Alchitry Cu" => "Cu",
        "Alchitry Cu V2" => "CuV2",
        _ => return String::new(),
    };
    format!(
        "\nAlchitry Labs can write it too, though it does not verify:\n  alchitry load --bin \"{}\" -b {board} --flash",
        bitstream.display()
    )
}

fn last_words(outcome: &Outcome) -> String {
    // A progress bar redraws its line after a carriage return.
    let lines = outcome
        .log
        .lines()
        .filter_map(|line| line.rsplit('\r').find(|part| !part.trim().is_empty()));
    let lines: Vec<String> = lines.map(|line| format!("  | {line}")).collect();
    lines[lines.len().saturating_sub(LINES_QUOTED)..].join("\n")
}
