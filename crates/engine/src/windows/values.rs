//! Keeps every node's shape up to date. Only nodes downstream of a change are looked at, and a node whose shape comes
//! out the same stops the change there, so the columns computed for one scan line mostly serve for the next.
//!
//! A node *listens* to the operands that can affect it: not to the arm that a constant select rules out, nor to the
//! other side of a gate that one side has shut. A node that nothing listens to falls asleep until it is asked for.

use fearless_simd::Level;
use netlist::{Net, Op};

use super::Tally;
use super::cluster::Cluster;
use super::column::{Blocks, Class, Column};
use super::delayed::Anchor;
use super::plan::{Moving, Plan, Role};
use super::shape::{FOREVER, Lane, Outcome, Shape, ignored, infer};
use super::timers::Timers;
use crate::dag::{Agenda, Node, Set};
use crate::design::{Slot, State};

/// A node listens to all its operands, or has a shape and listens to none, or has no shape.
const ATTENTIVE: Net = Net(u32::MAX - 2);
const DEAF: Net = Net(u32::MAX - 1);
const ASLEEP: Net = Net(u32::MAX);
/// A sweep follows this many evaluations for each node.
const SWEEP: u64 = 32;

#[derive(Clone, Copy)]
pub struct Cell {
    /// The node that holds this one's column: itself, unless it only passes an operand on.
    pub holder: Net,
    /// The round in which it last changed.
    round: u32,
    /// The blocks of its column that have been computed.
    pub valid: Blocks,
}

pub struct Values {
    pub level: Level,
    /// The lane of the step that the state is at. Lanes before it hold nothing of use.
    pub from: Lane,
    pub shapes: Vec<Shape>,
    pub cells: Vec<Cell>,
    pub columns: Vec<Column>,
    /// A column of zeros of each class, for the inputs that a loop does not look at.
    pub blanks: [Column; 4],
    /// The shape of each slot and stride.
    pub sources: Vec<Shape>,
    pub agenda: Agenda,
    /// The operand that each node does not listen to, or `ATTENTIVE`, `DEAF` or `ASLEEP`.
    deaf_to: Vec<Net>,
    listeners: Vec<u32>,
    /// The nodes that are kept awake for this round, for a user that may yet not listen to them.
    wanted: Vec<Net>,
    /// The nodes evaluated since the last sweep.
    unswept: u64,
    pub round: u32,
    pub anchors: Vec<Anchor>,
    /// Whether each delayed register with an enable listens to its next value.
    pub enabled: Vec<bool>,
    /// Delayed registers that are about to take a constant, and count as constant until they do.
    pub lagging: Vec<Net>,
    pub clusters: Vec<Cluster>,
    /// The checks that may be set somewhere.
    pub live_checks: Set,
    /// The delayed registers that are not constant.
    pub flowing: Set,
    pub timers: Timers,
    pub tally: Tally,
}

impl Values {
    pub fn new(plan: &Plan, clusters: Vec<Cluster>) -> Values {
        let count = plan.nodes.len();
        let nets = (0..count as u32).map(Net);
        let mut values = Values {
            level: crate::processor::vectors(),
            from: 0,
            shapes: vec![Shape::UNKNOWN; count],
            cells: nets.map(|holder| Cell { holder, round: 0, valid: 0 }).collect(),
            columns: plan.nodes.iter().map(|node| Column::new(Class::of(node.width))).collect(),
            blanks: [Class::Bit, Class::U16, Class::U32, Class::U64].map(|class| Column::constant(class, 0)),
            sources: vec![Shape::constant(0); plan.slots + plan.predicted.len()],
            agenda: Agenda::new(count),
            deaf_to: vec![ASLEEP; count],
            listeners: vec![0; count],
            wanted: Vec::new(),
            unswept: 0,
            round: 1,
            anchors: vec![Anchor::default(); plan.delayed.len()],
            enabled: vec![false; plan.delayed.len()],
            lagging: Vec::new(),
            clusters,
            live_checks: Set::new(plan.checks.len()),
            flowing: Set::new(plan.delayed.len()),
            timers: Timers::new(plan),
            tally: Tally::new(plan.slots),
        };
        plan.roots.iter().for_each(|&net| values.listen(net));
        for cluster in &plan.clusters {
            values.deaf_to[cluster.gate.index()] = ATTENTIVE;
            values.listen(cluster.gate);
            values.listen(cluster.restless);
        }
        values
    }

