//! Cycles of busy registers and memories. A cluster is first predicted to stand still; when it does not, a loop runs
//! it step by step, reading columns and leaving a row of its state for each lane.

mod body;
mod lap;
mod leap;
mod modes;
mod needs;
mod orbit;
mod run;

use netlist::Net;
use rustc_hash::FxHashMap;

use super::plan::{ClusterPlan, Plan};
use super::shape::{FOREVER, Lane, Shape};
use super::values::Values;
use crate::design::{Slot, State};
use crate::native::{Loop, Patch};
use lap::Source;
use modes::{Mode, Modes};
use orbit::Orbits;

const SOON: Lane = 256;
const SMALL: usize = 64;

pub struct Cluster {
    pub code: Loop,
    /// The nodes behind the loop's inputs.
    inputs: Vec<Net>,
    /// The place of each node in a row: registers first, then the shown nodes, then any alarm.
    cells: FxHashMap<Net, usize>,
    rows: Vec<u64>,
    undo: Vec<Patch>,
    modes: Modes,
    orbits: Orbits,
    /// Its place in an orbit at the anchor, while that stands in for the loop and its rows.
    riding: Option<usize>,
    /// Its members keep their values in the lanes below this. If that is for ever, it is *calm*: it is predicted to
    /// stand still, and a window ends where it does not.
    until: Lane,
    /// Whether it has been calm since it was last started.
    tried: bool,
    /// Whether the last step that was committed changed nothing.
    still: bool,
    /// The round in which it was started, and the lanes that the loop has run since.
    round: u32,
    anchor: Lane,
    done: Lane,
}

impl Cluster {
    pub fn new(plan: &Plan, cluster: &ClusterPlan, spare: &mut Vec<Loop>) -> Cluster {
        let (body, inputs, cells) = body::extract(plan, cluster);
        let reused = spare.iter().position(|code| code.body == body).map(|index| spare.swap_remove(index));
        let code = reused.unwrap_or_else(|| Loop::new(body));
        Cluster {
            orbits: Orbits::new(code.body.row_size(), code.body.next.len()),
            modes: Modes::new(&code.body),
            code,
            inputs,
            cells: cells.into_iter().zip(0..).collect(),
            rows: Vec::new(),
            undo: Vec::new(),
            riding: None,
            until: FOREVER,
            tried: true,
            still: true,
            round: 0,
            anchor: 0,
            done: 0,
        }
    }

    pub fn is_calm(&self) -> bool {
        self.until == FOREVER
    }

    pub fn is_riding(&self) -> bool {
        self.riding.is_some()
    }

    /// The mode for so many steps with inputs of these shapes.
    fn mode(&mut self, shapes: &[Shape], steps: Lane) -> &mut Mode {
        self.modes.get(&self.code.body, steps.into(), |input| shapes[self.inputs[input].index()].value())
    }

    /// The shape of a node with a cell, while an orbit is being ridden.
    pub fn ridden_shape(&self, net: Net) -> Option<Shape> {
        Some(self.cell_shape(self.riding?, self.cells[&net]))
    }

    fn cell_shape(&self, place: usize, cell: usize) -> Shape {
        let varying = || Shape::flat(self.orbits.row(place)[cell], self.anchor + 1);
        self.orbits.steady(cell).map_or_else(varying, Shape::constant)
    }

    /// The place of a lane in the orbit that is being ridden.
    fn place(&self, lane: Lane) -> Option<usize> {
        let (start, period) = (self.riding?, self.orbits.period());
        Some((start as i64 + i64::from(lane) - i64::from(self.anchor)).rem_euclid(period as i64) as usize)
    }

    fn row(&self, lane: Lane) -> &[u64] {
        match self.place(lane) {
            Some(place) => self.orbits.row(place),
            None => &self.rows[lane as usize * self.code.body.row_size()..][..self.code.body.row_size()],
        }
    }
}

/// What a loop with these inputs takes from outside. `versions` are those of the memories.
fn outside(inputs: &[Net], shapes: &[Shape], versions: &[u64]) -> impl Fn(Source) -> Option<u64> {
    |source| match source {
        Source::Input(input) => shapes[inputs[input].index()].value(),
        Source::Memory(memory) => Some(versions[memory]),
    }
}

/// The registers among a cluster's members, in the order of their cells.
fn registers(cluster: &ClusterPlan) -> impl Iterator<Item = Slot> {
    cluster.members.iter().filter(|member| member.next.is_some()).map(|member| member.slot)
}

impl Values {
    /// The running cluster whose loop gives this node its values.
    #[inline]
    pub fn running_cluster(&self, plan: &Plan, net: Net) -> Option<usize> {
        plan.loop_of[net.index()]
            .map(|cluster| cluster as usize)
            .filter(|&cluster| !self.clusters[cluster].is_calm())
    }

