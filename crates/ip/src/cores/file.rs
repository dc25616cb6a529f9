//! The files that hold a core's options: Vivado's `.xci` in XML or JSON, its `.xcix` archive, and ISE's `.xco`.

use std::path::Path;

use process::{Constant, Request};
use rawzip::{CompressionMethod, ZipArchive};
use serde_json::Value;
use source::codes::project::BAD_IP;
use source::limits::{FILE_BYTES, SETTINGS_BYTES, check_xml, past, size};
use source::{Diagnostic, FileId, Sources, Span};

use crate::{Result, Settings};

/// The library of the vendor's own cores.
const VENDORS: &str = "ip";

/// A configured IP core.
pub struct Core {
    library: String,
    kind: String,
    options: Vec<(String, String)>,
    pub(super) file: FileId,
    shown: String,
    pub(super) is_from_ise: bool,
    /// The memory image that was generated into its archive.
    pub(super) packed_image: Option<FileId>,
}

impl Core {
    /// Reads an `.xci` or `.xco` file.
    pub fn read(sources: &Sources, file: FileId, at: Span) -> Result<Core> {
        let (text, path) = (
            sources.text_within(file, "an IP core's settings", SETTINGS_BYTES)?.trim_start(),
            sources.path(file),
        );
        let is_from_ise = !text.starts_with(['<', '{']);
        let read = if is_from_ise {
            xco
        } else if text.starts_with('<') {
            xml
        } else {
            json
        };
        let ([library, kind], options) = read(text).map_err(|why| damaged(path, why, at))?;
        let shown = path.display().to_string();
        Ok(Core { library, kind, options, file, shown, is_from_ise, packed_image: None })
    }

    /// Reads the HDL that was generated for a memory.
    pub fn of_wrapper(sources: &Sources, file: FileId) -> Option<Core> {
        let (kind, options) = super::wrapper::read(sources.text(file))?;
        let shown = sources.path(file).display().to_string();
        Some(Core {
            library: VENDORS.into(),
            kind,
            options,
            file,
            shown,
            is_from_ise: false,
            packed_image: None,
        })
    }

    /// Reads an `.xcix` file.
    pub fn unpack(sources: &mut Sources, path: &Path, archive: &[u8], at: Span) -> Result<Core> {
        let mut add = |extension| -> Result<_> {
            let found = member(archive, extension).map_err(|why| damaged(path, why, at))?;
            Ok(found.map(|(name, bytes)| sources.add(path.join(name), &bytes)))
        };
        let (file, packed_image) = (add(".xci")?, add(".mif")?);
        let file = file.ok_or_else(|| damaged(path, "it holds no .xci file".into(), at))?;
        Ok(Core { packed_image, ..Core::read(sources, file, at)? })
    }

    /// Vivado's name for the generator: `clk_wiz`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether someone has packaged it from HDL, which Vivado copies into each project that uses it.
    pub fn is_packaged(&self) -> bool {
        self.library != VENDORS
    }

    /// Whether the HDL that was generated from it says more than it does itself.
    pub fn is_better_as_source(&self) -> bool {
        self.is_from_ise && self.kind == "clk_wiz"
    }

    pub(crate) fn settings(&self, request: &Request) -> Settings {
        let options =
            self.options.iter().map(|(name, value)| (name.clone(), Constant::String(value.clone())));
        Settings::new(format!("`{}` ({})", request.module, self.shown), request.span, options)
    }
}

fn damaged(path: &Path, why: String, at: Span) -> Diagnostic {
    let fault = BAD_IP.at(at, format!("{} cannot be read as an IP core: {why}", path.display()));
    fault.help("copy it again from the vendor's project")
}

/// The generator's library and name, and the options.
type Contents = std::result::Result<([String; 2], Vec<(String, String)>), String>;

