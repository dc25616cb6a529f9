//! Builds the fuzzer in `fuzz/` with coverage counters, and runs it on one parser after another.

mod seeds;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::tool;
use seeds::{TARGETS, Target};

/// What cargo-fuzz passes, less the sanitizers, which need a nightly compiler and have nothing to find in safe code.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// The counters make the code about ten times as slow, so these are about the 2 s and 1 GB of `docs/limits.md`.
const BOUNDS: [&str; 3] = ["-timeout=20", "-rss_limit_mb=1500", "-max_len=4096"];

#[derive(Args)]
pub struct Options {
    /// The parsers to fuzz; all of them if none is named
    #[arg(value_parser = PossibleValuesParser::new(TARGETS.iter().map(|target| target.name)))]
    targets: Vec<String>,
    /// For each parser
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// Run this one input, such as a find, on the parsers named
    #[arg(long, value_name = "FILE", requires = "targets")]
    replay: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let root = crate::checkout();
    let out = root.join("target/fuzzing");
    let fuzzer = build(root, &out)?;
    let is_wanted = |target: &&Target| {
        options.targets.is_empty() || options.targets.iter().any(|name| name == target.name)
    };
    let mut finds = 0;
    for target in TARGETS.iter().filter(is_wanted) {
        let folder = out.join(target.name);
        for part in ["corpus", "finds", "seeds"] {
            fs::create_dir_all(folder.join(part))?;
        }
        let command = || {
            let mut command = Command::new(&fuzzer);
            command.current_dir(&folder).env("FUZZ_TARGET", target.name).args(BOUNDS);
            command
        };
        if let Some(input) = &options.replay {
            finds += usize::from(!command().arg(input.canonicalize()?).status()?.success());
        } else {
            target.sow(root, &folder)?;
            let runs = fuzz(command, &folder, Duration::from_secs(options.seconds))?;
            let found = fs::read_dir(folder.join("finds"))?.count();
            println!("{}: {runs} inputs, {found} in {}", target.name, folder.join("finds").display());
            finds += found;
        }
    }
    ensure!(finds == 0, "some inputs panic, hang, or overflow the stack or the memory");
    Ok(())
}

fn build(root: &Path, out: &Path) -> Result<PathBuf> {
    // Naming the target keeps the counters out of build scripts, which have no libFuzzer to link to.
    let host = tool::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root).env("RUSTFLAGS", COVERAGE);
    cargo.args([
        "build",
        "--package=benchtop-fuzz",
        "--features=link",
        "--profile=fuzz",
        "--target",
        host.trim(),
    ]);
    ensure!(cargo.arg("--target-dir").arg(out).status()?.success(), "the fuzzer could not be built");
    Ok(out.join(host.trim()).join("fuzz/benchtop-fuzz"))
}

/// Gives the number of inputs tried. libFuzzer stops at a find, so it is started again until the time is up.
fn fuzz(command: impl Fn() -> Command, folder: &Path, time: Duration) -> Result<u64> {
    let (end, log) = (Instant::now() + time, File::create(folder.join("log"))?);
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        let mut command = command();
        command.args(["corpus", "seeds", "-dict=words", "-artifact_prefix=finds/", "-print_final_stats=1"]);
        command.arg("-report_slow_units=20").arg(format!("-max_total_time={}", left.as_secs() + 1));
        if command.stderr(log.try_clone()?).status()?.code().is_none() {
            fs::copy(folder.join("input"), folder.join(format!("finds/stack-{}", left.as_millis())))?;
        }
    }
    let log = fs::read(folder.join("log"))?;
    let count = |line: &str| line.strip_prefix("stat::number_of_executed_units:")?.trim().parse::<u64>().ok();
    Ok(String::from_utf8_lossy(&log).lines().filter_map(count).sum())
}
