//! Which signals the patterns of `--signals` mean, and the tree of scopes that they lie in.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, ensure};
use bench::Bench;
use netlist::{Net, Netlist, Signal, Storage};
use project::wildcard::{has_wildcard, matches};
use source::closest;

use super::{Contents, Item, Variable};

/// A larger array is left out unless a pattern names it, since every word costs time.
pub const MOST_UNASKED_WORDS: usize = 64;
const MOST_WORDS: usize = 4096;
/// GTKWave's buffer for a name has 512 bytes, which must also hold the range.
const MOST_NAME_BYTES: usize = 400;

/// One signal or word, by the name that a bench knows it under.
struct Chosen<'a> {
    name: String,
    width: u32,
    signal: Option<&'a Signal>,
    net: Option<Net>,
}

/// With no patterns, everything. `top` names the outermost scope.
pub fn select(bench: &mut Bench, top: &str, patterns: &[String]) -> Result<Contents> {
    let of_firmware = bench.firmware_signals();
    let netlist = bench.fpga().map(|fpga| fpga.netlist());
    let signals = netlist.map_or(&[][..], |netlist| &netlist.signals);
    let names: Vec<_> = match netlist {
        Some(_) => signals.iter().map(|signal| signal.name.as_str()).collect(),
        None => of_firmware.iter().map(|(name, _)| name.as_str()).collect(),
    };
    let dimensions = |index: usize| signals.get(index).map_or(&[][..], |signal| &signal.dimensions);

    // The name of each word that is wanted, by its signal and its address.
    let (mut words, mut large) = (BTreeMap::new(), Vec::new());
    let everything = ["*".to_owned()];
    for text in if patterns.is_empty() { &everything } else { patterns } {
        let (pattern, found) = Pattern::find(text, top, &names, |index| dimensions(index).len())
            .ok_or_else(|| no_match(text, &names, patterns.is_empty()))?;
        for index in found {
            let ranges = pattern.ranges(dimensions(index));
            let count: usize = ranges.iter().map(|range| range.clone().count()).product();
            if count > MOST_UNASKED_WORDS && !pattern.asks_for(names[index]) {
                large.push(index);
                continue;
            }
            let (name, (lowest, length)) =
                (names[index], dimensions(index).first().copied().unwrap_or_default());
            ensure!(count > 0, "`{text}` lies outside `{name}[{lowest}:{}]`", lowest + length as i64 - 1);
            ensure!(
                count <= MOST_WORDS,
                "`{text}` means {count} words of `{name}`, and the limit is {MOST_WORDS}; choose some, as in `{name}[{lowest}:{}]`",
                lowest + 15
            );
            let named = name_words(name, dimensions(index), &ranges);
            words.extend(named.into_iter().map(|(address, name)| ((index, address), name)));
        }
    }
    large.sort_unstable();
    large.dedup();
    large.retain(|&index| words.range((index, 0)..(index + 1, 0)).next().is_none());
    let left_out: Vec<_> = large.into_iter().map(|index| names[index].to_owned()).collect();
    if let Some(array) = left_out.first().filter(|_| words.is_empty()) {
        return Err(anyhow!("only large arrays match; ask for one by its name, as in `--signals {array}`"));
    }

    let chosen = words.into_iter().map(|((index, address), name)| match netlist {
        Some(netlist) => Chosen::word(netlist, &signals[index], address, name),
        None => Chosen { name, width: of_firmware[index].1, signal: None, net: None },
    });
    Ok(Contents { left_out, ..arrange(chosen.collect(), top, netlist) })
}

/// A path with wildcards, and the indices after it.
struct Pattern<'a> {
    path: &'a str,
    indices: Vec<RangeInclusive<i64>>,
}

impl<'a> Pattern<'a> {
    /// The first reading of `text` that matches anything, and what it matches. Letter case only breaks a tie, since
    /// VHDL ignores it; brackets at the end may be part of a scope's name; and a viewer's paths begin with the top.
    fn find(
        text: &'a str,
        top: &str,
        names: &[&str],
        dimensions: impl Fn(usize) -> usize,
    ) -> Option<(Pattern<'a>, Vec<usize>)> {
        let inside = text.split_once('.').filter(|(first, _)| first.eq_ignore_ascii_case(top));
        let paths =
            [text].into_iter().chain(inside.map(|(_, rest)| rest)).chain((text == top).then_some("*"));
        let readings = paths.flat_map(|path| [Pattern::indexed(path), Pattern { path, indices: Vec::new() }]);
        readings.into_iter().find_map(|pattern| {
            let found = [str::to_owned, str::to_lowercase].into_iter().find_map(|case| {
                let (whole, scope) = (case(pattern.path), case(pattern.path) + ".*");
                let fits = |&index: &usize| match (case(names[index]), pattern.indices.len()) {
                    (name, 0) => matches(&whole, &name) || matches(&scope, &name),
                    (name, indices) => indices <= dimensions(index) && matches(&whole, &name),
                };
                Some((0..names.len()).filter(fits).collect::<Vec<_>>()).filter(|found| !found.is_empty())
            })?;
            Some((pattern, found))
        })
    }

