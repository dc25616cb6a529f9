//! Errors and warnings, and how they are printed.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer};

use crate::excerpt::excerpts;
use crate::{Sources, Span};

/// From the worst to the least. All but the first are warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    /// The vendor's tool is likely to refuse the design, or the board not to do what was meant.
    Serious,
    Warning,
    /// As far as can be told, it makes no difference on the board.
    Minor,
}

/// One kind of diagnostic. All of them are listed in [`crate::codes`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    pub name: &'static str,
    /// What its diagnostics have unless they are [`ranked`](Diagnostic::ranked).
    pub severity: Severity,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// Words beside source lines. One whose span is `span` labels the fault itself.
    pub labels: Vec<(Span, String)>,
    /// A likely fix.
    pub help: Option<String>,
}

impl Code {
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self,
            severity: self.severity,
            message: message.into(),
            span,
            labels: Vec::new(),
            help: None,
        }
    }
}

impl Diagnostic {
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Makes the help name the candidate that `name` is most likely a misspelling of, if there is one.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(name, candidates) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// For a warning that is known to matter more, or less, than most of its kind.
    pub fn ranked(self, severity: Severity) -> Self {
        Diagnostic { severity, ..self }
    }

    pub fn minor_if(self, is_minor: bool) -> Self {
        if is_minor { self.ranked(Severity::Minor) } else { self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The diagnostic in rustc's style, with its source lines.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let own = self.labels.iter().find(|(span, _)| *span == self.span).map(|(_, text)| text.as_str());
        let others = self.labels.iter().filter(|(span, _)| *span != self.span);
        let marks: Vec<_> = std::iter::once((self.span, AnnotationKind::Primary, own))
            .chain(others.map(|(span, text)| (*span, AnnotationKind::Context, Some(text.as_str()))))
            .filter(|(span, ..)| *span != Span::NONE)
            .collect();

        let mut group = Group::with_title(level.primary_title(plain(&self.message)).id(self.code.name));
        group = group.elements(excerpts(sources, &marks));
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(plain(help)));
        }
        let text = if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        // The renderer pictures only ASCII's controls in source lines. Any escape that is left is one of its own.
        text.replace(|c| c != '\x1b' && is_command(c), "\u{fffd}")
    }
}

/// Keeps text that a project chose from driving a terminal, or from reordering the text around it.
pub fn plain(text: &str) -> String {
    text.replace(is_command, "\u{fffd}")
}

fn is_command(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes the product of the two lengths to work out.
    const LONGEST: usize = 200;
    let name = Some(name).filter(|name| name.len() <= LONGEST)?.to_lowercase();
    let furthest = name.len().div_ceil(3);
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= furthest);
    let (distance, best) = near.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= furthest).then_some(best)
}

/// `a`, `b` and 3 more.
pub fn some_of(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(SHOWN).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
