//! Scopes, and what the names in them stand for.

mod data_types;
mod declare;
mod initial_values;
mod lookup;
mod parameters;
mod stand_ins;
mod variables;

use std::borrow::Cow;
use std::rc::Rc;

use process as ir;
use rustc_hash::FxHashMap;
use source::Span;
use source::codes::verilog::CIRCULAR_DEFINITION;

use super::behaviour::Signature;
use super::hierarchy::{Connection, Override};
use super::types::{Range, Type};
use super::{Built, Elaborator, Failed, FrontEnd};
use crate::{limits, syntax as ast};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScopeId(usize);

impl ScopeId {
    /// It has no names of its own.
    pub const ROOT: ScopeId = ScopeId(0);

    /// Tells a procedural block from every other.
    pub fn label(self) -> ir::Label {
        ir::Label(self.0 as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SymbolId(usize);

/// An instance, a package, a function, a generate block or a procedural one.
#[derive(Default)]
pub(super) struct Scope<'a> {
    /// Where a name is looked for next.
    pub parent: Option<ScopeId>,
    /// From the top, which has an empty one.
    pub path: Rc<str>,
    pub names: FxHashMap<Cow<'a, str>, SymbolId>,
    /// Instances and generate blocks. They are kept apart because a net may share a name with one.
    pub children: FxHashMap<&'a str, SymbolId>,
    /// The packages imported with `*`.
    pub imports: Vec<&'a ast::Name>,
    pub instance: Option<Box<Instance<'a>>>,
    pub context: Context<'a>,
    /// The name of a procedural block, and whether a `disable` has named it.
    pub label: Option<(&'a str, bool)>,
}

/// What a scope takes over from the one around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    pub module: Option<&'a ast::Module>,
    /// How many instances lie around that module.
    pub depth: usize,
    pub function: Option<ir::FunctionId>,
    pub in_loop: bool,
}

pub(super) struct Instance<'a> {
    /// The scope that instantiates it.
    pub holder: ScopeId,
    /// Of the module's name in the instantiation.
    pub span: Span,
    pub overrides: FxHashMap<&'a str, Override<'a>>,
    /// One for each port. The top has none.
    pub connections: Vec<Connection<'a>>,
    /// In an array of instances: how many stand to its left, and how many there are.
    pub position: (u32, u32),
}

pub(super) struct Symbol<'a> {
    pub span: Span,
    pub scope: ScopeId,
    pub source: Source<'a>,
    state: State,
}

