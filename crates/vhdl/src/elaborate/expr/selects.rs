//! What follows a name: a field, an index, a slice, the arguments of a call.

use source::Span;
use source::codes::vhdl::{BAD_SELECT, TYPE_MISMATCH, UNKNOWN_NAME};

use crate::elaborate::names::{Meaning, Step, StepKind};
use crate::elaborate::types::{Array, Base, Range, Shape, Type};
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Association, Expr, ExprKind, Name};

/// A sum of multiples of things that are not constant, each named by its text, and a constant.
#[derive(Default)]
struct Sum {
    terms: Vec<(String, i64)>,
    constant: i64,
}

impl<'a> Elaborator<'a> {
    pub(super) fn field(&mut self, prefix: &'a Expr, name: &Name, span: Span) -> Built<Meaning<'a>> {
        let whole = match self.argument(prefix, None)? {
            Meaning::Library(library) => return self.package(&library, name).map(Meaning::Package),
            Meaning::Package(package) => return self.member(package, name),
            whole => whole,
        };
        let (whole, ty) = self.typed(whole, prefix.span)?;
        if ty.base == Base::Line && &*name.key == "all" {
            let line = self.operand_of(whole, span).and_then(|line| self.alone(line))?;
            return self.convert(line, &self.standard.string.clone()).map(Meaning::from);
        }
        let number = self.field_number(&ty, name)?;
        let Shape::Record(fields) = &ty.shape else { return Err(Failed) };
        self.step(whole, Step { kind: StepKind::Field(number), ty: fields[number].1.clone() }, span)
    }

    pub(super) fn field_number(&mut self, ty: &Type, name: &Name) -> Built<usize> {
        let Shape::Record(fields) = &ty.shape else {
            return self.fail(
                &TYPE_MISMATCH,
                name.span,
                format!("{ty} is not a record"),
                "only a record has fields",
            );
        };
        fields.iter().position(|(field, _)| field.key == name.key).ok_or_else(|| {
            let fault = UNKNOWN_NAME.at(name.span, format!("{ty} has no field `{}`", name.text));
            let known = || fields.iter().map(|(field, _)| &*field.text);
            self.report(
                fault.help(format!("it has {}", source::some_of(known()))).suggest(&name.key, known()),
            )
        })
    }

    /// An object or a value, with its type.
    pub(super) fn typed(&mut self, meaning: Meaning<'a>, span: Span) -> Built<(Meaning<'a>, Type)> {
        if let Meaning::Object(reference) = &meaning
            && reference.ty.base != Base::Line
        {
            let ty = reference.ty.clone();
            return Ok((meaning, ty));
        }
        let value = self.operand_of(meaning, span).and_then(|operand| self.alone(operand))?;
        let ty = value.ty.clone();
        Ok((value.into(), ty))
    }

    fn step(&mut self, whole: Meaning<'a>, step: Step, span: Span) -> Built<Meaning<'a>> {
        match whole {
            Meaning::Object(reference) => Ok(Meaning::Object(reference.then(step))),
            Meaning::Operand(operand) => {
                self.alone(operand).and_then(|value| self.take(value, &step, span)).map(Meaning::from)
            }
            _ => Err(Failed),
        }
    }

    pub(super) fn apply(
        &mut self,
        prefix: &'a Expr,
        arguments: &'a [Association],
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Meaning<'a>> {
        let mut whole = match (self.meaning(prefix, None)?, prefix.last_name(), arguments) {
            (Meaning::Type(ty), _, [only]) => {
                return self.type_conversion(&ty, &only.value, span).map(Meaning::from);
            }
            (Meaning::Overloads(overloads), Some(name), _) if !Self::takes_nothing(&overloads) => {
                let arguments = self.arguments(arguments)?;
                return self.call_function(name, &overloads, arguments, hint, span).map(Meaning::Operand);
            }
            (Meaning::Overloads(_), ..) => self.argument(prefix, None)?,
            (whole, ..) => whole,
        };
        for argument in arguments {
            let ty;
            (whole, ty) = self.typed(whole, prefix.span)?;
            let Some(array) = ty.array().filter(|_| argument.choices.is_empty()) else {
                let message =
                    format!("`{}` is {ty}, which cannot be indexed like this", self.quote(prefix.span));
                return self.fail(
                    &TYPE_MISMATCH,
                    span,
                    message,
                    "only an array has elements, and it takes one index for each dimension",
                );
            };
            let step = if self.is_range(&argument.value) {
                self.slice(&argument.value, &ty, array)?
            } else {
                let index = self.index(&argument.value, array)?;
                self.check_index(&index, array.bounds());
                Step { kind: StepKind::Element(index), ty: array.element.clone() }
            };
            whole = self.step(whole, step, span)?;
        }
        Ok(whole)
    }

    pub(super) fn index(&mut self, index: &'a Expr, array: &Array) -> Built<Value> {
        let operand = self.operand(index, Some(&array.index))?;
        self.settle_loosely(operand, &array.index)
    }

    fn slice(&mut self, syntax: &'a Expr, ty: &Type, array: &Array) -> Built<Step> {
        let (own, span) = (array.bounds(), syntax.span);
        let (left, range) = match &syntax.kind {
            ExprKind::Range { bounds, ascending } => {
                let ([left, right], ascending) = (self.bounds(bounds, Some(&array.index))?, *ascending);
                let (first, last) = match left.int().zip(right.int()) {
                    Some(known) => known,
                    None => (own.left, own.left.saturating_add(self.distance(bounds, span)?)),
                };
                (left, Range { left: first, right: last, ascending })
            }
            _ => self.range(syntax, None).map(|(range, ty)| (Value::of_int(range.left, &ty, span), range))?,
        };
        if range.length() > 1 && range.ascending != own.ascending {
            let help = format!("write it with `{}`", if own.ascending { "to" } else { "downto" });
            return self.fail(&BAD_SELECT, span, format!("this runs against the array's `{own}`"), &help);
        } else if range.length() > 0 && !(own.contains(range.left) && own.contains(range.right)) {
            return self.fail(
                &BAD_SELECT,
                span,
                format!("`{range}` lies outside the array's `{own}`"),
                "check the bounds",
            );
        }
        Ok(Step { kind: StepKind::Slice(left), ty: ty.with_range(range) })
    }

    /// The right bound less the left, as in `4 * i + 3 downto 4 * i`.
    fn distance(&mut self, [left, right]: &'a [Expr; 2], span: Span) -> Built<i64> {
        let mut sum = Sum::default();
        self.add_up(right, 1, &mut sum)?;
        self.add_up(left, -1, &mut sum)?;
        if sum.terms.iter().all(|(_, factor)| *factor == 0) {
            return Ok(sum.constant);
        }
        let help = "keep the length fixed, as in `x(i + 3 downto i)`, or use a loop with an `if` inside";
        self.fail(
            &source::codes::process::NOT_CONSTANT,
            span,
            "the length of this slice is not constant",
            help,
        )
    }

    fn add_up(&mut self, expr: &'a Expr, factor: i64, sum: &mut Sum) -> Built<()> {
        if let Some(known) = self.value(expr)?.int() {
            sum.constant = sum.constant.wrapping_add(known.wrapping_mul(factor));
            return Ok(());
        }
        match &expr.kind {
            ExprKind::Unary("-", inner) => return self.add_up(inner, factor.wrapping_neg(), sum),
            ExprKind::Chain(first, rest)
                if rest.iter().all(|(operator, _)| matches!(*operator, "+" | "-")) =>
            {
                self.add_up(first, factor, sum)?;
                let signed = |operator| if operator == "-" { factor.wrapping_neg() } else { factor };
                return rest
                    .iter()
                    .try_for_each(|(operator, term)| self.add_up(term, signed(*operator), sum));
            }
            ExprKind::Chain(first, rest) if rest.iter().all(|(operator, _)| *operator == "*") => {
                let (mut product, mut unknown) = (factor, Vec::new());
                for term in std::iter::once(&**first).chain(rest.iter().map(|(_, term)| term)) {
                    match self.value(term)?.int() {
                        Some(known) => product = product.wrapping_mul(known),
                        None => unknown.push(term),
                    }
                }
                if let [only] = unknown[..] {
                    return self.add_up(only, product, sum);
                }
            }
            _ => {}
        }
        let text = self.spelling(expr);
        match sum.terms.iter_mut().find(|(known, _)| *known == text) {
            Some((_, total)) => *total = total.wrapping_add(factor),
            None => sum.terms.push((text, factor)),
        }
        Ok(())
    }

    pub(in crate::elaborate) fn is_spelt_alike(&self, a: &Expr, b: &Expr) -> bool {
        // Most differ in their first names already, which is far quicker to see.
        a.first_name().map(|name| &name.key) == b.first_name().map(|name| &name.key)
            && self.spelling(a) == self.spelling(b)
    }

    /// The text of an expression without its spaces, its letter case or the brackets around it.
    pub(in crate::elaborate) fn spelling(&self, expr: &Expr) -> String {
        let text = &self.build.sources.text(expr.span.file)[expr.span.range()];
        text.split_whitespace().collect::<String>().trim_matches(['(', ')']).to_lowercase()
    }
}
