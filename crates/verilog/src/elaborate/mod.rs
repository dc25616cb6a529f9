//! Syntax to one flat design.
//!
//! Names come first: opening a scope only lists them, and each is worked out when it is first used, so the
//! order of declarations does not matter. Then the hierarchy is expanded, and the processes and connections that
//! it holds are queued. They are built last, when every hierarchical name exists.

mod behaviour;
mod expr;
mod hierarchy;
mod names;
mod types;

use process::front_end::{Built, Failed, Faults, FrontEnd};
use process::{self as ir, Build, Design, Foreign, Port, Request};
use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::verilog::BAD_CONNECTION;
use source::{Diagnostic, Finder, Sources, Span};

use crate::parse::parse_expression;
use crate::{Library, limits};
use hierarchy::{Job, Override, Setting};
use names::{Scope, ScopeId, Symbol};

/// The design whose top is the module `top`. Each parameter's value is the text of a Verilog expression.
///
/// The diagnostics include the parser's, for just the modules that the design uses. If any is an error, the
/// design is incomplete.
pub fn elaborate(
    library: &Library,
    top: &str,
    parameters: &[(String, String)],
    sources: &mut Sources,
    finder: &mut dyn Finder,
    foreign: &mut dyn Foreign,
) -> (Design, Vec<Diagnostic>) {
    let (mut design, mut diagnostics) = (Design::default(), Vec::new());
    let values: Vec<_> = parameters.iter().map(|(_, text)| parse_expression(text)).collect();
    let mut settings = Vec::new();
    for ((name, text), value) in parameters.iter().zip(&values) {
        match value {
            Some(value) => {
                let value = Some(Override::Written(value, ScopeId::ROOT));
                settings.push(Setting { name: Some(name), value, span: Span::NONE });
            }
            None => diagnostics.push(
                BAD_CONNECTION
                    .at(
                        Span::NONE,
                        format!("`{text}`, the value given for `{name}`, is not a Verilog expression"),
                    )
                    .help("write a number, or a string in double quotes"),
            ),
        }
    }
    let build = Build { design: &mut design, sources, finder, diagnostics: &mut diagnostics };
    let request = Request { module: top, path: "", span: Span::NONE, parameters: &[], depth: 0 };
    design.ports = Elaborator::new(library, build, foreign).run(&request, settings);
    (design, diagnostics)
}

/// Adds an instance of a Verilog module to a design that another front end is building, and gives its ports.
/// `None` if the library has no such module.
pub fn instantiate(
    library: &Library,
    request: &Request,
    build: &mut Build,
    foreign: &mut dyn Foreign,
) -> Option<Vec<Port>> {
    library.module(request.module)?;
    let settings = request.parameters.iter().map(|(name, value)| Setting {
        name: name.as_deref(),
        value: Some(Override::Given(value)),
        span: request.span,
    });
    Some(Elaborator::new(library, build.reborrow(), foreign).run(request, settings.collect()))
}

struct Elaborator<'a> {
    library: &'a Library<'a>,
    build: Build<'a>,
    foreign: &'a mut dyn Foreign,

    scopes: Vec<Scope<'a>>,
    symbols: Vec<Symbol<'a>>,
    /// Where names are looked up now.
    scope: ScopeId,
    /// For each file of the library that has outer declarations, their scope.
    units: FxHashMap<usize, ScopeId>,
    packages: FxHashMap<&'a str, Built<ScopeId>>,
    /// The parameters of each module that has been named in place of an instance.
    defaults: FxHashMap<&'a str, Built<ScopeId>>,
    /// The `defparam`s that no instance has taken yet, by the instance's path.
    defparams: FxHashMap<String, Vec<Setting<'a>>>,
    jobs: Vec<(ScopeId, Job<'a>)>,
    /// Initial values that are not constants.
    initialisers: Vec<(ir::VarId, ir::Expr)>,

    /// The variables that something assigns.
    written: FxHashSet<ir::VarId>,
    /// The variables that are declared with a value.
    initialised: FxHashSet<ir::VarId>,
    implicit_nets: FxHashSet<ir::VarId>,
    /// The variables that are declared as nets, and that no process has assigned so far.
    nets: FxHashSet<ir::VarId>,
    /// The messages about unknown macros that have been reported.
    unknown_macros: FxHashSet<String>,
    /// How many statements that may leave a loop have been built.
    jumps: usize,
    /// The functions that assign more than their own variables.
    effectful: FxHashSet<ir::FunctionId>,
    /// How many functions have a body that is still being built.
    unfinished: usize,
    /// The spelling of each string that has a backslash in it, in case it turns out to be a Windows path.
    spellings: FxHashMap<&'a [u8], &'a str>,

    faults: Faults,
    depth: usize,
}

impl<'a> Elaborator<'a> {
    fn new<'b: 'a>(
        library: &'a Library<'b>,
        build: Build<'a>,
        foreign: &'a mut dyn Foreign,
    ) -> Elaborator<'a> {
        Elaborator {
            library,
            build,
            foreign,
            scopes: vec![Scope::default()],
            symbols: Vec::new(),
            scope: ScopeId::ROOT,
            units: FxHashMap::default(),
            packages: FxHashMap::default(),
            defaults: FxHashMap::default(),
            defparams: FxHashMap::default(),
            jobs: Vec::new(),
            initialisers: Vec::new(),
            written: FxHashSet::default(),
            initialised: FxHashSet::default(),
            implicit_nets: FxHashSet::default(),
            nets: FxHashSet::default(),
            unknown_macros: FxHashSet::default(),
            jumps: 0,
            effectful: FxHashSet::default(),
            unfinished: 0,
            spellings: FxHashMap::default(),
            faults: Faults::default(),
            depth: 0,
        }
    }

    fn run(mut self, request: &Request<'a>, settings: Vec<Setting<'a>>) -> Vec<Port> {
        let first = self.build.design.processes.len();
        self.open_units();
        let ports = self.top(request, settings).unwrap_or_default();
        let initialisers = self.place_initialisers();
        self.build.design.processes.splice(first..first, initialisers);
        ports
    }

    /// Every recursion goes through here, which bounds the stack and the depth of what is built.
    fn nested<T>(
        &mut self,
        levels: usize,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Built<T>,
    ) -> Built<T> {
        self.spend(1, span)?;
        if self.depth + levels > limits::TOTAL_NESTING {
            return self.give_up(
                span,
                "too many things are nested here, or wait on each other",
                limits::TOTAL_NESTING,
            );
        }
        self.depth += levels;
        let result = inner(self);
        self.depth -= levels;
        result
    }
}

impl<'a> FrontEnd<'a> for Elaborator<'a> {
    fn ledger(&mut self) -> (&mut Faults, &mut Build<'a>) {
        (&mut self.faults, &mut self.build)
    }

    fn refusal(span: Span, what: &str) -> Diagnostic {
        limits::unsupported(span, what)
    }
}
