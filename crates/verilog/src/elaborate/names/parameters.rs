//! Parameters, and the other constants that have names.

use netlist::Bits;
use process::{self as ir, Constant, VariableKind};
use source::Span;
use source::codes::verilog::BAD_CONNECTION;

use super::Entity;
use crate::elaborate::expr::{Operand, real_constant, string_constant};
use crate::elaborate::hierarchy::Override;
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Declarator, TypeKind};

impl<'a> Elaborator<'a> {
    pub(super) fn parameter(
        &mut self,
        parameter: &'a ast::Parameter,
        declarator: &'a Declarator,
    ) -> Built<Entity> {
        let name = &declarator.name;
        let instance = self.at(self.scope).instance.as_deref();
        let given = instance.and_then(|instance| instance.overrides.get(&*name.text).copied());
        let default = declarator.value.as_ref().map(|value| Override::Written(value, self.scope));
        let known = self.build.diagnostics.len();
        let entity = match (given.or(default), &parameter.ty) {
            (Some(value), Some(ty)) => self.named_constant(ty, declarator, value),
            (Some(Override::Written(value, scope)), None) => {
                self.within(scope, |this| this.named_type(value)).map(Entity::Type)
            }
            _ => {
                let message = format!("the parameter `{}` has no value", name.text);
                self.fail(
                    &BAD_CONNECTION,
                    name.span,
                    message,
                    "give it one here, or where the module is used",
                )
            }
        };
        // A value from outside the sources has no line to show.
        for fault in self.build.diagnostics[known..].iter_mut().filter(|fault| fault.span == Span::NONE) {
            fault.message = format!("in the value given for `{}`: {}", name.text, fault.message);
            fault.span = name.span;
        }
        entity
    }

    pub(super) fn named_constant(
        &mut self,
        syntax: &'a ast::Type,
        declarator: &'a Declarator,
        value: Override<'a>,
    ) -> Built<Entity> {
        let (name, is_array) = (&declarator.name, !declarator.unpacked.is_empty());
        let is_implicit = matches!(syntax.kind, TypeKind::Implicit) && syntax.packed.is_empty();
        let declared = match syntax.kind {
            TypeKind::String if is_array => {
                Some(self.with_unpacked(Type::string(STRING_IN_ARRAY), declarator)?)
            }
            TypeKind::String => None,
            _ if is_implicit && is_array => Some(self.with_unpacked(Type::INT, declarator)?),
            _ if is_implicit => None,
            _ => Some(self.declared_type(syntax, declarator)?),
        };
        let operand = match value {
            Override::Written(value, scope) => {
                self.within(scope, |this| this.operand(value, declared.as_ref()))?
            }
            Override::Given(constant) => given(constant, name.span),
        };
        let ty = declared.unwrap_or_else(|| match syntax.kind {
            TypeKind::String => Type::string(operand.ty.width.next_multiple_of(8)),
            _ => Type { signed: syntax.signed.unwrap_or(operand.ty.signed), ..operand.ty.clone() },
        });
        let value = self.assign_to(operand, &ty)?;
        if !ty.is_unpacked() {
            return Ok(Entity::Value(self.fold(&value)?, ty));
        }
        let bits = self.evaluate(&value)?;
        let id = self.add_variable(&name.text, name.span, &ty, VariableKind::Constant);
        self.set_initial(id, &bits, name.span)?;
        Ok(Entity::Value(self.build.design.read(id, name.span), ty))
    }
}

/// The bits of each string in an array of them, which must all be one size: enough for a file's path.
const STRING_IN_ARRAY: u32 = 8 * 260;

fn given(constant: &Constant, span: Span) -> Operand {
    match constant {
        Constant::Bits { value, signed } => {
            Operand::leaf(ir::Expr::constant(Bits::clone(value), span), Type::vector(value.width(), *signed))
        }
        Constant::Real(value) => Operand::leaf(real_constant(*value, span), Type::REAL),
        Constant::String(text) => string_constant(text.as_bytes(), span),
    }
}
