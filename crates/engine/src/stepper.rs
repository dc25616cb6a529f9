//! Runs one instant at a time, delta cycle by delta cycle, evaluating only what changed. It can run anything.

use netlist::{MAX_DELTAS, Net, RegId, Unsettled};

use crate::Time;
use crate::clocks::Clocks;
use crate::dag::Agenda;
use crate::design::{Design, Slot, State};
use crate::partition::Scope;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// No clock has an edge.
    PowerUp,
    Whole,
    /// Some domains are elsewhere in time, so the instant is broken off if it changes a border.
    Apart,
}

pub struct Stepper {
    values: Vec<u64>,
    agenda: Agenda,
    /// The slots that `values` was computed from.
    seen: Vec<u64>,
    /// For each gate: its level in the delta cycle before, and whether it rose in this one.
    gates: Vec<(bool, bool)>,
    /// For each register, one more than the index of the last write that acts in this delta cycle.
    winners: Vec<usize>,
    updates: Vec<(Slot, u64)>,
    /// The registers and memories that the last instant changed. One may be listed twice.
    pub changed: Vec<Slot>,
    /// Nodes and writes visited so far.
    pub work: u64,
    /// The domain of each node that is a border, and of each slot that is.
    borders: [Vec<Option<u8>>; 2],
    /// The domain of a border that the last instant changed.
    pub crossed: Option<u8>,
    /// What the last instant overwrote: slots, and words of memories.
    pub old_slots: Vec<(Slot, u64)>,
    pub old_words: Vec<(usize, usize, u64)>,
    /// The lengths of those two in each delta cycle of the last instant that sampled settled values.
    pub samplings: Vec<(usize, usize)>,
}

impl Stepper {
    pub fn new(design: &Design, state: &State) -> Stepper {
        let mut agenda = Agenda::new(design.nodes.len());
        agenda.extend(&design.live);
        let mut stepper = Stepper {
            values: vec![0; design.nodes.len()],
            agenda,
            seen: state.slots.clone(),
            gates: vec![(false, false); design.gates.len()],
            winners: vec![0; design.first_memory],
            updates: Vec::new(),
            changed: Vec::new(),
            work: 0,
            borders: Default::default(),
            crossed: None,
            old_slots: Vec::new(),
            old_words: Vec::new(),
            samplings: Vec::new(),
        };
        stepper.watch_borders(design, &[]);
        stepper.follow(design, state, |_| true);
        stepper
    }

    pub fn watch_borders(&mut self, design: &Design, scopes: &[Scope]) {
        self.borders = [design.nodes.len(), design.slots()].map(|count| vec![None; count]);
        for (domain, scope) in (0..).zip(scopes) {
            scope.borders.iter().for_each(|net| self.borders[0][net.index()] = Some(domain));
            scope.shared.iter().for_each(|&slot| self.borders[1][slot] = Some(domain));
        }
    }

    pub fn value(&self, net: Net) -> u64 {
        self.values[net.index()]
    }

    /// Takes up the `chosen` slots of a settled state that something else has advanced.
    pub fn follow(&mut self, design: &Design, state: &State, chosen: impl Fn(Slot) -> bool) {
        for (slot, (seen, &value)) in self.seen.iter_mut().zip(&state.slots).enumerate() {
            if *seen != value && chosen(slot) {
                *seen = value;
                self.agenda.extend(design.fanout.of_slots.of(slot));
            }
        }
        self.evaluate(design, state);
        self.find_edges(design, false);
    }

    /// Changes inputs and runs until nothing changes any more.
    pub fn instant(
        &mut self,
        design: &Design,
        state: &mut State,
        inputs: impl IntoIterator<Item = (Slot, u64)>,
        mode: Mode,
    ) -> Result<(), Unsettled> {
        self.updates.extend(inputs);
        self.changed.clear();
        self.old_slots.clear();
        self.old_words.clear();
        self.samplings.clear();
        self.crossed = None;
        for delta in 0..MAX_DELTAS {
            for (slot, value) in self.updates.drain(..) {
                self.old_slots.push((slot, state.slots[slot]));
                self.crossed = self.crossed.or(self.borders[1][slot]);
                (state.slots[slot], self.seen[slot]) = (value, value);
                self.agenda.extend(design.fanout.of_slots.of(slot));
                self.changed.extend((delta > 0).then_some(slot));
            }
            self.evaluate(design, state);
            if self.crossed.is_some() && mode == Mode::Apart {
                return Ok(());
            }
            self.write_lone(design, &design.loops);
            if self.updates.is_empty() {
                self.samplings.push((self.old_slots.len(), self.old_words.len()));
                self.find_edges(design, mode != Mode::PowerUp);
                self.write_registers(design);
                self.write_memories(design, state);
            }
            if self.updates.is_empty() {
                self.write_lone(design, &design.latecomers);
            }
            if self.updates.is_empty() {
                return Ok(());
            }
        }
        let restless =
            self.updates.drain(..).map(|(slot, _)| slot).filter(|&slot| slot < design.first_memory).min();
        Err(Unsettled { register: design.split.old_register(RegId(restless.unwrap_or(0) as u32)) })
    }

