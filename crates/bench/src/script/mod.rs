//! Check scripts: steps that work a bench's inputs and say what it should show.

mod dots;
mod expect;
mod marks;
mod parse;
mod serial;
mod write;

use expect::Expectation;
pub(crate) use expect::as_bits;
pub(crate) use marks::Mark;
pub use marks::{Expected, Sight};
use parts::{MS, Time, US, format_time};
use serial::Serial;
use source::codes::bench::EXPECTATION_FAILED;
use source::{Diagnostic, Span};

use crate::Bench;
use crate::document::Name;
use crate::inputs::Input;

/// How long `press` and `key` hold, and how long they wait afterwards.
const PRESS: Time = 50 * MS;

/// `within` looks this often, or a thousand times in all if that is more often.
const LOOK_EVERY: Time = 100 * US;

pub struct Script {
    steps: Vec<Step>,
}

struct Step {
    span: Span,
    name: Option<String>,
    points: f64,
    bounce: Option<Time>,
    screen: Option<Name>,
    set: Vec<(Name, u64, Span)>,
    moves: Vec<(Name, i16)>,
    press: Vec<Name>,
    serial: Serial,
    key_down: Vec<Name>,
    key: Vec<Name>,
    key_up: Vec<Name>,
    wait: Time,
    /// Whether the wait ends as soon as the expectations hold.
    within: bool,
    expect: Vec<(Span, Expectation)>,
}

#[derive(Debug)]
pub enum Outcome {
    Passed,
    /// An expectation did not hold.
    Failed(Box<Failure>),
    /// The script does not fit the bench, or the design could not be run.
    Error(Vec<Diagnostic>),
}

#[derive(Debug)]
pub struct Failure {
    /// Has the step's line, the board time, and what was wanted and seen.
    pub diagnostic: Diagnostic,
    /// PNG files for the caller to keep: `got`, and `diff` where there is a picture to compare with.
    pub pictures: Vec<(&'static str, Vec<u8>)>,
}

/// Runs a bench for some time, as [`Bench::run_for`] does.
pub type Pass<'a> = dyn FnMut(&mut Bench, Time) -> Result<(), Halt> + 'a;

/// Why a run ends early.
pub enum Halt {
    Error(Diagnostic),
    /// Whoever passes the time wants no more.
    Enough,
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Halt {
        Halt::Error(error)
    }
}

/// A step's inputs, found on a bench.
struct Plan {
    screen: Option<usize>,
    set: Vec<(Input, u64)>,
    moves: Vec<(Input, i16)>,
    /// The levels that buttons and keys take in turn.
    strokes: Vec<(Input, u64)>,
}

impl Script {
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// What each step is called, and the points that it earns.
    pub fn points(&self) -> impl Iterator<Item = (String, f64)> {
        (1..).zip(&self.steps).map(|(number, step)| (step.title(number), step.points))
    }

    /// The names and values that do not fit this bench.
    pub fn misfits(&self, bench: &mut Bench) -> Vec<Diagnostic> {
        let fits = self.steps.iter().map(|step| step.plan(bench).and_then(|_| step.fits(bench)));
        all_or_errors(fits).err().unwrap_or_default()
    }

    /// Runs up to the first failure. Every name is checked before the first step, so that a typo in the last is not
    /// found only after a long run.
    pub fn run(&self, bench: &mut Bench) -> Outcome {
        self.run_with(bench, &mut |bench, time| Ok(bench.run_for(time)?))
    }

    /// The same, with `pass` to let board time pass. If that has had enough, the script has passed.
    pub fn run_with(&self, bench: &mut Bench, pass: &mut Pass) -> Outcome {
        let misfits = self.misfits(bench);
        if !misfits.is_empty() {
            return Outcome::Error(misfits);
        }
        let mut outcomes = (0..self.steps.len()).map_while(|index| self.step(index, bench, pass));
        outcomes.find(|outcome| !matches!(outcome, Outcome::Passed)).unwrap_or(Outcome::Passed)
    }

    /// Runs one step, counted from 0. One whose expectations do not fit the bench still works its inputs and takes
    /// its time, so that later steps find the design as they should.
    pub fn run_step(&self, index: usize, bench: &mut Bench) -> Outcome {
        self.step(index, bench, &mut |bench, time| Ok(bench.run_for(time)?)).unwrap_or(Outcome::Passed)
    }

    fn step(&self, index: usize, bench: &mut Bench, pass: &mut Pass) -> Option<Outcome> {
        let step = &self.steps[index];
        let outcome =
            step.plan(bench).map_err(Halt::from).and_then(|plan| step.run(&plan, bench, index + 1, pass));
        match outcome {
            Ok(failure) => {
                Some(failure.map_or(Outcome::Passed, |failure| Outcome::Failed(Box::new(failure))))
            }
            Err(Halt::Error(error)) => Some(Outcome::Error(vec![error.label(step.span, "during this step")])),
            Err(Halt::Enough) => None,
        }
    }
}

/// Stops at the twentieth error, since more say nothing new.
fn all_or_errors<T>(results: impl Iterator<Item = Result<T, Diagnostic>>) -> Result<Vec<T>, Vec<Diagnostic>> {
    let mut all = Vec::new();
    let errors: Vec<_> =
        results.filter_map(|result| result.map(|item| all.push(item)).err()).take(20).collect();
    if errors.is_empty() { Ok(all) } else { Err(errors) }
}

impl Step {
    fn title(&self, number: usize) -> String {
        format!("step {number}{}", self.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default())
    }

