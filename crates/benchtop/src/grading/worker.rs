//! The process that checks one project. It reads a [`Job`] and writes [`Event`]s, and never writes a file.

use std::io::{self, Write};
use std::path::Path;
use std::{process, thread};

use bench::{Bench, Outcome, Script};
use project::Played;
use source::codes::bench::UNSETTLED;
use source::{Diagnostic, Sources};

use super::protocol::{Event, Job};
use super::verdict::{cut_details, summary};
use super::{Fault, Step, doubts};
use crate::cli::Status;
use crate::digest::{Detail, digest};
use crate::load::{guarded, load};

/// The argument that starts one.
pub const COMMAND: &str = "check-one";
/// Later steps that fail still lose their points, but say no more.
const MOST_FAULTS: usize = 20;

pub fn run() -> anyhow::Result<Status> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line)?;
    // Standard input closes when the grader ends, however it does.
    thread::spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(Status::Error as i32)
    });
    let limits = job.rules.limits;
    thread::spawn(move || end_with(stopped(limits.wait_for_breach())));
    end_with(match guarded(|| check(&job)) {
        Ok(()) => Event::Done,
        Err(fault) => stopped(fault),
    })
}

fn stopped(why: Diagnostic) -> Event {
    Event::Stopped(Fault::of_process(why))
}

fn tell(event: Event) {
    let line = serde_json::to_string(&event).expect("events are plain data");
    _ = writeln!(io::stdout(), "{line}");
}

fn end_with(event: Event) -> ! {
    // No other thread gets another word in.
    let _lock = io::stdout().lock();
    tell(event);
    process::exit(0)
}

fn check(Job { project, alone, rules }: &Job) {
    let script = rules.script.as_deref().map(Path::new);
    let mut request = rules.choosing.request(project.into());
    request.options.script = Some(script.map_or(Played::Own, |path| Played::File(path.into())));
    (request.options.alone, request.options.stock_board) = (*alone, rules.stock_board);
    let mut loaded = load(&request);
    let doubts = doubts::take(&mut loaded);
    let in_full: String = doubts.iter().map(|doubt| doubt.render(&loaded.sources, true) + "\n\n").collect();
    let warnings: Vec<_> = loaded.diagnostics.iter().filter(|each| !each.is_error()).cloned().collect();
    let chosen = loaded.choices.iter().find(|choice| choice.what == "board");
    tell(Event::Loaded {
        board: chosen.map(|choice| choice.value.clone()).unwrap_or_default(),
        top: loaded.inputs.top.clone(),
        warnings: cut_details(in_full + &digest(Detail::Brief, &warnings, &loaded.sources)),
        doubts: doubts.iter().map(|doubt| summary(doubt, &loaded.sources)).collect(),
    });
    let script = loaded.script(script).inspect(|script| tell(Event::Script(Step::all_of(script))));
    let errors = match (&mut loaded.bench, script) {
        (None, _) => loaded.diagnostics,
        (Some(_), Err(errors)) => errors,
        (Some(bench), Ok(script)) => {
            let misfits = if rules.keep_going { Vec::new() } else { script.misfits(bench) };
            if misfits.is_empty() {
                return play(&script, bench, rules.keep_going, &loaded.sources);
            }
            misfits
        }
    };
    tell(Event::Fault(Fault::new(Status::Error, &errors, &loaded.sources)));
}

fn play(script: &Script, bench: &mut Bench, keep_going: bool, sources: &Sources) {
    let (mut faults, mut worst) = (0, Status::Passed);
    for index in 0..script.step_count() {
        let (status, errors, pictures) = match script.run_step(index, bench) {
            Outcome::Passed => (Status::Passed, Vec::new(), Vec::new()),
            Outcome::Failed(failure) => (Status::Failed, vec![failure.diagnostic], failure.pictures),
            Outcome::Error(errors) => (Status::Error, errors, Vec::new()),
        };
        let (passed, is_fatal) =
            (status == Status::Passed, errors.iter().any(|error| *error.code == UNSETTLED));
        if !passed && (faults < MOST_FAULTS || is_fatal || status > worst) {
            (faults, worst) = (faults + 1, worst.max(status));
            tell(Event::Fault(Fault::new(status, &errors, sources)));
            pictures.into_iter().for_each(|(kind, png)| tell(Event::Picture { kind: kind.into(), png }));
        }
        tell(Event::Stepped { passed, time: bench.now() });
        if is_fatal || !passed && !keep_going {
            return;
        }
    }
}
