//! Putting the top's ports on the board's pins, and fitting a generic board to them.

use std::borrow::Cow;

use bench::{Assignment, Board, GENERIC};
use netlist::Netlist;
use source::Span;
use source::codes::project::NO_CONSTRAINTS;

use super::Builder;
use super::board::AnyBoard;
use super::sheets::{Fit, Sheets};
use crate::constraints::{Constraints, Format, pin_ports, pin_ports_by_name};

impl Builder<'_, '_> {
    pub(super) fn pins(
        &mut self,
        netlist: &Netlist,
        board: &mut AnyBoard,
        fit: &Fit,
        sheets: &Sheets,
    ) -> Vec<Assignment> {
        let files: Vec<_> = fit.sheets.iter().map(|sheet| &sheet.constraints).collect();
        let (mut pins, periods) =
            pin_ports(&netlist.ports, &files, board, &mut self.opener.report.diagnostics);
        if board.name == GENERIC {
            let periods = [self.timing_files(netlist), periods].concat();
            *board =
                Cow::Owned(Board::generic(netlist, &mut pins, &periods, &mut self.opener.report.diagnostics));
        } else if files.is_empty() {
            pins = pin_ports_by_name(&netlist.ports, board);
        }
        if files.is_empty() {
            let fault = match sheets.any() {
                Some(sheet) => format!("{} names none of the top's ports", sheet.entry),
                None => "no constraints give the ports their pins".into(),
            };
            let message = format!("{fault}, so each goes to the {}'s signal of the same name", board.title);
            let help = "a real board needs an .xdc, .ucf or .qsf file in the project's folder, with the lines for these ports switched on";
            self.opener.report.diagnostics.push(NO_CONSTRAINTS.at(Span::NONE, message).help(help));
        }
        pins
    }

    /// The periods in files that place no pins: Quartus's `.sdc`, and an `.xdc` that is only about timing.
    fn timing_files(&mut self, netlist: &Netlist) -> Vec<(usize, f64)> {
        let mut files = Vec::new();
        for entry in self.opener.files.entries() {
            if (entry.has_extension("sdc") || entry.has_extension("xdc"))
                && self.opener.is_candidate(entry)
                && let Ok(file) = self.opener.open(self.sources, entry, Span::NONE)
            {
                files.push(Constraints::parse(self.sources, file, Format::Xdc));
            }
        }
        let files: Vec<_> = files.iter().filter(|file| file.pins().next().is_none()).collect();
        pin_ports(&netlist.ports, &files, &Board::bare(), &mut Vec::new()).1
    }
}