    fn fits(&self, bench: &mut Bench) -> Result<(), Diagnostic> {
        self.expect.iter().try_for_each(|(span, expectation)| expectation.fits(bench, *span))
    }

    fn plan(&self, bench: &mut Bench) -> Result<Plan, Diagnostic> {
        let set =
            self.set.iter().map(|(name, value, at)| Ok((bench.inputs.taking(name, *value, *at)?, *value)));
        let set = set.collect::<Result<_, _>>()?;
        let moves = self.moves.iter().map(|(name, distance)| Ok((bench.inputs.moving(name)?, *distance)));
        let moves = moves.collect::<Result<_, _>>()?;
        self.serial.fits(bench)?;
        let mut strokes = Vec::new();
        for name in &self.press {
            let button = bench.inputs.one_bit(name)?;
            strokes.extend([(button, 1), (button, 0)]);
        }
        for (names, levels) in [(&self.key_down, &[1][..]), (&self.key, &[1, 0]), (&self.key_up, &[0])] {
            for name in names {
                let key = bench.inputs.key(name)?;
                strokes.extend(levels.iter().map(|&level| (key, level)));
            }
        }
        let screen = self.screen.as_ref().map(|name| bench.find_screen(name)).transpose()?;
        Ok(Plan { screen, set, moves, strokes })
    }

    fn run(
        &self,
        plan: &Plan,
        bench: &mut Bench,
        number: usize,
        pass: &mut Pass,
    ) -> Result<Option<Failure>, Halt> {
        if let Some(time) = self.bounce {
            bench.set_bounce(time);
        }
        bench.screen = plan.screen.or(bench.screen);
        self.serial.prepare(bench)?;
        bench.apply(&plan.set)?;
        plan.moves.iter().try_for_each(|&(input, distance)| bench.shift_by(input, distance))?;
        for &(input, level) in &plan.strokes {
            bench.apply(&[(input, level)])?;
            pass(bench, PRESS)?;
        }
        let sending = self.serial.send(bench)?;
        pass(bench, sending)?;
        if let Err(misfit) = self.fits(bench) {
            return pass(bench, self.wait).and(Err(misfit.into()));
        }
        let failure = self.wait(bench, number, pass)?;
        if self.expect.iter().any(|(_, expectation)| matches!(expectation, Expectation::Serial { .. })) {
            serial::forget(bench)?;
        }
        Ok(failure)
    }

    fn wait(&self, bench: &mut Bench, number: usize, pass: &mut Pass) -> Result<Option<Failure>, Halt> {
        let end = bench.now().saturating_add(self.wait);
        if self.within {
            let mut rejected = None;
            while bench.now() < end {
                if self.holds(bench, &mut rejected) {
                    return Ok(None);
                }
                pass(bench, (self.wait / 1000).clamp(1, LOOK_EVERY).min(end - bench.now()))?;
            }
        }
        pass(bench, end - bench.now())?;
        Ok(self.failure(bench, number))
    }

    /// `rejected` keeps the last frame that did not pass, so that it is not compared again.
    fn holds(&self, bench: &mut Bench, rejected: &mut Option<parts::Frame>) -> bool {
        let frame = bench.frame().ok().cloned();
        if frame.as_ref().zip(rejected.as_ref()).is_some_and(|(frame, rejected)| frame.same_as(rejected)) {
            return false;
        }
        let mut of_frame = self.expect.iter().filter(|(_, expectation)| expectation.is_of_frame());
        if of_frame.any(|(_, expectation)| expectation.mismatch(bench).is_some()) {
            *rejected = frame;
            return false;
        }
        self.expect
            .iter()
            .all(|(_, expectation)| expectation.is_of_frame() || expectation.mismatch(bench).is_none())
    }

    fn failure(&self, bench: &mut Bench, number: usize) -> Option<Failure> {
        let mismatches =
            self.expect.iter().filter_map(|(span, wanted)| Some((*span, wanted, wanted.mismatch(bench)?)));
        let mismatches: Vec<_> = mismatches.collect();
        let (time, (.., first)) = (bench.now(), mismatches.first()?);
        let after = if self.within {
            format!(", after trying for {}", format_time(self.wait))
        } else {
            String::new()
        };
        let message =
            format!("{} failed at board time {}{after}: {first}", self.title(number), format_time(time));
        let mut diagnostic = EXPECTATION_FAILED.at(self.span, message);
        diagnostic.labels.extend(mismatches.iter().map(|(span, _, mismatch)| (*span, mismatch.clone())));
        let pictures = expect::pictures(mismatches.iter().map(|&(_, wanted, _)| wanted), bench);
        Some(Failure { diagnostic, pictures })
    }
}
