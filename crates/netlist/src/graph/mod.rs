//! Combinational logic as a graph of word-level nodes, shared and simplified as it is built.

mod build;
mod cone;
mod retain;
mod rewrite;

pub use cone::cone;

use rustc_hash::FxHashMap;
use source::Span;

use crate::Bits;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A node and its value. A node comes after its operands, unless it is a wire.
    Net,
    InputId,
    RegId,
    MemId
}

/// Unsigned operators. Both operands have one width, except that a shift distance may have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// 0 when the divisor is 0.
    Div,
    /// 0 when the divisor is 0.
    Rem,
    Shl,
    Shr,
    Eq,
    Lt,
}

impl Binary {
    /// The width of the result, from that of the first operand.
    pub fn width(self, operand: u32) -> u32 {
        if matches!(self, Binary::Eq | Binary::Lt) { 1 } else { operand }
    }

    /// The result for operands of up to 64 bits, before it is cut to its width.
    #[inline]
    pub fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::Mul => a.wrapping_mul(b),
            Binary::Div => a.checked_div(b).unwrap_or(0),
            Binary::Rem => a.checked_rem(b).unwrap_or(0),
            Binary::Shl => a.unbounded_shl(b.min(64) as u32),
            Binary::Shr => a.unbounded_shr(b.min(64) as u32),
            Binary::Eq => (a == b).into(),
            Binary::Lt => (a < b).into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Its value is [`Graph::value`].
    Const(u32),
    Input(InputId),
    Reg(RegId),
    /// A net that is used before its driver exists. Undriven, it reads 0. None is left in a resolved netlist.
    Wire(Option<Net>),
    Read(MemId, Net),
    Not(Net),
    /// 1 when an odd number of bits is set.
    Parity(Net),
    Binary(Binary, Net, Net),
    /// A one-bit select, the value when it is 1, and the value when it is 0.
    Mux(Net, Net, Net),
    /// The bits from this one up.
    Slice(Net, u32),
    /// The high part and the low part.
    Concat(Net, Net),
    SignExtend(Net),
}

impl Op {
    /// The same operator on other operands.
    #[inline(always)]
    pub fn map(self, mut f: impl FnMut(Net) -> Net) -> Op {
        match self {
            Op::Const(_) | Op::Input(_) | Op::Reg(_) => self,
            Op::Wire(driver) => Op::Wire(driver.map(f)),
            Op::Read(memory, a) => Op::Read(memory, f(a)),
            Op::Not(a) => Op::Not(f(a)),
            Op::Parity(a) => Op::Parity(f(a)),
            Op::Binary(op, a, b) => Op::Binary(op, f(a), f(b)),
            Op::Mux(select, a, b) => Op::Mux(f(select), f(a), f(b)),
            Op::Slice(a, low) => Op::Slice(f(a), low),
            Op::Concat(high, low) => Op::Concat(f(high), f(low)),
            Op::SignExtend(a) => Op::SignExtend(f(a)),
        }
    }

    #[inline(always)]
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Net> {
        let (mut nets, mut count) = ([Net(0); 3], 0);
        self.map(|net| {
            nets[count] = net;
            count += 1;
            net
        });
        nets.into_iter().take(count)
    }

