//! Computes columns on demand, and only the blocks that matter: an arm of a multiplexer where it is chosen, and the
//! costlier side of a gate where the cheaper one leaves the result open.

use netlist::{Binary, Net, Op};

use super::column::{BLOCK, Blocks, LANES, Operand, blocks_of};
use super::kernels;
use super::plan::{Plan, Role};
use super::shape::Lane;
use super::values::Values;
use crate::dag::set_bits;
use crate::design::State;

/// The most nodes that are evaluated for one lane alone. None is remembered, so shared ones count each time.
pub const SCALAR_NODES: u32 = 48;
/// The stack is checked at every so many levels of recursion, and must then have room for as many more.
const STACK_CHECK: u32 = 32;
const STACK_ROOM: usize = 512 * 1024;

/// The values of a window, with all that it takes to compute more of them.
pub struct Dense<'a> {
    pub plan: &'a Plan,
    pub values: &'a mut Values,
    pub state: &'a mut State,
    pub depth: u32,
}

impl Values {
    #[inline(always)]
    pub fn operand(&self, net: Net) -> Operand<'_> {
        let column = &self.columns[self.cells[net.index()].holder.index()];
        Operand { column, index_mask: if self.shape(net).is_constant() { 0 } else { usize::MAX } }
    }
}

impl Dense<'_> {
    /// One lane of a node.
    #[inline]
    pub fn value(&mut self, net: Net, lane: Lane) -> u64 {
        self.scalar(net, lane, &mut { SCALAR_NODES })
    }

    #[inline(always)]
    pub fn scalar(&mut self, net: Net, lane: Lane, fuel: &mut u32) -> u64 {
        let shape = self.values.shape(net);
        if lane < shape.until {
            return shape.at(lane) & self.plan.nodes[net.index()].bits;
        }
        self.unshaped(self.values.cells[net.index()].holder, lane, fuel)
    }

    /// Works a lane out by itself while there is fuel, which is cheaper than its block.
    fn unshaped(&mut self, net: Net, lane: Lane, fuel: &mut u32) -> u64 {
        let (node, block) = (&self.plan.nodes[net.index()], 1 << (lane as usize / BLOCK));
        let is_known = self.values.cells[net.index()].valid & block != 0;
        if is_known || *fuel == 0 || self.values.running_cluster(self.plan, net).is_some() {
            self.need(net, block);
            return self.values.operand(net).get(lane);
        }
        *fuel -= 1;
        if let Role::Delayed(index) = self.plan.roles[net.index()] {
            return self.delayed_value(index as usize, lane, fuel);
        }
        let mut operands = node.op.operands();
        let first = operands.next().expect("a source has a shape");
        let value = self.scalar(first, lane, fuel);
        let second = match node.op {
            Op::Mux(_, one, zero) => Some(if value != 0 { one } else { zero }),
            Op::Binary(Binary::And, ..) if value == 0 => None,
            _ => operands.next(),
        };
        let other = second.map_or(0, |second| self.scalar(second, lane, fuel));
        node.evaluate(|net| if net == first { value } else { other }, &[], &self.state.memories)
    }

    /// The first lane of `from..to` in which a one-bit node is set. `eager` computes all blocks in one go.
    pub fn first_set(&mut self, net: Net, from: Lane, to: Lane, eager: bool) -> Option<Lane> {
        let shape = self.values.shape(net);
        let from = from.max(shape.stays(0));
        if from >= to || from < shape.until {
            return (from < to).then_some(from);
        }
        let (mut rest, mut count) = (blocks_of(from, to), if eager { 64 } else { 1 });
        while rest != 0 {
            let blocks = rest & !u64::MAX.unbounded_shl(rest.trailing_zeros() + count);
            self.need(net, blocks);
            let words = self.values.operand(net).words();
            for block in set_bits(blocks) {
                let first = (block * BLOCK) as Lane;
                let word = words(block) & u64::MAX << from.saturating_sub(first);
                if word != 0 {
                    return Some(first + word.trailing_zeros()).filter(|&lane| lane < to);
                }
            }
            (rest, count) = (rest & !blocks, 2 * count);
        }
        None
    }

    /// Makes these blocks of a node's column valid.
    #[inline(always)]
    pub fn need(&mut self, net: Net, blocks: Blocks) {
        let net = self.values.cells[net.index()].holder;
        let blocks = if self.values.shape(net).is_constant() { 1 } else { blocks };
        let missing = blocks & !self.values.cells[net.index()].valid;
        if missing != 0 {
            self.descend(net, missing);
        }
    }

    #[inline(never)]
    fn descend(&mut self, net: Net, missing: Blocks) {
        self.depth += 1;
        if self.depth.is_multiple_of(STACK_CHECK)
            && stacker::remaining_stack().is_none_or(|room| room < STACK_ROOM)
        {
            stacker::grow(8 * STACK_ROOM, || self.descend(net, missing));
        } else {
            self.compute(net, missing);
        }
        self.depth -= 1;
    }

    /// Computes `needed`, and makes `all` safe to read.
    #[inline(always)]
    pub fn need_part(&mut self, net: Net, needed: Blocks, all: Blocks) {
        self.need(net, needed);
        if !self.values.shape(net).is_constant() {
            let holder = self.values.cells[net.index()].holder;
            self.values.columns[holder.index()].reserve(all);
        }
    }

    /// Those of `blocks` in which a one-bit node is not `word`.
    #[inline(always)]
    pub fn blocks_unlike(&self, net: Net, blocks: Blocks, word: u64) -> Blocks {
        let words = self.values.operand(net).words();
        set_bits(blocks).fold(0, |unlike, block| unlike | u64::from(words(block) != word) << block)
    }

    #[inline(always)]
    fn compute(&mut self, net: Net, missing: Blocks) {
        let (node, shape) = (&self.plan.nodes[net.index()], self.values.shape(net));
        self.values.tally.counts.blocks += 2 + u64::from((missing.ilog2() - missing.trailing_zeros()) / 4)
            * u64::from(node.width > 1 || node.inner > 1);
        let spelt = missing & !u64::MAX.unbounded_shl(shape.until.min(LANES) / 64);
        let column = &mut self.values.columns[net.index()];
        column.reserve(missing);
        if spelt != 0 {
            kernels::spell(self.values.level, shape, node.bits, spelt, column);
        }
        let blocks = missing & !spelt;
        if blocks != 0 {
            match (self.plan.roles[net.index()], self.values.running_cluster(self.plan, net)) {
                (Role::Delayed(index), _) => self.delay(index as usize, blocks),
                (_, Some(cluster)) => self.take_from_cluster(cluster, net, blocks),
                _ => self.operate(net, blocks),
            }
        }
        self.values.cells[net.index()].valid |= missing;
    }

    #[inline(always)]
    fn operate(&mut self, net: Net, blocks: Blocks) {
        let node = &self.plan.nodes[net.index()];
        let operands = match node.op {
            Op::Mux(select, one, zero) => {
                self.need(select, blocks);
                self.need_part(one, self.blocks_unlike(select, blocks, 0), blocks);
                self.need_part(zero, self.blocks_unlike(select, blocks, u64::MAX), blocks);
                [select, one, zero]
            }
            Op::Binary(op @ (Binary::And | Binary::Or), a, b) if node.width == 1 => {
                let cost = |net: Net| {
                    let holder = self.values.cells[net.index()].holder.index();
                    if blocks & !self.values.cells[holder].valid == 0 { 0 } else { self.plan.costs[holder] }
                };
                let (a, b) = if cost(a) <= cost(b) { (a, b) } else { (b, a) };
                self.need(a, blocks);
                let open = self.blocks_unlike(a, blocks, if op == Binary::And { 0 } else { u64::MAX });
                self.need_part(b, open, blocks);
                [a, b, b]
            }
            Op::Binary(_, a, b) | Op::Concat(a, b) => {
                self.need(a, blocks);
                self.need(b, blocks);
                [a, b, b]
            }
            Op::Read(_, a) | Op::Not(a) | Op::Parity(a) | Op::Slice(a, _) | Op::SignExtend(a) => {
                self.need(a, blocks);
                [a; 3]
            }
            Op::Const(_) | Op::Input(_) | Op::Reg(_) | Op::Wire(_) => unreachable!("a source has a shape"),
        };
        let memory =
            if let Op::Read(memory, _) = node.op { &self.state.memories[memory.index()][..] } else { &[] };
        let mut out = std::mem::take(&mut self.values.columns[net.index()]);
        let [a, b, c] = operands;
        let operands = [self.values.operand(a), self.values.operand(b), self.values.operand(c)];
        kernels::compute(self.values.level, node, &operands, memory, blocks, &mut out);
        self.values.columns[net.index()] = out;
    }
}
