//! The joysticks and accelerometers, through their pins.

use benchtop_bench::{Bench, MS, PartView};

use crate::Design;

// The switches.
const CS: u64 = 1;
const SCK: u64 = 2;
const MOSI: u64 = 4;
const LET_GO: u64 = 8;
// The LEDs, after those of `miso` and `mosi`.
const INT2: u64 = 8;

/// The board pulls both data lines up.
const BY_HAND: Design = Design {
    board: "basys3",
    netlist: "
        %sw = input 4 sw
        %miso = input 1 miso
        %line = input 1 line
        %int = input 2 int
        %cs = slice %sw 0 1
        %sck = slice %sw 1 1
        %mosi = slice %sw 2 1
        %free = slice %sw 3 1
        %holds = not %free
        %data = concat %line %miso
        %led = concat %int %data
        port input sw 4 from %sw
        port input miso 1 from %miso
        port input int 2 from %int
        port inout mosi 1 from %line drive %mosi %holds
        port output cs 1 drive %cs 1'h1
        port output sck 1 drive %sck 1'h1
        port output led 4 drive %led 4'hf",
    pins: &[("sw", "sw"), ("led", "led"), ("miso", "PS2Data"), ("mosi", "PS2Clk")],
};

fn part(kind: &str, more: &str) -> String {
    let pins = "cs = 'port:cs', sck = 'port:sck', mosi = 'port:mosi', miso = 'port:miso'";
    format!("[[part]]\ntype = '{kind}'\nname = 'it'\npins = {{ {pins}{more} }}\n")
}

struct Module {
    bench: Bench,
    /// The clock between transfers: low in mode 0, and high in mode 3.
    rest: u64,
}

impl Module {
    fn new(tables: &str, rest: u64) -> Module {
        let mut module = Module { bench: BY_HAND.bench(tables), rest };
        module.pins(CS | rest);
        module
    }

    fn stick(kind: &str, turns: usize) -> Module {
        Module::new(&format!("{}turns = {turns}", part(kind, "")), 0)
    }

    fn accelerometer(kind: &str) -> Module {
        Module::new(&part(kind, ", int = 'port:int'"), SCK)
    }

    fn pins(&mut self, levels: u64) -> u64 {
        self.bench.set("sw", levels).unwrap();
        self.bench.leds()
    }

