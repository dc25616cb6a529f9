//! Ports that are interfaces. Such a port is just another name for the instance that it is connected to.

use source::Span;
use source::codes::verilog::{BAD_CONNECTION, BAD_SELECT, TYPE_MISMATCH};

use super::Connection;
use crate::elaborate::names::{Entity, ScopeId, Source, SymbolId};
use crate::elaborate::types::Range;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Declaration, Declarator, ExprKind, ModuleKind, Name, PartKind, TypeKind};

impl<'a> Elaborator<'a> {
    fn names_interface(&self, name: &'a str) -> bool {
        self.library.module(name).is_some_and(|(module, _)| module.kind == ModuleKind::Interface)
    }

    fn is_type(&mut self, name: &str) -> bool {
        let source = self.find(name).ok().flatten().map(|symbol| &self.symbol(symbol).source);
        matches!(source, Some(Source::Typedef(..) | Source::Parameter(..)))
    }

    pub(super) fn is_interface(&self, child: SymbolId) -> bool {
        matches!(self.symbol(child).source, Source::Instance(group, ..) if self.names_interface(&group.module.text))
    }

    /// What a declaration stands for, if it declares an interface port.
    pub(in crate::elaborate) fn interface_port(
        &mut self,
        declaration: &'a Declaration,
        port: &'a Declarator,
    ) -> Option<Built<Entity>> {
        let (wanted, modport) = match &declaration.ty.kind {
            TypeKind::Interface { name, modport } => {
                (name.as_ref().map(|name| &*name.text), modport.as_ref())
            }
            TypeKind::Named(ast::Expr { kind: ExprKind::Name(name), .. })
                if self.names_interface(name) && !self.is_type(name) =>
            {
                (Some(&**name), None)
            }
            _ => return None,
        };
        Some(self.bind_interface(port, wanted, modport))
    }

    fn bind_interface(
        &mut self,
        port: &'a Declarator,
        wanted: Option<&str>,
        modport: Option<&Name>,
    ) -> Built<Entity> {
        let name = &port.name;
        let scope = self.at(self.scope);
        let number =
            scope.context.module.and_then(|module| module.ports.iter().position(|port| *port == *name.text));
        let connection = scope.instance.as_deref().zip(number).and_then(|(instance, number)| {
            Some((instance.holder, *instance.connections.get(number)?, instance.position))
        });
        let (entity, span, position) = match connection {
            Some((holder, Connection::To(value), position)) => {
                (self.within(holder, |this| this.meaning(value))?, value.span, position)
            }
            Some((holder, Connection::SameName(span), position)) => {
                (self.within(holder, |this| this.lookup(&name.text, span, false))?, span, position)
            }
            _ => {
                let message = format!("the interface `{}` is not connected", name.text);
                let help = "instantiate it with brackets, as in `bus_if bus();`, and connect it to this port";
                return self.fail(&BAD_CONNECTION, name.span, message, help);
            }
        };
        let range = port.unpacked.first().map(|dimension| self.range(dimension)).transpose()?;
        let bound = match (entity, range) {
            (Entity::Scope(scope), None) => Some((scope, Entity::Scope(scope))),
            (Entity::Instances(_, scopes), None) if scopes.len() == position.1 as usize => {
                Some((scopes[0], Entity::Scope(scopes[position.0 as usize])))
            }
            (Entity::Instances(_, scopes), Some(range)) if scopes.len() as u64 == range.length() => {
                Some((scopes[0], Entity::Instances(range, scopes)))
            }
            _ => None,
        };
        let fits = |module: &ast::Module| {
            module.kind == ModuleKind::Interface && wanted.is_none_or(|wanted| wanted == module.name)
        };
        let Some((first, entity)) =
            bound.filter(|(first, _)| self.at(*first).context.module.is_some_and(fits))
        else {
            let message =
                format!("`{}` needs an instance of `{}`", name.text, wanted.unwrap_or("an interface"));
            self.report(
                TYPE_MISMATCH
                    .at(span, message)
                    .label(name.span, "the port is declared here")
                    .help("connect the instance by its name"),
            );
            return Err(Failed);
        };
        let Some(modport) = modport else { return Ok(entity) };
        let mut view = |scope| match self.member(scope, modport)? {
            Entity::Scope(view) => Ok(view),
            _ => self.fail(&TYPE_MISMATCH, modport.span, "this is not a modport", "leave it out"),
        };
        Ok(match entity {
            Entity::Instances(range, scopes) => {
                Entity::Instances(range, scopes.iter().map(|&scope| view(scope)).collect::<Built<_>>()?)
            }
            _ => Entity::Scope(view(first)?),
        })
    }

    /// A modport only narrows what may be done with its interface, so it stands for all of it, together with the
    /// names that it gives to expressions.
    pub(in crate::elaborate) fn modport(
        &mut self,
        members: &'a [(Name, Option<ast::Expr>)],
        span: Span,
    ) -> Built<Entity> {
        let interface = self.scope;
        if members.iter().all(|(_, value)| value.is_none()) {
            return Ok(Entity::Scope(interface));
        }
        let (names, children) = (self.here().names.clone(), self.here().children.clone());
        self.spend(names.len() as u64, span)?;
        let view = self.inner_scope(None, span)?;
        self.within(view, |this| {
            (this.here().names, this.here().children) = (names, children);
            for (name, value) in members {
                value.iter().for_each(|value| this.define_stand_in(name, value, interface));
            }
        });
        Ok(Entity::Scope(view))
    }

    /// A slice of an array of instances.
    pub(in crate::elaborate) fn some_instances(
        &mut self,
        (range, scopes): (Range, &[ScopeId]),
        kind: PartKind,
        first: &'a ast::Expr,
        second: &'a ast::Expr,
    ) -> Built<Entity> {
        let start = self.integer(first)?;
        let end = match kind {
            PartKind::Range => self.integer(second)?,
            PartKind::Up => start + i64::from(self.count(second)?) - 1,
            PartKind::Down => start - i64::from(self.count(second)?) + 1,
        };
        if !range.contains(start) || !range.contains(end) {
            let message = format!("this reaches outside the declared range {range}");
            return self.fail(&BAD_SELECT, first.span.to(second.span), message, "check its bounds");
        }
        let [a, b] = [start, end].map(|index| index.abs_diff(range.left) as usize);
        let part = if a <= b { Range { left: start, right: end } } else { Range { left: end, right: start } };
        Ok(Entity::Instances(part, scopes[a.min(b)..=a.max(b)].into()))
    }
}
