//! Answers "why has this that value?" one step at a time. Each step quotes the source, and every value in it is a
//! further question.
//!
//! A line is named only if running its process again gives the value that the engine has.

mod lights;
mod listing;
mod logic;
mod quote;
mod register;
mod values;

use std::rc::Rc;

use bench::{Past, Time};
pub use lights::Light;
pub use listing::{Line, Listing, Piece, Role};
use process::{ProcessKind, VariableKind};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::past::{Moment, Rewinder};
use crate::trace::{Run, Tracer, WriteId};
use crate::{Blueprint, Halt, Patience, Spot, Value};

/// A trail goes on by itself for so many steps, with so many of them more than plumbing, and with so many searches
/// through the history.
const MOST_STEPS: usize = 64;
const MOST_MAJOR_STEPS: usize = 20;
const MOST_SEARCHES: usize = 2;
const MOST_CHIPS: usize = 32;
const MOST_RUNS: usize = 64;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    /// The number of the question that it answers.
    pub question: usize,
    pub name: String,
    pub value: Option<Value>,
    /// The name of the whole word, if that can have a waveform.
    pub signal: Option<String>,
    pub time: Time,
    /// Names stand between backticks.
    pub says: String,
    /// Whether it only passes a value on, or only keeps it.
    pub minor: bool,
    pub listings: Vec<Listing>,
    /// Values and questions that have no place in the listings.
    pub chips: Vec<Chip>,
    /// The question that a reader most likely has next.
    #[serde(skip)]
    next: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Chip {
    pub label: String,
    pub value: Option<Value>,
    pub ask: usize,
}

/// A write that gave some bits their value.
#[derive(Clone)]
struct Cause<'a> {
    run: Rc<Run<'a>>,
    write: WriteId,
    spot: Spot,
}

