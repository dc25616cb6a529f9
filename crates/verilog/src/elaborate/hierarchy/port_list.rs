//! The ports of a module, as its header lists them.

use netlist::Direction;
use process::{self as ir, VarId};
use source::Span;
use source::codes::verilog::BAD_CONNECTION;

use crate::elaborate::types::{Range, Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, ExprKind, Module, Name, PartKind};

/// The inner side of a connection.
pub(super) struct Port<'p> {
    pub name: &'p str,
    pub span: Span,
    pub direction: Direction,
    pub variable: VarId,
    pub ty: Type,
    /// Whether something inside the instance gives it a value.
    pub driven: bool,
}

fn first_name(value: &ast::Expr) -> Option<&str> {
    match &value.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Index(parts) => first_name(&parts[0]),
        ExprKind::Part(_, parts) => first_name(&parts[0]),
        ExprKind::Concat(parts) => first_name(&parts[0]),
        _ => None,
    }
}

impl<'a> Elaborator<'a> {
    fn is_driven(&self, variable: VarId) -> bool {
        self.written.contains(&variable) || self.initialised.contains(&variable)
    }

    /// A port of the current scope's module, with its default value, unless it is an interface.
    pub(super) fn port(
        &mut self,
        module: &'a Module,
        number: usize,
    ) -> Built<Option<(Port<'a>, Option<&'a ast::Expr>)>> {
        let (name, span) = (&module.ports[number], module.port_spans[number]);
        if let Ok(at) = module.port_values.binary_search_by_key(&number, |(number, _)| *number) {
            return self.composed_port(name, &module.port_values[at].1).map(|port| Some((port, None)));
        }
        let symbol = self.here().names.get(name.as_str()).copied();
        let variable =
            symbol.map(|_| self.own_variable(&Name { text: name.as_str().into(), span })).transpose()?;
        match (variable, symbol.and_then(|symbol| self.direction(symbol))) {
            (Some(None), _) => Ok(None),
            (Some(Some((variable, ty))), Some((direction, declarator))) => {
                let driven = self.is_driven(variable);
                let port = Port { name, span: declarator.name.span, direction, variable, ty, driven };
                Ok(Some((port, declarator.value.as_ref().filter(|_| direction == Direction::Input))))
            }
            _ => {
                let help = format!("declare it, as in `input {name};` or `output {name};`");
                self.fail(&BAD_CONNECTION, span, format!("the port `{name}` has no direction"), &help)
            }
        }
    }

    pub(super) fn top_ports(&mut self, module: &'a Module) -> Built<Vec<ir::Port>> {
        let ports = self.all(0..module.ports.len(), |this, number| this.port(module, number))?;
        self.all(
            ports.into_iter().flatten(),
            |this, (Port { name, span, direction, variable, ty, .. }, default)| {
                // Another front end may leave the port open.
                if let Some(default) = default.filter(|_| this.context().depth > 0) {
                    let value = this.assigned(default, &ty)?;
                    let value = this.evaluate(&value)?;
                    this.set_initial(variable, &value, span)?;
                }
                let width = this.check_width(ty.width.into(), span)?;
                let range = match ty.shape {
                    Shape::Scalar => None,
                    Shape::Vector(range) => Some((range.left, range.right)),
                    Shape::Unpacked(word, range) if word.width == 1 => Some((range.high(), range.low())),
                    _ => Some((i64::from(width) - 1, 0)),
                };
                Ok(ir::Port { name: name.to_owned(), span, direction, variable, range })
            },
        )
    }

    /// A port that is written `bus[3:0]`, `{a, b}` or `.name(a)`.
    fn composed_port(&mut self, name: &'a str, syntax: &'a ast::Expr) -> Built<Port<'a>> {
        let (span, (value, mut ty)) = (syntax.span, self.value(syntax)?);
        let symbol = first_name(syntax).and_then(|first| self.here().names.get(first).copied());
        let Some(((direction, _), target)) =
            symbol.and_then(|symbol| self.direction(symbol)).zip(self.fixed_target(&value))
        else {
            let help = "list names that are declared as `input`, `output` or `inout`";
            return self.fail(&BAD_CONNECTION, span, "this cannot be a port", help);
        };
        // Constraints name its bits by the indices that are written here.
        if let (ExprKind::Part(PartKind::Range, parts), Shape::Vector(_)) = (&syntax.kind, &ty.shape) {
            ty.shape =
                Shape::Vector(Range { left: self.integer(&parts[1])?, right: self.integer(&parts[2])? });
        }
        if let Some(variable) = self.whole_variable(&target) {
            return Ok(Port { name, span, direction, variable, ty, driven: self.is_driven(variable) });
        }
        let variable = self.temporary(name, span, &ty);
        match direction {
            Direction::Input => self.drive(target, self.build.design.read(variable, span), span),
            Direction::Output => self.drive(vec![ir::Place::whole(variable, span)], value, span),
            Direction::Inout => return self.unsupported(span, "an `inout` port that is not one whole net"),
        }
        Ok(Port { name, span, direction, variable, ty, driven: direction == Direction::Output })
    }
}