fn xml(text: &str) -> Contents {
    check_xml(text)?;
    let document = roxmltree::Document::parse(text).map_err(|error| error.to_string())?;
    let attribute = |node: roxmltree::Node, name: &str| {
        node.attributes()
            .find(|attribute| attribute.name() == name)
            .map(|attribute| attribute.value().to_owned())
    };
    let named = |name| document.descendants().filter(move |node| node.tag_name().name() == name);
    let generator = |name| named("componentRef").find_map(|node| attribute(node, name));
    let kind =
        [generator("library").unwrap_or(VENDORS.into()), generator("name").ok_or("it names no generator")?];
    let options = named("configurableElementValue").filter_map(|node| {
        let id = attribute(node, "referenceId")?;
        let (group, name) = id.split_once('.')?;
        let is_option = matches!(group, "PARAM_VALUE" | "MODELPARAM_VALUE" | "RUNTIME_PARAM");
        is_option.then(|| (name.to_owned(), node.text().unwrap_or_default().to_owned()))
    });
    Ok((kind, options.collect()))
}

fn json(text: &str) -> Contents {
    let root: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let instance = &root["ip_inst"];
    let generator = |at| Some(instance["component_reference"].as_str()?.split(':').nth(at)?.to_owned());
    let kind = generator(1).zip(generator(2));
    let groups = ["component_parameters", "model_parameters", "runtime_parameters"];
    let options = groups.iter().filter_map(|group| instance["parameters"][group].as_object()).flatten();
    let options =
        options.filter_map(|(name, values)| Some((name.clone(), values[0]["value"].as_str()?.to_owned())));
    Ok((kind.ok_or("it names no generator")?.into(), options.collect()))
}

fn xco(text: &str) -> Contents {
    let after = |keyword| {
        text.lines().filter_map(move |line| line.trim().strip_prefix(keyword)?.strip_prefix([' ', '\t']))
    };
    // Either `Block_Memory_Generator family Xilinx,_Inc. 4.2`, or `Clocking_Wizard xilinx.com:ip:clk_wiz:3.6`.
    let selection = after("SELECT").next().ok_or("it names no generator")?;
    let kind = selection.split(':').nth(2).unwrap_or(
        match selection.split_whitespace().next().unwrap_or_default() {
            "Block_Memory_Generator" => "blk_mem_gen",
            "Distributed_Memory_Generator" => "dist_mem_gen",
            "Clocking_Wizard" => "clk_wiz",
            "Binary_Counter" => "c_counter_binary",
            "Fifo_Generator" | "FIFO_Generator" => "fifo_generator",
            other => other,
        },
    );
    let options = after("CSET").filter_map(|line| line.split_once('='));
    Ok((
        [VENDORS.into(), kind.into()],
        options.map(|(name, value)| (name.trim().into(), value.trim().into())).collect(),
    ))
}

/// The name and contents of the outermost file with this extension.
fn member(archive: &[u8], extension: &str) -> std::result::Result<Option<(String, Vec<u8>)>, String> {
    let why = |error: rawzip::Error| error.to_string();
    let archive = ZipArchive::from_slice(archive).map_err(why)?;
    let (mut entries, mut found) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(why)? {
        let name = entry.file_path().try_normalize().map_err(why)?.as_ref().to_owned();
        if name.to_lowercase().ends_with(extension) {
            found.push((name, entry.compression_method(), entry.wayfinder()));
        }
    }
    let Some((name, method, place)) = found.into_iter().min_by_key(|(name, ..)| name.matches('/').count())
    else {
        return Ok(None);
    };
    let data = archive.get_entry(place).map_err(why)?.data();
    let bytes = match method {
        CompressionMethod::STORE => Some(data.to_vec()),
        CompressionMethod::DEFLATE => {
            miniz_oxide::inflate::decompress_to_vec_with_limit(data, FILE_BYTES).ok()
        }
        _ => None,
    };
    let bytes = bytes.ok_or_else(|| past(format!("{name} is damaged, or too large"), size(FILE_BYTES)))?;
    Ok(Some((name, bytes)))
}
