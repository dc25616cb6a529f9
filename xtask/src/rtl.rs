//! `cargo xtask rtl`: every built-in system, on each of its boards, must be clean under Verilator's `-Wall`,
//! synthesise with Yosys, and fit the board's chip.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::files::files_with;
use crate::tool::output;

/// Modules that are also counted alone: the system, the board and the module.
const APART: [(&str, &str, &str); 1] = [("space-impact", "nexys3", "gpu")];

#[derive(Default, Clone, Copy)]
struct Resources {
    luts: u64,
    flip_flops: u64,
    block_ram_kbit: u64,
    multipliers: u64,
}

impl Resources {
    fn columns(self) -> [u64; 4] {
        [self.luts, self.flip_flops, self.block_ram_kbit, self.multipliers]
    }

    fn count(&mut self, cell: &str, number: u64) -> Result<()> {
        let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| cell.starts_with(prefix));
        match cell {
            "RAM32M" | "RAM64M" | "RAM128X1D" | "RAM256X1S" => self.luts += 4 * number,
            "RAM16X1D" | "RAM32X1D" | "RAM64X1D" | "RAM128X1S" => self.luts += 2 * number,
            _ if is(&["LUT", "INV", "SRL", "RAM16X1S", "RAM32X1S", "RAM64X1S"]) => self.luts += number,
            _ if is(&["FD", "LD"]) => self.flip_flops += number,
            _ if is(&["RAMB8"]) => self.block_ram_kbit += 9 * number,
            _ if is(&["RAMB16", "RAMB18"]) => self.block_ram_kbit += 18 * number,
            _ if is(&["RAMB36"]) => self.block_ram_kbit += 36 * number,
            _ if is(&["MULT18", "DSP48"]) => self.multipliers += number,
            // Buffers, and the carry chains and multiplexers that come with the LUTs.
            _ if is(&["BUFG", "IBUF", "OBUF", "IOBUF", "CARRY", "MUXCY", "XORCY", "MUXF", "$scopeinfo"]) => {}
            _ => bail!("Yosys made a `{cell}` cell, whose cost is not known"),
        }
        Ok(())
    }
}

/// The board's chip: its family as `synth_xilinx` names it, and what it holds.
fn chip(board: &str) -> Result<(&'static str, Resources)> {
    let (family, luts, flip_flops, block_ram_kbit, multipliers) = match board {
        "nexys2" => ("xc3se", 9_312, 9_312, 360, 20),   // XC3S500E
        "nexys3" => ("xc6s", 9_112, 18_224, 576, 32),   // XC6SLX16
        "basys3" => ("xc7", 20_800, 41_600, 1_800, 90), // XC7A35T
        _ => bail!("the size of the chip on the board `{board}` is not known"),
    };
    Ok((family, Resources { luts, flip_flops, block_ram_kbit, multipliers }))
}

#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    boards: BTreeMap<String, Target>,
}

#[derive(Deserialize)]
struct Target {
    top: String,
}

pub fn run() -> Result<()> {
    let root = crate::checkout().join("systems");
    println!(
        "| System | Board | LUTs | Flip-flops | Block RAM, kbit | Multipliers |\n|---|---|---|---|---|---|"
    );
    for entry in WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name() {
        let entry = entry?;
        let Some(folder) = entry.path().parent().filter(|_| entry.file_name() == "benchtop.toml") else {
            continue;
        };
        let system = folder.strip_prefix(&root)?.display();
        let manifest: Manifest = toml::from_str(&fs::read_to_string(entry.path())?)?;
        let files = [hdl_files(folder)?, hdl_files(&root.join("lib"))?].concat();

        for (board, Target { top }) in &manifest.boards {
            let place = || format!("{system} on the {board}");
            let (family, room) = chip(board)?;
            lint(&files, top).with_context(place)?;
            let used = synthesise(folder, &files, top, family).with_context(place)?;

            let pairs = || used.columns().into_iter().zip(room.columns());
            let cells: Vec<_> = pairs().map(|(used, room)| format!("{used} of {room}")).collect();
            println!("| {system} | {board} | {} |", cells.join(" | "));
            ensure!(pairs().all(|(used, room)| used <= room), "{} does not fit the chip", place());

            for (.., module) in APART.iter().filter(|apart| folder.ends_with(apart.0) && apart.1 == board) {
                let used = synthesise(folder, &files, module, family).with_context(place)?;
                println!(
                    "| {system}, `{module}` alone | {board} | {} |",
                    used.columns().map(|n| n.to_string()).join(" | ")
                );
            }
        }
    }
    Ok(())
}

pub fn hdl_files(folder: &Path) -> Result<Vec<PathBuf>> {
    files_with(folder, &["v", "sv"])
}

fn lint(files: &[PathBuf], top: &str) -> Result<()> {
    // ISE reads nothing later than Verilog-2001.
    output(
        Command::new("verilator")
            .args(["--lint-only", "-Wall", "+1364-2001ext+v", "--top-module", top])
            .args(files),
    )?;
    Ok(())
}

fn synthesise(folder: &Path, files: &[PathBuf], top: &str, family: &str) -> Result<Resources> {
    let scratch = tempfile::tempdir()?;
    // Yosys looks for memory files in the folder that it runs in.
    for path in files_with(folder, &["mem", "hex"])? {
        fs::copy(&path, scratch.path().join(path.file_name().unwrap_or_default()))?;
    }
    let script = format!(
        "synth_xilinx -family {family} -flatten -top {top}; check -assert; tee -o stat.json stat -json"
    );
    output(Command::new("yosys").current_dir(&scratch).args(["-q", "-p", &script]).args(files))?;

    let stat: serde_json::Value = serde_json::from_slice(&fs::read(scratch.path().join("stat.json"))?)?;
    let mut used = Resources::default();
    for (cell, number) in BTreeMap::<String, u64>::deserialize(&stat["design"]["num_cells_by_type"])? {
        used.count(&cell, number)?;
    }
    Ok(used)
}
