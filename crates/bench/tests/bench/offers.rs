//! The parts that a design gets by its pins, and those that are offered.

use benchtop_bench::{Bench, Layout, MS};

use crate::Design;

/// An SPI master on the lower row of JB, with one signal of this name, and the right button.
fn spi(signal: &str) -> Design {
    let netlist = format!(
        "
        %in = input 1 in
        %go = input 1 go
        port output select 1 drive %go 1'h1
        port input in 1 from %in
        port output tick 1 drive %go 1'h1
        port input go 1 from %go
        signal {signal} %in"
    );
    let pins = &[("select", "JB7"), ("in", "JB9"), ("tick", "JB10"), ("go", "btnR")];
    Design { board: "basys3", netlist: netlist.leak(), pins }
}

/// The LEDs show channel 6 of the converter. Channel 14 is read too.
const ANALOG: Design = Design {
    board: "basys3",
    netlist: "
        %p6 = input 1 p6
        %n6 = input 1 n6
        %p14 = input 1 p14
        %six = input 12 $analog6
        %other = input 12 $analog14
        port input p6 1 from %p6
        port input n6 1 from %n6
        port input p14 1 from %p14
        port output led 12 range 11 0 drive %six 12'hfff",
    pins: &[("p6", "JXADC1"), ("n6", "JXADC7"), ("p14", "JXADC2"), ("led", "led")],
};

fn beside(bench: &Bench) -> Vec<&str> {
    bench.layout().parts.iter().filter(|part| !part.on_board).map(|part| part.kind).collect()
}

fn titles(layout: &Layout) -> Vec<&str> {
    layout.offers.modules.iter().map(|offer| offer.title.as_str()).collect()
}

fn keys(bench: &Bench, input: &str) -> Vec<String> {
    let control = bench.layout().controls.iter().find(|control| control.input == input).unwrap();
    control.keys.iter().map(|key| key.label.clone()).collect()
}

#[test]
fn a_module_that_fits_is_offered_and_with_a_clue_attached() {
    let plain = spi("sensor.data").bench("");
    assert_eq!(beside(&plain), [""; 0]);
    assert_eq!(titles(plain.layout()), ["Pmod JSTK2 joystick", "Pmod JSTK joystick"]);
    let loose = plain.layout().offers.loose.iter().map(|port| format!("{} {}", port.name, port.pins[0]));
    assert_eq!(Vec::from_iter(loose), ["select JB7", "in JB9", "tick JB10"]);

    let named = spi("Pmod_JSTK.data").bench("");
    assert_eq!(beside(&named), ["jstk"]);
    assert_eq!(titles(named.layout()), ["Pmod JSTK2 joystick"]);
    assert!(named.layout().offers.loose.is_empty());
    assert_eq!(beside(&spi("jstk2.data").bench("")), ["jstk2"]);
    assert_eq!(beside(&spi("jstk2.data").bench("add_ons = false")), [""; 0]);
}

#[test]
fn the_lines_of_every_offer_attach_it() {
    for design in [spi("data"), spi("jstk.data"), ANALOG] {
        let before = design.bench("");
        for offer in before.layout().offers.all() {
            let after = design.bench(&offer.lines);
            assert_eq!(
                beside(&after).len() + offer.instead_of.len(),
                beside(&before).len() + 1,
                "{}",
                offer.lines
            );
            assert!(after.layout().offers.all().all(|other| other.place != offer.place), "{}", offer.lines);
        }
    }
}

#[test]
fn analog_pins_get_knobs_or_a_thumbstick() {
    let mut bench = ANALOG.bench("");
    assert_eq!((beside(&bench), bench.layout().offers.loose.len()), (vec!["knob", "knob"], 0));
    assert_eq!(bench.leds(), 0x802);
    let start = bench.snapshot();
    bench.touch("p6", 1023).unwrap();
    assert_eq!(bench.leds(), 0xfff);
    assert!(bench.set("p6", 1024).is_err() && bench.shift("p6", 1).is_err());
    bench.restore(&start);
    assert_eq!(bench.leds(), 0x802);

    assert_eq!(titles(bench.layout()), ["Analog thumbstick"]);
    let mut bench = ANALOG.bench(&bench.layout().offers.modules[0].lines);
    bench.set("stick.left", 1).unwrap();
    assert_eq!(bench.leds(), 0);
}

