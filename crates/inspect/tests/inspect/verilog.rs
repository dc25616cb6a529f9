use bench::{MS, NS, US};

use crate::{Lab, shows};

/// The body starts on line 2.
fn lab(body: &str) -> Lab {
    Lab::of(
        "top.sv",
        &format!("module top(input clk, input [7:0] sw, output logic [7:0] led);\n{body}\nendmodule"),
    )
}

#[test]
fn a_value_comes_with_the_conditions_that_chose_it() {
    let mut lab = lab("wire [3:0] low = sw[3:0];
        always @* begin
            if (sw[7]) led = 1;
            else if (sw[6] && low > 2) led = low + 8'd1;
            else led = 0;
        end");
    lab.play(0x45, 20 * NS);
    shows(
        lab.why(&["led"]),
        &[
            "led = 6 @20ns comes from this line.",
            "   4 if (sw[7]<0>[false]) led = 1;",
            ">  5 else if (sw[6]<1> && low<5> > 2[true]) led = low<5> + 8'd1;",
            "low = 5",
            "sw[3:0] = 5 @20ns is an input",
        ],
    );
}

#[test]
fn a_default_is_shown_with_what_did_not_replace_it() {
    let mut lab = lab("always @* begin
            led = 0;
            if (sw == 3) led[0] = 1;
            for (int i = 1; i < 8; i++)
                if (sw[i]) led[i] = 1;
        end
        wire first = led[0], fifth = led[5];");
    lab.play(4, 20 * NS);
    let first = lab.why(&["first"]);
    assert!(!first.contains("sw[i"), "{first}");
    shows(first, &[">  3 led = 0;", "~  4 if (sw<4> == 3[false]) led[0] = 1;"]);
    shows(lab.why(&["fifth"]), &[">  3 led = 0;", "~  6 if (sw[i<5>]<0>[false]) led[i] = 1;"]);
}

#[test]
fn only_the_layer_that_is_lit_is_followed() {
    let mut lab = lab("wire [7:0] ball = sw[0] ? 8'h0f : 8'h00;
        wire [7:0] bat = sw[1] ? 8'hf0 : 8'h00;
        assign led = ball | bat;");
    lab.play(2, 20 * NS);
    shows(lab.why(&["led"]), &["ball{0} | bat<240>", "bat = 240", "sw[1]<1>[true] ? 8'hf0", "sw[1] = 1"]);
}

#[test]
fn equal_logic_is_told_apart_although_the_netlist_shares_it() {
    let mut lab = lab("wire a = sw[0] & sw[1];
        wire b = sw[0] & sw[1];
        assign led = {6'd0, b, a};");
    lab.play(3, 20 * NS);
    shows(lab.why(&["a"]), &[">  2 wire a"]);
    shows(lab.why(&["b"]), &[">  3 wire b"]);
}

#[test]
fn a_register_is_followed_to_the_edge_that_last_changed_it() {
    let mut lab = lab("reg [7:0] kept = 9;
        always @(posedge clk)
            if (sw[7]) kept <= sw[3:0];
        assign led = kept;");
    lab.play(0, 100 * NS);
    shows(
        lab.why(&["kept"]),
        &["kept = 9 @95ns kept its value", "has never changed", ">  2 reg [7:0] kept = 9;"],
    );
    lab.play(0x85, 100 * NS);
    lab.play(0x02, 3 * MS);
    shows(
        lab.why(&["led"]),
        &[
            "kept its value at its last clock edge",
            "~  4 if (sw[7]<0>[false]) kept <= sw[3:0];",
            "kept = 5 @105ns last changed at this clock edge",
            ">  4 if (sw[7]<1>[true]) kept <= sw[3:0]<5>;",
        ],
    );
    shows(lab.why(&["led", "Before that"]), &["kept = 9 @95ns"]);
}

#[test]
fn a_pulse_between_two_snapshots_is_not_missed() {
    let mut lab = lab("reg [19:0] count = 0;
        reg flag = 0;
        always @(posedge clk) begin
            count <= count + 1;
            if (count == 150000) flag <= 1;
            if (count == 150002) flag <= 0;
        end
        assign led = flag;");
    (0..4).for_each(|_| lab.run(MS));
    shows(
        lab.why(&["flag"]),
        &["flag = 0 @1500025ns last changed", ">  7 if (count<150002> == 150002[true])"],
    );
}

#[test]
fn the_later_of_two_assignments_wins() {
    let mut lab = lab("always @(posedge clk) begin
            if (sw[0]) led <= 1;
            led <= 2;
        end");
    lab.play(1, 50 * NS);
    shows(
        lab.why(&["led"]),
        &["~  3 if (sw[0]) led <= 1;", "[ran, but the later line wins]", ">  4 led <= 2;"],
    );
}

#[test]
fn a_state_machine_has_the_names_of_its_parameters() {
    let mut lab = lab("localparam IDLE = 0, BUSY = 1, DONE = 2;
        reg [1:0] state = IDLE, next;
        always @(posedge clk) state <= next;
        always @* begin
            next = state;
            case (state)
                IDLE: if (sw[0]) next = BUSY;
                BUSY: if (sw[1]) next = DONE;
            endcase
        end
        assign led = state;");
    lab.play(0, 100 * NS);
    lab.play(1, 10 * US);
    shows(
        lab.why(&["state"]),
        &[
            "state = BUSY @10095ns kept its value",
            "state = BUSY @105ns last changed",
            "next = BUSY @105ns",
            "case (state<IDLE>)",
            ">  8 IDLE: if (sw[0]<1>[true]) next = BUSY;",
        ],
    );
}

#[test]
fn a_clock_out_of_a_register_sees_the_values_after_the_edge_that_made_it() {
    let mut lab = lab("reg [11:0] count = 0;
        always @(posedge clk) count <= count + 1;
        always @(posedge count[11]) led <= count[11:4];");
    lab.run(30 * US);
    shows(
        lab.why(&["led"]),
        &["led = 128 @20475ns last changed at this clock edge", "led <= count[11:4]<128>;"],
    );
}

#[test]
fn a_clock_that_never_ticks_is_named() {
    let mut lab = lab("wire gated = clk & sw[0];\nalways @(posedge gated) led <= led + 1;");
    lab.play(0, 10 * US);
    shows(
        lab.why(&["led"]),
        &["has never changed", "has had no clock edge since power-up", "gated = 0", "sw[0]<0>"],
    );
}

#[test]
fn an_asynchronous_reset_and_a_button_as_a_clock() {
    let mut lab = lab("always @(posedge sw[0] or posedge sw[1])
            if (sw[1]) led <= 7;
            else led <= led + 1;");
    // It powers up at its reset's value.
    for switches in [0, 1, 0] {
        lab.play(switches, 10 * US);
    }
    shows(lab.why(&["led"]), &["led = 8 @10000ns last changed", ">  4 else led <= led<7> + 1;"]);
    lab.play(2, 10 * US);
    shows(lab.why(&["led"]), &["led = 7 @30000ns last changed", ">  3 if (sw[1]<1>[true]) led <= 7;"]);
}

#[test]
fn a_latch_is_called_one() {
    let mut lab = lab("always @* if (sw[7]) led = sw[3:0];");
    for switches in [0, 0x83, 0x05] {
        lab.play(switches, 10 * US);
    }
    shows(
        lab.why(&["led"]),
        &["it is a latch", "sw[7]<0>[false]", "led = 3 @10000ns last changed", "sw[3:0]<3>"],
    );
}

#[test]
fn a_word_of_a_memory_has_its_own_history() {
    let mut lab = lab("reg [7:0] ram [0:1023];
        initial ram[7] = 70;
        always @(posedge clk) if (sw[7]) ram[sw[2:0]] <= sw;
        assign led = ram[sw[2:0]];");
    for switches in [0, 0x82, 0x83] {
        lab.play(switches, 10 * US);
    }
    shows(
        lab.why(&["ram[2]"]),
        &["ram[sw[2:0]{3}] <= sw;", "[writes elsewhere]", "ram[2] = 130 @10005ns last changed"],
    );
    shows(
        lab.why(&["ram[7]"]),
        &["has never changed. It got its value at power-up", ">  3 initial ram[7] = 70;"],
    );
}

#[test]
fn functions_and_temporaries_are_looked_into() {
    let mut lab = lab("function automatic [7:0] least(input [7:0] a, b);
            if (a < b) return a;
            return b;
        endfunction
        reg [7:0] twice;
        always @(posedge clk) begin
            twice = sw * 2;
            led <= least(8'd100, twice);
        end");
    lab.play(21, 50 * NS);
    shows(
        lab.why(&["led"]),
        &[
            "least(8'd100, twice{42})<42>",
            "   3 if (a<100> < b<42>[false]) return a;",
            ">  4 return b<42>;",
            ">  8 twice = sw<21> * 2;",
        ],
    );
}

#[test]
fn a_bus_is_explained_by_the_driver_that_is_on() {
    let mut lab = lab("wire [7:0] bus;
        talker a(bus, sw[0], 8'd11);
        talker b(bus, sw[1], 8'd22);
        assign led = bus;
        endmodule
        module talker(inout [7:0] line, input on, input [7:0] word);
        assign line = on ? word : 'z;");
    lab.play(2, 20 * NS);
    shows(lab.why(&["led"]), &["is one net with `b.line`", "on<1>[true] ? word<22>"]);
    lab.play(0, 20 * NS);
    shows(lab.why(&["a.line"]), &["is let go"]);
}

#[test]
fn what_nothing_drives_is_said_to_be_so() {
    let mut lab = lab("wire [8:1] forgotten;\nassign forgotten[2:1] = sw;\nassign led = forgotten;");
    lab.play(1, 20 * NS);
    shows(lab.why(&["led", "forgotten[8:3]"]), &["forgotten[8:3] = 0 @20ns is never assigned"]);
}

#[test]
fn a_vendors_memory_is_followed_to_its_word() {
    let mut lab = lab("RAM32X1S cell0(.O(led[0]), .A0(sw[0]), .A1(sw[1]), .A2(1'b0), .A3(1'b0), .A4(1'b0),
            .D(sw[6]), .WCLK(clk), .WE(sw[7]));
        wire first = led[0];");
    for switches in [0, 0xc2, 0x02] {
        lab.play(switches, 10 * US);
    }
    shows(lab.why(&["first"]), &["cell0.memory[2] = 1 @10005ns last changed"]);
}

#[test]
fn the_past_that_is_explained_is_the_one_after_a_rewind() {
    let mut lab = lab("always @(posedge clk) if (sw[7]) led <= sw[3:0];");
    for switches in [0, 0x81, 0, 0x82, 0] {
        lab.play(switches, 10 * US);
    }
    lab.bench.seek(25 * US).unwrap();
    shows(lab.why(&["led"]), &["led = 1 @10005ns last changed"]);
    lab.play(0x83, US);
    lab.play(0, 40 * US);
    shows(lab.why(&["led"]), &["led = 3 @25005ns last changed"]);
}

#[test]
fn a_copy_says_where_it_is_from_and_only_the_bits_that_matter() {
    let mut lab = lab("wire [7:0] both = sw[7] ? 8'd0 : sw[6] ? sw : 8'd1;\nassign led = both[3:2];");
    lab.play(0x48, 20 * NS);
    shows(lab.why(&["led"]), &["is passed on from `both[3:2]`", "sw[7]<0>[false]", "sw[6]<1>[true] ? sw<2>"]);
}

#[test]
fn a_bit_of_a_ripple_counter_was_stored_at_its_last_edge() {
    let mut lab = lab("logic [3:0] bits = 0;
        always @(posedge sw[0]) bits[0] <= ~bits[0];
        always @(negedge bits[0]) bits[1] <= ~bits[1];
        always @(negedge bits[1]) bits[2] <= ~bits[2];
        always @(negedge bits[2]) bits[3] <= ~bits[3];
        assign led = bits;
        wire second = bits[1];");
    [0, 1, 0, 1, 0].into_iter().for_each(|switches| lab.play(switches, US));
    let trail = lab.why(&["second", "What did its last clock edge do?"]);
    assert!(trail.contains("was stored at its last clock edge") && !trail.contains("kept"), "{trail}");
    shows(trail, &[">  4 always @(negedge bits[0]) bits[1] <= ~bits[1]<0>;"]);
}

#[test]
fn a_store_to_other_bits_that_changes_nothing_does_not_end_the_trail() {
    let mut lab = lab("always @(posedge clk) begin
            led[0] <= sw[1];
            if (sw[0]) led[5] <= 1;
        end");
    [0, 1, 0].into_iter().for_each(|switches| lab.play(switches, US));
    shows(lab.why(&["led"]), &["last changed at this clock edge", ">  4 if (sw[0]<1>[true]) led[5] <= 1;"]);
}

#[test]
fn a_matrix_led_leads_to_the_moment_when_its_bit_was_shifted_in() {
    let driver = "module top(input clk, output [7:0] rowsOut, output shcp, stcp, mr, oe, ds);
        logic [17:0] count = 0;
        always @(posedge clk) count <= count + 1;
        wire [2:0] column = count[17:15];
        wire [12:0] slot = count[14:2];
        assign ds = column == 1 && slot == 13;
        assign {rowsOut, mr, oe} = {8'h80 >> column, 1'b1, slot <= 24};
        assign {shcp, stcp} = {slot < 24 && count[1], slot == 24};
    endmodule";
    let mut lab = Lab::of("top.sv", driver);
    lab.run(50 * MS);
    let lit = crate::render(&lab.why_light("betiboard", 1, 2));
    shows(lit, &["is lit. When its bit", "column<1> == 1 && slot<13> == 13"]);
    let dark = crate::render(&lab.why_light("betiboard", 5, 7));
    shows(dark, &["is dark. When its bit", "column<5> == 1 && slot<16> == 13"]);
}

#[test]
fn a_value_that_lasts_only_a_delta_cycle_is_called_so() {
    let mut lab = lab("reg early = 0, late = 0;
        always @(posedge clk) early <= sw[0];
        always @(posedge early) late <= 1;
        wire [1:0] both = {late, early};
        assign led = both;");
    lab.play(0, 100 * NS);
    lab.play(1, 100 * NS);
    let earlier = |lab: &mut Lab, name, chip| lab.why(&[name, "When did it last change?", chip]);
    shows(earlier(&mut lab, "both", "For a delta cycle"), &["both = 1 @105ns", "only for a delta cycle"]);
    let lasting = earlier(&mut lab, "both", "Before that");
    assert!(lasting.starts_with("both = 0 @104.999ns") && !lasting.contains("delta"), "{lasting}");
}
