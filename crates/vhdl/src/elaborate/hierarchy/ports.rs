//! Connecting the ports of instances.

use process as ir;
use source::codes::vhdl::{BAD_CONNECTION, LENGTH_MISMATCH, PORT_WIDTH, TYPE_MISMATCH};

use super::Formals;
use super::instances::Site;
use crate::elaborate::expr::Operand;
use crate::elaborate::names::{Meaning, Reference, ScopeId};
use crate::elaborate::types::Type;
use crate::elaborate::value::{Data, Value};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Expr, ExprKind, Mode, Name};

/// All that one port is connected to.
pub(super) struct Link<'a> {
    pub name: Name,
    /// As the component declares it.
    pub ty: Option<Type>,
    pub actuals: Vec<Actual<'a>>,
    /// Its one actual is the component's default.
    pub is_default: bool,
}

pub(super) struct Actual<'a> {
    /// If it is more than the port's name: a part of the port, or a conversion of it.
    pub formal: Option<&'a Expr>,
    pub value: &'a Expr,
    pub scope: ScopeId,
}

impl Link<'_> {
    pub fn open(name: Name) -> Self {
        Link { name, ty: None, actuals: Vec::new(), is_default: false }
    }
}

impl<'a> Elaborator<'a> {
    pub(super) fn links(&mut self, site: &Site<'a>, owner: &str, ports: &[Name]) -> Built<Vec<Link<'a>>> {
        let mut links: Vec<_> = ports.iter().cloned().map(Link::open).collect();
        let ports = &Formals::new(ports);
        self.all(site.associations.iter().enumerate(), |this, (position, association)| {
            let (formal, value) = (association.choices.first(), &association.value);
            let is_port = |name: &&Name| ports.find(&name.text).is_some();
            let converted = formal.and_then(|formal| match &formal.kind {
                ExprKind::Apply(_, inner) => inner[0].value.first_name().filter(is_port),
                _ => None,
            });
            let outermost = formal.and_then(Expr::first_name);
            let name = outermost.filter(is_port).or(converted).or(outermost).map(|name| &*name.text);
            let span = formal.unwrap_or(value).span;
            let link = &mut links[this.formal(owner, "port", ports, name, position, span)?];
            let formal = formal.filter(|formal| formal.as_name().is_none());
            if let Some(first) =
                link.actuals.first().filter(|first| first.formal.is_none() || formal.is_none())
            {
                let fault = BAD_CONNECTION
                    .at(span, "this port is connected twice")
                    .label(first.value.span, "first connected here");
                return Err(this.report(fault.help("remove one of them")));
            }
            link.actuals.extend((!matches!(value.kind, ExprKind::Open)).then_some(Actual {
                formal,
                value,
                scope: site.scope,
            }));
            Ok(())
        })?;
        Ok(links)
    }

    /// Declares the port of an entity, and says whether it is simply the signal that it is connected to.
    pub(super) fn port(&mut self, port: &'a ast::Object, link: &Link<'a>) -> Built<(Reference, bool)> {
        let mut ty = self.subtype(&port.subtype)?;
        let whole = link.actuals.first().filter(|actual| actual.formal.is_none());
        if !ty.is_bounded() {
            ty = match (link.ty.as_ref().filter(|ty| ty.is_bounded()), whole) {
                (Some(declared), _) if declared.is_like(&ty) => declared.clone(),
                (_, Some(actual)) => self.within(actual.scope, |this| this.value_as(actual.value, &ty))?.ty,
                _ => ty,
            };
        }
        if let (Mode::Inout, Some(actual)) = (port.mode, whole)
            && let Meaning::Object(signal) =
                self.within(actual.scope, |this| this.meaning(actual.value, None))?
            && signal.ty.has_layout_of(&ty)
            && !self.objects[signal.object].is_input
            && (port.value.is_none() || signal.steps.is_empty())
        {
            // The port's default is that of the register behind it.
            if let (Some(value), Some(slot)) = (&port.value, self.objects[signal.object].slot)
                && signal.ty.is_like(&ty)
            {
                let start = self.initial_value(value, &ty)?;
                self.build.design.variables[slot.index()].init =
                    (!start.is_metalogical(&ty)).then(|| start.words(&signal.ty));
            }
            return Ok((self.view(signal, &ty, actual.value.span)?, true));
        }
        Ok((self.declare_port(port, &ty)?, false))
    }

    /// Between languages only the bits count, and not their type.
    pub(super) fn connect(
        &mut self,
        port: Reference,
        mode: Mode,
        link: &Link<'a>,
        is_foreign: bool,
    ) -> Built<()> {
        let port = match &link.ty {
            Some(ty) if !is_foreign && link.actuals.iter().any(|actual| actual.formal.is_some()) => {
                self.view(port, ty, link.name.span)?
            }
            _ => port,
        };
        self.all(&link.actuals, |this, actual| {
            let inner = match actual.formal {
                None => Meaning::Object(port.clone()),
                Some(formal) => this.part_of(&port, &link.name, formal, actual.scope)?,
            };
            this.within(actual.scope, |this| match (inner, mode) {
                (Meaning::Object(inner), Mode::In) => this.connect_input(&inner, actual.value, is_foreign),
                (Meaning::Object(inner), Mode::Inout) => {
                    this.connect_both_ways(&inner, actual.value, is_foreign)
                }
                (inner, Mode::Out) => {
                    let value =
                        this.operand_of(inner, actual.value.span).and_then(|operand| this.alone(operand))?;
                    this.connect_output(value, actual.value, is_foreign)
                }
                _ => this.unsupported(actual.value.span, "a conversion of a port that is not an output"),
            })
        })
        .map(drop)
    }

    /// What `port(3 downto 0)` or `unsigned(port)` means.
    fn part_of(
        &mut self,
        port: &Reference,
        name: &Name,
        formal: &'a Expr,
        outside: ScopeId,
    ) -> Built<Meaning<'a>> {
        self.scoped(outside, |this| {
            this.define(name, Meaning::Object(port.clone()));
            this.meaning(formal, None)
        })
    }