#[test]
fn a_stick_gets_all_four_keys_of_a_set_or_none() {
    let bench = spi("jstk.data").bench("");
    assert_eq!([keys(&bench, "joystick.up"), keys(&bench, "btnR")], [["W"], ["→"]]);
    let bench = spi("jstk.data").bench("[controls]\nfire = { input = \"btnR\", keys = [\"d\"] }");
    assert_eq!(keys(&bench, "joystick.up"), ["↑"]);
    let bench = spi("jstk.data").bench("[controls]\nfire = { input = \"btnR\", keys = [\"space\"] }");
    assert_eq!(keys(&bench, "joystick.up"), ["W", "↑"]);
}

#[test]
fn a_mouse_takes_the_place_of_the_keyboard() {
    let netlist = "
        %clock = input 1 clock
        %data = input 1 data
        port inout clock 1 from %clock drive 1'h0 1'h0
        port inout data 1 from %data drive 1'h0 1'h0";
    let design = Design { board: "basys3", netlist, pins: &[("clock", "PS2Clk"), ("data", "PS2Data")] };
    let bench = design.bench("");
    assert_eq!((beside(&bench), titles(bench.layout())), (vec!["keyboard"], vec!["PS/2 mouse"]));
    assert_eq!(beside(&design.bench(&bench.layout().offers.modules[0].lines)), ["mouse"]);
}

#[test]
fn a_button_gets_the_arrow_that_its_name_means_and_the_one_that_loses_it_another_key() {
    let netlist = "
        %down = input 1 down
        %reset = input 1 reset
        %fire = input 1 fire
        port input btn_D 1 from %down
        port input reset 1 from %reset
        port input fire 1 from %fire";
    let design =
        Design { board: "basys3", netlist, pins: &[("btn_D", "btnC"), ("reset", "btnD"), ("fire", "JA1")] };
    let bench = design.bench("[[part]]\ntype = \"button\"\nname = \"fire\"\npins = { out = \"JA1\" }");
    assert_eq!(["btnC", "btnD", "fire"].map(|input| keys(&bench, input)), [["↓"], ["Space"], ["Enter"]]);
}

#[test]
fn quick_taps_reach_a_keypad_one_by_one_with_a_gap_between() {
    let netlist = "
        %row = input 1 row
        port input row 1 from %row
        port output led 1 drive %row 1'h1";
    let design = Design { board: "basys3", netlist, pins: &[("row", "JA10"), ("led", "led[0]")] };
    let mut bench = design.bench(
        "[[part]]\ntype = \"keypad\"\nname = \"pad\"\npins = { columns = [\"gnd\", \"gnd\"], rows = \"JA10\" }",
    );
    for (key, level) in [("pad.1", 1), ("pad.1", 0), ("pad.2", 1), ("pad.2", 0)] {
        bench.touch(key, level).unwrap();
    }
    let rows = [(); 4].map(|()| (bench.leds(), bench.run_for(50 * MS).unwrap()).0);
    assert_eq!(rows, [0, 1, 0, 1]);
}

#[test]
fn a_module_that_fits_in_several_places_goes_where_its_signals_lead() {
    let netlist = "
        %go = input 1 go
        %stop = not %go
        %a = input 1 a
        %b = input 1 b
        port input go 1 from %go
        port output select_a 1 drive %go 1'h1
        port output tick_a 1 drive %go 1'h1
        port input a 1 from %a
        port output select_b 1 drive %stop 1'h1
        port output tick_b 1 drive %stop 1'h1
        port input b 1 from %b
        signal jstk.select %stop";
    let pins = &[
        ("select_a", "JA1"),
        ("a", "JA3"),
        ("tick_a", "JA4"),
        ("select_b", "JB1"),
        ("b", "JB3"),
        ("tick_b", "JB4"),
        ("go", "btnR"),
    ];
    let bench = Design { board: "basys3", netlist, pins }.bench("");
    let sticks = bench.layout().parts.iter().filter(|part| !part.on_board);
    assert_eq!(Vec::from_iter(sticks.map(|part| &part.wiring[..2])), ["JB"]);
}

#[test]
fn the_boards_own_accelerometer_answers_whatever_its_ports_are_called() {
    let pins = &[
        ("select", "ACL_CSN"),
        ("in", "ACL_MISO"),
        ("tick", "ACL_SCLK"),
        ("out", "ACL_MOSI"),
        ("go", "BTNR"),
    ];
    let netlist = format!("{}\nport output out 1 drive %go 1'h1", spi("spi.x").netlist).leak();
    assert_eq!(beside(&Design { board: "nexys-a7", netlist, pins }.bench("")), ["adxl362"]);
}
