//! Syntax to one flat design.
//!
//! The elaborator is a partial evaluator. It goes through the text as a simulator would, works out whatever is known,
//! and leaves statements only for the rest. So each call of a subprogram and each round of a loop is built with its
//! own bounds, and the same code fills a ROM from a function and makes logic of one.

mod behaviour;
mod constant;
mod expr;
mod hierarchy;
mod names;
mod packages;
mod types;
mod value;

use std::rc::Rc;

use behaviour::{Clocks, Frame, Unused};
use hierarchy::plain_number;
use names::{Object, Scope, ScopeId};
use packages::Standard;
use process::front_end::{Built, Failed, Faults, FrontEnd};
use process::{self as ir, Build, Design, Foreign, Port, Request};
use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::vhdl::BAD_CONNECTION;
use source::{Diagnostic, Finder, Sources, Span};
use types::Range;
use value::Const;

use crate::parse::parse_expression;
use crate::syntax::UnitKind;
use crate::{Library, limits};

/// The design whose top is the entity `top`. Each generic's value is the text of a VHDL expression, or a
/// number as project files write it, which may be for a generic of any type.
///
/// The diagnostics include the parser's, for just the units that the design uses. If any is an error, the design is
/// incomplete.
pub fn elaborate(
    library: &Library,
    top: &str,
    generics: &[(String, String)],
    sources: &mut Sources,
    finder: &mut dyn Finder,
    foreign: &mut dyn Foreign,
) -> (Design, Vec<Diagnostic>) {
    let (mut design, mut diagnostics, mut values) = (Design::default(), Vec::new(), Vec::new());
    let mut numbers = Vec::new();
    for (name, text) in generics {
        if let Some(number) = plain_number(text) {
            numbers.push((Some(name.clone()), number));
            continue;
        }
        let file = sources.add(format!("the value of {name}"), text.as_bytes());
        match parse_expression(sources, file) {
            Some(value) => values.push((name.as_str(), value)),
            None => {
                let message = format!("`{text}`, the value given for `{name}`, is not a VHDL expression");
                diagnostics.push(
                    BAD_CONNECTION.at(Span::NONE, message).help("write it as in `12`, `true` or `x\"FF\"`"),
                );
            }
        }
    }
    let build = Build { design: &mut design, sources, finder, diagnostics: &mut diagnostics };
    let request = Request { module: top, path: "", span: Span::NONE, parameters: &numbers, depth: 0 };
    design.ports = Elaborator::new(library, build, foreign).top(&request, &values).unwrap_or_default();
    (design, diagnostics)
}

/// Adds an instance of an entity to a design that another front end is building, and gives its ports. `None` if the
/// library has no such entity.
pub fn instantiate(
    library: &Library,
    request: &Request,
    build: &mut Build,
    foreign: &mut dyn Foreign,
) -> Option<Vec<Port>> {
    library.primary(&request.module.to_lowercase(), UnitKind::Entity)?;
    Some(Elaborator::new(library, build.reborrow(), foreign).top(request, &[]).unwrap_or_default())
}

struct Elaborator<'a> {
    library: &'a Library<'a>,
    build: Build<'a>,
    foreign: &'a mut dyn Foreign,
    standard: Rc<Standard>,

    scopes: Vec<Scope<'a>>,
    /// Where names are looked up now.
    scope: ScopeId,
    objects: Vec<Object>,
    /// How many scopes and objects must stay, because a package has been opened.
    kept: (usize, usize),
    packages: FxHashMap<Rc<str>, Built<ScopeId>>,
    /// The operators that some function overloads.
    overloaded: FxHashSet<Rc<str>>,
    /// The constant arrays that logic indexes, by the address of their elements, which are kept alive here.
    tables: FxHashMap<(usize, Range, u64), (Const, ir::VarId)>,
    /// The lines of each file that has been opened.
    files: Vec<Vec<String>>,
    types: u32,

    /// The path of the instance or block in hand, and how many instances lie around it.
    path: String,
    instances: usize,
    frame: Frame,
    clocks: Option<Clocks>,
    /// The variables whose value is being followed, in the order in which they got it.
    followed: Vec<usize>,
    /// Signals read as their initial values, as they do in another initial value.
    is_starting: bool,
    needs_logic: bool,
    labels: u32,

    unused: Unused,
    faults: Faults,
    depth: usize,
}

impl<'a> Elaborator<'a> {
    fn new<'b: 'a>(
        library: &'a Library<'b>,
        build: Build<'a>,
        foreign: &'a mut dyn Foreign,
    ) -> Elaborator<'a> {
        let mut this = Elaborator {
            library,
            build,
            foreign,
            standard: Standard::shared(),
            scopes: vec![Scope::default()],
            scope: ScopeId::ROOT,
            objects: Vec::new(),
            kept: (0, 0),
            packages: FxHashMap::default(),
            overloaded: FxHashSet::default(),
            tables: FxHashMap::default(),
            files: Vec::new(),
            types: packages::TYPES,
            path: String::new(),
            instances: 0,
            frame: Frame::default(),
            clocks: None,
            followed: Vec::new(),
            is_starting: false,
            needs_logic: false,
            labels: 0,
            unused: Unused::default(),
            faults: Faults::default(),
            depth: 0,
        };
        this.open_standard();
        this
    }

    /// Counts work on constants, which leaves nothing behind.
    fn spend_on_constants(&mut self, steps: u64, span: Span) -> Built<()> {
        self.build.design.spent.vhdl_constant_steps += steps;
        if self.must_stop() {
            return Err(Failed);
        } else if self.build.design.spent.vhdl_constant_steps > limits::VHDL_CONSTANT_STEPS {
            return self.give_up(
                span,
                "the design's constants take too many steps to work out",
                limits::VHDL_CONSTANT_STEPS,
            );
        }
        Ok(())
    }

    /// Counts work on whatever is in hand: a constant, or logic.
    fn work(&mut self, steps: u64, span: Span) -> Built<()> {
        if self.frame.is_constant { self.spend_on_constants(steps, span) } else { self.spend(steps, span) }
    }

    /// Every recursion goes through here, which bounds the depth of what is built.
    fn nested<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Built<T>) -> Built<T> {
        self.work(1, span)?;
        if self.depth >= limits::TOTAL_NESTING {
            return self.give_up(
                span,
                "too many things are nested here, or call each other",
                limits::TOTAL_NESTING,
            );
        }
        self.depth += 1;
        let result = limits::with_stack(|| inner(self));
        self.depth -= 1;
        result
    }

    /// The source text of something, for a message.
    fn quote(&self, span: Span) -> &str {
        let text = if span == Span::NONE { "" } else { &self.build.sources.text(span.file)[span.range()] };
        if text.is_empty() || text.len() > 40 || text.contains('\n') { "..." } else { text }
    }
}

impl<'a> FrontEnd<'a> for Elaborator<'a> {
    fn ledger(&mut self) -> (&mut Faults, &mut Build<'a>) {
        (&mut self.faults, &mut self.build)
    }

    fn refusal(span: Span, what: &str) -> Diagnostic {
        limits::unsupported(span, what)
    }

    fn stops_at_first_fault(&self) -> bool {
        self.frame.is_constant
    }
}