#[derive(Clone)]
enum Question<'a> {
    Value(Spot, Moment),
    /// About what a process read of its own writes, once it had made so many decisions.
    Written(Vec<Cause<'a>>, usize),
    /// About a value that is made of several.
    Parts(String, Value, Moment, Vec<(Spot, Question<'a>)>),
    /// When did it last change? If it never did, the last clock edge is to be shown, unless it has been.
    Change {
        spot: Spot,
        moment: Moment,
        has_seen_edge: bool,
    },
    /// What did its last clock edge do?
    Edge(Spot, Moment),
    Light(Light),
}

pub struct Why<'a> {
    plan: &'a Blueprint,
    rewinder: Rewinder<'a>,
    questions: Vec<Question<'a>>,
    /// By process, and by the part of it that was run.
    runs: FxHashMap<(usize, usize, Moment), Rc<Run<'a>>>,
}

impl<'a> Why<'a> {
    pub fn new(plan: &'a Blueprint, past: Past, patience: Box<Patience<'a>>) -> Result<Why<'a>, Halt> {
        let rewinder = Rewinder::new(plan, past, patience)?;
        Ok(Why { plan, rewinder, questions: Vec::new(), runs: FxHashMap::default() })
    }

    /// Forgets all questions, and turns to another past of the same design.
    pub fn turn_to(&mut self, past: Past) {
        self.rewinder.turn_to(past);
        self.questions.clear();
        self.runs.clear();
    }

    /// The question why a signal has its value at a time, or else now.
    pub fn about(&mut self, spot: Spot, time: Option<Time>) -> usize {
        self.ask(Question::Value(spot, Moment::after(time.unwrap_or(self.rewinder.past.now))))
    }

    pub fn about_light(&mut self, light: Light) -> usize {
        self.ask(Question::Light(light))
    }

    /// Answers a question, and then the next for as long as just one thing is behind each value. `each` says whether
    /// to go on.
    pub fn trail(&mut self, question: usize, each: &mut dyn FnMut(Step) -> bool) -> Result<(), Halt> {
        let (searches, mut majors, mut registers) = (self.rewinder.searches, 0, FxHashSet::default());
        let mut next = Some(question);
        for _ in 0..MOST_STEPS {
            let Some(question) = next else { break };
            match *self.questions.get(question).ok_or(Halt::Forgotten)? {
                // A counter would be followed back for ever.
                Question::Value(spot, _)
                    if self.plan.is_clocked(spot.variable)
                        && !registers.insert((spot.variable, spot.word)) =>
                {
                    break;
                }
                Question::Change { .. } if self.rewinder.searches >= searches + MOST_SEARCHES => break,
                _ => {}
            }
            let step = self.answer(question)?;
            majors += usize::from(!step.minor);
            next = step.next.filter(|_| majors < MOST_MAJOR_STEPS);
            if !each(step) {
                break;
            }
        }
        Ok(())
    }

    fn answer(&mut self, question: usize) -> Result<Step, Halt> {
        let step = match self.questions[question].clone() {
            Question::Value(spot, moment) => {
                let mut step = self.value(spot, moment)?;
                if self.rewinder.is_fleeting(spot, moment)? {
                    step.says += " It has this value only for a delta cycle, while the logic settles.";
                }
                step
            }
            Question::Written(causes, seen) => self.written(&causes, seen),
            Question::Change { spot, moment, has_seen_edge } => self.change(spot, moment, has_seen_edge)?,
            Question::Edge(spot, moment) => self.last_edge(spot, moment)?,
            Question::Light(light) => self.light(&light)?,
            Question::Parts(name, value, moment, parts) => {
                let says = "is made of these parts.".into();
                let mut step = Step { name, value: Some(value), time: moment.time, says, ..Step::default() };
                for (spot, part) in parts {
                    step.chips.push(match part {
                        Question::Written(causes, seen) => self.part(&causes[0], seen),
                        _ => self.chip(self.plan.name(spot), spot, moment)?,
                    });
                }
                step
            }
        };
        Ok(Step { question, ..step })
    }

    fn ask(&mut self, question: Question<'a>) -> usize {
        self.questions.push(question);
        self.questions.len() - 1
    }

    /// A step with its heading.
    fn step(&self, spot: Spot, value: &netlist::Bits, time: Time, says: impl Into<String>) -> Step {
        let is_signal = self.plan.design.variable(spot.variable).kind == VariableKind::Signal;
        Step {
            name: self.plan.name(spot),
            value: Some(self.plan.show(spot, value)),
            signal: is_signal.then(|| self.plan.name(self.plan.whole(spot.variable, spot.word))),
            time,
            says: says.into(),
            ..Step::default()
        }
    }

    /// A value, and the question why.
    fn chip(&mut self, label: String, spot: Spot, moment: Moment) -> Result<Chip, Halt> {
        let value = Some(self.plan.show(spot, &self.rewinder.value(spot, moment)?));
        Ok(Chip { label, value, ask: self.ask(Question::Value(spot, moment)) })
    }

    /// The same for the bits that one write gave.
    fn part(&mut self, cause: &Cause<'a>, seen: usize) -> Chip {
        let value = Some(self.plan.show(cause.spot, &cause.value()));
        Chip {
            label: self.plan.name(cause.spot),
            value,
            ask: self.ask(Question::Written(vec![cause.clone()], seen)),
        }
    }

    /// Adds a question to a step.
    fn offer(&mut self, step: &mut Step, label: &str, question: Question<'a>) -> usize {
        let ask = self.ask(question);
        step.chips.push(Chip { label: label.into(), value: None, ask });
        ask
    }

    fn offer_change(
        &mut self,
        step: &mut Step,
        spot: Spot,
        moment: Moment,
        has_seen_edge: bool,
    ) -> Option<usize> {
        let question = Question::Change { spot, moment, has_seen_edge };
        (!self.plan.is_fixed(spot)).then(|| self.offer(step, "When did it last change?", question))
    }

    /// Runs a process. If it has a part for each edge and one for its levels, just that `part`.
    fn run(&mut self, at: usize, part: usize, moment: Moment) -> Result<Rc<Run<'a>>, Halt> {
        let process = &self.plan.design.processes[at];
        let (part, body) = match process.kind {
            ProcessKind::Split(_) => (part, &process.body[part..=part]),
            _ => (0, &process.body[..]),
        };
        if let Some(run) = self.runs.get(&(at, part, moment)) {
            return Ok(run.clone());
        }
        let mut tracer = Tracer::new(self.plan, &mut self.rewinder, moment);
        tracer.block(body)?;
        // A process that VHDL makes of one statement has that statement's span.
        let is_head =
            !matches!(process.kind, ProcessKind::Continuous) && !self.plan.text(process.span).contains(';');
        let run = Rc::new(Run { head: is_head.then_some(process.span), ..tracer.run });
        if self.runs.len() >= MOST_RUNS {
            self.runs.clear();
        }
        self.runs.insert((at, part, moment), run.clone());
        Ok(run)
    }
}

impl<'a> Cause<'a> {
    fn all(run: &Rc<Run<'a>>, spot: Spot) -> Vec<Cause<'a>> {
        run.winners(spot).into_iter().map(|(write, spot)| Cause { run: run.clone(), write, spot }).collect()
    }

    fn value(&self) -> netlist::Bits {
        self.run.written(self.write, self.spot)
    }

    /// Whether it gave its bits what they have in the `value` of a wider spot.
    fn agrees(&self, whole: Spot, value: &netlist::Bits) -> bool {
        self.value() == value.slice(self.spot.low - whole.low, self.spot.width)
    }

    fn leads(&self) -> crate::trace::Leads {
        let (mut leads, write) = (Default::default(), &self.run.writes[self.write]);
        self.run.leads(write.value, self.run.value_bits(self.write, self.spot), &mut leads);
        write.indices.iter().for_each(|&index| self.run.steer(index, &mut leads));
        leads
    }
}