    fn set(&mut self, fields: &[(&str, u64)]) -> &mut Module {
        fields.iter().for_each(|&(field, value)| self.bench.set(&format!("it.{field}"), value).unwrap());
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Module {
        self.bench.run_for(milliseconds * MS).unwrap();
        self
    }

    /// Sends a byte and reads `miso`, or else lets go of `mosi` and reads that. Neither may change on a rising edge.
    fn byte(&mut self, byte: Option<u8>) -> u8 {
        (0..8).rev().fold(0, |reply, at| {
            let data = byte.map_or(LET_GO, |byte| u64::from(byte >> at & 1) * MOSI);
            let [low, high] = [0, SCK].map(|sck| self.pins(data | sck) >> u8::from(byte.is_none()) & 1);
            assert_eq!(low, high);
            reply << 1 | low as u8
        })
    }

    fn transfer(&mut self, bytes: impl IntoIterator<Item = Option<u8>>) -> Vec<u8> {
        self.pins(self.rest);
        let replies = bytes.into_iter().map(|byte| self.byte(byte)).collect();
        assert_eq!(self.pins(CS | self.rest | LET_GO) & 3, 3, "it lets go of its pins");
        replies
    }

    fn exchange(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.transfer(bytes.iter().copied().map(Some))
    }

    fn read(&mut self, head: &[u8], count: usize) -> Vec<u8> {
        self.exchange(&[head, &vec![0; count]].concat()).split_off(head.len())
    }

    fn axes(&mut self) -> Vec<i16> {
        words(&self.read(&[], 5))
    }

    fn lights(&self) -> Vec<[u8; 3]> {
        let Some(PartView::Joystick { lights, .. }) = self.bench.view().pop() else { panic!() };
        lights
    }
}

fn words(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

#[test]
fn the_first_module_reports_its_stick_and_buttons_and_lights_its_leds() {
    let mut module = Module::stick("jstk", 0);
    assert_eq!(module.exchange(&[0x82, 0, 0, 0, 0]), [0, 2, 0, 2, 0]);
    assert_eq!(module.lights(), [[0; 3], [0, 255, 0]]);
    module.set(&[("x", 0x3a5), ("y", 0x15a), ("stick", 1), ("btn2", 1)]);
    assert_eq!(module.exchange(&[0x01, 0, 0, 0, 0, 0]), [0xa5, 3, 0x5a, 1, 0b101, 0]);
    assert_eq!(module.lights(), [[0; 3], [0, 255, 0]]);
    assert_eq!(module.read(&[], 80)[5..], [0; 75]);
}

#[test]
fn of_two_modules_that_answer_at_once_the_low_bits_win() {
    let tables = part("jstk", "") + &part("jstk", "").replace("'it'", "'other'");
    let mut module = Module::new(&tables, 0);
    module.bench.set("other.x", 0x1f3).unwrap();
    assert_eq!(module.set(&[("x", 0x33e)]).axes()[0], 0x132);
}

#[test]
fn a_transfer_that_is_cut_short_does_not_shift_the_next() {
    let mut module = Module::stick("jstk", 0);
    module.exchange(&[0; 3]);
    for levels in [0, SCK, 0, CS] {
        module.pins(levels);
    }
    assert_eq!(module.set(&[("x", 7)]).axes(), [7, 512]);
}

#[test]
fn the_bytes_of_one_transfer_belong_together_also_after_a_rewind() {
    let mut module = Module::stick("jstk", 0);
    module.set(&[("x", 0x0ff)]).pins(0);
    assert_eq!(module.byte(Some(0x81)), 0xff);
    let middle = module.set(&[("x", 0x100)]).bench.snapshot();
    for _ in 0..2 {
        assert_eq!((module.lights()[0], module.byte(Some(0))), ([0; 3], 0));
        module.pins(CS);
        assert_eq!((module.lights()[0], module.axes()), ([0, 255, 0], vec![0x100, 512]));
        module.bench.restore(&middle);
    }
}

#[test]
fn pins_that_change_with_the_clock_are_read_as_they_were_and_its_edge_counts() {
    let mut module = Module::stick("jstk", 0);
    // 82h. The first edge comes with the selection and the last with its end, and each with the other level of `mosi`.
    let mut levels = vec![CS | MOSI, SCK];
    levels.extend([0, 0, 0, 0, 0, MOSI].into_iter().flat_map(|bit| [bit, SCK | bit ^ MOSI]));
    levels.extend([0, CS | SCK | MOSI]);
    levels.into_iter().for_each(|levels| _ = module.pins(levels));
    assert_eq!(module.lights(), [[0; 3], [0, 255, 0]]);
}

#[test]
fn keys_push_the_stick_to_its_stops_however_it_is_held() {
    let stops = [("left", [0, 512]), ("down", [512, 0]), ("right", [1023, 512]), ("up", [512, 1023])];
    for turns in 0..4 {
        for (index, (key, _)) in stops.into_iter().enumerate() {
            let axes = Module::stick("jstk", turns).set(&[(key, 1)]).axes();
            assert_eq!(axes, stops[(index + 4 - turns) % 4].1, "{key} {turns}");
        }
    }
    assert_eq!(Module::stick("jstk", 0).set(&[("left", 1), ("right", 1)]).axes(), [512, 512]);
}

#[test]
fn the_second_module_has_a_colour_and_calibrated_positions() {
    let mut module = Module::stick("jstk2", 0);
    module.exchange(&[0x84, 10, 20, 30, 0]);
    assert_eq!(module.lights(), [[10, 20, 30]]);
    let position = |module: &mut Module| module.read(&[0xc0, 0, 0, 0], 3);
    assert_eq!(position(&mut module), [0x80, 128, 128]);
    assert_eq!(position(module.set(&[("x", 1023), ("y", 256), ("trigger", 1)])), [0x82, 255, 64]);

    module.exchange(&[0xb1, 0x00, 0x01, 0xff, 0x02]);
    module.exchange(&[0x8a, 0, 0, 0, 0]);
    assert_eq!(position(&mut module), [0x82, 0, 0]);
    assert_eq!(module.read(&[0xe3, 0, 0, 0, 0], 2), [0x02, 0xff]);
    module.exchange(&[0xbc, 0, 0, 0, 0]);
    assert_eq!(position(&mut module), [0x82, 0, 64]);
}

#[test]
fn an_accelerometer_measures_the_tilt_at_its_rate_once_it_is_told_to() {
    let chip = &mut Module::accelerometer("adxl345");
    let axes = |chip: &mut Module| words(&chip.read(&[0xf2], 6));
    assert_eq!(chip.exchange(&[0x80, 0, 0]), [0xff, 0xe5, 0xe5]);
    assert_eq!(chip.read(&[0xff], 2), [0, 0xe5]);
    assert_eq!(axes(chip.wait(20)), [0; 3]);

    assert_eq!(chip.exchange(&[0x6d, 0x08, 0x80, 0x80]), [0xff; 4]);
    assert_eq!([9, 1].map(|time| chip.wait(time).bench.leds() & INT2), [0, INT2]);
    assert_eq!(axes(chip), [0, 0, 256]);
    assert_eq!(chip.bench.leds() & INT2, 0);

    assert_eq!(axes(chip.set(&[("left", 1)]).wait(10)), [181, 0, 181]);
    // Three wires, a range of 4 g, and the ten bits at the top.
    chip.exchange(&[0x31, 0x45]);
    let bytes = chip.wait(10).transfer([Some(0xf2)].into_iter().chain([None; 6]));
    assert_eq!(words(&bytes[1..]), [90 << 6, 0, 90 << 6]);
    assert_eq!(chip.read(&[0x80], 1), [0xff]);
}

#[test]
fn the_other_accelerometer_has_twelve_bits_and_a_soft_reset() {
    let chip = &mut Module::accelerometer("adxl362");
    assert_eq!(chip.exchange(&[0x0b, 0x00, 0, 0, 0]), [0, 0, 0xad, 0x1d, 0xf2]);
    assert_eq!([0x3f, 0x40].map(|address| chip.read(&[0x0b, address], 2)), [[0, 0]; 2]);
    assert_eq!(chip.wait(100).read(&[0x0b, 0x08], 4), [0, 0, 0, 0x40]);

    // New data pulls INT2 low, at 200 samples a second.
    chip.exchange(&[0x0a, 0x2b, 0x81, 0x14, 0x02]);
    chip.set(&[("right", 1)]);
    assert_eq!([4, 1].map(|time| chip.wait(time).bench.leds() & INT2), [INT2, 0]);
    assert_eq!(chip.read(&[0x0b, 0x0b], 1), [0x41]);
    assert_eq!(words(&chip.read(&[0x0b, 0x0e], 6)), [-706, 0, 708]);
    assert_eq!(chip.read(&[0x0b, 0x08], 4), [-45i8 as u8, 0, 44, 0x40]);

    chip.exchange(&[0x0a, 0x2c, 0x93]);
    assert_eq!(chip.wait(5).read(&[0x0b, 0x12], 2), [177, 0]);
    chip.exchange(&[0x0a, 0x1f, 0x52]);
    assert_eq!(chip.wait(100).read(&[0x0b, 0x2c], 2), [0x13, 0]);
    assert_eq!(chip.read(&[0x0b, 0x0b], 1), [0x40]);
}

/// Reads register 0 again and again, on the board's clock through a gate that makes a glitch after each byte.
const WITHOUT_PAUSE: Design = Design {
    board: "basys3",
    netlist: "
        %clk = input 1 clk
        %miso = input 1 miso
        %n = register 5'h1f n
        %got = register 8'h0 got
        %shown = register 8'h0 shown
        %next = add %n 5'h1
        write %n rise %clk if 1'h1 = %next
        %cs = lt 5'h18 %n
        %pause = slice %n 3 1
        %open = not %pause
        %pulse = and %open %clk
        %sck = not %pulse
        %mosi = eq %n 5'h0
        %fall = not %clk
        %kept = slice %got 0 7
        %more = concat %kept %miso
        write %got rise %fall if %open = %more
        write %shown rise %clk if %cs = %got
        port input clk 1 from %clk
        port input miso 1 from %miso
        port output cs 1 drive %cs 1'h1
        port output sck 1 drive %sck 1'h1
        port output mosi 1 drive %mosi 1'h1
        port output led 8 drive %shown 8'hff",
    pins: &[("clk", "clk"), ("led", "led")],
};

#[test]
fn a_design_that_reads_without_a_pause_is_answered_without_a_stop() {
    let mut bench = WITHOUT_PAUSE.bench(&part("adxl345", ""));
    bench.run_for(10 * MS).unwrap();
    assert_eq!(bench.leds(), 0xe5);
    let counts = bench.fpga().unwrap().profile().counts;
    assert!(counts.instants < 20_000 && counts.windows < 20_000, "of two million edges: {counts:?}");
}
