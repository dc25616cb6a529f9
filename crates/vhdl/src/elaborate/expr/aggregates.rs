//! Aggregates and concatenations.

use process as ir;
use source::Span;
use source::codes::vhdl::{LENGTH_MISMATCH, TYPE_MISMATCH};

use super::Operand;
use crate::elaborate::types::{Array, Range, Shape, Type};
use crate::elaborate::value::{Const, Value, concat, slice};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Association, ExprKind, Name};

/// Some adjacent elements of an array.
#[derive(Clone)]
pub enum Piece {
    /// One element, so many times.
    Copies(Value, u64),
    Slice(Value),
}

impl Piece {
    fn length(&self) -> u64 {
        match self {
            Piece::Copies(_, count) => *count,
            Piece::Slice(value) => value.ty.length(),
        }
    }

    fn value(&self) -> &Value {
        let (Piece::Copies(value, _) | Piece::Slice(value)) = self;
        value
    }
}

impl<'a> Elaborator<'a> {
    /// The array type `ty` with the bounds that a literal of this length has.
    pub(in crate::elaborate) fn of_length(&mut self, ty: &Type, length: u64, span: Span) -> Built<Type> {
        let start = ty.array().and_then(|array| array.range.or(array.index.range())).ok_or(Failed)?;
        self.checked(ty.with_range(start.with_length(length)), span)
    }

    /// An operand as an element of the array type `ty`, or else as several.
    pub(super) fn piece(&mut self, operand: Operand<'a>, ty: &Type) -> Built<Piece> {
        let element = &ty.array().ok_or(Failed)?.element;
        let is_array = operand.fits(ty) || operand.own_type().is_some_and(|own| own.depth > element.depth);
        if operand.fits(element) || !is_array {
            self.settle(operand, element).map(|value| Piece::Copies(value, 1))
        } else {
            self.settle(operand, &ty.unbounded()).map(Piece::Slice)
        }
    }

    /// The array that has these pieces from left to right.
    pub(super) fn join(
        &mut self,
        mut pieces: Vec<Piece>,
        ty: &Type,
        range: Option<Range>,
        span: Span,
    ) -> Built<Value> {
        pieces.retain(|piece| piece.length() > 0);
        let length = pieces.iter().fold(0u64, |length, piece| length.saturating_add(piece.length()));
        let mut array = ty.array().ok_or(Failed)?.clone();
        match pieces.first() {
            _ if array.element.is_bounded() => {}
            Some(Piece::Copies(value, _)) => array.element = value.ty.clone(),
            Some(Piece::Slice(value)) => array.element = value.ty.array().ok_or(Failed)?.element.clone(),
            None => {}
        }
        let ty = ty.reshaped(Shape::Array(Array { range: range.or(array.range), ..array.clone() }));
        let ty = self.of_length(&ty, length, span)?;
        let pieces = self.all(pieces, |this, piece| match piece {
            Piece::Copies(value, count) => {
                this.convert(value, &array.element).map(|value| Piece::Copies(value, count))
            }
            Piece::Slice(value) => {
                let own = this.of_length(&ty, value.ty.length(), span)?;
                this.convert(value, &own).map(Piece::Slice)
            }
        })?;
        if pieces.iter().all(|piece| piece.value().constant().is_some()) {
            self.spend_on_constants(length / 16, span)?;
            let mut items = Vec::with_capacity(length as usize);
            for piece in &pieces {
                match (piece, piece.value().constant().ok_or(Failed)?) {
                    (Piece::Copies(_, count), value) => {
                        items.extend(std::iter::repeat_n(value, *count as usize).cloned())
                    }
                    (Piece::Slice(_), value) => items.extend_from_slice(value.items()),
                }
            }
            return Ok(Value::known(Const::List(items.into()), &ty, span));
        }
        let mut parts = self.all(pieces, |this, piece| match piece {
            Piece::Copies(value, count) if count > 1 => Ok(this.bits(value)?.repeat(count as u32, span)),
            Piece::Copies(value, _) | Piece::Slice(value) => this.bits(value),
        })?;
        if !ty.array().is_some_and(Array::starts_high) {
            parts.reverse();
        }
        Ok(Value { span, ..Value::live(concat(parts, span), &ty) })
    }

