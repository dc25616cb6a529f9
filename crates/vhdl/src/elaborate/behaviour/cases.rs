//! `case`, `with ... select` and `case ... generate`.

use netlist::Bits;
use process::{self as ir, Pattern, StmtKind};
use rustc_hash::FxHashSet;
use source::Span;
use source::codes::vhdl::{INCOMPLETE_CASE, NEVER_MATCHES};

use super::Flow;
use crate::elaborate::types::{Base, Range, Type, logic};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Expr, ExprKind, Statement};

pub(super) enum Choice {
    Value(Const),
    Range(Range),
    Others,
}

/// What the choices of one `case` cover.
#[derive(Default)]
struct Coverage {
    ranges: Vec<Range>,
    arrays: FxHashSet<Bits>,
}

impl Coverage {
    fn add(&mut self, choice: &Choice, ty: &Type) {
        match choice {
            Choice::Value(Const::Int(value)) => self.ranges.push(Range::up(*value, *value)),
            Choice::Range(range) if range.length() > 0 => self.ranges.push(*range),
            Choice::Value(array) if !array.is_metalogical(ty) => _ = self.arrays.insert(array.bits(ty)),
            _ => {}
        }
    }

    /// The values of a subtype that have no choice, for a message. Wires carry only 0 and 1.
    fn missing(mut self, ty: &Type) -> Option<String> {
        let Some(all) = ty.range().filter(|_| ty.is_discrete()) else {
            return (ty.width >= 32 || (self.arrays.len() as u64) < 1 << ty.width)
                .then(|| "some values".into());
        };
        let all = if ty.base == Base::Logic { Range::up(logic::ZERO, logic::ZERO + 1) } else { all };
        self.ranges.sort_unstable_by_key(|range| range.low());
        let (mut next, mut gaps) = (i128::from(all.low()), Vec::new());
        let end = i128::from(all.high()) + 1;
        let covered = self.ranges.iter().map(|range| (i128::from(range.low()), i128::from(range.high())));
        for (low, high) in covered.chain([(end, end)]) {
            let (first, last) = (next as i64, (low.min(end) - 1) as i64);
            match low.min(end) - next {
                ..=0 => {}
                1 => gaps.push(ty.image(first)),
                _ => gaps.push(format!("{} to {}", ty.image(first), ty.image(last))),
            }
            next = next.max(high + 1);
        }
        (!gaps.is_empty()).then(|| source::some_of(&gaps))
    }
}

impl<'a> Elaborator<'a> {
    pub(super) fn choice(&mut self, choice: &'a Expr, ty: &Type) -> Built<Choice> {
        if matches!(choice.kind, ExprKind::Others) {
            Ok(Choice::Others)
        } else if self.is_range(choice) {
            Ok(Choice::Range(self.range(choice, Some(ty))?.0))
        } else if ty.base == Base::Integer {
            self.constant_as(choice, &self.standard.long.clone()).map(Choice::Value)
        } else {
            self.constant_as(choice, ty).map(Choice::Value)
        }
    }

    /// The arm that a known subject chooses.
    pub(in crate::elaborate) fn chosen<T>(
        &mut self,
        subject: &Value,
        arms: &'a [(Vec<Expr>, T)],
        is_matching: bool,
    ) -> Built<Option<&'a T>> {
        let (known, ty) = (self.need_constant(subject.clone())?, &subject.ty);
        for (choices, body) in arms {
            for choice in choices {
                let is_it = match self.choice(choice, ty)? {
                    Choice::Value(value) if is_matching => {
                        self.matches(subject.clone(), Value::known(value, ty, choice.span), choice.span)?
                            .level()
                            == Some(true)
                    }
                    // A bit that has no value yet reads 0 on the board.
                    Choice::Value(value) if subject.is_metalogical() && !value.is_metalogical(ty) => {
                        value.bits(ty) == known.bits(ty)
                    }
                    Choice::Value(value) => value == known,
                    Choice::Range(range) => range.contains(known.int()),
                    Choice::Others => true,
                };
                if is_it {
                    return Ok(Some(body));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn case(
        &mut self,
        subject: &'a Expr,
        arms: &'a [(Vec<Expr>, Vec<Statement>)],
        is_matching: bool,
        span: Span,
    ) -> Built<Flow> {
        let subject = self.value(subject)?;
        if subject.constant().is_some() {
            let body = self.chosen(&subject, arms, is_matching)?;
            self.check_unused(span, |this| this.check_arms(&subject.ty, arms));
            return self.statements(body.into_iter().flatten());
        }
        let (ty, subject) = (subject.ty.clone(), self.bits(subject)?);
        let mut case = ir::Case { subject, arms: Vec::new(), default: None, full: false };
        let mut covered = Coverage::default();
        self.all(arms, |this, (choices, body)| {
            let (mut patterns, mut is_default) = (Vec::with_capacity(choices.len()), false);
            for syntax in choices {
                match this.choice(syntax, &ty)? {
                    Choice::Others => is_default = true,
                    choice => {
                        covered.add(&choice, &ty);
                        patterns.extend(this.pattern(choice, &ty, is_matching, syntax.span));
                    }
                }
            }
            let body = this.branch(span, |this| this.statements(body))?;
            if is_default {
                case.default.get_or_insert(body);
            } else {
                case.arms.push(ir::Arm { patterns, body });
            }
            Ok(())
        })?;
        match (&case.default, covered.missing(&ty)) {
            (None, Some(missing)) if !is_matching => {
                let help = "add the missing choices, or `when others =>`";
                return self.fail(&INCOMPLETE_CASE, span, format!("this has no choice for {missing}"), help);
            }
            // `when others => null` is then only for the codes that no literal has.
            (Some(default), None) if default.is_empty() && matches!(ty.base, Base::Declared(_)) => {
                case.default = None
            }
            _ => {}
        }
        case.full = case.default.is_none();
        self.emit(StmtKind::Case(case.into()), span).map(|()| None)
    }

    /// None if no wires can match it.
    fn pattern(&mut self, choice: Choice, ty: &Type, is_matching: bool, span: Span) -> Option<Pattern> {
        let width = ty.width as u32;
        match choice {
            Choice::Value(value) if value.is_metalogical(ty) => {
                let (care, levels) =
                    (value.mask(ty, |at| at != logic::ANY), value.mask(ty, |at| logic::level(at).is_some()));
                if care == levels && !is_matching {
                    let fault = NEVER_MATCHES.at(span, "in a plain `case`, `-` matches neither 0 nor 1");
                    self.report(fault.help("write `case?`, or use `std_match` in an `if`"));
                }
                (care == levels && is_matching).then(|| Pattern::Masked { value: value.bits(ty), care })
            }
            Choice::Value(Const::Int(value))
                if ty.base == Base::Integer && !ty.capacity().contains(value) =>
            {
                None
            }
            Choice::Value(value) => Some(Pattern::Value(ir::Expr::constant(value.bits(ty), span))),
            Choice::Range(range) => {
                let shift = if ty.base == Base::Logic { logic::ZERO } else { 0 };
                let (low, high) = (
                    (range.low() - shift).max(ty.capacity().low()),
                    (range.high() - shift).min(ty.capacity().high()),
                );
                let bounds = [ir::Expr::number(width, low, span), ir::Expr::number(width, high, span)].into();
                (low <= high).then_some(Pattern::Range { bounds, signed: ty.is_signed() })
            }
            Choice::Others => None,
        }
    }
}
