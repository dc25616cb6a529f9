use benchtop_bench::{Bench, MS, PartView, Pull};

use crate::designs::{MIRROR, RISES, VIDEO};
use crate::{Design, codes};

const ON_HEADER: Design = Design { pins: &[("tick", "JA1"), ("led", "led")], ..RISES };

/// `line` is open-drain: switch 0 pulls it low. LED 0 shows its level.
const OPEN_DRAIN: Design = Design {
    board: "basys3",
    netlist: "
        %sw = input 1 sw
        %outside = input 1 line
        %level = mux %sw 1'h0 %outside
        port input sw 1 from %sw
        port inout line 1 from %outside drive 1'h0 %sw
        port output led 1 drive %level 1'h1",
    pins: &[("sw", "sw"), ("line", "JA1"), ("led", "led")],
};

fn part(kind: &str, name: &str, pins: &str, settings: &str) -> String {
    format!("[[part]]\ntype = '{kind}'\nname = '{name}'\npins = {{ {pins} }}\n{settings}\n")
}

#[test]
fn faults_in_the_pins_are_told_apart() {
    let on = |board, pins| codes(&Design { board, pins, ..RISES }.build("").1);
    assert_eq!(on("basys3", &[("tick", "btnC"), ("led", "led")]), [""; 0]);
    assert_eq!(on("basys3", &[("tick", "A1"), ("led", "led")]), ["unknown-pin"]);
    assert_eq!(on("basys3", &[("tick", "K19"), ("led", "led")]), ["unmodelled-pin"]);
    assert_eq!(on("nexys2", &[("tick", "J1"), ("led", "led")]), ["unmodelled-pin"]);
    assert_eq!(on("nexys2", &[("tick", "W5"), ("led", "led")]), ["unknown-pin"]);
    assert_eq!(on("nexys2", &[("led", "led"), ("tick", "E16")]), ["pin-conflict"]);
    assert_eq!(on("nexys2", &[("led", "led"), ("tick", "JA1"), ("tick", "JA2")]), ["pin-conflict"]);
    assert_eq!(on("basys3", &[("tick", "btnC")]), ["port-without-pin"]);
    assert_eq!(
        codes(&Design { pins: &[("sw", "sw"), ("line", "JA1"), ("led", "clk")], ..OPEN_DRAIN }.build("").1),
        ["clock-port"]
    );
}

#[test]
fn faults_in_the_tables_are_errors() {
    let cases = [
        ("[[part]\n".into(), "bad-toml"),
        (part("buton", "b", "out = 'JA1'", ""), "unknown-name"),
        (part("button", "b", "out = 'JA5'", ""), "unknown-name"),
        (part("button", "b", "out = 'port:tock'", ""), "unknown-name"),
        (part("button", "b", "out = 'port:led[8]'", ""), "unknown-name"),
        (part("button", "b", "in = 'JA1'", ""), "unknown-key"),
        (part("button", "b", "out = 'JA1'", "colour = 1"), "unknown-key"),
        (part("button", "b", "out = 'JA1'", "bounce = 5"), "bad-value"),
        ("[[part]]\ntype = 'button'\nname = 'b'".into(), "bad-value"),
        (part("button", "b", "", ""), "bad-wiring"),
        (part("button", "b", "out = 'clk'", ""), "bad-wiring"),
        (part("button", "BTNC", "out = 'JA1'", ""), "bad-wiring"),
        (part("74ls04", "n", "a = ['JA1', 'JA2'], y = 'JA3'", ""), "bad-wiring"),
        (part("74ls04", "n", "a = ['net:ring', 'JA1'], y = ['net:ring', 'JA2']", ""), "unsettled"),
        ("controls.go = { input = 'btnX' }".into(), "unknown-name"),
        ("controls.go = { input = 'btnC', keys = ['spcae'] }".into(), "unknown-name"),
        ("controls.go = { input = 'sw' }".into(), "bad-value"),
        (part("button", "b", "out = 'gnd'", ""), "bad-wiring"),
        (part("button", "b", "out = 'JA[8:0]'", ""), "unknown-name"),
        (part("button", "b", "out = 'net:n[2000000000:-2000000000]'", ""), "bad-value"),
        (part("button", "b[0]", "out = 'JA1'", ""), "bad-value"),
        (part("button", "", "out = 'JA1'", ""), "bad-value"),
        (part("led", "l", "in = 'JA1'", "colour = 'red'"), "bad-value"),
        ("controls = { btnU.keys = 'x', btnD.keys = ['z', 'X'] }".into(), "bad-value"),
        ("controls.btnU = { input = 'btnC' }".into(), "bad-wiring"),
    ];
    for (tables, code) in cases {
        let (bench, diagnostics) = ON_HEADER.build(&tables);
        assert_eq!((bench.is_some(), codes(&diagnostics)), (false, vec![code]), "{tables}");
    }
}

#[test]
fn a_button_goes_on_any_pin_or_straight_on_a_port() {
    let no_pin = Design { pins: &[("led", "led")], ..RISES };
    for (design, pin) in [
        (ON_HEADER, "JA1"),
        (ON_HEADER, "ja[0]"),
        (ON_HEADER, "J1"),
        (ON_HEADER, "port:tick"),
        (no_pin, "port:tick"),
    ] {
        let (bench, diagnostics) = design.build(&part("button", "go", &format!("out = '{pin}'"), ""));
        let mut bench = bench.unwrap();
        bench.set("go", 1).unwrap();
        assert_eq!((bench.leds(), diagnostics.len()), (1, 0), "{pin}");
    }
}

