//! The tree of instances and generate blocks, and the connections between them.

mod gates;
mod generate;
mod instances;
mod interfaces;
mod port_list;
mod ports;

use process::{self as ir, Constant, Request};
use source::Span;
use source::codes::verilog::{BAD_CONNECTION, DESIGN_ERROR};

use super::names::{Entity, ScopeId, Source, SymbolId};
use super::types::Type;
use super::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, ExprKind, Item};

/// A parameter's value from outside its module.
#[derive(Clone, Copy)]
pub(super) enum Override<'a> {
    /// With the scope that it is written in.
    Written(&'a ast::Expr, ScopeId),
    Given(&'a Constant),
}

/// One entry of `#(...)`, or one `defparam`.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub name: Option<&'a str>,
    pub value: Option<Override<'a>>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) enum Connection<'a> {
    Open,
    /// Open, since the list of connections by position ends at this place.
    After(Span),
    To(&'a ast::Expr),
    /// By the `.*` at this place.
    SameName(Span),
}

/// Work that waits until the whole hierarchy exists.
pub(super) enum Job<'a> {
    Item(&'a Item),
    /// Connecting the ports of this instance.
    Connect(ScopeId),
    /// Connecting an instance that is not Verilog, at this position in an array of them.
    Foreign(Vec<ir::Port>, &'a ast::Instances, &'a ast::Instance, (u32, u32)),
}

impl<'a> Elaborator<'a> {
    pub(super) fn top(&mut self, request: &Request<'a>, settings: Vec<Setting<'a>>) -> Built<Vec<ir::Port>> {
        let Some((module, home)) = self.definition(request.module)? else {
            return Err(self.unknown_module(request.module, request.span));
        };
        let top = self.open_instance((module, home), request.path, request.depth, request.span, &settings)?;
        _ = self.expand_instance(top);
        for (scope, job) in std::mem::take(&mut self.jobs) {
            _ = self.within(scope, |this| match job {
                Job::Item(item) => this.behaviour(item),
                Job::Connect(instance) => this.connect_instance(instance),
                Job::Foreign(ports, group, instance, position) => {
                    this.connect_foreign(&ports, group, instance, position)
                }
            });
        }
        let mut unused: Vec<_> = std::mem::take(&mut self.defparams).into_iter().collect();
        unused.sort_by_key(|(_, settings)| settings[0].span);
        if self.faults.errors == 0 {
            for (path, settings) in unused {
                let fault =
                    BAD_CONNECTION.at(settings[0].span, format!("there is no instance `{path}` below this"));
                self.report(fault.help("name the instance, not its module"));
            }
        }
        self.within(top, |this| this.top_ports(module))
    }

    /// Expands the generate blocks of an instance, and then the instances in them: all its `defparam`s are
    /// known by then.
    fn expand_instance(&mut self, scope: ScopeId) -> Built<()> {
        let module = self.at(scope).context.module.ok_or(Failed)?;
        let mut instances = Vec::new();
        self.within(scope, |this| this.expand(&module.items, &mut instances, &mut 0));
        self.all(instances, |this, symbol| {
            let (holder, span) = (this.symbol(symbol).scope, this.symbol(symbol).span);
            let scopes = match this.resolve(symbol, span)? {
                Entity::Scope(scope) => [scope].into(),
                Entity::Instances(_, scopes) => scopes,
                _ => return Ok(()),
            };
            for &scope in scopes.iter() {
                if this.at(scope).instance.is_some() {
                    _ = this.nested(2, span, |this| this.expand_instance(scope));
                    this.jobs.push((holder, Job::Connect(scope)));
                }
            }
            Ok(())
        })
        .map(drop)
    }

    /// Goes through the items of the current scope, which have been declared. `count` numbers the things in it
    /// that have no name.
    fn expand(&mut self, items: &'a [Item], instances: &mut Vec<SymbolId>, count: &mut usize) {
        items.iter().for_each(|item| self.declare_implicit_nets(item));
        for item in items {
            _ = self.expand_item(item, instances, count);
        }
    }

    fn expand_item(&mut self, item: &'a Item, instances: &mut Vec<SymbolId>, count: &mut usize) -> Built<()> {
        self.spend(1, self.context().module.map_or(Span::NONE, |module| module.span))?;
        match item {
            Item::Declaration(ast::Declaration { names, .. })
            | Item::Parameter(ast::Parameter { names, .. }) => {
                self.all(names, |this, declarator| this.own_variable(&declarator.name))?;
                self.jobs.push((self.scope, Job::Item(item)));
            }
            Item::Typedef(_, declarator) => _ = self.own_variable(&declarator.name)?,
            Item::Import { package, .. } => _ = self.package(package)?,
            Item::Genvar(_) | Item::Function(_) | Item::Let(_) | Item::Export { .. } => {}
            Item::Modport(_, members) => {
                let plain = members.iter().filter(|(_, value)| value.is_none());
                self.all(plain, |this, (name, _)| this.lookup(&name.text, name.span, false))?;
            }
            Item::Defparam(target, value) => self.defparam(target, value)?,
            Item::Generate(generate) => self.generate(generate, instances, count)?,
            Item::Instances(group) => {
                for instance in &group.instances {
                    instances.push(match &instance.name {
                        Some(name) => self.here().children[&*name.text],
                        None => {
                            *count += 1;
                            let name = format!("{}${count}", group.module.text);
                            self.add_symbol(Source::Instance(group, instance, name), group.module.span)
                        }
                    });
                }
            }
            Item::Message(call) => self.message(call)?,
            Item::Unsupported(what, span) => return self.unsupported(*span, what),
            Item::Assign(..) | Item::Always(..) | Item::Initial(..) | Item::Gates(_) | Item::Alias(_) => {
                self.jobs.push((self.scope, Job::Item(item)));
            }
        }
        Ok(())
    }

    /// A name that is never declared is a one-bit net if it is connected to a port or assigned by `assign`.
    fn declare_implicit_nets(&mut self, item: &'a Item) {
        if self.context().module.is_some_and(|module| !module.implicit_nets) {
            return;
        }
        let mut waiting: Vec<&ast::Expr> = match item {
            Item::Assign(target, _) => vec![target],
            Item::Alias(nets) => nets.iter().collect(),
            Item::Instances(group) | Item::Gates(group) => {
                let connections = group.instances.iter().flat_map(|instance| &instance.connections);
                connections.rev().filter_map(|connection| connection.value.as_ref()).collect()
            }
            _ => return,
        };
        while let Some(expr) = waiting.pop() {
            match &expr.kind {
                // In `debounce clean(.out(clean))` it is a net. An interface is passed by its name.
                ExprKind::Name(name)
                    if matches!(self.find(name), Ok(None))
                        && self.find_child(name).is_none_or(|child| !self.is_interface(child)) =>
                {
                    let id = self.add_variable(name, expr.span, &Type::BIT, ir::VariableKind::Signal);
                    self.implicit_nets.insert(id);
                    let entity = Entity::Value(self.build.design.read(id, expr.span), Type::BIT);
                    self.define(&**name, expr.span, entity);
                }
                ExprKind::Concat(parts) => waiting.extend(parts),
                ExprKind::Unary(_, operand) => waiting.push(operand),
                ExprKind::Binary(_, operands) => waiting.extend(&operands[..]),
                _ => {}
            }
        }
    }

    fn defparam(&mut self, target: &'a ast::Expr, value: &'a ast::Expr) -> Built<()> {
        let ExprKind::Member(instance, name) = &target.kind else {
            let help = "write `defparam instance.PARAMETER = value;`";
            return self.fail(&BAD_CONNECTION, target.span, "this names no instance", help);
        };
        let path = self.instance_path(instance)?;
        let value = Some(Override::Written(value, self.scope));
        self.defparams.entry(path).or_default().push(Setting {
            name: Some(&name.text),
            value,
            span: target.span,
        });
        Ok(())
    }

    /// The path from the top that a hierarchical name will have, once it exists.
    fn instance_path(&mut self, expr: &'a ast::Expr) -> Built<String> {
        match &expr.kind {
            ExprKind::Name(name) => {
                let holder = self.find_child(name).map(|child| self.symbol(child).scope);
                let is_own = |scope: &ScopeId| {
                    let scope = self.at(*scope);
                    scope.instance.is_some()
                        && scope.context.module.is_some_and(|module| module.name == **name)
                };
                let own = self.outwards().find(is_own);
                Ok(match (holder, own) {
                    (None, Some(module)) => self.at(module).path.to_string(),
                    _ => self.within(holder.unwrap_or(self.scope), |this| this.path_to(name)),
                })
            }
            ExprKind::Member(outer, name) => {
                Ok(format!("{}.{}", self.instance_path(outer)?, name.text).trim_start_matches('.').to_owned())
            }
            ExprKind::Index(parts) => {
                Ok(format!("{}[{}]", self.instance_path(&parts[0])?, self.integer(&parts[1])?))
            }
            _ => self.fail(&BAD_CONNECTION, expr.span, "this names no instance", "write the instance's name"),
        }
    }

    /// `$error` and `$fatal` stop the build, as they stop the vendors' tools.
    fn message(&mut self, call: &'a ast::Expr) -> Built<()> {
        let ExprKind::System(name, arguments) = &call.kind else { return Ok(()) };
        if !matches!(&**name, "$error" | "$fatal") {
            return Ok(());
        }
        let is_text = |argument: &ast::Argument| {
            matches!(argument.value, Some(ast::Expr { kind: ExprKind::String { .. }, .. }))
        };
        let text = match arguments.iter().position(is_text) {
            Some(first) => self.format(&arguments[first..], call.span)?,
            None => "the design refuses its parameters".to_owned(),
        };
        self.fail(&DESIGN_ERROR, call.span, text, "change the parameters that lead here")
    }
}
