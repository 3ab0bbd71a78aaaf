//! The iCE40 family and one Cyclone V: the devices, their packages, and the balls of each.

/// Each device by nextpnr's name for it, with its die in `packages.txt`.
const DEVICES: [(&str, &str); 10] = [
    ("lp384", "384"),
    ("lp1k", "1k"),
    ("hx1k", "1k"),
    ("lp4k", "4k"),
    ("hx4k", "4k"),
    ("lp8k", "8k"),
    ("hx8k", "8k"),
    ("up5k", "5k"),
    ("u4k", "u4k"),
    (CYCLONE, CYCLONE),
];
/// The DE1-SoC's, for which only Quartus can build.
const CYCLONE: &str = "5csema5";

const PACKAGES: &str = include_str!("packages.txt");
const SPECIAL_BALLS: &str = include_str!("special_balls.txt");

/// One device in one package.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chip {
    pub device: &'static str,
    pub package: &'static str,
    balls: &'static str,
}

impl Chip {
    pub(super) fn devices() -> impl Iterator<Item = &'static str> {
        DEVICES.iter().map(|(device, _)| *device)
    }

    /// Each name that a package of the device goes by, and its chip. A 4K is an 8K's die with fewer pins, so nextpnr
    /// takes `--hx8k --package tq144:4k` for the HX4K in `tq144`.
    pub(super) fn by_package_names(device: &'static str) -> Vec<(String, Self)> {
        let own = Self::packages_of(device).map(|chip| (chip.package.into(), chip));
        let four_k = match device {
            "hx4k" | "hx8k" => Some("hx4k"),
            "lp4k" | "lp8k" => Some("lp4k"),
            _ => None,
        };
        let of_four_k = four_k.into_iter().flat_map(Self::packages_of);
        own.chain(of_four_k.map(|chip| (format!("{}:4k", chip.package), chip)))
            .collect()
    }

    /// The device in each package that it comes in.
    pub(super) fn packages_of(device: &'static str) -> impl Iterator<Item = Self> {
        PACKAGES.lines().filter_map(move |line| {
            let (die, rest) = line.split_once(' ')?;
            let (package, balls) = rest.split_once(' ')?;
            DEVICES.contains(&(device, die)).then_some(Self {
                device,
                package,
                balls,
            })
        })
    }

    /// The balls that a design may use.
    pub(super) fn balls(&self) -> impl Iterator<Item = &'static str> {
        self.balls.split_whitespace()
    }

    pub fn is_ice40(&self) -> bool {
        self.device != CYCLONE
    }

    pub(crate) fn is_ultra(&self) -> bool {
        ["up5k", "u4k"].contains(&self.device)
    }

    pub fn has_block_ram(&self) -> bool {
        self.device != "lp384"
    }

    pub(crate) fn has_spram(&self) -> bool {
        self.device == "up5k"
    }

    /// Whether it has an oscillator of its own that we can use.
    pub(super) fn has_oscillator(&self) -> bool {
        self.device == "up5k"
    }

    /// For each of its PLLs, the ball whose pad that PLL shares.
    pub(super) fn pll_pads(&self) -> Vec<&'static str> {
        self.special("pll").collect()
    }

    /// Whether the ball is one of the LED drivers, which have no pull-up either.
    pub(crate) fn only_pulls_low(&self, ball: &str) -> bool {
        self.special("sink").any(|special| special == ball)
    }

    /// Whether the ball leads to the flash that holds the bitstream.
    pub(super) fn loads_through(&self, ball: &str) -> bool {
        self.special("flash").any(|special| special == ball)
    }

    pub(super) fn special(&self, kind: &str) -> impl Iterator<Item = &'static str> {
        let is_ours = |words: &Vec<&str>| {
            matches!(words[..], [die, package, found, ..]
                if DEVICES.contains(&(self.device, die)) && package == self.package && found == kind)
        };
        let mut lines = SPECIAL_BALLS
            .lines()
            .map(|line| line.split(' ').collect::<Vec<_>>());
        lines.find(is_ours).into_iter().flatten().skip(3)
    }
}

impl std::fmt::Display for Chip {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if !self.is_ice40() {
            return formatter.write_str(&[self.device, self.package].concat().to_uppercase());
        }
        let family = if self.device == "u4k" {
            "iCE5LP4K".into()
        } else {
            format!("iCE40{}", self.device.to_uppercase())
        };
        write!(formatter, "{family}-{}", self.package.to_uppercase())
    }
}
