use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use source::Sources;

use super::Format::{self, Qsf, Ucf, Xdc};
use super::{Constraints, Setting};

/// Each constraint as `target=setting`, then each diagnostic as `code@line`.
fn read(format: Format, text: &str) -> String {
    let mut sources = Sources::default();
    let file = sources.add("pins", text.as_bytes());
    let Constraints { list, diagnostics, .. } = Constraints::parse(&sources, file, format);
    let settings = list.iter().map(|constraint| match &constraint.setting {
        Setting::Pin(pin) => format!("{}={}", constraint.target.text, pin.text),
        Setting::Pull(level) => format!(
            "{}={}",
            constraint.target.text,
            level.map_or("free", |up| if up { "up" } else { "down" })
        ),
        Setting::PeriodNs(ns) => format!("{}={ns}ns", constraint.target.text),
    });
    let faults = diagnostics
        .iter()
        .map(|fault| format!("{}@{}", fault.code.name, sources.place(fault.span).unwrap().line));
    settings.chain(faults).collect::<Vec<_>>().join(" ")
}

#[test]
fn xdc_has_many_ways_to_give_a_pin() {
    for line in [
        "set_property PACKAGE_PIN V17 [get_ports {sw[0]}]",
        "set_property PACKAGE_PIN V17 [get_ports sw[0]]",
        "set_property package_pin v17 [ get_ports { sw[0] } ]  ;# lower case",
        "set_property LOC \"V17\" [get_ports \"sw\\[0\\]\"] # no semicolon",
        "set_property -dict { PACKAGE_PIN V17   IOSTANDARD LVCMOS33 } [get_ports { sw[0] }]; #IO_L19N {",
        "set_property -dict {IOSTANDARD LVCMOS33\r\n  PACKAGE_PIN V17} \\\r\n  [get_ports {{sw[0]}}]\r\n",
        "set_property -quiet -dict [list PACKAGE_PIN V17 SLEW FAST] [get_ports -quiet {sw[0]}]",
        "set_property -dict \"PACKAGE_PIN V17\" [get_ports {sw\\[0\\]}]",
        "set pin V17; set bit 0\nset port [get_ports sw\\[${bit}\\]]\nset_property PACKAGE_PIN $pin $port",
        "\tset_property\u{a0}PACKAGE_PIN V17 [get_ports {sw[0]}]\r",
    ] {
        assert_eq!(read(Xdc, line), "sw[0]=V17", "{line}");
    }
}

#[test]
fn xdc_pulls_and_clocks() {
    let text = "set_property PULLUP true [get_ports {a b[*]}]
        set_property -dict {PULLTYPE PULLDOWN} [get_ports c*]
        set_property PULLUP false [get_ports a]
        create_clock -add -name sys -period 10.00 -waveform {0 5} [get_ports clk]";
    assert_eq!(read(Xdc, text), "a=up b[*]=up c*=down a=free clk=10ns");
}

#[test]
fn xdc_skips_what_is_not_about_pins() {
    let text = "set_property CFGBVS VCCO [current_design]
        set_property LOC SLICE_X0Y0 [get_cells {u/q_reg}]
        set_property CLOCK_DEDICATED_ROUTE FALSE [get_nets -of [get_ports btn]]
        set_false_path -from [all_inputs] -to [get_clocks -filter {NAME =~ *x}]
        set_input_delay [expr 1 + 2] [get_ports a]
        # a comment goes on \\
        set_property PACKAGE_PIN W5 [get_ports clk]";
    assert_eq!(read(Xdc, text), "");
}

#[test]
fn xdc_faults_have_their_line_and_spare_the_rest() {
    for (line, code) in [
        ("set_property PACKAGE_PIN V17 [get_ports a", "bad-constraint"),
        ("set_property PACKAGE_PIN [get_ports a]", "bad-constraint"),
        ("set_property PACKAGE_PIN V17", "bad-constraint"),
        ("set_property PACKAGE_PIN $unset [get_ports a]", "bad-constraint"),
        ("set_property PACKAGE_PIN V17 [get_ports -regexp a.*]", "bad-constraint"),
        ("set_property -dict {PACKAGE_PIN V17 IOSTANDARD} [get_ports a]", "bad-constraint"),
        ("set_propery PACKAGE_PIN V17 [get_ports a]", "ignored-constraint"),
        ("set_property PAKAGE_PIN V17 [get_ports a]", "ignored-constraint"),
        ("foreach i {0 1} { set_property PACKAGE_PIN V17 [get_ports a] }", "ignored-constraint"),
    ] {
        let text = format!("\n{line}\nset_property PACKAGE_PIN W5 [get_ports clk]");
        assert_eq!(read(Xdc, &text), format!("clk=W5 {code}@2"), "{line}");
    }
    assert_eq!(read(Xdc, "\nset_property PACKAGE_PIN V17 [get_ports {a]\n\n"), "bad-constraint@2");
}

