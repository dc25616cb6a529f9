//! PLLs on the bench, whose clocks are counted against board time.

use bench::{MS, US};

use super::*;

const PINS: &str = "set_property PACKAGE_PIN W5 [get_ports clk]\nset_property PACKAGE_PIN V17 [get_ports a]\n\
    set_property PACKAGE_PIN U16 [get_ports y]\n";

/// A design that counts the rising edges of `made`, which `body` drives.
fn design(body: &str) -> Found {
    let top = format!(
        "module top(input clk, a, output y); wire made; reg [31:0] edges = 0;\n\
         always @(posedge made) edges <= edges + 1;\n{body}\nendmodule"
    );
    folder(&[("top.v", &top), ("pins.xdc", PINS)]).open()
}

/// An MMCM that multiplies `from` by 10 / `divide`.
fn mmcm(name: &str, from: &str, divide: f64, more: &str) -> String {
    format!(
        "wire {name}_loop; MMCME2_BASE #(.CLKFBOUT_MULT_F(10), .CLKOUT0_DIVIDE_F({divide:?})) {name}_pll(\
         .CLKIN1({from}), .CLKFBIN({name}_loop), .CLKFBOUT({name}_loop), .CLKOUT0({name}){more});"
    )
}

fn count(bench: &mut Bench, signal: &str, time: u64) -> u64 {
    let before = bench.signal(signal).unwrap().word(0);
    bench.run_for(time).unwrap();
    bench.signal(signal).unwrap().word(0) - before
}

#[test]
fn a_clock_with_no_whole_period_does_not_drift_and_is_the_only_one_that_runs() {
    let mut bench = design(&mmcm("made", "clk", 39.75, ", .LOCKED(y)")).bench();
    assert_eq!(bench.fpga().unwrap().clocks().len(), 1);
    bench.run_for(US).unwrap();
    assert_eq!(bench.leds(), 0);
    assert_eq!(count(&mut bench, "edges", 39_750 * US), 1_000_000);
    assert_eq!(bench.leds(), 1);
}

#[test]
fn the_reference_is_what_really_arrives() {
    let divider =
        "reg [25:0] slow = 0; always @(posedge clk) slow <= slow + 1; BUFG b(.I(slow[1]), .O(quarter));";
    let fifth = "reg [2:0] n = 0; always @(negedge clk) n <= n == 4 ? 0 : n + 1; wire fifth = n < 2;";
    for (body, hertz) in [
        (format!("{divider} {}", mmcm("made", "quarter", 5.0, "")), 50_000_000),
        (format!("{fifth} {}", mmcm("made", "fifth", 8.0, "")), 25_000_000),
        (mmcm("made", "first", 4.0, "") + &mmcm("first", "clk", 62.5, ""), 40_000_000),
    ] {
        let mut bench = design(&body).bench();
        bench.run_for(US).unwrap();
        assert_eq!(count(&mut bench, "edges", MS), hertz / 1000, "{body}");
    }
}

#[test]
fn a_reset_or_a_stopped_reference_stops_the_clock_and_loses_the_lock() {
    let divider = "reg half = 0; always @(posedge clk) half <= !half && !a;";
    for body in [
        mmcm("made", "clk", 20.0, ", .RST(a), .LOCKED(y)"),
        format!("{divider} {}", mmcm("made", "half", 10.0, ", .LOCKED(y)")),
        mmcm("first", "clk", 10.0, ", .RST(a)") + &mmcm("made", "first", 20.0, ", .LOCKED(y)"),
    ] {
        let mut bench = design(&body).bench();
        bench.run_for(10 * US).unwrap();
        assert_eq!(bench.leds(), 1, "{body}");
        bench.set("sw", 1).unwrap();
        assert_eq!((count(&mut bench, "edges", 10 * US), bench.leds()), (0, 0), "{body}");
        bench.set("sw", 0).unwrap();
        assert_eq!((count(&mut bench, "edges", 2 * US), bench.leds()), (100, 0), "{body}");
        assert_eq!((count(&mut bench, "edges", 8 * US), bench.leds()), (400, 1), "{body}");
    }
}

