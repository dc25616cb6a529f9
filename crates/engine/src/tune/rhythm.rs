//! Finds the clock divider in front of a design's real work, so that one step can be one pixel.

use std::ops::Range;

use netlist::{Binary, Net, Op, Trigger, cone, mask};
use rustc_hash::FxHashMap;

use crate::Time;
use crate::clocks::{Clocks, Cycle, Timeline};
use crate::design::{Design, Slot, State};
use crate::stepper::{Mode, Stepper};

/// A bit for each instant of a step.
pub type Phases = u128;
pub const MAX_INSTANTS: usize = Phases::BITS as usize;
/// The longest divider that is folded, and the longest that is folded on top of a shorter one, in clock cycles.
const MAX_CYCLES: usize = 16;
const MAX_CASCADE: usize = 8;
/// A divider up to this long is always folded.
const USUAL_CYCLES: usize = 4;
/// The bits of a counter that are clocks too slow to fold, but fast enough to end many windows.
const PRESCALER_BITS: Range<u32> = MAX_CYCLES.ilog2()..10;
/// So many nodes may be repeated for each cycle for their sake.
const LITTLE: usize = 300;
const OBSERVED_CYCLES: usize = 3 * MAX_CYCLES;

/// Bits of a register that go through the same values in every step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    pub slot: Slot,
    /// How many low bits are pinned.
    pub width: u32,
    /// Their value after each instant of the step. The last is also that at its start.
    pub values: Vec<u64>,
}

/// The instants that make up one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rhythm {
    pub cycle: Cycle,
    /// Where in the cycle a step starts: just after an instant.
    pub start: u64,
    /// The ticks from the start to each instant. The last ends the step.
    pub offsets: Vec<u64>,
    /// The clocks after each instant.
    pub levels: Vec<Vec<(Slot, u64)>>,
    pub pins: Vec<Pin>,
}

impl Rhythm {
    pub fn step(&self) -> u64 {
        self.offsets[self.offsets.len() - 1]
    }

    /// The steps from `time` on, if the clocks allow one to start then.
    pub fn timeline(&self, time: Time) -> Option<Timeline> {
        let origin = self.cycle.tick(time, self.start)?;
        Some(Timeline { origin, step: self.step(), scale: self.cycle.scale })
    }

    /// The pinned registers that are not as they should be at the start of a step.
    pub fn slipped<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Slot> + 'a {
        let slipped = |pin: &&Pin| Some(&(state.slots[pin.slot] & mask(pin.width))) != pin.values.last();
        self.pins.iter().filter(slipped).map(|pin| pin.slot)
    }
}

/// A few dozen clock cycles, run ahead on a copy of the state.
pub struct Observation {
    clocks: Clocks,
    cycle: Cycle,
    /// Instants in a clock cycle.
    instants: usize,
    times: Vec<Time>,
    /// For each slot that changed, its value after each instant.
    traces: Vec<(Slot, Vec<u64>)>,
}

impl Observation {
    pub fn new(design: &Design, clocks: &Clocks, state: &State, mut time: Time) -> Option<Observation> {
        let cycle = clocks.cycle(MAX_INSTANTS).filter(|cycle| time >= cycle.begins)?;
        let instants = cycle.instants.len();
        let mut state = state.clone();
        let mut stepper = Stepper::new(design, &state);
        let mut times = Vec::new();
        let mut traces: FxHashMap<Slot, Vec<u64>> = FxHashMap::default();
        let mut before = state.slots.clone();
        while times.len() < OBSERVED_CYCLES * instants {
            time = clocks.after(time);
            stepper.instant(design, &mut state, clocks.levels(time), Mode::Whole).ok()?;
            for &slot in &stepper.changed {
                traces.entry(slot).or_insert_with(|| vec![before[slot]; times.len()]);
                before[slot] = state.slots[slot];
            }
            traces.iter_mut().for_each(|(&slot, trace)| trace.push(state.slots[slot]));
            times.push(time);
        }
        let mut traces: Vec<_> = traces.into_iter().collect();
        traces.sort_unstable();
        Some(Observation { clocks: clocks.clone(), cycle, instants, times, traces })
    }

