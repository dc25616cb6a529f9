//! How one project fared.

use std::path::PathBuf;
use std::time::Duration;

use bench::{Script, Time};
use serde::{Deserialize, Serialize};
use source::codes::project::UNREADABLE;
use source::{Diagnostic, Sources, plain};

use crate::cli::Status;
use crate::digest::file_and_line;

/// A project's text is cut to these, so that a class's verdicts fit in memory and a table stays readable.
const MOST_SUMMARY_BYTES: usize = 500;
const MOST_DETAIL_BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct Verdict {
    pub project: String,
    pub board: String,
    pub top: String,
    /// With colours.
    pub warnings: String,
    /// Why the wrong files may have been checked, each on one line. They are among the warnings too.
    pub doubts: Vec<String>,
    pub steps: Vec<Step>,
    /// Whether each of the steps that ran has passed.
    pub passed: Vec<bool>,
    pub faults: Vec<Fault>,
    pub pictures: Vec<PathBuf>,
    pub board_time: Time,
    pub wall: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    /// `step 3`, or `step 3 (counts up)`.
    pub title: String,
    pub points: f64,
}

/// A step that failed, or what kept a project from running.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fault {
    pub status: Status,
    /// The code of the first error, and that error on one line.
    pub code: String,
    pub summary: String,
    /// All the errors, with their source lines and with colours.
    pub details: String,
}

impl Step {
    pub fn all_of(script: &Script) -> Vec<Step> {
        script.points().map(|(title, points)| Step { title: one_line(&title), points }).collect()
    }
}

impl Fault {
    pub fn new(status: Status, diagnostics: &[Diagnostic], sources: &Sources) -> Fault {
        let errors = || diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        // A file that cannot be read explains why no top was found.
        let first = errors().find(|error| *error.code == UNREADABLE).or(errors().next());
        let details: Vec<_> = errors().map(|error| error.render(sources, true)).collect();
        Fault {
            status,
            code: first.map_or("", |first| first.code.name).into(),
            summary: first.map(|first| summary(first, sources)).unwrap_or_default(),
            details: cut_details(details.join("\n\n")),
        }
    }

    /// A limit that was passed, or a crash.
    pub fn of_process(error: Diagnostic) -> Fault {
        Fault::new(Status::Error, &[error], &Sources::default())
    }
}

impl Verdict {
    pub fn status(&self) -> Status {
        self.worst().map_or(Status::Passed, |fault| fault.status)
    }

    /// The first of the worst.
    pub fn worst(&self) -> Option<&Fault> {
        self.faults.iter().rev().max_by_key(|fault| fault.status)
    }

    pub fn summary(&self) -> &str {
        self.worst().map_or("", |fault| &fault.summary)
    }

    pub fn word(&self) -> &'static str {
        match self.status() {
            Status::Passed => "pass",
            Status::Failed => "fail",
            Status::Error => "error",
        }
    }

    /// What each step has earned.
    pub fn earned(&self) -> impl Iterator<Item = f64> {
        let earned = |(index, step): (usize, &Step)| {
            if self.passed.get(index) == Some(&true) { step.points } else { 0.0 }
        };
        self.steps.iter().enumerate().map(earned)
    }

    /// Those earned, and those that could be.
    pub fn points(&self) -> [String; 2] {
        [self.earned().sum(), self.steps.iter().map(|step| step.points).sum()].map(show_points)
    }

    /// Counted from 1.
    pub fn failed_steps(&self) -> impl Iterator<Item = usize> {
        (1..).zip(&self.passed).filter(|(_, passed)| !**passed).map(|(number, _)| number)
    }

    /// The faults in full and where their pictures are, with colours.
    pub fn details(&self) -> String {
        let faults = self.faults.iter().map(|fault| format!("{}\n\n", fault.details));
        let pictures =
            self.pictures.iter().map(|path| one_line(&format!("picture: {}", path.display())) + "\n");
        faults.chain(pictures).collect::<String>().trim_end().into()
    }
}

pub fn count(verdicts: &[Verdict], status: Status) -> usize {
    verdicts.iter().filter(|verdict| verdict.status() == status).count()
}

/// Without the noise of adding fractions.
pub fn show_points(points: f64) -> String {
    // The sum of nothing is -0.
    ((points * 1e4).round() / 1e4).abs().to_string()
}

/// Text that cannot pass for another row of a table.
pub fn one_line(text: &str) -> String {
    plain(&text.replace(['\t', '\r', '\n', '\u{2028}', '\u{2029}'], " "))
}

pub fn cut_details(text: String) -> String {
    if text.len() <= MOST_DETAIL_BYTES {
        return text;
    }
    // No colour runs over the end of a line.
    let (lines, _) =
        text[..text.floor_char_boundary(MOST_DETAIL_BYTES)].rsplit_once('\n').unwrap_or_default();
    format!("{lines}\n...")
}

/// Its place and its message, on one line.
pub fn summary(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let text = file_and_line(diagnostic, sources) + &diagnostic.message;
    let kept = &text[..text.floor_char_boundary(MOST_SUMMARY_BYTES)];
    one_line(kept) + if kept.len() < text.len() { "..." } else { "" }
}
