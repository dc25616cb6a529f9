//! What the user is told about finding the design: the choices made, and the ties that only they can break.

use std::fmt::Display;

use rustc_hash::FxHashSet;
use source::codes::project::{AMBIGUOUS, GUESSED_FILE};
use source::{Diagnostic, Span};

use crate::contest::Winner;
use crate::files::Entry;

/// One thing that was chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// `top`, `board`, `constraints`, `module counter`...
    pub what: String,
    pub value: String,
    pub why: String,
}

#[derive(Default)]
pub struct Report {
    pub choices: Vec<Choice>,
    pub diagnostics: Vec<Diagnostic>,
    made: FxHashSet<Choice>,
}

impl Report {
    pub fn chose(&mut self, what: impl Display, value: impl Display, why: impl Display) {
        let choice = Choice { what: what.to_string(), value: value.to_string(), why: why.to_string() };
        if self.made.insert(choice.clone()) {
            self.choices.push(choice);
        }
    }

    /// Notes which file won, if it had rivals, and warns if it won by a guess.
    pub fn chose_file<T>(&mut self, what: &str, at: Span, entry: &Entry, winner: &Winner<T>) {
        let Some(why) = winner.why else { return };
        let known = self.choices.len();
        self.chose(what, entry, why);
        if winner.guessed && self.choices.len() > known {
            let message =
                format!("several different files could be the {what}; {entry} is used because {why}");
            self.diagnostics
                .push(GUESSED_FILE.at(at, message).help("to use another, name it with `--prefer PATH`"));
        }
    }
}

/// An error that lists tied candidates, each with the argument that would choose it.
pub fn ambiguous(at: Span, question: impl Display, options: impl IntoIterator<Item = String>) -> Diagnostic {
    const SHOWN: usize = 12;
    let options: Vec<String> = options.into_iter().collect();
    let mut help =
        options.iter().take(SHOWN).fold("choose one with".to_owned(), |help, option| help + "\n  " + option);
    if options.len() > SHOWN {
        help += &format!("\n  or one of {} more", options.len() - SHOWN);
    }
    AMBIGUOUS.at(at, format!("cannot tell {question}")).help(help)
}

pub fn prefer_flag(entry: &Entry) -> String {
    match entry.to_string() {
        path if path.contains([' ', '(', '&']) => format!("--prefer \"{path}\""),
        path => format!("--prefer {path}"),
    }
}
