//! Statements.

use netlist::{Bits, Words};
use source::Span;

use super::{Call, Expr, Select, VarId, Word};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// The statement, or just its head if it holds others.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// The value is as wide as the target. A non-blocking assignment takes effect when the process ends.
    Assign {
        target: Target,
        value: Expr,
        blocking: bool,
    },
    /// Each condition is one bit, and the first that is 1 chooses its block: a whole chain of `else if`.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    Case(Box<Case>),
    /// While the one-bit condition is 1: the body, then the step. Loops are unrolled.
    Loop {
        condition: Expr,
        body: Block,
        step: Block,
    },
    Jump(Jump),
    /// A block that [`Jump::Exit`] can leave.
    Labelled(Label, Block),
    /// Of a task, or of a function whose result is dropped.
    Call(Box<Call>),
    /// Copies a memory image into an array, from word number `start` on. What does not fit is dropped.
    Load {
        variable: VarId,
        start: usize,
        words: Words,
    },
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Stmt {
        Stmt { kind, span }
    }

    /// A blocking assignment.
    pub fn assign(target: Target, value: Expr, span: Span) -> Stmt {
        Stmt::new(StmtKind::Assign { target, value, blocking: true }, span)
    }

    /// The same to all of one variable.
    pub fn set(variable: VarId, value: Expr, span: Span) -> Stmt {
        Stmt::assign(vec![Place::whole(variable, span)], value, span)
    }
}

/// Any number that tells a block from those around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// Where a statement sends control, other than to the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// Leaves the innermost loop.
    Break,
    /// Goes on to the step of the innermost loop.
    Continue,
    /// Leaves the function. Its result has been assigned before.
    Return,
    /// Leaves the innermost enclosing block that has this label: `disable`.
    Exit(Label),
}

/// One place, or the parts of a concatenation, the highest first.
pub type Target = Vec<Place>;

/// Bits that can be assigned.
#[derive(Clone, Debug)]
pub struct Place {
    pub word: Word,
    /// Each takes from what the one before it took.
    pub selects: Vec<Select>,
    pub span: Span,
}

impl Place {
    pub fn whole(variable: VarId, span: Span) -> Place {
        Place { word: Word::whole(variable), selects: Vec::new(), span }
    }
}

/// The first arm with a pattern that matches is run.
#[derive(Clone, Debug)]
pub struct Case {
    pub subject: Expr,
    pub arms: Vec<Arm>,
    pub default: Option<Block>,
    /// The source promises that an arm always matches (`unique`, `priority`, `full_case`), so that no latch is
    /// made for when none does. There is no need to set it for arms that list every value.
    pub full: bool,
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// An item that can never match, such as one with an `x` in a plain `case`, is left out.
    pub patterns: Vec<Pattern>,
    pub body: Block,
}

/// Every value here is as wide as the subject.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// It need not be constant.
    Value(Expr),
    /// Only the bits that are set in `care` are compared.
    Masked { value: Bits, care: Bits },
    /// The lowest and the highest value that match.
    Range { bounds: Box<[Expr; 2]>, signed: bool },
}
