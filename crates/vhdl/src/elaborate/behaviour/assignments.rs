//! Assignments, and the variables of subprograms.

use process::{self as ir, StmtKind};
use source::Span;
use source::codes::vhdl::{NOT_ASSIGNABLE, TYPE_MISMATCH};

use crate::elaborate::names::{Meaning, Reference, Step, StepKind};
use crate::elaborate::types::{Shape, Type};
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Association, Class, Expr, ExprKind, Name};

impl<'a> Elaborator<'a> {
    /// The signal or the variable that `target` names.
    pub(in crate::elaborate) fn assignable(&mut self, target: &'a Expr, is_signal: bool) -> Built<Reference> {
        let meaning = self.meaning(target, None)?;
        let name = self.quote(target.first_name().map_or(target.span, |name| name.span));
        let Meaning::Object(reference) = meaning else {
            let message = format!("`{name}` is not a signal or a variable");
            return self.fail(&NOT_ASSIGNABLE, target.span, message, "declare a `signal` to hold the value");
        };
        let object = &self.objects[reference.object];
        let (what, help) = match (object.class == Class::Signal, is_signal) {
            _ if object.is_input => ("an input", "declare the port `out`, or assign a signal of your own"),
            (true, false) => ("a signal", "assign it with `<=`"),
            (false, true) => ("a variable", "assign it with `:=`"),
            _ => return Ok(reference),
        };
        let fault = NOT_ASSIGNABLE
            .at(target.span, format!("`{name}` is {what}"))
            .label(object.name.span, "declared here");
        Err(self.report(fault.help(help)))
    }

    pub(super) fn assignment(
        &mut self,
        target: &'a Expr,
        value: &'a Expr,
        is_signal: bool,
        span: Span,
    ) -> Built<()> {
        if let ExprKind::Aggregate(parts) = &target.kind {
            return self.scatter(parts, value, is_signal, span);
        }
        let reference = self.assignable(target, is_signal)?;
        if is_signal && self.holds_outside_edge(&reference, target, value)? {
            return Ok(());
        }
        let value = self.value_as(value, &reference.ty)?;
        self.assign(&reference, value, target.span, span)
    }

    /// `(carry, sum) <= ...`.
    fn scatter(
        &mut self,
        parts: &'a [Association],
        value: &'a Expr,
        is_signal: bool,
        span: Span,
    ) -> Built<()> {
        if parts.iter().any(|part| !part.choices.is_empty()) {
            return self.unsupported(span, "assigning to an aggregate with names");
        }
        let targets = self.all(parts, |this, part| this.assignable(&part.value, is_signal))?;
        let operand = self.operand(value, None)?;
        let whole = match (
            targets.iter().find(|target| operand.own_type().is_none() && target.ty.depth > 0),
            operand,
        ) {
            (Some(like), operand) => self.settle(operand, &like.ty.unbounded())?,
            (None, operand) => self.alone(operand)?,
        };
        let (ty, name) = (whole.ty.clone(), parts[0].value.first_name().ok_or(Failed)?);
        let whole = self.hold(name, whole)?;
        let length = |target: &Reference| if target.ty.is_like(&ty) { target.ty.length() } else { 1 };
        let has = if let Shape::Record(fields) = &ty.shape {
            fields.len() as u64
        } else {
            ty.length() * ty.depth.min(1) as u64
        };
        if targets.iter().map(length).sum::<u64>() != has {
            return self.fail(
                &TYPE_MISMATCH,
                value.span,
                format!("{ty} does not fill these targets"),
                "give as many elements as they have together",
            );
        }
        let mut done = 0;
        for (target, part) in targets.iter().zip(parts) {
            let step = match &ty.shape {
                Shape::Record(fields) => {
                    Step { kind: StepKind::Field(done as usize), ty: fields[done as usize].1.clone() }
                }
                Shape::Array(array) => {
                    let left = Value::of_int(array.bounds().at(done), &self.standard.integer, span);
                    match target.ty.is_like(&ty) {
                        true => Step {
                            kind: StepKind::Slice(left),
                            ty: ty.with_range(array.bounds().with_length(length(target))),
                        },
                        false => Step { kind: StepKind::Element(left), ty: array.element.clone() },
                    }
                }
                _ => return Err(Failed),
            };
            done += length(target) as i64;
            let share = self.take(whole.clone(), &step, value.span)?;
            let share = self.settle(share.into(), &target.ty)?;
            self.assign(target, share, part.value.span, span)?;
        }
        Ok(())
    }

