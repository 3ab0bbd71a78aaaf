//! Processor time, which a busy machine disturbs less than the time on the wall.

use std::process::Command;

/// Runs a command to its end. Gives what it printed, and the seconds that it and its children took.
pub fn timed(command: &Command) -> (String, f64) {
    let mut shell = Command::new("bash");
    shell
        .args(["-c", "TIMEFORMAT='%3U %3S'; time \"$@\"", "bash"])
        .arg(command.get_program())
        .args(command.get_args())
        .envs((command.get_envs()).filter_map(|(name, value)| Some((name, value?))))
        .env("LC_ALL", "C")
        .current_dir(command.get_current_dir().expect("it is given a folder"));
    let output = shell.output().expect("bash runs");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {log}");
    let times = log.lines().last().unwrap().split(' ');
    let seconds = times.map(|time| time.parse::<f64>().unwrap()).sum();
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

/// The least time of each command. They take turns, so that all meet the same disturbances.
pub fn best<const N: usize>(turns: usize, commands: [&Command; N]) -> [f64; N] {
    let turns = (0..turns).map(|_| commands.map(|command| timed(command).1));
    let least = |best: [f64; N], turn: [f64; N]| std::array::from_fn(|i| best[i].min(turn[i]));
    turns.reduce(least).expect("there is a turn")
}
