//! Boards, wiring and check scripts, on netlists written by hand.

mod boards;
mod designs;
mod history;
mod keyboard;
mod matrix;
mod offers;
mod recording;
mod running;
mod scripts;
mod serial;
mod spi;
mod strides;
mod watching;
mod widgets;
mod wiring;

use benchtop_bench::{Assignment, Bench, Board, Rig};
use netlist::Netlist;
use source::{Diagnostic, Sources, Span};

/// A design in the netlist's text form, and for each port the board signals or package pins of its bits.
#[derive(Clone, Copy)]
struct Design {
    board: &'static str,
    netlist: &'static str,
    pins: &'static [(&'static str, &'static str)],
}

impl Design {
    fn parts(self) -> (Netlist, &'static Board, Rig) {
        let (netlist, board): (Netlist, _) =
            (self.netlist.parse().unwrap(), Board::by_name(self.board).unwrap());
        let mut rig = Rig::default();
        for &(name, signal) in self.pins {
            let port = netlist.ports.iter().position(|port| port.name == name).unwrap();
            for bit in 0..netlist.ports[port].width {
                let pin =
                    board.pin_of(&format!("{signal}[{bit}]")).or(board.pin_of(signal)).unwrap_or(signal);
                rig.pins.push(Assignment { port, bit, pin: pin.into(), pull: None, span: Span::NONE });
            }
        }
        (netlist, board, rig)
    }

    /// With this `benchtop.toml`.
    fn build(self, tables: &str) -> (Option<Bench>, Vec<Diagnostic>) {
        let (netlist, board, mut rig) = self.parts();
        let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
        let file = sources.add("benchtop.toml", tables.as_bytes());
        match rig.read(&sources, file, board) {
            Ok(()) => (Bench::new(netlist, board, &rig, &mut diagnostics), diagnostics),
            Err(error) => (None, vec![error]),
        }
    }

    fn bench(self, tables: &str) -> Bench {
        let (bench, diagnostics) = self.build(tables);
        bench.unwrap_or_else(|| panic!("{diagnostics:?}"))
    }
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|diagnostic| diagnostic.code.name).collect()
}
