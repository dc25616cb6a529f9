use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::ensure;
use bench::{Bench, Halt, MS, Time, WatchId, format_time, parse_time};
use clap::{Args, ValueHint};
use indicatif::ProgressBar;

use crate::cli::{OneProject, Status};
use crate::output::Output;
use crate::session::Session;
use crate::terminal::{note, progress_bar, say};
use crate::trace::{Format, MOST_UNASKED_WORDS, Writer, select};

/// Save a waveform, for a viewer such as GTKWave or Surfer
#[derive(Args)]
pub struct Trace {
    /// The file to write: .fst, or .vcd, which is much larger and has no names for the values of enumerations
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The board time at which the waveform starts
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "0ms")]
    from: Time,
    /// How long the waveform is [default: to the end of the script, or else 1ms]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    time: Option<Time>,
    /// Only these signals or instances, such as 'cpu', '*.state' or 'ram[0:15]'; repeat it, or put commas between
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    signals: Vec<String>,
    /// Play this check script meanwhile, from power-up
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    #[command(flatten)]
    project: OneProject,
}

const DEFAULT_TIME: Time = MS;
/// The bar and the disk are looked at this often.
const PIECE: Time = MS;

/// The writer, or the first fault that it met.
type Shared = Arc<Mutex<io::Result<Box<dyn Writer>>>>;

/// Passes board time, and watches the signals from the start of the trace on.
struct Recorder {
    from: Time,
    until: Option<Time>,
    names: Vec<String>,
    writer: Shared,
    watch: Option<WatchId>,
    bar: ProgressBar,
}

impl Trace {
    pub fn run(self) -> anyhow::Result<Status> {
        let format = Format::of(&self.output)?;
        ensure!(self.time != Some(0), "`--for` must be more than 0");
        let output = Output::create(&self.output)?;
        let Some(mut session) = Session::open(self.project.request(), self.script.as_deref()) else {
            return Ok(Status::Error);
        };
        let patterns: Vec<_> = self.signals.iter().map(|pattern| pattern.trim().to_owned()).collect();
        let contents = select(&mut session.bench, &session.top, &patterns)?;
        let end = self.from + self.time.unwrap_or(DEFAULT_TIME);
        let is_open_ended = self.time.is_none() && self.script.is_some();
        let mut recorder = Recorder {
            from: self.from,
            until: self.time.map(|_| end),
            names: contents.streams.iter().map(|(name, _)| name.clone()).collect(),
            writer: Arc::new(Mutex::new(Ok(output.check(format.writer(output.stream()?, &contents))?))),
            watch: None,
            bar: progress_bar((!is_open_ended).then_some(end)),
        };
        let mut outcome = session.play_with(0, &mut |bench, time| recorder.pass(bench, time));
        if outcome.0 == Status::Passed && (!is_open_ended || session.bench.now() <= self.from) {
            outcome = session.play_with(end, &mut |bench, time| recorder.pass(bench, time));
        }
        recorder.bar.finish_and_clear();
        let status = session.tell(outcome);

        // The waveform up to a failed expectation is just what its author wants to see.
        let end = session.bench.now();
        if status == Status::Error || end < self.from {
            note(format_args!("nothing was written, since the run ended at {}", format_time(end)));
            return Ok(status);
        }
        output.check(recorder.finish(&mut session.bench))?;
        output.finish()?;
        if let Some(first) = contents.left_out.first() {
            note(format_args!(
                "note: arrays of more than {MOST_UNASKED_WORDS} words are left out: {}. To add one: --signals \"*,{first}\"",
                source::some_of(&contents.left_out)
            ));
        }
        let (file, count) = (self.output.display(), contents.variables());
        let plural = if count == 1 { "" } else { "s" };
        say(format_args!(
            "{file}: {count} signal{plural} from {} to {}",
            format_time(self.from),
            format_time(end)
        ))?;
        Ok(status)
    }
}

impl Recorder {
    fn pass(&mut self, bench: &mut Bench, time: Time) -> Result<(), Halt> {
        let end = bench.now().saturating_add(time);
        while bench.now() < end {
            let now = bench.now();
            if self.until.is_some_and(|until| now >= until)
                || self.writer.lock().is_ok_and(|writer| writer.is_err())
            {
                return Err(Halt::Enough);
            }
            let next = if now < self.from { self.from } else { self.until.unwrap_or(Time::MAX) };
            if now >= self.from {
                self.start(bench);
            }
            bench.run_for((end.min(next) - now).min(PIECE))?;
            self.bar.set_position(bench.now());
            self.bar.set_message(format_time(bench.now()));
        }
        Ok(())
    }

    fn start(&mut self, bench: &mut Bench) -> WatchId {
        *self.watch.get_or_insert_with(|| {
            let shared = self.writer.clone();
            let watch = bench.watch(&self.names, move |change| {
                let mut shared = shared.lock().expect("a panic ends the command");
                if let Ok(writer) = &mut *shared
                    && let Err(error) = writer.change(change)
                {
                    *shared = Err(error);
                }
            });
            watch.expect("the names are the bench's own")
        })
    }

    fn finish(mut self, bench: &mut Bench) -> io::Result<()> {
        let watch = self.start(bench);
        bench.unwatch(watch);
        let writer = Arc::into_inner(self.writer).and_then(|writer| writer.into_inner().ok());
        writer.expect("the watch has ended")?.finish(bench.now())
    }
}
