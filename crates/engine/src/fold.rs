//! Runs the instants of one step symbolically, which turns any number of clocks and delta cycles into one
//! synchronous function of the state.
//!
//! A slot is taken to change only at the instants where it has been seen to, and dividers to follow their pins.
//! Each such assumption leaves a guard. Derived clocks become enables, or vanish, and logic whose inputs hold
//! still during the step appears once.

use netlist::{Binary, Graph, MemId, Net, Op, RegId, Trigger};
use rustc_hash::FxHashMap;

use crate::design::{Design, Slot};
use crate::partition::Scope;
use crate::tune::{Phases, Rhythm};

/// Delta cycles and loop iterations that are unrolled; a guard covers the rest.
const MAX_DELTAS: usize = 24;
const MAX_ITERATIONS: usize = 4;
const MAX_NODES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Store {
    pub memory: MemId,
    /// Never set for an address past the end.
    pub enable: Net,
    pub address: Net,
    /// The whole word.
    pub value: Net,
}

/// A probe has this value from `offset` ticks into the step until the next tap.
#[derive(Clone, Copy, Debug)]
pub struct Tap {
    pub offset: u64,
    pub net: Net,
}

/// One step, as a function of the slots and memories at its start.
pub struct Step {
    pub graph: Graph,
    /// The new value of each register that may change.
    pub next: Vec<(Slot, Net)>,
    /// Done in this order at the end of the step.
    pub stores: Vec<Store>,
    /// The step is right if none of these is set.
    pub guards: Vec<Net>,
    pub taps: Vec<Vec<Tap>>,
}

pub fn slot_net(graph: &mut Graph, slot: Slot, width: u32) -> Net {
    graph.add(Op::Reg(RegId(slot as u32)), width)
}

/// Whether `next` differs from `old`, asked arm by arm so that an enable that is off settles it.
pub fn differs(graph: &mut Graph, next: Net, old: Net) -> Net {
    fn ask(graph: &mut Graph, next: Net, old: Net, fuel: &mut u32) -> Net {
        match graph.op(next) {
            Op::Mux(select, a, b) if *fuel > 0 && next != old => {
                *fuel -= 1;
                let (a, b) = (ask(graph, a, old, fuel), ask(graph, b, old, fuel));
                graph.mux(select, a, b)
            }
            _ => graph.differ(next, old),
        }
    }
    ask(graph, next, old, &mut 24)
}

impl Store {
    /// Whether this store, done first, would change its word.
    pub fn changes(&self, graph: &mut Graph) -> Net {
        let old = graph.add(Op::Read(self.memory, self.address), graph.width(self.value));
        let differ = graph.differ(self.value, old);
        graph.and(self.enable, differ)
    }
}

