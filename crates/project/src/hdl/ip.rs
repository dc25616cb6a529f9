//! Modules that the vendor's tool would supply: cores from their files, primitives, and the wrappers that it generated.

use std::rc::Rc;

use ::ip::{Core, Ip};
use process::{Build, Foreign, Port, Request};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Sources, Span};
use verilog::{Dialect, Library, Preprocessor};

use crate::contest::Winner;
use crate::files::{Entry, Files, Kind, Opener, Standing};
use crate::report::{Report, ambiguous, prefer_flag};

const CORE_FILES: [&str; 3] = ["xci", "xcix", "xco"];

/// The file that describes a core, or those that might.
type Described<'a> = Result<(Winner<&'a Entry>, Option<FileId>), Diagnostic>;

pub struct VendorIp<'p, 'a> {
    pub ip: Ip,
    pub files: &'a Files,
    /// The project's own modules, which a block design may use.
    library: &'p Library<'p>,
    /// By the name of the module, in lower case.
    described: FxHashMap<String, Described<'a>>,
    cores: FxHashMap<String, Rc<Core>>,
    wrappers: Vec<Rc<Generated>>,
    /// Which file each core came from.
    pub report: Report,
}

/// Whether a core's file beside this one says what it is. Then it is a black box, or needs the vendor's simulation
/// library.
pub fn is_wrapper(files: &Files, entry: &Entry) -> bool {
    CORE_FILES.iter().any(|extension| files.at(&entry.path.with_extension(extension)).is_some())
}

/// Whether it is one of the copies that Vivado keeps for its own use.
pub fn is_cached(entry: &Entry) -> bool {
    entry.path.iter().any(|name| {
        [".cache", ".ip_user_files", ".runs"].iter().any(|end| name.to_string_lossy().ends_with(end))
    })
}

fn is_for_simulation(entry: &Entry) -> bool {
    entry.path.iter().any(|name| name == "sim" || name == "simulation")
}

impl<'p, 'a> VendorIp<'p, 'a> {
    pub fn new(opener: &mut Opener<'a>, sources: &mut Sources, library: &'p Library<'p>) -> Self {
        let mut named = FxHashMap::<String, Vec<&Entry>>::default();
        let is_core = |entry: &&Entry| CORE_FILES.iter().any(|known| entry.has_extension(known));
        for entry in opener.files.entries().filter(is_core) {
            let stem = entry.path.file_stem().unwrap_or_default();
            named.entry(stem.to_string_lossy().to_lowercase()).or_default().push(entry);
        }
        let described = named.into_iter().map(|(name, entries)| (name, describe(opener, sources, entries)));
        VendorIp {
            described: described.collect(),
            ip: Ip::default(),
            files: opener.files,
            library,
            cores: FxHashMap::default(),
            wrappers: Vec::new(),
            report: Report::default(),
        }
    }

    fn core(&mut self, request: &Request, sources: &mut Sources) -> Result<Option<Rc<Core>>, Diagnostic> {
        let (name, at) = (request.module.to_lowercase(), request.span);
        if let Some(core) = self.cores.get(&name) {
            return Ok(Some(core.clone()));
        }
        let Some(described) = self.described.get(&name) else { return Ok(self.wrapped(request, sources)) };
        let (winner, file) = described.as_ref().map_err(|fault| Diagnostic { span: at, ..fault.clone() })?;
        let core = match *file {
            Some(file) => Core::read(sources, file, at)?,
            None => Core::unpack(sources, &winner.value.shown, &winner.value.read(at)?, at)?,
        };
        let what = format!("core {}", request.module);
        match winner.why {
            Some(_) => self.report.chose_file(&what, at, winner.value, winner),
            None => self.report.chose(what, winner.value, format!("it describes a {}", core.kind())),
        }
        Ok(Some(self.cores.entry(name).or_insert(core.into()).clone()))
    }

