//! Numbers the nodes of a plan in the order of evaluation, and derives the tables that windows look things up in.

use netlist::{Graph, Net, Op, cone};

use super::plan::{ClusterPlan, Moving, Plan, Role};
use crate::dag::{Fanout, Lists, Node};

/// A loop hands its results on if columns would otherwise compute this many of its nodes again: for each, and in all.
const CELL_COST: usize = 4;
const WORTH_CELLS: usize = 64;

impl Plan {
    pub(super) fn renumber(&mut self, graph: &Graph, components: &[Vec<Net>]) {
        // For each old net: its new number, and that of the first node of its component.
        let mut places = vec![(Net(0), Net(0)); graph.nets().len()];
        let mut count = 0;
        for component in components {
            let first = Net(count);
            for net in component {
                places[net.index()] = (Net(count), first);
                count += 1;
            }
        }
        let place = |net: Net| places[net.index()].0;
        let node = |&net: &Net| Node { op: graph.op(net).map(place), ..Node::new(graph, net) };
        let constant =
            |node: Node| if let Op::Const(_) = node.op { Node { op: Op::Const(0), ..node } } else { node };
        self.nodes = components.iter().flatten().map(node).map(constant).collect();
        let members = self.clusters.iter_mut().flat_map(|cluster| {
            cluster.first = places[cluster.gate.index()].1;
            (cluster.gate, cluster.restless) = (place(cluster.gate), place(cluster.restless));
            cluster.alarm = cluster.alarm.map(place);
            &mut cluster.members
        });
        for moving in members.chain(&mut self.predicted).chain(&mut self.delayed) {
            moving.net = place(moving.net);
            (moving.next, moving.enable) = (moving.next.map(place), moving.enable.map(place));
        }
        for store in &mut self.stores {
            [store.enable, store.address, store.value] =
                [store.enable, store.address, store.value].map(place);
        }
        self.taps.iter_mut().flatten().for_each(|tap| tap.net = place(tap.net));
        self.checks.iter_mut().for_each(|check| check.net = place(check.net));
        self.checks.sort_by_key(|check| check.net);
    }

    /// Derives the roles, the fanout and the other tables from the nodes.
    pub(super) fn connect(&mut self) {
        let role = |node: &Node| if let Op::Reg(slot) = node.op { Role::Source(slot.0) } else { Role::Logic };
        self.roles = self.nodes.iter().map(role).collect();
        for (index, moving) in (0..).zip(&self.delayed) {
            self.roles[moving.net.index()] = Role::Delayed(index);
        }
        self.check_at = vec![None; self.nodes.len()];
        for (index, check) in self.checks.iter().enumerate() {
            self.check_at[check.net.index()] = Some(index as u32);
            check.owner.into_iter().for_each(|owner| self.clusters[owner].checks.push(index));
        }
        let mut cluster_of = vec![None; self.slots + self.predicted.len()];
        for (index, cluster) in (0..).zip(&self.clusters) {
            self.roles[cluster.gate.index()] = Role::Gate(index);
            cluster.members.iter().for_each(|member| cluster_of[member.slot] = Some(index));
        }
        let is_alone = |net: Net| matches!(self.roles[net.index()], Role::Logic | Role::Source(_));
        assert!(
            self.clusters.iter().flat_map(ClusterPlan::nets).all(is_alone),
            "a cluster has all of its cycle"
        );
        self.loop_of = self.nodes.iter().map(|node| cluster_of[node.watches(self.first_memory)?]).collect();

        self.roots = self.taps().chain(self.checks.iter().map(|check| check.net)).collect();
        self.roots.extend(self.predicted.iter().chain(&self.delayed).map(|moving| moving.net));
        self.roots.extend(self.delayed.iter().filter_map(|moving| moving.enable.or(moving.next)));
        self.find_fanout();
        self.find_costs();
        self.choose_cells();
    }

    fn taps(&self) -> impl Iterator<Item = Net> {
        self.taps.iter().flatten().map(|tap| tap.net)
    }

    /// The nodes before a cluster that it reads.
    fn inputs(&self, cluster: &ClusterPlan) -> impl Iterator<Item = Net> {
        let operands = cluster.nets().flat_map(|net| self.nodes[net.index()].op.operands());
        let fed = cluster.members.iter().flat_map(|member| self.feeds(member));
        operands.chain(fed).chain([cluster.restless]).chain(cluster.alarm).filter(|&net| net < cluster.first)
    }

