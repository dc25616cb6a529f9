//! Code that constants switch off, and subprograms that nothing calls. It makes no hardware, but the vendors' tools
//! refuse a wrong name or type in it all the same.
//!
//! Whatever may hold such code is gone through once, on trial: every branch and one round of each loop, with no call
//! or instance entered and nothing kept. Lengths, bounds and values mean nothing there, so their faults are dropped.

use process::front_end::{Faults, Spent};
use rustc_hash::FxHashSet;
use source::codes::vhdl::{DUPLICATE_NAME, NOT_ASSIGNABLE, TYPE_MISMATCH, UNKNOWN_NAME, UNUSED_CODE};
use source::{Diagnostic, Span};

use super::Clocks;
use crate::elaborate::names::Meaning;
use crate::elaborate::types::{Array, Range, Shape, Type};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::limits;
use crate::syntax::{
    Body, Class, Declaration, Expr, ExprKind, Item, ItemKind, Mode, Name, Region, Routine, Scheme, Statement,
    StatementKind,
};

/// The elements of an array whose bounds would come from a call.
const ANY_LENGTH: u64 = 32;

#[derive(Default)]
pub struct Unused {
    /// A trial is going on.
    pub is_open: bool,
    tried: FxHashSet<Span>,
    /// Of the function on trial.
    result: Option<Type>,
    faults: Vec<Diagnostic>,
    /// The trials have as many steps as the design, and when those are spent they just find nothing more.
    spent: Spent,
}

fn with_any_bounds(ty: &Type) -> Type {
    let Some(array) = ty.array().filter(|_| !ty.is_bounded()) else { return ty.clone() };
    let own = array.index.range().map(|all| all.with_length(ANY_LENGTH.min(all.length())));
    let range =
        if array.is_vector { array.range.or(Some(Range::down(ANY_LENGTH))) } else { array.range.or(own) };
    ty.reshaped(Shape::Array(Array { range, element: with_any_bounds(&array.element), ..array.clone() }))
}

impl<'a> Elaborator<'a> {
    /// Does `check` on trial, unless the code at `span` has been tried. A subprogram is tried as a whole, where
    /// it is declared.
    pub(in crate::elaborate) fn check_unused(&mut self, span: Span, check: impl FnOnce(&mut Self)) {
        if self.unused.is_open || self.frame.is_call || !self.unused.tried.insert(span) {
            return;
        }
        let design = &self.build.design;
        let (variables, functions, known) =
            (design.variables.len(), design.functions.len(), self.build.diagnostics.len());
        let (frame, faults) = (std::mem::take(&mut self.frame), std::mem::take(&mut self.faults));
        let (clocks, needs_logic) = (self.clocks.replace(Clocks::default()), self.needs_logic);
        let tables = std::mem::take(&mut self.tables);
        std::mem::swap(&mut self.build.design.spent, &mut self.unused.spent);
        self.unused.is_open = true;

        self.scoped(self.scope, check);

        self.unused.is_open = false;
        std::mem::swap(&mut self.build.design.spent, &mut self.unused.spent);
        (self.frame, self.faults, self.clocks) = (frame, faults, clocks);
        (self.needs_logic, self.tables) = (needs_logic, tables);
        self.build.design.variables.truncate(variables);
        self.build.design.functions.truncate(functions);
        let holds_always = |fault: &Diagnostic| {
            [&UNKNOWN_NAME, &TYPE_MISMATCH, &NOT_ASSIGNABLE, &DUPLICATE_NAME].contains(&fault.code)
        };
        self.unused.faults.extend(self.build.diagnostics.drain(known..).filter(holds_always));
        self.unused.faults.truncate(limits::ERRORS);
    }

