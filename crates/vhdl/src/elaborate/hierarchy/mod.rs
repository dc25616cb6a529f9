//! Entities, and the statements of their architectures.

mod foreign;
mod instances;
mod ports;

pub(super) use foreign::plain_number;
use netlist::Direction;
use process::{Port, Request};
use rustc_hash::FxHashMap;
use source::Span;
use source::codes::vhdl::{BAD_CONNECTION, UNKNOWN_MODULE};

use super::names::{Meaning, Reference, ScopeId};
use super::types::Type;
use super::value::Value;
use super::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Expr, Item, ItemKind, Mode, Name, Region, StatementKind, Unit, UnitKind};

/// A generic's value from outside its entity.
#[derive(Clone)]
enum Given<'a> {
    /// With the scope that it is written in.
    Written(&'a Expr, ScopeId),
    Value(Value),
    Foreign(process::Constant),
}

#[derive(Clone)]
struct Setting<'a> {
    /// Without one, it goes by position.
    name: Option<String>,
    value: Option<Given<'a>>,
    span: Span,
}

/// The generics or the ports of a unit.
struct Formals<'n> {
    names: Vec<&'n Name>,
    numbers: FxHashMap<String, usize>,
}

impl<'n> Formals<'n> {
    fn new(names: impl IntoIterator<Item = &'n Name>) -> Self {
        let names = Vec::from_iter(names);
        let numbers =
            names.iter().enumerate().rev().map(|(number, name)| (name.text.to_lowercase(), number)).collect();
        Formals { names, numbers }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(&name.to_lowercase()).copied()
    }
}

