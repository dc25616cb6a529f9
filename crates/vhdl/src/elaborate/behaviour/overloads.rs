//! Which of the subprograms of one name a call means.

use std::cmp::Reverse;

use source::Span;
use source::codes::vhdl::BAD_CONNECTION;

use crate::elaborate::expr::Operand;
use crate::elaborate::names::{Meaning, Overload, ScopeId};
use crate::elaborate::types::{Base, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Association, Expr, ExprKind, Name, Routine};

#[derive(Clone)]
pub struct Argument<'a> {
    pub formal: Option<&'a Name>,
    pub meaning: Meaning<'a>,
    pub span: Span,
}

/// A subprogram, the scope of its body, and the number of the argument that each parameter gets.
pub(super) type Match<'a> = (&'a Routine, ScopeId, Vec<Option<usize>>);

/// How well a subprogram suits a call.
struct Rank {
    /// Whether it gives what is wanted, and how many of its integers are of the very type of their arguments.
    score: (bool, usize),
    /// The types of those parameters.
    integers: Vec<String>,
}

/// All integer types are alike here, and only the name that they were declared by tells them apart.
fn integer_type(ty: &Type) -> &str {
    if matches!(&*ty.name, "natural" | "positive") { "integer" } else { &ty.name }
}

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn takes_nothing(overloads: &[Overload]) -> bool {
        overloads.iter().all(
            |overload| matches!(overload, Overload::Routine(routine, _) if routine.parameters.is_empty()),
        )
    }

    pub(in crate::elaborate) fn arguments(
        &mut self,
        arguments: &'a [Association],
    ) -> Built<Vec<Argument<'a>>> {
        self.all(
            arguments.iter().filter(|argument| !matches!(argument.value.kind, ExprKind::Open)),
            |this, argument| {
                let formal = match argument.choices.first() {
                    Some(formal) if formal.as_name().is_none() => {
                        return this.unsupported(formal.span, "giving a parameter in parts");
                    }
                    formal => formal.and_then(Expr::as_name),
                };
                Ok(Argument {
                    formal,
                    meaning: this.argument(&argument.value, None)?,
                    span: argument.value.span,
                })
            },
        )
    }

    /// The argument of each parameter, whatever their types.
    fn places(routine: &Routine, arguments: &[Argument]) -> Option<Vec<Option<usize>>> {
        let mut given = vec![None; routine.parameters.len()];
        for (number, argument) in arguments.iter().enumerate() {
            let named = |formal: &Name| {
                routine.parameters.iter().position(|parameter| parameter.name.key == formal.key)
            };
            given
                .get_mut(argument.formal.map_or(Some(number), named)?)?
                .replace(number)
                .is_none()
                .then_some(())?;
        }
        given
            .iter()
            .zip(&routine.parameters)
            .all(|(given, parameter)| given.is_some() || parameter.value.is_some())
            .then_some(given)
    }

    /// The nearest that takes these arguments and gives what is wanted, or else the nearest that takes them. With
    /// `is_strict` unset, a lone candidate is taken as it is, so that the fault shows at its argument.
    pub(super) fn resolve(
        &mut self,
        overloads: &[Overload<'a>],
        arguments: &[Argument<'a>],
        result: Option<Option<&Type>>,
        is_strict: bool,
    ) -> Built<Option<Match<'a>>> {
        let mut candidates: Vec<Match> = overloads
            .iter()
            .filter_map(|overload| match overload {
                Overload::Routine(routine, home)
                    if routine.result.is_some() == result.is_some() && routine.body.is_some() =>
                {
                    Some((*routine, *home, Self::places(routine, arguments)?))
                }
                _ => None,
            })
            .collect();
        if candidates.len() == 1 && !is_strict {
            return Ok(candidates.pop());
        }
        let mut ranked = Vec::new();
        for candidate in candidates {
            ranked.extend(self.rank(&candidate, arguments, result.flatten())?.map(|rank| (rank, candidate)));
        }
        let Some(at) = (0..ranked.len()).min_by_key(|&at| Reverse(ranked[at].0.score)) else {
            return Ok(None);
        };
        let (rank, best) = ranked.remove(at);
        let is_rival = |(other, (_, home, _)): &(Rank, Match)| {
            other.score == rank.score && *home == best.1 && other.integers != rank.integers
        };
        if let Some(argument) = arguments.first().filter(|_| ranked.iter().any(is_rival)) {
            return self
                .unsupported(argument.span, "choosing a subprogram by the integer type of an expression");
        }
        Ok(Some(best))
    }

    /// None if it does not take these arguments.
    fn rank(
        &mut self,
        (routine, home, given): &Match<'a>,
        arguments: &[Argument<'a>],
        hint: Option<&Type>,
    ) -> Built<Option<Rank>> {
        // While a package's constants are worked out, the types of its later subprograms are still to come.
        let type_of = |this: &mut Self, subtype: &'a Expr| {
            this.within(*home, |this| match subtype.first_name() {
                Some(name) if this.find(&name.key).is_none() => Ok(None),
                _ => this.mark(subtype).map(Some),
            })
        };
        let (mut alike, mut integers) = (0, Vec::new());
        for (parameter, given) in routine.parameters.iter().zip(given) {
            let Some(ty) = type_of(self, &parameter.subtype)? else { return Ok(None) };
            let own = match given.map(|number| &arguments[number].meaning) {
                None => continue,
                Some(Meaning::Object(reference)) if reference.ty.is_like(&ty) => Some(&reference.ty),
                Some(Meaning::Operand(operand)) if operand.fits(&ty) => operand.own_type(),
                _ => return Ok(None),
            };
            if ty.base == Base::Integer {
                alike += usize::from(own.is_some_and(|own| integer_type(own) == integer_type(&ty)));
                integers.push(integer_type(&ty).to_owned());
            }
        }
        let is_wanted = match (hint, &routine.result) {
            (Some(hint), Some(mark)) => type_of(self, mark)?.is_some_and(|ty| ty.is_like(hint)),
            _ => true,
        };
        Ok(Some(Rank { score: (is_wanted, alike), integers }))
    }

    pub(super) fn built_in(overloads: &[Overload]) -> Option<&'static str> {
        overloads
            .iter()
            .find_map(|overload| if let Overload::BuiltIn(name) = overload { Some(*name) } else { None })
    }

    pub(super) fn no_overload<T>(
        &mut self,
        name: &Name,
        overloads: &[Overload],
        arguments: &[Argument],
        is_function: bool,
        span: Span,
    ) -> Built<T> {
        let describe = |argument: &Argument| match &argument.meaning {
            Meaning::Object(reference) => reference.ty.to_string(),
            Meaning::Operand(operand) => self.describe(operand),
            _ => "something that is no value".into(),
        };
        let given = if arguments.is_empty() {
            "no arguments".into()
        } else {
            arguments.iter().map(describe).collect::<Vec<_>>().join(" and ")
        };
        let kind = if is_function { "function" } else { "procedure" };
        let mut fault =
            BAD_CONNECTION.at(span, format!("no {kind} `{}` with a body takes {given}", name.text));
        for overload in overloads.iter().take(4) {
            if let Overload::Routine(routine, _) = overload {
                fault = fault.label(routine.name.span, "declared here");
            }
        }
        Err(self.report(fault.help("check the number and the types of the arguments")))
    }

    pub(in crate::elaborate) fn call_function(
        &mut self,
        name: &Name,
        overloads: &[Overload<'a>],
        arguments: Vec<Argument<'a>>,
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        let built_in = Self::built_in(overloads);
        match (self.resolve(overloads, &arguments, Some(hint), built_in.is_some())?, built_in) {
            (Some(found), _) => self.function(found, arguments, span).map(Operand::Value),
            (None, Some(built_in)) => self.built_in_function(built_in, arguments, hint, span),
            (None, None) => self.no_overload(name, overloads, &arguments, true, span),
        }
    }

    /// The result of the design's own function for an operator, if it has one for these operands.
    pub(in crate::elaborate) fn overloaded_operator(
        &mut self,
        operator: &str,
        operands: &[&Operand<'a>],
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Option<Operand<'a>>> {
        let Some(Meaning::Overloads(overloads)) =
            self.overloaded.contains(operator).then(|| self.find(operator)).flatten()
        else {
            return Ok(None);
        };
        let argument = |operand: &&Operand<'a>| Argument {
            formal: None,
            meaning: Meaning::Operand((*operand).clone()),
            span: operand.span(),
        };
        let arguments: Vec<_> = operands.iter().map(argument).collect();
        let Some(found) = self.resolve(&overloads, &arguments, Some(hint), true)? else { return Ok(None) };
        self.function(found, arguments, span).map(|value| Some(value.into()))
    }
}