    /// The value has the subtype of the target.
    pub(in crate::elaborate) fn assign(
        &mut self,
        target: &Reference,
        value: Value,
        at: Span,
        span: Span,
    ) -> Built<()> {
        if self.unused.is_open {
            return Ok(());
        }
        let object = &self.objects[target.object];
        let (is_signal, Some(slot)) = (object.class == Class::Signal, object.slot) else {
            return self.assign_constant(target, value, at);
        };
        self.need_logic()?;
        if target.ty.width == 0 {
            return Ok(());
        }
        self.frame.has_effects |= self.build.design.variable(slot).kind != ir::VariableKind::Local;
        let fits =
            |known| target.ty.range().is_some_and(|range| range.contains(known)) && !value.is_metalogical();
        let known = value
            .constant()
            .filter(|_| !is_signal && target.steps.is_empty() && value.int().is_some_and(fits))
            .cloned();
        let (places, value) = (self.target(target, at)?, self.bits(value)?);
        self.followed.extend(known.is_some().then_some(target.object));
        self.objects[target.object].known = known;
        self.emit(StmtKind::Assign { target: places, value, blocking: !is_signal }, span)
    }

    fn assign_constant(&mut self, target: &Reference, value: Value, at: Span) -> Built<()> {
        let frame = &self.frame;
        let is_certain = frame.branches == 0
            && (frame.is_call || self.clocks.is_none())
            && !frame.landings.iter().any(|landing| landing.is_used);
        let is_fixed = target.steps.iter().all(
            |step| !matches!(&step.kind, StepKind::Element(at) | StepKind::Slice(at) if at.int().is_none()),
        );
        let ty = self.objects[target.object].ty.clone();
        match value.constant() {
            _ if ty.width == 0 && ty.is_hardware() => {}
            Some(known) if is_certain && is_fixed && self.objects[target.object].class != Class::Signal => {
                self.store(target, known.clone())
            }
            _ => return self.need_logic().and_then(|()| self.not_hardware(&ty, at)),
        }
        Ok(())
    }

    pub(super) fn temporary(&mut self, name: &Name, ty: &Type) -> ir::VarId {
        let kind =
            if self.frame.locals.is_some() { ir::VariableKind::Local } else { ir::VariableKind::Hidden };
        let slot = self.add_variable(self.path_to(&name.text), name, ty, kind);
        self.frame.locals.iter_mut().for_each(|locals| locals.push(slot));
        slot
    }

    /// A variable of a subprogram.
    pub(in crate::elaborate) fn local(&mut self, name: &Name, start: Value) -> Built<Reference> {
        let ty = start.ty.clone();
        match start.constant() {
            Some(known) if self.frame.is_constant || ty.width == 0 || !ty.is_hardware() => {
                Ok(self.add_object(name, Class::Variable, &ty, None, Some(known.clone())))
            }
            _ => {
                self.need_logic()?;
                let slot = self.temporary(name, &ty);
                let variable = self.add_object(name, Class::Variable, &ty, Some(slot), None);
                self.assign(&variable, start, name.span, name.span).map(|()| variable)
            }
        }
    }

    /// A value as it is now, whatever is assigned later.
    pub(in crate::elaborate) fn hold(&mut self, name: &Name, value: Value) -> Built<Value> {
        if value.constant().is_some() {
            return Ok(value);
        }
        self.local(name, value).and_then(|variable| self.read(&variable, name.span))
    }
}