    pub(super) fn aggregate(&mut self, parts: &'a [Association], ty: &Type, span: Span) -> Built<Value> {
        match &ty.shape {
            Shape::Record(fields) => self.record(parts, fields, ty, span),
            Shape::Array(array) => self.array_aggregate(parts, array, ty, span),
            _ => Err(Failed),
        }
    }

    fn array_aggregate(
        &mut self,
        parts: &'a [Association],
        array: &Array,
        ty: &Type,
        span: Span,
    ) -> Built<Value> {
        let (mut listed, mut named, mut moving, mut others) = (Vec::new(), Vec::new(), Vec::new(), None);
        self.all(parts, |this, part| {
            let operand = this.operand(&part.value, Some(&array.element))?;
            let piece = this.piece(operand, ty)?;
            for choice in &part.choices {
                if matches!(choice.kind, ExprKind::Others) {
                    others = Some(this.settle(piece.value().clone().into(), &array.element)?);
                    continue;
                }
                let range = if this.is_range(choice) {
                    this.range(choice, Some(&array.index))?.0
                } else {
                    let index = this.index(choice, array)?;
                    let Some(index) = index.int() else {
                        moving.push((index, this.settle(piece.value().clone().into(), &array.element)?));
                        continue;
                    };
                    Range::up(index, index)
                };
                let piece = match &piece {
                    Piece::Copies(value, _) => Piece::Copies(value.clone(), range.length()),
                    Piece::Slice(value) => Piece::Slice(this.convert(value.clone(), &ty.with_range(range))?),
                };
                named.extend((range.length() > 0).then_some((range, piece, choice.span)));
            }
            listed.extend(part.choices.is_empty().then_some(piece));
            Ok(())
        })?;
        if !listed.is_empty() && named.len() + moving.len() > 0 {
            return self.fail(
                &TYPE_MISMATCH,
                span,
                "this mixes elements by position and by index",
                "use one way, and `others` for the rest",
            );
        }
        let range = match (&others, array.range) {
            (Some(_), None) => {
                let help = "name the indices instead, as in `(7 downto 0 => '0')`";
                return self.fail(
                    &LENGTH_MISMATCH,
                    span,
                    "nothing here says how many elements `others` stands for",
                    help,
                );
            }
            (Some(_), Some(range)) => range,
            (None, _) if !moving.is_empty() => {
                return self.need_constant(moving.remove(0).0).and(Err(Failed));
            }
            (None, _) if named.is_empty() => return self.join(listed, ty, None, span),
            (None, own) => {
                let (low, high) = (
                    named.iter().map(|(range, ..)| range.low()),
                    named.iter().map(|(range, ..)| range.high()),
                );
                let range = Range::up(low.min().unwrap_or(0), high.max().unwrap_or(0));
                // VHDL-2008 lets a slice's own direction count where the context has none.
                let slice = named
                    .iter()
                    .find(|(_, piece, _)| matches!(piece, Piece::Slice(_)))
                    .map(|(range, ..)| *range);
                if own.or(slice).or(array.index.range()).is_none_or(|own| own.ascending) {
                    range
                } else {
                    range.reversed()
                }
            }
        };
        self.checked(ty.with_range(range), span)?;
        let pieces = self.arrange(listed, named, others, range, span)?;
        let whole = self.join(pieces, ty, Some(range), span)?;
        moving.into_iter().try_fold(whole, |whole, (index, element)| self.replace(whole, index, element))
    }

