//! The clocks that run by themselves: the board's oscillators, and what the design's PLLs make of them.

mod reference;
mod wave;

use engine::Clock;
use netlist::{Binary, Bits, InputId, Net, Netlist, Op, Pll, Trigger, Write};
use parts::{Time, US};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Diagnostic;
use source::codes::bench::{PLL_FREQUENCY, PLL_INPUT};
use wave::Wave;

use crate::document::Result;

/// A PLL locks after this long, but gives its slowest clock a few edges first, for a reset that is made of `locked`.
const LOCK_TIME: Time = 4 * US;
const FEWEST_LOCK_CYCLES: u64 = 4;

/// Drives the PLLs' inputs, and gives the clocks that the design then needs. `oscillators` has each one's hertz.
pub fn connect(
    netlist: &mut Netlist,
    oscillators: &[(InputId, u64)],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Clock>> {
    let plls = std::mem::take(&mut netlist.plls);
    let (squares, shared, sources, drivers) = Default::default();
    let mut tree = Tree { netlist, squares, shared, sources, drivers };
    for &(input, hz) in oscillators {
        tree.add_oscillator(input, hz);
    }
    let of_oscillators = tree.shared.len();
    let (mut waiting, used) = needed(tree.netlist, &plls);
    while !waiting.is_empty() {
        let unknown = waiting.iter().flat_map(|pll| &pll.outputs).map(|output| output.input).collect();
        let ready =
            waiting.iter().position(|pll| !reference::depends_on(tree.netlist, pll.reference, &unknown));
        let pll = waiting.remove(ready.ok_or_else(|| fault(waiting[0], "comes from its own output"))?);
        tree.add_pll(pll, &used, warnings)?;
        // Equal clocks of two PLLs stay two, so that the engine can put each with the clocks that it reads.
        tree.shared.truncate(of_oscillators);
    }

    let Tree { squares, drivers, .. } = tree;
    if !drivers.is_empty() {
        drivers.into_iter().for_each(|(input, driver)| netlist.replace_input(input, driver));
        *netlist = netlist::resolve(netlist);
    }
    // Each clock costs time even if nothing listens, and one of an unrelated frequency costs a great deal.
    let used = inputs_read(netlist, effects(netlist));
    Ok(squares.into_iter().filter(|clock| used.contains(&clock.input)).collect())
}

fn fault(pll: &Pll, what: &str) -> Diagnostic {
    PLL_INPUT
        .at(pll.span, format!("the input clock of `{}` {what}", pll.name))
        .help("feed it from the board's clock pin, directly or through buffers, dividers or another PLL")
}

/// The PLLs that matter, and the inputs that are read. One that was left over may be wired in any way.
fn needed<'a>(netlist: &Netlist, plls: &'a [Pll]) -> (Vec<&'a Pll>, FxHashSet<InputId>) {
    let mut needed: Vec<&Pll> = Vec::new();
    loop {
        let theirs = needed.iter().flat_map(|pll| [pll.reference, pll.reset]);
        let used = if plls.is_empty() {
            FxHashSet::default()
        } else {
            inputs_read(netlist, effects(netlist).chain(theirs))
        };
        let is_used = |pll: &&Pll| {
            used.contains(&pll.locked) || pll.outputs.iter().any(|output| used.contains(&output.input))
        };
        let known = std::mem::replace(&mut needed, plls.iter().filter(is_used).collect());
        if known.len() == needed.len() {
            return (needed, used);
        }
    }
}

/// The nets that pins show or that change the state.
fn effects(netlist: &Netlist) -> impl Iterator<Item = Net> {
    let drives =
        netlist.ports.iter().filter_map(|port| port.drive).flat_map(|drive| [drive.value, drive.enable]);
    let writes = netlist.registers.iter().flat_map(|register| &register.writes);
    let stores = netlist.memories.iter().flat_map(|memory| &memory.writes);
    (drives.chain(netlist.clocks()))
        .chain(writes.flat_map(|write| [write.enable, write.value]))
        .chain(stores.flat_map(|store| [store.enable, store.address, store.value, store.mask]))
}

fn inputs_read(netlist: &Netlist, roots: impl Iterator<Item = Net>) -> FxHashSet<InputId> {
    let (mut seen, mut inputs) = (vec![false; netlist.graph.nets().len()], FxHashSet::default());
    let mut stack: Vec<_> = roots.collect();
    while let Some(net) = stack.pop() {
        match netlist.graph.op(net) {
            _ if std::mem::replace(&mut seen[net.index()], true) => {}
            Op::Input(input) => _ = inputs.insert(input),
            op => stack.extend(op.operands()),
        }
    }
    inputs
}

/// An input that carries a clock, except while `halted`.
struct Source {
    wave: Wave,
    halted: Net,
}