    /// Keeps a node's shape up to date from the next round on.
    pub fn listen(&mut self, net: Net) {
        self.listeners[net.index()] += 1;
        if self.shape(net) == Shape::UNKNOWN {
            self.agenda.add(net);
        }
    }

    pub fn stop_listening(&mut self, net: Net) {
        self.listeners[net.index()] -= 1;
    }

    /// Gives a node its shape in the window that is open, which goes no further than lane `end`.
    pub fn wake(&mut self, plan: &Plan, net: Net, state: &State, end: Lane) {
        let timers = self.timers.of_node[net.index()] & self.timers.parked;
        if self.shape(net) == Shape::UNKNOWN || timers != 0 {
            self.unpark(plan, timers, state);
            self.listen(net);
            self.settle(plan, state, Some(end));
            self.stop_listening(net);
        }
    }

    #[inline]
    pub fn shape(&self, net: Net) -> Shape {
        self.shapes[net.index()]
    }

    #[inline(always)]
    pub fn set_source(&mut self, plan: &Plan, slot: Slot, shape: Shape) {
        if std::mem::replace(&mut self.sources[slot], shape) != shape || shape.until != FOREVER {
            let awake = plan.fanout.of_slots.of(slot).iter().filter(|user| self.deaf_to[user.index()] < DEAF);
            awake.for_each(|&user| self.agenda.add(user));
        }
    }

    /// Gives a predicted register and its stride their shapes.
    #[inline]
    pub fn predict(&mut self, plan: &Plan, index: usize, stride: u64, state: &State) {
        let Moving { slot, net, .. } = plan.predicted[index];
        let start = state.slots[slot].wrapping_sub(stride.wrapping_mul(self.from.into()));
        self.set_source(
            plan,
            slot,
            Shape { start: start & plan.nodes[net.index()].bits, stride, until: FOREVER },
        );
        self.set_source(plan, plan.slots + index, Shape::constant(stride));
        self.timers.note_predicted(index);
    }

    /// The operands that a node listens to.
    pub fn heard(&self, plan: &Plan, net: Net) -> impl Iterator<Item = Net> {
        heard(&plan.nodes[net.index()], self.deaf_to[net.index()])
    }

    /// Puts those users of a node on the agenda that listen to it.
    #[inline(always)]
    fn tell(&mut self, net: Net, users: &[Net]) {
        for &user in users {
            let deaf_to = self.deaf_to[user.index()];
            if deaf_to < DEAF && deaf_to != net {
                self.agenda.add(user);
            }
        }
    }

    pub fn propagate(&mut self, plan: &Plan, state: &State) {
        if self.unswept > SWEEP * plan.nodes.len() as u64 {
            self.sweep(plan);
        }
        self.settle(plan, state, None);
    }

    /// A node only notices that nothing listens to it when it is told of a change. This finds those that never are.
    #[cold]
    fn sweep(&mut self, plan: &Plan) {
        self.unswept = 0;
        for (net, node) in (0..plan.nodes.len() as u32).map(Net).zip(&plan.nodes).rev() {
            if self.listeners[net.index()] == 0
                && matches!(plan.roles[net.index()], Role::Logic | Role::Shown(_))
            {
                self.attend(net, node);
            }
        }
    }