#[test]
fn phases_and_duty_cycles_are_kept_and_shared_edges_are_one_edge() {
    let body = "wire loop, late, fast; reg [7:0] seen = 0, seen_late = 0; reg [31:0] copy = 0;
        PLLE2_BASE #(.CLKFBOUT_MULT(8), .CLKOUT0_DIVIDE(64), .CLKOUT0_DUTY_CYCLE(0.25), .CLKOUT1_DIVIDE(64),
            .CLKOUT1_PHASE(90), .CLKOUT2_DIVIDE(8))
            pll(.CLKIN1(clk), .CLKFBIN(loop), .CLKFBOUT(loop), .CLKOUT0(made), .CLKOUT1(late), .CLKOUT2(fast));
        always @(negedge fast) begin seen <= {seen, made}; seen_late <= {seen_late, late}; end
        always @(posedge clk) copy <= edges;";
    let mut bench = design(body).bench();
    // The slow clocks rise at 5 ns, and every 80 ns from there.
    bench.run_for(804_000).unwrap();
    let value = |bench: &mut Bench, name| bench.signal(name).unwrap().word(0);
    assert_eq!([value(&mut bench, "seen"), value(&mut bench, "seen_late")], [0b1100_0000, 0b0011_1100]);
    bench.run_for(2_000).unwrap();
    assert_eq!(value(&mut bench, "edges"), value(&mut bench, "copy") + 1);
}

#[test]
fn a_reference_of_no_one_frequency_is_an_error_unless_the_pll_is_unused() {
    let divider = "reg [2:0] n = 0; always @(posedge clk) n <= n == 4 ? 0 : n + 1;";
    for (from, fault) in [
        ("a", "no clock"),
        ("made", "own output"),
        ("a ? clk : n[2]", "one frequency"),
        ("n[0]", "one frequency"),
        ("edges[31] ^ clk", "own output"),
    ] {
        let mut found = design(&format!("{divider} {}", mmcm("made", from, 10.0, "")));
        assert!(found.power().is_none());
        found.refuses("pll-input", &["top.v:3", fault]);
    }
    design(&format!("assign made = clk; {}", mmcm("spare", "a", 10.0, ""))).bench();
}

#[test]
fn a_pll_that_expects_another_frequency_follows_the_real_one_with_a_warning() {
    let mut found =
        design("assign y = 0; DCM_SP #(.CLKIN_PERIOD(20), .CLKDV_DIVIDE(2)) d(.CLKIN(clk), .CLKDV(made));");
    let mut bench = found.power().unwrap();
    assert_eq!(found.codes(), ["pll-frequency"]);
    assert!(found.messages().contains("set up for 50 MHz, but 100 MHz"));
    bench.run_for(US).unwrap();
    assert_eq!(count(&mut bench, "edges", MS), 50_000);
}

#[test]
fn a_virtex_pll_feeds_a_dcm() {
    let mut bench = design(
        "assign y = 0; wire back, fast;
        PLL_ADV #(.CLKFBOUT_MULT(6), .CLKOUT1_DIVIDE(4)) p(.CLKIN1(clk), .CLKFBOUT(back), .CLKFBIN(back), .CLKOUTDCM1(fast));
        DCM_ADV #(.CLKIN_PERIOD(6.667), .CLKDV_DIVIDE(5)) d(.CLKIN(fast), .CLKDV(made));",
    )
    .bench();
    bench.run_for(20 * US).unwrap();
    assert_eq!(count(&mut bench, "edges", MS), 30_000);
}

