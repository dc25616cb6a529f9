//! Expressions. A value is bits with no sign: the front end has applied its language's sizing rules, made each
//! extension explicit, and chosen the signed or the unsigned operator.

use netlist::{Binary, Bits};
use source::Span;

use super::{FunctionId, Target, VarId};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// At least 1.
    pub width: u32,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// An `x` is 0.
    Const(Bits),
    /// `z` in every bit; a literal that is partly `z` is a concatenation. It stays `z` through the arms of
    /// `Mux`, through `Concat`, `Repeat`, `Select` and `Resize`, and through variables. To all else it is 0.
    HighZ,
    Read(Word),
    Select(Box<Expr>, Box<Select>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    /// A one-bit condition, the value when it is 1, and the value when it is 0.
    Mux(Box<[Expr; 3]>),
    /// One or more parts, the highest first.
    Concat(Vec<Expr>),
    /// As many copies as fill the width.
    Repeat(Box<Expr>),
    /// Cut or extended to the width.
    Resize {
        value: Box<Expr>,
        signed: bool,
    },
    /// Of a function that has a result.
    Call(Box<Call>),
    Native(Box<Native>),
}

/// A variable, or an element of an array.
///
/// With fewer indices than the variable has dimensions, it is all the words that are left, side by side, with
/// the lowest-numbered word in the lowest bits.
#[derive(Clone, Debug)]
pub struct Word {
    pub variable: VarId,
    /// Outermost first.
    pub indices: Vec<Index>,
}

impl Word {
    pub fn whole(variable: VarId) -> Word {
        Word { variable, indices: Vec::new() }
    }
}

/// An index as the source writes it, of any width: the declared bounds have not been subtracted.
///
/// One that is not known until the design runs is first cut to the bits that the declared bounds need, as
/// synthesis does. Outside the bounds, a read gives 0 and a write does nothing.
#[derive(Clone, Debug)]
pub struct Index {
    pub value: Expr,
    pub signed: bool,
}

impl Index {
    pub fn fixed(number: i64, span: Span) -> Index {
        Index { value: Expr::number(64, number, span), signed: true }
    }
}

/// Some adjacent bits of a value.
#[derive(Clone, Debug)]
pub enum Select {
    /// Bits that lie inside the value, counted from 0: a member of a struct.
    Fixed { low: u32, width: u32 },
    /// Elements of a packed dimension. The index may be a constant, and may lie outside the range.
    Indexed {
        index: Index,
        /// The declared indices of the highest and the lowest element: `(7, 0)`, or `(0, 7)`.
        range: (i64, i64),
        /// The width of one element.
        stride: u32,
        extent: Extent,
    },
}

/// How many elements a select takes, and which way their indices run from the given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// `[index +: count]`. A plain `[index]` is `Up(1)`.
    Up(u32),
    /// `[index -: count]`.
    Down(u32),
}

impl Select {
    pub fn width(&self) -> u32 {
        match *self {
            Select::Fixed { width, .. } => width,
            Select::Indexed { stride, extent: Extent::Up(count) | Extent::Down(count), .. } => stride * count,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    /// One bit: whether any bit is set.
    Any,
    /// One bit: whether every bit is set.
    All,
    /// One bit: whether an odd number of bits is set.
    Parity,
}

/// Both operands have one width, except that a shift distance or an exponent may have any. A comparison gives
/// one bit; the others give the width of the first operand. The remaining comparisons are made by swapping the
/// operands and by `Not`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// Rounds towards zero. 0 when the divisor is 0.
    Div {
        signed: bool,
    },
    /// Takes the sign of the dividend. 0 when the divisor is 0.
    Rem {
        signed: bool,
    },
    /// With a negative exponent it is 0, unless the base is 1, or is signed and -1.
    Pow {
        signed_base: bool,
        signed_exponent: bool,
    },
    Shl,
    Shr {
        signed: bool,
    },
    Eq,
    Lt {
        signed: bool,
    },
}

impl BinaryOp {
    /// About how many extra steps of 64 bits it takes, from its width and the significant bits of its operands.
    pub(crate) fn cost(self, width: u32, a: u32, b: u32) -> u64 {
        match self {
            BinaryOp::Mul | BinaryOp::Div { .. } | BinaryOp::Rem { .. } => {
                u64::from(a / 64) * u64::from(b / 64)
            }
            BinaryOp::Pow { .. } => u64::from(width / 64 + 1).pow(2) * u64::from(b),
            _ => 0,
        }
    }