#[test]
fn xdc_refuses_endless_nesting_and_growth() {
    assert_eq!(read(Xdc, &"[a ".repeat(100_000)), "bad-constraint@1");
    assert!(read(Xdc, &format!("set a x\n{}", "set a $a$a\n".repeat(64))).starts_with("bad-constraint"));
}

#[test]
fn ucf_pins_pulls_and_periods() {
    let text = r#"Net "led<0>" LOC=j14 | IOSTANDARD=LVCMOS33; # comment; with a semicolon
        NET sw(1) LOC = "G18" | PULLUP; // NET a LOC = B1;
        /* NET b LOC = B2; */ NET "btn<*>" PULLDOWN;
        INST "u/dcm" LOC = DCM_X0Y0;
        NET "slow" PERIOD = 20.0ns HIGH 50%;
        TIMESPEC "TS_clk" = PERIOD "Main" 100000 kHz;
        NET "clk"
            TNM_NET = main;"#;
    assert_eq!(read(Ucf, text), "led[0]=J14 sw[1]=G18 sw[1]=up btn[*]=down slow=20ns clk=10ns");
}

#[test]
fn a_period_has_the_same_units_in_every_format() {
    for period in ["20", "20ns", "20000 ps", "0.02 us", "50 MHz", "50000kHz", "50000000 Hz"] {
        assert_eq!(read(Ucf, &format!("NET clk PERIOD = {period} HIGH 50%;")), "clk=20ns", "{period}");
        assert_eq!(
            read(Xdc, &format!("create_clock -period {{{period}}} [get_ports clk]")),
            "clk=20ns",
            "{period}"
        );
    }
    assert_eq!(read(Ucf, "NET clk PERIOD = 0 MHz;"), "");
}

#[test]
fn ucf_faults() {
    assert_eq!(read(Ucf, "NET a LOC = B8\nNET b LOC = B9;"), "bad-constraint@1");
    assert_eq!(read(Ucf, "NET a LOC = B8;\nNET b LOC;"), "a=B8 bad-constraint@2");
    assert_eq!(read(Ucf, "\nNTE a LOC = B8;"), "bad-constraint@2");
}

#[test]
fn qsf_pins_and_pulls() {
    let text = r#"set_global_assignment -name FAMILY "MAX 10"
        set_location_assignment PIN_C10 -to SW[0]
        set_location_assignment -to "KEY[1]" pin_a7
        set_location_assignment PIN_A8 -to LEDR[0] -disable
        set_instance_assignment -name WEAK_PULL_UP_RESISTOR ON -to KEY[*]
        set_instance_assignment -name PARTITION_HIERARCHY root_partition -to | -section_id Top
        set_location_assignment PIN_A9"#;
    assert_eq!(read(Qsf, text), "SW[0]=C10 KEY[1]=A7 KEY[*]=up bad-constraint@7");
}

const PIECES: &[&str] = &[
    "set_property",
    "PACKAGE_PIN",
    "-dict",
    "get_ports",
    "set",
    "list",
    "create_clock",
    "-period",
    "NET",
    "LOC",
    "PERIOD",
    "TIMESPEC",
    "set_location_assignment",
    "-to",
    "PIN_",
    "a",
    "1",
    "é",
    " ",
    " ",
    " ",
    "\n",
    "\r",
    "\\",
    "\"",
    "{",
    "}",
    "[",
    "]",
    "$",
    ";",
    "#",
    "=",
    "|",
    "/*",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_fault_in_any_text_can_be_shown(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let mut sources = Sources::default();
        let file = sources.add("pins", pieces.concat().as_bytes());
        for format in [Xdc, Ucf, Qsf] {
            for fault in Constraints::parse(&sources, file, format).diagnostics {
                prop_assert!(fault.render(&sources, false).contains("pins:"));
            }
        }
    }
}
