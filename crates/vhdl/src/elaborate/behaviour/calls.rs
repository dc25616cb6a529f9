//! Calls. A function is worked out if it can be, and is otherwise built anew for each call. A procedure is built
//! into its caller.

use process as ir;
use source::Span;
use source::codes::vhdl::{NOT_ASSIGNABLE, SYNTAX, TYPE_MISMATCH};

use super::overloads::{Argument, Match};
use super::{Flow, Frame, Leaves, Outcome};
use crate::elaborate::expr::Operand;
use crate::elaborate::names::{Meaning, Overload, Reference, StepKind};
use crate::elaborate::packages;
use crate::elaborate::types::Base;
use crate::elaborate::value::{Data, Value};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Class, Expr, ExprKind, Mode, Name, Object, Routine};

impl<'a> Elaborator<'a> {
    /// What each parameter stands for: an object of the caller's, or a value.
    fn parameters(
        &mut self,
        (routine, home, given): &Match<'a>,
        arguments: Vec<Argument<'a>>,
    ) -> Built<Vec<Meaning<'a>>> {
        let mut arguments: Vec<_> = arguments.into_iter().map(Some).collect();
        self.all(routine.parameters.iter().zip(given), |this, (parameter, given)| {
            let ty = this.within(*home, |this| this.subtype(&parameter.subtype))?;
            let Some(Argument { meaning, span, .. }) = given.and_then(|number| arguments[number].take())
            else {
                return this
                    .within(*home, |this| this.value_as(parameter.value.as_ref().ok_or(Failed)?, &ty))
                    .map(Meaning::from);
            };
            let is_shared =
                parameter.mode != Mode::In || matches!(parameter.class, Class::Signal | Class::File);
            match meaning {
                // A signal does not change during the call, so a large one need not be copied.
                Meaning::Object(reference)
                    if is_shared
                        || ty.array().is_some_and(|array| !array.is_vector)
                            && !this.is_starting
                            && this.objects[reference.object].class == Class::Signal
                            && reference.key().is_some() =>
                {
                    this.view(reference, &ty, span).map(Meaning::Object)
                }
                _ if parameter.mode != Mode::In => {
                    let message = format!(
                        "`{}` is an output, so this must be a signal or a variable",
                        parameter.name.text
                    );
                    this.fail(&NOT_ASSIGNABLE, span, message, "pass something that can be assigned")
                }
                _ => this
                    .operand_of(meaning, span)
                    .and_then(|operand| this.settle(operand, &ty))
                    .map(Meaning::from),
            }
        })
    }

    fn run(&mut self, routine: &'a Routine, span: Span) -> Built<Flow> {
        let body = routine.body.as_ref().ok_or(Failed)?;
        // Finding the routine and making its frame take as long as this many operands.
        self.spend_on_constants(8, span)?;
        self.nested(span, |this| {
            this.declare(&body.declarations)?;
            this.leavable(Leaves::Call, None, span, |this| this.statements(&body.statements))
        })
    }

    pub(super) fn function(
        &mut self,
        found: Match<'a>,
        arguments: Vec<Argument<'a>>,
        span: Span,
    ) -> Built<Value> {
        let parameters = self.parameters(&found, arguments)?;
        if self.unused.is_open {
            return self.any_result(&found, span);
        }
        let is_live = |meaning: &Meaning| matches!(meaning, Meaning::Operand(Operand::Value(value)) if value.constant().is_none());
        if !parameters.iter().any(is_live) {
            let attempt = self.evaluate(&found, parameters.clone(), true, span);
            if !std::mem::take(&mut self.needs_logic) {
                return attempt;
            }
        }
        self.evaluate(&found, parameters, false, span)
    }

    /// In code that is not used, only the type of a function's result matters.
    fn any_result(&mut self, &(routine, home, _): &Match<'a>, span: Span) -> Built<Value> {
        let ty = self.within(home, |this| this.mark(routine.result.as_ref().ok_or(Failed)?))?;
        self.any_value(&ty, span)
    }

    fn evaluate(
        &mut self,
        &(routine, home, _): &Match<'a>,
        parameters: Vec<Meaning<'a>>,
        is_constant: bool,
        span: Span,
    ) -> Built<Value> {
        let ty = self.within(home, |this| this.mark(routine.result.as_ref().ok_or(Failed)?))?;
        let (result, locals) = (Some(Outcome { ty, slot: None, last: None }), (!is_constant).then(Vec::new));
        let outer = std::mem::replace(
            &mut self.frame,
            Frame { is_constant, is_call: true, locals, result, ..Frame::default() },
        );
        let (mut inputs, mut arguments, mark) = (Vec::new(), Vec::new(), self.followed.len());
        let ran = self.scoped(home, |this| {
            for (parameter, mut meaning) in routine.parameters.iter().zip(parameters) {
                if let Meaning::Operand(Operand::Value(Value { ty, data: Data::Live(expr), .. })) =
                    &mut meaning
                {
                    inputs.push(this.temporary(&parameter.name, ty));
                    arguments.push(std::mem::replace(
                        expr,
                        this.build.design.read(inputs[inputs.len() - 1], span),
                    ));
                }
                this.define(&parameter.name, meaning);
            }
            this.run(routine, span)
        });
        self.forget(mark);
        let Frame { out: body, locals, result, has_effects, .. } = std::mem::replace(&mut self.frame, outer);
        ran?;
        self.frame.has_effects |= has_effects;
        let Some(Outcome { slot, last: Some(last), .. }) = result else {
            let message = format!("`{}` ends without a result", routine.name.text);
            return self.fail(&TYPE_MISMATCH, span, message, "end every path through it with `return`");
        };
        let has_one_return =
            !body.iter().any(|statement| matches!(statement.kind, ir::StmtKind::Labelled(..)));
        if is_constant || last.constant().is_some() && (slot.is_none() || has_one_return && !has_effects) {
            return Ok(Value { span, ..last });
        }
        let (name, locals) = (routine.name.text.to_string(), locals.unwrap_or_default());
        let function = self.build.design.add_function(ir::Function {
            name,
            span: routine.name.span,
            locals,
            inputs,
            result: slot,
            body,
        });
        let call = ir::ExprKind::Call(ir::Call { function, arguments, outputs: Vec::new() }.into());
        Ok(Value::live(ir::Expr::new(call, last.ty.width as u32, span), &last.ty))
    }

    pub(super) fn give_back(&mut self, value: Option<&'a Expr>, span: Span) -> Built<Flow> {
        let Some(landing) = self.frame.landings.iter().rposition(|landing| landing.kind == Leaves::Call)
        else {
            return self.fail(
                &SYNTAX,
                span,
                "`return` belongs in a subprogram",
                "in a process, put the rest under an `if`",
            );
        };
        let (ty, value) = match (&self.frame.result, value) {
            (Some(outcome), Some(value)) if landing == 0 => (outcome.ty.clone(), value),
            (outcome, None) if landing > 0 || outcome.is_none() => return Ok(Some(landing)),
            _ => {
                return self.fail(
                    &TYPE_MISMATCH,
                    span,
                    "a function returns a value, and a procedure none",
                    "add or remove the value",
                );
            }
        };
        let value = self.value_as(value, &ty)?;
        let mut slot = self.frame.result.as_ref().and_then(|outcome| outcome.slot);
        if !self.frame.is_constant
            && value.ty.width > 0
            && (value.ty.is_hardware() || self.frame.branches > 0)
        {
            let name = Name { key: "result".into(), text: "result".into(), span };
            let target =
                vec![ir::Place::whole(*slot.get_or_insert_with(|| self.temporary(&name, &value.ty)), span)];
            let bits = self.bits(value.clone())?;
            self.emit(ir::StmtKind::Assign { target, value: bits, blocking: true }, span)?;
        }
        // The first result gives its bounds to the others.
        self.frame.result = Some(Outcome { ty: value.ty.clone(), slot, last: Some(value) });
        Ok(Some(landing))
    }

    pub(super) fn call_procedure(&mut self, call: &'a Expr) -> Built<()> {
        let (callee, arguments) = match &call.kind {
            ExprKind::Apply(callee, arguments) => (&**callee, &arguments[..]),
            _ => (call, &[][..]),
        };
        let (Meaning::Overloads(overloads), Some(name)) = (self.meaning(callee, None)?, callee.last_name())
        else {
            let message = format!("`{}` is not a procedure", self.quote(callee.span));
            return self.fail(
                &TYPE_MISMATCH,
                call.span,
                message,
                "to assign it, write `<=` or `:=` and a value",
            );
        };
        let built_in = Self::built_in(&overloads);
        if built_in.is_some_and(packages::only_prints)
            && overloads.iter().all(|overload| matches!(overload, Overload::BuiltIn(_)))
        {
            return Ok(());
        }
        let arguments = self.arguments(arguments)?;
        if self.unused.is_open && built_in.is_some() {
            return Ok(());
        }
        let found = match (self.resolve(&overloads, &arguments, None, built_in.is_some())?, built_in) {
            (Some(found), _) => found,
            (None, Some(built_in)) => return self.built_in_procedure(built_in, arguments, call.span),
            (None, None) => return self.no_overload(name, &overloads, &arguments, false, call.span),
        };
        let (parameters, (routine, home, _)) = (self.parameters(&found, arguments)?, found);
        if self.unused.is_open {
            return Ok(());
        }
        let outer = std::mem::replace(&mut self.frame.is_call, true);
        let ran = self.scoped(home, |this| {
            let mut copies = Vec::new();
            for (parameter, meaning) in routine.parameters.iter().zip(parameters) {
                let meaning = match meaning {
                    Meaning::Operand(Operand::Value(value)) => this.hold(&parameter.name, value)?.into(),
                    Meaning::Object(actual) => {
                        let actual = this.pinned(&parameter.name, actual)?;
                        let copy = this.copy_for(parameter, &actual)?;
                        copies.extend(copy.clone().map(|copy| (copy, actual.clone())));
                        Meaning::Object(copy.unwrap_or(actual))
                    }
                    other => other,
                };
                this.define(&parameter.name, meaning);
            }
            this.run(routine, call.span)?;
            copies.into_iter().try_for_each(|(copy, actual)| {
                let value = this.read(&copy, call.span).and_then(|value| this.convert(value, &actual.ty))?;
                this.assign(&actual, value, call.span, call.span)
            })
        });
        self.frame.is_call = outer;
        ran
    }

    /// The part that an argument names at the call, whatever the procedure then does to its indices.
    fn pinned(&mut self, name: &Name, mut reference: Reference) -> Built<Reference> {
        for step in &mut reference.steps {
            if let StepKind::Element(index) | StepKind::Slice(index) = &mut step.kind {
                *index = self.hold(name, index.clone())?;
            }
        }
        Ok(reference)
    }

    /// An integer variable is passed as a copy, which has the parameter's range and not that of the argument.
    fn copy_for(&mut self, parameter: &'a Object, actual: &Reference) -> Built<Option<Reference>> {
        let is_signal = self.objects[actual.object].class == Class::Signal;
        if is_signal || parameter.mode == Mode::In || actual.ty.base != Base::Integer {
            return Ok(None);
        }
        let (ty, span) = (self.subtype(&parameter.subtype)?, parameter.name.span);
        let start = match self.read(actual, span)? {
            // An `out` parameter's argument need not lie in its range yet.
            value if value.int().is_some() => Value { ty, ..value },
            value => self.convert(value, &ty)?,
        };
        self.local(&parameter.name, start).map(Some)
    }
}
