//! All that is known of a design without running it, and how its variables are named and shown.

use std::fmt::Write;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bench::{Bench, Location};
use engine::Clock;
use netlist::{Bits, Direction, Netlist, Storage};
use process::{Design, Process, ProcessKind, Usage, VarId, VariableKind};
use rustc_hash::FxHashMap;
use serde::Serialize;
use source::{Sources, Span};

use crate::state_names::{self, Names};

/// Of a wider value only the lowest bits are shown.
const MOST_BITS: u32 = 256;

/// Adjacent bits of one word of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub(crate) variable: VarId,
    pub(crate) word: usize,
    pub(crate) low: u32,
    pub(crate) width: u32,
}

impl Spot {
    pub(crate) fn bits(self) -> Range<u32> {
        self.low..self.low + self.width
    }

    pub(crate) fn with(self, bits: Range<u32>) -> Spot {
        Spot { low: bits.start, width: bits.end - bits.start, ..self }
    }

    pub(crate) fn shares_word(self, other: Spot) -> bool {
        (self.variable, self.word) == (other.variable, other.word)
    }

    /// The bits that both have.
    pub(crate) fn meet(self, other: Spot) -> Option<Spot> {
        Some(self.with(overlap(self.bits(), other.bits())?)).filter(|_| self.shares_word(other))
    }

    /// What is left below and above some of its bits.
    pub(crate) fn around(self, inner: Spot) -> impl Iterator<Item = Spot> {
        let sides = [self.low..inner.low, inner.bits().end..self.bits().end];
        sides.into_iter().filter(|bits| !bits.is_empty()).map(move |bits| self.with(bits))
    }
}

pub(crate) fn overlap(a: Range<u32>, b: Range<u32>) -> Option<Range<u32>> {
    Some(a.start.max(b.start)..a.end.min(b.end)).filter(|bits| !bits.is_empty())
}

/// A value as the page gets it, to write in any radix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Value {
    pub hex: String,
    pub width: u32,
    pub signed: bool,
    /// Of an enumeration's literal, or of the constant that the source assigns for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Value {
    pub(crate) fn plain(bits: &Bits) -> Value {
        let hex = format!("{:x}", bits.resize(bits.width().min(MOST_BITS)).to_big());
        Value { hex, width: bits.width(), signed: false, name: None }
    }
}

/// What a bench must hand over for a [`Blueprint`]. Taking it is quick, and the rest is done on another thread.
pub struct Hardware(Netlist, Vec<Clock>);

impl Hardware {
    /// Firmware has none.
    pub fn of(bench: &mut Bench) -> Option<Hardware> {
        bench.fpga().map(|fpga| Hardware(fpga.netlist().clone(), fpga.clocks().to_vec()))
    }
}

pub struct Blueprint {
    pub(crate) design: Arc<Design>,
    pub(crate) sources: Arc<Sources>,
    /// Without its lists of signals, so that a copy is cheap.
    pub(crate) netlist: Netlist,
    pub(crate) clocks: Vec<Clock>,
    storage: Vec<Option<Storage>>,
    /// The processes that assign each variable, initial ones too.
    writers: Vec<Vec<usize>>,
    /// The variable of each signal's name.
    named: FxHashMap<String, VarId>,
    names: Mutex<FxHashMap<VarId, Names>>,
}

impl Blueprint {
    pub fn new(design: Arc<Design>, sources: Arc<Sources>, hardware: Hardware) -> Blueprint {
        let Hardware(mut netlist, clocks) = hardware;
        let (mut storage, mut named) = (vec![None; design.variables.len()], FxHashMap::default());
        let listed = design.variable_ids().filter(|&id| design.variable(id).kind == VariableKind::Signal);
        for (id, signal) in listed.zip(std::mem::take(&mut netlist.signals)) {
            storage[id.index()] = Some(signal.storage);
            named.entry(signal.name).or_insert(id);
        }
        for (id, place) in std::mem::take(&mut netlist.unnamed) {
            storage[id as usize] = Some(place);
        }
        let mut writers = vec![Vec::new(); design.variables.len()];
        for (at, process) in design.processes.iter().enumerate() {
            Usage::of_block(&design, &process.body).writes().for_each(|id| writers[id.index()].push(at));
        }
        Blueprint { design, sources, netlist, clocks, storage, writers, named, names: Mutex::default() }
    }

    /// A signal or a word of an array, by its path from the top: `cpu.pc`, `ram[3]`.
    pub fn find(&self, name: &str) -> Option<Spot> {
        let (mut base, mut indices) = (name, Vec::new());
        let id = loop {
            if let Some(&id) = self.named.get(base) {
                break id;
            }
            let index;
            (base, index) = bench::split_index(base)?;
            indices.push(index);
        };
        indices.reverse();
        Some(self.whole(id, bench::address(&self.design.variable(id).dimensions, &indices)?))
    }

    pub(crate) fn whole(&self, variable: VarId, word: usize) -> Spot {
        Spot { variable, word, low: 0, width: self.design.variable(variable).width }
    }

