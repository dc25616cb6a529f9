//! The attributes of arrays, of scalar types, and those that a design declares.

use source::Span;
use source::codes::vhdl::{BAD_CLOCK, TYPE_MISMATCH};

use crate::elaborate::names::Meaning;
use crate::elaborate::types::{Base, Range, Shape, Type, logic};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Expr, Name};

impl<'a> Elaborator<'a> {
    pub(super) fn attribute(
        &mut self,
        item: &'a Expr,
        name: &Name,
        argument: Option<&'a Expr>,
        span: Span,
    ) -> Built<Meaning<'a>> {
        let key = &*name.key;
        let declared = item
            .as_name()
            .and_then(|item| {
                self.outwards()
                    .flat_map(|scope| &scope.attributes)
                    .find(|entry| (entry.0, entry.1) == (&*item.key, key))
            })
            .map(|entry| entry.2);
        if let (Some(value), None) = (declared, argument) {
            return self.meaning(value, None);
        }
        let mut ty = match self.argument(item, None)? {
            Meaning::Type(ty) => ty,
            other => self.typed(other, item.span)?.1,
        };
        match (key, argument) {
            ("event" | "stable", None) => {
                let item = self.quote(item.span);
                let help = format!("write `rising_edge({item})`, or `{item}'event and {item} = '1'`");
                return self.fail(&BAD_CLOCK, span, "a register cannot act on both edges of a signal", &help);
            }
            ("subtype" | "base", None) => return Ok(Meaning::Type(ty)),
            ("element", None) if let Some(array) = ty.array() => {
                return Ok(Meaning::Type(array.element.clone()));
            }
            ("pos" | "val" | "succ" | "pred" | "leftof" | "rightof" | "image", Some(argument))
                if ty.depth == 0 =>
            {
                return self.scalar_function(&ty, key, argument, span).map(Meaning::from);
            }
            _ if matches!(ty.shape, Shape::Real | Shape::Physical) => {
                return self.unsupported(name.span, &format!("the attribute `'{}` of {ty}", name.text));
            }
            ("left" | "right" | "low" | "high" | "length" | "range" | "reverse_range" | "ascending", _) => {}
            _ => return self.unsupported(name.span, &format!("the attribute `'{}`", name.text)),
        }
        let integer = self.standard.integer.clone();
        let dimension = argument
            .map_or(Ok(1), |dimension| self.constant_as(dimension, &integer).map(|value| value.int()))?;
        for _ in 1..dimension.min(64) {
            ty = ty.array().map_or(&self.standard.real, |array| &array.element).clone();
        }
        let Some(range) = ty.range() else {
            let message = format!("{ty} has no bounds to take `'{}` of", name.text);
            return self.fail(
                &TYPE_MISMATCH,
                span,
                message,
                "take it of an array with bounds, an integer type or an enumeration",
            );
        };
        let index = ty.array().map_or(&ty, |array| &array.index);
        let bound = |value| {
            Value::of_int(value, if index.base == Base::Integer { &integer } else { index }, span).into()
        };
        Ok(match key {
            "left" => bound(range.left),
            "right" => bound(range.right),
            "low" => bound(range.low()),
            "high" => bound(range.high()),
            "length" => Value::of_int(range.length() as i64, &integer, span).into(),
            "ascending" => self.boolean(range.ascending, span).into(),
            "range" => Meaning::Type(index.with_range(range)),
            _ => Meaning::Type(index.with_range(range.reversed())),
        })
    }

    fn scalar_function(&mut self, ty: &Type, key: &str, argument: &'a Expr, span: Span) -> Built<Value> {
        let integer = self.standard.integer.clone();
        let operand = self.operand(argument, Some(ty))?;
        let value = self.settle_loosely(operand, if key == "val" { &integer } else { ty })?;
        if key == "image" {
            return self.image(value);
        }
        let position = match value.int() {
            Some(known) => Value::of_int(known, &integer, span),
            None => Value::live(self.integer_bits(value, 32)?, &integer),
        };
        let ascends = ty.range().is_none_or(|range| range.ascending);
        let step = match key {
            "pos" => return Ok(position),
            "val" => 0,
            "succ" => 1,
            "pred" => -1,
            _ if (key == "rightof") == ascends => 1,
            _ => -1,
        };
        let position = self.scalar("+", position, Value::of_int(step, &integer, span), span)?;
        match position.int() {
            Some(known) if ty.base == Base::Logic => Ok(Value::of_int(known.clamp(0, logic::ANY), ty, span)),
            Some(known) => Ok(Value::of_int(known, ty, span)),
            None => Ok(Value::live(self.bits(position)?.resize(ty.width as u32, true), ty)),
        }
    }

    /// A constant as a string.
    pub(in crate::elaborate) fn image(&mut self, value: Value) -> Built<Value> {
        let (ty, span) = (value.ty.clone(), value.span);
        let text = match (self.need_constant(value)?, ty.array()) {
            (Const::List(items), Some(array)) => {
                items.iter().map(|item| array.element.image(item.int()).replace('\'', "")).collect()
            }
            (Const::Real(real), _) => format!("{real:e}"),
            (other, _) => ty.image(other.int()),
        };
        let string = self.standard.string.with_range(Range::up(1, text.chars().count() as i64));
        Ok(Value::known(Const::of_text(&text), &string, span))
    }
}
