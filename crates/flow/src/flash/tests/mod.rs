//! No test here can reach a board: devices are made up, and programmers are stand-ins or are
//! pointed at an address that USB does not have.

#[cfg(unix)]
mod programmers;

use super::usb::{Device, Place, checklist};
use super::{Programmer, choose};
use crate::board::Board;
use crate::board::usb::{FT232H, FT2232H};
use crate::system::System;
use crate::tools::{Program, Tool};

const V1: &str = "Alchitry Cu";
const V2: &str = "Alchitry Cu V2";
const STRANGER: &str = "Dual RS232-HS";

/// One FT2232H a product string, at addresses 10, 11 and so on.
fn plugged_in(products: &[&str]) -> Vec<Device> {
    let device = |(product, address): (&&str, u8)| Device {
        place: Place { bus: 3, address },
        id: FT2232H,
        product: product.to_string(),
    };
    products.iter().zip(10..).map(device).collect()
}

fn address_of(outcome: anyhow::Result<&Device>) -> Result<u8, String> {
    (outcome.map(|device| device.place.address)).map_err(|error| error.to_string())
}

/// A Cu's board, as if it answered to `product`.
fn board_called(product: &str) -> Board {
    let mut board = Board::load("cu").unwrap();
    board.usb.products = vec![product.into()];
    board
}

fn chosen(products: &[&str], wanted: &str, force: bool) -> Result<u8, String> {
    address_of(choose(
        &plugged_in(products),
        &board_called(wanted),
        None,
        force,
    ))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(words), "{error}");
}

#[test]
fn the_right_board_is_picked_from_among_others() {
    for force in [false, true] {
        assert_eq!(chosen(&[STRANGER, V2, V1], V1, force), Ok(12));
        assert_eq!(chosen(&[STRANGER, V2, V1], V2, force), Ok(11));
    }
}

#[test]
fn no_board_gets_the_checklist() {
    assert_refused(chosen(&[], V1, true), "cable");
    assert_refused(chosen(&[], V1, false), &checklist(System::HOST));
}

#[test]
fn the_other_version_is_refused_unless_forced() {
    assert_refused(chosen(&[V2], V1, false), "--board cu2-io or --board cu2");
    assert_refused(chosen(&[V1], V2, false), "--board cu-io or --board cu,");
    assert_eq!(chosen(&[STRANGER, V2], V1, true), Ok(11));
}

#[test]
fn an_unknown_board_is_refused_unless_forced() {
    for product in [STRANGER, "", "Alchitry Au"] {
        assert_refused(chosen(&[product], V1, false), "is no Alchitry Cu");
        assert_eq!(chosen(&[product], V1, true), Ok(10));
    }
}

#[test]
fn a_doubt_is_refused_even_when_forced() {
    for products in [[V1, V1], [V2, V2], [STRANGER, STRANGER]] {
        assert_refused(chosen(&products, V1, true), "unplug all but one");
    }
}

#[test]
fn a_place_settles_a_doubt() {
    let twins = plugged_in(&[V1, V1]);
    let at = |place: &str| address_of(choose(&twins, &board_called(V1), place.parse().ok(), false));
    assert_refused(at("nowhere"), "--usb BUS:DEVICE");
    assert_eq!(at("003:011"), Ok(11));
    assert_refused(at("3:12"), "(USB bus 3, device 10)");
}

#[test]
fn a_star_stands_for_the_rest_of_a_name() {
    assert_eq!(chosen(&[STRANGER, "Mine v1.0e"], "Mine*", false), Ok(11));
    assert_refused(chosen(&["Mine v1.0e"], "Mine", false), "is no Mine");
}

#[test]
fn a_board_that_is_known_to_have_another_chip_is_never_written_or_offered() {
    let mut little = Board::load("lp384").unwrap();
    let mut devices = plugged_in(&[V1, "Little Board"]);
    devices[1].id = FT232H;
    for product in ["Little Board", STRANGER] {
        little.usb.products = vec![product.into()];
        for force in [false, true] {
            let refusal = address_of(choose(&devices[..1], &little, None, force)).unwrap_err();
            assert!(
                refusal.contains("has another chip") && !refusal.contains("--force"),
                "{refusal}"
            );
            let picked = choose(&devices, &little, Some(devices[0].place), force);
            assert_refused(address_of(picked), "has another chip");
        }
    }
    for product in ["Little Board", "Misspelt"] {
        little.usb.products = vec![product.into()];
        assert_eq!(address_of(choose(&devices, &little, None, true)), Ok(11));
    }
}

