//! Where reports go. They are kept off students' work and off older marks: where a report's name is left out, as in
//! `--csv submissions/*`, the shell puts the first submission in its place.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::{Args, ValueHint};

use super::Folders;
use super::csv::csv;
use super::junit::junit;
use crate::grading::{Step, Submission, Verdict};
use crate::output::Output;
use crate::terminal::note;

const PROJECT_FILES: [&str; 8] = ["v", "sv", "vhd", "vhdl", "xpr", "xise", "qpf", "zip"];

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Targets {
    /// Write a table for a spreadsheet, with one row a project
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Write a JUnit report, with one test case a project
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    junit: Option<PathBuf>,
    /// Write a folder for each project in this one, with a report to hand back
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// Where to save the frames that failed [default: with the feedback, or else in a new temporary folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pictures: Option<PathBuf>,
}

/// The reports on a whole class, ready to be written.
pub struct Files {
    csv: Option<Output>,
    has_older_marks: bool,
    junit: Option<Output>,
}

impl Targets {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.junit, &self.feedback, &self.pictures].into_iter().filter_map(Option::as_deref)
    }

    pub fn open(&self, submissions: &[Submission]) -> anyhow::Result<(Folders, Files)> {
        let Targets { csv, junit, feedback, pictures } = self;
        csv.iter().try_for_each(|path| check_file(path, "--csv", "csv", "project"))?;
        junit.iter().try_for_each(|path| check_file(path, "--junit", "xml", "<?xml"))?;
        feedback.iter().try_for_each(|path| check_folder(path, "--feedback", submissions))?;
        pictures.iter().try_for_each(|path| check_folder(path, "--pictures", submissions))?;
        let has_older_marks = csv.as_ref().is_some_and(|path| path.metadata().is_ok_and(|old| old.len() > 0));
        let folders = Folders::new(feedback.as_deref(), pictures.as_deref())?;
        let create = |path: &Option<PathBuf>| path.as_deref().map(Output::create).transpose();
        Ok((folders, Files { csv: create(csv)?, has_older_marks, junit: create(junit)? }))
    }
}

impl Files {
    /// `steps` are those that all have in common, or None if that script has a fault.
    pub fn finish(
        mut self,
        submissions: &[Submission],
        verdicts: &[Verdict],
        steps: Option<&[Step]>,
    ) -> anyhow::Result<()> {
        let is_missing = |(submission, verdict): (&Submission, &Verdict)| {
            !submission.path.exists() && verdict.board.is_empty()
        };
        let is_mistyped = steps.is_none() || submissions.iter().zip(verdicts).all(is_missing);
        if self.has_older_marks && is_mistyped {
            note("note: nothing was checked, so the CSV file is as it was");
            self.csv = None;
        }
        // Neither report is lost for the other's sake.
        let marks =
            self.csv.map_or(Ok(()), |file| file.finish_with(csv(verdicts, steps.unwrap_or_default())));
        self.junit.map_or(Ok(()), |file| file.finish_with(junit(verdicts))).and(marks)
    }
}

/// A report usually has `extension`, and always begins with `opening`.
fn check_file(path: &Path, option: &str, extension: &str, opening: &str) -> anyhow::Result<()> {
    if !path.is_file() || path.starts_with("/dev") || has_extension(path, &[extension]) {
        return Ok(());
    }
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
    if !head.is_empty() && !String::from_utf8_lossy(&head).trim_start_matches('\u{feff}').starts_with(opening)
    {
        bail!("{option} would replace {}, which is no report; name a file after {option}", path.display());
    }
    Ok(())
}

fn check_folder(path: &Path, option: &str, submissions: &[Submission]) -> anyhow::Result<()> {
    let is_beside = |other: &Submission| other.path != path && other.path.parent() == path.parent();
    let mut entries = path.read_dir().into_iter().flatten().flatten();
    if path.file_name().is_some()
        && submissions.iter().any(is_beside)
        && entries.any(|entry| has_extension(&entry.path(), &PROJECT_FILES))
    {
        bail!(
            "{option} would write into {}, which holds a project; name a folder after {option}",
            path.display()
        );
    }
    Ok(())
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}