    /// The pieces from left to right, with `others` in the gaps.
    fn arrange(
        &mut self,
        mut pieces: Vec<Piece>,
        mut named: Vec<(Range, Piece, Span)>,
        others: Option<Value>,
        range: Range,
        span: Span,
    ) -> Built<Vec<Piece>> {
        named.sort_by_key(|(own, ..)| if range.ascending { own.low() } else { !own.high() });
        let mut done: u64 = pieces.iter().map(Piece::length).sum();
        for (own, piece, at) in named {
            let Some(start) =
                range.offset(own.low()).zip(range.offset(own.high())).map(|(a, b)| a.min(b) as u64)
            else {
                return self.fail(
                    &LENGTH_MISMATCH,
                    at,
                    format!("this lies outside `{range}`"),
                    "check the array's bounds",
                );
            };
            match &others {
                _ if start < done => {
                    return self.fail(
                        &LENGTH_MISMATCH,
                        at,
                        "this element is given twice",
                        "remove one of them",
                    );
                }
                Some(value) => pieces.push(Piece::Copies(value.clone(), start - done)),
                None if start > done => {
                    let message = format!("element {} has no value", range.at(done as i64));
                    return self.fail(&LENGTH_MISMATCH, span, message, "give it one, or add `others => ...`");
                }
                None => {}
            }
            done = start + own.length();
            pieces.push(piece);
        }
        pieces.extend(others.map(|value| Piece::Copies(value, range.length().saturating_sub(done))));
        Ok(pieces)
    }

    /// For `(index => element, others => ...)`, where the index is not constant.
    fn replace(&mut self, whole: Value, index: Value, element: Value) -> Built<Value> {
        let (ty, span) = (whole.ty.clone(), whole.span);
        let range = ty.range().ok_or(Failed)?;
        self.work(8 * range.length(), span)?;
        let operands = [self.bits(whole)?, self.integer_bits(index, 64)?, self.bits(element)?];
        let starts_high = ty.array().is_some_and(Array::starts_high);
        let expr = self.shared(operands, |[whole, index, element]| {
            let (length, stride) = (range.length(), u64::from(element.width));
            let parts = (0..length).map(|at| {
                let own = range.at(if starts_high { at } else { length - 1 - at } as i64);
                let is_it =
                    ir::Expr::binary(ir::BinaryOp::Eq, index.clone(), ir::Expr::number(64, own, span), span);
                let old = slice(whole.clone(), (length - 1 - at) * stride, stride);
                ir::Expr::mux(is_it, element.clone(), old, span)
            });
            concat(parts.collect(), span)
        });
        Ok(Value::live(expr, &ty))
    }

    fn record(
        &mut self,
        parts: &'a [Association],
        fields: &[(Name, Type)],
        ty: &Type,
        span: Span,
    ) -> Built<Value> {
        let mut given = vec![None; fields.len()];
        for (position, part) in parts.iter().enumerate() {
            if part.choices.is_empty() {
                let Some(slot) = given.get_mut(position) else {
                    return self.fail(
                        &LENGTH_MISMATCH,
                        part.value.span,
                        format!("{ty} has only {} field(s)", fields.len()),
                        "remove this",
                    );
                };
                *slot = Some(&part.value);
            }
            for choice in &part.choices {
                match &choice.kind {
                    ExprKind::Others => given.iter_mut().for_each(|slot| _ = slot.get_or_insert(&part.value)),
                    ExprKind::Name(name) => given[self.field_number(ty, name)?] = Some(&part.value),
                    _ => {
                        return self.fail(
                            &TYPE_MISMATCH,
                            choice.span,
                            "this is not the name of a field",
                            "write `field => value`",
                        );
                    }
                }
            }
        }
        let values = self.all(given.into_iter().zip(fields), |this, (value, (name, ty))| match value {
            Some(value) => this.value_as(value, ty),
            None => this.fail(
                &LENGTH_MISMATCH,
                span,
                format!("the field `{}` has no value", name.text),
                "give every field one",
            ),
        })?;
        if let Some(known) = values.iter().map(|value| value.constant().cloned()).collect() {
            return Ok(Value::known(known, ty, span));
        }
        let parts = self.all(values.into_iter().filter(|value| value.ty.width > 0), Self::bits)?;
        Ok(Value::live(concat(parts, span), ty))
    }
}
