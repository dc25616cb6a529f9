use std::path::Path;

use bench::MS;

use crate::{Lab, render, shows};

#[test]
fn a_pixel_is_explained_at_the_clock_that_drew_it() {
    let mut lab = Lab::open(Path::new("tetris")).unwrap();
    lab.run(75 * MS);
    // The blue frame around the score.
    let frame = lab.bench.frame().unwrap();
    let x = (0..100).find(|&x| frame.pixel(x, 300) == Some([0, 0, 255])).unwrap();
    shows(
        render(&lab.why_light("monitor", x, 300)),
        &[
            &format!("Pixel ({x}, 300)"),
            "is #0000ff",
            "screen.rgb = 1",
            "visible<1>[true] ? picture<1>",
            "preview_frame{0} | score_frame<1>",
        ],
    );
    for (x, y) in [(0, 0), (639, 479), (333, 77)] {
        let steps = lab.why_light("monitor", x, y);
        let edge = steps.iter().find(|step| step.name.ends_with("screen.rgb")).unwrap().time;
        let beam = ["sx", "sy"].map(|name| lab.plan.find(&format!("tetris.screen.{name}")).unwrap());
        let mut why = lab.asker();
        let values = beam.map(|spot| {
            let question = why.about(spot, Some(edge - 1));
            crate::number(crate::follow(&mut why, question, &[])[0].value.as_ref().unwrap())
        });
        assert_eq!(values, [x.to_string(), y.to_string()]);
    }
}

const LAMPS: &str = "module top(input clk, output [7:0] led, output [3:0] an, output reg [6:0] seg);
    reg [17:0] count = 0;
    always @(posedge clk) count <= count + 1;
    assign led[0] = count[17:16] == 1;
    assign led[7:1] = 7'b0000010;
    assign an = ~(4'd1 << count[17:16]);
    always @* case (count[17:16])
        0: seg = 7'b1000000;
        1: seg = 7'b1111001;
        2: seg = 7'b0100100;
        3: seg = 7'b0110000;
    endcase
endmodule";

#[test]
fn a_segment_is_explained_when_its_digit_had_its_turn() {
    let mut lab = Lab::of("top.v", LAMPS);
    lab.run(50 * MS);
    shows(
        render(&lab.why_light("digits", 1, 1)),
        &["Segment b of digit 1", "is lit", "seg[1] = 0", ">  9 1: seg"],
    );
    shows(
        render(&lab.why_light("digits", 2, 2)),
        &["Segment c of digit 2", "is dark", "seg[2] = 1", "> 10 2: seg"],
    );
}

#[test]
fn a_dimmed_led_is_explained_when_it_was_lit() {
    let mut lab = Lab::of("top.v", LAMPS);
    lab.run(50 * MS);
    shows(render(&lab.why_light("led", 0, 0)), &["% of the time", "led[0] = 1", "count[17:16]<1> == 1"]);
    shows(render(&lab.why_light("led", 2, 0)), &["is lit", "led[2] = 1 @50000000ns", ">  5 assign led[7:1]"]);
}

#[test]
fn two_digits_on_one_select_each_have_their_own_level_of_it() {
    for sign in ["", "~"] {
        let design = format!(
            "module top(input clk, output cat, output reg [6:0] seg);
                reg [17:0] count = 0;
                always @(posedge clk) count <= count + 1;
                assign cat = count[17];
                always @* case (cat)
                    0: seg = {sign}7'b0111111;
                    1: seg = {sign}7'b0000110;
                endcase
            endmodule"
        );
        let mut lab = Lab::of_files(&[("top.v", &design), ("benchtop.toml", "board = 'generic'")]);
        lab.run(50 * MS);
        shows(render(&lab.why_light("digits", 0, 0)), &["is lit. When it last had its turn", ">  6 0: seg"]);
        shows(render(&lab.why_light("digits", 1, 0)), &["is dark. When it last had its turn", ">  7 1: seg"]);
    }
}
