//! The package manager of the user's system, and what it calls each tool.

use super::Tool;
use crate::system::System;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Installer {
    Apt,
    Dnf,
    Pacman,
    Brew,
    Msys2,
    Unknown,
}

impl Installer {
    pub(super) fn of_host() -> Self {
        let os_release = std::fs::read_to_string("/etc/os-release");
        Self::of(System::HOST, &os_release.unwrap_or_default())
    }

    /// `os_release` is the file in which a Linux names itself, and those that it is derived from.
    pub(super) fn of(system: System, os_release: &str) -> Self {
        let ids = (os_release.lines())
            .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")));
        let is = |name| (ids.clone().flat_map(|ids| ids.split([' ', '"']))).any(|id| id == name);
        match system {
            System::MacOs => Self::Brew,
            System::Windows => Self::Msys2,
            System::Linux if is("debian") || is("ubuntu") => Self::Apt,
            System::Linux if is("fedora") => Self::Dnf,
            System::Linux if is("arch") => Self::Pacman,
            System::Linux => Self::Unknown,
        }
    }

    pub(super) fn advice(self, tool: Tool) -> String {
        const YOWASP: &str = "`icecade doctor --install`";
        let is_in_yowasp = tool.names().iter().any(|name| name.starts_with("yowasp-"));
        match (self.command(tool), is_in_yowasp) {
            (Some(command), true) => format!("run {command}, or {YOWASP}"),
            (Some(command), false) => format!("run {command}"),
            (None, true) => format!("run {YOWASP}"),
            (None, false) if tool == Tool::Cxx => "install g++ or clang".into(),
            (None, false) => "unpack the OSS CAD Suite, and put its `bin` on the PATH".into(),
        }
    }

    fn command(self, tool: Tool) -> Option<String> {
        #[rustfmt::skip]
        let [apt, dnf, pacman, brew, msys2] = match tool {
            Tool::Yosys | Tool::YosysAbc => ["yosys", "yosys", "yosys", "yosys", ""],
            Tool::Nextpnr => ["nextpnr-ice40", "nextpnr", "", "nextpnr-ice40", ""],
            Tool::Icepack | Tool::Iceunpack | Tool::Iceprog => ["fpga-icestorm", "icestorm", "", "icestorm", ""],
            Tool::IceboxVlog => ["fpga-icestorm fpga-icestorm-chipdb", "icestorm", "", "icestorm", ""],
            Tool::OpenFpgaLoader => ["openfpgaloader", "openFPGALoader", "openfpgaloader", "openfpgaloader", "openFPGALoader"],
            Tool::Verilator => ["verilator", "verilator", "verilator", "verilator", ""],
            Tool::Cxx => ["g++", "gcc-c++", "gcc", "", ""],
            Tool::Iverilog => ["iverilog", "iverilog", "iverilog", "icarus-verilog", ""],
        };
        let (before, packages, after) = match self {
            Self::Brew if tool == Tool::Cxx => return Some("`xcode-select --install`".into()),
            Self::Apt => ("sudo apt-get install ", apt, ""),
            Self::Dnf if tool == Tool::OpenFpgaLoader => (
                "sudo dnf copr enable mobicarte/openFPGALoader && sudo dnf install ",
                dnf,
                "",
            ),
            Self::Dnf => ("sudo dnf install ", dnf, ""),
            Self::Pacman => ("sudo pacman -S ", pacman, ""),
            Self::Brew => ("brew install ", brew, ""),
            Self::Msys2 => (
                "pacman -S mingw-w64-ucrt-x86_64-",
                msys2,
                " in MSYS2, and put its ucrt64\\bin on the PATH",
            ),
            Self::Unknown => return None,
        };
        (!packages.is_empty()).then(|| format!("`{before}{packages}`{after}"))
    }
}
