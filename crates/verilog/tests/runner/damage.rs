//! The test files with a few words dropped, doubled or replaced, as a half-typed source has them. Each must
//! compile, or give errors that have a place and a likely fix. `DAMAGE_ROUNDS=1000` tries more of them.

use std::panic::catch_unwind;
use std::path::PathBuf;

use libtest_mimic::Failed;
use source::Span;
use source::codes::hdl::LIMIT;

use crate::compile::compile_beside;

/// Each word and each other character, without the comments.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$`'".contains(byte) || !byte.is_ascii();
    let lines = text.lines().map(|line| line.split(crate::language::COMMENT).next().unwrap_or(line));
    let pieces = lines.flat_map(|line| {
        let runs = line.as_bytes().chunk_by(move |a, b| is_word(a) && is_word(b) || a == &b' ' && a == b);
        runs.filter_map(|run| str::from_utf8(run).ok()).chain(["\n"])
    });
    pieces.collect()
}

pub fn run(paths: &[PathBuf]) -> Result<(), Failed> {
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(Ok(12), |rounds| rounds.parse())?;
    let texts = paths.iter().map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let everything: Vec<_> = texts.iter().flat_map(|text| pieces(text)).collect();
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut faults = Vec::new();
    // The tests of inference have large arrays and long loops, which are slow.
    for (path, text) in
        paths.iter().zip(&texts).filter(|(path, _)| !path.iter().any(|part| part == "inference"))
    {
        for _ in 0..rounds {
            let mut pieces = pieces(text);
            for _ in 0..=below(2) {
                let (at, other) = (below(pieces.len()), below(pieces.len()));
                match below(5) {
                    0 => pieces[at] = "",
                    1 => pieces.insert(at, pieces[other]),
                    2 => pieces.swap(at, other),
                    3 => pieces[at] = pieces[other],
                    _ => pieces[at] = everything[below(everything.len())],
                }
            }
            let damaged = pieces.concat();
            let Ok(compiled) = catch_unwind(|| compile_beside(path, damaged.as_bytes())) else {
                faults.push(format!("this panics:\n{damaged}"));
                continue;
            };
            let errors = compiled.diagnostics.iter().filter(|fault| fault.is_error());
            let bare = errors
                .filter(|error| error.span == Span::NONE || error.help.is_none() && error.code != &LIMIT);
            faults.extend(bare.map(|error| error.render(&compiled.sources, false)));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
