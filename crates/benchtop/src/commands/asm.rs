use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::Args;
use picoblaze::{Image, Ports};
use source::Sources;

use crate::cli::Status;
use crate::output::write_file;
use crate::terminal::{say, show};

/// Assemble a PicoBlaze (KCPSM3) program
#[derive(Args)]
pub struct Asm {
    /// The program
    #[arg(value_name = "FILE.psm")]
    program: PathBuf,
    /// The file to write: .mem, .hex (the same without the address line), or .v (a ROM module of the file's name)
    /// [default: .mem, to standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Asm {
    pub fn run(self) -> anyhow::Result<Status> {
        let bytes = project::read_limited(&self.program);
        let bytes = bytes.with_context(|| format!("cannot read {}", self.program.display()))?;
        let mut sources = Sources::default();
        let file = sources.add(&self.program, &bytes);
        let Ok(image) = picoblaze::assemble(&sources, file).inspect_err(|errors| show(errors, &sources))
        else {
            return Ok(Status::Error);
        };
        match &self.output {
            Some(path) => write_file(path, text(&image, path)?)?,
            None => say(image.to_mem().trim_end())?,
        }
        Ok(Status::Passed)
    }
}

fn text(image: &Image, path: &Path) -> anyhow::Result<String> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok(match extension.as_str() {
        "mem" | "" => image.to_mem(),
        "hex" => image.to_hex(),
        "v" => {
            let module = path.file_stem().unwrap_or_default().to_string_lossy();
            let is_name = !module.starts_with(|c: char| c.is_ascii_digit())
                && module.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            ensure!(is_name, "the module is named after its file, and `{module}` is no Verilog name");
            image.to_verilog(&module, Ports::Plain)
        }
        _ => bail!("{} should end in .mem, .hex or .v", path.display()),
    })
}
