//! The parts that a design asks for by the names of its ports, as `add-ons.toml` lists them.

use std::sync::LazyLock;

use netlist::{Direction, Port};
use parts::Kind;
use source::{Sources, Span};

use super::{PartSpec, part};
use crate::document::{Document, Name, Result};
use crate::indices::split_index;

static ADD_ONS: LazyLock<Vec<PartSpec>> = LazyLock::new(|| {
    let mut sources = Sources::default();
    let file = sources.add("add-ons.toml", include_bytes!("../../add-ons.toml"));
    let read = |document: Document| -> Result<_> {
        document.root().require("part")?.items().into_iter().map(part).collect()
    };
    Document::parse(&sources, file).and_then(read).expect("the list of add-ons is well formed")
});

/// Every add-on whose ports the design has, in the right widths and directions.
pub fn fitting(ports: &[Port]) -> impl Iterator<Item = PartSpec> {
    ADD_ONS.iter().filter_map(|add_on| {
        let groups = add_on.kind.pins.iter().zip(&add_on.pins).map(|(group, patterns)| {
            let found = patterns.iter().map(|pattern| find(&pattern.text, ports));
            let found: Vec<_> = found.collect::<Option<_>>()?;
            let width = found.iter().map(|(_, _, width)| width).sum();
            (group.1.contains(&width) && found.iter().all(|(port, ..)| faces(add_on.kind, group.0, port)))
                .then(|| found.into_iter().map(|(_, name, _)| name).collect())
        });
        let name = Name { span: Span::NONE, ..add_on.name.clone() };
        Some(PartSpec { name, pins: groups.collect::<Option<_>>()?, ..add_on.clone() })
    })
}

/// Whether a port goes the right way for one of a kind's groups of pins. A line that the part both drives and senses
/// is mostly the host's if it is `mosi`, and else the part's.
pub fn faces(kind: &Kind, group: &str, port: &Port) -> bool {
    let is_output = kind.drives.contains(&group) && group != "mosi";
    port.direction != if is_output { Direction::Output } else { Direction::Input }
}

/// A name without what does not count in a comparison.
pub fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The port that a pattern such as `port:rows|row` or `port:JC[3]` stands for, its name for wiring, and the width.
fn find<'a>(pattern: &str, ports: &'a [Port]) -> Option<(&'a Port, Name, usize)> {
    pattern.strip_prefix("port:")?.split('|').find_map(|wanted| {
        let (base, index) = split_index(wanted).map_or((wanted, None), |(base, index)| (base, Some(index)));
        let port = ports.iter().find(|port| plain(&port.name) == plain(base))?;
        let (bit, width) = match (index, port.range) {
            (None, _) => (String::new(), port.width as usize),
            (Some(index), Some((a, b))) if (a.min(b)..=a.max(b)).contains(&index) => {
                (format!("[{index}]"), 1)
            }
            _ => return None,
        };
        Some((port, Name { text: format!("port:{}{bit}", port.name), span: port.span }, width))
    })
}
