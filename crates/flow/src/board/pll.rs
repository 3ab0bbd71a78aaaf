//! The iCE40's PLL, with simple feedback.

use std::ops::RangeInclusive;

/// The data sheet's limits: at the input, after the first divider, at the oscillator and at the output.
const INPUT_HZ: RangeInclusive<f64> = 10e6..=133e6;
const DETECTOR_HZ: RangeInclusive<f64> = 10e6..=133e6;
const VCO_HZ: RangeInclusive<f64> = 533e6..=1066e6;
const OUTPUT_HZ: RangeInclusive<f64> = 16e6..=275e6;
/// The loop filter takes the next setting from each of these rates at the phase detector.
const FILTER_STEPS_HZ: [f64; 5] = [17e6, 26e6, 44e6, 66e6, 101e6];

/// The fields are named as in the vendor's cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pll {
    pub divr: u32,
    pub divf: u32,
    pub divq: u32,
    pub filter_range: u32,
    /// The oscillator is on the PLL's own pad, and does not reach it through the fabric.
    pub on_pad: bool,
}

/// The rate that these dividers make of `input_hz`.
pub(crate) fn output_hz(input_hz: u32, [divr, divf, divq]: [u32; 3]) -> f64 {
    f64::from(input_hz) * f64::from(divf + 1) / f64::from((divr + 1) << divq)
}

impl Pll {
    /// Every setting within the limits, with its rate. Those nearest to `wanted_hz` come first.
    pub(super) fn settings(input_hz: u32, wanted_hz: u32, on_pad: bool) -> Vec<(Self, u32)> {
        let mut settings = Vec::new();
        for divr in 0..16 {
            let detector_hz = f64::from(input_hz) / f64::from(divr + 1);
            let filter_steps = FILTER_STEPS_HZ.iter().filter(|&&step| detector_hz >= step);
            let filter_range = 1 + filter_steps.count() as u32;
            for (divf, divq) in (0..128).flat_map(|divf| (1..=6).map(move |divq| (divf, divq))) {
                let hz = output_hz(input_hz, [divr, divf, divq]);
                if INPUT_HZ.contains(&f64::from(input_hz))
                    && DETECTOR_HZ.contains(&detector_hz)
                    && VCO_HZ.contains(&(detector_hz * f64::from(divf + 1)))
                    && OUTPUT_HZ.contains(&hz)
                {
                    let pll = Self {
                        divr,
                        divf,
                        divq,
                        filter_range,
                        on_pad,
                    };
                    settings.push((pll, hz.round() as u32));
                }
            }
        }
        settings.sort_by_key(|(_, hz)| hz.abs_diff(wanted_hz));
        settings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs icepll"]
    fn the_nearest_setting_is_the_one_that_icepll_finds() {
        for input_mhz in [10, 12, 16, 25, 27, 48, 50, 100, 133] {
            for wanted_mhz in [16, 20, 25, 33, 48, 60, 100] {
                let printed = std::process::Command::new("icepll")
                    .args(["-i", &input_mhz.to_string(), "-o", &wanted_mhz.to_string()])
                    .output();
                let printed = String::from_utf8(printed.unwrap().stdout).unwrap();
                let theirs = ["DIVR:", "DIVF:", "DIVQ:", "FILTER_RANGE:"].map(|name| {
                    let (_, rest) = printed.split_once(name).expect(&printed);
                    rest.split_whitespace()
                        .next()
                        .unwrap()
                        .parse::<u32>()
                        .unwrap()
                });
                let (ours, _) =
                    Pll::settings(input_mhz * 1_000_000, wanted_mhz * 1_000_000, false)[0];
                // icepll also offers rates just under the PLL's slowest.
                if output_hz(input_mhz * 1_000_000, [theirs[0], theirs[1], theirs[2]]) >= 16e6 {
                    assert_eq!(
                        [ours.divr, ours.divf, ours.divq, ours.filter_range],
                        theirs,
                        "{printed}"
                    );
                }
            }
        }
    }
}