    /// Some bits of all the words of a variable side by side, word by word.
    pub(crate) fn spots(&self, variable: VarId, low: u64, width: u32) -> impl Iterator<Item = Spot> + use<> {
        let (size, end) = (u64::from(self.design.variable(variable).width), low + u64::from(width));
        (low / size..end.div_ceil(size)).map(move |word| {
            let (from, to) = (low.max(word * size), end.min((word + 1) * size));
            Spot { variable, word: word as usize, low: (from % size) as u32, width: (to - from) as u32 }
        })
    }

    /// Where the engine has a spot's word. A constant, and a temporary that no source names, are nowhere.
    pub fn location(&self, spot: Spot) -> Option<Location> {
        Some(match self.storage[spot.variable.index()].as_ref()? {
            Storage::Nets(nets) => Location::Net(nets[spot.word]),
            Storage::Memory(memory) => Location::Word(*memory, spot.word),
        })
    }

    /// Whether a spot is known never to change.
    pub(crate) fn is_fixed(&self, spot: Spot) -> bool {
        match self.location(spot) {
            Some(Location::Net(net)) => self.netlist.graph.value(net).is_some(),
            Some(Location::Word(memory, _)) => self.netlist.memories[memory.index()].writes.is_empty(),
            None => true,
        }
    }

    /// Whether a register or a memory was made for a spot's own variable.
    pub(crate) fn is_stored(&self, spot: Spot) -> bool {
        let span = self.design.variable(spot.variable).span;
        matches!(self.location(spot), Some(Location::Word(..)))
            || self.netlist.registers.iter().any(|register| register.span == span)
    }

    /// The value that a declaration gives.
    pub(crate) fn declared(&self, spot: Spot) -> Bits {
        let init = self.design.variable(spot.variable).init.as_ref();
        init.map_or_else(|| Bits::zero(spot.width), |words| words.get(spot.word).slice(spot.low, spot.width))
    }

    pub(crate) fn writers(&self, variable: VarId) -> impl Iterator<Item = (usize, &Process)> {
        self.writers[variable.index()].iter().map(|&at| (at, &self.design.processes[at]))
    }

    pub(crate) fn is_clocked(&self, variable: VarId) -> bool {
        self.writers(variable)
            .any(|(_, own)| matches!(own.kind, ProcessKind::Clocked(_) | ProcessKind::Split(_)))
    }

    /// The direction of a port of the top.
    pub(crate) fn direction(&self, variable: VarId) -> Option<Direction> {
        self.design.ports.iter().find(|port| port.variable == variable).map(|port| port.direction)
    }

    /// The indices of the first `depth` dimensions of a word, as in `[3][4]`.
    pub(crate) fn indices(&self, variable: VarId, word: usize, depth: usize) -> String {
        let (variable, mut text) = (self.design.variable(variable), String::new());
        for (at, &(low, length)) in variable.dimensions.iter().enumerate().take(depth) {
            let _ = write!(text, "[{}]", low + (word / variable.words_below(at + 1) % length) as i64);
        }
        text
    }

    /// Such as `grid[3][4]` or `flags[7:4]`, with the indices that the source declares.
    pub fn name(&self, spot: Spot) -> String {
        let variable = self.design.variable(spot.variable);
        let word = format!("{}{}", variable.name, self.indices(spot.variable, spot.word, usize::MAX));
        let index = |bit: u32| match variable.range {
            Some((left, right)) if left < right => right - i64::from(bit),
            range => range.map_or(0, |(_, right)| right) + i64::from(bit),
        };
        match spot.width {
            width if width == variable.width => word,
            1 => format!("{word}[{}]", index(spot.low)),
            _ => format!("{word}[{}:{}]", index(spot.bits().end - 1), index(spot.low)),
        }
    }

    /// With the sign and the names of its variable, if it is a whole word.
    pub fn show(&self, spot: Spot, bits: &Bits) -> Value {
        let variable = self.design.variable(spot.variable);
        if spot.width < variable.width {
            return Value::plain(bits);
        }
        let mut known = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        let names = known.entry(spot.variable).or_insert_with(|| state_names::of(self, spot.variable));
        Value { signed: variable.signed, name: names.get(bits).cloned(), ..Value::plain(bits) }
    }

    /// Every name that a value of a spot's variable has.
    pub fn named_values(&self, spot: Spot) -> Vec<(String, Bits)> {
        let declared = &self.design.variable(spot.variable).variants;
        if !declared.is_empty() {
            return declared.clone();
        }
        let names = state_names::of(self, spot.variable);
        let mut all: Vec<_> = names.into_iter().map(|(value, name)| (name, value)).collect();
        all.sort_by_key(|(_, value)| value.to_big());
        all
    }

    /// Nothing for a span that no source stands for.
    pub(crate) fn text(&self, span: Span) -> &str {
        let text = (span.file != Span::NONE.file).then(|| self.sources.text(span.file));
        text.and_then(|text| text.get(span.range())).unwrap_or_default()
    }
}
