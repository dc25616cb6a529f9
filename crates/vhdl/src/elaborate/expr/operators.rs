//! Choosing what an operator means, and the logical operators.

use process::{self as ir, BinaryOp, UnaryOp};
use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use super::Operand;
use super::compare::holds;
use crate::elaborate::packages::Packages;
use crate::elaborate::types::{Base, Range, Type};
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Expr, Operator};

/// The gate that a logical operator is, and whether its output is inverted.
fn gate(operator: &str) -> Option<(BinaryOp, bool)> {
    let gate = match operator {
        "and" | "nand" => BinaryOp::And,
        "or" | "nor" => BinaryOp::Or,
        "xor" | "xnor" => BinaryOp::Xor,
        _ => return None,
    };
    Some((gate, operator.contains('n') && operator != "and"))
}

fn is_comparison(operator: &str) -> bool {
    operator.contains(['=', '<', '>'])
}

impl<'a> Elaborator<'a> {
    pub(super) fn chain(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Operator, Expr)],
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        let operator = rest[0].0;
        let hint = hint.filter(|_| !is_comparison(operator));
        if matches!(operator, "and" | "or" | "xor") && rest.iter().all(|(other, _)| *other == operator) {
            let terms = std::iter::once(first).chain(rest.iter().map(|(_, term)| term));
            return self.gates(operator, terms.collect(), hint, span);
        }
        let mut left = self.operand(first, hint)?;
        for (operator, term) in rest {
            let own = if *operator == "&" { None } else { left.own_type().cloned() };
            let right = self.operand(term, own.as_ref().or(hint))?;
            left = self.binary(operator, left, right, hint, first.span.to(term.span))?;
        }
        Ok(left)
    }

    /// A row of one logical operator, as a balanced tree. What follows a `boolean` that decides it is not looked at.
    fn gates(
        &mut self,
        operator: Operator,
        mut terms: Vec<&'a Expr>,
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        let mut operands = Vec::new();
        if operator == "and" {
            operands.extend(self.event_among(&mut terms)?.map(Operand::Value));
        }
        let decides = |operand: &Operand| matches!(operand, Operand::Value(value) if value.ty.base == Base::Boolean && operator != "xor" && value.level() == Some(operator == "or"));
        let may_decide = |operand: &Operand| matches!(operand, Operand::Value(value) if matches!(value.ty.base, Base::Boolean | Base::Bit) && value.constant().is_none());
        for term in terms {
            if operands.last().is_some_and(decides) {
                break;
            }
            let had_effects = std::mem::take(&mut self.frame.has_effects);
            let operand = self.operand(term, hint);
            let has_effects = std::mem::replace(&mut self.frame.has_effects, had_effects);
            self.frame.has_effects |= has_effects;
            if has_effects && operator != "xor" && operands.iter().any(may_decide) {
                let what = format!("calling a function that assigns outside itself after `{operator}`");
                return self.unsupported(term.span, &what);
            }
            operands.push(operand?);
        }
        if operands.last().is_some_and(decides) {
            return operands.pop().ok_or(Failed);
        }
        let own = operands.iter().find_map(Operand::own_type).cloned();
        while operands.len() > 1 {
            let mut level = std::mem::take(&mut operands).into_iter();
            while let Some(a) = level.next() {
                operands.push(match level.next() {
                    Some(b) => {
                        let both =
                            if level.len() + operands.len() == 0 { span } else { a.span().to(b.span()) };
                        self.binary(operator, a, b, own.as_ref().or(hint), both)?
                    }
                    None => a,
                });
            }
        }
        operands.pop().ok_or(Failed)
    }

    pub(in crate::elaborate) fn binary(
        &mut self,
        operator: Operator,
        a: Operand<'a>,
        b: Operand<'a>,
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        if let Some(result) = self.overloaded_operator(operator, &[&a, &b], hint, span)? {
            return Ok(result);
        } else if operator == "&" {
            let mut parts = if let Operand::Joined(parts, _) = a { parts } else { vec![a] };
            parts.push(b);
            return Ok(Operand::Joined(parts, span));
        } else if let (Operand::Value(a), Operand::Value(b)) = (&a, &b)
            && let (Base::Integer, Base::Integer, Some(a), Some(b)) = (a.ty.base, b.ty.base, a.int(), b.int())
            && matches!(operator, "=" | "/=" | "<" | "<=" | ">" | ">=")
        {
            return Ok(self.boolean(holds(operator, Some(a.cmp(&b))), span).into());
        }
        let is_either = [&a, &b].iter().any(|operand| matches!(operand, Operand::Either(_)))
            && [&a, &b].iter().all(|operand| operand.own_type().is_none());
        let (a, b) = self.pair(operator, a, b, hint)?;
        let value = if let Some(gate) = gate(operator) {
            self.logical(operator, gate, a, b, span)?
        } else if is_comparison(operator) {
            return self.compare(operator, a, b, span).map(Operand::Value);
        } else if operator.len() == 3 && !matches!(operator, "mod" | "rem") {
            self.shift(operator, a, b, span)?
        } else if a.ty.depth == 0 && b.ty.depth == 0 {
            self.scalar(operator, a, b, span)?
        } else {
            return self.arithmetic(operator, a, b, span).map(|value| self.either(value));
        };
        Ok(if is_either { self.either(value) } else { value.into() })
    }

    fn either(&mut self, value: Value) -> Operand<'a> {
        let has_both =
            matches!(value.ty.base, Base::Number { .. }) && self.here().packages.has(Packages::ARITH);
        if has_both { Operand::Either(value) } else { value.into() }
    }

    /// Gives each operand a type: its own, or that of the other, or that of the other's elements.
    fn pair(
        &mut self,
        operator: Operator,
        a: Operand<'a>,
        b: Operand<'a>,
        hint: Option<&Type>,
    ) -> Built<(Value, Value)> {
        let is_scalar = |operand: &Operand| {
            operand.own_type().is_some_and(|ty| ty.depth == 0) || matches!(operand, Operand::Literal(..))
        };
        let vector = match (is_scalar(&a), is_scalar(&b)) {
            (true, false) => Some(&b),
            (false, true) => Some(&a),
            _ => None,
        };
        let (x, y) = vector.map_or((&a, &b), |vector| (vector, vector));
        let mut ty = self.common_type(x, y, hint)?;
        let is_open = x.own_type().or(y.own_type()).is_none() && hint.is_none_or(|hint| hint.base != ty.base);
        let is_sum = gate(operator).is_none() && (vector.is_some() || !is_comparison(operator));
        if is_open
            && is_sum
            && ty.base == Base::LogicVector
            && !self.here().packages.has(Packages::VECTOR_NUMBERS)
        {
            let synopsys = !self.here().packages.has(Packages::NUMERIC);
            ty = self.standard.number(false, synopsys).clone();
        }
        let settle = |this: &mut Self, operand: Operand<'a>| match (operand, ty.array()) {
            (Operand::Value(value), _) => Ok(value),
            (operand @ Operand::Literal(..), Some(array)) => this.settle(operand, &array.element),
            (operand, _)
                if !operand.fits(&ty)
                    && (operand.own_type().is_some() || matches!(operand, Operand::Either(_))) =>
            {
                this.alone(operand)
            }
            (operand, _) => this.settle_loosely(operand, &ty),
        };
        Ok((settle(self, a)?, settle(self, b)?))
    }

    pub(super) fn no_operator<T>(&mut self, operator: &str, a: &Value, b: &Value, span: Span) -> Built<T> {
        let is_number =
            |value: &Value| matches!(value.ty.base, Base::Integer | Base::Number { .. } | Base::LogicVector);
        let vector = [a, b].into_iter().find(|value| value.ty.base == Base::LogicVector);
        let help = match vector {
            Some(vector) if gate(operator).is_none() && is_number(a) && is_number(b) => {
                format!(
                    "say what number the vector is, as in `unsigned({})` with `ieee.numeric_std`",
                    self.quote(vector.span)
                )
            }
            _ if a.ty.is_like(&b.ty) => "convert the operands to a type that has this operator".into(),
            _ => match super::convert::conversion(self.quote(b.span), &b.ty, &a.ty) {
                Some(fixed) => format!("write `{fixed}`"),
                None => "convert one operand to the type of the other".into(),
            },
        };
        let fault = TYPE_MISMATCH.at(span, format!("there is no `{operator}` for {} and {}", a.ty, b.ty));
        Err(self.report(fault.help(help)))
    }

    /// The type of a vector that an operator makes.
    pub(in crate::elaborate) fn result_type(&mut self, like: &Type, length: u64, span: Span) -> Built<Type> {
        let mut array = like.array().ok_or(Failed)?.clone();
        (array.range, array.is_vector) = (Some(Range::down(length)), true);
        self.checked(like.reshaped(crate::elaborate::types::Shape::Array(array)), span)
    }

    /// The type that a logical operator or a shift makes. Each package numbers its results in its own way, which
    /// shows in a constant or a parameter without bounds.
    pub(super) fn renumbered(ty: &Type) -> Type {
        match ty.base {
            Base::LogicVector => ty.with_range(Range::up(1, ty.width as i64)),
            Base::Number { .. } => ty.with_range(Range::down(ty.width)),
            _ => ty.clone(),
        }
    }

    fn logical(
        &mut self,
        operator: &str,
        (gate, inverts): (BinaryOp, bool),
        a: Value,
        b: Value,
        span: Span,
    ) -> Built<Value> {
        let (a, b) = if a.ty.depth < b.ty.depth { (b, a) } else { (a, b) };
        let ty = a.ty.clone();
        let is_spread = ty.array().is_some_and(|array| array.element.is_like(&b.ty));
        if !(ty.is_bit() || ty.is_bits()) || !(ty.is_like(&b.ty) || is_spread) {
            return self.no_operator(operator, &a, &b, span);
        }
        let b = if is_spread { b } else { self.convert(b, &ty)? };
        if ty.width == 0 {
            return Ok(a);
        }
        let (a, b) = (self.bits(a)?, self.bits(b)?);
        let b = if is_spread { b.repeat(a.width, span) } else { b };
        let result = ir::Expr::binary(gate, a, b, span);
        self.computed(if inverts { result.inverted() } else { result }, &Self::renumbered(&ty))
    }

    pub(super) fn unary(
        &mut self,
        operator: Operator,
        operand: &'a Expr,
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        if operator == "new" {
            return self.unsupported(span, "`new`");
        }
        let operand = self.operand(operand, hint)?;
        if let Some(result) = self.overloaded_operator(operator, &[&operand], hint, span)? {
            return Ok(result);
        }
        let is_either = matches!(operand, Operand::Either(_));
        let ty = self.common_type(&operand, &operand, hint)?;
        let value = Value { span, ..self.settle_loosely(operand, &ty)? };
        let ty = value.ty.clone();
        match operator {
            "not" if ty.width == 0 && ty.is_bits() => Ok(value.into()),
            "not" if ty.is_bit() || ty.is_bits() => {
                let bits = ir::Expr::unary(UnaryOp::Not, self.bits(value)?, span);
                self.computed(bits, &Self::renumbered(&ty))
                    .map(|value| if is_either { self.either(value) } else { value.into() })
            }
            "??" if ty.is_bit() => self
                .bits(value)
                .and_then(|bit| self.computed(bit, &self.standard.boolean.clone()))
                .map(Operand::Value),
            "+" | "-" | "abs" if ty.depth == 0 => self.sign(operator, value).map(Operand::Value),
            "+" | "-" | "abs"
                if self.arithmetic_of(&ty, span)?.is_some_and(|kind| kind.signed || operator == "+") =>
            {
                let (bits, ty) = (self.bits(value)?, self.result_type(&ty, ty.width, span)?);
                let bits = self.signed(operator, bits);
                self.computed(bits, &ty).map(|value| self.either(value))
            }
            _ if gate(operator).is_some() && ty.is_bits() => self.reduce(operator, value).map(Operand::Value),
            _ => {
                let help = if operator == "not" {
                    "it inverts bits and booleans; write `not (a = b)` with brackets"
                } else {
                    "convert it to `signed` first"
                };
                self.fail(&TYPE_MISMATCH, span, format!("there is no `{operator}` for {ty}"), help)
            }
        }
    }

    /// A logical operator over all the elements of a vector.
    pub(in crate::elaborate) fn reduce(&mut self, operator: &str, vector: Value) -> Built<Value> {
        let ((gate, inverts), span) = (gate(operator).ok_or(Failed)?, vector.span);
        let element = vector.ty.array().ok_or(Failed)?.element.clone();
        let (over, of_nothing) = match gate {
            BinaryOp::And => (UnaryOp::All, true),
            BinaryOp::Or => (UnaryOp::Any, false),
            _ => (UnaryOp::Parity, false),
        };
        let bits = if vector.ty.width == 0 {
            ir::Expr::constant(of_nothing.into(), span)
        } else {
            self.bits(vector)?
        };
        let result = ir::Expr::unary(over, bits, span);
        self.computed(if inverts { result.inverted() } else { result }, &element)
    }
}
