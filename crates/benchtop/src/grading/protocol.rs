//! What a worker is asked and what it answers, each as one line of JSON.

use std::ffi::OsString;

use bench::Time;
use serde::{Deserialize, Serialize};

use super::{Fault, Limits, Step};
use crate::cli::Choosing;

/// The same for all projects. Paths are `OsString`s, which need not be Unicode.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    pub choosing: Choosing,
    pub script: Option<OsString>,
    pub keep_going: bool,
    /// See [`project::Options::stock_board`].
    pub stock_board: bool,
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub project: OsString,
    /// See [`project::Options::alone`].
    pub alone: bool,
    pub rules: Rules,
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    /// The warnings have colours.
    Loaded {
        board: String,
        top: String,
        warnings: String,
        doubts: Vec<String>,
    },
    Script(Vec<Step>),
    /// The next step has ended, at this board time.
    Stepped {
        passed: bool,
        time: Time,
    },
    Fault(Fault),
    /// A PNG file about the step that is running.
    Picture {
        kind: String,
        png: Vec<u8>,
    },
    /// A limit was passed, and nothing follows.
    Stopped(Fault),
    Done,
}
