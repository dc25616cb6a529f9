//! How the front ends count their work, and report the faults of a design.

use std::fmt::Display;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use source::limits::{ERRORS, STEPS, exceeded};
use source::{Code, Diagnostic, Span, has_errors};

use crate::Build;

/// The work that has gone into a design. Each instance of another language has a front end of its own, so the counts
/// that [`source::limits`] bounds are kept here.
#[derive(Clone, Debug, Default)]
pub struct Spent {
    pub steps: u64,
    pub scopes: usize,
    pub vhdl_constant_steps: u64,
    /// A limit has been reported, and all further work fails at once.
    pub is_over: bool,
    pub(crate) constant_steps: Arc<AtomicU64>,
    /// The constant that used up those steps. The later ones are not to blame.
    pub(crate) overrun: OnceLock<Diagnostic>,
}

/// Work has stopped, and any fault that stopped it has been reported.
#[derive(Clone, Copy, Debug)]
pub struct Failed;

pub type Built<T> = Result<T, Failed>;

/// What has been reported about a design.
#[derive(Default)]
pub struct Faults {
    reported: FxHashSet<(&'static str, Span)>,
    pub errors: usize,
}

impl Faults {
    pub fn contains(&self, diagnostic: &Diagnostic) -> bool {
        self.reported.contains(&(diagnostic.code.name, diagnostic.span))
    }
}

/// The elaborator of one language.
pub trait FrontEnd<'a>: Sized {
    fn ledger(&mut self) -> (&mut Faults, &mut Build<'a>);

    /// The error for a construct that it does not build.
    fn refusal(span: Span, what: &str) -> Diagnostic;

    /// Whether the faults that follow one would, just now, only be its echoes.
    fn stops_at_first_fault(&self) -> bool {
        false
    }

    /// A fault in a module is reported once, however many instances it has.
    fn report(&mut self, diagnostic: Diagnostic) -> Failed {
        let (faults, build) = self.ledger();
        let is_new =
            diagnostic.span == Span::NONE || faults.reported.insert((diagnostic.code.name, diagnostic.span));
        if is_new && faults.errors < ERRORS {
            faults.errors += usize::from(diagnostic.is_error());
            build.diagnostics.push(diagnostic);
        }
        Failed
    }

    fn fail<T>(
        &mut self,
        code: &'static Code,
        span: Span,
        message: impl Into<String>,
        help: &str,
    ) -> Built<T> {
        Err(self.report(code.at(span, message).help(help)))
    }

    fn unsupported<T>(&mut self, span: Span, what: &str) -> Built<T> {
        Err(self.report(Self::refusal(span, what)))
    }

    /// Refuses one thing that is past a limit.
    fn past_limit<T>(&mut self, span: Span, what: &str, limit: impl Display) -> Built<T> {
        Err(self.report(exceeded(span, what, limit)))
    }

    /// The same, and all further work fails at once.
    fn give_up<T>(&mut self, span: Span, what: &str, limit: impl Display) -> Built<T> {
        let failed = self.past_limit(span, what, limit);
        let (faults, build) = self.ledger();
        (faults.errors, build.design.spent.is_over) = (ERRORS, true);
        failed
    }

    fn must_stop(&mut self) -> bool {
        let (faults, build) = self.ledger();
        faults.errors >= ERRORS || build.design.spent.is_over
    }

    /// Fails if a [`Foreign`](crate::Foreign) has added an error to the `known` diagnostics.
    fn check_foreign(&mut self, known: usize) -> Built<()> {
        let (faults, build) = self.ledger();
        let has_failed = has_errors(&build.diagnostics[known..]) || build.design.spent.is_over;
        faults.errors += usize::from(has_failed);
        if has_failed { Err(Failed) } else { Ok(()) }
    }

    /// Counts work, in steps of about one operand.
    fn spend(&mut self, steps: u64, span: Span) -> Built<()> {
        if self.must_stop() {
            return Err(Failed);
        }
        let spent = &mut self.ledger().1.design.spent;
        spent.steps += steps;
        if spent.steps > STEPS {
            return self.give_up(span, "the design has too many operands, statements and words", STEPS);
        }
        Ok(())
    }

    /// Does `each` for all of `items` even after a fault, so that every one is reported.
    fn all<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut each: impl FnMut(&mut Self, I) -> Built<T>,
    ) -> Built<Vec<T>> {
        let items = items.into_iter();
        let mut results = Ok(Vec::with_capacity(items.size_hint().0));
        for item in items {
            match (each(self, item), &mut results) {
                (Ok(result), Ok(results)) => results.push(result),
                _ if self.stops_at_first_fault() || self.must_stop() => return Err(Failed),
                _ => results = Err(Failed),
            }
        }
        results
    }
}