impl<'a> Elaborator<'a> {
    /// The top of the design, or of a part of it that another language instantiates.
    pub(super) fn top(&mut self, request: &Request, written: &'a [(&'a str, Expr)]) -> Built<Vec<Port>> {
        let Some(entity) = self.library.primary(&request.module.to_lowercase(), UnitKind::Entity) else {
            return Err(self.unknown_entity(request.module, request.span));
        };
        (self.path, self.instances) = (request.path.into(), request.depth);
        let (span, scope) = (
            if request.span == Span::NONE { entity.span } else { request.span },
            self.add_scope(ScopeId::ROOT),
        );
        let given =
            request.parameters.iter().map(|(name, value)| (name.clone(), Given::Foreign(value.clone())));
        let written =
            written.iter().map(|(name, value)| (Some(name.to_string()), Given::Written(value, scope)));
        let settings: Vec<_> =
            given.chain(written).map(|(name, value)| Setting { name, value: Some(value), span }).collect();
        self.within(scope, |this| {
            this.admit(entity)?;
            let generics = this.generics(&entity.name, &entity.header.generics, settings, span);
            let ports = this.all(&entity.header.ports, |this, port| {
                let declared = this.subtype(&port.subtype).and_then(|ty| this.declare_port(port, &ty));
                this.bind(&port.name, declared.clone().map(Meaning::Object))?;
                this.outer_port(port, &declared?)
            });
            let ports = generics.and(ports)?;
            this.architecture(entity, None)?;
            this.report_unused();
            Ok(ports.into_iter().flatten().collect())
        })
    }

    fn outer_port(&mut self, port: &ast::Object, reference: &Reference) -> Built<Option<Port>> {
        let (ty, name) = (&reference.ty, &port.name);
        let Some(variable) = self.objects[reference.object].slot else { return Ok(None) };
        let direction = match port.mode {
            Mode::In => Direction::Input,
            Mode::Out => Direction::Output,
            Mode::Inout => Direction::Inout,
        };
        let range = match ty.array() {
            Some(array) if array.is_vector => Some((array.bounds().left, array.bounds().right)),
            _ => (ty.width > 1).then_some((ty.width as i64 - 1, 0)),
        };
        Ok(Some(Port { name: name.text.to_string(), span: name.span, direction, variable, range }))
    }

    fn declare_port(&mut self, port: &'a ast::Object, ty: &Type) -> Built<Reference> {
        self.need_bounds(ty, port.subtype.span)?;
        if !ty.is_hardware() {
            return self.not_hardware(ty, port.subtype.span);
        }
        let reference = self.storage(port, ty)?;
        self.objects[reference.object].is_input = port.mode == Mode::In;
        Ok(reference)
    }

    fn unknown_entity(&mut self, name: &str, span: Span) -> Failed {
        let fault = UNKNOWN_MODULE.at(span, format!("no file defines an entity named `{name}`"));
        self.report(
            fault.help("add its file to the project").suggest(name, self.library.names(UnitKind::Entity)),
        )
    }

    /// Declares the generics of an entity or a component in the current scope, and gives their values.
    fn generics(
        &mut self,
        owner: &str,
        generics: &'a [ast::Object],
        settings: Vec<Setting<'a>>,
        span: Span,
    ) -> Built<Vec<Value>> {
        let mut given = vec![None; generics.len()];
        let names = &Formals::new(generics.iter().map(|generic| &generic.name));
        let matched = self.all(settings.into_iter().enumerate(), |this, (position, setting)| {
            let number =
                this.formal(owner, "generic", names, setting.name.as_deref(), position, setting.span)?;
            given[number] = setting.value.map(|value| (value, setting.span));
            Ok(())
        });
        let values = self.all(generics.iter().zip(given), |this, (generic, given)| {
            let value = this.subtype(&generic.subtype).and_then(|ty| match (given, &generic.value) {
                (Some((Given::Written(value, scope), _)), _) => {
                    this.within(scope, |this| this.value_as(value, &ty))
                }
                (Some((Given::Value(value), _)), _) => this.settle(value.into(), &ty),
                (Some((Given::Foreign(value), at)), _) => this.imported(&value, &ty, &generic.name, at),
                (None, Some(default)) => this.value_as(default, &ty),
                (None, None) => {
                    let fault =
                        BAD_CONNECTION.at(span, format!("the generic `{}` has no value", generic.name.text));
                    let help =
                        "give it one in a `generic map` or with `--param`, or give it a default with `:=`";
                    Err(this.report(fault.label(generic.name.span, "declared here").help(help)))
                }
            });
            let value = value.and_then(|value| this.need_constant(value.clone()).map(|_| value));
            this.bind(&generic.name, value.clone().map(Meaning::from)).and(value)
        });
        matched.and(values)
    }

    /// The number of the generic or the port that an association is for.
    fn formal(
        &mut self,
        owner: &str,
        kind: &str,
        formals: &Formals,
        name: Option<&str>,
        position: usize,
        span: Span,
    ) -> Built<usize> {
        let known = formals.names.iter().map(|formal| &*formal.text);
        let fault = match name {
            None if position < known.len() => return Ok(position),
            None => BAD_CONNECTION
                .at(span, format!("`{owner}` has only {} {kind}(s)", known.len()))
                .help("connect them by name, as in `clk => clk`, to see which is too many"),
            Some(name) if let Some(number) = formals.find(name) => {
                return Ok(number);
            }
            Some(name) => {
                let fault = BAD_CONNECTION.at(span, format!("`{owner}` has no {kind} `{name}`"));
                let help = if known.len() == 0 {
                    "remove it".into()
                } else {
                    format!("it has {}", source::some_of(known.clone()))
                };
                fault.help(help).suggest(name, known)
            }
        };
        Err(self.report(fault))
    }

    /// The inside of an entity, whose generics and ports are in the current scope.
    fn architecture(&mut self, entity: &'a Unit, name: Option<&Name>) -> Built<()> {
        let is_named = |body: &&Unit| {
            name.is_none_or(|name| body.variant.as_ref().is_some_and(|own| own.key == name.key))
        };
        let Some(body) = self.library.bodies(entity).into_iter().rfind(is_named) else {
            let (wanted, span) =
                name.map_or((String::new(), entity.span), |name| (format!(" `{}`", name.text), name.span));
            let message = format!("`{}` has no architecture{wanted}", entity.name);
            return self.fail(
                &UNKNOWN_MODULE,
                span,
                message,
                "add its file to the project, and check the name after `of`",
            );
        };
        self.region(&entity.region)?;
        self.scoped(self.scope, |this| this.admit(body).and_then(|()| this.region(&body.region)))
    }

    fn region(&mut self, region: &'a Region) -> Built<()> {
        let declared = self.declare(&region.declarations);
        self.check_routines(&region.declarations);
        self.all(&region.items, |this, item| this.nested(item.span, |this| this.item(item))).and(declared)
    }

    /// Does `inner` in a scope of its own, under one more name in the path.
    fn inside<T>(&mut self, name: Option<&str>, parent: ScopeId, inner: impl FnOnce(&mut Self) -> T) -> T {
        let path = name.map_or_else(|| self.path.clone(), |name| self.path_to(name));
        let outer = std::mem::replace(&mut self.path, path);
        let result = self.scoped(parent, inner);
        self.path = outer;
        result
    }

    fn item(&mut self, item: &'a Item) -> Built<()> {
        let (label, scope, span) = (item.label.as_ref().map(|label| &*label.text), self.scope, item.span);
        if matches!(item.kind, ItemKind::For(..) | ItemKind::If(_) | ItemKind::Case(..)) {
            self.check_unused(span, |this| this.check_item(item));
        }
        let region = match &item.kind {
            ItemKind::Process(list, body) => {
                return self.inside(label, scope, |this| {
                    this.process(list.as_deref(), &body.declarations, &body.statements, span)
                });
            }
            ItemKind::Statement(statement) => {
                return match &statement.kind {
                    StatementKind::Assert(assertion) => self.assertion(assertion, statement.span),
                    StatementKind::Call(unit)
                        if unit.as_name().is_some_and(|name| {
                            matches!(self.find(&name.key), Some(Meaning::Component(..)))
                        }) =>
                    {
                        self.instance(item, unit, None)
                    }
                    _ => self.process(None, &[], std::slice::from_ref(statement), span),
                };
            }
            ItemKind::Instance(instance) => return self.instance(item, &instance.unit, Some(instance)),
            ItemKind::Unsupported(what) => return self.unsupported(span, what),
            ItemKind::For(counter, range, region) => {
                let (range, ty) = self.range(range, None)?;
                return (0..range.length()).map(|offset| range.at(offset as i64)).try_for_each(|index| {
                    self.work(16, span)?;
                    self.inside(Some(&format!("{}[{index}]", label.unwrap_or("generate"))), scope, |this| {
                        this.define(counter, Value::of_int(index, &ty, counter.span).into());
                        this.scoped(this.scope, |this| this.region(region))
                    })
                });
            }
            ItemKind::Block(region) => Some(region),
            ItemKind::Case(subject, arms) => {
                self.value(subject).and_then(|subject| self.chosen(&subject, arms, false))?
            }
            ItemKind::If(branches) => self.taken(branches)?,
        };
        region.map_or(Ok(()), |region| self.inside(label, scope, |this| this.region(region)))
    }

    fn taken(&mut self, branches: &'a [(Option<Expr>, Region)]) -> Built<Option<&'a Region>> {
        for (condition, region) in branches {
            let Some(condition) = condition else { return Ok(Some(region)) };
            let value = self.condition(condition)?;
            self.need_constant(value.clone())?;
            if value.level() == Some(true) {
                return Ok(Some(region));
            }
        }
        Ok(None)
    }
}
