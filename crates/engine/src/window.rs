//! A stretch of the probes' history, as parts are shown it.

use std::ops::Range;

use netlist::Net;

use crate::Time;
use crate::clocks::Timeline;
use crate::dag::set_bits;
use crate::domain::Domain;
use crate::fold::Tap;
use crate::windows::{BLOCK, Column, Lane, Open, Plan, Values};

/// The probes over `start()..end()`: anything from one clock edge to seconds, and often one scan line.
pub struct Window<'a> {
    span: Range<Time>,
    domains: &'a [Domain],
    /// The probes of the domains that have no open window.
    steady: &'a [u64],
}

/// One probe in an open window.
struct Lanes<'a> {
    /// Its origin is the lane that the values are from.
    steps: Timeline,
    /// The lanes that are shown.
    lanes: Range<Lane>,
    plan: &'a Plan,
    values: &'a Values,
    taps: &'a [Tap],
}

impl<'a> Window<'a> {
    pub(crate) fn new(span: Range<Time>, domains: &'a [Domain], steady: &'a [u64]) -> Self {
        Window { span, domains, steady }
    }

    /// The lanes of a probe, or its value if it is known to hold one.
    #[inline]
    fn history(&self, probe: usize) -> Result<Lanes<'a>, u64> {
        let mut open = self.domains.iter().filter_map(Domain::open_window);
        let windows = open.find(|windows| !windows.plan.taps[probe].is_empty()).ok_or(self.steady[probe])?;
        let (plan, values, Open { steps, end, .. }) = (&windows.plan, &windows.values, windows.open);
        let taps = &plan.taps[probe];
        let value = values.shape(taps[0].net).start;
        if taps.iter().all(|tap| values.shape(tap.net).stays(value) >= end) {
            return Err(value);
        }
        Ok(Lanes { steps, lanes: values.from..end, plan, values, taps })
    }

    #[inline]
    pub fn start(&self) -> Time {
        self.span.start
    }

    #[inline]
    pub fn end(&self) -> Time {
        self.span.end
    }

    /// The value of a probe that is known to hold one throughout. `None` does not prove that it changes.
    #[inline]
    pub fn constant(&self, probe: usize) -> Option<u64> {
        self.history(probe).err()
    }

    /// Calls `each` with the time and the value at the start, and then at every change.
    pub fn changes(&self, probe: usize, mut each: impl FnMut(Time, u64)) {
        match self.history(probe) {
            Ok(mut lanes) => {
                // The windows of another domain may cut this one into pieces, and after a new fold it may start in the past.
                if self.domains.len() > 1 || lanes.steps.time(1, 0) <= self.span.start {
                    let lane = |time| lanes.values.from + lanes.steps.locate(time).0 as Lane;
                    lanes.lanes = lane(self.span.start)..lane(self.span.end - 1) + 1;
                }
                lanes.changes(&self.span, &mut each);
            }
            Err(value) => each(self.start(), value),
        }
    }

    /// Gives `out[i]` the low 16 bits of a probe at `first + i * period`. All those times lie in the window.
    pub fn sample(&self, probe: usize, first: Time, period: Time, out: &mut [u16]) {
        match self.history(probe) {
            Ok(lanes) if !out.is_empty() => lanes.sample(first, period, out),
            history => out.fill(history.err().unwrap_or(0) as u16),
        }
    }
}

