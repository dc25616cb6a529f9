//! Parts of objects and of values: elements, slices and fields, for reading and for writing.

use std::rc::Rc;

use process::{self as ir, ExprKind};
use source::Span;
use source::codes::vhdl::{NOT_ASSIGNABLE, OUT_OF_RANGE};

use crate::elaborate::types::{Array, Base, Range, Shape, Type, logic};
use crate::elaborate::value::{Const, Data, Value, slice};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Class, Name};

/// A signal, a variable or a file.
pub struct Object {
    pub name: Name,
    pub class: Class,
    pub ty: Type,
    /// Where it is in hardware. Without one, it is always `known`.
    pub slot: Option<ir::VarId>,
    /// Its value at this point of the text.
    pub known: Option<Const>,
    pub initial: Option<Const>,
    pub is_input: bool,
}

#[derive(Clone)]
pub struct Reference {
    pub object: usize,
    pub steps: Vec<Step>,
    pub ty: Type,
}

#[derive(Clone)]
pub struct Step {
    pub kind: StepKind,
    /// Of the part that it leads to.
    pub ty: Type,
}

#[derive(Clone)]
pub enum StepKind {
    Element(Value),
    /// From this index on, towards the right.
    Slice(Value),
    Field(usize),
    /// The same elements under other bounds.
    View,
}

impl Reference {
    pub fn then(mut self, step: Step) -> Reference {
        self.ty = step.ty.clone();
        self.steps.push(step);
        self
    }

    /// The bits of its object that it lies within, counted from the left, and whether it is just those.
    pub fn extent(&self, whole: &Type) -> (std::ops::Range<u64>, bool) {
        let (mut start, mut ty) = (0, whole);
        for step in &self.steps {
            let Some(offset) = step.offset(ty) else { return (start..start + ty.width, false) };
            start += match &ty.shape {
                Shape::Record(fields) => fields[..offset].iter().map(|(_, field)| field.width).sum(),
                Shape::Array(array) => offset as u64 * array.element.width,
                _ => 0,
            };
            ty = &step.ty;
        }
        (start..start + ty.width, true)
    }

    /// Numbers that tell it from other parts, if its indices are known.
    pub fn key(&self) -> Option<Vec<i64>> {
        let steps = self.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Element(index) | StepKind::Slice(index) => Some(index.int()),
            StepKind::Field(field) => Some(Some(*field as i64)),
            StepKind::View => None,
        });
        std::iter::once(Some(self.object as i64)).chain(steps).collect()
    }
}

impl Step {
    /// Where it starts among the items of a constant of type `whole`.
    fn offset(&self, whole: &Type) -> Option<usize> {
        match &self.kind {
            StepKind::Element(index) => whole.range()?.offset(index.int()?),
            StepKind::Slice(left) => {
                let offset = whole.range()?.offset(left.int()?)?;
                (offset as u64 + self.ty.length() <= whole.length()).then_some(offset)
            }
            StepKind::Field(field) => Some(*field),
            StepKind::View => Some(0),
        }
    }
}

