//! The results as the terminal shows them.

use bench::format_time;
use unicode_width::UnicodeWidthStr;

use crate::cli::Status;
use crate::grading::{Step, Verdict, count};

/// A longer name pushes only its own row out of line.
const WIDEST_COLUMN: usize = 60;
/// Of the steps that most submissions failed.
const HARDEST: usize = 5;

/// The result of a single project.
pub fn line(verdict: &Verdict) -> String {
    let (word, project, [points, most]) = (verdict.word(), &verdict.project, verdict.points());
    match verdict.status() {
        Status::Passed => format!("pass   {project} ({} of board time)", format_time(verdict.board_time)),
        _ if verdict.passed.is_empty() => format!("{word:6} {project}: {}", verdict.summary()),
        _ => format!("{word:6} {project}: {} ({points} of {most} points)", verdict.summary()),
    }
}

/// A row for each project, and the totals. `steps` are those of the script that all have in common, if any.
pub fn table(verdicts: &[Verdict], steps: &[Step]) -> String {
    let header = ["result", "project", "points", "board", "why"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(verdicts.iter().map(row)).collect();
    let width = |column: usize| {
        rows.iter().map(|row| row[column].width()).filter(|&width| width <= WIDEST_COLUMN).max()
    };
    let widths = [0, 1, 2, 3].map(|column| width(column).unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let padded = |(cell, width): (&String, usize)| {
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        };
        text += (row.iter().zip(widths).map(padded).collect::<String>() + &row[4]).trim_end();
        text.push('\n');
    }
    let [passed, failed, errors] =
        [Status::Passed, Status::Failed, Status::Error].map(|status| count(verdicts, status));
    let remarks = verdicts.iter().map(notes).collect::<String>() + &hardest(verdicts, steps);
    format!("{text}\n{remarks}{passed} passed, {failed} failed, {errors} could not run")
}

fn notes(verdict: &Verdict) -> String {
    verdict.doubts.iter().map(|doubt| format!("note on {}: {doubt}\n", verdict.project)).collect()
}

fn row(verdict: &Verdict) -> [String; 5] {
    let points = if verdict.steps.is_empty() { "-".into() } else { verdict.points().join("/") };
    let board = if verdict.board.is_empty() { "-" } else { &verdict.board };
    let inside =
        verdict.summary().strip_prefix(&verdict.project).and_then(|rest| rest.strip_prefix(['/', '\\']));
    let others = match verdict.failed_steps().count() {
        count @ 2.. => format!(" ({count} steps failed)"),
        _ => String::new(),
    };
    let why = inside.unwrap_or(verdict.summary()).to_owned() + &others;
    [verdict.word().into(), verdict.project.clone(), points, board.into(), why]
}

/// Where most of a class fails, the script or the lesson may be at fault.
fn hardest(verdicts: &[Verdict], steps: &[Step]) -> String {
    let mut failures: Vec<_> = steps.iter().map(|step| (0, &step.title)).collect();
    for number in verdicts.iter().flat_map(Verdict::failed_steps) {
        if let Some((count, _)) = failures.get_mut(number - 1) {
            *count += 1;
        }
    }
    failures.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let common = failures.iter().take(HARDEST).filter(|(count, _)| *count > 1);
    common.map(|(count, title)| format!("{count} failed {title}\n")).collect()
}
