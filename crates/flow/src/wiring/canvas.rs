//! Circuit symbols in SVG. Each is centred on a point of a horizontal wire, and covers it.

use crate::peripherals::kit::wire::{Part, Rail};

/// How far below its wire a branch reaches, in pixels.
pub(super) const BRANCH_DEPTH: i32 = 62;

const STYLE: &str = "path,rect,circle{stroke:#222;stroke-width:1.5;fill:none;stroke-linejoin:round}\
    .solid{fill:#fff}.gap{stroke:#fff;stroke-width:4}.dot{fill:#222}\
    .board{fill:#e4eefa}.device{fill:#fbf3df}.paper{fill:#fff;stroke:none}\
    .red{fill:#e5484d}.yellow{fill:#f5d90a}.green{fill:#30a46c}.blue{fill:#3e83f8}\
    text{font:12px sans-serif;fill:#222}.middle{text-anchor:middle}.end{text-anchor:end}\
    .bold{font-weight:bold}.title{font-size:16px;font-weight:bold}.faint{fill:#666}";

pub(super) type Point = (i32, i32);

#[derive(Default)]
pub(super) struct Canvas(String);

impl Canvas {
    /// The picture, with `front` drawn over this canvas.
    pub(super) fn finish(self, front: Self, (width, height): Point) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
             <style>{STYLE}</style>\n<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n{}{}</svg>\n",
            self.0, front.0
        )
    }

    /// `steps` are SVG path commands, relative to the point.
    pub(super) fn path(&mut self, (x, y): Point, class: &str, steps: &str) {
        self.0 += &format!("<path class=\"{class}\" d=\"M{x} {y}{steps}\"/>\n");
    }

    pub(super) fn rectangle(&mut self, (x, y): Point, (width, height): Point, class: &str) {
        self.0 += &format!(
            "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
             rx=\"3\"/>\n"
        );
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: i32, class: &str) {
        self.0 += &format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>\n");
    }

    /// Text whose middle, not its baseline, is at the point's height.
    pub(super) fn text(&mut self, (x, y): Point, class: &str, text: &str) {
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        self.0 += &format!(
            "<text class=\"{class}\" x=\"{x}\" y=\"{}\">{text}</text>\n",
            y + 4
        );
    }

    pub(super) fn part(&mut self, at @ (x, y): Point, part: Part) {
        let above = (x, y - 19);
        match part {
            Part::Resistor(_) => {
                self.rectangle((x - 18, y - 6), (36, 12), "solid");
                self.text((x, y - 15), "middle", &part.to_string());
            }
            Part::Potentiometer => {
                self.rectangle((x - 18, y - 6), (36, 12), "solid");
                self.path(at, "", "m28 0v20h-28v-13m-4 6l4-6l4 6");
                self.circle((x + 28, y), 2, "dot");
                self.text((x, y - 15), "middle", &part.to_string());
            }
            Part::Led {
                colour,
                anode_first,
            } => {
                let diode = if anode_first {
                    "m-7-8v16l14-8zm14 0v16"
                } else {
                    "m7-8v16l-14-8zm-14 0v16"
                };
                self.path(at, colour, diode);
                self.path(at, "", "m11-6l6-6m-4 0h4v4m1 4l6-6m-4 0h4v4");
                self.text((x - 12, y - 11), "end", colour);
            }
            Part::Button | Part::Switch => {
                self.path(at, "gap", "m-10 0h20");
                let lever = if matches!(part, Part::Button) {
                    "m-14-8h28m-14 0v-7m-5 0h10"
                } else {
                    "m-10-1l22-11"
                };
                self.path(at, "", lever);
                self.circle((x - 11, y), 3, "solid");
                self.circle((x + 11, y), 3, "solid");
            }
            Part::Piezo => {
                self.path(at, "gap", "m-8 0h16");
                self.path(at, "solid", "m-8-8v16m16 0v-16m-12-2h8v20h-8z");
                self.text(above, "middle", &part.to_string());
            }
            Part::Module(name) => {
                self.rectangle((x - 56, y - 12), (112, 24), "device");
                self.text(at, "middle", name);
            }
            Part::Pull(ohms, rail) => {
                self.branch(at, &Part::Resistor(ohms).to_string(), rail);
                self.rectangle((x - 6, y + 10), (12, 26), "solid");
            }
            Part::Capacitor(value) => {
                self.branch(at, value, Rail::Ground);
                self.path(at, "gap", "m0 20v6");
                self.path(at, "", "m-9 20h18m0 6h-18");
            }
        }
    }

    fn branch(&mut self, at @ (x, y): Point, value: &str, rail: Rail) {
        self.circle(at, 2, "dot");
        self.path(at, "", "v38");
        self.text((x + 13, y + 23), "", value);
        self.rail((x, y + 38), rail);
    }

    pub(super) fn rail(&mut self, at @ (x, y): Point, rail: Rail) {
        match rail {
            Rail::Ground => self.path(at, "", "v7m-9 0h18m-15 4h12m-9 4h6"),
            Rail::Supply => {
                self.circle(at, 3, "solid");
                self.text((x + 8, y), "", &rail.to_string());
            }
        }
    }
}
