//! Designs that several tests share.

use crate::Design;

/// No clock: the LEDs show the switches, and digit 0 shows the low seven.
pub const MIRROR: Design = Design {
    board: "basys3",
    netlist: "
        memory @rom rom 8 4 = 3f 6 5b 4f
        %sw = input 16 sw
        %low = slice %sw 0 7
        %seg = not %low
        port input sw 16 range 15 0 from %sw
        port output led 16 range 15 0 drive %sw 16'hffff
        port output seg 7 range 6 0 drive %seg 7'h7f
        port output an 4 range 3 0 drive 4'he 4'hf
        signal inner.low %low
        signal rom @rom dimension 2 4",
    pins: &[("sw", "sw"), ("led", "led"), ("seg", "seg"), ("an", "an")],
};

/// The LEDs count the rises of `tick`.
pub const RISES: Design = Design {
    board: "basys3",
    netlist: "
        %tick = input 1 tick
        %count = register 8'h0 count
        %next = add %count 8'h1
        write %count rise %tick if 1'h1 = %next
        port input tick 1 from %tick
        port output led 8 range 7 0 drive %count 8'hff
        signal count %count",
    pins: &[("tick", "btnC"), ("led", "led")],
};

/// Counts the 50 MHz clock; the LEDs go up by one every 1.31 ms.
pub const TIMER: Design = Design {
    board: "nexys2",
    netlist: "
        %clk = input 1 clk
        %count = register 24'h0 count
        %next = add %count 24'h1
        write %count rise %clk if 1'h1 = %next
        %top = slice %count 16 8
        port input clk 1 from %clk
        port output led 8 range 7 0 drive %top 8'hff
        signal count %count",
    pins: &[("clk", "clk"), ("led", "led")],
};

/// 800x600 at 72 Hz. Red is the low bits of x, green those of y, and blue two switches.
pub const VIDEO: Design = Design {
    board: "nexys2",
    netlist: "
        %clk = input 1 clk
        %sw = input 2 sw
        %x = register 11'h0 x
        %y = register 10'h0 y
        %right = eq %x 11'h40f
        %bottom = eq %y 10'h299
        %x1 = add %x 11'h1
        %y1 = add %y 10'h1
        %x2 = mux %right 11'h0 %x1
        %y2 = mux %bottom 10'h0 %y1
        write %x rise %clk if 1'h1 = %x2
        write %y rise %clk if %right = %y2
        %hx = sub %x 11'h358
        %vy = sub %y 10'h27d
        %hs = lt %hx 11'h78
        %vs = lt %vy 10'h6
        %red = slice %x 0 3
        %green = slice %y 0 3
        %led = slice %y 2 8
        port input clk 1 from %clk
        signal y %y
        port input sw 2 range 1 0 from %sw
        port output hs 1 drive %hs 1'h1
        port output vs 1 drive %vs 1'h1
        port output red 3 range 2 0 drive %red 3'h7
        port output green 3 range 2 0 drive %green 3'h7
        port output blue 2 range 1 0 drive %sw 2'h3
        port output led 8 range 7 0 drive %led 8'hff",
    pins: &[
        ("clk", "clk"),
        ("sw", "sw"),
        ("hs", "Hsync"),
        ("vs", "Vsync"),
        ("red", "vgaRed"),
        ("green", "vgaGreen"),
        ("blue", "vgaBlue"),
        ("led", "led"),
    ],
};

/// Switch 0 closes a loop that never settles.
pub const RING: Design = Design {
    board: "basys3",
    netlist: "
        %sw = input 1 sw
        %ring = register 1'h0 ring
        %next = xor %ring %sw
        write %ring loop if 1'h1 = %next
        port input sw 1 from %sw
        port output led 1 drive %ring 1'h1",
    pins: &[("sw", "sw"), ("led", "led")],
};
