//! The syntax tree: what the parser makes and the elaborator reads.
//!
//! Chains that real designs make thousands long (`else if`, `?:`) are lists, so the depth of a tree stays under
//! [`crate::limits::NESTING`].

mod expression;
mod item;
mod statement;

use process::Use;
use source::{Diagnostic, Span, has_errors};

pub(crate) use expression::*;
pub(crate) use item::*;
pub(crate) use statement::*;

/// One parsed file, with all that it includes.
#[derive(Debug, Default)]
pub struct File {
    pub modules: Vec<Module>,
    /// The faults that lie outside every module.
    pub diagnostics: Vec<Diagnostic>,
    /// The declarations that lie outside every module.
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModuleKind {
    Module,
    Interface,
    Package,
}

#[derive(Debug)]
pub struct Module {
    pub name: String,
    /// Of the name.
    pub span: Span,
    pub kind: ModuleKind,
    /// In the order of the header.
    pub ports: Vec<String>,
    /// Each instantiation, in every branch of a `generate`.
    pub instantiates: Vec<Use>,
    /// The packages that it names.
    pub packages: Vec<String>,
    /// The faults in its text. They matter only to a design that uses it.
    pub diagnostics: Vec<Diagnostic>,
    /// The header's imports, parameters and ports, then the body.
    pub(crate) items: Vec<Item>,
    pub(crate) port_spans: Vec<Span>,
    /// The ports that the header writes as `bus[3:0]`, `{a, b}` or `.name(a)`, by their position.
    pub(crate) port_values: Vec<(usize, Expr)>,
    /// The modules that are defined inside it, and see its names.
    pub(crate) nested: Vec<Module>,
    pub(crate) implicit_nets: bool,
}

impl File {
    pub(crate) fn has_errors(&self) -> bool {
        has_errors(&self.diagnostics) || self.modules.iter().any(|module| has_errors(&module.diagnostics))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: Box<str>,
    pub span: Span,
}
