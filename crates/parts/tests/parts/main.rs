//! Each part on made-up pin histories.

mod contacts;
mod digits;
mod encoder;
mod keyboard;
mod keypad;
mod knob;
mod leds;
mod matrix;
mod monitor;
mod mouse;
mod oled;
mod recording;
mod shift_register;
mod speaker;
mod terminal;
mod tft;
mod thumbstick;
mod time;
mod touch_sensor;

use std::collections::{BTreeMap, BTreeSet};

use benchtop_parts::{Action, KINDS, Kind, Part, Setting, Setup};

fn build(kind: &str, widths: &[(&str, usize)], settings: &[(&str, Setting)]) -> Box<dyn Part> {
    let kind = Kind::named(kind).unwrap();
    (kind.build)(&Setup { widths, settings }).unwrap()
}

fn set_field(kind: &str, part: &mut dyn Part, name: &str, value: u64) {
    let kind = Kind::named(kind).unwrap();
    let Some(Action::Fields(fields)) = kind.action else { panic!("{} has no fields", kind.name) };
    let index = fields.iter().position(|field| field.name == name).unwrap();
    let low: u32 = fields[..index].iter().map(|field| field.travel.bits()).sum();
    let mask = ((1 << fields[index].travel.bits()) - 1) << low;
    part.set_input(0, part.input() & !mask | value << low & mask);
}

#[test]
fn every_bus_is_made_of_pins_and_fits_a_word() {
    for kind in KINDS {
        for bus in kind.watches.iter().chain([&kind.senses, &kind.drives]) {
            let most = |name| *kind.pins.iter().find(|pins| pins.0 == name).unwrap().1.end();
            assert!(bus.iter().map(|&name| most(name)).sum::<usize>() <= 64, "{}", kind.name);
        }
    }
}

#[test]
fn the_manual_gives_each_kind_just_the_settings_that_it_has() {
    let pages =
        [include_str!("../../../../docs/boards-and-parts.md"), include_str!("../../../../docs/add-ons.md")];
    let tables = pages.map(|page| page.split_once("| Type | Pins | Settings |").unwrap().1);
    let rows = tables.iter().flat_map(|table| table.lines().skip(2).take_while(|line| line.starts_with('|')));
    let names =
        |cell: &'static str| cell.split('`').skip(1).step_by(2).flat_map(|code| code.split(' ').next());
    let mut listed = Vec::new();
    for cells in rows.filter(|row| !row.contains("See [")).map(|row| Vec::from_iter(row.split('|'))) {
        listed.extend(names(cells[1]).map(|kind| (kind, BTreeSet::from_iter(names(cells[3])))));
    }
    let real = KINDS.iter().map(|kind| (kind.name, kind.settings.iter().map(|setting| setting.0).collect()));
    assert_eq!(BTreeMap::from_iter(listed), real.collect());
}
