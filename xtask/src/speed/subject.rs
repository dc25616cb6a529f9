//! One project on Benchtop, with all its parts attached.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, ensure};
use bench::{Bench, MS, NS, Outcome, Script, Time, US};
use benchtop::{Choosing, Loaded};
use clap::{Args, Parser};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};
use source::codes::project::INTERNAL;
use source::{Diagnostic, Span};

use super::recording::Recording;
use super::timing::{Timing, peak_megabytes};
use super::verilator::Hdl;
use crate::tool::output;

/// How long to wait for a first picture.
const PATIENCE: Time = 200 * MS;
/// How long a mashed input stays as it is: past a debouncer and a frame, and out of step with the clock.
const HOLD: Time = 21 * MS + 3 * NS;

/// Why a run was stopped, when that is no fault.
const ENOUGH: &str = "the run is long enough";

#[derive(Clone, Deserialize, Serialize)]
pub struct Subject {
    pub project: PathBuf,
    /// As `benchtop` takes them.
    pub flags: Vec<String>,
    pub script: Option<PathBuf>,
    /// The least board time to run for.
    pub time: Time,
    pub mash: bool,
    /// Power up as Verilator does, with 0 in place of a reset's value.
    pub no_presets: bool,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    choosing: Choosing,
}

pub struct Played {
    pub end: Time,
    pub video: Option<(usize, usize)>,
    /// The sources and what the run did at the ports, or why Verilator cannot repeat it.
    pub for_verilator: Result<(Hdl, Recording)>,
}

/// A timed run, and its processor time up to the board time where Verilator stopped.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Laps {
    pub whole: Timing,
    pub seconds_to_mark: f64,
}

/// The other half of [`Subject::time_apart`].
#[derive(Args)]
pub struct Trial {
    /// As JSON.
    subject: String,
    mark: Time,
    end: Time,
}

impl Trial {
    pub fn run(&self) -> Result<()> {
        let subject: Subject = serde_json::from_str(&self.subject)?;
        println!("{}", serde_json::to_string(&subject.time(self.mark, self.end)?)?);
        Ok(())
    }
}

impl Subject {
    /// Plays to the end, or for `cap` seconds of processor time.
    pub fn record(&self, cap: f64) -> Result<Played> {
        let (loaded, mut bench, script) = self.load()?;
        bench.fpga().context("the project is no FPGA design")?.record_inputs();
        let start = ProcessTime::now();
        bench.supervise(move |now| match start.elapsed().as_secs_f64() < cap || now == 0 {
            true => Ok(now + now / 16 + US),
            false => Err(enough()),
        });
        self.play(&loaded, &mut bench, script)?;
        let end = bench.now();
        let size = bench.frame().ok().map(|frame| (frame.width(), frame.height()));
        let video = size.or((end < PATIENCE).then_some((0, 0))).filter(|_| has_monitor(&bench));
        let fpga = bench.fpga().expect("checked above");
        let for_verilator = hdl(&loaded).and_then(|hdl| Ok((hdl, Recording::new(fpga, end)?)));
        Ok(Played { end, video, for_verilator })
    }