#[test]
fn a_match_with_the_chosen_board_comes_before_a_built_in_board_of_that_name() {
    const LATTICE: &str = "Lattice FTUSB Interface Cable";
    for product in [LATTICE, "iCEBreaker V1.0e"] {
        assert_eq!(chosen(&[V1, STRANGER, product], product, false), Ok(12));
    }
    // That name does not tell the chip, so it is no reason to advise `--board icestick`.
    assert_refused(chosen(&[LATTICE], "Misspelt", false), "add --force");
    assert_eq!(chosen(&[LATTICE], "Misspelt", true), Ok(10));
    let (devices, stick) = (
        plugged_in(&[STRANGER, LATTICE]),
        Board::load("icestick").unwrap(),
    );
    assert_eq!(address_of(choose(&devices, &stick, None, false)), Ok(11));
}

#[test]
fn each_built_in_board_is_found_by_its_own_name_before_the_factorys() {
    let mut devices = plugged_in(&[V1, STRANGER, "iCEBreaker V1.0e", "UPduino v3.1"]);
    devices[3].id = FT232H;
    let found =
        |name, devices| address_of(choose(devices, &Board::load(name).unwrap(), None, false));
    assert_eq!(found("icebreaker", &devices), Ok(12));
    assert_eq!(found("icebreaker", &devices[..2]), Ok(11));
    assert_eq!(found("go-board", &devices), Ok(11));
    assert_eq!(found("upduino", &devices), Ok(13));
    assert_refused(found("icestick", &devices[2..]), "has another chip");
}

#[test]
fn each_system_names_the_board_as_its_programmers_can_find_it() {
    let path = "PCIROOT(0)#PCI(1400)#USBROOT(0)";
    #[rustfmt::skip]
    let systems = [
        (System::Linux, "020", " --busdev-num 20:7", "-d d:020/007"),
        (System::MacOs, "14", " --busdev-num 20:7", "-d d:020/007"),
        (System::MacOs, "00", "", "-d i:0x0403:0x6010"),
        (System::Windows, path, "", "-d i:0x0403:0x6010"),
    ];
    for (system, bus, for_loader, for_iceprog) in systems {
        let mut devices = plugged_in(&[V1, STRANGER]);
        devices[0].place = Place::on(system, bus, 7);
        let options = |tool| {
            let program = Program::new(tool, "unused".into());
            Programmer { program, system }.options(&devices[0])
        };
        assert_eq!(
            options(Tool::OpenFpgaLoader),
            format!("-b ice40_generic{for_loader} --write-flash --verify")
        );
        assert_eq!(options(Tool::Iceprog), for_iceprog);
        // A programmer that is told no place would take any board.
        let among = |devices| choose(devices, &board_called(V1), None, false).is_ok();
        assert!(among(&devices[..1]));
        assert_eq!(among(&devices), !for_loader.is_empty());
    }
}

#[test]
fn each_system_has_its_own_checklist() {
    let says = |system| ["udev", "Zadig", "macOS"].map(|word| checklist(system).contains(word));
    assert_eq!(says(System::Linux), [true, false, false]);
    assert_eq!(says(System::Windows), [false, true, false]);
    assert_eq!(says(System::MacOs), [false, false, true]);
    let linux = checklist(System::Linux);
    let for_everyone = linux.lines().find(|line| line.contains("uaccess"));
    assert!(!for_everyone.unwrap().contains("plugdev"));
}

#[test]
fn a_bitstream_that_is_cut_short_reaches_no_programmer() {
    let chip = board_called(V1).chip;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &crate::bitstream::made_up("", chip)[..4096]).unwrap();
    let programmer = Programmer {
        program: Program::new(Tool::Iceprog, "unused".into()),
        system: System::HOST,
    };
    let outcome = programmer.write(file.path(), chip, &plugged_in(&[V1])[0]);
    assert_refused(outcome.map_err(|error| error.to_string()), "has 4096 bytes");
}