    /// The rhythm, and for each slot that changed the instants of the step at which it did, as a mask.
    pub fn rhythm(&self, design: &Design, may_pin: impl Fn(Slot) -> bool) -> (Rhythm, Vec<(Slot, Phases)>) {
        let mut cycles = 1;
        let mut pins = Vec::new();
        // With no divider, a step ends at the first rising edge of the cycle.
        let rises = |&at: &usize| self.clocks.levels(self.times[at]).all(|(_, level)| level == 1);
        let all_high = (0..self.instants).filter(rises);
        let mut last = all_high.min_by_key(|&at| self.tick(at) % u128::from(self.cycle.length)).unwrap_or(0);
        for candidate in 2..=MAX_CYCLES.min(MAX_INSTANTS / self.instants) {
            if !candidate.is_multiple_of(cycles) || (cycles > 1 && candidate > MAX_CASCADE) {
                continue;
            }
            let period = candidate * self.instants;
            let Some(beat) = self.beat(design, period) else { continue };
            if candidate > USUAL_CYCLES && !self.is_mostly_slow(design, period) {
                continue;
            }
            let found = self.dividers(design, candidate, &may_pin);
            let is_new = |&(index, width): &(usize, u32)| {
                !repeats(&self.traces[index].1, cycles * self.instants, mask(width))
            };
            if found.iter().any(is_new) {
                (cycles, pins, last) = (candidate, found, beat);
            }
        }

        if cycles == 1
            && let Some((counters, carry)) = self.prescaler(design, &may_pin)
        {
            pins = counters.into_iter().map(|index| (index, MAX_CYCLES.ilog2())).collect();
            (cycles, last) = (MAX_CYCLES, carry);
        }

        let period = cycles * self.instants;
        let step = last + 1..=last + period;
        let pin = |(index, width): (usize, u32)| {
            let (slot, trace) = &self.traces[index];
            Pin {
                slot: *slot,
                width,
                values: trace[step.clone()].iter().map(|value| value & mask(width)).collect(),
            }
        };
        let rhythm = Rhythm {
            cycle: self.cycle.clone(),
            start: (self.tick(last) % u128::from(self.cycle.length)) as u64,
            offsets: step.clone().map(|at| (self.tick(at) - self.tick(last)) as u64).collect(),
            levels: step.clone().map(|at| self.clocks.levels(self.times[at]).collect()).collect(),
            pins: pins.into_iter().map(pin).collect(),
        };
        let phases =
            |trace| changes(trace).fold(0, |phases, at| phases | 1 << ((at + period - last - 1) % period));
        (rhythm, self.traces.iter().map(|(slot, trace)| (*slot, phases(trace))).collect())
    }

    /// Where a counter makes a clock that is too slow to be folded whole, folding its low bits still takes that clock's
    /// logic out of most cycles. Gives the traces of all that count freely, and an instant at which that one carries.
    fn prescaler(&self, design: &Design, may_pin: impl Fn(Slot) -> bool) -> Option<(Vec<usize>, usize)> {
        let (period, low_bits) = (MAX_CYCLES * self.instants, MAX_CYCLES as u64 - 1);
        let op = |net: Net| design.nodes[net.index()].op;
        let counter = |index: usize| design.netlist().registers.get(self.traces[index].0);
        let counts = |&index: &usize| {
            let (slot, trace) = &self.traces[index];
            let adds = |net| matches!(op(net), Op::Binary(Binary::Add, ..));
            // One that wraps anywhere else than at its width would slip.
            let is_free = |net| match op(net) {
                Op::Mux(reset, a, b) => matches!(op(reset), Op::Reg(_)) && (adds(a) || adds(b)),
                _ => adds(net),
            };
            counter(index).is_some_and(|register| is_free(register.writes[0].value))
                && may_pin(*slot)
                && design.width(*slot) > MAX_CYCLES.ilog2()
                && changes(trace).count() + 1 >= OBSERVED_CYCLES
                && repeats(trace, period, low_bits)
        };
        let counters: Vec<_> = (0..self.traces.len()).filter(counts).collect();
        let carry = design.gates.iter().filter(|gate| gate.edge).find_map(|gate| {
            let clock = if let Op::Not(clock) = op(gate.net) { clock } else { gate.net };
            let Op::Slice(word, bit) = op(clock) else { return None };
            let is_word = |&&index: &&usize| counter(index).is_some_and(|register| register.net == word);
            let trace = &self.traces[*counters.iter().find(is_word)?].1;
            changes(&trace[..=period]).find(|&at| PRESCALER_BITS.contains(&bit) && trace[at] & low_bits == 0)
        })?;
        let moving = self.traces.iter().flat_map(|(slot, _)| design.fanout.of_slots.of(*slot)).copied();
        (period <= MAX_INSTANTS && weight(design, moving) <= LITTLE).then_some((counters, carry))
    }

    fn tick(&self, instant: usize) -> u128 {
        let mut places = self.cycle.instants.iter();
        places.find_map(|&place| self.cycle.tick(self.times[instant], place)).expect("an edge of the cycle")
    }

    /// The registers of some width that change once a period, or twice at uneven gaps as under a divided clock that is
    /// used as an enable. Each comes with the instant of its first change.
    fn counters(&self, design: &Design, period: usize) -> impl Iterator<Item = (Slot, usize)> {
        self.traces.iter().filter_map(move |(slot, trace)| {
            let changes: Vec<_> = changes(trace).collect();
            let every = |count| changes.windows(count + 1).all(|at| at[count] - at[0] == period);
            let counts = *slot < design.first_memory
                && design.width(*slot) > 3
                && !repeats(trace, period, u64::MAX)
                && changes.len() + 1 >= trace.len() / period
                && (every(1) || every(2) && changes.windows(2).any(|at| 2 * (at[1] - at[0]) != period));
            counts.then_some((*slot, *changes.first()?))
        })
    }

