//! Models of the FPGA vendors' primitives and IP cores.
//!
//! A front end that meets a module which no source defines asks [`Ip`] for it. The behaviour is SystemVerilog, in
//! `models/`, and knows no vendor's names. The Rust side reads a cell's parameters or a core's file, chooses a model,
//! and gives it the vendor's pins.

mod cell;
mod cores;
mod image;
mod intel;
mod models;
mod outside;
mod pll;
mod ram;
mod settings;
mod xilinx;

use netlist::Netlist;
use process::{Build, Design, Port, Request};
use source::Diagnostic;

use cell::Cell;
pub use cores::{Core, is_wrapper};
pub use image::{Format as ImageFormat, load as load_image, load_intel};
use settings::Settings;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// Declares a cell's pins and builds what lies behind them.
type Maker = fn(&mut Cell) -> Result;

/// The vendor IP of one design.
#[derive(Default)]
pub struct Ip {
    models: models::Models,
    outside: outside::Outside,
}

impl Ip {
    /// Adds an instance of a primitive or a megafunction, if there is a model of it. Names have no letter case.
    pub fn primitive(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        let name = request.module.to_ascii_uppercase();
        let maker = xilinx::find(&name).or_else(|| intel::find(&name))?;
        let settings = Settings::of_instance(request);
        let checked = |cell: &mut Cell| maker(cell).and_then(|()| cell.settings.refuse_unread());
        Some(Cell::make(self, name, settings, request, build, checked))
    }

    /// Adds an instance of a core.
    pub fn core(&mut self, core: &Core, request: &Request, build: &mut Build) -> Vec<Port> {
        let settings = core.settings(request);
        Cell::make(self, core.kind().into(), settings, request, build, |cell| cores::make(cell, core))
    }

    /// As [`process::lower`], for a design that may hold instances made here.
    pub fn lower(&self, design: &mut Design, diagnostics: &mut Vec<Diagnostic>) -> Option<Netlist> {
        let own_ports = design.ports.len();
        design.ports.extend(self.outside.ports(design));
        let netlist = process::lower(design, diagnostics);
        design.ports.truncate(own_ports);
        // A model's latches and second drivers are meant, and the user could not change them anyway.
        diagnostics.retain(|fault| fault.is_error() || !self.models.holds(fault.span));
        let mut netlist = netlist?;
        let ports = netlist.ports.split_off(own_ports);
        let faults = self.outside.resolve(&ports, &mut netlist);
        let netlist = faults.is_empty().then_some(netlist);
        diagnostics.extend(faults);
        netlist
    }
}
