//! From something that a person sees to the pins that lit it, and the moment when they did.

use bench::{Bench, Lead, MS, PartLayout, PartView, Time};

use super::{Step, Why};
use crate::past::Moment;
use crate::{Halt, Spot};

/// A scanned display lights each of its places within this time, and the eye still sees it.
const PERSISTENCE: Time = 40 * MS;
/// A pin that is not scanned or dimmed needs no search.
const STEADY: f32 = 0.999;
const SEGMENTS: [&str; 8] =
    ["Segment a", "Segment b", "Segment c", "Segment d", "Segment e", "Segment f", "Segment g", "The point"];

/// A pixel, an LED or a segment, as it looks now.
#[derive(Clone, Debug)]
pub struct Light {
    name: String,
    looks: String,
    /// Groups of pins, the most telling first.
    pins: Vec<(String, Vec<Lead>)>,
    when: When,
}

#[derive(Clone, Copy, Debug)]
enum When {
    Now,
    /// The beam drew it then.
    Drawn(Time),
    /// The last time that each of the first two pins that is given a level here had it.
    Scanned([Option<bool>; 2]),
    /// Its bit is this far down a chain of shift registers. The pins are the data, the column's select and the two clocks.
    Shifted {
        depth: usize,
        is_lit: bool,
    },
    /// It was sent to a chip of its own at some time.
    Sent,
}

impl Light {
    /// `x` and `y` are those of a screen's pixel or of a matrix's LED. Otherwise `x` is the number of an LED or of
    /// a digit, and `y` that of a segment. A monitor may be showing the frame that is `in_the_making`.
    pub fn of(bench: &Bench, part: usize, x: usize, y: usize, in_the_making: bool) -> Option<Light> {
        let layout = bench.layout().parts.get(part)?;
        let (label, on) =
            (layout.elements.get(x).map(|element| &element.label), !layout.flags.contains(&"active_low"));
        let pin = |role: &str, group: &str, bit: usize| {
            Some((role.to_owned(), vec![*leads(layout, group).get(bit)?]))
        };
        let looks = |brightness: f32| if brightness > 0.0 { "is lit" } else { "is dark" }.to_owned();
        let dimmed = |brightness: f32| match brightness {
            STEADY.. | ..=0.0 => (looks(brightness), When::Now),
            _ => (
                format!("has been lit for {:.0}% of the time", brightness * 100.0),
                When::Scanned([Some(on), None]),
            ),
        };
        let segment = || Some(format!("{} of digit {x}", SEGMENTS.get(y)?));
        let (name, (looks, when), pins) = match (layout.kind, bench.view().swap_remove(part)) {
            ("led", PartView::Leds { brightness }) => {
                (format!("LED {}", label?), dimmed(*brightness.get(x)?), vec![pin("pin", "in", x)?])
            }
            ("displays", PartView::Digits { segments, .. }) => {
                let stride = leads(layout, "segments").len() / segments.len();
                let pin = pin("segment", "segments", x.checked_mul(stride)?.checked_add(y)?)
                    .filter(|_| y < stride)?;
                (segment()?, dimmed(segments.get(x)?[y]), vec![pin])
            }
            ("digits", PartView::Digits { segments, .. }) => {
                let brightness = *segments.get(x)?.get(y)?;
                let own = if y < 7 { pin("segment", "segments", y) } else { pin("point", "point", 0) };
                let selected = if layout.flags.contains(&"shared_select") { x == 1 } else { on };
                let when = When::Scanned([(brightness > 0.0).then_some(on), Some(selected)]);
                (segment()?, (looks(brightness), when), vec![own?, pin("digit select", "digits", x)?])
            }
            ("matrix", PartView::Matrix { leds }) if x < 8 && y < 8 => {
                let mut rows: Vec<_> = ["red", "green", "blue"].into_iter().zip(leds[8 * y + x]).collect();
                rows.sort_by(|a, b| b.1.total_cmp(&a.1));
                let mut pins: Vec<_> =
                    rows.iter().filter_map(|(colour, _)| pin(&format!("{colour} row"), colour, y)).collect();
                pins.insert(1, pin("column", "columns", 7 - x)?);
                let [row, column] =
                    ["rows_active_low", "columns_active_low"].map(|flag| !layout.flags.contains(&flag));
                let when = When::Scanned([(rows[0].1 > 0.0).then_some(row), Some(column)]);
                (format!("LED ({x}, {y})"), (looks(rows[0].1), when), pins)
            }
            ("betiboard", PartView::Matrix { leds }) if x < 8 && y < 8 => {
                // Of a dark LED, red is as good a colour to ask about as any.
                let colours = leds[8 * y + x].into_iter().enumerate().rev();
                let (colour, brightness) = colours.max_by(|a, b| a.1.total_cmp(&b.1))?;
                let data = pin(["red bit", "green bit", "blue bit"][colour], "ds", 0)?;
                let pins = vec![
                    data,
                    pin("column", "columns", 7 - x)?,
                    pin("shift", "shcp", 0)?,
                    pin("store", "stcp", 0)?,
                ];
                let when = When::Shifted { depth: 8 * colour + y, is_lit: brightness > 0.0 };
                (format!("LED ({x}, {y})"), (looks(brightness), when), pins)
            }
            ("monitor", _) => {
                let (time, rgb) = bench.drawn(part, x, y, in_the_making)?;
                let mut colours: Vec<_> = ["red", "green", "blue"].into_iter().zip(rgb).collect();
                colours.sort_by_key(|&(_, level)| level == 0);
                let group = |&(colour, _): &(&str, u8)| {
                    (
                        colour.to_owned(),
                        [leads(layout, &format!("{colour}_low")), leads(layout, colour)].concat(),
                    )
                };
                let looks = format!("is #{:02x}{:02x}{:02x}", rgb[0], rgb[1], rgb[2]);
                let when = When::Drawn(time);
                (format!("Pixel ({x}, {y})"), (looks, when), colours.iter().map(group).collect())
            }
            (_, PartView::Monitor { .. } | PartView::Matrix { .. }) => {
                let pins = layout.leads.iter().map(|(group, leads)| ((*group).to_owned(), leads.clone()));
                (format!("Pixel ({x}, {y})"), (format!("of `{}`", layout.name), When::Sent), pins.collect())
            }
            _ => return None,
        };
        Some(Light { name, looks, pins, when })
    }
}