    /// For a design that has no error, so that all that the trials found lies in unused code.
    pub(in crate::elaborate) fn report_unused(&mut self) {
        let faults = std::mem::take(&mut self.unused.faults);
        for fault in faults.into_iter().filter(|_| self.faults.errors == 0).collect::<Vec<_>>() {
            let note = "the design does not use this code, but the vendor's tool checks it too";
            let fault = Diagnostic { code: &UNUSED_CODE, severity: UNUSED_CODE.severity, ..fault };
            let span = fault.span;
            self.report(fault.label(span, note));
        }
    }

    pub(super) fn any_value(&mut self, ty: &Type, span: Span) -> Built<Value> {
        let ty = self.checked(with_any_bounds(ty), span)?;
        self.spend_on_constants(ty.width / 16, span)?;
        // 1 is a divisor, a length and an index.
        let value = match ty.range() {
            Some(range) if matches!(ty.shape, Shape::Integer(_)) && range.contains(1) => Const::Int(1),
            _ => Const::default_of(&ty, true),
        };
        Ok(Value::known(value, &ty, span))
    }

    /// One fault, or many that are dropped, must not hide the next.
    fn attempt<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Built<T>) -> Option<T> {
        self.faults = Faults::default();
        self.nested(span, inner).ok()
    }

    pub(in crate::elaborate) fn check_routines(&mut self, declarations: &'a [Declaration]) {
        for declaration in declarations {
            let Declaration::Routine(routine @ Routine { body: Some(body), .. }) = declaration else {
                continue;
            };
            let check = |this: &mut Self| {
                _ = this.attempt(routine.name.span, |this| this.check_routine(routine, body))
            };
            if self.unused.is_open {
                self.scoped(self.scope, check)
            } else {
                self.check_unused(routine.name.span, check)
            }
        }
    }

    fn check_routine(&mut self, routine: &'a Routine, body: &'a Body) -> Built<()> {
        for parameter in &routine.parameters {
            let (name, class) = (&parameter.name, parameter.class);
            let value = self.subtype(&parameter.subtype).and_then(|ty| self.any_value(&ty, name.span));
            let meaning = value.map(|value| match (class, parameter.mode) {
                (Class::Constant, Mode::In) => value.into(),
                _ => {
                    Meaning::Object(self.add_object(name, class, &value.ty, None, value.constant().cloned()))
                }
            });
            _ = self.bind(name, meaning);
        }
        let result = routine.result.as_ref().map(|result| self.mark(result)).transpose()?;
        let outer = std::mem::replace(&mut self.unused.result, result);
        self.scoped(self.scope, |this| this.check_body(body));
        self.unused.result = outer;
        Ok(())
    }

    /// Whether the names after them can be trusted. A trial opens no package.
    fn check_declarations(&mut self, declarations: &'a [Declaration]) -> bool {
        for declaration in declarations {
            self.faults = Faults::default();
            let has_failed = self.declare([declaration]).is_err();
            if has_failed && matches!(declaration, Declaration::Use(_) | Declaration::Unsupported(..)) {
                return false;
            }
        }
        self.check_routines(declarations);
        true
    }

    fn check_body(&mut self, body: &'a Body) {
        if self.check_declarations(&body.declarations) {
            self.check_statements(&body.statements);
        }
    }

    fn check_condition(&mut self, condition: Option<&'a Expr>) {
        condition.and_then(|condition| self.attempt(condition.span, |this| this.condition(condition)));
    }

    pub(super) fn check_branches(
        &mut self,
        branches: &'a [(Expr, Vec<Statement>)],
        otherwise: &'a [Statement],
    ) {
        for (condition, body) in branches {
            self.check_condition(Some(condition));
            self.check_statements(body);
        }
        self.check_statements(otherwise);
    }

    pub(super) fn check_arms(&mut self, ty: &Type, arms: &'a [(Vec<Expr>, Vec<Statement>)]) {
        for (choices, body) in arms {
            choices.iter().for_each(|choice| _ = self.attempt(choice.span, |this| this.choice(choice, ty)));
            self.check_statements(body);
        }
    }

    /// Does `inner` with a loop's counter at its first value.
    fn check_round(&mut self, counter: &Name, range: &'a Expr, inner: impl FnOnce(&mut Self)) {
        let first = self.attempt(range.span, |this| match &range.kind {
            ExprKind::Range { bounds, .. } => this.bounds(bounds, None).map(|[left, _]| left),
            _ => this.range(range, None).map(|(range, ty)| Value::of_int(range.left, &ty, counter.span)),
        });
        self.scoped(self.scope, |this| {
            _ = this.bind(counter, first.map(Meaning::from).ok_or(Failed));
            this.scoped(this.scope, inner);
        });
    }

    pub(super) fn check_statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            if !matches!(statement.kind, StatementKind::Assign { .. }) {
                self.unused.tried.insert(statement.span);
            }
            self.attempt(statement.span, |this| this.check_statement(statement));
        }
    }

    fn check_statement(&mut self, statement: &'a Statement) -> Built<()> {
        match &statement.kind {
            StatementKind::Assign { target, value, is_signal } if target.first_name().is_some() => {
                let ty = self.assignable(target, *is_signal)?.ty;
                self.value_as(value, &ty)?;
            }
            StatementKind::If(branches, otherwise) => self.check_branches(branches, otherwise),
            StatementKind::Case { subject, arms, .. } => {
                let ty = self.value(subject)?.ty;
                self.check_arms(&ty, arms);
            }
            StatementKind::Loop(Scheme::For(counter, range), body) => {
                self.check_round(counter, range, |this| this.check_statements(body));
            }
            StatementKind::Loop(scheme, body) => {
                self.check_condition(if let Scheme::While(condition) = scheme {
                    Some(condition)
                } else {
                    None
                });
                self.check_statements(body);
            }
            StatementKind::Leave { condition, .. } | StatementKind::Wait { until: condition, .. } => {
                self.check_condition(condition.as_ref());
            }
            StatementKind::Return(Some(value)) if let Some(ty) = self.unused.result.clone() => {
                self.value_as(value, &ty)?;
            }
            StatementKind::Call(call)
                if !matches!(self.meaning_of_name(call), Some(Meaning::Component(..))) =>
            {
                self.call_procedure(call)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn meaning_of_name(&self, expr: &Expr) -> Option<&Meaning<'a>> {
        self.nearest(&expr.as_name()?.key)
    }

    fn check_region(&mut self, region: &'a Region) {
        self.scoped(self.scope, |this| {
            if this.check_declarations(&region.declarations) {
                region.items.iter().for_each(|item| this.check_item(item));
            }
        });
    }

    pub(in crate::elaborate) fn check_item(&mut self, item: &'a Item) {
        self.unused.tried.insert(item.span);
        self.attempt(item.span, |this| {
            match &item.kind {
                ItemKind::Process(_, body) => this.scoped(this.scope, |this| this.check_body(body)),
                ItemKind::Statement(statement) => this.check_statements(std::slice::from_ref(statement)),
                ItemKind::Instance(instance) => {
                    let actuals = instance.generics.iter().chain(&instance.ports).map(|given| &given.value);
                    for actual in actuals.filter(|actual| !matches!(actual.kind, ExprKind::Open)) {
                        this.attempt(actual.span, |this| this.meaning(actual, None));
                    }
                }
                ItemKind::Block(region) => this.check_region(region),
                ItemKind::For(counter, range, region) => {
                    this.check_round(counter, range, |this| this.check_region(region));
                }
                ItemKind::If(branches) => {
                    for (condition, region) in branches {
                        this.check_condition(condition.as_ref());
                        this.check_region(region);
                    }
                }
                ItemKind::Case(_, arms) => arms.iter().for_each(|(_, region)| this.check_region(region)),
                ItemKind::Unsupported(_) => {}
            }
            Ok(())
        });
    }
}
