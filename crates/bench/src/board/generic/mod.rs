//! A board made to measure for a design whose own board is unknown: a part for each port, going by its name.

mod clues;
mod names;
mod scan;

use netlist::{Direction, Netlist, Port};
use source::Diagnostic;
use source::codes::bench::GUESSED_CLOCK;

use self::names::Role;
use super::{Board, BoardPart, Oscillator};
use crate::rig::add_ons;
use crate::wiring::bit_name;
use crate::{Assignment, Pull};

pub const GENERIC: &str = "generic";

/// Most small boards have this.
const USUAL_HZ: u64 = 50_000_000;
/// A wider port is a bus to some chip, and no row of switches or LEDs.
const WIDEST: u32 = 32;
const MOST_PARTS: usize = 64;

struct Maker<'a> {
    netlist: &'a Netlist,
    /// The ports that have pins and no part yet.
    free: Vec<(&'a Port, Role)>,
    board: Board,
}

impl Board {
    /// The generic board before it has any parts.
    pub fn bare() -> Board {
        Board { name: GENERIC.into(), title: "generic board".into(), ..Board::default() }
    }

    /// `periods` has the nanoseconds that constraints give ports. With no `pins` at all, each bit is put on a pin
    /// of its own name.
    pub fn generic(
        netlist: &Netlist,
        pins: &mut Vec<Assignment>,
        periods: &[(usize, f64)],
        warnings: &mut Vec<Diagnostic>,
    ) -> Board {
        let mut board = Board::bare();
        let are_made_up = pins.is_empty();
        let mut free = Vec::new();
        let taken: Vec<_> = add_ons::fitting(&netlist.ports).flat_map(|spec| spec.pins).flatten().collect();
        for (index, port) in netlist.ports.iter().enumerate().filter(|(_, port)| port.width <= WIDEST) {
            if are_made_up {
                let pin = |bit| format!("{}.{index}", bit_name(port, bit).to_uppercase());
                pins.extend((0..port.width).map(|bit| Assignment {
                    port: index,
                    bit,
                    pin: pin(bit),
                    pull: None,
                    span: port.span,
                }));
            }
            let own =
                |bit| pins.iter().find(|pin| (pin.port, pin.bit) == (index, bit)).map(|pin| pin.pin.clone());
            // A bit with no pin still has its switch or LED, which does nothing.
            let pin = |bit| own(bit).filter(|pin| are_made_up || Board::bare().has_pin(pin));
            if (0..port.width).any(|bit| pin(bit).is_some()) {
                let all = (0..port.width).map(|bit| pin(bit).unwrap_or(format!("UNUSED.{index}.{bit}")));
                board.signals.insert(port.name.clone(), all.collect());
                free.extend(
                    taken
                        .iter()
                        .all(|name| name.span != port.span)
                        .then(|| (port, Role::of(port, clues::direction(netlist, port)))),
                );
            }
        }
        let mut maker = Maker { netlist, free, board };
        maker.add_clocks(periods, warnings);
        maker.add_monitor();
        maker.add_digits();
        maker.add_pair("keyboard", "keyboard", [("clock", Role::Ps2Clock), ("data", Role::Ps2Data)], true);
        maker.add_pair("terminal", "serial", [("tx", Role::Receive), ("rx", Role::Transmit)], false);
        if let Some(port) = maker.take(Role::Speaker) {
            maker.add("speaker", "speaker", vec![("in", port.name.clone())]);
        }
        let pulled_up =
            pins.iter().filter(|pin| pin.pull == Some(Pull::Up)).map(|pin| &netlist.ports[pin.port]);
        maker.add_contacts_and_leds(&pulled_up.collect::<Vec<_>>());
        maker.board.arrange();
        maker.board
    }

    /// How many of a module's ports a generic board would know by their names, whatever their directions.
    pub fn generic_names(ports: &[String]) -> usize {
        ports.iter().filter(|port| names::is_known(port)).count()
    }
}

