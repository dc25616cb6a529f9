//! A project in a zip file. Nothing is unpacked to the disk, so no name in it can lead anywhere.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rawzip::{CompressionMethod, FileReader, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder};
use source::limits::FOLDER_FILES;

use super::kind::is_hidden;
use super::{Files, MAX_FILE_BYTES, Origin, has_extension, normal, too_large, written_path};

#[derive(Debug)]
pub struct Member {
    archive: Arc<ZipArchive<FileReader>>,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    crc: u32,
    is_encrypted: bool,
}

pub fn is_archive(path: &Path) -> bool {
    has_extension(path, "zip")
}

impl Files {
    /// Makes the archive the project's folder, or else the folder that holds all that is in it.
    pub fn add_archive(&mut self, path: &Path) -> io::Result<()> {
        let mut members = members(path)?;
        members.sort_by(|a, b| a.0.cmp(&b.0));
        let first = members.first().and_then(|(name, _)| name.parent()).unwrap_or(Path::new(""));
        let wrapper =
            first.ancestors().find(|folder| members.iter().all(|(name, _)| name.starts_with(folder)));
        let wrapper = wrapper.unwrap_or(first).to_owned();
        let archive = path.canonicalize()?;
        self.root = archive.join(&wrapper);
        let (root, shown) = (self.root.clone(), path.join(&wrapper));
        for (name, member) in members {
            self.add(&root, &shown, archive.join(name), Origin::Project);
            self.entries.last_mut().expect("it was just added").member = Some(member);
        }
        Ok(())
    }
}

fn members(path: &Path) -> io::Result<Vec<(PathBuf, Member)>> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = Arc::new(ZipArchive::from_file(File::open(path)?, &mut buffer).map_err(damaged)?);
    let (mut entries, mut members) = (archive.entries(&mut buffer), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(damaged)? {
        // Windows writes names in its local code page, and at times with backslashes.
        let written = String::from_utf8_lossy(entry.file_path().as_bytes()).replace(':', "_");
        let name = normal(&written_path(&written));
        let name: PathBuf = name.strip_prefix("/").unwrap_or(&name).into();
        let is_folder = written.ends_with(['/', '\\']) || name.as_os_str().is_empty();
        if is_folder
            || entry.mode().is_symlink()
            || name.iter().any(|part| is_hidden(&part.to_string_lossy()))
        {
            continue;
        }
        if members.len() == FOLDER_FILES {
            return Err(io::Error::other(format!("it holds more than {FOLDER_FILES} files")));
        }
        let member = Member {
            archive: archive.clone(),
            place: entry.wayfinder(),
            method: entry.compression_method(),
            crc: entry.crc32(),
            is_encrypted: entry.flags().is_encrypted(),
        };
        members.push((name, member));
    }
    Ok(members)
}

impl Member {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        if self.is_encrypted {
            return Err(io::Error::other("it needs a password"));
        }
        let size = self.place.uncompressed_size_hint();
        if size.max(self.place.compressed_size_hint()) > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let mut packed = Vec::new();
        self.archive.get_entry(self.place).map_err(damaged)?.reader().read_to_end(&mut packed)?;
        let bytes = match self.method {
            CompressionMethod::STORE => Some(packed),
            CompressionMethod::DEFLATE => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, size as usize + 1).ok()
            }
            _ => {
                return Err(io::Error::other(
                    "it is packed by another method than Deflate; unpack the zip file",
                ));
            }
        };
        bytes
            .filter(|bytes| rawzip::crc32(bytes) == self.crc)
            .ok_or_else(|| io::Error::other("the zip file is damaged"))
    }
}

fn damaged(error: rawzip::Error) -> io::Error {
    io::Error::other(format!("it is damaged, or no zip file ({error})"))
}
