use std::path::PathBuf;
use std::time::Instant;

use bench::{SECOND, Time, parse_time};
use clap::Args;
use serde_json::json;

use crate::cli::{OneProject, Status};
use crate::session::Session;
use crate::terminal::{note, say};

/// Measure how fast a project runs with all its parts attached
#[derive(Args)]
pub struct Bench {
    /// The board time to run for [default: the length of the script, or else 1s]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    time: Option<Time>,
    /// Play this check script, to its end even if that is later
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Print {"compile_s", "board_s", "wall_s"}
    #[arg(long)]
    json: bool,
    /// Also show how the engine spent its time, on standard error
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    project: OneProject,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<Status> {
        let start = Instant::now();
        let Some(mut session) = Session::open(self.project.request(), self.script.as_deref()) else {
            return Ok(Status::Error);
        };
        let compile_s = start.elapsed().as_secs_f64();

        let start = Instant::now();
        let status = session.play(self.time.unwrap_or(if self.script.is_some() { 0 } else { SECOND }));
        let wall_s = start.elapsed().as_secs_f64();
        let board_s = session.bench.now() as f64 / SECOND as f64;
        if let Some(fpga) = session.bench.fpga().filter(|_| self.profile) {
            note(format_args!("{}", fpga.profile()));
        }
        match status {
            Status::Passed if self.json => {
                say(json!({ "compile_s": compile_s, "board_s": board_s, "wall_s": wall_s }))?
            }
            Status::Passed => {
                let speed = board_s / wall_s;
                say(format_args!(
                    "compiled in {compile_s:.3} s\nran {board_s:.3} s of board time in {wall_s:.3} s: {speed:.2}x real time"
                ))?;
            }
            Status::Failed | Status::Error => {}
        }
        Ok(status)
    }
}
