//! Finds files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

/// At any depth, in order of name.
pub fn files_with(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extensions.iter().any(|&wanted| extension == wanted)) {
            files.push(path);
        }
    }
    Ok(files)
}