    /// The result of an operator that depends on its operands alone.
    pub fn evaluate<'a>(self, width: u32, value: impl Fn(Net) -> &'a Bits) -> Option<Bits> {
        Some(match self {
            Op::Const(_) | Op::Input(_) | Op::Reg(_) | Op::Wire(_) | Op::Read(..) => return None,
            Op::Not(a) => value(a).not(),
            Op::Parity(a) => (value(a).count_ones() % 2 == 1).into(),
            Op::Binary(op, a, b) => value(a).binary(op, value(b)),
            Op::Mux(select, a, b) => value(if value(select).is_zero() { b } else { a }).clone(),
            Op::Slice(a, low) => value(a).slice(low, width),
            Op::Concat(high, low) => value(high).concat(value(low)),
            Op::SignExtend(a) => value(a).resize_signed(width),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// The span that new nodes are given.
    pub at: Span,
    nodes: Vec<(Op, u32)>,
    spans: Vec<Span>,
    constants: Vec<Bits>,
    known: FxHashMap<(Op, u32), Net>,
    known_constants: FxHashMap<Bits, Net>,
    /// How many rewrites are under way, one inside the other.
    nesting: u32,
}

impl Default for Graph {
    fn default() -> Graph {
        Graph {
            at: Span::NONE,
            nodes: Vec::new(),
            spans: Vec::new(),
            constants: Vec::new(),
            known: FxHashMap::default(),
            known_constants: FxHashMap::default(),
            nesting: 0,
        }
    }
}

impl Graph {
    /// Rewrites recurse through their operands; this bounds the stack that they use.
    const MAX_NESTING: u32 = 200;

    /// A graph that applies no rewrites, to compare them with.
    #[cfg(feature = "random")]
    pub(crate) fn plain() -> Graph {
        Graph { nesting: Self::MAX_NESTING, ..Graph::default() }
    }

    pub fn nets(&self) -> impl DoubleEndedIterator<Item = Net> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(Net)
    }

    #[inline]
    pub fn op(&self, net: Net) -> Op {
        self.nodes[net.index()].0
    }

    #[inline]
    pub fn width(&self, net: Net) -> u32 {
        self.nodes[net.index()].1
    }

    pub fn span(&self, net: Net) -> Span {
        self.spans[net.index()]
    }

    /// The value of a constant net.
    #[inline]
    pub fn value(&self, net: Net) -> Option<&Bits> {
        match self.op(net) {
            Op::Const(index) => Some(&self.constants[index as usize]),
            _ => None,
        }
    }

    pub fn constant(&mut self, value: Bits) -> Net {
        if let Some(&net) = self.known_constants.get(&value) {
            return net;
        }
        let net = self.push(Op::Const(self.constants.len() as u32), value.width());
        self.constants.push(value.clone());
        self.known_constants.insert(value, net);
        net
    }

    /// A net to use now and [`drive`](Self::drive) later.
    pub fn wire(&mut self, width: u32) -> Net {
        self.push(Op::Wire(None), width)
    }

    pub fn drive(&mut self, wire: Net, driver: Net) {
        assert_eq!(self.nodes[wire.index()], (Op::Wire(None), self.width(driver)));
        self.nodes[wire.index()].0 = Op::Wire(Some(driver));
    }

    /// Turns a node into a wire from `driver`.
    pub(crate) fn redirect(&mut self, net: Net, driver: Net) {
        self.known.remove(&self.nodes[net.index()]);
        self.nodes[net.index()].0 = Op::Wire(None);
        self.drive(net, driver);
    }

    /// A net with the value of `op`, which is no constant or wire: simplified, and shared where it can be.
    pub fn add(&mut self, op: Op, width: u32) -> Net {
        if op.operands().all(|net| self.value(net).is_some())
            && let Some(value) = op.evaluate(width, |net| self.value(net).expect("checked above"))
        {
            return self.constant(value);
        }
        if let Some(&net) = self.known.get(&(op, width)) {
            return net;
        }
        self.nesting += 1;
        let simpler = if self.nesting < Self::MAX_NESTING { self.rewrite(op, width) } else { None };
        self.nesting -= 1;
        let net = simpler.unwrap_or_else(|| self.push(op, width));
        self.known.insert((op, width), net);
        net
    }

    /// A new node that is exactly `op`, for text forms and for tests of the rewrites.
    pub fn push(&mut self, op: Op, width: u32) -> Net {
        assert!(width > 0, "a net has at least one bit");
        self.nodes.push((op, width));
        self.spans.push(self.at);
        Net(self.nodes.len() as u32 - 1)
    }
}
