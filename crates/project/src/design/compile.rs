//! From the chosen top to a netlist.

use netlist::Netlist;
use process::Presets;
use rustc_hash::{FxHashMap, FxHashSet};
use source::has_errors;
use verilog::Library;

use super::picoblaze::{Assembling, Programs};
use super::{Builder, Stopped, hierarchy};
use crate::hdl::{Body, Hdl, Mixed, UnitId, VendorIp, VerilogFile, processor, words};
use crate::vendor::Vendor;

impl<'a> Builder<'_, 'a> {
    pub(super) fn compile(
        &mut self,
        hdl: &Hdl<'a>,
        top: UnitId,
        vendor: &Vendor<'a>,
        presets: Presets,
    ) -> Result<(Netlist, process::Design), Stopped> {
        let chosen = hierarchy::under(&mut self.opener, self.sources, hdl, top);
        let mut chosen = self.check(chosen)?;
        let programs = &mut Programs::new(hdl, &chosen);
        let stand_ins =
            Assembling { programs, opener: &mut self.opener }.stand_ins(self.sources, hdl, &mut chosen);
        let stand_ins = self.check(stand_ins)?;
        let modules = chosen.iter().filter_map(|&id| match hdl.units[id].body {
            Body::Verilog { file, module } => {
                Some((&hdl.verilog[file], &hdl.verilog[file].syntax.modules[module]))
            }
            Body::Vhdl { .. } => None,
        });

        // The other files follow the used ones, for what they declare outside modules and for "did you mean".
        let mut library = Library::default();
        stand_ins.iter().for_each(|file| library.add_file(file));
        modules.clone().for_each(|(file, module)| library.add_module(&file.syntax, module));
        hdl.verilog.iter().for_each(|file| library.add_file(&file.syntax));
        let module_names: FxHashSet<_> =
            modules.clone().map(|(_, module)| module.name.to_lowercase()).collect();
        let entities =
            chosen.iter().map(|&id| &hdl.units[id]).filter(|unit| unit.is_vhdl() && unit.can_be_top);
        library.remove(
            &entities
                .map(|unit| unit.name.to_lowercase())
                .filter(|name| !module_names.contains(name))
                .collect(),
        );

        let mut used: Vec<_> = modules.rev().collect();
        used.sort_by_key(|(_, module)| module.kind != verilog::ModuleKind::Package);
        let lent: FxHashSet<_> =
            used.iter().flat_map(|(user, _)| &user.lenders).map(|lender| &lender.path).collect();
        let lends = |file: &&VerilogFile| {
            vendor.global_includes.contains(&file.entry) || lent.contains(&file.entry.path)
        };
        let lenders = hdl.verilog.iter().filter(lends).filter(|file| file.syntax.modules.is_empty());
        let mut ids = FxHashSet::default();
        let files: Vec<_> =
            lenders.chain(used.iter().map(|(file, _)| *file)).filter(|file| ids.insert(file.id)).collect();
        self.inputs.hdl = files.iter().map(|file| file.entry.shown.clone()).collect();
        let entities = hdl.vhdl_library(&chosen);
        let vhdl_files = chosen.iter().rev().flat_map(|&id| hdl.vhdl_files(&entities, id));
        self.inputs
            .hdl
            .extend(vhdl_files.filter(|file| ids.insert(file.id)).map(|file| file.entry.shown.clone()));
        self.opener
            .report
            .diagnostics
            .extend(files.iter().flat_map(|file| &file.syntax.diagnostics).cloned());
        for lender in files.iter().flat_map(|file| &file.lenders) {
            self.opener.report.chose("macros", lender, "other files use them without including it");
        }

        let params: Vec<_> =
            self.inputs.params.iter().map(|param| (param.name.clone(), param.value.clone())).collect();
        let vendor = VendorIp::new(&mut self.opener, self.sources, &library);
        let standing_in = stand_ins.iter().flat_map(|file| &file.modules);
        let mut modules = FxHashMap::<_, Vec<_>>::default();
        for module in used.iter().map(|(_, module)| *module).chain(standing_in) {
            modules.entry(module.name.to_lowercase()).or_default().push(module.name.as_str());
        }
        let mut foreign = Mixed { verilog: &library, vhdl: &entities, modules, hdl, vendor };
        let (name, finder) = (&hdl.units[top].name, &mut Assembling { programs, opener: &mut self.opener });
        let (mut design, mut diagnostics) = if hdl.units[top].is_vhdl() {
            vhdl::elaborate(&entities, name, &params, self.sources, finder, &mut foreign)
        } else {
            verilog::elaborate(&library, name, &params, self.sources, finder, &mut foreign)
        };
        if has_errors(&diagnostics) {
            // Its buses and peripherals are beside the point.
            diagnostics = processor(hdl, &chosen, self.opener.files).map_or(diagnostics, |fault| vec![fault]);
        }
        design.presets = presets;
        let VendorIp { ip, mut report, .. } = foreign.vendor;
        let netlist = if has_errors(&diagnostics) { None } else { ip.lower(&mut design, &mut diagnostics) };
        self.opener.report.choices.append(&mut report.choices);
        diagnostics.append(&mut report.diagnostics);

        let mut seen = FxHashSet::default();
        for found in self.opener.found.iter().filter(|found| found.by.is_none_or(|by| ids.contains(&by))) {
            let entry = found.winner.value;
            if seen.insert((&found.name, &entry.path)) {
                self.opener.report.chose_file(
                    &format!("file {}", found.name),
                    found.at,
                    entry,
                    &found.winner,
                );
                self.inputs.named.push((found.name.clone(), entry.shown.clone()));
            }
        }
        self.opener.report.diagnostics.append(&mut diagnostics);
        if netlist.is_none() {
            self.note_broken_definitions(hdl, &chosen);
        }
        Ok((netlist.ok_or(Stopped)?, design))
    }

    /// A module is unknown if the line that starts it does not parse, and that is the fault to fix.
    fn note_broken_definitions(&mut self, hdl: &Hdl, chosen: &[UnitId]) {
        let uses = chosen.iter().flat_map(|&id| &hdl.units[id].uses).map(|used| used.name.as_str());
        let unknown: FxHashSet<_> = uses.filter(|name| hdl.named(name).next().is_none()).collect();
        for file in
            hdl.verilog.iter().filter(|file| !unknown.is_empty() && has_errors(&file.syntax.diagnostics))
        {
            if words(self.sources.text(file.id)).any(|word| unknown.contains(word)) {
                self.clues.extend(file.syntax.diagnostics.iter().cloned());
            }
        }
    }
}
