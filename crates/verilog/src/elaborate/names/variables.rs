//! Nets, variables and ports.

use netlist::Direction;
use process::{self as ir, Resolution, VarId, VariableKind};
use source::Span;
use source::codes::verilog::REDECLARED;

use super::{Entity, Source, SymbolId};
use crate::elaborate::hierarchy::Override;
use crate::elaborate::types::{Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Declaration, Declarator, NetKind, TypeKind};

impl<'a> Elaborator<'a> {
    pub(super) fn variable(&mut self, declarations: &[(&'a Declaration, &'a Declarator)]) -> Built<Entity> {
        let (first, declarator) = declarations[0];
        let name = &declarator.name;
        if let Some(bound) = self.interface_port(first, declarator) {
            return bound;
        }
        if let Some(value) = declarator.value.as_ref().filter(|_| self.is_constant_declaration(first)) {
            return self.named_constant(&first.ty, declarator, Override::Written(value, self.scope));
        }
        let ty = self.merged_type(declarations)?;
        let kind = match self.context().function {
            Some(_) => VariableKind::Local,
            None if first.automatic == Some(true) => VariableKind::Hidden,
            None => VariableKind::Signal,
        };
        let id = self.add_variable(&name.text, name.span, &ty, kind);
        let is_net =
            declarations.iter().all(|(declaration, _)| matches!(declaration.ty.kind, TypeKind::Implicit));
        if is_net && kind == VariableKind::Signal {
            self.nets.insert(id);
        }
        for net in declarations.iter().filter_map(|(declaration, _)| declaration.net) {
            self.build.design.variables[id.index()].resolution = match net {
                NetKind::Wire | NetKind::Pulled(false) | NetKind::Supply(_) => Resolution::Single,
                NetKind::Pulled(true) => Resolution::PullUp,
                NetKind::And => Resolution::WiredAnd,
                NetKind::Or => Resolution::WiredOr,
            };
            if let NetKind::Supply(level) = net {
                let value = ir::Expr::constant(level.into(), name.span).repeat(ty.width, name.span);
                self.drive(vec![ir::Place::whole(id, name.span)], value, name.span);
            }
        }
        if let Shape::Record(record) = &ty.word().0.shape
            && let Some(bits) = record.initial.as_ref().filter(|_| first.direction.is_none())
        {
            self.set_initial(id, bits, name.span)?;
        }
        // Packages are not expanded as modules are, so nothing else will come to this.
        let in_module = self.context().module.is_some_and(|module| module.kind != ast::ModuleKind::Package);
        if let Some(value) = declarator.value.as_ref().filter(|_| !in_module && kind == VariableKind::Signal)
        {
            self.initialise(id, &ty, value)?;
        }
        Ok(Entity::Value(self.build.design.read(id, name.span), ty))
    }

    /// A `const` in a process or a function is set anew on each pass, so it is an ordinary variable.
    pub(in crate::elaborate) fn is_constant_declaration(&self, declaration: &Declaration) -> bool {
        matches!(declaration.ty.kind, TypeKind::String)
            || declaration.constant
                && self.context().function.is_none()
                && declaration.automatic != Some(true)
    }

    /// The type of a name that may be declared several times, as in `output q; reg [7:0] q;`.
    fn merged_type(&mut self, declarations: &[(&'a Declaration, &'a Declarator)]) -> Built<Type> {
        let mut merged = Type::BIT;
        let mut sized_at = None;
        for (declaration, declarator) in declarations {
            let (ty, name) = (self.declared_type(&declaration.ty, declarator)?, &declarator.name);
            let signed = merged.signed || ty.signed;
            match sized_at {
                _ if matches!(ty.shape, Shape::Scalar) => {}
                Some(first) if ty.word().0.width != merged.word().0.width => {
                    let fault = REDECLARED
                        .at(name.span, format!("`{}` is declared twice, with different widths", name.text))
                        .label(name.span, format!("{} bits here, which is ignored", ty.width))
                        .label(first, format!("{} bits here", merged.width));
                    self.report(fault.help("make the two ranges the same"));
                }
                _ => (merged, sized_at) = (ty, Some(name.span)),
            }
            merged.signed = signed;
        }
        Ok(merged)
    }

    pub(in crate::elaborate) fn add_variable(
        &mut self,
        name: &str,
        span: Span,
        ty: &Type,
        kind: VariableKind,
    ) -> VarId {
        let (word, ranges) = ty.word();
        let mut variable = ir::Variable { kind, ..ir::Variable::new(self.path_to(name), word.width, span) };
        variable.dimensions = ranges.iter().map(|range| (range.low(), range.length() as usize)).collect();
        variable.signed = word.signed;
        if let Shape::Vector(range) = &word.shape {
            variable.range = Some((range.left, range.right));
        }
        if let Shape::Enum(enumeration) = &word.shape {
            variable.variants = enumeration.variants.clone();
            self.build.design.spent.steps += variable.variants.len() as u64;
        }
        let id = self.build.design.add_variable(variable);
        if let (VariableKind::Local, Some(function)) = (kind, self.context().function) {
            self.build.design.functions[function.index()].locals.push(id);
        }
        id
    }

    /// A variable that the source does not name.
    pub(in crate::elaborate) fn temporary(&mut self, name: &str, span: Span, ty: &Type) -> VarId {
        let kind = if self.context().function.is_some() { VariableKind::Local } else { VariableKind::Hidden };
        self.add_variable(name, span, ty, kind)
    }

    /// The variable of a name that the current scope declares, unless it is a constant or an interface.
    pub(in crate::elaborate) fn own_variable(&mut self, name: &ast::Name) -> Built<Option<(VarId, Type)>> {
        let Some(&symbol) = self.here().names.get(&*name.text) else {
            let help = "declare it at the start of a `begin` block";
            return self.fail(
                &source::codes::verilog::SYNTAX,
                name.span,
                "a declaration cannot stand here",
                help,
            );
        };
        Ok(match self.resolve(symbol, name.span)? {
            Entity::Value(ir::Expr { kind: ir::ExprKind::Read(word), .. }, ty)
                if self.build.design.variable(word.variable).kind != VariableKind::Constant =>
            {
                Some((word.variable, ty))
            }
            _ => None,
        })
    }

    /// The direction of a port, and its declaration.
    pub(in crate::elaborate) fn direction(&self, symbol: SymbolId) -> Option<(Direction, &'a Declarator)> {
        let Source::Variable(declarations) = &self.symbol(symbol).source else { return None };
        declarations.iter().find_map(|&(declaration, declarator)| Some((declaration.direction?, declarator)))
    }
}