#[test]
fn parts_answer_each_other_and_power_up_is_no_edge() {
    let tables =
        part("button", "go", "out = 'net:raw'", "") + &part("74ls04", "not", "a = 'net:raw', y = 'JA1'", "");
    let mut bench = ON_HEADER.bench(&tables);
    assert_eq!(bench.leds(), 0);
    bench.set("go", 1).unwrap();
    assert_eq!(bench.leds(), 0);
    bench.set("go", 0).unwrap();
    assert_eq!(bench.leds(), 1);
}

#[test]
fn a_part_answers_an_output_in_the_same_instant() {
    let design = Design {
        board: "basys3",
        netlist: "
            %clk = input 1 clk
            %back = input 1 back
            %out = register 1'h0 out
            %rises = register 16'h0 rises
            %more = add %rises 16'h1
            write %out rise %clk if 1'h1 = %back
            write %rises rise %out if 1'h1 = %more
            port input clk 1 from %clk
            port input back 1 from %back
            port output out 1 drive %out 1'h1
            port output led 16 range 15 0 drive %rises 16'hffff",
        pins: &[("clk", "clk"), ("back", "JA2"), ("out", "JA1"), ("led", "led")],
    };
    let mut bench = design.bench(&part("74ls04", "not", "a = 'JA1', y = 'JA2'", ""));
    bench.run_for(MS / 10).unwrap();
    assert_eq!(bench.leds(), 5000);
}

#[test]
fn an_open_drain_line_is_high_until_either_side_pulls_it() {
    let tables =
        part("button", "pull", "out = 'JA1'", "active_low = true") + &part("led", "lamp", "in = 'JA1'", "");
    for (design, button) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let mut bench = OPEN_DRAIN.bench(&tables);
        bench.set("sw[0]", design).unwrap();
        bench.set("pull", button).unwrap();
        bench.run_for(MS).unwrap();
        let level = u64::from(design + button == 0);
        assert_eq!(bench.leds(), level);
        assert_eq!(bench.view().last(), Some(&PartView::Leds { brightness: vec![level as f32] }));
    }
}

#[test]
fn a_pull_up_inside_the_fpga_loses_only_to_a_resistor_outside() {
    for (signal, pull, level) in
        [("JA1", None, 0), ("JA1", Some(Pull::Up), 1), ("btnC", Some(Pull::Up), 0), ("RsRx", None, 1)]
    {
        let (netlist, board, mut rig) = OPEN_DRAIN.parts();
        (rig.pins[1].pin, rig.pins[1].pull) = (board.pin_of(signal).unwrap().into(), pull);
        assert_eq!(Bench::new(netlist, board, &rig, &mut Vec::new()).unwrap().leds(), level, "{signal}");
    }
}

#[test]
fn a_part_sees_another_that_the_design_is_not_wired_to() {
    let mut bench = MIRROR.bench(&part("led", "lamps", "in = ['btnU', 'vcc', 'gnd']", ""));
    bench.set("btnU", 1).unwrap();
    bench.run_for(MS).unwrap();
    assert_eq!(bench.view().last(), Some(&PartView::Leds { brightness: vec![1.0, 1.0, 0.0] }));
}

#[test]
fn only_a_design_with_video_has_a_monitor() {
    let has_monitor =
        |design: Design| design.bench("").layout().parts.iter().any(|part| part.kind == "monitor");
    assert!(has_monitor(VIDEO) && !has_monitor(MIRROR));
}

#[test]
fn controls_take_keys_from_the_defaults_and_a_boards_own_replace_general_ones() {
    let bench = VIDEO.bench(
        "controls.fire = { input = 'btnC', keys = 'space' }
         boards.nexys2.controls.fire = { input = 'btn[0]', keys = ['1', 'Enter'], label = 'Fire!' }
         boards.basys3.controls.jump = { input = 'btnU' }",
    );
    let controls = bench.layout().controls.iter().map(|control| {
        let keys: Vec<_> = control.keys.iter().map(|key| key.code.as_str()).collect();
        format!("{} {} {} {}", control.label, control.input, control.momentary, keys.join("+"))
    });
    assert_eq!(
        Vec::from_iter(controls),
        ["Fire! btn[0] true Digit1+Enter", "SW0 sw[0] false Digit0", "SW1 sw[1] false "]
    );
}

#[test]
fn a_range_of_pins_has_its_lowest_bit_on_the_right() {
    let tables = part("74ls04", "not", "a = 'port:led[3:0]', y = 'net:n[0:3]'", "")
        + &part("led", "lamps", "in = ['net:n[3:2]', 'sw[9:8]']", "colour = '#00A0ff'");
    let mut bench = MIRROR.bench(&tables);
    bench.set("sw", 0x102).unwrap();
    bench.run_for(MS).unwrap();
    assert_eq!(bench.view().last(), Some(&PartView::Leds { brightness: vec![0.0, 1.0, 1.0, 0.0] }));
    assert_eq!(bench.layout().parts.last().unwrap().colour.as_deref(), Some("#00a0ff"));
}

#[test]
fn wiring_that_can_do_nothing_is_a_warning() {
    let cases = [
        (part("button", "b", "out = 'JC1'", ""), "nothing of the design's"),
        (part("button", "b", "out = 'port:led[0]'", ""), "the output `led[0]`"),
        (part("74ls04", "n", "a = 'net:raww', y = 'port:sw[0]'", ""), "nothing drives `net:raww`"),
    ];
    for (tables, words) in cases {
        let (bench, diagnostics) = MIRROR.build(&tables);
        assert_eq!((bench.is_some(), codes(&diagnostics)), (true, vec!["idle-wiring"]), "{tables}");
        assert!(diagnostics[0].message.contains(words), "{diagnostics:?}");
    }
}

#[test]
fn a_control_can_be_just_another_name() {
    let mut bench = MIRROR.bench("controls.top = 'sw[15]'");
    bench.set("top", 1).unwrap();
    assert_eq!(bench.leds(), 0x8000);
}