    /// The netlist's operator that does the same, if it has one.
    pub(crate) fn unsigned(self) -> Option<Binary> {
        Some(match self {
            BinaryOp::And => Binary::And,
            BinaryOp::Or => Binary::Or,
            BinaryOp::Xor => Binary::Xor,
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::Div { signed: false } => Binary::Div,
            BinaryOp::Rem { signed: false } => Binary::Rem,
            BinaryOp::Shl => Binary::Shl,
            BinaryOp::Shr { signed: false } => Binary::Shr,
            BinaryOp::Eq => Binary::Eq,
            BinaryOp::Lt { signed: false } => Binary::Lt,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: FunctionId,
    /// One for each of the function's inputs, and as wide.
    pub arguments: Vec<Expr>,
    /// Blocking assignments made on return, for `output` and `inout` arguments. Each value reads the function's
    /// locals, and each target is the caller's.
    pub outputs: Vec<(Target, Expr)>,
}

/// A function that has no hardware, such as `$clog2` or arithmetic on the 64 bits of a `real`. Its arguments
/// must be known while the design is built, as they are in initial processes and often in unrolled loops.
#[derive(Clone, Debug)]
pub struct Native {
    /// For the error when they are not.
    pub name: &'static str,
    /// Takes the arguments and the width of the result.
    pub function: fn(&[Bits], u32) -> Bits,
    pub arguments: Vec<Expr>,
}

impl Expr {
    pub fn new(kind: ExprKind, width: u32, span: Span) -> Expr {
        Expr { kind, width, span }
    }

    pub fn constant(value: Bits, span: Span) -> Expr {
        Expr { width: value.width(), kind: ExprKind::Const(value), span }
    }

    /// `value` in two's complement, cut to `width`.
    pub fn number(width: u32, value: i64, span: Span) -> Expr {
        Expr::constant(Bits::from_i64(width, value), span)
    }

    /// The value, if this is a literal. [`crate::evaluate`] works out any constant expression.
    pub fn as_constant(&self) -> Option<&Bits> {
        match &self.kind {
            ExprKind::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn unary(op: UnaryOp, operand: Expr, span: Span) -> Expr {
        let width = if matches!(op, UnaryOp::Not | UnaryOp::Negate) { operand.width } else { 1 };
        Expr::new(ExprKind::Unary(op, Box::new(operand)), width, span)
    }

    pub fn binary(op: BinaryOp, a: Expr, b: Expr, span: Span) -> Expr {
        let any_width = matches!(op, BinaryOp::Shl | BinaryOp::Shr { .. } | BinaryOp::Pow { .. });
        debug_assert!(any_width || a.width == b.width);
        let width = if matches!(op, BinaryOp::Eq | BinaryOp::Lt { .. }) { 1 } else { a.width };
        Expr::new(ExprKind::Binary(op, Box::new([a, b])), width, span)
    }

    pub fn mux(condition: Expr, one: Expr, zero: Expr, span: Span) -> Expr {
        debug_assert!(condition.width == 1 && one.width == zero.width);
        let width = one.width;
        Expr::new(ExprKind::Mux(Box::new([condition, one, zero])), width, span)
    }

    pub fn concat(parts: Vec<Expr>, span: Span) -> Expr {
        let width = parts.iter().map(|part| part.width).sum();
        Expr::new(ExprKind::Concat(parts), width, span)
    }

    pub fn repeat(self, count: u32, span: Span) -> Expr {
        let width = self.width * count;
        Expr::new(ExprKind::Repeat(Box::new(self)), width, span)
    }

    pub fn select(self, select: Select, span: Span) -> Expr {
        let width = select.width();
        Expr::new(ExprKind::Select(Box::new(self), Box::new(select)), width, span)
    }

    /// Bits that lie inside it.
    pub fn slice(self, low: u32, width: u32) -> Expr {
        let span = self.span;
        self.select(Select::Fixed { low, width }, span)
    }

    pub fn inverted(self) -> Expr {
        let span = self.span;
        Expr::unary(UnaryOp::Not, self, span)
    }

    /// Cut, or extended with zeros or with the sign.
    pub fn resize(self, width: u32, signed: bool) -> Expr {
        let span = self.span;
        match self.as_constant() {
            _ if width == self.width => self,
            Some(value) if signed => Expr::constant(value.resize_signed(width), span),
            Some(value) => Expr::constant(value.resize(width), span),
            None => Expr::new(ExprKind::Resize { value: Box::new(self), signed }, width, span),
        }
    }

    /// One bit: whether the value is not 0.
    pub fn truth(self) -> Expr {
        let span = self.span;
        if self.width == 1 { self } else { Expr::unary(UnaryOp::Any, self, span) }
    }
}
