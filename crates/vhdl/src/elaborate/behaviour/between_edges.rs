//! What a clocked process assigns where no edge guards it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use source::Span;
use source::codes::vhdl::{BAD_CLOCK, DEFAULT_BEFORE_EDGE};

use crate::elaborate::names::Reference;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Expr, Statement, StatementKind};

/// An assignment that is made at all times.
struct Always {
    span: Span,
    is_before_edge: bool,
    /// It is only the default of an edge that assigns the same bits.
    is_default: bool,
}

/// By the signal, and then by its bits.
#[derive(Default)]
pub(super) struct Outside(FxHashMap<usize, FxHashMap<Range<u64>, Always>>);

impl Outside {
    pub fn has_defaults(&self) -> bool {
        self.0.values().flat_map(|parts| parts.values()).any(|always| always.is_default)
    }
}

impl Elaborator<'_> {
    /// What follows the test of an edge in an `if` would act between the edges.
    pub(super) fn check_after_edge(&mut self, edge: Span, body: &[Statement]) -> Built<()> {
        let acts = |statement: &&Statement| match &statement.kind {
            StatementKind::Assign { target, value, .. } => !self.is_spelt_alike(target, value),
            kind => !matches!(kind, StatementKind::Null),
        };
        let Some(statement) = body.iter().find(acts) else { return Ok(()) };
        let fault = BAD_CLOCK
            .at(statement.span, "this would act whenever there is no clock edge, which no register can do");
        let help = "test a reset before the edge, and put all else inside the `if` of the edge";
        Err(self.report(fault.label(edge, "it is an alternative to this edge").help(help)))
    }

    /// Whether an assignment is to be left out of this pass through its process. One may only say that a register
    /// keeps its value between edges. One that is made at all times before the edge is the default of that edge.
    /// After the edge it leaves it nothing to do.
    pub(super) fn holds_outside_edge(
        &mut self,
        signal: &Reference,
        target: &Expr,
        value: &Expr,
    ) -> Built<bool> {
        let is_hold = self.edge_tests() > 0 && self.is_spelt_alike(target, value);
        let (bits, is_fixed) = signal.extent(&self.objects[signal.object].ty);
        let is_certain = self.frame.branches == 0 && is_fixed;
        let Some(clocks) = &mut self.clocks else { return Ok(false) };
        let parts = clocks.outside.0.entry(signal.object).or_default();
        if !clocks.is_under_edge {
            let (is_by_level, is_before_edge) = (clocks.active.is_none(), clocks.tests == 0);
            if is_by_level && is_before_edge && parts.get(&bits).is_some_and(|always| always.is_default) {
                return Ok(true);
            } else if is_certain && !is_hold && is_by_level {
                parts.insert(bits, Always { span: target.span, is_before_edge, is_default: false });
            }
            return Ok(is_hold && is_fixed);
        }
        let mut faults = Vec::new();
        for (own, always) in parts.iter_mut() {
            let covers = own.start <= bits.start && bits.end <= own.end;
            let overlaps = is_fixed && own.start < bits.end && bits.start < own.end;
            if always.is_before_edge && (covers || overlaps) {
                always.is_default = true;
                let warning =
                    DEFAULT_BEFORE_EDGE.at(always.span, "this takes effect only on the clock edge below it");
                let help = "move it inside the `if` of the edge: a simulator runs it at other times too";
                faults.push(warning.label(target.span, "this makes it a register").help(help));
            } else if covers && !always.is_before_edge {
                let message =
                    "this is assigned at all times, and also on a clock edge, which no register can do";
                let fault =
                    BAD_CLOCK.at(always.span, message).label(target.span, "assigned on the edge here");
                return Err(self.report(fault.help("move this inside the `if` of the edge")));
            }
        }
        let looked_at = parts.len() as u64;
        faults.sort_by_key(|fault| fault.span.start);
        faults.into_iter().for_each(|fault| _ = self.report(fault));
        self.work(looked_at, target.span).map(|()| false)
    }
}