fn leads<'l>(part: &'l PartLayout, group: &str) -> &'l [Lead] {
    part.leads.iter().find(|(name, _)| *name == group).map_or(&[], |(_, leads)| leads)
}

impl Why<'_> {
    pub(super) fn light(&mut self, light: &Light) -> Result<Step, Halt> {
        let pins: Vec<_> = light.pins.iter().map(|(role, leads)| (role, self.ports(leads))).collect();
        let (now, mut first) = (self.rewinder.past.now, 0);
        let (time, rest) = match light.when {
            When::Now => (now, ". It shows this pin:"),
            When::Drawn(time) => (time, ". When the beam drew it, the colour pins were:"),
            When::Sent => (
                now,
                " was sent to the display's own chip earlier, over these pins. Their waveforms show when.",
            ),
            When::Shifted { depth, is_lit } => {
                let spots: Option<Vec<_>> = pins.iter().map(|(_, spots)| spots.first().copied()).collect();
                match spots.map(|spots| self.shifted_in(&spots, depth, is_lit)).transpose()?.flatten() {
                    Some(time) => (time, ". When its bit for its last turn was shifted in, the pins were:"),
                    None => {
                        first = 1;
                        (
                            now,
                            ". No bit that was shifted in during the last 40 ms accounts for that. The pins are now:",
                        )
                    }
                }
            }
            When::Scanned(levels) => {
                let wanted = levels
                    .into_iter()
                    .zip(&pins)
                    .filter_map(|(level, (_, spots))| Some((*spots.first()?, level?)));
                let (spots, levels): (Vec<_>, Vec<_>) = wanted.unzip();
                match self
                    .last_hold(&spots, levels.iter().rfold(0, |all, &level| all << 1 | u64::from(level)))?
                {
                    Some(time) if pins.len() == 1 => (time, ". When it was last lit, its pin was:"),
                    Some(time) => (time, ". When it last had its turn, its pins were:"),
                    None => {
                        first = pins.len().min(2) - 1;
                        (now, ". It has not had its turn for 40 ms. Its pins are now:")
                    }
                }
            }
        };
        let (moment, mut step) =
            (Moment::after(time), Step { name: light.name.clone(), time, ..Step::default() });
        let mut sources = Vec::new();
        for (group, (role, spots)) in pins.iter().enumerate() {
            for &spot in spots {
                let chip = self.chip(format!("{role}: {}", self.plan.name(spot)), spot, moment)?;
                step.next = step.next.or((group >= first).then_some(chip.ask));
                step.chips.push(chip);
                if let When::Drawn(_) = light.when {
                    sources.push(self.source_of(spot, moment)?);
                }
            }
        }
        let rest =
            if step.chips.is_empty() { ". No port of the design is wired straight to it." } else { rest };
        step.says = format!("{}{rest}", light.looks);
        // Three colours are mostly the bits of one signal, and that says more than any of them.
        if sources.len() > 1 && sources.iter().all(|source| source.shares_word(sources[0])) {
            let bits = sources
                .iter()
                .map(|source| source.bits())
                .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
            let all = sources[0].with(bits.unwrap_or_default());
            step.chips.push(self.chip(format!("all from {}", self.plan.name(all)), all, moment)?);
            step.next = step.chips.last().map(|chip| chip.ask);
        }
        Ok(Step { next: step.next.filter(|_| !matches!(light.when, When::Sent)), ..step })
    }

    /// The ports on some pins, with neighbouring bits joined and the highest first.
    fn ports(&self, leads: &[Lead]) -> Vec<Spot> {
        let mut leads: Vec<_> = leads.iter().rev().flatten().copied().collect();
        leads.dedup();
        let mut spots: Vec<Spot> = Vec::new();
        for (port, bit) in leads {
            let Some(spot) = self.plan.spots(self.plan.design.ports[port].variable, bit.into(), 1).next()
            else {
                continue;
            };
            match spots.last_mut().filter(|last| last.shares_word(spot)) {
                Some(last) if last.low == spot.low + 1 || last.bits().end == spot.low => {
                    (last.low, last.width) = (last.low.min(spot.low), last.width + 1)
                }
                _ => spots.push(spot),
            }
        }
        spots
    }

    /// Just before the edge that took in a bit which its column showed on its last turn, if that is the bit expected.
    fn shifted_in(&mut self, pins: &[Spot], depth: usize, is_set: bool) -> Result<Option<Time>, Halt> {
        let &[data, column, shift, store] = pins else { return Ok(None) };
        let Some(turn) = self.last_hold(&[column], 1)? else { return Ok(None) };
        let from = turn.saturating_sub(PERSISTENCE).max(self.rewinder.past.start());
        let changes = self.rewinder.changes(&[data, shift, store], from, turn)?;
        let rises =
            |pin: u32| changes.windows(2).rev().filter(move |pair| (pair[1].1 & !pair[0].1) >> pin & 1 == 1);
        let Some(stored) = rises(2).next().map(|pair| pair[1].0) else { return Ok(None) };
        let edge = rises(1).filter(|pair| pair[1].0 < stored).nth(depth);
        Ok(edge.filter(|pair| (pair[0].1 & 1 == 1) == is_set).map(|pair| pair[1].0 - 1))
    }

    /// The middle of the last time for which some bits had these levels. A short one is a ghost of the scan, or is
    /// still going on, so it does not count beside a long one.
    fn last_hold(&mut self, spots: &[Spot], levels: u64) -> Result<Option<Time>, Halt> {
        let (now, start) = (self.rewinder.past.now, self.rewinder.past.start());
        let changes = self.rewinder.changes(spots, now.saturating_sub(PERSISTENCE).max(start), now)?;
        let ends = changes.iter().skip(1).map(|&(time, _)| time).chain([now]);
        let holds: Vec<_> = changes
            .iter()
            .zip(ends)
            .filter(|((_, own), _)| *own == levels)
            .map(|((from, _), to)| *from..to)
            .collect();
        let longest = holds.iter().map(|hold| hold.end - hold.start).max().unwrap_or(0);
        let last = holds.iter().rfind(|hold| 2 * (hold.end - hold.start) >= longest);
        Ok(last.map(|hold| hold.start.midpoint(hold.end)))
    }
}
