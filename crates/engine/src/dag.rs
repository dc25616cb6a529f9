//! Nodes of at most 64 bits, and the bookkeeping for evaluating only those whose operands changed.

use netlist::{Graph, MemId, Net, Op, mask};

use crate::design::Slot;

/// A node whose only source is `Op::Reg`, which names a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    /// The bits that can be set. For a constant that is its value.
    pub bits: u64,
    pub width: u8,
    /// The width of the low part of a concatenation, or else of the first operand.
    pub inner: u8,
}

impl Node {
    pub fn new(graph: &Graph, net: Net) -> Node {
        let (op, width) = (graph.op(net), graph.width(net));
        let inner = match op {
            Op::Concat(_, low) => Some(low),
            _ => op.operands().next(),
        };
        Node {
            op: if let Op::Const(_) = op { Op::Const(0) } else { op },
            bits: graph.value(net).map_or(mask(width), |value| value.word(0)),
            width: width as u8,
            inner: inner.map_or(0, |inner| graph.width(inner) as u8),
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, value: impl Fn(Net) -> u64, slots: &[u64], memories: &[Vec<u64>]) -> u64 {
        self.bits
            & match self.op {
                Op::Const(_) => u64::MAX,
                Op::Reg(slot) => slots[slot.index()],
                Op::Input(_) | Op::Wire(_) => 0,
                Op::Read(memory, a) => memories[memory.index()].get(value(a) as usize).copied().unwrap_or(0),
                Op::Not(a) => !value(a),
                Op::Parity(a) => value(a).count_ones().into(),
                Op::Binary(op, a, b) => op.apply(value(a), value(b)),
                Op::Mux(select, a, b) => value(if value(select) != 0 { a } else { b }),
                Op::Slice(a, low) => value(a) >> low,
                Op::Concat(high, low) => value(high) << self.inner | value(low),
                Op::SignExtend(a) => signed(value(a), self.inner) as u64,
            }
    }

    /// The memory that it reads.
    #[inline]
    pub fn memory(&self) -> Option<MemId> {
        if let Op::Read(memory, _) = self.op { Some(memory) } else { None }
    }

    /// The slot whose change this node must follow. That of the first memory is `memories`.
    pub fn watches(&self, memories: Slot) -> Option<Slot> {
        match self.op {
            Op::Reg(slot) => Some(slot.index()),
            Op::Read(memory, _) => Some(memories + memory.index()),
            _ => None,
        }
    }
}

#[inline(always)]
pub fn signed(value: u64, width: u8) -> i64 {
    (value as i64) << (64 - width) >> (64 - width)
}

/// The positions of the set bits.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A set of small numbers.
pub struct Set(Vec<u64>);

impl Set {
    pub fn new(count: usize) -> Set {
        Set(vec![0; count.div_ceil(64)])
    }

    #[inline]
    pub fn put(&mut self, number: usize, is_member: bool) {
        let word = &mut self.0[number / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(is_member) << (number % 64);
    }

    /// The lowest member from `number` up.
    #[inline]
    pub fn next(&self, number: usize) -> Option<usize> {
        let (mut index, mut word) = (number / 64, self.0.get(number / 64)? & u64::MAX << (number % 64));
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(64 * index + word.trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next(0), |number| self.next(number + 1))
    }
}

/// A list of nodes for each index, stored flat.
pub struct Lists {
    starts: Vec<u32>,
    nodes: Vec<Net>,
}

impl Lists {
    pub fn new(count: usize, pairs: &[(usize, Net)]) -> Lists {
        let mut starts = vec![0; count + 1];
        for &(index, _) in pairs {
            starts[index] += 1;
        }
        for index in 0..count {
            starts[index + 1] += starts[index];
        }
        let mut nodes = vec![Net(0); pairs.len()];
        for &(index, node) in pairs.iter().rev() {
            starts[index] -= 1;
            nodes[starts[index] as usize] = node;
        }
        Lists { starts, nodes }
    }

    #[inline]
    pub fn of(&self, index: usize) -> &[Net] {
        &self.nodes[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// Who must be evaluated again when a node or a slot changes.
pub struct Fanout {
    pub of_nodes: Lists,
    pub of_slots: Lists,
}

/// A set of nodes that gives up the lowest first, which is an order in which operands come before their users.
pub struct Agenda {
    words: Vec<u64>,
    /// One bit for each word that is not empty.
    summary: Vec<u64>,
    /// The summary is empty before this.
    first: usize,
}

impl Agenda {
    pub fn new(count: usize) -> Agenda {
        Agenda { words: vec![0; count.div_ceil(64)], summary: vec![0; count.div_ceil(64 * 64)], first: 0 }
    }

    #[inline]
    pub fn add(&mut self, net: Net) {
        let word = net.index() / 64;
        self.words[word] |= 1 << (net.index() % 64);
        self.summary[word / 64] |= 1 << (word % 64);
        self.first = self.first.min(word / 64);
    }

    #[inline]
    pub fn extend(&mut self, nets: &[Net]) {
        nets.iter().for_each(|&net| self.add(net));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Net> {
        while *self.summary.get(self.first)? == 0 {
            self.first += 1;
        }
        let summary = &mut self.summary[self.first];
        let index = self.first * 64 + summary.trailing_zeros() as usize;
        let word = &mut self.words[index];
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        if *word == 0 {
            *summary &= *summary - 1;
        }
        Some(Net(index as u32 * 64 + bit))
    }
}