struct Tree<'a> {
    netlist: &'a mut Netlist,
    /// The engine's clocks.
    squares: Vec<Clock>,
    /// Those that stand in for a new one with the same edges.
    shared: Vec<(Wave, Net)>,
    sources: FxHashMap<InputId, Source>,
    /// What is to stand in for each input.
    drivers: Vec<(InputId, Net)>,
}

impl Tree<'_> {
    fn add_oscillator(&mut self, input: InputId, hz: u64) {
        let wave = Wave::of_oscillator(hz);
        match self.known(&wave) {
            Some(same) => self.drivers.push((input, same)),
            None => _ = self.add_square(input, wave.clone()),
        }
        self.sources.insert(input, Source { wave, halted: self.netlist.graph.zero(1) });
    }

    fn add_pll(
        &mut self,
        pll: &Pll,
        used: &FxHashSet<InputId>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        self.netlist.graph.at = pll.span;
        let reference =
            reference::measure(self.netlist, pll.reference, &self.sources).map_err(|why| fault(pll, why))?;
        if let Some(expected) = pll.expected_hz.filter(|hz| (hz / reference.wave.hz() - 1.0).abs() > 0.01) {
            let [expected, real] = [expected, reference.wave.hz()].map(|hz| (hz / 1e3).round() / 1e3);
            let message = format!("`{}` is set up for {expected} MHz, but {real} MHz reaches it", pll.name);
            let help = "all its clocks are off by the same factor, and on a board it may not lock; correct its input frequency";
            warnings.push(PLL_FREQUENCY.at(pll.span, message).help(help));
        }
        let halted = self.netlist.graph.or(pll.reset, reference.halted);
        let too_fine = || fault(pll, "is multiplied into a frequency that cannot be kept exactly");
        let mut slowest = None;
        for output in pll.outputs.iter().filter(|output| used.contains(&output.input)) {
            let wave = reference.wave.multiplied(output);
            let level = self.level(&pll.name, &wave).ok_or_else(too_fine)?;
            let running = self.netlist.graph.not(halted);
            self.drivers.push((output.input, self.netlist.graph.and(level, running)));
            slowest =
                slowest.into_iter().chain([wave.clone()]).min_by(|a: &Wave, b| a.hz().total_cmp(&b.hz()));
            self.sources.insert(output.input, Source { wave, halted });
        }
        if used.contains(&pll.locked) {
            // Counting on an output keeps the reference out of the engine.
            let wave = slowest.unwrap_or(reference.wave);
            let clock = self.level(&pll.name, &wave).ok_or_else(too_fine)?;
            let locked =
                self.timer(&pll.name, clock, wave.cycles_in(LOCK_TIME).max(FEWEST_LOCK_CYCLES), halted);
            self.drivers.push((pll.locked, locked));
        }
        Ok(())
    }

    /// A bit that is set `cycles` after `restart` was last.
    fn timer(&mut self, name: &str, clock: Net, cycles: u64, restart: Net) -> Net {
        let width = cycles.ilog2() + 1;
        let (id, count) = self.netlist.add_register(format!("{name}.lock_timer"), Bits::zero(width));
        let graph = &mut self.netlist.graph;
        let [zero, one, last] = [0, 1, cycles].map(|value| graph.number(width, value));
        let done = graph.equal(count, last);
        let (enable, value) = (graph.not(done), graph.binary(Binary::Add, count, one));
        let writes = &mut self.netlist.registers[id.index()].writes;
        writes.push(Write { trigger: Trigger::Rise(clock), enable, value });
        if !graph.is_zero(restart) {
            writes.push(Write { trigger: Trigger::Level, enable: restart, value: zero });
        }
        done
    }

    /// An uneven clock is made of two square ones, for its rising and its falling edges.
    fn level(&mut self, name: &str, wave: &Wave) -> Option<Net> {
        let [rises, falls] = wave.squares();
        let (rises, falls) = (self.square(name, rises)?, self.square(name, falls)?);
        let graph = &mut self.netlist.graph;
        Some(if wave.is_mostly_low() { graph.and(rises, falls) } else { graph.or(rises, falls) })
    }

    fn square(&mut self, name: &str, wave: Wave) -> Option<Net> {
        if let Some(known) = self.known(&wave) {
            return Some(known);
        }
        let (input, _) = self.netlist.add_input(format!("{name}.wave{}", self.squares.len()), 1);
        self.add_square(input, wave)
    }

    fn add_square(&mut self, input: InputId, wave: Wave) -> Option<Net> {
        let net = self.netlist.inputs[input.index()].net;
        self.squares.push(wave.clock(input)?);
        self.shared.push((wave, net));
        Some(net)
    }

    /// A square wave's level, from a clock that has its edges already.
    fn known(&mut self, wave: &Wave) -> Option<Net> {
        let (is_same, net) =
            self.shared.iter().find_map(|(other, net)| Some((other.compare(wave)?, *net)))?;
        Some(if is_same { net } else { self.netlist.graph.not(net) })
    }
}