    /// The HDL files that are named after a module, those for synthesis first.
    fn named_after(&self, module: &str) -> Vec<&'a Entry> {
        let files = self.files;
        let named =
            ["v", "vhd", "vhdl"].map(|extension| files.named(format!("{module}.{extension}").as_ref()));
        let mut entries: Vec<_> = named.into_iter().flatten().collect();
        entries.sort_by_key(|entry| is_for_simulation(entry));
        entries
    }

    /// A memory core of which only the generated HDL is left.
    fn wrapped(&mut self, request: &Request, sources: &mut Sources) -> Option<Rc<Core>> {
        let (entry, core) = self.named_after(request.module).into_iter().find_map(|entry| {
            let file = sources.add(&entry.shown, &entry.read(request.span).ok()?);
            Some((entry, Core::of_wrapper(sources, file).filter(|_| ::ip::is_wrapper(sources.text(file)))?))
        })?;
        self.report.chose(format!("core {}", request.module), entry, format!("it wraps a {}", core.kind()));
        Some(self.cores.entry(request.module.to_lowercase()).or_insert(core.into()).clone())
    }

    /// A module from the HDL that a wizard or a block design generated, which is otherwise left unread.
    fn generated(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        if !self.wrappers.iter().any(|file| file.defines(request.module)) {
            let is_generated =
                |entry: &&Entry| entry.standing == Standing::Generated || is_wrapper(self.files, entry);
            let entries = self.named_after(request.module).into_iter().filter(is_generated);
            let mut files =
                entries.filter_map(|entry| Some((entry, Generated::read(entry, request, build)?)));
            let (entry, file) = files.find(|(_, file)| file.defines(request.module))?;
            self.wrappers.push(file.into());
            self.report.chose(format!("module {}", request.module), entry, "the vendor's tool generated it");
        }
        match &*self.wrappers.iter().find(|file| file.defines(request.module))?.clone() {
            Generated::Verilog(file) => {
                let mut library = self.library.clone();
                library.add_file(file);
                verilog::instantiate(&library, request, build, self)
            }
            Generated::Vhdl(file) => {
                let mut library = vhdl::Library::default();
                library.add_file(file);
                vhdl::instantiate(&library, request, build, self)
            }
        }
    }
}

enum Generated {
    Verilog(verilog::File),
    Vhdl(vhdl::File),
}

impl Generated {
    fn read(entry: &Entry, request: &Request, build: &mut Build) -> Option<Generated> {
        let id = build.sources.add(&entry.shown, &entry.read(request.span).ok()?);
        Some(match entry.kind {
            _ if ::ip::is_wrapper(build.sources.text(id)) => return None,
            Kind::Vhdl => Generated::Vhdl(vhdl::parse(build.sources, id)),
            _ => Generated::Verilog(verilog::parse(
                &mut Preprocessor::default(),
                build.sources,
                build.finder,
                id,
                Dialect::Verilog,
            )),
        })
    }

    /// One that instantiates nothing is a black box for a netlist.
    fn defines(&self, name: &str) -> bool {
        match self {
            Generated::Verilog(file) => {
                file.modules.iter().any(|module| module.name == name && !module.instantiates.is_empty())
            }
            Generated::Vhdl(file) => file.units.iter().any(|unit| {
                let connects = |used: &process::Use| used.positional + used.named.len() > 0;
                unit.name.eq_ignore_ascii_case(name) && unit.uses.iter().any(connects)
            }),
        }
    }
}

/// An archive is left shut, since it is no text.
fn describe<'a>(opener: &mut Opener<'a>, sources: &mut Sources, entries: Vec<&'a Entry>) -> Described<'a> {
    let contest = opener
        .contest(entries, |entry| entry)
        .prefer("the others are generated", |entry| !is_cached(entry))
        .prefer("the others look like old copies", |entry| entry.standing)
        .prefer("the others are for simulation", |entry| !is_for_simulation(entry))
        .unless_alike(|a, b| a.is_copy_of(b))
        .guess("its folder is named after it", |entry| entry.folder().file_name() == entry.path.file_stem());
    let winner = contest.winner().map_err(|tied| {
        ambiguous(Span::NONE, "which file describes this core", tied.into_iter().map(prefer_flag))
    })?;
    let file = (!winner.value.has_extension("xcix")).then(|| opener.open(sources, winner.value, Span::NONE));
    Ok((winner, file.transpose()?))
}

impl Foreign for VendorIp<'_, '_> {
    fn instantiate(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        match self.core(request, build.sources) {
            Ok(Some(core)) => {
                let generated = core.is_better_as_source().then(|| self.generated(request, build)).flatten();
                Some(generated.unwrap_or_else(|| self.ip.core(&core, request, build)))
            }
            Ok(None) => self.ip.primitive(request, build).or_else(|| self.generated(request, build)),
            Err(fault) => {
                build.diagnostics.push(fault);
                Some(Vec::new())
            }
        }
    }
}