    /// A value as one of type `ty`, bit for bit.
    fn reinterpret(&mut self, value: Value, ty: &Type, port: ir::VarId) -> Built<Value> {
        let (span, signed) = (value.span, value.ty.is_signed());
        // The vendors' cells have ports of a fixed width, of which a design uses a part.
        let is_written = self.build.design.variable(port).span.file != span.file;
        if value.ty.width > ty.width && value.ty.is_bits() && is_written {
            let message = format!("this connection drops the top {} bit(s)", value.ty.width - ty.width);
            self.report(PORT_WIDTH.at(span, message).help("give both sides the same width"));
        }
        Ok(Value::live(self.bits(value)?.resize(ty.width as u32, signed), ty))
    }

    fn drive(&mut self, signal: &Reference, value: Value) -> Built<()> {
        if signal.ty.width > 0 {
            let span = value.span;
            let (target, value) = (self.target(signal, span)?, self.bits(value)?);
            self.build.design.connect(target, value, span);
        }
        Ok(())
    }

    fn connect_input(&mut self, port: &Reference, actual: &'a Expr, is_foreign: bool) -> Built<()> {
        let operand = self.operand(actual, Some(&port.ty))?;
        let value = if is_foreign
            && !operand.has_others()
            && !(matches!(operand, Operand::Aggregate(..)) && port.ty.depth > 0)
        {
            let (value, slot) = (self.alone(operand)?, self.objects[port.object].slot.ok_or(Failed)?);
            self.reinterpret(value, &port.ty, slot)?
        } else {
            self.settle(operand, &port.ty)?
        };
        self.drive(port, value)
    }

    fn connect_output(&mut self, mut value: Value, mut actual: &'a Expr, is_foreign: bool) -> Built<()> {
        // `unsigned(signal)` converts the other way than it says, but its meaning is plain.
        let mut is_converted = false;
        if let ExprKind::Apply(prefix, inner) = &actual.kind
            && matches!(self.meaning(prefix, None)?, Meaning::Type(_))
        {
            (actual, is_converted) = (&inner[0].value, true);
        }
        let signal = self.assignable(actual, true)?;
        value.span = actual.span;
        let value = match &value.data {
            _ if signal.ty.width == 0 => return Ok(()),
            Data::Live(ir::Expr { kind: ir::ExprKind::Read(word), .. }) if is_foreign => {
                let port = word.variable;
                self.reinterpret(value, &signal.ty, port)?
            }
            _ if is_foreign && value.ty.width == signal.ty.width => {
                Value::live(self.bits(value)?, &signal.ty)
            }
            _ if is_converted => self.convert_related(value, &signal.ty)?,
            _ if !value.ty.is_like(&signal.ty) => {
                let message = format!("the port is {}, but this is {}", value.ty, signal.ty);
                let help = format!(
                    "connect a signal of the port's type, or convert the port, as in `{}(port) => ...`",
                    signal.ty.name
                );
                return self.fail(&TYPE_MISMATCH, actual.span, message, &help);
            }
            _ if value.ty.depth > 0 && value.ty.length() != signal.ty.length() => {
                let message =
                    format!("the port is {}, but this has {} element(s)", value.ty, signal.ty.length());
                return self.fail(
                    &LENGTH_MISMATCH,
                    actual.span,
                    message,
                    "connect a signal or a slice of the same length",
                );
            }
            _ => self.convert(value, &signal.ty)?,
        };
        self.drive(&signal, Value { span: actual.span, ..value })
    }

    fn connect_both_ways(&mut self, port: &Reference, actual: &'a Expr, is_foreign: bool) -> Built<()> {
        let span = actual.span;
        let Meaning::Object(signal) = self.meaning(actual, None)? else {
            return self.connect_input(port, actual, is_foreign);
        };
        if !is_foreign && !signal.ty.is_like(&port.ty) {
            return self.mismatch(&signal.ty, &port.ty, span);
        } else if signal.ty.width != port.ty.width || signal.key().is_none() {
            let message = format!("the port is {}, but this is {}", port.ty, signal.ty);
            return self.fail(
                &BAD_CONNECTION,
                span,
                message,
                "connect an `inout` port to a fixed signal of the same size",
            );
        }
        let (Some(variable), true) = (self.objects[port.object].slot, port.steps.is_empty()) else {
            return self.unsupported(span, "connecting an `inout` port in parts");
        };
        let target = self.target(&signal, span)?;
        self.build.design.aliases.push(ir::Alias { variable, target, span });
        Ok(())
    }
}
