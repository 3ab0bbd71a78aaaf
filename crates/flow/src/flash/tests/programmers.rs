//! What is made of a programmer's words. The stand-in is a shell script, so Windows cannot run these.

use std::path::Path;

use super::*;
use crate::bitstream;

/// The stand-in runs its bitstream's comment as a shell script, with the programmer's arguments.
fn stand_in(tool: Tool) -> Program {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cli/flow/stand-ins/programmer");
    Program::new(tool, path)
}

fn write_through_stand_in(tool: Tool, behaviour: &str) -> Result<(), String> {
    write(stand_in(tool), behaviour, &plugged_in(&[V1])[0])
}

fn write(program: Program, content: &str, device: &Device) -> Result<(), String> {
    let chip = board_called(V1).chip;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bitstream::made_up(&format!("{content}\n"), chip)).unwrap();
    let system = System::Linux;
    Programmer { program, system }
        .write(file.path(), chip, device)
        .map_err(|error| error.to_string())
}

const WRITTEN: &str = r"printf 'Writing: 50%%\rWriting: 100%%\nDone\n'";
const VERIFYING: &str = "echo 'Verifying write (May take time)'";

#[test]
fn each_programmer_is_pointed_at_the_chosen_device() {
    assert_refused(
        write_through_stand_in(Tool::OpenFpgaLoader, r#"echo "$@""#),
        "-b ice40_generic --busdev-num 3:10 --write-flash --verify bitstream.bin",
    );
    assert_refused(
        write_through_stand_in(Tool::Iceprog, r#"echo "$@""#),
        "-d d:003/010 bitstream.bin",
    );
}

#[test]
fn an_ft232h_is_another_cable() {
    let mut device = plugged_in(&["UPduino v3.1"]).remove(0);
    device.id = FT232H;
    assert_refused(
        write(stand_in(Tool::OpenFpgaLoader), r#"echo "$@""#, &device),
        "-c ft232 --busdev-num",
    );
}

#[test]
fn a_protected_flash_gets_the_command_that_unlocks_it() {
    let says = "echo \"Error: Can't erase flash: block protection is set\"; exit 1";
    let advice = write_through_stand_in(Tool::OpenFpgaLoader, says).unwrap_err();
    assert!(
        advice.contains("--verify --unprotect-flash") && !advice.contains("cable"),
        "{advice}"
    );
    assert_refused(
        write_through_stand_in(Tool::Iceprog, "exit 3"),
        "iceprog -d d:003/010 -p",
    );
}

#[test]
fn a_cu_that_cannot_be_opened_gets_the_vendors_loader_too() {
    let says = "echo 'unable to open ftdi device'; exit 1";
    assert_refused(
        write_through_stand_in(Tool::OpenFpgaLoader, says),
        "-b Cu --flash",
    );
}

#[test]
fn a_verified_write_is_believed() {
    let verified = format!("{WRITTEN}; {VERIFYING}; echo Done; echo 'Wait for CDONE DONE'");
    assert_eq!(
        write_through_stand_in(Tool::OpenFpgaLoader, &verified),
        Ok(())
    );
    assert_eq!(
        write_through_stand_in(Tool::Iceprog, "echo 'VERIFY OK' >&2"),
        Ok(())
    );
}

#[test]
fn no_other_write_is_believed() {
    let unverified = [
        (
            Tool::OpenFpgaLoader,
            format!("{WRITTEN}; {VERIFYING}; echo 'Verification failed at 512' >&2"),
        ),
        (
            Tool::OpenFpgaLoader,
            format!("{WRITTEN}; {VERIFYING}; echo Done; echo 'Wait for CDONE FAIL'"),
        ),
        (
            Tool::OpenFpgaLoader,
            format!("{WRITTEN}; {VERIFYING}; echo Done; exit 1"),
        ),
        (Tool::OpenFpgaLoader, format!("{WRITTEN}; {VERIFYING}")),
        (Tool::OpenFpgaLoader, WRITTEN.into()),
        (
            Tool::Iceprog,
            "echo 'Found difference between flash and file!'; exit 3".into(),
        ),
        (Tool::Iceprog, "exit 0".into()),
    ];
    for (tool, behaviour) in unverified {
        assert_refused(
            write_through_stand_in(tool, &behaviour),
            "did not verify the write",
        );
    }
}

#[test]
#[ignore = "needs openFPGALoader and iceprog"]
fn the_real_programmers_find_no_board_and_get_the_checklist() {
    // USB addresses end at 127.
    let nowhere = Device {
        place: Place {
            bus: 200,
            address: 200,
        },
        id: FT2232H,
        product: V1.into(),
    };
    for tool in [Tool::OpenFpgaLoader, Tool::Iceprog] {
        assert_refused(
            write(tool.find().unwrap(), "", &nowhere),
            "/etc/udev/rules.d/",
        );
    }
}