    fn indexed(mut path: &'a str) -> Pattern<'a> {
        let last_index = |path: &'a str| match path.strip_suffix("[*]") {
            Some(rest) => Some((rest, i64::MIN..=i64::MAX)),
            None => bench::split_bounds(path).map(|(rest, [a, b])| (rest, a.min(b)..=a.max(b))),
        };
        let mut indices = Vec::new();
        while let Some((rest, index)) = last_index(path) {
            path = rest;
            indices.insert(0, index);
        }
        Pattern { path, indices }
    }

    fn asks_for(&self, array: &str) -> bool {
        !self.indices.is_empty() || !has_wildcard(self.path) && self.path.len() == array.len()
    }

    /// The indices that it takes of each dimension.
    fn ranges(&self, dimensions: &[(i64, usize)]) -> Vec<RangeInclusive<i64>> {
        let range = |(at, &(lowest, length)): (usize, &(i64, usize))| {
            let (low, high) =
                self.indices.get(at).map_or((i64::MIN, i64::MAX), |asked| asked.clone().into_inner());
            low.max(lowest)..=high.min(lowest + length as i64 - 1)
        };
        dimensions.iter().enumerate().map(range).collect()
    }
}

fn no_match(pattern: &str, names: &[&str], is_default: bool) -> anyhow::Error {
    if is_default {
        return anyhow!("the design has no signals");
    }
    let path = Pattern::indexed(pattern).path;
    let leaf = |name| str::rsplit(name, '.').next();
    let meant = names.iter().copied().find(|&name| leaf(name) == leaf(path));
    let help = match meant.or_else(|| closest(path, names.iter().copied())) {
        Some(name) if name == path => format!("`{name}` has no such words, so name it whole"),
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("there are {}", source::some_of(names)),
    };
    anyhow!("no signal matches `{pattern}`; {help}")
}

/// The address and the name of each word in these ranges.
fn name_words(
    name: &str,
    dimensions: &[(i64, usize)],
    ranges: &[RangeInclusive<i64>],
) -> Vec<(usize, String)> {
    let mut words = vec![(0, name.to_owned())];
    for (&(lowest, length), range) in dimensions.iter().zip(ranges) {
        let inner = |(address, name): (usize, String)| {
            range
                .clone()
                .map(move |index| (address * length + (index - lowest) as usize, format!("{name}[{index}]")))
        };
        words = words.into_iter().flat_map(inner).collect();
    }
    words
}

impl<'a> Chosen<'a> {
    fn word(netlist: &Netlist, signal: &'a Signal, address: usize, name: String) -> Chosen<'a> {
        let (width, net) = match &signal.storage {
            Storage::Nets(nets) => (netlist.graph.width(nets[address]), Some(nets[address])),
            Storage::Memory(memory) => (netlist.memories[memory.index()].init.width(), None),
        };
        Chosen { name, width, signal: Some(signal), net }
    }

    fn scopes(&self) -> impl Iterator<Item = &str> {
        self.name.rsplit_once('.').into_iter().flat_map(|(path, _)| path.split('.'))
    }

    fn label(&self) -> String {
        let leaf = word(self.name.rsplit('.').next().unwrap_or_default());
        let declared = self.signal.and_then(|signal| signal.range);
        // Without a range, a viewer takes a word's index for a bit's.
        let implied = (self.width > 1 || leaf.ends_with(']')).then_some((i64::from(self.width) - 1, 0));
        match declared.filter(|(left, right)| left.abs_diff(*right) + 1 == u64::from(self.width)).or(implied)
        {
            Some((left, right)) => format!("{leaf} [{left}:{right}]"),
            None => leaf,
        }
    }
}

fn arrange(mut chosen: Vec<Chosen>, top: &str, netlist: Option<&Netlist>) -> Contents {
    chosen.sort_by(|a, b| a.scopes().cmp(b.scopes()));
    let ports = netlist.iter().flat_map(|netlist| &netlist.ports);
    let directions: HashMap<_, _> = ports.map(|port| (&port.name, port.direction)).collect();
    let mut contents = Contents { items: vec![Item::Scope(word(top))], ..Contents::default() };
    let (mut open, mut streams) = (Vec::new(), HashMap::new());
    for chosen in &chosen {
        let shared = chosen.scopes().zip(&open).take_while(|(new, old)| new == *old).count();
        contents.items.extend(open.drain(shared..).map(|_| Item::EndOfScope));
        open.extend(chosen.scopes().skip(shared));
        contents.items.extend(open[shared..].iter().map(|scope| Item::Scope(word(scope))));

        let next = contents.streams.len();
        let stream = chosen.net.map_or(next, |net| *streams.entry(net).or_insert(next));
        if stream == next {
            contents.streams.push((chosen.name.clone(), chosen.width));
        }
        let variants = chosen.signal.map(|signal| signal.variants.clone()).unwrap_or_default();
        let direction = directions.get(&chosen.name).copied();
        contents.items.push(Item::Variable(Variable { name: chosen.label(), stream, direction, variants }));
    }
    contents.items.extend((0..=open.len()).map(|_| Item::EndOfScope));
    contents
}

/// An escaped identifier may hold anything, and a file's name is one word that is no keyword.
fn word(name: &str) -> String {
    let name = name[..name.floor_char_boundary(MOST_NAME_BYTES)].replace("$end", "_end");
    if name.is_empty() {
        "_".into()
    } else {
        name.replace(|c: char| c.is_whitespace() || c.is_control(), "_")
    }
}
