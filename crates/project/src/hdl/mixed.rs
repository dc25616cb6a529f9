//! What each front end turns to for the modules that it lacks: the other language, and then the vendors' IP.

use netlist::Words;
use process::{Build, Foreign, Port, Request};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Sources};

use super::{Hdl, VendorIp, missing};

pub struct Mixed<'p, 'a> {
    pub verilog: &'p verilog::Library<'p>,
    pub vhdl: &'p vhdl::Library<'p>,
    /// The names of the Verilog modules that the design uses, by their lower case. They win over entities of the same name.
    pub modules: FxHashMap<String, Vec<&'p str>>,
    pub hdl: &'p Hdl<'a>,
    pub vendor: VendorIp<'p, 'a>,
}

impl<'p> Mixed<'p, '_> {
    /// VHDL's names have no letter case.
    fn module(&self, name: &str) -> Option<&'p str> {
        self.modules.get(&name.to_lowercase())?.iter().copied().max_by_key(|module| *module == name)
    }

    /// A vendor's cell, or the error that says why it is missing.
    fn of_vendor(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        if self.hdl.named(request.module).next().is_none()
            && let Some(ports) = self.vendor.instantiate(request, build)
        {
            return Some(ports);
        }
        build.diagnostics.push(missing::explain(self.vendor.files, request.module, request.span)?);
        Some(Vec::new())
    }
}

impl Foreign for Mixed<'_, '_> {
    fn instantiate(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        // Starting a front end takes as long as this many operands.
        build.design.spent.steps += 100;
        if let Some(module) = self.module(request.module) {
            let spelt = |name: &String| self.verilog.parameter(module, name).unwrap_or(name).to_owned();
            let parameters: Vec<_> = request
                .parameters
                .iter()
                .map(|(name, value)| (name.as_ref().map(spelt), value.clone()))
                .collect();
            return verilog::instantiate(
                self.verilog,
                &Request { module, parameters: &parameters, ..*request },
                build,
                self,
            );
        }
        vhdl::instantiate(self.vhdl, request, build, self).or_else(|| self.of_vendor(request, build))
    }

    fn image(&self, sources: &Sources, file: FileId, words: &mut Words) -> Option<Result<(), Diagnostic>> {
        Some(ip::load_intel(sources, file, words))
    }

    fn replaces(&self, entity: &str) -> bool {
        self.module(entity).is_some()
    }
}