impl Lanes<'_> {
    /// The column of a tap, unless its shape covers the window.
    #[inline]
    fn column(&self, net: Net) -> Option<&Column> {
        (self.values.shape(net).until < self.lanes.end).then(|| self.values.operand(net).column)
    }

    #[inline]
    fn get(&self, net: Net, lane: Lane) -> u64 {
        match self.column(net) {
            Some(column) => column.get(lane),
            None => self.values.shape(net).at(lane) & self.plan.nodes[net.index()].bits,
        }
    }

    fn changes(&self, span: &Range<Time>, each: &mut dyn FnMut(Time, u64)) {
        let (taps, first) = (self.taps, self.lanes.start);
        let time = |lane: Lane, tap: &Tap| self.steps.time((lane - self.values.from).into(), tap.offset);
        let opening = taps.iter().rfind(|tap| time(first, tap) <= span.start).unwrap_or(&taps[0]);
        let mut last = self.get(opening.net, first);
        each(span.start, last);
        // Shows lanes in which no tap changes. If the taps agree, the first lane says it all.
        let mut show = |lanes: Range<Lane>| {
            for lane in lanes {
                let mut agree = true;
                for (index, tap) in taps.iter().enumerate() {
                    let (time, value) = (time(lane, tap), self.get(tap.net, lane));
                    agree &= index == 0 || value == self.get(taps[0].net, lane);
                    if value != last && time > span.start && time < span.end {
                        each(time, value);
                        last = value;
                    }
                }
                if agree {
                    break;
                }
            }
        };
        let is_ramp = |tap: &Tap| self.column(tap.net).is_none() && self.values.shape(tap.net).stride != 0;
        if taps.iter().any(is_ramp) {
            return self.lanes.clone().for_each(|lane| show(lane..lane + 1));
        }
        let mut run = first;
        if taps.iter().any(|tap| self.column(tap.net).is_some()) {
            let first_block = first as usize / BLOCK;
            for block in first_block..=(self.lanes.end as usize - 1) / BLOCK {
                let columns = taps.iter().filter_map(|tap| self.column(tap.net));
                let edges = columns.fold(0, |edges, column| edges | column.edges(block, block > first_block));
                for lane in set_bits(edges).map(|index| (block * BLOCK + index) as Lane) {
                    if lane > run && lane < self.lanes.end {
                        show(std::mem::replace(&mut run, lane)..lane);
                    }
                }
            }
        }
        show(run..self.lanes.end);
    }

    fn sample(&self, first: Time, period: Time, out: &mut [u16]) {
        let (taps, Timeline { step, scale, .. }) = (self.taps, self.steps);
        let tap = |offset| taps.iter().rfind(|tap| tap.offset <= offset).unwrap_or(&taps[0]).net;
        let (steps, mut offset) = self.steps.locate(first);
        let mut lane = self.lanes.start + steps as Lane;
        // A period that is a step but for rounding drifts too little to miss a lane or a tap.
        let (last, last_offset) = self.steps.locate(first + (out.len() as Time - 1) * period);
        let steady = last - steps == out.len() as u64 - 1
            && !taps.iter().any(|tap| (tap.offset <= offset) != (tap.offset <= last_offset));
        if steady && let Some(Column::U16(blocks)) = self.column(tap(offset)) {
            let (first, skip) = (lane as usize / BLOCK, lane as usize % BLOCK);
            let (head, rest) = out.split_at_mut(out.len().min(BLOCK - skip));
            head.copy_from_slice(&blocks[first].0[skip..][..head.len()]);
            let (whole, tail) = rest.as_chunks_mut::<BLOCK>();
            whole.iter_mut().zip(&blocks[first + 1..]).for_each(|(part, block)| *part = block.0);
            if !tail.is_empty() {
                tail.copy_from_slice(&blocks[first + 1 + whole.len()].0[..tail.len()]);
            }
            return;
        }
        // Several samples in each step: those at one place in it have one tap.
        let period_ticks = u128::from(period) * u128::from(scale);
        let count = (u128::from(step) / period_ticks) as usize;
        if count > 1 && count <= out.len() && u128::from(step) % period_ticks == 0 {
            for place in 0..count {
                let (steps, offset) = self.steps.locate(first + place as Time * period);
                let samples = out[place..].iter_mut().step_by(count).zip(self.lanes.start + steps as Lane..);
                match self.column(tap(offset)) {
                    Some(Column::U16(blocks)) => samples.for_each(|(sample, lane)| {
                        *sample = blocks[lane as usize / BLOCK].0[lane as usize % BLOCK]
                    }),
                    _ => samples.for_each(|(sample, lane)| *sample = self.get(tap(offset), lane) as u16),
                }
            }
            return;
        }
        let (lanes, rest) = Timeline { origin: 0, step, scale }.locate(period);
        let lanes = lanes as Lane;
        let shape = self.values.shape(tap(offset));
        if (steady || rest == 0) && shape.stays(shape.start) >= self.lanes.end {
            return out.fill(shape.start as u16);
        }
        for sample in out {
            *sample = self.get(tap(offset), lane) as u16;
            let carry = offset + rest >= step;
            (lane, offset) =
                (lane.wrapping_add(lanes + Lane::from(carry)), offset + rest - if carry { step } else { 0 });
        }
    }
}
