use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use bench::{MS, SECOND, Time, encode_png, format_time, parse_time};
use clap::Args;

use crate::cli::{OneProject, Status};
use crate::output::Output;
use crate::session::Session;
use crate::terminal::say;

/// Save the last complete frame of the monitor as a PNG file
#[derive(Args)]
pub struct Shot {
    /// The file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The board time to run to, such as 2s [default: the end of the script, or else the first picture from 100ms on]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Option<Time>,
    /// Play this check script first
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    project: OneProject,
}

const STEP: Time = 100 * MS;
const PATIENCE: Time = 2 * SECOND;

impl Shot {
    pub fn run(self) -> anyhow::Result<Status> {
        let is_png = self.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "the picture is a PNG file, so {} should end in .png", self.output.display());
        let output = Output::create(&self.output)?;
        let Some(mut session) = Session::open(self.project.request(), self.script.as_deref()) else {
            return Ok(Status::Error);
        };
        let mut status = session.play(self.at.unwrap_or(0));
        if self.at.is_none() && self.script.is_none() {
            while status == Status::Passed && session.bench.frame().is_err() && session.bench.now() < PATIENCE
            {
                status = session.play(session.bench.now() + STEP);
            }
        }
        // The picture at a failed expectation is just what its author wants to see.
        if status != Status::Error {
            let time = format_time(session.bench.now());
            let frame =
                session.bench.frame().map_err(|why| anyhow!("there is no picture at {time}: {why}"))?;
            output.finish_with(encode_png(frame))?;
            say(format_args!("{}: {}x{} at {time}", self.output.display(), frame.width(), frame.height()))?;
        }
        Ok(status)
    }
}
