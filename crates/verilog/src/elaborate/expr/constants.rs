//! Values that are known while the design is built.

use netlist::Bits;
use process::{self as ir, ExprKind, VariableKind};
use source::Span;
use source::codes::process::NOT_CONSTANT;
use source::codes::verilog::BAD_SELECT;

use super::unknowns::{literal, unknown_bits};
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax as ast;

impl<'a> Elaborator<'a> {
    /// The first read of a variable that is not a constant.
    pub(in crate::elaborate) fn first_signal(&self, expr: &ir::Expr) -> Option<(ir::VarId, Span)> {
        let mut found = None;
        expr.any(&mut |expr| {
            if let ExprKind::Read(word) = &expr.kind
                && self.build.design.variable(word.variable).kind != VariableKind::Constant
            {
                found = Some((word.variable, expr.span));
            }
            found.is_some()
        });
        found
    }

    /// The value, if it can be worked out now.
    pub(in crate::elaborate) fn known(&self, expr: &ir::Expr) -> Option<Bits> {
        if let Some(value) = expr.as_constant() {
            return Some(value.clone());
        }
        let must_wait = expr.any(&mut |expr| matches!(&expr.kind, ExprKind::Call(call) if self.unfinished > 0 || !call.outputs.is_empty()),
        );
        if must_wait || self.first_signal(expr).is_some() {
            return None;
        }
        ir::evaluate(self.build.design, expr).ok()
    }

    /// The value of what must be a constant.
    pub(in crate::elaborate) fn evaluate(&mut self, expr: &ir::Expr) -> Built<Bits> {
        // A function's own variables have values to `process::evaluate`, but they are no constants here.
        if let Some((id, span)) = self.first_signal(expr) {
            let variable = self.build.design.variable(id);
            let name = variable.short_name();
            let fault = NOT_CONSTANT
                .at(span, format!("`{name}` is a signal, but a constant is needed here"))
                .label(variable.span, "its value is not known until the design runs")
                .help("use a number or a parameter; a part that moves is written `vector[start +: WIDTH]`");
            return Err(self.report(fault));
        }
        match expr.as_constant() {
            Some(value) => Ok(value.clone()),
            None => ir::evaluate(self.build.design, expr).map_err(|fault| self.report(fault)),
        }
    }

    /// What must be a constant, as a literal that keeps its `x` and `z`.
    pub(in crate::elaborate) fn fold(&mut self, expr: &ir::Expr) -> Built<ir::Expr> {
        Ok(literal(&self.evaluate(expr)?, unknown_bits(expr).as_ref(), expr.span))
    }

    /// A constant bound, count or index. `WIDTH - 1` is -1 for a width of 0 even if it is unsigned.
    pub(in crate::elaborate) fn integer(&mut self, expr: &'a ast::Expr) -> Built<i64> {
        let (value, signed) = self.whole_number(expr)?;
        self.integer_of(&value, signed)
    }

    pub(super) fn integer_of(&mut self, expr: &ir::Expr, signed: bool) -> Built<i64> {
        let value = self.evaluate(expr)?;
        let number =
            if signed || value.width() == 32 { value } else { value.resize(value.width() + 1) }.to_i64();
        match number.filter(|&number| i32::try_from(number).is_ok()) {
            Some(number) => Ok(number),
            None => self.past_limit(expr.span, "this number is too large for a bound or a count", i32::MAX),
        }
    }

    /// A value and whether it is signed. A real number is rounded.
    pub(super) fn whole_number(&mut self, expr: &'a ast::Expr) -> Built<(ir::Expr, bool)> {
        let operand = self.operand(expr, None)?;
        if operand.ty.is_real() {
            return Ok((self.convert(operand, &Type::vector(64, true))?, true));
        }
        let (value, ty) = self.numeric(operand)?.finish();
        Ok((value, ty.signed))
    }

    /// A constant that is at least 1.
    pub(in crate::elaborate) fn count(&mut self, expr: &'a ast::Expr) -> Built<u32> {
        match self.integer(expr)? {
            count @ 1.. => Ok(count as u32),
            count => {
                self.fail(&BAD_SELECT, expr.span, format!("this size is {count}"), "it must be at least 1")
            }
        }
    }
}
