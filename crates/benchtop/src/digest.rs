//! How much of each warning the terminal shows.

use source::limits::ERRORS;
use source::{Diagnostic, Kin, Severity, Sources, plain, rank};

/// So few warnings are always shown in full.
const FEW: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// One each of the first three kinds, unless they are minor.
    Brief,
    /// One of each kind, unless it is minor, and a line for some of the others.
    Survey,
    Everything,
}

impl Detail {
    /// How many warnings of the kind at this place get their source and help, and how many more a line.
    fn shares(self, place: usize, severity: Severity) -> (usize, usize) {
        match (self, severity) {
            (Detail::Everything, _) | (_, Severity::Error) => (usize::MAX, 0),
            (Detail::Brief, _) => (usize::from(place < 3 && severity < Severity::Minor), 0),
            (Detail::Survey, Severity::Minor) => (0, 3),
            (Detail::Survey, Severity::Warning) => (1, 5),
            (Detail::Survey, Severity::Serious) => (1, 10),
        }
    }
}

/// The text has colours.
pub fn digest(detail: Detail, diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let errors = diagnostics.iter().filter(|each| each.is_error()).count();
    let detail = if diagnostics.len() - errors <= FEW { Detail::Everything } else { detail };
    let (mut text, mut heading, mut left_out) = (String::new(), None, Vec::new());
    for (place, Kin { first, others }) in rank(diagnostics).into_iter().enumerate() {
        if (ERRORS..errors).contains(&place) {
            text.extend(
                (place == ERRORS).then(|| format!("{} more errors are not shown.\n\n", errors - ERRORS)),
            );
            continue;
        }
        let (full, lines) = detail.shares(place.saturating_sub(errors), first.severity);
        let mut rest = std::iter::once(first).chain(others);
        let mut shown: String =
            rest.by_ref().take(full).map(|each| each.render(sources, true) + "\n\n").collect();
        let lines: String = rest.by_ref().take(lines).map(|each| in_short(each, sources)).collect();
        if !lines.is_empty() {
            shown = shown + &lines + "\n";
        }
        if !shown.is_empty() && heading != first.severity.heading() {
            heading = first.severity.heading();
            text.extend(heading.map(|heading| format!("== {heading} ==\n\n")));
        }
        text += &shown;
        match (rest.count(), left_out.iter_mut().find(|(code, _)| *code == first.code.name)) {
            (0, _) => {}
            (count, Some((_, total))) => *total += count,
            (count, None) => left_out.push((first.code.name, count)),
        }
    }
    if !left_out.is_empty() {
        let counts: Vec<_> = left_out.iter().map(|(code, count)| format!("{count} {code}")).collect();
        let command = if detail == Detail::Brief { "benchtop lint" } else { "benchtop lint --all" };
        text += &format!("More warnings, which `{command}` shows: {}\n", counts.join(", "));
    }
    text
}

fn in_short(warning: &Diagnostic, sources: &Sources) -> String {
    plain(&format!(
        "{}warning[{}]: {}\n",
        file_and_line(warning, sources),
        warning.code.name,
        warning.message
    ))
}

/// `top.v:3: `, or nothing if it has no place.
pub fn file_and_line(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let place = sources.place(diagnostic.span);
    place.map(|place| format!("{}:{}: ", place.path.display(), place.line)).unwrap_or_default()
}