    /// Whether more logic follows the counters of this period than those that advance in every cycle. A sprite's
    /// scaler or a random number's bits are no reason to unroll a whole picture.
    fn is_mostly_slow(&self, design: &Design, period: usize) -> bool {
        let registers = &design.netlist().registers;
        let mut moving: FxHashMap<Net, Vec<Net>> = FxHashMap::default();
        for register in self.traces.iter().filter_map(|(slot, _)| registers.get(*slot)) {
            register
                .writes
                .iter()
                .for_each(|write| moving.entry(write.value).or_default().push(register.net));
        }
        let users = |net: Net| {
            design
                .fanout
                .of_nodes
                .of(net.index())
                .iter()
                .chain(moving.get(&net).into_iter().flatten())
                .copied()
        };
        let [slow, fast] = [period, self.instants].map(|period| {
            let counters = self.counters(design, period).map(|(slot, _)| registers[slot].net);
            cone(design.nodes.len(), counters, users).into_iter().filter(|&inside| inside).count()
        });
        slow >= fast
    }

    /// The instant at which the counters that advance exactly once a period have the most logic behind them. If a step
    /// ends there, that logic appears in it once.
    fn beat(&self, design: &Design, period: usize) -> Option<usize> {
        let mut counters = vec![Vec::new(); period];
        for (slot, first) in self.counters(design, period) {
            counters[first % period].push(design.netlist().registers[slot].net);
        }
        let weight = |nets: Vec<Net>| if nets.is_empty() { 0 } else { weight(design, nets) };
        let weights: Vec<_> = counters.into_iter().map(weight).collect();
        (0..period).filter(|&at| weights[at] > 0).max_by_key(|&at| weights[at])
    }

    /// The traces, with a number of low bits, that repeat after `cycles` and depend on nothing else that moves.
    fn dividers(&self, design: &Design, cycles: usize, may_pin: impl Fn(Slot) -> bool) -> Vec<(usize, u32)> {
        let netlist = design.netlist();
        let period = cycles * self.instants;
        let pinned_width = |slot: Slot, trace: &[u64]| {
            if repeats(trace, period, u64::MAX) {
                return Some(design.width(slot));
            }
            // The low bits of a long counter, where they are picked out as a clock or an enable.
            let width = cycles.ilog2();
            let mut users = design.fanout.of_nodes.of(netlist.registers[slot].net.index()).iter();
            let picked = users.any(|user| {
                let node = design.nodes[user.index()];
                matches!(node.op, Op::Slice(_, low) if low + u32::from(node.width) <= width)
            });
            let counts = changes(trace).count() + 1 >= OBSERVED_CYCLES;
            (picked && counts && repeats(trace, period, mask(width))).then_some(width)
        };
        let candidates = self
            .traces
            .iter()
            .enumerate()
            .filter(|(_, (slot, _))| *slot < design.first_memory && may_pin(*slot));
        let mut found: Vec<_> = candidates
            .filter_map(|(index, (slot, trace))| Some((index, pinned_width(*slot, trace)?)))
            .collect();

        // What each candidate reads, among the traces.
        let reads: FxHashMap<usize, Vec<usize>> = (found.iter())
            .map(|&(index, _)| {
                let writes = netlist.registers[self.traces[index].0].writes.iter();
                let roots = writes.flat_map(|write| match write.trigger {
                    Trigger::Rise(clock) => [clock, write.enable, write.value],
                    _ => [write.enable, write.enable, write.value],
                });
                let inside = cone(design.nodes.len(), roots, |net| design.nodes[net.index()].op.operands());
                let is_read = |slot| design.fanout.of_slots.of(slot).iter().any(|net| inside[net.index()]);
                (index, (0..self.traces.len()).filter(|&other| is_read(self.traces[other].0)).collect())
            })
            .collect();
        while let Some(open) = (found.iter()).position(|(index, _)| {
            !reads[index].iter().all(|read| found.iter().any(|(other, _)| other == read))
        }) {
            found.remove(open);
        }
        found
    }
}

/// The number of nodes that depend on these.
fn weight(design: &Design, nets: impl IntoIterator<Item = Net>) -> usize {
    let users = |net: Net| design.fanout.of_nodes.of(net.index()).iter().copied();
    cone(design.nodes.len(), nets, users).into_iter().filter(|&inside| inside).count()
}

fn changes(trace: &[u64]) -> impl Iterator<Item = usize> {
    (1..trace.len()).filter(|&at| trace[at] != trace[at - 1])
}

fn repeats(trace: &[u64], period: usize, bits: u64) -> bool {
    trace.iter().zip(&trace[period..]).all(|(a, b)| (a ^ b) & bits == 0)
}
