//! Ends a run where a signal, or some of its bits, changes or takes a value.

use std::ops::Range;

use netlist::{Bits, Signal};
use num_bigint::BigInt;
use source::Span;
use source::codes::bench::{BAD_VALUE, UNKNOWN_NAME};

use super::WatchId;
use crate::Bench;
use crate::design::Design;
use crate::document::{Name, Result};
use crate::indices::split_bounds;
use crate::script::as_bits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Changes,
    /// It takes this value after having had another. The widths need not agree.
    Becomes(Bits),
    /// Either of those, of only these bits, counted from the lowest.
    Within(Range<u32>, Box<Stop>),
}

pub struct Stopper {
    pub id: WatchId,
    pub name: Name,
    pub stop: Stop,
    last: Bits,
}

impl Stop {
    /// With its value at the width of what is called `name`.
    fn fitted(self, name: &str, width: u32) -> Result<Stop> {
        match self {
            Stop::Becomes(value) if value.significant() > width => Err(too_wide(value.to_big(), name, width)),
            Stop::Becomes(value) => Ok(Stop::Becomes(value.resize(width))),
            Stop::Within(bits, _) if bits.is_empty() || bits.end > width => {
                Err(BAD_VALUE.at(Span::NONE, format!("`{name}` has only {width} bits")))
            }
            Stop::Within(bits, stop) => {
                let stop = stop.fitted(name, bits.len() as u32)?;
                Ok(Stop::Within(bits, Box::new(stop)))
            }
            Stop::Changes => Ok(Stop::Changes),
        }
    }

    fn is_met(&self, old: &Bits, new: &Bits) -> bool {
        match self {
            Stop::Changes => new != old,
            Stop::Becomes(wanted) => new != old && new == wanted,
            Stop::Within(bits, stop) => {
                let [old, new] = [old, new].map(|value| value.slice(bits.start, bits.len() as u32));
                stop.is_met(&old, &new)
            }
        }
    }
}

impl Stopper {
    /// Since the last call.
    pub fn is_reached(&mut self, design: &mut dyn Design) -> bool {
        let Ok(value) = design.signal(&self.name) else { return false };
        let old = std::mem::replace(&mut self.last, value);
        self.stop.is_met(&old, &self.last)
    }
}

impl Bench {
    /// Makes [`run_to_stop`](Self::run_to_stop) end at the very instant of a change of a signal or a word.
    pub fn stop_at(&mut self, name: &str, stop: Stop) -> Result<WatchId> {
        let name = Name::given(name);
        let last = self.design.signal(&name)?;
        let (stop, id) = (stop.fitted(&name.text, last.width())?, self.watches.new_id());
        self.watches.stoppers.push(Stopper { id, name, stop, last });
        self.watches.tap(&mut *self.design);
        Ok(id)
    }

    /// The same as a person writes it. The name may end in bits, as `count[23]` and `ram[3][7:4]` do. A value is
    /// such as `12`, `-1`, `0x3ff`, `0b101` or `8'hff`, or one of `named`; with none, any change will do.
    pub fn stop_as_written(
        &mut self,
        name: &str,
        value: Option<&str>,
        named: &[(String, Bits)],
    ) -> Result<WatchId> {
        let stop = |width| {
            value.map_or(Ok(Stop::Changes), |text| {
                read_value(text.trim(), named, name, width).map(Stop::Becomes)
            })
        };
        match self.design.width(&Name::given(name)) {
            Ok(width) => self.stop_at(name, stop(width)?),
            Err(unknown) => {
                let (word, bounds) = split_bounds(name).ok_or_else(|| unknown.clone())?;
                let width = self.design.width(&Name::given(word)).map_err(|_| unknown)?;
                let bits = self.bits_of(word, width, bounds)?;
                let stop = stop(bits.len() as u32)?;
                self.stop_at(word, Stop::Within(bits, Box::new(stop)))
            }
        }
    }

    /// The places, from the lowest bit, of those that the declaration of a word numbers so.
    fn bits_of(&mut self, word: &str, width: u32, bounds: [i64; 2]) -> Result<Range<u32>> {
        let declares = |signal: &&Signal| {
            word.strip_prefix(&signal.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
        };
        let declared = match self.fpga() {
            Some(fpga) => {
                let signals = fpga.netlist().signals.iter().filter(declares);
                signals.max_by_key(|signal| signal.name.len()).and_then(|signal| signal.range)
            }
            None => Some((i64::from(width) - 1, 0)),
        };
        let refuse = |fault: String| UNKNOWN_NAME.at(Span::NONE, format!("`{word}` {fault}"));
        // An index of a packed array or of a record is not a bit's.
        let (left, right) = declared
            .filter(|(left, right)| left.abs_diff(*right) + 1 == u64::from(width))
            .ok_or_else(|| refuse("is no plain vector".into()).help("name it whole"))?;
        if !bounds.iter().all(|bound| (left.min(right)..=left.max(right)).contains(bound)) {
            return Err(refuse(format!("has only the bits [{left}:{right}]")));
        }
        let [a, b] = bounds.map(|bound| bound.abs_diff(right) as u32);
        Ok(a.min(b)..a.max(b) + 1)
    }
}

fn read_value(text: &str, named: &[(String, Bits)], signal: &str, width: u32) -> Result<Bits> {
    // Verilog tells `idle` from `IDLE`, and VHDL does not.
    let exact = named.iter().find(|(known, _)| known == text);
    if let Some((_, value)) =
        exact.or_else(|| named.iter().find(|(known, _)| known.eq_ignore_ascii_case(text)))
    {
        return Ok(value.clone());
    }
    let Some(number) = number(text) else {
        let error = Name::given(text).unknown("value", named.iter().map(|(known, _)| known.as_str()));
        return Err(if error.help.is_some() {
            error
        } else {
            error.help("write one such as 12, 0x3f or 0b101")
        });
    };
    as_bits(&number, width).ok_or_else(|| too_wide(text, signal, width))
}

fn too_wide(value: impl std::fmt::Display, signal: &str, width: u32) -> source::Diagnostic {
    BAD_VALUE.at(Span::NONE, format!("{value} does not fit `{signal}`, which has {width} bits"))
}

fn number(text: &str) -> Option<BigInt> {
    let text = text.to_lowercase();
    let text = text.split_once('\'').map_or(text.clone(), |(_, based)| format!("0{based}"));
    let radixes = [("0x", 16), ("0h", 16), ("0b", 2), ("0o", 8), ("0d", 10), ("", 10)];
    let (digits, radix) =
        radixes.into_iter().find_map(|(start, radix)| Some((text.strip_prefix(start)?, radix)))?;
    BigInt::parse_bytes(digits.as_bytes(), radix)
}