/// `phases` has, for each slot, a bit for each instant at which it may change.
pub fn fold(design: &Design, scope: &Scope, rhythm: &Rhythm, phases: &[Phases]) -> Option<Step> {
    let mut graph = Graph::default();
    let start: Vec<_> =
        (0..design.first_memory).map(|slot| slot_net(&mut graph, slot, design.width(slot))).collect();
    let mut folder = Folder {
        design,
        rhythm,
        phases,
        borders: Vec::new(),
        phase: rhythm.offsets.len() - 1,
        graph,
        slots: start.clone(),
        images: vec![None; design.nodes.len()],
        applied: FxHashMap::default(),
        clocks: FxHashMap::default(),
        stores: Vec::new(),
        guards: Vec::new(),
    };
    folder.set_clocks();
    for pin in &rhythm.pins {
        folder.slots[pin.slot] = folder.pinned(pin.slot, start[pin.slot]);
    }
    let entry = folder.slots.clone();
    // The state is settled, so every level has had its effect and no edge is pending.
    folder.rises();
    for (slot, register) in design.netlist().registers.iter().enumerate() {
        if register.writes.iter().any(|write| !matches!(write.trigger, Trigger::Rise(_))) {
            folder.levels_changed(slot);
        }
    }

    folder.borders = scope.borders.iter().map(|&net| (net, folder.image(net))).collect();

    let first = |(probe, &shown): (&crate::Probe, &bool)| {
        Vec::from_iter(shown.then(|| Tap { offset: 0, net: folder.image(probe.net) }))
    };
    let mut taps: Vec<_> = design.probes.iter().zip(&scope.probes).map(first).collect();
    for (phase, &offset) in rhythm.offsets.iter().enumerate() {
        folder.phase = phase;
        folder.set_clocks();
        folder.settle();
        for (probe, taps) in design.probes.iter().zip(&mut taps).filter(|(_, taps)| !taps.is_empty()) {
            if probe.stop_on_change {
                let net = folder.image(probe.net);
                folder.assume(net, taps[0].net);
            } else if offset < rhythm.step() {
                let net = folder.image(probe.net);
                taps.extend((net != taps[taps.len() - 1].net).then_some(Tap { offset, net }));
            }
        }
        if folder.graph.nets().len() > MAX_NODES {
            return None;
        }
    }

    let Folder { graph, slots, stores, mut guards, .. } = folder;
    let next = (0..design.netlist().registers.len()).filter(|&slot| slots[slot] != entry[slot]);
    let next = next.map(|slot| (slot, slots[slot])).collect();
    guards.retain(|&guard| !graph.is_zero(guard));
    Some(Step { graph, next, stores, guards, taps })
}

struct Folder<'a> {
    design: &'a Design,
    rhythm: &'a Rhythm,
    phases: &'a [Phases],
    /// The domain's borders, and their values at the start of the step.
    borders: Vec<(Net, Net)>,
    /// The instant that is being run.
    phase: usize,
    graph: Graph,
    slots: Vec<Net>,
    /// What each node of the design is now, where that has been asked for.
    images: Vec<Option<Net>>,
    /// For each register, the enables and values of its writes without a clock when they last acted.
    applied: FxHashMap<Slot, Vec<(Net, Net)>>,
    /// Each clock in the delta cycle before.
    clocks: FxHashMap<Net, Net>,
    stores: Vec<Store>,
    guards: Vec<Net>,
}

