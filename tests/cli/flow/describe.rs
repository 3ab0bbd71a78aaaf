//! `list`, `pins`, `verilog`, `completions` and `--help`.

use super::{Home, assert_has, squeezed};

#[test]
fn list_names_every_game_and_board() {
    let list = Home::new().run("list").succeeds();
    let names: Vec<_> = list
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(
        names.join(" "),
        "Games: letters colors simon restore invaders arcade Boards: cu-io cu2-io cu cu2 lp384 \
         icebreaker go-board icestick upduino tinysimon de1-soc Tests: selftest"
    );
    assert_has(
        &squeezed(&list),
        &[
            "(the default) takes them all",
            "pocket game takes simon icebreaker",
        ],
    );
}

#[test]
fn verilog_needs_no_tool_and_replaces_its_own_files() {
    let home = Home::new();
    let board = include_str!("../../../constraints/cu.toml");
    for ball in ["M7", "P9", "M7"] {
        let board = board.replace("\"M7\"", &format!("\"{ball}\""));
        std::fs::write(home.path("mine.toml"), board).unwrap();
        let printed = home.run("verilog simon --board mine.toml").succeeds();
        assert_eq!(
            printed.replace('\\', "/"),
            "out/mine/simon/simon.v\nout/mine/simon/simon.pcf\n"
        );
        assert_has(
            &home.read("out/mine/simon/simon.pcf"),
            &[&format!("buzzer {ball}")],
        );
        // The two files, and the list of them.
        assert_eq!(home.path("out/mine/simon").read_dir().unwrap().count(), 3);
    }
}

#[test]
fn a_missing_script_exits_with_1_and_a_missing_board_file_with_2() {
    let home = Home::new();
    home.run("run simon lost.txt").fails(1, &["lost.txt"]);
    home.run("pins --board lost.toml").fails(2, &["lost.toml"]);
}

#[test]
fn the_de1_soc_gets_a_quartus_project_and_no_bitstream() {
    let home = Home::new();
    assert_has(
        &home.run("verilog letters --board de1-soc").succeeds(),
        &[
            "letters.qpf",
            "quartus_sh --flow compile letters",
            "p;output_files/letters.sof@2",
        ],
    );
    let file = |extension| home.read(&format!("out/de1-soc/letters/letters.{extension}"));
    assert_has(
        &file("v"),
        &[
            "input  wire [3:0] KEY",
            "output wire [6:0] HEX5",
            "VGA_BLANK_N",
        ],
    );
    assert_has(
        &file("qsf"),
        &["TOP_LEVEL_ENTITY board", "PIN_AF14 -to CLOCK_50"],
    );
    assert_has(
        &file("sdc"),
        &["-period 20.000 [get_ports {CLOCK_50}]", "-divide_by 2"],
    );
    for command in ["build", "flash"] {
        home.run(&format!("{command} letters --board de1-soc"))
            .fails(
                1,
                &["only Quartus", "icecade verilog letters --board de1-soc"],
            );
    }
    assert!(!file("v").is_empty());
}

#[test]
fn pins_gives_signal_header_ball_and_connection() {
    let home = Home::new();
    assert_has(
        &squeezed(&home.run("pins").succeeds()),
        &[
            "button_up B28 G11 fitted: Io up button",
            "vga_red C2 M3 270 Ω → VGA socket, pin 1",
            "fused 5 V",
        ],
    );
    assert_has(
        &squeezed(&home.run("pins --board CU2").succeeds()),
        &["button_up A24 D1 push button → ground"],
    );
    assert_eq!(
        home.run("pins --board cu --svg").succeeds(),
        include_str!("../../../docs/wiring/cu.svg")
    );
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_games_and_boards() {
    let script = Home::new().run("completions bash").succeeds();
    let complete = |words: [&str; 3]| {
        let call = r#"COMP_WORDS=(icecade "$@"); COMP_CWORD=3; _icecade icecade "$3" "$2"; echo "${COMPREPLY[*]}""#;
        let output = std::process::Command::new("bash")
            .args(["-c", &format!("{script}\n{call}"), "bash"])
            .args(words)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    assert_eq!(complete(["build", "simon", "inv"]), "invaders\n");
    assert_eq!(complete(["pins", "--board", "cu2"]), "cu2-io cu2\n");
}

#[test]
fn other_shells_get_a_script_too() {
    let home = Home::new();
    for shell in ["zsh", "fish", "elvish", "powershell"] {
        assert_has(
            &home.run(&format!("completions {shell}")).succeeds(),
            &["doctor"],
        );
    }
    home.run("completions dos").fails(2, &["bash"]);
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_section_in_the_manual() {
    let home = Home::new();
    let help = home.run("--help").succeeds();
    let (_, commands) = help.split_once("Commands:\n").unwrap();
    let commands = commands.lines().filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = commands
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.contains(&"completions"), "{commands:?}");
    for command in commands {
        assert_has(
            &home.run(&format!("{command} --help")).succeeds(),
            &["Example", &format!("icecade {command}")],
        );
        assert_has(
            include_str!("../../../docs/commands.md"),
            &[&format!("## `{command}`")],
        );
    }
}

#[test]
fn a_block_is_written_alone_under_its_own_name() {
    let home = Home::new();
    home.run("verilog simon --block").succeeds();
    let text = home.read("out/blocks/Simon/Simon.v");
    assert!(text.contains("module Simon") && !text.contains("SB_IO"));
    (home.run("verilog simon --block Simone")).fails(2, &["no block `Simone`", "Simon"]);
}

#[test]
fn the_option_clock_picks_a_rate_that_the_parts_can_take() {
    let home = Home::new();
    let has_a_pll = |arguments| {
        home.run(arguments).succeeds();
        home.read("out/icestick/simon/simon.v").contains("SB_PLL40")
    };
    assert!(!has_a_pll("verilog simon --board icestick"));
    assert!(has_a_pll("verilog simon --board icestick --clock 24MHz"));
    (home.run("verilog simon --clock 12.5MHz")).fails(1, &["VGA needs a clock of 25 MHz"]);
    (home.run("verilog simon --clock fast")).fails(2, &["write it like `25MHz`"]);
}
