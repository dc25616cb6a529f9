//! Where things lie on a board, in millimetres from its top left corner.

use serde::{Deserialize, Serialize};

use super::{Board, BoardPart};

/// The bare board.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    pub width: f32,
    pub height: f32,
    pub colour: String,
    #[serde(default)]
    pub features: Vec<Feature>,
}

/// Something that is only drawn: a chip, a connector, a line of print. `x` and `y` are its centre.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub kind: String,
    #[serde(default)]
    pub label: String,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Those that the page can draw.
pub(super) const FEATURES: &[&str] = &[
    "audio",
    "chip",
    "connector",
    "crystal",
    "dip",
    "ethernet",
    "header",
    "hole",
    "lcd",
    "pmod",
    "power",
    "ps2",
    "serial",
    "text",
    "usb",
    "vga",
];

/// Where a part's elements lie: the first `at` a centre, and each next one a `step` further.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    /// `#` stands for the element's number.
    pub label: String,
    pub at: [f32; 2],
    #[serde(default)]
    pub step: [f32; 2],
    pub size: [f32; 2],
    pub colour: Option<String>,
}

const WIDTH: f32 = 132.0;
const MARGIN: f32 = 7.0;
/// Of a letter of a label.
const LETTER: f32 = 1.3;

/// The kinds that are soldered on, from the top row down, with an element's size and colour.
const SOLDERED: [(&str, [f32; 2], Option<&str>); 5] = [
    ("digits", [8.0, 13.0], Some("#ff3020")),
    ("displays", [8.0, 13.0], Some("#ff3020")),
    ("led", [1.8, 2.6], Some("#58ff4a")),
    ("switch", [4.4, 9.5], None),
    ("button", [6.4, 6.4], None),
];

impl Board {
    /// Draws a board that has no drawing: its sockets and its chip, and below those its parts in rows.
    pub(super) fn arrange(&mut self) {
        let mut rows = Vec::new();
        for (kind, size, colour) in SOLDERED {
            let pieces =
                self.parts.iter().enumerate().filter(|(_, part)| part.kind == kind).map(|(index, part)| {
                    let count = self.elements(part);
                    let label = if count == 1 { part.name.clone() } else { format!("{}#", part.name) };
                    let letters = if size[1] > 12.0 { 0.0 } else { label.len() as f32 + 1.5 };
                    let pitch = size[0].max(7.2).max(LETTER * letters);
                    let place = Place {
                        label,
                        at: [0.0; 2],
                        step: [-pitch, 0.0],
                        size,
                        colour: colour.map(String::from),
                    };
                    (index, place, count as f32 * pitch)
                });
            rows.push(pieces.collect::<Vec<_>>());
        }
        let width = rows.iter().flatten().map(|(.., length)| length + 2.0 * MARGIN).fold(WIDTH, f32::max);
        let mut bottom = 38.0;
        for row in rows {
            let (mut left, mut y) = (width, 0.0);
            for (index, mut place, length) in row {
                if left + length > width - MARGIN + 0.01 {
                    (left, y, bottom) =
                        (MARGIN, bottom + 3.0 + place.size[1] / 2.0, bottom + place.size[1] + 6.5);
                }
                place.at = [left + length + place.step[0] / 2.0, y];
                left += length + 3.0;
                self.parts[index].place = Some(place);
            }
        }

        let feature = |kind: &str, label: &str, [x, y, width, height]: [f32; 4]| Feature {
            kind: kind.into(),
            label: label.into(),
            x,
            y,
            width,
            height,
        };
        let title_height = (50.0 / self.title.len() as f32).clamp(3.1, 5.0);
        let mut features = vec![
            feature("chip", "FPGA", [width / 2.0, 26.0, 14.0, 14.0]),
            feature("power", "POWER", [17.0, 5.0, 9.0, 4.0]),
            feature("text", &self.title.to_uppercase(), [width / 2.0 + 35.0, 26.0, 44.0, title_height]),
            feature("hole", "", [4.5, 4.5, 5.0, 5.0]),
            feature("hole", "", [width - 4.5, 4.5, 5.0, 5.0]),
        ];
        let megahertz = |(_, hz): (&str, u64)| format!("{} MHz", (hz as f64 / 1e3).round() / 1e3);
        let crystal = self.clocks().next().map(megahertz);
        features
            .extend(crystal.map(|label| feature("crystal", &label, [width / 2.0 - 22.0, 26.0, 10.0, 5.0])));
        let sockets = [
            ("monitor", "vga", "VGA", [48.0, 3.5, 30.0, 15.0]),
            ("keyboard", "ps2", "PS/2", [78.0, 5.5, 13.0, 13.0]),
            ("terminal", "usb", "UART", [96.0, 2.2, 8.0, 5.5]),
            ("speaker", "audio", "OUT", [112.0, 5.0, 8.0, 11.0]),
        ];
        for (part, kind, label, place) in sockets {
            features
                .extend(self.parts.iter().any(|own| own.kind == part).then(|| feature(kind, label, place)));
        }
        self.outline = Outline { width, height: bottom + 4.0, colour: "#17633f".into(), features };
    }

    fn elements(&self, part: &BoardPart) -> usize {
        let first = part.kind().and_then(|kind| part.pins.get(kind.pins[0].0)).map_or("", String::as_str);
        let pins: usize = first.split_whitespace().map(|name| self.pins_of(name).map_or(1, <[_]>::len)).sum();
        if part.kind == "displays" { pins / (7 + usize::from(part.flag("points"))) } else { pins }
    }
}
