//! Finds a signal, or a word of an array, by its name in the source.

use netlist::{MemId, Net, Netlist, Signal, Storage};
use rustc_hash::FxHashMap;
use source::codes::bench::UNKNOWN_NAME;

use crate::document::{Name, Result};
use crate::indices::split_index;

#[derive(Clone, Copy)]
pub enum Location {
    Net(Net),
    Word(MemId, usize),
}

impl Location {
    pub fn width(self, netlist: &Netlist) -> u32 {
        match self {
            Location::Net(net) => netlist.graph.width(net),
            Location::Word(memory, _) => netlist.memories[memory.index()].init.width(),
        }
    }

    /// A net with its value, which may have to be added.
    pub fn net(self, netlist: &mut Netlist) -> Net {
        match self {
            Location::Net(net) => net,
            Location::Word(memory, address) => {
                let address = netlist.graph.number((address.max(1).ilog2() + 1).min(32), address as u64);
                netlist.read(memory, address)
            }
        }
    }
}

/// The place of each signal in the netlist's list. It is filled when first needed.
pub type Index = FxHashMap<String, usize>;

pub fn find(netlist: &Netlist, index: &mut Index, name: &Name) -> Result<Location> {
    if index.is_empty() {
        let signals = netlist.signals.iter().enumerate().rev();
        index.extend(signals.map(|(place, signal)| (signal.name.clone(), place)));
    }
    // Brackets may also be part of the name, as in `rows[2].count`, so indices are taken off one at a time.
    let (mut base, mut indices) = (name.text.as_str(), Vec::new());
    loop {
        if let Some(signal) = index.get(base).map(|&place| &netlist.signals[place]) {
            indices.reverse();
            return word(signal, &indices).ok_or_else(|| wrong_indices(name, signal));
        }
        let Some((rest, index)) = split_index(base) else { break };
        base = rest;
        indices.push(index);
    }
    let names = || netlist.signals.iter().map(|signal| signal.name.as_str());
    let error = Name { text: base.into(), span: name.span }.unknown("signal", names());
    let leaf = |name| str::rsplit(name, '.').next();
    Err(match names().find(|&candidate| leaf(candidate) == leaf(base)) {
        Some(path) => error.help(format!("did you mean `{path}`? A path starts inside the top module")),
        None => error,
    })
}

/// The number of the word that one index for each of an array's dimensions names.
pub fn address(dimensions: &[(i64, usize)], indices: &[i64]) -> Option<usize> {
    if indices.len() != dimensions.len() {
        return None;
    }
    let mut address = 0;
    for (&(lowest, length), index) in dimensions.iter().zip(indices) {
        let offset = usize::try_from(index.checked_sub(lowest)?).ok().filter(|&offset| offset < length)?;
        address = address * length + offset;
    }
    Some(address)
}

fn word(signal: &Signal, indices: &[i64]) -> Option<Location> {
    let address = address(&signal.dimensions, indices)?;
    match &signal.storage {
        Storage::Nets(nets) => nets.get(address).copied().map(Location::Net),
        Storage::Memory(memory) => Some(Location::Word(*memory, address)),
    }
}

fn wrong_indices(name: &Name, signal: &Signal) -> source::Diagnostic {
    let range = |&(lowest, length): &(i64, usize)| format!("[{lowest} to {}]", lowest + length as i64 - 1);
    let help = match signal.dimensions.iter().map(range).collect::<String>() {
        ranges if ranges.is_empty() => format!("`{}` is not an array; name it whole", signal.name),
        ranges => format!("name one word of `{}{ranges}`", signal.name),
    };
    let error = UNKNOWN_NAME.at(name.span, format!("`{}` is not one signal or word", name.text));
    error.label(signal.span, "declared here").help(help)
}