/// The figures are those of Xilinx's UNISIM models under Icarus.
#[test]
fn clock_managers_give_the_waveforms_of_the_vendors_models() {
    const STEP: u64 = 125;
    let top = "module top(input clk, output [11:0] led); wire f1, f2, f3;
        MMCME2_BASE #(.CLKFBOUT_MULT_F(10.0), .CLKOUT0_DIVIDE_F(12.5), .CLKOUT1_DIVIDE(40), .CLKOUT1_PHASE(90.0),
            .CLKOUT2_DIVIDE(20), .CLKOUT2_DUTY_CYCLE(0.25), .CLKOUT3_DIVIDE(5), .CLKOUT3_PHASE(-45.0))
            m(.CLKIN1(clk), .CLKFBIN(f1), .CLKFBOUT(f1), .CLKOUT0(led[0]), .CLKOUT1(led[1]), .CLKOUT2(led[2]),
            .CLKOUT3(led[3]), .CLKOUT2B(led[4]));
        PLLE2_BASE #(.CLKFBOUT_MULT(18), .DIVCLK_DIVIDE(2), .CLKOUT0_DIVIDE(9))
            p(.CLKIN1(clk), .CLKFBIN(f2), .CLKFBOUT(f2), .CLKOUT0(led[5]));
        DCM_SP #(.CLKFX_MULTIPLY(2), .CLKFX_DIVIDE(5), .CLKDV_DIVIDE(2.5))
            d(.CLKIN(clk), .CLKFB(f3), .CLK0(f3), .CLK90(led[6]), .CLK2X180(led[7]), .CLKDV(led[8]), .CLKFX(led[9]));
        DCM_CLKGEN #(.CLKFX_MULTIPLY(5), .CLKFX_DIVIDE(4), .CLKFXDV_DIVIDE(4))
            g(.CLKIN(clk), .CLKFX(led[10]), .CLKFXDV(led[11]));
        endmodule";
    // In picoseconds: the period, the time high, and the least time from a rise of the reference to a rise.
    let expected = [
        (12_500, 6_250, 0),
        (40_000, 20_000, 0),
        (20_000, 5_000, 0),
        (5_000, 2_500, 4_375),
        (20_000, 15_000, 5_000),
        (10_000, 5_000, 0),
        (10_000, 5_000, 2_500),
        (5_000, 2_500, 2_500),
        (25_000, 12_500, 0),
        (25_000, 12_500, 0),
        (8_000, 4_000, 0),
        (32_000, 16_000, 0),
    ];
    let mut bench = folder(&[("top.v", top)]).open().bench();
    // From just after a rise of the board's clock.
    bench.run_for(5 * US + 5_001).unwrap();
    let mut samples = Vec::new();
    for _ in 0..200_000 / STEP {
        samples.push(bench.signal("led").unwrap().word(0));
        bench.run_for(STEP).unwrap();
    }
    for (bit, expected) in expected.into_iter().enumerate() {
        let changes_to = |level| {
            let steps = (1..).zip(samples.windows(2));
            let changes =
                steps.filter(|(_, pair)| pair[0] >> bit & 1 != level && pair[1] >> bit & 1 == level);
            changes.map(|(step, _)| step * STEP).collect::<Vec<u64>>()
        };
        let rises = changes_to(1);
        let fall = changes_to(0).into_iter().find(|&fall| fall > rises[0]).unwrap();
        let delay = rises.iter().map(|rise| rise % 10_000).min().unwrap();
        assert_eq!((rises[1] - rises[0], fall - rises[0], delay), expected, "output {bit}");
    }
}

#[test]
fn equal_clocks_of_two_plls_have_their_edges_together() {
    let plls = mmcm("made", "clk", 40.0, "") + &mmcm("twin", "clk", 40.0, "");
    let mut bench =
        design(&format!("{plls} reg [31:0] copy = 0; always @(posedge twin) copy <= edges;")).bench();
    bench.run_for(US).unwrap();
    assert_eq!(count(&mut bench, "copy", MS), 25_000);
    assert_eq!(bench.signal("copy").unwrap().word(0) + 1, bench.signal("edges").unwrap().word(0));
}
