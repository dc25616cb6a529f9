//! A design that a command runs in the terminal, perhaps by a script.

use std::path::Path;

use bench::{Bench, Halt, Outcome, Pass, Script, Time};
use project::Played;
use source::{Diagnostic, Sources};

use crate::cli::Status;
use crate::load::{Request, load};
use crate::terminal::show;

/// With the sources that its messages point into.
pub struct Session {
    pub bench: Bench,
    sources: Sources,
    /// The name of the top module, or of the firmware.
    pub top: String,
    script: Option<Script>,
}

impl Session {
    /// Loads a project and perhaps a script, and shows the diagnostics.
    pub fn open(mut request: Request, script: Option<&Path>) -> Option<Session> {
        request.options.script = script.map(|path| Played::File(path.into()));
        let mut loaded = load(&request);
        show(&loaded.diagnostics, &loaded.sources);
        let script = script.map(|path| loaded.script(Some(path))).transpose();
        let script = script.inspect_err(|errors| show(errors, &loaded.sources)).ok()?;
        let top = if loaded.inputs.top.is_empty() { loaded.about.name } else { loaded.inputs.top };
        Some(Session { bench: loaded.bench?, sources: loaded.sources, top, script })
    }

    /// Runs the script, if there is one, and then on to `until` if that is later.
    pub fn play(&mut self, until: Time) -> Status {
        let outcome = self.play_with(until, &mut |bench, time| Ok(bench.run_for(time)?));
        self.tell(outcome)
    }

    /// The same with another way to pass the time, and with nothing shown yet.
    pub fn play_with(&mut self, until: Time, pass: &mut Pass) -> (Status, Vec<Diagnostic>) {
        let bench = &mut self.bench;
        match self.script.take().map_or(Outcome::Passed, |script| script.run_with(bench, pass)) {
            Outcome::Passed => match pass(bench, until.saturating_sub(bench.now())) {
                Ok(()) | Err(Halt::Enough) => (Status::Passed, Vec::new()),
                Err(Halt::Error(error)) => (Status::Error, vec![error]),
            },
            Outcome::Failed(failure) => (Status::Failed, vec![failure.diagnostic]),
            Outcome::Error(errors) => (Status::Error, errors),
        }
    }

    pub fn tell(&self, (status, diagnostics): (Status, Vec<Diagnostic>)) -> Status {
        show(&diagnostics, &self.sources);
        status
    }
}