    /// Times a run in a process of its own, so that the peak of memory is that run's.
    pub fn time_apart(&self, mark: Time, end: Time, avx512: bool) -> Result<Laps> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("time").args([serde_json::to_string(self)?, mark.to_string(), end.to_string()]);
        if !avx512 {
            // The C library's `memcpy` and its kin choose their instructions too.
            let library = "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW,-AVX512DQ";
            command.env("BENCHTOP_NO_AVX512", "1").env("GLIBC_TUNABLES", library);
        }
        Ok(serde_json::from_str(&output(&mut command)?)?)
    }

    fn time(&self, mark: Time, end: Time) -> Result<Laps> {
        let start_seconds = self.seconds_to_start(end)?;
        let (loaded, mut bench, script) = self.load()?;
        let (marked, marks) = mpsc::channel();
        let start = ProcessTime::now();
        bench.supervise(move |now| {
            if now == mark {
                let _ = marked.send(start.elapsed().as_secs_f64());
            }
            [mark, end].into_iter().find(|&next| next > now).ok_or_else(enough)
        });
        self.play(&loaded, &mut bench, script)?;
        let seconds = start.elapsed().as_secs_f64();
        let megabytes = peak_megabytes(&std::fs::read_to_string("/proc/self/status").unwrap_or_default());
        let whole = Timing { board: bench.now(), seconds, megabytes, start_seconds };
        Ok(Laps { whole, seconds_to_mark: marks.try_recv().unwrap_or(seconds) })
    }

    fn seconds_to_start(&self, end: Time) -> Result<f64> {
        let start = ProcessTime::now();
        let (loaded, mut bench, _) = self.load()?;
        let end = end.min(PATIENCE);
        while has_monitor(&bench) && bench.frame().is_err() && bench.now() < end {
            bench.run_for(MS.min(end - bench.now())).map_err(|error| failure(&loaded, &[error]))?;
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn load(&self) -> Result<(Loaded, Bench, Option<Script>)> {
        let mut request = Flags::try_parse_from(&self.flags)?.choosing.request(self.project.clone());
        request.options.no_presets = self.no_presets;
        request.options.script = self.script.clone().map(project::Played::File);
        let mut loaded = benchtop::load(&request);
        let bench = loaded.bench.take().ok_or_else(|| failure(&loaded, &loaded.diagnostics))?;
        let script = self.script.as_deref().map(|path| loaded.script(Some(path))).transpose();
        let script = script.map_err(|errors| failure(&loaded, &errors))?;
        Ok((loaded, bench, script))
    }

    fn play(&self, loaded: &Loaded, bench: &mut Bench, script: Option<Script>) -> Result<()> {
        let errors = match script.map_or(Outcome::Passed, |script| script.run(bench)) {
            Outcome::Passed => self.run_on(bench).err().into_iter().collect(),
            Outcome::Failed(failed) => vec![failed.diagnostic],
            Outcome::Error(errors) => errors,
        };
        if errors.iter().all(|error| error.message == ENOUGH) {
            Ok(())
        } else {
            Err(failure(loaded, &errors))
        }
    }

    /// Runs until the time is up.
    fn run_on(&self, bench: &mut Bench) -> Result<(), Diagnostic> {
        let controls = if self.mash { bench.layout().controls.clone() } else { Vec::new() };
        let (mut rng, mut on) = (fastrand::Rng::with_seed(0), vec![false; controls.len()]);
        while !controls.is_empty() && bench.now() + HOLD < self.time {
            bench.run_for(HOLD)?;
            for (control, on) in controls.iter().zip(&mut on) {
                *on = if control.momentary { !*on && rng.u8(..3) == 0 } else { *on ^ (rng.u8(..3) == 0) };
                bench.set(&control.input, u64::from(*on))?;
            }
        }
        bench.run_for(self.time.saturating_sub(bench.now()))
    }
}

fn enough() -> Diagnostic {
    INTERNAL.at(Span::NONE, ENOUGH)
}

fn has_monitor(bench: &Bench) -> bool {
    bench.layout().parts.iter().any(|part| part.kind == "monitor" && part.used)
}

/// From memory: the disk may have changed since, and the built-in systems are those that this program was built with.
fn hdl(Loaded { inputs, sources, .. }: &Loaded) -> Result<Hdl> {
    let is_vhdl = |path: &PathBuf| {
        path.extension().is_some_and(|end| end.to_string_lossy().to_lowercase().starts_with("vhd"))
    };
    ensure!(!inputs.hdl.iter().any(is_vhdl), "Verilator reads no VHDL");
    let read = |path: &Path| {
        let file = sources.find(path).with_context(|| format!("{} was not read", path.display()))?;
        anyhow::Ok(sources.text(file).as_bytes().to_vec())
    };
    // Verilator wants a macro or a package defined before it is used.
    let lends = |path: &Path| {
        let text = sources.find(path).map_or("", |file| sources.text(file));
        ["`define", "`include", "endpackage"].iter().any(|word| text.contains(word))
    };
    let (first, later): (Vec<_>, Vec<_>) = inputs.hdl.iter().partition(|path| lends(path));
    let files = first.into_iter().chain(later).map(|path| Ok((path.clone(), read(path)?)));
    let named = inputs.named.iter().map(|(name, path)| Ok((name.into(), read(path)?)));
    let params = inputs.params.iter().map(|param| format!("-G{}={}", param.name, param.value));
    let macros = inputs.macros.iter().map(|(name, text)| format!("-D{name}={text}"));
    Ok(Hdl {
        top: inputs.top.clone(),
        settings: params.chain(macros).collect(),
        files: files.collect::<Result<_>>()?,
        named: named.collect::<Result<_>>()?,
    })
}

fn failure(loaded: &Loaded, diagnostics: &[Diagnostic]) -> anyhow::Error {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let rendered: Vec<_> = errors.map(|error| error.render(&loaded.sources, false)).collect();
    anyhow!("{} cannot be timed\n{}", loaded.about.name, rendered.join("\n"))
}
