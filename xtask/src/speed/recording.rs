//! What happens at the ports of a design: every change of its inputs, and hashes of the changes of its outputs.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, ensure};
use bench::{Fpga, MS, NS, Time};
use engine::{Clock, Engine, Probe, Setup, Window};
use netlist::{Bits, Direction, Graph, InputId, Net, Netlist};

/// Outputs are hashed for each stretch of this length, so that a difference can be placed.
pub const SLOT: Time = MS;
pub const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash for each slot and output lane in which something changed.
pub type Digest = BTreeMap<(u64, usize), u64>;

/// The time, the lane and its new value.
pub type Event = (Time, usize, u64);

/// 64 bits of a port.
pub struct Lane {
    pub port: String,
    pub word: usize,
}

#[derive(Default)]
pub struct Recording {
    pub inputs: Vec<Lane>,
    /// A port that goes both ways is only among the inputs: Verilator has one variable for the two.
    pub outputs: Vec<Lane>,
    /// The port of the clock and its half period.
    pub clock: Option<(String, Time)>,
    pub end: Time,
    /// A line for power-up and for each later change: the time, a number of lanes, and each with its value.
    pub changes: String,
    netlist: Netlist,
    clocks: Vec<Clock>,
    probes: Vec<Probe>,
    log: Vec<(Time, Vec<(InputId, Bits)>)>,
}

impl Recording {
    pub fn new(fpga: &Fpga, end: Time) -> Result<Recording> {
        let (netlist, clocks, log) =
            (fpga.netlist().clone(), fpga.clocks().to_vec(), fpga.input_log().to_vec());
        let mut recording = Recording { end, netlist, clocks, log, ..Recording::default() };
        recording.add_inputs(fpga)?;
        recording.add_outputs();
        Ok(recording)
    }

    /// The first slot before `end` in which the outputs differ from those in `other`.
    pub fn differing_slot(&self, other: &Digest, end: Time) -> Result<Option<Range<Time>>> {
        let mut digest = Digest::new();
        self.replay(&self.probes, end, |(time, lane, value)| {
            let hash = digest.entry((time / SLOT, lane)).or_default();
            for word in [time, value] {
                let product = hash.wrapping_add(word).wrapping_add(1).wrapping_mul(MULTIPLIER);
                *hash = product ^ product >> 32;
            }
        })?;
        let first = digest.keys().chain(other.keys()).filter(|key| digest.get(key) != other.get(key)).min();
        Ok(first.map(|&(slot, _)| slot * SLOT..end.min((slot + 1) * SLOT)))
    }

    /// The first difference from `theirs`, which are Verilator's changes in that slot, in order.
    pub fn difference(&self, slot: Range<Time>, theirs: &[Event]) -> Result<String> {
        let (mut ours, mut before) = (Vec::new(), vec![0; self.outputs.len()]);
        self.replay(&self.probes, slot.end, |event| {
            if event.0 < slot.start { before[event.1] = event.2 } else { ours.push(event) }
        })?;
        ours.sort_unstable();
        let same = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let &(time, lane, _) =
            ours.get(same).into_iter().chain(theirs.get(same)).min().context("only the hashes differ")?;
        let [here, there] = [&ours[..], theirs].map(|events| {
            events
                .iter()
                .rfind(|event| event.0 <= time && event.1 == lane)
                .map_or(before[lane], |event| event.2)
        });
        let (port, nanoseconds) = (&self.outputs[lane].port, time as f64 / NS as f64);
        Ok(format!("at {nanoseconds} ns `{port}` is {here:#x}, but {there:#x} in Verilator"))
    }

    /// Replays the logged inputs on an engine of its own, which watches these nets instead of the parts.
    fn replay(&self, probes: &[Probe], until: Time, mut each: impl FnMut(Event)) -> Result<()> {
        let ((_, inputs), changes) = self.log.split_first().context("no inputs were logged")?;
        let unsettled = |_| anyhow!("the design does not settle when it is replayed");
        let setup = Setup { clocks: &self.clocks, probes, inputs };
        let mut engine = Engine::new(&self.netlist, setup).map_err(unsettled)?;
        let mut values = vec![0; probes.len()];
        let mut sink = |window: &Window| {
            for (lane, last) in values.iter_mut().enumerate() {
                window.changes(lane, |time, value| {
                    if std::mem::replace(last, value) != value {
                        each((time, lane, value));
                    }
                });
            }
        };
        for (time, inputs) in changes.iter().take_while(|(time, _)| *time < until) {
            engine.run(*time, &mut sink).and_then(|()| engine.set(inputs)).map_err(unsettled)?;
        }
        engine.run(until, &mut sink).map_err(unsettled)
    }

    fn add_inputs(&mut self, fpga: &Fpga) -> Result<()> {
        ensure!(
            fpga.clocks().len() <= 1,
            "the design makes clocks with vendor IP, which Verilator does not have"
        );
        let mut first_lanes = BTreeMap::new();
        for port in fpga.netlist().ports.iter().filter(|port| port.direction != Direction::Output) {
            let Some(input) = port.input else { continue };
            if let Some(clock) = fpga.clocks().iter().find(|clock| clock.input == input) {
                self.clock = Some((port.name.clone(), clock.half_period));
            } else {
                first_lanes.insert(input, self.inputs.len());
                self.inputs.extend(words(port.width).map(|word| Lane { port: port.name.clone(), word }));
            }
        }
        let (mut answers, mut answer_lanes) = (Vec::new(), Vec::new());
        for &(input, net) in fpga.answered_inputs() {
            let Some(first) = first_lanes.remove(&input) else { continue };
            answers.extend(lane_probes(&mut self.netlist.graph, net));
            answer_lanes.extend(words(self.netlist.graph.width(net)).map(|word| first + word));
        }
        let mut changes = Vec::new();
        for (time, inputs) in fpga.input_log() {
            let lanes = inputs.iter().filter_map(|(input, value)| {
                let first = *first_lanes.get(input)?;
                Some(words(value.width()).map(move |word| (first + word, value.word(word))))
            });
            changes.push((*time, Vec::from_iter(lanes.flatten())));
        }
        if !answers.is_empty() {
            let note = |(time, lane, value): Event| changes.push((time, vec![(answer_lanes[lane], value)]));
            self.replay(&answers, self.end, note)?;
            changes.sort_by_key(|&(time, _)| time);
        }
        for (time, lanes) in changes {
            let values: String = lanes.iter().map(|(lane, value)| format!(" {lane} {value}")).collect();
            self.changes += &format!("{time} {}{values}\n", lanes.len());
        }
        Ok(())
    }

    fn add_outputs(&mut self) {
        let netlist = &mut self.netlist;
        for port in netlist.ports.iter().filter(|port| port.direction == Direction::Output) {
            let Some(drive) = port.drive else { continue };
            // To Verilator, `z` is 0.
            let level = netlist.graph.and(drive.value, drive.enable);
            self.probes.extend(lane_probes(&mut netlist.graph, level));
            self.outputs.extend(words(port.width).map(|word| Lane { port: port.name.clone(), word }));
        }
    }
}

fn lane_probes(graph: &mut Graph, net: Net) -> Vec<Probe> {
    let width = graph.width(net);
    let lanes = (0..width).step_by(64).map(|low| graph.slice(net, low, (width - low).min(64)));
    lanes.map(|net| Probe { net, stop_on_change: false }).collect()
}

fn words(width: u32) -> Range<usize> {
    0..width.div_ceil(64) as usize
}