impl Folder<'_> {
    fn set_clocks(&mut self) {
        for &(slot, level) in &self.rhythm.levels[self.phase] {
            let level = self.graph.number(1, level);
            self.set(slot, level);
        }
    }

    fn settle(&mut self) {
        for delta in 0..=MAX_DELTAS {
            self.guard_borders();
            self.iterate_loops();
            let rises = self.rises();
            let updates = self.register_updates(&rises);
            let frozen = delta == MAX_DELTAS;
            let stored = self.store(&rises, frozen);
            if !self.update(updates, frozen) && !stored && !self.write_lone(&self.design.latecomers, frozen) {
                break;
            }
        }
        for pin in &self.rhythm.pins {
            self.update(vec![(pin.slot, self.slots[pin.slot])], false);
        }
    }

    fn iterate_loops(&mut self) {
        for iteration in 0..=MAX_ITERATIONS {
            if !self.write_lone(&self.design.loops, iteration == MAX_ITERATIONS) {
                break;
            }
            self.guard_borders();
        }
    }

    /// Lets the only write of each of these registers act. Returns as [`update`](Self::update) does.
    fn write_lone(&mut self, slots: &[Slot], frozen: bool) -> bool {
        let mut updates = Vec::new();
        for &slot in slots {
            if self.levels_changed(slot) {
                let (enable, value) = self.applied[&slot][0];
                updates.push((slot, self.graph.mux(enable, value, self.slots[slot])));
            }
        }
        self.update(updates, frozen)
    }

    /// Not even a glitch may reach another domain.
    fn guard_borders(&mut self) {
        for index in 0..self.borders.len() {
            let (net, first) = self.borders[index];
            let now = self.image(net);
            self.assume(now, first);
        }
    }

    /// For each clock that may have risen since the delta cycle before, whether it has.
    fn rises(&mut self) -> FxHashMap<Net, Net> {
        let mut rises = FxHashMap::default();
        for gate in self.design.gates.iter().filter(|gate| gate.edge) {
            let level = self.image(gate.net);
            let before = self.clocks.insert(gate.net, level).unwrap_or(level);
            let was_low = self.graph.not(before);
            let rise = self.graph.and(level, was_low);
            if before != level && !self.graph.is_zero(rise) {
                rises.insert(gate.net, rise);
            }
        }
        rises
    }

    /// Whether a register's writes without a clock are others than when they last acted.
    fn levels_changed(&mut self, slot: Slot) -> bool {
        let writes = self.design.netlist().registers[slot].writes.iter();
        let levels = writes.filter(|write| !matches!(write.trigger, Trigger::Rise(_)));
        let now: Vec<_> = levels.map(|write| (self.image(write.enable), self.image(write.value))).collect();
        self.applied.insert(slot, now.clone()).is_none_or(|before| before != now)
    }

    fn register_updates(&mut self, rises: &FxHashMap<Net, Net>) -> Vec<(Slot, Net)> {
        let mut updates = Vec::new();
        for (slot, register) in self.design.netlist().registers.iter().enumerate() {
            let triggers = || register.writes.iter().map(|write| write.trigger);
            let leveled = triggers().any(|trigger| trigger == Trigger::Level) && self.levels_changed(slot);
            if !leveled
                && !triggers()
                    .any(|trigger| matches!(trigger, Trigger::Rise(clock) if rises.contains_key(&clock)))
            {
                continue;
            }
            let (mut next, mut has_level) = (self.slots[slot], false);
            for write in &register.writes {
                let acts = match write.trigger {
                    Trigger::Rise(clock) => self.acts(rises, clock, write.enable),
                    _ => Some(self.image(write.enable)),
                };
                if let Some(acts) = acts {
                    let value = self.image(write.value);
                    next = self.graph.mux(acts, value, next);
                    // An edge that wins over a level does so for one delta cycle only.
                    if has_level && write.trigger != Trigger::Level {
                        self.applied.remove(&slot);
                    }
                }
                has_level |= write.trigger == Trigger::Level;
            }
            updates.push((slot, next));
        }
        updates
    }

    /// Whether a clocked write acts, unless it plainly does not.
    fn acts(&mut self, rises: &FxHashMap<Net, Net>, clock: Net, enable: Net) -> Option<Net> {
        let rise = *rises.get(&clock)?;
        let enable = self.image(enable);
        Some(self.graph.and(rise, enable)).filter(|&acts| !self.graph.is_zero(acts))
    }

    /// Returns whether a memory may have changed. When `frozen`, it is assumed that none does.
    fn store(&mut self, rises: &FxHashMap<Net, Net>, frozen: bool) -> bool {
        // Every write of this delta cycle must be looked at before any read sees one.
        let mut writes = Vec::new();
        for (id, memory) in (0..).map(MemId).zip(&self.design.netlist().memories) {
            for write in &memory.writes {
                if let Some(acts) = self.acts(rises, write.clock, write.enable) {
                    let [address, value, mask] =
                        [write.address, write.value, write.mask].map(|net| self.image(net));
                    let depth = self.graph.number(33, memory.init.depth() as u64);
                    let wide = self.graph.resize(address, 33);
                    let inside = self.graph.binary(Binary::Lt, wide, depth);
                    writes.push((
                        Store { memory: id, enable: self.graph.and(acts, inside), address, value },
                        mask,
                    ));
                }
            }
        }
        let before = self.stores.len();
        for (mut store, mask) in writes {
            let slot = self.design.first_memory + store.memory.index();
            let old = self.read(store.memory, store.address, self.graph.width(mask));
            store.value = self.graph.blend(mask, store.value, old);
            if frozen || !self.may_change(slot) {
                let written = self.graph.mux(store.enable, store.value, old);
                self.assume(written, old);
            } else {
                self.stores.push(store);
                self.forget(slot);
            }
        }
        self.stores.len() > before
    }

    /// A word as the stores so far have left it.
    fn read(&mut self, memory: MemId, address: Net, width: u32) -> Net {
        let table = &self.design.netlist().memories[memory.index()];
        if let Some(address) = self.graph.value(address).filter(|_| table.writes.is_empty()) {
            return self.graph.constant(table.init.get(address.word(0) as usize));
        }
        let graph = &mut self.graph;
        let word = graph.add(Op::Read(memory, address), width);
        self.stores.iter().filter(|store| store.memory == memory).fold(word, |word, store| {
            let [a, b] = [address, store.address].map(|address| graph.resize(address, 32));
            let same = graph.equal(a, b);
            let hit = graph.and(store.enable, same);
            graph.mux(hit, store.value, word)
        })
    }

    /// Returns whether a register may have changed. When `frozen`, it is assumed that none does.
    fn update(&mut self, updates: Vec<(Slot, Net)>, frozen: bool) -> bool {
        let mut changed = false;
        for (slot, next) in updates {
            let assumed = if frozen || !self.may_change(slot) { self.slots[slot] } else { next };
            let assumed = if frozen { assumed } else { self.pinned(slot, assumed) };
            self.assume(next, assumed);
            changed |= self.set(slot, assumed);
        }
        changed
    }

    fn may_change(&self, slot: Slot) -> bool {
        self.phases[slot] >> self.phase & 1 == 1
    }

    /// `value` with any pinned bits as they are at the end of this instant.
    fn pinned(&mut self, slot: Slot, value: Net) -> Net {
        let Some(pin) = self.rhythm.pins.iter().find(|pin| pin.slot == slot) else { return value };
        let low = self.graph.number(pin.width, pin.values[self.phase]);
        match self.graph.width(value) - pin.width {
            0 => low,
            rest => {
                let high = self.graph.slice(value, pin.width, rest);
                self.graph.concat(&[high, low])
            }
        }
    }

    fn assume(&mut self, actual: Net, assumed: Net) {
        if actual != assumed {
            let guard = differs(&mut self.graph, actual, assumed);
            self.guards.push(guard);
        }
    }

    fn set(&mut self, slot: Slot, value: Net) -> bool {
        let changed = std::mem::replace(&mut self.slots[slot], value) != value;
        if changed {
            self.forget(slot);
        }
        changed
    }

    fn forget(&mut self, slot: Slot) {
        let fanout = &self.design.fanout;
        let mut stack = fanout.of_slots.of(slot).to_vec();
        while let Some(net) = stack.pop() {
            if self.images[net.index()].take().is_some() {
                stack.extend(fanout.of_nodes.of(net.index()));
            }
        }
    }

    fn image(&mut self, root: Net) -> Net {
        let (mut net, mut waiting) = (root, Vec::new());
        loop {
            if let Some(image) = self.images[net.index()] {
                let Some(user) = waiting.pop() else { return image };
                net = user;
            }
            let node = self.design.nodes[net.index()];
            let known = |net: Net| self.images[net.index()];
            // An arm that a constant select rules out is never looked at.
            let chosen = match node.op {
                Op::Mux(select, a, b) => known(select)
                    .and_then(|select| self.graph.value(select))
                    .map(|bit| if bit.is_zero() { b } else { a }),
                _ => None,
            };
            let mut needed = node.op.operands().filter(|&operand| chosen.is_none_or(|arm| arm == operand));
            if let Some(operand) = needed.find(|&operand| known(operand).is_none()) {
                waiting.push(std::mem::replace(&mut net, operand));
                continue;
            }
            let width = node.width.into();
            self.images[net.index()] = match chosen {
                Some(arm) => known(arm),
                None => Some(match node.op.map(|operand| known(operand).expect("found above")) {
                    Op::Const(_) => self.graph.number(width, node.bits),
                    Op::Reg(slot) => self.slots[slot.index()],
                    Op::Read(memory, address) => self.read(memory, address, width),
                    op => self.graph.add(op, width),
                }),
            };
        }
    }
}