    fn find_fanout(&mut self) {
        let (mut uses, mut watches) = (Vec::new(), Vec::new());
        for moving in &self.delayed {
            uses.extend(self.feeds(moving).map(|used| (used.index(), moving.net)));
        }
        for cluster in &self.clusters {
            uses.extend(
                self.inputs(cluster).chain([cluster.restless]).map(|net| (net.index(), cluster.gate)),
            );
            let read = cluster.nets().filter_map(|net| self.nodes[net.index()].memory());
            watches.extend(read.map(|memory| (self.first_memory + memory.index(), cluster.gate)));
        }
        for (net, node) in (0..).map(Net).zip(&self.nodes) {
            watches.extend(node.watches(self.first_memory).map(|slot| (slot, net)));
            uses.extend(node.op.operands().map(|operand| (operand.index(), net)));
        }
        self.fanout = Fanout {
            of_nodes: Lists::new(self.nodes.len(), &uses),
            of_slots: Lists::new(self.slots + self.predicted.len(), &watches),
        };
    }

    fn find_costs(&mut self) {
        let mut moves = vec![false; self.slots + self.predicted.len()];
        let members = self.clusters.iter().flat_map(|cluster| &cluster.members);
        let may_count = |moving: &&Moving| moving.next.is_some() && self.nodes[moving.net.index()].width > 1;
        let predicted = self.predicted.iter().filter(may_count);
        members.chain(predicted).chain(&self.delayed).for_each(|moving| moves[moving.slot] = true);
        for node in &self.nodes {
            let uniform = !node.watches(self.first_memory).is_some_and(|slot| moves[slot])
                && node.op.operands().all(|net| self.uniform[net.index()]);
            let own = if node.width == 1 && node.inner <= 1 { 1 } else { 4 };
            let cost =
                node.op.operands().fold(own, |cost: u32, net| cost.saturating_add(self.costs[net.index()]));
            self.uniform.push(uniform);
            self.costs.push(if uniform { 0 } else { cost });
        }
    }

    /// Decides which of a cluster's nodes its loop leaves in its rows, besides the registers.
    fn choose_cells(&mut self) {
        let count = self.nodes.len();
        let mut home = vec![None; count];
        for (index, cluster) in self.clusters.iter().enumerate() {
            home[cluster.first.index()..cluster.gate.index()].fill(Some(index));
        }
        let operands = |net: Net| self.nodes[net.index()].op.operands();
        // What is read from outside a cluster in any window, and what only at a miss or an alarm.
        let mut usual: Vec<_> = self.taps().collect();
        usual.extend(self.checks.iter().filter(|check| check.owner.is_none()).map(|check| check.net));
        usual.extend(self.delayed.iter().flat_map(|moving| self.feeds(moving)));
        usual.extend(self.clusters.iter().flat_map(|cluster| self.inputs(cluster)));
        for net in (0..count as u32).map(Net) {
            usual.extend(operands(net).filter(|operand| home[operand.index()] != home[net.index()]));
        }
        let rare = self.predicted.iter().flat_map(|moving| self.feeds(moving));
        let rare = rare.chain(self.checks.iter().map(|check| check.net));
        let exported = cone(count, usual.iter().copied().chain(rare), operands);
        let is_border = cone(count, usual.iter().copied(), |_| std::iter::empty());
        let recomputed = cone(count, usual, operands);

        for (index, cluster) in (0..).zip(&mut self.clusters) {
            // A cluster's memory runs ahead of the window, so a read of it can only be given its shape beforehand.
            let is_own_read =
                |net: &Net| self.nodes[net.index()].memory().is_some() && self.loop_of[net.index()].is_some();
            cluster.shown = cluster.nets().filter(|net| exported[net.index()] && is_own_read(net)).collect();
            self.roots.extend(&cluster.shown);

            let logic = || cluster.nets().filter(|net| self.loop_of[net.index()].is_none());
            let borders: Vec<_> = logic().filter(|net| is_border[net.index()]).collect();
            if logic().filter(|net| recomputed[net.index()]).count()
                >= (CELL_COST * borders.len()).max(WORTH_CELLS)
            {
                borders.iter().for_each(|net| self.loop_of[net.index()] = Some(index));
                cluster.shown.extend(borders);
            }
            cluster.shown.iter().for_each(|net| self.roles[net.index()] = Role::Shown(index));
        }
    }
}
