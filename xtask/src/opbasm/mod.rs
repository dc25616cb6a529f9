//! Benchtop's PicoBlaze assembler must write the same file as `opbasm`, for our programs and for random ones.

mod program;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use source::Sources;

use crate::files::files_with;
use crate::tool::output;

#[derive(clap::Args)]
pub struct Options {
    /// The seed of the first random program. Each of the others takes the next.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many random programs to try.
    #[arg(long, default_value_t = 30)]
    count: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let ours = files_with(&crate::checkout().join("systems"), &["psm"])?;
    ensure!(!ours.is_empty(), "the built-in systems have no program");
    for path in &ours {
        compare(&fs::read_to_string(path)?).with_context(|| path.display().to_string())?;
    }
    for seed in (0..options.count).map(|at| options.seed.wrapping_add(at)) {
        let text = program::random(seed);
        compare(&text).inspect_err(|_| println!("{text}")).with_context(|| format!("seed {seed}"))?;
    }
    println!("{} built-in and {} random programs agree with opbasm", ours.len(), options.count);
    Ok(())
}

fn compare(text: &str) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("program.psm"), text)?;
    output(Command::new("opbasm").args(["--pb3", "--quiet", "program.psm"]).current_dir(&scratch))?;
    let expected = fs::read_to_string(scratch.path().join("program.mem"))?;

    let mut sources = Sources::default();
    let file = sources.add("program.psm", text.as_bytes());
    let image =
        picoblaze::assemble(&sources, file).map_err(|errors| anyhow!(errors[0].render(&sources, false)))?;
    let found = image.to_mem();
    for (address, (found, expected)) in found.lines().zip(expected.lines()).skip(1).enumerate() {
        ensure!(found == expected, "the word at {address:03X} is {found}, but {expected} from opbasm");
    }
    ensure!(found.lines().eq(expected.lines()), "the files differ in their first line or their length");
    Ok(())
}
