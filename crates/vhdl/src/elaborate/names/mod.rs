//! Scopes, and what the names in them mean.

mod declare;
mod references;
mod subtypes;
mod units;

use std::rc::Rc;

pub(super) use references::{Object, Reference, Step, StepKind};
use rustc_hash::FxHashMap;
use source::Span;
use source::codes::vhdl::{DUPLICATE_NAME, UNKNOWN_NAME};

use super::expr::Operand;
use super::packages::{self, Packages};
use super::types::{Base, Type};
use super::value::Value;
use super::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScopeId(usize);

impl ScopeId {
    pub const ROOT: ScopeId = ScopeId(0);
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    parent: Option<ScopeId>,
    names: FxHashMap<Rc<str>, (Meaning<'a>, Span)>,
    /// The packages whose names are all visible.
    used: Vec<ScopeId>,
    /// The built-in packages that are visible here, or further out.
    pub packages: Packages,
    pub bindings: Vec<&'a ast::Binding>,
    /// The values of attributes that the design declares, by item and attribute.
    pub attributes: Vec<(&'a str, &'a str, &'a ast::Expr)>,
}

/// What a name or an expression stands for.
#[derive(Clone)]
pub(super) enum Meaning<'a> {
    /// A signal, a variable or a file, or a part of one.
    Object(Reference),
    Operand(Operand<'a>),
    Type(Type),
    /// The innermost first.
    Overloads(Vec<Overload<'a>>),
    Component(&'a Name, &'a ast::Header, ScopeId),
    Package(ScopeId),
    Library(Rc<str>),
    /// Its declaration has an error.
    Broken,
}

#[derive(Clone)]
pub(super) enum Overload<'a> {
    Literal(Value),
    /// With the scope of its body.
    Routine(&'a ast::Routine, ScopeId),
    BuiltIn(&'static str),
}

impl From<Value> for Meaning<'_> {
    fn from(value: Value) -> Self {
        Meaning::Operand(Operand::Value(value))
    }
}

impl<'a> Elaborator<'a> {
    pub(super) fn here(&mut self) -> &mut Scope<'a> {
        &mut self.scopes[self.scope.0]
    }

    pub(super) fn outwards(&self) -> impl Iterator<Item = &Scope<'a>> {
        let at = |id: ScopeId| &self.scopes[id.0];
        std::iter::successors(Some(at(self.scope)), move |scope| scope.parent.map(at))
    }

    /// The scopes around, and then the packages that they use.
    fn visible(&self) -> impl Iterator<Item = &Scope<'a>> {
        self.outwards().chain(self.outwards().flat_map(|scope| &scope.used).map(|id| &self.scopes[id.0]))
    }

    pub(super) fn add_scope(&mut self, parent: ScopeId) -> ScopeId {
        let packages = self.scopes[parent.0].packages;
        self.scopes.push(Scope { parent: Some(parent), packages, ..Scope::default() });
        ScopeId(self.scopes.len() - 1)
    }

    pub(super) fn within<T>(&mut self, scope: ScopeId, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = inner(self);
        self.scope = outer;
        result
    }

    /// Does `inner` in a new scope, and then frees all that was declared in it.
    pub(super) fn scoped<T>(&mut self, parent: ScopeId, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (scopes, objects) = (self.scopes.len(), self.objects.len());
        let scope = self.add_scope(parent);
        let result = self.within(scope, inner);
        self.scopes.truncate(scopes.max(self.kept.0));
        self.objects.truncate(objects.max(self.kept.1));
        result
    }

    pub(super) fn define(&mut self, name: &Name, meaning: Meaning<'a>) {
        let names = &mut self.scopes[self.scope.0].names;
        match (names.get_mut(&name.key), meaning) {
            (Some((Meaning::Overloads(known), _)), Meaning::Overloads(more)) => known.extend(more),
            // Vivado takes a component that is declared twice.
            (Some((Meaning::Component(..), _)), Meaning::Component(..)) => {}
            (Some((_, first)), _) => {
                let fault = DUPLICATE_NAME.at(name.span, format!("`{}` is declared twice", name.text));
                let fault = fault.label(*first, "first declared here");
                self.report(fault.help("rename one of them; upper and lower case are the same in VHDL"));
            }
            (None, meaning) => _ = names.insert(name.key.clone(), (meaning, name.span)),
        }
    }

    pub(super) fn find_in(&self, scope: ScopeId, key: &str) -> Option<Meaning<'a>> {
        self.scopes[scope.0].names.get(key).map(|(meaning, _)| meaning.clone())
    }

    /// The innermost meaning, without the overloads that add to it.
    pub(super) fn nearest(&self, key: &str) -> Option<&Meaning<'a>> {
        self.visible().find_map(|scope| scope.names.get(key)).map(|(meaning, _)| meaning)
    }

    /// Declarations hide what `use` brings in, and subprograms and literals add up.
    pub(super) fn find(&self, key: &str) -> Option<Meaning<'a>> {
        let mut meanings =
            self.visible().filter_map(|scope| scope.names.get(key)).map(|(meaning, _)| meaning);
        let mut first = meanings.next()?.clone();
        if let Meaning::Overloads(overloads) = &mut first {
            meanings.for_each(|meaning| {
                if let Meaning::Overloads(more) = meaning {
                    overloads.extend(more.iter().cloned());
                }
            });
        }
        Some(first)
    }

    pub(super) fn lookup(&mut self, name: &Name) -> Built<Meaning<'a>> {
        match self.find(&name.key) {
            Some(Meaning::Broken) => Err(Failed),
            // By the standard, the two packages would hide each other's types.
            Some(Meaning::Type(ty))
                if let Base::Number { signed, synopsys: true } = ty.base
                    && *ty.name == *name.key
                    && self.here().packages.has(Packages::NUMERIC) =>
            {
                Ok(Meaning::Type(self.standard.number(signed, false).clone()))
            }
            Some(meaning) => Ok(meaning),
            None => {
                let fault = UNKNOWN_NAME.at(name.span, format!("`{}` is not declared", name.text));
                let fault = match packages::home_of(&name.key) {
                    Some(package) => fault.help(format!("add `use {package}.all;` above the entity")),
                    None => fault.help("declare it above its first use, or `use` its package").suggest(
                        &name.key,
                        self.visible().flat_map(|scope| scope.names.keys()).map(|key| &**key),
                    ),
                };
                Err(self.report(fault))
            }
        }
    }

    pub(super) fn member(&mut self, package: ScopeId, name: &Name) -> Built<Meaning<'a>> {
        match self.find_in(package, &name.key) {
            Some(Meaning::Broken) => Err(Failed),
            Some(meaning) => Ok(meaning),
            None => {
                let fault = UNKNOWN_NAME.at(name.span, format!("the package has no `{}`", name.text));
                let known = self.scopes[package.0].names.keys().map(|key| &**key);
                let fault = fault.help("declare it in the package").suggest(&name.key, known);
                Err(self.report(fault))
            }
        }
    }

    pub(super) fn path_to(&self, name: &str) -> String {
        if self.path.is_empty() { name.into() } else { format!("{}.{name}", self.path) }
    }
}
