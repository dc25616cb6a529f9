//! Runs one worker to its end, whatever that is.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Instant;

use source::codes::project::INTERNAL;
use source::{Diagnostic, Span};

use super::limits::overtime;
use super::protocol::{Event, Job};
use super::{Fault, Verdict, one_line, worker};

/// Of what a worker says as it dies.
const MOST_LAST_WORDS: u64 = 4096;

/// Keeps a picture under this file name, and says where unless it could not.
pub type Keep<'a> = dyn Fn(&str, &[u8]) -> Option<PathBuf> + 'a;

pub fn supervise(job: &Job, verdict: &mut Verdict, keep: &Keep) {
    let start = Instant::now();
    let stop = follow(job, verdict, keep).unwrap_or_else(|error| {
        Some(Fault::of_process(INTERNAL.at(Span::NONE, format!("cannot run a process for it: {error}"))))
    });
    let is_finished = !verdict.passed.is_empty() && verdict.passed.len() == verdict.steps.len();
    if let Some(mut stop) = stop.filter(|_| !is_finished) {
        // The board is known as soon as the design has been compiled.
        let running = verdict.steps.get(verdict.passed.len()).filter(|_| !verdict.board.is_empty());
        let when = running.map_or("while compiling".into(), |step| format!("in {}", step.title));
        verdict.passed.extend(running.map(|_| false));
        stop.summary = format!("stopped {when}: {}", stop.summary);
        stop.details = format!("stopped {when}\n{}", stop.details);
        verdict.faults.push(stop);
    }
    verdict.wall = start.elapsed();
}

/// Returns what stopped the worker, unless it came to the end.
fn follow(job: &Job, verdict: &mut Verdict, keep: &Keep) -> io::Result<Option<Fault>> {
    let line = serde_json::to_string(job)? + "\n";
    let mut child = spawn()?;
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(mut stderr)) = pipes else {
        unreachable!("all three are piped")
    };
    // A worker that is already dead is reported as such below.
    _ = stdin.write_all(line.as_bytes());
    thread::scope(|scope| {
        let (sender, events) = channel();
        scope.spawn(move || {
            let lines = BufReader::new(stdout).lines().map_while(Result::ok);
            lines
                .filter_map(|line| serde_json::from_str(&line).ok())
                .try_for_each(|event| sender.send(event).ok())
        });
        let last_words = scope.spawn(move || {
            let mut words = Vec::new();
            _ = stderr.by_ref().take(MOST_LAST_WORDS).read_to_end(&mut words);
            _ = io::copy(&mut stderr, &mut io::sink());
            String::from_utf8_lossy(&words).into_owned()
        });
        let (start, patience) = (Instant::now(), job.rules.limits.wall_time());
        let stop = loop {
            match events.recv_timeout(patience.saturating_sub(start.elapsed())) {
                Ok(Event::Loaded { board, top, warnings, doubts }) => {
                    (verdict.board, verdict.top) = (one_line(&board), one_line(&top));
                    (verdict.warnings, verdict.doubts) = (warnings, doubts);
                }
                Ok(Event::Script(steps)) => verdict.steps = steps,
                Ok(Event::Stepped { passed, time }) => {
                    verdict.passed.push(passed);
                    verdict.board_time = time;
                }
                Ok(Event::Fault(fault)) => verdict.faults.push(fault),
                Ok(Event::Picture { kind, png }) => {
                    verdict
                        .pictures
                        .extend(keep(&format!("step-{}-{kind}.png", verdict.passed.len() + 1), &png));
                }
                Ok(Event::Stopped(fault)) => break Some(fault),
                Ok(Event::Done) => break None,
                Err(RecvTimeoutError::Timeout) => {
                    break Some(Fault::of_process(overtime(patience, "wall time")));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Some(Fault::of_process(crash(
                        child.wait()?,
                        &last_words.join().unwrap_or_default(),
                    ))));
                }
            }
        };
        _ = child.kill();
        child.wait().map(|_| stop)
    })
}

fn spawn() -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(worker::COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Ctrl-C is for the grader alone, or it might report the workers as crashed before it ends itself.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
    }
    command.spawn()
}

fn crash(status: ExitStatus, last_words: &str) -> Diagnostic {
    let first = last_words.lines().map(str::trim).find(|line| !line.is_empty());
    let said = first.map(|line| format!(": {line}")).unwrap_or_default();
    let error = INTERNAL.at(Span::NONE, format!("Benchtop crashed ({status}){said}"));
    error.help("unless the machine ran out of memory, this is a fault in Benchtop; please report it")
}
