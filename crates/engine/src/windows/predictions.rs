//! What each predicted register is expected to do, and which counter the frames line up with.

use netlist::cone;

use super::column::LANES;
use super::plan::Plan;
use crate::dag::Set;

#[derive(Clone, Copy, Default)]
struct Prediction {
    stride: u64,
    /// The step after its last miss, and by how much the register changed there.
    missed_at: Option<u64>,
    jump: u64,
    /// The number of nodes that depend on it, once that has been asked.
    weight: Option<usize>,
}

pub struct Predictions {
    all: Vec<Prediction>,
    /// Those with a stride.
    pub counting: Set,
    /// The counter whose wrapping starts a new frame.
    leader: Option<usize>,
}

/// What follows from a miss.
pub struct Miss {
    /// The steps since the one before.
    pub since: u64,
    pub starts_frame: bool,
}

impl Predictions {
    pub fn new(plan: &Plan) -> Predictions {
        let count = plan.predicted.len();
        Predictions { all: vec![Prediction::default(); count], counting: Set::new(count), leader: None }
    }

    pub fn stride(&self, index: usize) -> u64 {
        self.all[index].stride
    }

    /// Learns from a register that changed by `jump` in the step before `step`, and was not expected to.
    pub fn miss(&mut self, plan: &Plan, index: usize, step: u64, jump: u64) -> Miss {
        let prediction = &mut self.all[index];
        let since = prediction.missed_at.replace(step).map_or(u64::MAX, |at| step - at);
        let counted = prediction.stride != 0;
        let is_number = plan.nodes[plan.predicted[index].net.index()].width > 1;
        // One jump is a counter that wraps. The same jump twice running is a new stride.
        if jump == 0 || (since == 1 && jump == prediction.jump && is_number) {
            prediction.stride = jump;
            self.counting.put(index, jump != 0);
        }
        prediction.jump = jump;
        Miss { since, starts_frame: (counted || prediction.stride != 0) && self.leads(plan, index, step) }
    }

    /// A counter leads unless one that matters more has wrapped lately: a tone must not cut a scan line in two.
    fn leads(&mut self, plan: &Plan, index: usize, step: u64) -> bool {
        let is_recent =
            |&leader: &usize| self.all[leader].missed_at.is_some_and(|at| step - at <= LANES.into());
        let rival = self.leader.filter(|&leader| leader != index).filter(is_recent);
        let leads = rival.is_none_or(|rival| self.weight(plan, index) >= self.weight(plan, rival));
        if leads {
            self.leader = Some(index);
        }
        leads
    }

    fn weight(&mut self, plan: &Plan, index: usize) -> usize {
        *self.all[index].weight.get_or_insert_with(|| {
            let users = |net: netlist::Net| plan.fanout.of_nodes.of(net.index()).iter().copied();
            cone(plan.nodes.len(), [plan.predicted[index].net], users)
                .into_iter()
                .filter(|&inside| inside)
                .count()
        })
    }
}