    /// Runs the instants of some clocks after `time` and up to `until`, which a window has found to be harmless.
    /// Returns the last.
    pub fn redo(
        &mut self,
        design: &Design,
        state: &mut State,
        clocks: &Clocks,
        mut time: Time,
        until: Time,
    ) -> Time {
        while clocks.after(time) <= until {
            time = clocks.after(time);
            self.instant(design, state, clocks.levels(time), Mode::Whole)
                .expect("the guards held for this step");
        }
        time
    }

    /// Takes the last instant back.
    pub fn undo(&mut self, design: &Design, state: &mut State) {
        for (memory, address, word) in self.old_words.drain(..).rev() {
            state.memories[memory][address] = word;
        }
        for (slot, old) in self.old_slots.drain(..).rev() {
            // A memory's count of changes never goes back.
            let value = if slot < design.first_memory { old } else { state.slots[slot] + 1 };
            (state.slots[slot], self.seen[slot]) = (value, value);
            self.agenda.extend(design.fanout.of_slots.of(slot));
        }
        self.follow(design, state, |_| false);
    }

    fn evaluate(&mut self, design: &Design, state: &State) {
        while let Some(net) = self.agenda.pop() {
            let value =
                design.nodes[net.index()].evaluate(|net| self.value(net), &state.slots, &state.memories);
            if std::mem::replace(&mut self.values[net.index()], value) != value {
                self.agenda.extend(design.fanout.of_nodes.of(net.index()));
                self.crossed = self.crossed.or(self.borders[0][net.index()]);
            }
            self.work += 1;
        }
    }

    /// Lets the only write of each of these registers act.
    fn write_lone(&mut self, design: &Design, slots: &[Slot]) {
        for &slot in slots {
            let write = &design.netlist().registers[slot].writes[0];
            if self.value(write.enable) != 0 && self.value(write.value) != self.seen[slot] {
                self.updates.push((slot, self.value(write.value)));
            }
        }
    }

    fn find_edges(&mut self, design: &Design, edges: bool) {
        for (gate, (level, rose)) in design.gates.iter().zip(&mut self.gates) {
            let high = self.values[gate.net.index()] != 0;
            (*level, *rose) = (high, edges && high && !*level);
        }
        self.work += 4 + design.gates.len() as u64 / 4;
    }

    fn write_registers(&mut self, design: &Design) {
        let registers = &design.netlist().registers;
        for (gate, &(level, rose)) in design.gates.iter().zip(&self.gates) {
            if if gate.edge { rose } else { level } {
                self.work += gate.writes.len() as u64;
                for &(slot, index) in &gate.writes {
                    if self.values[registers[slot].writes[index].enable.index()] != 0 {
                        if self.winners[slot] == 0 {
                            self.updates.push((slot, 0));
                        }
                        self.winners[slot] = self.winners[slot].max(index + 1);
                    }
                }
            }
        }
        self.updates.retain_mut(|(slot, value)| {
            let winner = std::mem::take(&mut self.winners[*slot]) - 1;
            *value = self.values[registers[*slot].writes[winner].value.index()];
            *value != self.seen[*slot]
        });
    }

    fn write_memories(&mut self, design: &Design, state: &mut State) {
        for ((slot, memory), words) in
            (design.first_memory..).zip(&design.netlist().memories).zip(&mut state.memories)
        {
            let mut changed = false;
            for write in &memory.writes {
                if self.value(write.enable) != 0
                    && self.gates[design.clock_gates[&write.clock]].1
                    && let Some(word) = words.get_mut(self.value(write.address) as usize)
                {
                    let flips = (*word ^ self.value(write.value)) & self.value(write.mask);
                    let place = (slot - design.first_memory, self.value(write.address) as usize, *word);
                    self.old_words.push(place);
                    *word ^= flips;
                    changed |= flips != 0;
                }
            }
            if changed {
                self.updates.push((slot, state.slots[slot] + 1));
            }
        }
    }
}
