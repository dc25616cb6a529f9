//! Seeded random netlists for property tests. None of them is simplified.

mod builder;
mod chips;
mod circuit;
mod dividers;
mod expression;
mod game;
mod groups;
mod property;
mod rasters;
mod shrink;
mod tangle;

pub use chips::master_and_chip;
pub use circuit::{circuit, logic};
pub use dividers::{dividers, prescaled};
pub use fastrand::Rng;
pub use game::{game, game_beside_a_listener, game_on_two_clocks, game_with_background, game_with_pollers};
pub use groups::groups;
pub use property::{check, equal};
pub use rasters::{shared_logic, timers};
pub use tangle::tangle;

use crate::{Bits, InputId, Net, Netlist, Storage};

/// A netlist and how to run it. Each of its signals is one net that is worth watching.
#[derive(Clone, Debug)]
pub struct Design {
    pub netlist: Netlist,
    /// The inputs that are free-running clocks, each with its half period. The first is the main one.
    pub clocks: Vec<(InputId, u64)>,
}

impl Design {
    /// A value for each input that is no clock. One called `reset` is mostly off.
    pub fn controls(&self, rng: &mut Rng) -> Vec<(InputId, Bits)> {
        let inputs = (0..).map(InputId).zip(&self.netlist.inputs);
        let controls = inputs.filter(|(id, _)| self.clocks.iter().all(|(clock, _)| clock != id));
        controls
            .map(|(id, input)| match input.name.as_str() {
                "reset" => (id, (rng.u8(..8) == 0).into()),
                _ => (id, bits(rng, self.netlist.graph.width(input.net))),
            })
            .collect()
    }
}

/// The nets of all signals.
pub fn watched(netlist: &Netlist) -> impl Iterator<Item = Net> {
    netlist.signals.iter().flat_map(|signal| match &signal.storage {
        Storage::Nets(nets) => nets.clone(),
        Storage::Memory(_) => Vec::new(),
    })
}

/// A value that is often one at which arithmetic goes wrong.
pub fn bits(rng: &mut Rng, width: u32) -> Bits {
    let mut words: Vec<_> = (0..width.div_ceil(64)).map(|_| rng.u64(..)).collect();
    let low = rng.u32(1..=width);
    let value = match rng.u8(..10) {
        0 => Bits::zero(width),
        1 => Bits::new(width, rng.u64(..4)),
        2 => Bits::ones(low).resize(width),
        3 => Bits::from(true).concat(&Bits::zero(low)).slice(1, width),
        4 | 5 => Bits::from_words(low, &words).resize(width),
        6 => {
            words.iter_mut().for_each(|word| *word = [0, 1, u64::MAX, *word][rng.usize(..4)]);
            Bits::from_words(width, &words)
        }
        _ => Bits::from_words(width, &words),
    };
    if rng.u8(..5) == 0 { value.not() } else { value }
}
