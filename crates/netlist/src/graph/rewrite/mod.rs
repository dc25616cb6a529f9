//! The simplifications that are applied to each new node.
//!
//! They aim at few and narrow nodes. HDL computes in 32 bits what fits in 10, so most of them move a zero or
//! sign extension from the operands of a node to its result. A constant operand always stands on the right.

mod arithmetic;
mod logic;
mod wiring;

use super::{Binary, Graph, Net, Op};
use crate::Bits;

impl Graph {
    pub(super) fn rewrite(&mut self, op: Op, width: u32) -> Option<Net> {
        use Binary::*;
        match op {
            Op::Const(_) | Op::Input(_) | Op::Reg(_) | Op::Wire(_) => None,
            Op::Read(memory, a) => self.trimmed(a).map(|a| self.add(Op::Read(memory, a), width)),
            Op::Not(a) => self.rewrite_not(a),
            Op::Parity(a) if self.width(a) == 1 => Some(a),
            Op::Parity(a) => self.trimmed(a).map(|a| self.parity(a)),
            Op::Binary(op @ (And | Or | Xor | Add | Mul | Eq), a, b) if self.rank(a) > self.rank(b) => {
                Some(self.binary(op, b, a))
            }
            Op::Binary(op @ (And | Or | Xor), a, b) => self.rewrite_bitwise(op, a, b),
            Op::Binary(op @ (Add | Sub), a, b) => self.rewrite_sum(op, a, b),
            Op::Binary(Mul, a, b) => self.rewrite_product(a, b),
            Op::Binary(op @ (Div | Rem), a, b) => self.rewrite_division(op, a, b),
            Op::Binary(op @ (Shl | Shr), a, b) => self.rewrite_shift(op, a, b),
            Op::Binary(Eq, a, b) => self.rewrite_equal(a, b),
            Op::Binary(Lt, a, b) => self.rewrite_less(a, b),
            Op::Mux(select, a, b) => self.rewrite_mux(select, a, b),
            Op::Slice(a, low) => self.rewrite_slice(a, low, width),
            Op::Concat(high, low) => self.rewrite_concat(high, low),
            Op::SignExtend(a) => self.rewrite_sign_extend(a, width),
        }
    }

    /// The order of the operands of a commutative operator.
    fn rank(&self, net: Net) -> (bool, Net) {
        (self.is_constant(net), net)
    }

    fn is_constant(&self, net: Net) -> bool {
        self.value(net).is_some()
    }

    pub fn is_zero(&self, net: Net) -> bool {
        self.value(net).is_some_and(Bits::is_zero)
    }

    pub fn is_ones(&self, net: Net) -> bool {
        self.value(net).is_some_and(Bits::is_ones)
    }

    pub(crate) fn opposite(&self, a: Net, b: Net) -> bool {
        self.op(a) == Op::Not(b) || self.op(b) == Op::Not(a)
    }

    /// `a` without its zero extension, if it has one.
    fn trimmed(&mut self, a: Net) -> Option<Net> {
        let width = self.significant(a);
        (width < self.width(a)).then(|| self.resize(a, width))
    }

    /// The bits of `a` from `at` up, and those below.
    fn halves(&mut self, a: Net, at: u32) -> (Net, Net) {
        (self.slice(a, at, self.width(a) - at), self.slice(a, 0, at))
    }

    /// `op` on the low `width` bits of its operands.
    fn low_binary(&mut self, op: Binary, a: Net, b: Net, width: u32) -> Net {
        let (a, b) = (self.resize(a, width), self.resize(b, width));
        self.binary(op, a, b)
    }

    /// `op` done in `width` bits and zero-extended, if that is narrower.
    fn narrowed(&mut self, op: Binary, a: Net, b: Net, width: u32) -> Option<Net> {
        (width < self.width(a)).then(|| {
            let narrow = self.low_binary(op, a, b, width);
            self.resize(narrow, op.width(self.width(a)))
        })
    }

    /// `op` done in `width` bits and sign-extended, if that is narrower.
    fn narrowed_signed(&mut self, op: Binary, a: Net, b: Net, width: u32) -> Option<Net> {
        (width < self.width(a)).then(|| {
            let narrow = self.low_binary(op, a, b, width);
            self.resize_signed(narrow, op.width(self.width(a)))
        })
    }

    fn widest(&self, a: Net, b: Net) -> u32 {
        self.significant(a).max(self.significant(b))
    }

    fn widest_signed(&self, a: Net, b: Net) -> u32 {
        self.significant_signed(a).max(self.significant_signed(b))
    }
}
