//! The LED matrix: as an add-on, wired chip by chip, and in scripts.

use benchtop_bench::{Bench, MS, US};

use crate::scripts::{assert_passes, failure};
use crate::{Design, codes};

/// The switches work the BetiBoard's pins: the columns, and then `ds`, `shcp`, `stcp`, `mr` and `oe`.
const BY_HAND: Design = Design {
    board: "basys3",
    netlist: "
        %sw = input 13 sw
        %columns = slice %sw 0 8
        %ds = slice %sw 8 1
        %shcp = slice %sw 9 1
        %stcp = slice %sw 10 1
        %mr = slice %sw 11 1
        %oe = slice %sw 12 1
        port input sw 13 range 12 0 from %sw
        port output rowsOut 8 range 7 0 drive %columns 8'hff
        port output DS 1 drive %ds 1'h1
        port output SH_CP 1 drive %shcp 1'h1
        port output stcp 1 drive %stcp 1'h1
        port output reset_out 1 drive %mr 1'h1
        port output oe 1 drive %oe 1'h1",
    pins: &[
        ("sw", "sw"),
        ("rowsOut", "JB"),
        ("DS", "JC1"),
        ("oe", "JC2"),
        ("stcp", "JC3"),
        ("SH_CP", "JC4"),
        ("reset_out", "JC7"),
    ],
};

fn chip_by_chip() -> String {
    let nets = |bits: std::ops::Range<u32>| format!("net:q[{}:{}]", bits.end - 1, bits.start);
    let chip = |name, ds, q, q7s| {
        let clocks = "shcp = 'JC4', stcp = 'JC3', mr = 'JC7', oe = 'JC2'";
        format!(
            "{{ type = '74hc595', name = '{name}', pins = {{ {clocks}, ds = '{ds}', q = {q:?}, q7s = '{q7s}' }} }}"
        )
    };
    let [red, green, blue] = [0..8, 8..16, 16..24].map(nets);
    let (second, first) =
        (chip("b", "net:on", nets(16..24), "net:end"), chip("a", "JC1", nets(0..16), "net:on"));
    let pins = format!("columns = 'JB', red = {red:?}, green = {green:?}, blue = {blue:?}");
    format!("part = [{first}, {second}, {{ type = 'matrix', name = 'dots', pins = {{ {pins} }} }}]")
}

fn add_ons(design: Design, tables: &str) -> Vec<String> {
    let bench = design.bench(tables);
    bench.layout().parts.iter().filter(|part| part.add_on).map(|part| part.wiring.clone()).collect()
}

fn hold(bench: &mut Bench, switches: u64, time: u64) {
    bench.set("sw", switches).unwrap();
    bench.run_for(time).unwrap();
}

#[test]
fn the_courses_port_names_bring_the_matrix_unless_something_speaks_against_it() {
    assert_eq!(add_ons(BY_HAND, ""), ["JB1, JB2, JB3, JB4, JB7, JB8, JB9, JB10, JC1, JC4, JC3, JC7, JC2"]);
    assert!(BY_HAND.build("").1.is_empty());
    let led = |name, pin| format!("part = [{{ type = 'led', name = '{name}', pins.in = '{pin}' }}]");
    for tables in ["add_ons = false".into(), led("probe", "JC3"), led("Matrix", "JA1")] {
        assert!(add_ons(BY_HAND, &tables).is_empty(), "{tables}");
    }
    let changes = [
        ("port output oe 1 drive %oe 1'h1", "port output oe 8 range 7 0 drive %columns 8'hff"),
        ("port output oe 1 drive %oe 1'h1", "%in = input 1 oe\nport input oe 1 from %in"),
        ("port output oe", "port output enable"),
    ];
    for (old, new) in changes {
        let netlist = BY_HAND.netlist.replace(old, new).leak();
        assert!(add_ons(Design { netlist, pins: &[], ..BY_HAND }, "").is_empty(), "{new}");
    }
}

#[test]
fn an_add_on_does_not_hide_that_a_port_has_no_pin() {
    let (bench, diagnostics) = Design { pins: &BY_HAND.pins[..6], ..BY_HAND }.build("");
    assert!(bench.unwrap().matrix().is_some());
    assert_eq!(codes(&diagnostics), ["port-without-pin"]);
}

#[test]
fn the_betiboard_shows_what_its_chips_would() {
    let mut benches = [BY_HAND.bench(""), BY_HAND.bench(&chip_by_chip())];
    let (mut random, mut switches, mut colours) = (fastrand::Rng::with_seed(595), 0, 0u8);
    for _ in 0..2000 {
        // Several pins often change in one instant. A reset is rare, so that the chain fills.
        switches =
            (switches ^ random.u64(..) & random.u64(..0x2000)) & !0x800 | u64::from(random.u8(..) > 1) << 11;
        let time = random.u64(1..100) * US;
        benches.iter_mut().for_each(|bench| hold(bench, switches, time));
        let [whole, wired] = benches.each_ref().map(|bench| (bench.matrix().unwrap(), bench.view().pop()));
        assert_eq!(whole, wired);
        colours = whole.0.as_flattened().iter().fold(colours, |colours, dot| colours | 1 << dot);
    }
    assert_eq!(colours, 0xff);
}

#[test]
fn a_script_reads_the_matrix_from_the_top_left() {
    let mut bench = BY_HAND.bench("");
    // Blue at the bottom, and red and green at the top, in the second column.
    for bit in (0..24).map(|index| u64::from([0, 15, 23].contains(&index))) {
        hold(&mut bench, 0x800 | bit << 8, US);
        hold(&mut bench, 0xa00 | bit << 8, US);
    }
    hold(&mut bench, 0xc40, MS);
    let script = |top: &str, bottom: &str| {
        let mut rows = ["00000000"; 8];
        (rows[0], rows[7]) = (top, bottom);
        format!("[[step]]\nexpect.matrix = {rows:?}")
    };
    assert_passes(&mut bench, &script("01000000", ".#......"));
    assert_passes(&mut bench, &script("0Y000000", "0b000000"));
    for (top, bottom, seen, row) in [
        ("01000000", "00000000", "saw [\"01000000\"", "row 8"),
        ("0r000000", "01000000", "saw [\"0y000000\"", "row 1"),
    ] {
        let message = failure(&mut bench, &script(top, bottom), &[]).0.diagnostic.message;
        assert!(message.contains(seen) && message.contains(row), "{message}");
    }
}
