use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};
use project::Folder;
use source::Sources;

use crate::cli::{Choosing, Status};
use crate::grading::{
    Fault, Job, Limits, Rules, Step, Submission, Verdict, in_parallel, one_line, parse_memory, parse_seconds,
    roll, supervise,
};
use crate::reports::{self, Folders, Targets};
use crate::terminal::{note, progress_bar, say, show_coloured};

/// Run each project's check.toml, or grade a class with one script
#[derive(Args)]
#[command(
    after_help = "Example:\n  benchtop check --script lab.toml --keep-going --csv marks.csv --feedback feedback submissions/*"
)]
pub struct Check {
    /// Folders, .zip files, project files (.xpr, .xise, .qpf, .qsf), HDL files or built-in systems
    #[arg(required = true, value_name = "PROJECT")]
    projects: Vec<PathBuf>,
    /// Run this script on every project instead
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    script: Option<PathBuf>,
    /// Go on after a step that fails, so that later steps can earn their points
    #[arg(short, long)]
    keep_going: bool,
    /// Let submissions bring a board file, or parts that stand in for the board's or are wired to them
    #[arg(long, requires = "script")]
    own_parts: bool,
    #[command(flatten)]
    targets: Targets,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    choosing: Choosing,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct Resources {
    /// How many projects to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// The processor time for each project, or `none` [default: 60s if there are several]
    #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory for each project, or `none` [default: 2GB if there are several]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Status> {
        let own: Vec<_> = self.script.as_deref().into_iter().chain(self.targets.paths()).collect();
        let submissions = roll(&self.projects, &own);
        let (folders, files) = self.targets.open(&submissions)?;

        // A fault in the common script is told once, and is nobody's mark.
        let steps = self.script.as_deref().map_or(Ok(Vec::new()), read_steps);
        let (verdicts, is_written) = match &steps {
            Ok(steps) => self.grade(&submissions, steps, &folders),
            Err(fault) => {
                show_coloured(&fault.details);
                let condemned = |each| Verdict { faults: vec![fault.clone()], ..blank(each, &[]) };
                (submissions.iter().map(condemned).collect(), true)
            }
        };
        let steps = steps.ok();
        let shown = match (&verdicts[..], &steps) {
            ([verdict], _) => say(reports::line(verdict)),
            (_, Some(steps)) => say(reports::table(&verdicts, steps)),
            (_, None) => Ok(()),
        };
        if steps.is_some() {
            self.give_hints(&submissions, &verdicts, &folders);
        }
        files.finish(&submissions, &verdicts, steps.as_deref()).and(shown)?;
        let worst = verdicts.iter().map(Verdict::status).max().unwrap_or(Status::Passed);
        Ok(if is_written { worst } else { Status::Error })
    }

    fn give_hints(&self, submissions: &[Submission], verdicts: &[Verdict], folders: &Folders) {
        if let ([verdict], [Submission { path, .. }]) = (verdicts, submissions)
            && self.script.is_some()
            && path.is_dir()
            && verdict.board.is_empty()
        {
            note(format_args!(
                "note: if this folder holds a class, name all that is in it: {}",
                path.join("*").display()
            ));
        }
        let has_pictures = verdicts.len() > 1 && verdicts.iter().any(|verdict| !verdict.pictures.is_empty());
        if let Some(folder) = folders.of_pictures().filter(|_| has_pictures) {
            note(format_args!("The frames that failed are in {}", folder.display()));
        }
    }

    fn rules(&self, is_class: bool) -> Rules {
        let default = if is_class { Limits::OF_CLASS } else { Limits::NONE };
        let Resources { time_limit, memory_limit, .. } = self.resources;
        Rules {
            choosing: self.choosing.clone(),
            script: self.script.clone().map(Into::into),
            keep_going: self.keep_going,
            stock_board: is_class && self.script.is_some() && !self.own_parts,
            limits: Limits {
                time: time_limit.unwrap_or(default.time),
                bytes: memory_limit.unwrap_or(default.bytes),
            },
        }
    }

    /// Also says whether all the feedback could be written.
    fn grade(&self, submissions: &[Submission], steps: &[Step], folders: &Folders) -> (Vec<Verdict>, bool) {
        let is_class = submissions.len() > 1;
        let (rules, bar) = (self.rules(is_class), progress_bar(is_class.then_some(submissions.len() as u64)));
        let complain = |error: anyhow::Error| bar.suspend(|| note(one_line(&format!("error: {error:#}"))));
        let grade = |submission: &Submission| {
            let Submission { path, label, is_loose } = submission;
            let job =
                Job { project: path.into(), alone: *is_loose && self.script.is_some(), rules: rules.clone() };
            let mut verdict = blank(submission, steps);
            folders.clear(label);
            supervise(&job, &mut verdict, &|name, png| {
                folders.keep_picture(label, name, png).map_err(complain).ok()
            });
            let is_written = folders.write_report(label, &verdict).map_err(complain).is_ok();
            (verdict, is_written)
        };
        let threads =
            self.resources.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let mut passed = 0;
        bar.set_message(if is_class { format!("0 of {}", submissions.len()) } else { "checking".into() });
        let graded = in_parallel(submissions, threads, grade, |(verdict, _)| {
            passed += usize::from(verdict.status() == Status::Passed);
            bar.inc(1);
            bar.set_message(format!("{} of {}, {passed} passed", bar.position(), submissions.len()));
            bar.suspend(|| match verdict.worst() {
                _ if !is_class => show_coloured(&(verdict.warnings.clone() + &verdict.details())),
                Some(_) => show_coloured(&format!("== {} ==\n{}", verdict.project, verdict.details())),
                None => {}
            });
        });
        bar.finish_and_clear();
        let is_written = graded.iter().all(|(_, is_written)| *is_written);
        (graded.into_iter().map(|(verdict, _)| verdict).collect(), is_written)
    }
}

fn blank(submission: &Submission, steps: &[Step]) -> Verdict {
    Verdict {
        project: one_line(&submission.path.to_string_lossy()),
        steps: steps.to_vec(),
        ..Verdict::default()
    }
}

fn read_steps(path: &Path) -> Result<Vec<Step>, Fault> {
    let mut sources = Sources::default();
    let script = Folder::default().script(&mut sources, Some(path));
    script.map(|script| Step::all_of(&script)).map_err(|errors| Fault::new(Status::Error, &errors, &sources))
}
