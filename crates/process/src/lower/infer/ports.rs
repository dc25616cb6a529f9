//! The ports of the top module, and the aliases that stand for the `inout` ports of instances.

use netlist::{Direction, Drive, Net};
use rustc_hash::FxHashMap;

use super::Driven;
use crate::limits::Fallible;
use crate::lower::run::{Planes, Run};
use crate::lower::{Lowering, Plane};
use crate::{Expr, Place};

impl Lowering<'_> {
    pub(in crate::lower) fn open_ports(&mut self) -> Fallible<()> {
        for (at, port) in self.design.ports.iter().enumerate() {
            self.netlist.graph.at = port.span;
            let (id, direction) = (port.variable, port.direction);
            let width = self.design.variable(id).width_below(0);
            let input = (direction != Direction::Output).then(|| self.netlist.add_input(&port.name, width));
            self.netlist.ports.push(netlist::Port {
                name: port.name.clone(),
                span: port.span,
                direction,
                width,
                range: port.range,
                input: input.map(|(input, _)| input),
                drive: None,
            });
            if let Some((_, value)) = input.filter(|_| direction == Direction::Input) {
                let planes = Planes { value, released: None };
                self.connect(self.design.processes.len() + at, &[Place::whole(id, port.span)], planes)?;
            }
        }
        Ok(())
    }

    pub(in crate::lower) fn close_ports(&mut self) -> Fallible<()> {
        self.close_aliases()?;
        for (at, port) in self.design.ports.iter().enumerate() {
            let id = port.variable;
            let level = self.netlist.ports[at].input.map(|input| self.netlist.inputs[input.index()].net);
            let planes = match port.direction {
                Direction::Input => continue,
                Direction::Inout => self.finish(id, level).map(|words| self.side_by_side(&words))?,
                Direction::Output => {
                    self.finish(id, None)?;
                    let whole = self.design.read(id, port.span);
                    let floats = self.survey.facts(id).floats;
                    self.outside(|this| this.planes(&whole, floats))?
                }
            };
            let graph = &mut self.netlist.graph;
            let released = planes.released.unwrap_or_else(|| graph.zero(graph.width(planes.value)));
            self.netlist.ports[at].drive = Some(Drive { value: planes.value, enable: graph.not(released) });
        }
        Ok(())
    }

    /// Passes the drivers of each alias on to its target, the innermost alias first.
    fn close_aliases(&mut self) -> Fallible<()> {
        let aliases = &self.design.aliases;
        let mut inner: FxHashMap<_, _> = aliases
            .iter()
            .enumerate()
            .map(|(at, alias)| (alias.variable, (at, self.survey.facts(alias.variable).connections)))
            .collect();
        let mut ready: Vec<_> =
            (0..aliases.len()).filter(|&at| inner[&aliases[at].variable] == (at, 0)).collect();
        while let Some(at) = ready.pop() {
            let alias = &aliases[at];
            let parts = alias.target.iter().map(|place| self.design.read_place(place)).collect();
            let level = self.outside(|this| this.expr(&Expr::concat(parts, alias.span), Plane::Value))?;
            let planes = self.finish(alias.variable, Some(level)).map(|words| self.side_by_side(&words))?;
            self.connect(self.design.processes.len() + self.design.ports.len() + at, &alias.target, planes)?;
            for place in &alias.target {
                if let Some((outer, waiting)) = inner.get_mut(&place.word.variable) {
                    *waiting -= 1;
                    ready.extend((*waiting == 0).then_some(*outer));
                }
            }
        }
        Ok(())
    }

    fn connect(&mut self, source: usize, target: &[Place], planes: Planes) -> Fallible<()> {
        let outcome = self.execute(Run::default(), |this| this.assign(target, planes, false))?;
        self.add_drivers(source, None, outcome.assignments);
        target.iter().try_for_each(|place| self.collected(place.word.variable))
    }

    fn side_by_side(&mut self, words: &[Driven]) -> Planes {
        let (values, released): (Vec<Net>, Vec<Net>) =
            words.iter().rev().map(|word| (word.value, word.released)).unzip();
        let graph = &mut self.netlist.graph;
        Planes { value: graph.concat(&values), released: Some(graph.concat(&released)) }
    }
}
