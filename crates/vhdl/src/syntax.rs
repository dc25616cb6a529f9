//! The syntax tree. Subtypes, ranges and choices are expressions here, since only names can tell them apart.

use std::rc::Rc;

use process::Use;
use source::{Diagnostic, Span};

#[derive(Debug, Default)]
pub struct File {
    pub units: Vec<Unit>,
    /// The faults that lie in no unit.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Entity,
    Architecture,
    Package,
    PackageBody,
    Context,
}

/// A design unit. One with an error holds what came before the error.
#[derive(Debug)]
pub struct Unit {
    pub kind: UnitKind,
    /// For an architecture, that of its entity.
    pub name: String,
    pub span: Span,
    /// The entities, components and packages that it names.
    pub uses: Vec<Use>,
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) key: Rc<str>,
    /// The architecture's own name.
    pub(crate) variant: Option<Name>,
    pub(crate) context: Vec<Declaration>,
    pub(crate) header: Header,
    pub(crate) region: Region,
}

impl Unit {
    pub fn ports(&self) -> impl Iterator<Item = &str> {
        self.header.ports.iter().map(|port| &*port.name.text)
    }
}

/// An identifier, a character literal with its quotes, or an operator without them.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// What it is looked up by: an identifier in lower case.
    pub key: Rc<str>,
    pub text: Rc<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Integer(i64),
    Real(f64),
    /// A number and its unit.
    Physical(Box<Expr>, Name),
    /// A string, or a bit string spelt out.
    Text(Rc<[u8]>),
    Name(Name),
    Field(Box<Expr>, Name),
    /// A call, an index, a slice, a conversion or an index constraint.
    Apply(Box<Expr>, Vec<Association>),
    Attribute(Box<Expr>, Name),
    Qualified(Box<Expr>, Box<Expr>),
    Aggregate(Vec<Association>),
    Unary(Operator, Box<Expr>),
    /// Operators of one precedence, which apply from left to right.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Range {
        bounds: Box<[Expr; 2]>,
        ascending: bool,
    },
    /// `mark range ...`, where `<>` is [`ExprKind::Open`].
    Constrained(Box<Expr>, Box<Expr>),
    Open,
    Others,
}

pub(crate) type Operator = &'static str;

#[derive(Clone, Debug)]
pub(crate) struct Association {
    /// The choices or the formal before `=>`. None if it goes by position.
    pub choices: Vec<Expr>,
    pub value: Expr,
}

impl Expr {
    pub fn as_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    /// `c` of `a.b.c`.
    pub fn last_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) | ExprKind::Field(_, name) => Some(name),
            _ => None,
        }
    }

    /// `a` of `a.b(3)`.
    pub fn first_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Field(prefix, _) | ExprKind::Apply(prefix, _) => prefix.first_name(),
            _ => self.as_name(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Constant,
    Signal,
    Variable,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    In,
    /// Also `buffer`.
    Out,
    Inout,
}

/// A declared object, a generic, a port or a parameter.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub name: Name,
    pub class: Class,
    pub mode: Mode,
    pub subtype: Rc<Expr>,
    /// For a file, its name.
    pub value: Option<Rc<Expr>>,
}

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub generics: Vec<Object>,
    pub ports: Vec<Object>,
}

#[derive(Debug)]
pub(crate) enum Declaration {
    Object(Object),
    Type(Name, Definition),
    Subtype(Name, Expr),
    Alias {
        name: Name,
        subtype: Option<Expr>,
        target: Expr,
    },
    Component(Name, Header),
    Routine(Routine),
    Library(Name),
    Use(Expr),
    Context(Expr),
    /// `attribute name of items : class is value`.
    Attribute {
        name: Name,
        items: Vec<Name>,
        value: Expr,
    },
    Binding(Binding),
    Unsupported(&'static str, Span),
}

/// `for labels : component use entity ...`. No labels stand for `all` or `others`.
#[derive(Debug)]
pub(crate) struct Binding {
    pub labels: Vec<Name>,
    pub component: Name,
    pub entity: Name,
    pub architecture: Option<Name>,
}

#[derive(Debug)]
pub(crate) enum Definition {
    Enumeration(Vec<Name>),
    Range(Expr),
    /// The first unit has no value.
    Physical(Vec<(Name, Option<Expr>)>),
    Array {
        indices: Vec<Expr>,
        element: Expr,
    },
    Record(Vec<(Name, Expr)>),
    /// One that is refused when an object has it.
    Unsupported(&'static str),
}

/// A function or a procedure.
#[derive(Debug)]
pub(crate) struct Routine {
    pub name: Name,
    pub parameters: Vec<Object>,
    pub result: Option<Expr>,
    pub body: Option<Body>,
}

#[derive(Debug, Default)]
pub(crate) struct Body {
    pub declarations: Vec<Declaration>,
    pub statements: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub label: Option<Name>,
    /// The statement, or just its head if it holds others.
    pub span: Span,
}

/// Conditional and selected assignments are `If` and `Case`.
#[derive(Debug)]
pub(crate) enum StatementKind {
    Assign {
        target: Rc<Expr>,
        value: Expr,
        is_signal: bool,
    },
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    Case {
        subject: Expr,
        arms: Vec<(Vec<Expr>, Vec<Statement>)>,
        is_matching: bool,
    },
    Loop(Scheme, Vec<Statement>),
    /// `exit` or `next`.
    Leave {
        is_exit: bool,
        label: Option<Name>,
        condition: Option<Expr>,
    },
    Return(Option<Expr>),
    Call(Expr),
    Wait {
        on: Vec<Expr>,
        until: Option<Expr>,
    },
    Assert(Box<Assertion>),
    Null,
    Unsupported(&'static str),
}

/// A `report` has no condition.
#[derive(Debug)]
pub(crate) struct Assertion {
    pub condition: Option<Expr>,
    pub report: Option<Expr>,
    pub severity: Option<Expr>,
}

#[derive(Debug)]
pub(crate) enum Scheme {
    Forever,
    While(Expr),
    For(Name, Expr),
}

/// The inside of an architecture, a block or a generate statement.
#[derive(Debug, Default)]
pub(crate) struct Region {
    pub declarations: Vec<Declaration>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub kind: ItemKind,
    pub label: Option<Name>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ItemKind {
    /// With its sensitivity list, unless that is `all` or missing.
    Process(Option<Vec<Expr>>, Body),
    /// An assignment, a call or an assertion. `label : name;` is here too, though it may be an instance.
    Statement(Statement),
    Instance(Instance),
    Block(Region),
    For(Name, Expr, Region),
    /// An `else` has no condition.
    If(Vec<(Option<Expr>, Region)>),
    Case(Expr, Vec<(Vec<Expr>, Region)>),
    Unsupported(&'static str),
}

#[derive(Debug)]
pub(crate) struct Instance {
    pub unit: Expr,
    pub is_entity: bool,
    pub architecture: Option<Name>,
    pub generics: Vec<Association>,
    pub ports: Vec<Association>,
}
