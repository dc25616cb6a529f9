//! Connecting the ports of instances.

use netlist::Direction;
use process as ir;
use rustc_hash::FxHashMap;
use source::Span;
use source::codes::verilog::{BAD_CONNECTION, IMPLICIT_NET, PORT_WIDTH, SHORT_PORT_LIST, TYPE_MISMATCH};

use super::Connection;
use super::port_list::Port;
use crate::elaborate::expr::{Operand, slice};
use crate::elaborate::names::ScopeId;
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Name};

impl<'a> Elaborator<'a> {
    /// The connection of each port.
    pub(super) fn match_ports(
        &mut self,
        module: &Name,
        ports: &[&str],
        instance: &'a ast::Instance,
        any_case: bool,
    ) -> Vec<Connection<'a>> {
        let key = |name: &str| if any_case { name.to_lowercase() } else { name.to_owned() };
        let numbers: FxHashMap<_, _> = ports.iter().map(|port| key(port)).zip(0..).collect();
        let mut given: Vec<Option<&ast::Argument>> = vec![None; ports.len()];
        for (position, argument) in instance.connections.iter().enumerate() {
            let number =
                argument.name.as_ref().map_or(Some(position), |name| numbers.get(&key(&name.text)).copied());
            let fault = match (number.and_then(|number| given.get_mut(number)), &argument.name) {
                (Some(slot @ None), _) => {
                    *slot = Some(argument);
                    continue;
                }
                (Some(Some(first)), _) => BAD_CONNECTION
                    .at(argument.span, "this port is connected twice")
                    .label(first.span, "first connected here")
                    .help("remove one of them"),
                (None, Some(name)) => {
                    let fault = BAD_CONNECTION
                        .at(name.span, format!("`{}` has no port `{}`", module.text, name.text));
                    let some = ports[..ports.len().min(20)].join(", ");
                    fault.help(format!("it has: {some}")).suggest(&name.text, ports.iter().copied())
                }
                (None, None) => BAD_CONNECTION
                    .at(argument.span, format!("`{}` has only {} port(s)", module.text, ports.len()))
                    .help("connect ports by name, as in `.clk(clk)`, to see which is too many"),
            };
            self.report(fault);
        }
        let last = instance.connections.last().filter(|last| last.name.is_none());
        let unlisted = last.map_or(Connection::Open, |last| Connection::After(last.span));
        let connection = |argument: Option<&'a ast::Argument>| match argument {
            Some(argument) => argument.value.as_ref().map_or(Connection::Open, Connection::To),
            None => instance.wildcard.map_or(unlisted, Connection::SameName),
        };
        given.into_iter().map(connection).collect()
    }

    pub(super) fn connect_instance(&mut self, scope: ScopeId) -> Built<()> {
        let (module, instance) =
            self.at(scope).context.module.zip(self.at(scope).instance.as_deref()).ok_or(Failed)?;
        let (connections, position, at) = (instance.connections.clone(), instance.position, instance.span);
        self.all(connections.into_iter().enumerate(), |this, (number, mut connection)| {
            let Some((port, default)) = this.within(scope, |this| this.port(module, number))? else {
                return Ok(());
            };
            if matches!(connection, Connection::SameName(_))
                && default.is_some()
                && this.find(port.name)?.is_none()
            {
                connection = Connection::Open;
            }
            if let (Connection::Open | Connection::After(_), Some(default)) = (connection, default) {
                let value = this.within(scope, |this| this.assigned(default, &port.ty))?;
                this.drive(vec![ir::Place::whole(port.variable, port.span)], value, at);
            } else if let (Connection::After(span), Direction::Input) = (connection, port.direction) {
                let fault = SHORT_PORT_LIST
                    .at(span, format!("this list ends before the input `{}` of `{}`", port.name, module.name))
                    .label(span, "if one was left out further up, all after it go to the wrong ports")
                    .help("connect ports by name, as in `.clk(clk)`");
                this.report(fault);
            }
            this.connect(&port, connection, position)
        })
        .map(drop)
    }

    /// The names of another language's ports match in either letter case.
    pub(super) fn connect_foreign(
        &mut self,
        ports: &[ir::Port],
        group: &ast::Instances,
        instance: &'a ast::Instance,
        position: (u32, u32),
    ) -> Built<()> {
        let names: Vec<_> = ports.iter().map(|port| port.name.as_str()).collect();
        let connections = self.match_ports(&group.module, &names, instance, true);
        self.all(ports.iter().zip(connections), |this, (port, connection)| {
            let ir::Port { ref name, span, direction, variable, .. } = *port;
            let ty = Type::vector(this.build.design.variable(variable).width_below(0), false);
            let driven = direction != Direction::Input;
            this.connect(&Port { name, span, direction, variable, ty, driven }, connection, position)
        })
        .map(drop)
    }

    fn connect(&mut self, port: &Port, connection: Connection<'a>, position: (u32, u32)) -> Built<()> {
        let outer = match connection {
            Connection::Open | Connection::After(_) => return Ok(()),
            Connection::To(value) => self.operand(value, Some(&port.ty))?,
            Connection::SameName(span) => {
                let entity = self.lookup(port.name, span, false)?;
                self.entity_operand(entity, span)?
            }
        };
        let outer = self.share_of(outer, &port.ty, position)?;
        let span = outer.span;
        self.check_cut(port, &outer);

        // Synthesis joins the two sides into one net, so a port that is declared the wrong way round still works.
        let flows_out = port.direction == Direction::Output;
        let joined =
            port.direction == Direction::Inout || port.driven != flows_out && outer.ty.width == port.ty.width;
        let is_plain = !outer.ty.is_unpacked() && !port.ty.is_unpacked();
        if let Some(target) =
            outer.as_leaf().filter(|_| joined && is_plain).and_then(|leaf| self.fixed_target(leaf))
        {
            self.join(port, target, outer.ty.width, span);
        } else if flows_out {
            let (outer, ty) = outer.finish();
            // `.done(0)` is how some say that they have no use for an output.
            if outer.as_constant().is_some() {
                return Ok(());
            }
            let target = self.target_of(outer)?;
            let inner = Operand::leaf(self.build.design.read(port.variable, span), port.ty.clone());
            let value = self.convert(inner, &ty)?;
            self.drive(target, value, span);
        } else if port.direction == Direction::Inout && port.driven {
            let help = "connect it to a `wire`, or to a fixed part of one";
            return self.fail(&TYPE_MISMATCH, span, format!("`{}` is an `inout` port", port.name), help);
        } else {
            let value = self.assign_to(outer, &port.ty)?;
            self.drive(vec![ir::Place::whole(port.variable, span)], value, span);
        }
        Ok(())
    }

    fn join(&mut self, port: &Port, mut target: ir::Target, mut width: u32, span: Span) {
        if port.driven {
            self.written.extend(target.iter().map(|place| place.word.variable));
        }
        // The lowest bits meet. What is left over on either side stays unconnected.
        while width > port.ty.width {
            let (first, excess) = (self.build.design.width(&target[0]), width - port.ty.width);
            if first > excess {
                target[0].selects.push(ir::Select::Fixed { low: 0, width: first - excess });
            } else {
                target.remove(0);
            }
            width -= first.min(excess);
        }
        if width < port.ty.width {
            let rest = self.temporary(port.name, span, &Type::vector(port.ty.width - width, false));
            target.insert(0, ir::Place::whole(rest, span));
        }
        self.build.design.aliases.push(ir::Alias { variable: port.variable, target, span });
    }

    /// The part of a connection that one instance of an array gets.
    pub(super) fn share_of(
        &mut self,
        whole: Operand,
        port: &Type,
        (position, count): (u32, u32),
    ) -> Built<Operand> {
        let (span, width) = (whole.span, whole.ty.width);
        let has_more_dimensions = whole.ty.word().1.len() > port.word().1.len();
        if (count == 1 || width == port.width) && !has_more_dimensions {
            return Ok(whole);
        }
        let range = whole.ty.dimension().1;
        if has_more_dimensions && range.length() == u64::from(count) {
            let (whole, ty) = whole.finish();
            let index = range.left + i64::from(position) * if range.ascends() { 1 } else { -1 };
            let index = ir::Index::fixed(index, span);
            let (element, ty) = self.element(whole, &ty, index, span);
            Ok(Operand::leaf(element, ty))
        } else if u64::from(width) == u64::from(port.width) * u64::from(count) && !has_more_dimensions {
            let part = slice(whole.finish().0, (count - 1 - position) * port.width, port.width);
            Ok(Operand::leaf(part, Type::vector(port.width, false)))
        } else if count == 1 || whole.is_unsized() {
            Ok(whole)
        } else {
            let help = format!("give {} bit(s) for all of them, or that many for each", port.width);
            self.fail(
                &BAD_CONNECTION,
                span,
                format!("{width} bits cannot be shared among {count} instances"),
                &help,
            )
        }
    }

    fn check_cut(&mut self, port: &Port, outer: &Operand) {
        let Some(leaf) = outer.as_leaf().filter(|leaf| leaf.as_constant().is_none()) else { return };
        let (inner, width) = (port.ty.width, outer.ty.width);
        let is_cut = if port.direction == Direction::Output { inner > width } else { width > inner };
        if !self.check_implicit(leaf, inner) && is_cut && !port.ty.is_unpacked() && !outer.ty.is_unpacked() {
            let message = format!("this has {width} bit(s), but the port `{}` has {inner}", port.name);
            let fault = PORT_WIDTH.at(outer.span, message).label(port.span, "the port is declared here");
            self.report(fault.help("the top bits are dropped; make the two widths the same"));
        }
    }

    /// Warns, and says so, if `net` is an implicit one that meets a value of several bits.
    pub(in crate::elaborate) fn check_implicit(&mut self, net: &ir::Expr, width: u32) -> bool {
        let ir::ExprKind::Read(word) = &net.kind else { return false };
        let is_cut = width > 1 && self.implicit_nets.contains(&word.variable);
        if is_cut {
            let variable = self.build.design.variable(word.variable);
            let name = variable.short_name();
            let message = format!("`{name}` is never declared, so it has 1 bit where {width} are needed");
            let help =
                format!("only its lowest bit gets through; declare it: `wire [{}:0] {name};`", width - 1);
            self.report(IMPLICIT_NET.at(variable.span, message).help(help));
        }
        is_cut
    }
}