impl<'a> Maker<'a> {
    fn take(&mut self, role: Role) -> Option<&'a Port> {
        let at = self.free.iter().position(|(_, own)| *own == role)?;
        Some(self.free.remove(at).0)
    }

    fn has(&self, role: Role) -> bool {
        self.free.iter().any(|(_, own)| *own == role)
    }

    fn take_all(&mut self, role: Role) -> Vec<&'a Port> {
        std::iter::from_fn(|| self.take(role)).collect()
    }

    fn add(&mut self, kind: &str, name: &str, pins: Vec<(&str, String)>) -> &mut BoardPart {
        let pins = pins.into_iter().map(|(group, signals)| (group.into(), signals)).collect();
        let mut name = name.to_owned();
        while self.board.parts.iter().any(|part| part.name.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        self.board.parts.push_mut(BoardPart { kind: kind.into(), name, pins, ..BoardPart::default() })
    }

    fn add_clocks(&mut self, periods: &[(usize, f64)], warnings: &mut Vec<Diagnostic>) {
        let netlist = self.netlist;
        let stated = |port: &Port| periods.iter().rfind(|(index, _)| netlist.ports[*index].name == port.name);
        let is_bit = |port: &Port| port.direction == Direction::Input && port.width == 1;
        let is_clock = |(port, role): &mut (&Port, Role)| {
            is_bit(port) && (*role == Role::Clock || *role != Role::Ps2Clock && stated(port).is_some())
        };
        let mut clocks: Vec<_> = self.free.extract_if(.., is_clock).map(|(port, _)| port).collect();
        if clocks.is_empty() {
            let unnamed =
                self.free.iter().enumerate().filter(|(_, (port, role))| is_bit(port) && *role == Role::Input);
            let loads = unnamed.map(|(at, (port, _))| (clues::clocked_bits(netlist, port), at));
            // A button may clock a few flip-flops too, but only an oscillator needs dividing.
            clocks.extend(loads.max().filter(|&(bits, _)| bits > 16).map(|(_, at)| self.free.remove(at).0));
        }
        for port in clocks {
            let known = stated(port).map(|(_, ns)| 1e9 / ns).or_else(|| names::hertz(&port.name));
            let known = known.or_else(|| clues::pll_hertz(netlist, port));
            let hsync = self.free.iter().find(|(_, role)| *role == Role::Hsync).filter(|_| known.is_none());
            let suited = hsync.and_then(|(hsync, _)| scan::suited_hertz(netlist, port, hsync));
            let hz = known.map(names::rounded_hertz).or(suited).unwrap_or(USUAL_HZ);
            if known.is_none() {
                let message = format!(
                    "nothing says how fast `{}` is, so it runs at {} MHz{}",
                    port.name,
                    hz as f64 / 1e6,
                    if suited.is_some() { ", which suits its video" } else { "" }
                );
                let help = format!(
                    "state its period in the constraints: `create_clock -period 10 [get_ports {}]` is 100 MHz",
                    port.name
                );
                warnings.push(GUESSED_CLOCK.at(port.span, message).help(help));
            }
            self.board.other_clocks.push(Oscillator { signal: port.name.clone(), hz });
        }
    }

    fn add_monitor(&mut self) {
        if !self.has(Role::Hsync) || !self.has(Role::Vsync) {
            return;
        }
        let mut pins = Vec::new();
        for (group, role) in [("hsync", Role::Hsync), ("vsync", Role::Vsync)] {
            pins.extend(self.take(role).map(|port| (group, port.name.clone())));
        }
        let mut colours = [Role::Red, Role::Green, Role::Blue].map(|role| bits(&self.take_all(role)));
        if let Some(port) = self.take(Role::Rgb).filter(|_| colours.iter().all(Vec::is_empty)) {
            // 8 bits are 3-3-2, and 16 are 5-6-5.
            let (all, width) = (bits(&[port]), port.width as usize);
            let (blue, red) = (width / 3, width - (width + 1) / 3);
            colours = [all[red..].to_vec(), all[blue..red].to_vec(), all[..blue].to_vec()];
        }
        let groups = [("red", "red_low", 5), ("green", "green_low", 6), ("blue", "blue_low", 5)];
        for ((group, low_group, most), colour) in groups.into_iter().zip(colours) {
            let (low, high) = colour.split_at(colour.len().saturating_sub(most));
            pins.extend([
                (group, high.join(" ")),
                (low_group, low[low.len().saturating_sub(8 - most)..].join(" ")),
            ]);
        }
        self.add("monitor", "vga", pins);
    }

    fn add_digits(&mut self) {
        let ports = self.take_all(Role::Segments);
        let Some(&first) = ports.first() else { return };
        let wiring = clues::segment_wiring(self.netlist, first);
        let ordered = |port| wiring.order(bits(&[port]));
        let own = self.take(Role::Selects);
        if let Some(selects) = own.or_else(|| self.take(Role::SharedSelect)) {
            let mut segments = ordered(first);
            let point = segments.split_off(7).pop().or(self.take(Role::Point).map(|port| port.name.clone()));
            let pins = vec![
                (
                    "digits",
                    if own.is_some() { selects.name.clone() } else { format!("{0} {0}", selects.name) },
                ),
                ("segments", segments.join(" ")),
                ("point", point.unwrap_or_default()),
            ];
            self.add("digits", "digits", pins)
                .set_flag("active_low", wiring.active_low)
                .set_flag("shared_select", own.is_none());
        } else {
            let mut alike: Vec<_> =
                ports.into_iter().filter(|port| port.width == first.width).take(8).collect();
            alike.sort_by_key(|port| &port.name);
            let segments: Vec<_> = alike.into_iter().flat_map(ordered).collect();
            self.add("displays", "digits", vec![("segments", segments.join(" "))])
                .set_flag("active_low", wiring.active_low)
                .set_flag("points", first.width == 8);
        }
    }

    /// A part on two lines that idle high.
    fn add_pair(&mut self, kind: &str, name: &str, lines: [(&str, Role); 2], needs_both: bool) {
        if lines.iter().filter(|(_, role)| self.has(*role)).count() > usize::from(needs_both) {
            let pins: Vec<_> = lines
                .iter()
                .filter_map(|&(group, role)| Some((group, self.take(role)?.name.clone())))
                .collect();
            self.board.pull_up.extend(pins.iter().map(|(_, signal)| signal.clone()));
            self.add(kind, name, pins);
        }
    }

    fn add_contacts_and_leds(&mut self, pulled_up: &[&Port]) {
        let resets = self.free.iter().filter(|(_, role)| *role == Role::Reset);
        let resets: Vec<_> =
            resets.map(|(port, _)| (&port.name, clues::resets_when_low(self.netlist, port))).collect();
        // A board's buttons are all wired alike, and the reset shows how.
        let are_low =
            resets.iter().any(|&(name, is_low)| is_low == Some(true) && !names::is_marked_low(name));
        let mut free = std::mem::take(&mut self.free);
        free.sort_by_key(|(port, role)| {
            (!matches!(role, Role::Leds | Role::Switches), u32::MAX - port.width)
        });
        let (mut switch_keys, mut button_keys) =
            ("0123456789".chars().map(String::from), "zxcvbnm".chars().map(String::from));
        for (port, role) in free.into_iter().take(MOST_PARTS) {
            let is_first = |kind: &str| self.board.parts.iter().all(|part| part.kind != kind);
            let is_marked = names::is_marked_low(&port.name);
            let pins = |group| vec![(group, port.name.clone())];
            match port.direction {
                Direction::Inout if role != Role::Leds => {}
                Direction::Output | Direction::Inout => {
                    let name = if is_first("led") { "led" } else { &port.name };
                    self.add("led", name, pins("in")).set_flag("active_low", is_marked && role == Role::Leds);
                }
                Direction::Input if role == Role::Switches || role != Role::Buttons && port.width > 1 => {
                    let name = if is_first("switch") { "sw" } else { &port.name };
                    self.add("switch", name, pins("out")).keys =
                        switch_keys.by_ref().take(port.width as usize).collect();
                }
                Direction::Input => {
                    let found =
                        resets.iter().find(|(name, _)| **name == port.name).and_then(|(_, is_low)| *is_low);
                    let is_low = found
                        .unwrap_or(is_marked || are_low || pulled_up.iter().any(|own| own.name == port.name));
                    let is_free = |key: &&str| {
                        self.board.parts.iter().all(|part| part.keys.iter().all(|own| own != key))
                    };
                    let keys = match names::keys(&port.name).iter().copied().find(is_free) {
                        Some(key) if port.width == 1 => vec![key.into()],
                        _ => button_keys.by_ref().take(port.width as usize).collect(),
                    };
                    self.add("button", &port.name, pins("out")).set_flag("active_low", is_low).keys = keys;
                }
            }
        }
    }
}

/// The signal of each bit of these ports, the lowest first.
fn bits(ports: &[&Port]) -> Vec<String> {
    let mut ports = ports.to_vec();
    ports.sort_by_key(|port| &port.name);
    ports.iter().flat_map(|port| (0..port.width).map(|bit| format!("{}[{bit}]", port.name))).collect()
}
