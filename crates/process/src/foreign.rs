//! The boundary between front ends. It has one shape in both directions: a [`Request`]
//! goes in, the instance is added to the shared design, and its ports come out for the caller to connect.

use netlist::{Bits, Words};
use source::{Diagnostic, FileId, Finder, Sources, Span};

use crate::{Design, Port};

/// What the front ends of one design share.
pub struct Build<'a> {
    pub design: &'a mut Design,
    pub sources: &'a mut Sources,
    pub finder: &'a mut dyn Finder,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

/// A module, an entity or a package, where the text of another names it.
#[derive(Clone, Debug)]
pub struct Use {
    pub name: String,
    pub span: Span,
    /// The ports that it connects by name.
    pub named: Vec<String>,
    /// How many it connects by position.
    pub positional: usize,
}

impl Use {
    /// One that connects nothing.
    pub fn new(name: &str, span: Span) -> Use {
        Use { name: name.into(), span, named: Vec::new(), positional: 0 }
    }
}

/// One instance that is wanted.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub module: &'a str,
    /// Its path from the top, which the names of its signals start with. That of the top is empty.
    pub path: &'a str,
    /// Where it is instantiated.
    pub span: Span,
    /// Those without a name go by position.
    pub parameters: &'a [(Option<String>, Constant)],
    /// How many instances lie around it.
    pub depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Bits { value: Bits, signed: bool },
    Real(f64),
    String(String),
}

/// Supplies the modules that a front end lacks.
pub trait Foreign {
    /// Adds the instance and gives its ports in order, or gives `None` if the module is unknown here too. If
    /// it reports an error, the ports are not looked at. It may call the front end in turn.
    fn instantiate(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>>;

    /// Whether its module of this name is to be used, though the front end has one too.
    fn replaces(&self, _module: &str) -> bool {
        false
    }

    /// Sets the words that a memory file in a vendor's format gives. `None` if such files are not read here.
    fn image(&self, _: &Sources, _: FileId, _: &mut Words) -> Option<Result<(), Diagnostic>> {
        None
    }
}

/// For a design in one language.
pub struct NoForeign;

impl Foreign for NoForeign {
    fn instantiate(&mut self, _: &Request, _: &mut Build) -> Option<Vec<Port>> {
        None
    }
}

impl Build<'_> {
    pub fn reborrow(&mut self) -> Build<'_> {
        Build {
            design: self.design,
            sources: self.sources,
            finder: self.finder,
            diagnostics: self.diagnostics,
        }
    }
}