/// The syntax that a symbol is worked out from.
#[derive(Clone)]
pub(super) enum Source<'a> {
    /// A port or a net may be declared several times.
    Variable(Vec<(&'a ast::Declaration, &'a ast::Declarator)>),
    Parameter(&'a ast::Parameter, &'a ast::Declarator),
    Typedef(&'a ast::Type, &'a ast::Declarator),
    /// A value of this enumeration.
    Variant(&'a ast::Type),
    Import(&'a ast::Name, &'a ast::Name),
    Function(&'a ast::Function),
    Instance(&'a ast::Instances, &'a ast::Instance, String),
    Modport(&'a [(ast::Name, Option<ast::Expr>)]),
    /// An expression and its formal arguments. Its other names are those of the symbol's scope.
    Expression(&'a ast::Expr, &'a [ast::Declarator]),
    Known(Entity),
}

enum State {
    Waiting,
    Working,
    Done(Built<Entity>),
}

#[derive(Clone)]
pub(super) enum Entity {
    /// A constant, the read of a variable, or a part of either.
    Value(ir::Expr, Type),
    Type(Type),
    Function(Rc<Signature>),
    /// A name for an expression, which is built anew at each use.
    Expression(SymbolId),
    Scope(ScopeId),
    /// An array of instances, from left to right.
    Instances(Range, Rc<[ScopeId]>),
    /// The blocks of a generate loop.
    Blocks(Rc<FxHashMap<i64, ScopeId>>),
    /// A `genvar`, outside any loop that counts with it.
    Genvar,
}

impl<'a> Elaborator<'a> {
    pub(super) fn at(&self, scope: ScopeId) -> &Scope<'a> {
        &self.scopes[scope.0]
    }

    pub(super) fn here(&mut self) -> &mut Scope<'a> {
        &mut self.scopes[self.scope.0]
    }

    pub(super) fn context(&self) -> Context<'a> {
        self.at(self.scope).context
    }

    pub(super) fn symbol(&self, id: SymbolId) -> &Symbol<'a> {
        &self.symbols[id.0]
    }

    pub(super) fn within<T>(&mut self, scope: ScopeId, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = inner(self);
        self.scope = outer;
        result
    }

    pub(super) fn path_to(&self, name: &str) -> String {
        match &*self.at(self.scope).path {
            "" => name.to_owned(),
            path => format!("{path}.{name}"),
        }
    }

    pub(super) fn add_scope(&mut self, scope: Scope<'a>, span: Span) -> Built<ScopeId> {
        self.build.design.spent.scopes += 1;
        if self.build.design.spent.scopes > limits::SCOPES {
            return self.give_up(span, "the design has too many instances and blocks", limits::SCOPES);
        }
        self.scopes.push(scope);
        Ok(ScopeId(self.scopes.len() - 1))
    }

    /// A scope inside the current one. Without a name it adds nothing to paths.
    pub(super) fn inner_scope(&mut self, name: Option<&str>, span: Span) -> Built<ScopeId> {
        let path = name.map_or_else(|| self.at(self.scope).path.clone(), |name| self.path_to(name).into());
        self.add_scope(
            Scope { parent: Some(self.scope), path, context: self.context(), ..Scope::default() },
            span,
        )
    }

    pub(super) fn add_symbol(&mut self, source: Source<'a>, span: Span) -> SymbolId {
        self.symbols.push(Symbol { span, scope: self.scope, source, state: State::Waiting });
        SymbolId(self.symbols.len() - 1)
    }

    /// Gives a name its meaning in the current scope, in place of any other.
    pub(super) fn define(&mut self, name: impl Into<Cow<'a, str>>, span: Span, entity: Entity) {
        let symbol = self.add_symbol(Source::Known(entity), span);
        self.here().names.insert(name.into(), symbol);
    }

    /// What a symbol stands for, which is worked out at its first use.
    pub(super) fn resolve(&mut self, id: SymbolId, used: Span) -> Built<Entity> {
        let symbol = &mut self.symbols[id.0];
        let (span, scope) = (symbol.span, symbol.scope);
        match (&symbol.state, &symbol.source) {
            (State::Done(result), _) => return result.clone(),
            (_, Source::Known(entity)) => return Ok(entity.clone()),
            (State::Working, _) => {
                let fault = CIRCULAR_DEFINITION.at(used, "this is needed to work out its own meaning");
                return Err(
                    self.report(fault.label(span, "it is declared here").help("define it without itself"))
                );
            }
            (State::Waiting, _) => symbol.state = State::Working,
        }
        let source = symbol.source.clone();
        let result = self.nested(1, span, |this| this.within(scope, |this| this.work_out(id, source)));
        self.settle(id, result.clone());
        result
    }

    pub(super) fn settle(&mut self, id: SymbolId, result: Built<Entity>) {
        self.symbols[id.0].state = State::Done(result);
    }

    fn work_out(&mut self, id: SymbolId, source: Source<'a>) -> Built<Entity> {
        match source {
            Source::Variable(declarations) => self.variable(&declarations),
            Source::Parameter(parameter, declarator) => self.parameter(parameter, declarator),
            Source::Typedef(ty, declarator) => self.declared_type(ty, declarator).map(Entity::Type),
            Source::Variant(ty) => {
                self.data_type(ty)?;
                match &self.symbol(id).state {
                    State::Done(result) => result.clone(),
                    _ => Err(Failed),
                }
            }
            Source::Import(package, member) => self.package_member(package, member),
            Source::Function(function) => self.function(id, function),
            Source::Instance(group, instance, name) => self.instances(group, instance, &name),
            Source::Modport(members) => self.modport(members, self.symbol(id).span),
            Source::Expression(..) => Ok(Entity::Expression(id)),
            Source::Known(entity) => Ok(entity),
        }
    }
}
