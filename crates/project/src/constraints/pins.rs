//! Applying constraints to the bits of the top's ports.

use std::collections::BTreeMap;

use bench::{Assignment, Board, Pull};
use netlist::Port;

use source::codes::project::{BAD_CONSTRAINT, CLOCK_PERIOD, PORT_CASE, UNKNOWN_PORT};
use source::{Diagnostic, Severity, closest, some_of};

use super::{Constraints, Format, Setting, Word};
use crate::wildcard::{has_wildcard, matches};

/// Wider ports are taken to have no pins: the largest FPGAs have about two thousand.
const MAX_PORT_WIDTH: u32 = 4096;

struct Bit<'a> {
    name: String,
    port: usize,
    bit: u32,
    pin: Option<&'a Word>,
    pull: Option<bool>,
    period_ns: Option<(f64, &'a Word)>,
}

/// Every bit of every port, under the name that constraints give it.
fn bits<'a>(ports: &[Port]) -> Vec<Bit<'a>> {
    let mut bits = Vec::new();
    for (index, port) in ports.iter().enumerate().filter(|(_, port)| port.width <= MAX_PORT_WIDTH) {
        for bit in 0..port.width {
            let name = match port.range {
                Some((high, low)) if high < low => format!("{}[{}]", port.name, low - i64::from(bit)),
                Some((_, low)) => format!("{}[{}]", port.name, low + i64::from(bit)),
                None if port.width > 1 => format!("{}[{bit}]", port.name),
                None => port.name.clone(),
            };
            bits.push(Bit { name, port: index, bit, pin: None, pull: None, period_ns: None });
        }
    }
    bits
}

/// The bits that each name stands for. A bus's name stands for all of its bits.
struct Names(BTreeMap<String, Vec<usize>>);

impl Names {
    fn new(ports: &[Port], bits: &[Bit], spell: fn(&str) -> String) -> Names {
        let mut names = BTreeMap::<String, Vec<usize>>::default();
        for (index, bit) in bits.iter().enumerate() {
            names.entry(spell(&bit.name)).or_default().push(index);
            if bit.name != ports[bit.port].name {
                names.entry(spell(&ports[bit.port].name)).or_default().push(index);
            }
        }
        Names(names)
    }

    fn find(&self, pattern: &str) -> Vec<usize> {
        if !has_wildcard(pattern) {
            return self.0.get(pattern).cloned().unwrap_or_default();
        }
        let start = pattern.split(['*', '?']).next().unwrap_or_default();
        let mut found: Vec<_> = self
            .0
            .range(start.to_owned()..)
            .take_while(|(name, _)| name.starts_with(start))
            .filter(|(name, _)| matches(pattern, name))
            .flat_map(|(_, bits)| bits)
            .copied()
            .collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// The pin of each port bit that these files place, and the period in nanoseconds of each port that has one.
pub fn pin_ports(
    ports: &[Port],
    files: &[&Constraints],
    board: &Board,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Assignment>, Vec<(usize, f64)>) {
    let mut bits = bits(ports);
    let (exact, folded) =
        (Names::new(ports, &bits, str::to_owned), Names::new(ports, &bits, str::to_lowercase));
    for file in files {
        let (mut unknown, mut miscased) = (Vec::new(), Vec::new());
        for constraint in &file.list {
            let target = &constraint.target;
            let mut found = exact.find(&target.text);
            let is_miscased = found.is_empty();
            if is_miscased {
                found = folded.find(&target.text.to_lowercase());
            }
            match (&constraint.setting, &found[..]) {
                (Setting::Pin(_), []) => unknown.push(target),
                (Setting::Pin(pin), &[index]) => {
                    bits[index].pin = Some(pin).filter(|pin| !pin.text.is_empty());
                    miscased.extend((is_miscased && file.format == Format::Xdc).then_some(target));
                }
                (Setting::Pin(pin), &[first, ..]) => {
                    let message =
                        format!("`{}` is {} bits, but pin {} takes one", target.text, found.len(), pin.text);
                    let help = format!("give each bit its own pin, starting with `{}`", bits[first].name);
                    diagnostics.push(BAD_CONSTRAINT.at(target.span, message).help(help));
                }
                (Setting::Pull(level), _) => found.iter().for_each(|&index| bits[index].pull = *level),
                (Setting::PeriodNs(ns), _) => {
                    found.iter().for_each(|&index| bits[index].period_ns = Some((*ns, target)))
                }
            }
        }
        diagnostics.extend(unknown_ports(&unknown, &bits));
        diagnostics.extend(miscased.first().map(|first| {
            let message = format!(
                "the top spells {} in another letter case",
                some_of(miscased.iter().map(|word| &word.text))
            );
            PORT_CASE.at(first.span, message).help("Vivado will find no such port: spell it as the top does")
        }));
    }
    diagnostics.extend(bits.iter().filter_map(|bit| wrong_period(bit, board)));
    let assignment = |bit: &Bit| {
        let pull = bit.pull.map(|up| if up { Pull::Up } else { Pull::Down });
        bit.pin.map(|pin| Assignment {
            port: bit.port,
            bit: bit.bit,
            pin: pin.text.clone(),
            pull,
            span: pin.span,
        })
    };
    let periods = bits.iter().filter_map(|bit| Some((bit.port, bit.period_ns?.0)));
    (bits.iter().filter_map(assignment).collect(), periods.collect())
}

/// For a design with no constraints: each port bit goes to the board's signal of the same name.
pub fn pin_ports_by_name(ports: &[Port], board: &Board) -> Vec<Assignment> {
    let assignment = |bit: Bit| {
        let pin = board.pin_of(&bit.name)?.into();
        Some(Assignment { port: bit.port, bit: bit.bit, pin, pull: None, span: ports[bit.port].span })
    };
    bits(ports).into_iter().filter_map(assignment).collect()
}

/// One warning for a file, since a board's whole template is often left switched on.
fn unknown_ports(targets: &[&Word], bits: &[Bit]) -> Option<Diagnostic> {
    let unpinned = || bits.iter().filter(|bit| bit.pin.is_none()).map(|bit| bit.name.as_str());
    let misspelt =
        targets.iter().take(100).find_map(|target| Some((*target, closest(&target.text, unpinned())?)));
    let message = format!("the top has no port {}", some_of(targets.iter().map(|target| &target.text)));
    Some(match misspelt {
        Some((target, meant)) => {
            UNKNOWN_PORT.at(target.span, message).help(format!("did you mean `{meant}`?"))
        }
        None => UNKNOWN_PORT
            .at(targets.first()?.span, message)
            .help("such lines do nothing: put `#` before them")
            .ranked(Severity::Minor),
    })
}

fn wrong_period(bit: &Bit, board: &Board) -> Option<Diagnostic> {
    let (ns, target) = bit.period_ns?;
    let (_, hz) = board.clocks().find(|(pin, _)| bit.pin.is_some_and(|own| own.text == *pin))?;
    let (stated, real) = (1e3 / ns, hz as f64 / 1e6);
    ((stated / real - 1.0).abs() > 0.01).then(|| {
        let message = format!(
            "this says that `{}` runs at {stated:.1} MHz, but the {} gives it {real} MHz",
            bit.name, board.title
        );
        CLOCK_PERIOD
            .at(target.span, message)
            .help("a constraint only describes a clock: divide it in the design to slow it down")
    })
}