    /// Begins a new frame at lane 0. A cluster that begins it as it did the last keeps its rows.
    pub fn rebase_cluster(&mut self, plan: &Plan, index: usize, state: &State) {
        let cluster = &self.clusters[index];
        let moved = plan.clusters[index]
            .members
            .iter()
            .any(|member| self.sources[member.slot].start != state.slots[member.slot]);
        if moved || (!cluster.is_calm() && (cluster.anchor != 0 || cluster.still && !cluster.tried)) {
            self.restart_cluster(plan, index, state);
        }
    }

    /// Follows a change of the cluster's inputs, or of whether it is restless.
    pub fn review_cluster(&mut self, plan: &Plan, index: usize, state: &State) {
        let cluster = &self.clusters[index];
        if cluster.is_calm() {
            let still_until = self.shape(plan.clusters[index].restless).stays(0);
            // A small loop is cheaper than finding out when it is needed.
            if still_until < self.from + SOON && cluster.code.body.nodes.len() < SMALL {
                self.start_cluster(plan, index, state, (still_until.max(self.from) + 1).min(FOREVER - 1));
                self.clusters[index].tried = true;
            }
            return;
        }
        let versions = &state.slots[plan.first_memory..];
        let is_current = cluster.orbits.is_current(&outside(&cluster.inputs, &self.shapes, versions));
        match (cluster.riding, is_current) {
            (Some(_), Some(true)) => {}
            _ if cluster.round != self.round => self.restart_cluster(plan, index, state),
            (None, None) => {}
            // It was started before its inputs had their shapes, and so on the wrong orbit or on none.
            _ => self.start_cluster(plan, index, state, cluster.until),
        }
    }

    /// The node that says where a calm cluster changes, if it may.
    #[inline]
    pub fn dozing(&self, plan: &Plan, index: usize) -> Option<Net> {
        let restless = plan.clusters[index].restless;
        (self.clusters[index].is_calm() && self.shape(restless).stays(0) != FOREVER).then_some(restless)
    }

    /// Whether a running loop watches over a check.
    #[inline]
    pub fn is_covered(&self, plan: &Plan, check: usize) -> bool {
        plan.checks[check].owner.is_some_and(|owner| !self.clusters[owner].is_calm())
    }

    pub fn stir_cluster(&mut self, plan: &Plan, index: usize, state: &State) {
        self.clusters[index].still = false;
        self.restart_cluster(plan, index, state);
    }

    fn restart_cluster(&mut self, plan: &Plan, index: usize, state: &State) {
        let until = if self.clusters[index].still { FOREVER } else { self.from + 1 };
        self.start_cluster(plan, index, state, until);
        self.clusters[index].tried = false;
    }

    /// Gives the members their present values for the lanes below `until`, and boards an orbit if one holds.
    fn start_cluster(&mut self, plan: &Plan, index: usize, state: &State, until: Lane) {
        let ClusterPlan { members, gate, restless, checks, shown, .. } = &plan.clusters[index];
        let calm = until == FOREVER;
        if (std::mem::replace(&mut self.clusters[index].until, until) == FOREVER) != calm {
            // A calm cluster listens to whether it is restless and to its checks, and one that runs to the inputs of its loop.
            let inputs = std::mem::take(&mut self.clusters[index].inputs);
            let mut set = |net, is_heard| if is_heard { self.listen(net) } else { self.stop_listening(net) };
            inputs.iter().for_each(|&net| set(net, !calm));
            checks
                .iter()
                .map(|&check| plan.checks[check].net)
                .chain([*restless])
                .for_each(|net| set(net, calm));
            checks.iter().for_each(|&check| self.live_checks.put(check, calm));
            self.clusters[index].inputs = inputs;
        }
        let cluster = &mut self.clusters[index];
        (cluster.round, cluster.anchor, cluster.done) = (self.round, self.from, self.from);
        let size = cluster.code.body.row_size();
        cluster.rows.resize(cluster.rows.len().max((self.from as usize + 1) * size), 0);
        let row = &mut cluster.rows[self.from as usize * size..];
        row.iter_mut()
            .zip(registers(&plan.clusters[index]))
            .for_each(|(cell, slot)| *cell = state.slots[slot]);
        let outside = outside(&cluster.inputs, &self.shapes, &state.slots[plan.first_memory..]);
        let place = if calm { None } else { cluster.orbits.board(&outside, row) };
        drop(outside);
        cluster.riding = place;
        // Their columns come from the rows, even while they listen to no member.
        self.agenda.extend(shown);
        if place.is_some() {
            cluster.done = FOREVER;
            self.tally.counts.replays += 1;
        }
        let mut cells = 0..;
        for member in members {
            let (cluster, value) = (&self.clusters[index], state.slots[member.slot]);
            let shape = match (place, member.next.and_then(|_| cells.next())) {
                (Some(place), Some(cell)) => cluster.cell_shape(place, cell),
                (Some(_), None) if !cluster.orbits.has_stores() => Shape::constant(value),
                _ => Shape::flat(value, until),
            };
            self.set_source(plan, member.slot, shape);
        }
        self.agenda.add(*gate);
    }
}