    /// Works off the agenda. Inside a window that is `open` up to some lane, nodes only wake, and clusters go on as they are.
    fn settle(&mut self, plan: &Plan, state: &State, open: Option<Lane>) {
        let mut work = 0;
        while let Some(net) = self.agenda.pop() {
            work += 1;
            let (node, timers) = (&plan.nodes[net.index()], self.timers.of_node[net.index()]);
            if timers & self.timers.parked != 0 {
                self.unpark(plan, timers, state);
                self.agenda.add(net);
                continue;
            }
            let mut outcome = match (plan.roles[net.index()], node.op) {
                (Role::Shown(index), _)
                    if let Some(shape) = self.clusters[index as usize].ridden_shape(net) =>
                {
                    // The logic before it can then sleep.
                    self.turn(net, node, DEAF);
                    Outcome::Own(shape)
                }
                (Role::Logic | Role::Shown(_), _) if !self.attend(net, node) => continue,
                (Role::Logic | Role::Shown(_), Op::Read(memory, address)) => {
                    let (address, memory) = (self.shape(address), memory.index());
                    let until = if address.stride == 0 { address.until } else { 1 };
                    let word = node.evaluate(|_| address.start, &[], &state.memories);
                    Outcome::Own(Shape::flat(word, until.min(self.sources[plan.first_memory + memory].until)))
                }
                (Role::Logic | Role::Shown(_), _) => infer(node, &plan.nodes, &self.shapes),
                (Role::Source(slot), _) => {
                    self.deaf_to[net.index()] = ATTENTIVE;
                    Outcome::Own(self.sources[slot as usize])
                }
                (Role::Delayed(index), _) => {
                    self.deaf_to[net.index()] = ATTENTIVE;
                    let Some(shape) = self.delayed(plan, index as usize, state) else { continue };
                    self.flowing.put(index as usize, !shape.is_constant());
                    Outcome::Own(shape)
                }
                (Role::Gate(index), _) => {
                    if open.is_none() {
                        self.review_cluster(plan, index as usize, state);
                    }
                    continue;
                }
            };
            if let (1.., Role::Logic | Role::Shown(_), Outcome::Own(shape)) =
                (timers, plan.roles[net.index()], &mut outcome)
            {
                *shape = self.timers.defer(timers, *shape, open.unwrap_or(self.from + 1));
            }
            self.update(plan, net, outcome);
        }
        self.wanted.drain(..).for_each(|net| self.listeners[net.index()] -= 1);
        self.tally.counts.shapes += work;
        self.unswept += work;
        self.round = self.round.wrapping_add(1);
    }

    /// Decides which operands a node listens to, and returns whether it is to be evaluated now.
    #[inline(always)]
    fn attend(&mut self, net: Net, node: &Node) -> bool {
        let is_wanted = self.listeners[net.index()] > 0;
        let deaf_to = if is_wanted { ignored(node, &self.shapes).unwrap_or(ATTENTIVE) } else { ASLEEP };
        deaf_to == self.deaf_to[net.index()] && is_wanted || self.turn(net, node, deaf_to)
    }

    #[inline(never)]
    fn turn(&mut self, net: Net, node: &Node, deaf_to: Net) -> bool {
        let heard = |deaf_to: Net| heard(node, deaf_to);
        let old = self.deaf_to[net.index()];
        // Operands are woken one at a time, since the first may make the others needless.
        if let Some(sleeper) = heard(deaf_to).find(|&operand| self.shape(operand) == Shape::UNKNOWN) {
            self.wanted.push(sleeper);
            self.listen(sleeper);
            self.agenda.add(net);
            return false;
        }
        heard(deaf_to).for_each(|operand| self.listeners[operand.index()] += 1);
        heard(old).for_each(|operand| self.listeners[operand.index()] -= 1);
        self.deaf_to[net.index()] = deaf_to;
        if deaf_to == ASLEEP {
            self.shapes[net.index()] = Shape::UNKNOWN;
        }
        deaf_to != ASLEEP
    }

    #[inline(always)]
    fn update(&mut self, plan: &Plan, net: Net, outcome: Outcome) {
        let (shape, holder) = match outcome {
            Outcome::Own(shape) => (shape, net),
            Outcome::Same(other) => (self.shape(other), self.cells[other.index()].holder),
        };
        let (same, holder) = match shape.until {
            FOREVER => (self.shape(net) == shape, net),
            _ if holder == net => (false, net),
            _ => (
                self.cells[net.index()].holder == holder
                    && self.cells[holder.index()].round != self.round
                    && self.shape(net) == shape,
                holder,
            ),
        };
        if same {
            return;
        }
        self.shapes[net.index()] = shape;
        self.cells[net.index()] = Cell { holder, round: self.round, valid: 0 };
        self.tell(net, plan.fanout.of_nodes.of(net.index()));
        if let Some(check) = plan.check_at[net.index()] {
            self.live_checks.put(check as usize, true);
        }
    }
}

fn heard(node: &Node, deaf_to: Net) -> impl Iterator<Item = Net> + use<> {
    node.op.operands().filter(move |&operand| deaf_to < DEAF && operand != deaf_to)
}
