//! The exported Quartus project, played at the DE1-SoC's own ports.

use super::{board, mounted, wait};
use crate::flow::board::Board;
use crate::flow::quartus::{ENTITY, project};
use crate::panel::control::{Button, Control};
use crate::peripherals::kit::pin::{Direction, Pin};
use crate::sim::engine::Engine;
use crate::sim::pins::{Chip, PinEngine, Setup};

/// The project inside a `top` that stands for the package: each ball meets the port that the `.qsf` puts there.
fn in_its_package(verilog: &str, qsf: &str, board: &Board) -> String {
    let (mut ports, mut wires) = (Vec::new(), String::new());
    for pin in &board.pins {
        let Pin { port, ball, .. } = pin;
        let place = format!("set_location_assignment PIN_{ball} -to ");
        let inner = qsf
            .lines()
            .find_map(|line| line.strip_prefix(&place))
            .unwrap();
        let (direction, to, from) = match pin.direction() {
            Direction::In => ("input", format!("chip_{inner}"), port.clone()),
            _ => ("output", port.clone(), format!("chip_{inner}")),
        };
        ports.push(format!("{direction} {port}"));
        wires += &format!("assign {to} = {from};\n");
    }

    let (_, entity) = verilog.split_once(&format!("module {ENTITY} (")).unwrap();
    let (mut buses, mut connections) = (String::new(), Vec::new());
    for port in entity.split_once(");").unwrap().0.split(',') {
        let (range, name) = port
            .split_once("wire")
            .unwrap()
            .1
            .trim_end()
            .rsplit_once(' ')
            .unwrap();
        buses += &format!("wire{range} chip_{name};\n");
        connections.push(format!(".{name}(chip_{name})"));
    }
    format!(
        "module top ({});\n{buses}{wires}{ENTITY} chip ({});\nendmodule\n{}",
        ports.join(", "),
        connections.join(", "),
        verilog
            .replace("module top (", "module inner_top (")
            .replace("top top (", "inner_top inner (")
    )
}

#[test]
#[ignore = "needs Verilator"]
fn letters_plays_at_the_ports_that_the_qsf_places() {
    let de1 = board("de1-soc");
    let [(_, verilog), _, (_, qsf), _] = project(&mounted("letters", &de1)).unwrap();
    let chip = Chip::of_verilog(
        &in_its_package(&verilog, &qsf, &de1),
        &de1,
        false,
        "a project",
    )
    .unwrap();
    let mut engine = PinEngine::power_up(Box::new(chip), &de1, &Setup::default(), None).unwrap();

    wait(&mut engine, 70);
    engine.set(Control::Switch { index: 1, on: true }).unwrap();
    engine
        .set(Control::Button {
            button: Button::Left,
            down: true,
        })
        .unwrap();
    wait(&mut engine, 150);
    assert_eq!(engine.show().unwrap().digits.unwrap(), "000A1C");
    engine.screenshot().unwrap();
}
