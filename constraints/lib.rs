//! The files of icecade's built-in boards. A package holds only what lies in its own folder, so this folder is one.

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!($name, ".toml")))),*]
    };
}

/// Each board's name and text, in the order of `icecade list`.
pub const BUILT_IN: &[(&str, &str)] = files![
    "cu-io",
    "cu2-io",
    "cu",
    "cu2",
    "lp384",
    "icebreaker",
    "go-board",
    "icestick",
    "upduino",
    "tinysimon",
    "de1-soc"
];