impl Elaborator<'_> {
    pub(in crate::elaborate) fn read(&mut self, reference: &Reference, span: Span) -> Built<Value> {
        let object = &self.objects[reference.object];
        let known = object.known.as_ref().or(object.initial.as_ref().filter(|_| self.is_starting));
        let whole = match (known, object.slot) {
            (Some(line), _) if object.ty.base == Base::Line => Value::known(
                line.clone(),
                &object.ty.with_range(Range::up(1, line.items().len() as i64)),
                span,
            ),
            (Some(value), _) => Value::known(value.clone(), &object.ty, span),
            (None, slot) => Value::live(self.build.design.read(slot.ok_or(Failed)?, span), &object.ty),
        };
        reference.steps.iter().try_fold(whole, |value, step| self.take(value, step, span))
    }

    /// An array under the bounds of `ty`, if that has any. A scalar keeps its own subtype.
    pub(in crate::elaborate) fn view(
        &mut self,
        reference: Reference,
        ty: &Type,
        span: Span,
    ) -> Built<Reference> {
        if !reference.ty.is_like(ty) {
            return self.mismatch(&reference.ty, ty, span);
        } else if ty.array().is_none() || !ty.is_bounded() {
            return Ok(reference);
        }
        self.check_length(&reference.ty, ty, span)?;
        Ok(reference.then(Step { kind: StepKind::View, ty: ty.clone() }))
    }

    pub(in crate::elaborate) fn take(&mut self, whole: Value, step: &Step, span: Span) -> Built<Value> {
        let ty = &step.ty;
        if ty.width == 0 && ty.is_hardware() {
            return Ok(Value::known(Const::default_of(ty, true), ty, span));
        }
        let index = match &step.kind {
            StepKind::View => return self.convert(Value { span, ..whole }, ty),
            StepKind::Element(index) | StepKind::Slice(index) => Some(index),
            StepKind::Field(_) => None,
        };
        if let Some(value) = whole.constant()
            && index.is_none_or(|index| index.int().is_some())
        {
            let part = match (step.offset(&whole.ty), &step.kind) {
                (None, _) => Const::default_of(ty, true),
                (Some(offset), StepKind::Slice(_)) => {
                    value.items()[offset..][..ty.length() as usize].iter().cloned().collect()
                }
                (Some(offset), _) => value.items()[offset].clone(),
            };
            return Ok(Value::known(part, ty, span));
        }
        let shape = whole.ty.clone();
        let expr = match (&shape.shape, &step.kind, index) {
            (Shape::Record(fields), StepKind::Field(field), _) => {
                slice(self.bits(whole)?, fields[field + 1..].iter().map(|(_, ty)| ty.width).sum(), ty.width)
            }
            (Shape::Array(array), kind, Some(index)) => {
                let count = matches!(kind, StepKind::Slice(_)).then(|| ty.length() as u32);
                self.elements(whole, array, index.clone(), count)?
            }
            _ => return Err(Failed),
        };
        Ok(Value::live(ir::Expr { span, ..expr }, ty))
    }

    /// One element, or `count` of them.
    fn elements(&mut self, whole: Value, array: &Array, index: Value, count: Option<u32>) -> Built<ir::Expr> {
        let (range, span, stride) = (array.bounds(), whole.span, array.element.width as u32);
        if range.length() == 0 {
            return self.unsupported(span, "indexing an array that has no elements");
        }
        let index = self.position(index)?;
        let mut expr = match whole.data {
            Data::Known(value) if !array.is_vector => self.table(value, &whole.ty, span)?,
            Data::Live(expr) => expr,
            Data::Known(_) => self.bits(whole)?,
        };
        if let (ExprKind::Read(word), None, false) = (&mut expr.kind, count, array.is_vector)
            && let variable = self.build.design.variable(word.variable)
            && variable.dimensions.get(word.indices.len()) == Some(&(range.low(), range.length() as usize))
        {
            word.indices.push(index);
            return Ok(ir::Expr { width: stride, ..expr });
        }
        let ends = if array.starts_high() { (range.left, range.right) } else { (range.right, range.left) };
        let extent = if range.ascending { ir::Extent::Up } else { ir::Extent::Down }(count.unwrap_or(1));
        Ok(expr.select(ir::Select::Indexed { index, range: ends, stride, extent }, span))
    }

    /// A discrete value as a number.
    pub(in crate::elaborate) fn position(&mut self, value: Value) -> Built<ir::Index> {
        let (span, signed) = (value.span, value.ty.is_signed());
        Ok(match value.int() {
            Some(position) => ir::Index::fixed(position, span),
            None if value.ty.base == Base::Logic => {
                let parts = vec![ir::Expr::number(1, logic::ZERO / 2, span), self.bits(value)?];
                ir::Index { value: ir::Expr::concat(parts, span), signed }
            }
            None => ir::Index { value: self.bits(value)?, signed },
        })
    }

    fn table(&mut self, value: Const, ty: &Type, span: Span) -> Built<ir::Expr> {
        if !ty.is_hardware() {
            return self.not_hardware(ty, span);
        }
        let key = (value.items().as_ptr().addr(), ty.range().ok_or(Failed)?, ty.width);
        if !self.tables.contains_key(&key) {
            self.spend_on_constants(ty.width / 64, span)?;
            let text: Rc<str> = self.quote(span).into();
            let name = Name { key: text.clone(), text, span };
            let slot = self.add_variable(self.path_to(&name.text), &name, ty, ir::VariableKind::Constant);
            self.build.design.variables[slot.index()].init = Some(value.words(ty));
            self.tables.insert(key, (value, slot));
        }
        Ok(self.build.design.read(self.tables[&key].1, span))
    }

    pub(in crate::elaborate) fn check_index(&mut self, index: &Value, range: Range) {
        if let Some(outside) = index.int().filter(|&index| !range.contains(index)) {
            let fault = OUT_OF_RANGE.at(index.span, format!("the index {outside} lies outside `{range}`"));
            self.report(
                fault.help("reading there gives 0, and writing there does nothing; check the bounds"),
            );
        }
    }

    /// The bits that a part of an object has in hardware.
    pub(in crate::elaborate) fn target(&mut self, reference: &Reference, span: Span) -> Built<ir::Target> {
        let known = self.objects[reference.object].known.take();
        let read = self.read(reference, span);
        self.objects[reference.object].known = known;
        let places = match read?.data {
            Data::Live(expr) => self.build.design.places(expr).ok(),
            Data::Known(_) => None,
        };
        let help = "assign it through the object's own name";
        places.map_or_else(|| self.fail(&NOT_ASSIGNABLE, span, "this part cannot be assigned", help), Ok)
    }

    /// Changes a variable that exists only while a constant is worked out.
    pub(in crate::elaborate) fn store(&mut self, reference: &Reference, value: Const) {
        let object = &mut self.objects[reference.object];
        let (mut ty, mut start) = (&object.ty, 0);
        let Some(mut part) = object.known.as_mut() else { return };
        for step in &reference.steps {
            let (Some(offset), Const::List(_)) = (step.offset(ty), &*part) else { return };
            (ty, start) = (&step.ty, start + offset);
            if matches!(step.kind, StepKind::Element(_) | StepKind::Field(_)) {
                let Const::List(items) = part else { return };
                (part, start) = (&mut Rc::make_mut(items)[start], 0);
            }
        }
        match part {
            Const::List(items)
                if reference
                    .steps
                    .last()
                    .is_some_and(|step| matches!(step.kind, StepKind::Slice(_) | StepKind::View)) =>
            {
                Rc::make_mut(items)[start..][..value.items().len()].clone_from_slice(value.items());
            }
            _ => *part = value,
        }
    }
}
