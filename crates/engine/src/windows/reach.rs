//! Finds how far a window goes: up to the first failed guard or prediction, or the first calm cluster that moves.

use super::column::{LANES, blocks_of};
use super::dense::Dense;
use super::shape::{FOREVER, Lane};
use super::{Cause, USUAL_LANES, Windows};
use crate::design::State;

/// The end of a window, as far as the checks have been asked.
struct Reach<'a> {
    end: Lane,
    cause: Cause,
    fired: &'a mut Vec<usize>,
}

impl Reach<'_> {
    #[inline]
    fn ask(&mut self, dense: &mut Dense, index: usize, from: Lane, eager: bool) {
        let check = &dense.plan.checks[index];
        let Some(lane) = dense.first_set(check.net, from, self.end, eager) else { return };
        if check.is_guard || lane + 1 < self.end {
            self.fired.clear();
        }
        (self.end, self.cause) =
            if check.is_guard { (lane, Cause::Guard) } else { (lane + 1, Cause::Length) };
        self.fired.extend((!check.is_guard).then_some(index));
    }
}

impl Windows {
    /// Starts the calm clusters that change in the first step, and returns whether there were any.
    pub(super) fn stir_clusters(&mut self, state: &mut State) -> bool {
        let (plan, from) = (&self.plan, self.values.from);
        for index in 0..plan.clusters.len() {
            if let Some(restless) = self.values.dozing(plan, index) {
                let mut dense = Dense { plan, values: &mut self.values, state, depth: 0 };
                if dense.value(restless, from) != 0 {
                    // Loops that were run to find this out took the cluster to be calm.
                    (0..plan.clusters.len()).for_each(|other| dense.settle_cluster(other, from));
                    self.values.stir_cluster(plan, index, state);
                    return true;
                }
            }
        }
        false
    }

    /// The end of the window, at most `limit`, and what lies there.
    pub(super) fn reach(&mut self, state: &mut State, limit: Lane) -> (Lane, Cause) {
        let (plan, from) = (&self.plan, self.values.from);
        let check_net = |check: usize| plan.checks[check].net;
        let breaker = self.breaker.filter(|&check| !self.values.is_covered(plan, check));
        let expected = breaker.map_or(0, |check| self.values.shape(check_net(check)).stays(0));
        let dense_end = if (from..LANES - 1).contains(&expected) { expected + 1 } else { 0 };
        let dense_end = dense_end.max(from + USUAL_LANES).min(LANES - 1);
        let mut dense = Dense { plan, values: &mut self.values, state, depth: 0 };
        let horizon = if dense.values.lagging.is_empty() { dense.horizon(dense_end) } else { from + 1 };
        let (mut end, mut cause) = (limit.min(horizon), Cause::Length);
        self.fired.clear();

        for index in 0..plan.clusters.len() {
            let restless = dense.values.dozing(plan, index);
            if let Some(lane) = restless.and_then(|restless| dense.first_set(restless, from, end, true)) {
                (end, cause) = (lane, Cause::Stir);
            }
        }
        let mut reach = Reach { end, cause, fired: &mut self.fired };
        breaker.into_iter().for_each(|check| reach.ask(&mut dense, check, from, false));
        let mut next = 0;
        while let Some(check) = dense.values.live_checks.next(next) {
            if dense.values.shape(check_net(check)).stays(0) == FOREVER
                || dense.values.is_covered(plan, check)
            {
                dense.values.live_checks.put(check, false);
            } else if Some(check) != breaker {
                reach.ask(&mut dense, check, from, true);
            }
            next = check + 1;
        }
        for (index, cluster) in plan.clusters.iter().enumerate() {
            let Some(lane) = dense.first_alarm(index, reach.end) else { continue };
            dense.values.tally.counts.alarms += 1;
            for &check in &cluster.checks {
                dense.values.wake(plan, check_net(check), dense.state, reach.end);
                reach.ask(&mut dense, check, lane, false);
            }
        }
        (reach.end, reach.cause)
    }

    pub(super) fn compute_taps(&mut self, state: &mut State, end: Lane) {
        let mut dense = Dense { plan: &self.plan, values: &mut self.values, state, depth: 0 };
        for tap in self.plan.taps.iter().flatten() {
            if dense.values.shape(tap.net).until < end {
                dense.need(tap.net, blocks_of(dense.values.from, end));
            }
        }
    }
}

impl Dense<'_> {
    /// How far shapes alone can take the window, or `dense_end` if that is further, but no further than a timer allows.
    fn horizon(&mut self, dense_end: Lane) -> Lane {
        let (plan, values) = (self.plan, &*self.values);
        let checks = values.live_checks.iter().map(|check| values.shape(plan.checks[check].net).stays(0));
        let taps = plan.taps.iter().flatten().map(|tap| values.shape(tap.net).until);
        let delayed = values.flowing.iter().map(|index| values.shape(plan.delayed[index].net).until - 1);
        let dozing = (0..plan.clusters.len()).filter_map(|index| values.dozing(plan, index));
        let dozing = dozing.map(|restless| values.shape(restless).stays(0));
        let least = |least: Lane, reach| (reach > dense_end).then(|| least.min(reach));
        let of_shapes = checks.chain(dozing).chain(taps).chain(delayed).try_fold(FOREVER, least);
        let mut clusters = (0..plan.clusters.len()).map(|index| self.cluster_horizon(index));
        let of_all = of_shapes.and_then(|reach| clusters.try_fold(reach, least));
        of_all.unwrap_or(dense_end).min(self.values.timers.horizon())
    }
}
