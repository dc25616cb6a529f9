//! Every kind of file, saved in every way that people save them, gives what the clean file gives.

use bench::US;
use life::Pattern;

use super::*;

/// In the files, `¶` ends a comment's text, `¤` starts the name of a file, and `§` is a folder's name. Each project
/// lights `0x5a` only if all its files have been read, and has a warning with a line where it can.
type Files = &'static [(&'static str, &'static str)];

const VIVADO: Files = &[
    (
        "¤lab.xpr",
        r#"<!-- ¶ -->
<Project><FileSets>
<FileSet Name="sources_1" Type="DesignSrcs"><File Path="$PPRDIR/§/¤top.sv"/>
<Config><Option Name="TopModule" Val="top"/><Define Name="ONE" Val="1"/></Config></FileSet>
<FileSet Name="constrs_1" Type="Constrs"><File Path="$PPRDIR/§/¤pins.xdc"/></FileSet>
</FileSets></Project>
"#,
    ),
    (
        "§/¤top.sv",
        r#"// ¶
`include "¤values.vh"
`define SPARE 1 // ¶
module top(input clk, a, output [7:0] y);  /* ¶ */
    wire [7:0] p, q;  // ¶
    reg [7:0] words [0:1];
    initial begin $readmemh("§/¤words.mem", words); $display("¶"); end
    json j(.a(4'd1), .spo(p));
    xml x(.a(4'd1), .spo(q));
    reg held;
    always @* if (a) held = clk;
    assign y = `SUM(p, q) + words[`ONE] + held;
endmodule
"#,
    ),
    ("§/¤values.vh", "`define SUM(a, b) \\\n    a + b // ¶\n`define OTHER 1\n"),
    ("§/¤words.mem", "// ¶\n00 /* ¶ */\n@1 50 // ¶\n"),
    (
        "§/json.xci",
        r#"{"ip_inst": {"component_reference": "xilinx.com:ip:dist_mem_gen:8.0", "parameters": {"component_parameters": {
"memory_type": [{"value": "rom"}], "depth": [{"value": "16"}], "data_width": [{"value": "8"}],
"coefficient_file": [{"value": "¤rom.coe"}]}}}}
"#,
    ),
    (
        "§/xml.xci",
        r#"<design><!-- ¶ -->
<componentRef name="dist_mem_gen"/>
<configurableElementValue referenceId="PARAM_VALUE.memory_type">rom</configurableElementValue>
<configurableElementValue referenceId="PARAM_VALUE.depth">16</configurableElementValue>
<configurableElementValue referenceId="PARAM_VALUE.data_width">8</configurableElementValue>
<configurableElementValue referenceId="PARAM_VALUE.coefficient_file">¤rom.coe</configurableElementValue>
</design>
"#,
    ),
    ("§/¤rom.coe", "; ¶\nmemory_initialization_radix = 16; ¶\nmemory_initialization_vector =\n0,\n5; ¶\n"),
    (
        "§/¤pins.xdc",
        "# ¶\nset_property PACKAGE_PIN W5 [get_ports clk] ;# ¶\nset_property PACKAGE_PIN V17 \\\n [get_ports a]
set_property PACKAGE_PIN E19 [get_ports {y[1]}] # ¶\nset_property PACKAGE_PIN V19 [get_ports {y[3]}]
set_property PACKAGE_PIN W18 [get_ports {y[4]}]\nset_property PACKAGE_PIN U14 [get_ports {y[6]}]\n",
    ),
];

const ISE: Files = &[
    (
        "¤lab.xise",
        r#"<project xmlns:xil_pn="http://www.xilinx.com/XMLSchema"><!-- ¶ --><files>
<file xil_pn:name="§\¤top.vhd"><association xil_pn:name="Implementation"/></file></files>
<properties><property xil_pn:name="Implementation Top" xil_pn:value="Architecture|top|a"/></properties></project>
"#,
    ),
    (
        "§/¤top.vhd",
        r#"library ieee; use ieee.std_logic_1164.all, std.textio.all; -- ¶
entity top is port (a : in std_logic; y : out std_logic_vector(7 downto 0)); end; -- ¶
architecture a of top is /* ¶ */
    impure function load return bit_vector is
        file f : text open read_mode is "§/¤words.txt";
        variable l : line;
        variable word : bit_vector(7 downto 0);
    begin
        while not endfile(f) loop readline(f, l); read(l, word); end loop; -- ¶
        return word;
    end;
    constant word : bit_vector(7 downto 0) := load;
    signal p : std_logic_vector(7 downto 0);
begin
    r : entity work.rom port map (a => "0001", spo => p);
    y <= p or to_stdlogicvector(word);
end;
"#,
    ),
    ("§/¤words.txt", "11111111\n01010000\n"),
    (
        "§/rom.xco",
        "# ¶\nSELECT Core xilinx.com:ip:dist_mem_gen:7.2\nCSET memory_type=rom\nCSET depth=16\nCSET data_width=8
CSET coefficient_file=lost.coe\nCSET component_name=rom\n",
    ),
    ("§/rom.mif", "00000000\n00001010\n"),
    (
        "¤pins.ucf",
        "# ¶\nNET a LOC = G18; # ¶\nNET \"y<1>\" LOC = J15; // ¶\nNET \"y<3>\" LOC = K14; /* ¶ */
NET \"y<4>\" LOC = E17;\nNET \"y<6>\" LOC = F4;\nNET \"y<0>\" LOC = J14;\n",
    ),
];

const QUARTUS: Files = &[
    ("¤lab.qpf", "# ¶\nPROJECT_REVISION = \"¤now\"\n"),
    ("before.qsf", "set_global_assignment -name TOP_LEVEL_ENTITY top\nset_parameter -name N 1\n"),
    (
        "¤now.qsf",
        "# ¶\nset_global_assignment -name TOP_LEVEL_ENTITY top\n# ¶\nset_parameter -name N 2
set_global_assignment -name VERILOG_FILE \"§/¤top.v\"\nset_global_assignment -name DEVICE 10M50DAF484C7G
set_location_assignment PIN_P11 -to clk\nset_location_assignment PIN_A9 -to y[1] # ¶
set_location_assignment PIN_B10 -to y[3]\nset_location_assignment PIN_D13 -to y[4]
set_location_assignment PIN_E14 -to y[6]\n",
    ),
    (
        "§/¤top.v",
        r#"module top #(parameter N = 0) (input clk, output [7:0] y); // ¶
    wire [7:0] p, q;
    altsyncram #(.operation_mode("ROM"), .width_a(8), .widthad_a(1), .init_file("¤a.mif"))
        a(.clock0(clk), .address_a(1'b1), .q_a(p));
    altsyncram #(.operation_mode("ROM"), .width_a(8), .widthad_a(1), .init_file("¤b.hex"))
        b(.clock0(clk), .address_a(1'b0), .q_a(q));
    assign y = p + q + N;
endmodule
"#,
    ),
    ("§/¤a.mif", "-- ¶\nDEPTH = 2; % ¶ %\nWIDTH = 8;\nCONTENT BEGIN -- ¶\n1 : 16; -- ¶\nEND;\n"),
    ("§/¤b.hex", "-- ¶\n:0100000042BD\n:00000001FF\n"),
];

const OWN_BOARD: Files = &[
    ("benchtop.toml", "# ¶\ntop = \"top\" # ¶\nboard = \"§/¤mine.toml\"\n[params]\nN = 10 # ¶\n"),
    (
        "§/¤mine.toml",
        r#"name = "mine" # ¶
title = "Mine"
clock = { signal = "clk", hz = 50_000_000 }
[signals] # ¶
clk = ["P0"]
led = ["P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8"]
[[part]]
type = "led"
name = "led"
pins = { in = "led" }
"#,
    ),
    (
        "§/¤top.v",
        "module top #(parameter N = 0) (input clk, output reg [7:0] led);
    wire [9:0] address; wire [17:0] instruction; wire [7:0] out; wire write;
    kcpsm3 cpu(.address(address), .instruction(instruction), .port_id(), .write_strobe(write), .out_port(out),
        .read_strobe(), .in_port(8'd0), .interrupt(1'b0), .interrupt_ack(), .reset(1'b0), .clk(clk));
    light rom(.address(address), .instruction(instruction), .clk(clk));
    always @(posedge clk) if (write) led <= out + N;
endmodule\n",
    ),
    ("§/light.psm", "; ¶\nLOAD s0, 50 ; ¶\nOUTPUT s0, 00\nend: JUMP end ; ¶\n"),
];

const SCRIPT: (&str, &str) =
    ("check.toml", "# ¶\n[[step]] # ¶\nwait = \"1us\"\nexpect = { led = 0x5a } # ¶\n");

const PATTERNS: [&str; 2] =
    ["#N ¶\nx = 3, y = 3, rule = B3/S23\nbob$2bo$\n3o! ¶\n", "!Name: ¶\n.O.\n..O\nOOO\n"];

#[derive(Clone, Copy)]
struct Way {
    name: &'static str,
    /// What stands for `¶`.
    comment: &'static [u8],
    /// What stands for `¤` and `§`: on the disk, and in a file.
    prefix: (&'static str, &'static [u8]),
    upper_case_extensions: bool,
    save: fn(Vec<u8>) -> Vec<u8>,
}

const CLEAN: Way = Way {
    name: "clean",
    comment: b"a note",
    prefix: ("my", b"my"),
    upper_case_extensions: false,
    save: |bytes| bytes,
};

#[rustfmt::skip]
const WAYS: &[Way] = &[
    Way { name: "CRLF", save: |bytes| replace(&bytes, "\n", b"\r\n"), ..CLEAN },
    Way { name: "CR", save: |bytes| replace(&bytes, "\n", b"\r"), ..CLEAN },
    Way { name: "CR CR LF", save: |bytes| replace(&bytes, "\n", b"\r\r\n"), ..CLEAN },
    Way { name: "no last line end", save: |bytes| bytes.trim_ascii_end().into(), ..CLEAN },
    Way { name: "Ctrl-Z and a line end", save: |bytes| [&bytes[..], b"\x1a\r\n"].concat(), ..CLEAN },
Way { name: "Ctrl-Z", save: |bytes| [&bytes[..], b"\x1a"].concat(), ..CLEAN },
    Way { name: "byte order mark", save: |bytes| [b"\xef\xbb\xbf", &bytes[..]].concat(), ..CLEAN },
    Way { name: "UTF-16LE", comment: "é表".as_bytes(), save: |bytes| utf16(&bytes, u16::to_le_bytes), ..CLEAN },
    Way { name: "UTF-16BE", comment: "é表".as_bytes(), save: |bytes| utf16(&bytes, u16::to_be_bytes), ..CLEAN },
    Way { name: "tabs", save: |bytes| replace(&replace(&bytes, " = ", b"\t=\t"), "    ", b"\t"), ..CLEAN },
    Way { name: "only tabs", save: |bytes| replace(&bytes, " ", b"\t"), ..CLEAN },
    Way { name: "trailing blanks", save: |bytes| replace(&bytes, "\n", b" \t\n"), ..CLEAN },
    Way { name: "UTF-8", comment: "déjà 时钟 \u{2028} \u{85} 🙂".as_bytes(), ..CLEAN },
    Way { name: "Latin-1", comment: b"d\xe9j\xe0 \xa0 \x85 caf\xe9", ..CLEAN },
    // The second bytes look like a backtick, braces, a bracket and a backslash.
    Way { name: "GBK", comment: b"\xca\xb1\xd6\xd3 \x81\x60 \x81\x7b \x81\x7d \x81\x5b \xd5\x5c", ..CLEAN },
    Way { name: "Shift-JIS", comment: b"\x83\x60 \x96\x7b \x83\x7c \x95\x5c", ..CLEAN },
    // In "ﾄ表" the lead byte ends a character that is valid in UTF-8.
    Way { name: "Shift-JIS that is UTF-8", comment: b"\xc4\x95\x5c", save: |bytes| replace(&bytes, "\n", b"\r\n"), ..CLEAN },
    Way { name: "upper-case extensions", upper_case_extensions: true, ..CLEAN },
    Way { name: "spaces in paths", prefix: ("my (2) ", b"my (2) "), ..CLEAN },
    Way { name: "accents in paths", prefix: ("Été ", "Été ".as_bytes()), ..CLEAN },
    Way { name: "accents from macOS", prefix: ("e\u{301}te\u{301}", "été".as_bytes()), ..CLEAN },
    Way { name: "accents named in Latin-1", prefix: ("été", b"\xe9t\xe9"), ..CLEAN },
    Way { name: "Chinese paths", prefix: ("图片", "图片".as_bytes()), ..CLEAN },
    Way { name: "Chinese paths named in GBK", prefix: ("图片", b"\xcd\xbc\xc6\xac"), ..CLEAN },
];

fn replace(mut bytes: &[u8], old: &str, new: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old.as_bytes()) {
        out.extend([&bytes[..at], new].concat());
        bytes = &bytes[at + old.len()..];
    }
    [&out, bytes].concat()
}

/// With CRLF too, as Windows writes it.
fn utf16(bytes: &[u8], order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", str::from_utf8(bytes).unwrap().replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(order)
        .collect()
}

impl Way {
    fn bytes(&self, text: &str) -> Vec<u8> {
        let named = replace(text.replace('§', "¤src").as_bytes(), "¤", self.prefix.1);
        (self.save)(replace(&named, "¶", self.comment))
    }

    fn write(&self, files: Files) -> Folder {
        let folder = folder(&[]);
        for (name, text) in files.iter().chain([&SCRIPT]) {
            let mut path = folder.path(&name.replace('§', "¤src").replace('¤', self.prefix.0));
            if self.upper_case_extensions {
                path.set_extension(path.extension().unwrap().to_ascii_uppercase());
            }
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, self.bytes(text)).unwrap();
        }
        folder
    }

    /// The netlist, the pins and the lines of the warnings, if the script passes.
    fn result(&self, files: Files) -> Result<String, String> {
        let folder = self.write(files);
        let mut found = folder.open();
        let netlist = found.project.design.as_ref().ok_or_else(|| found.messages())?.netlist.to_string();
        let (pins, mut bench) = (found.pins(), found.power().ok_or_else(|| found.messages())?);
        let Project { folder, sources, diagnostics, .. } = &mut found.project;
        let script = folder.script(sources, None).map_err(|errors| errors[0].render(sources, false))?;
        script.run(&mut bench);
        if (bench.now(), bench.leds()) != (US, 0x5a) {
            return Err(format!("the LEDs show {:#x}\n{}", bench.leds(), found.messages()));
        }
        let lines =
            diagnostics.iter().map(|each| (each.code.name, sources.place(each.span).map(|place| place.line)));
        Ok(format!("{:?}\n{pins}\n{netlist}", Vec::from_iter(lines)))
    }
}

#[test]
fn projects_are_the_same_however_they_are_saved() {
    let mut faults = Vec::new();
    for files in [VIVADO, ISE, QUARTUS, OWN_BOARD] {
        let clean = CLEAN.result(files).unwrap_or_else(|fault| panic!("{}: {fault}", files[0].0));
        for way in WAYS {
            match way.result(files) {
                Ok(result) if result == clean => {}
                Ok(result) => faults.push(format!("{}, {}: {result:.300}", files[0].0, way.name)),
                Err(fault) => faults.push(format!("{}, {}: {fault:.600}", files[0].0, way.name)),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn patterns_are_the_same_however_they_are_saved() {
    let glider = Pattern::new([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for (way, text) in WAYS.iter().flat_map(|way| PATTERNS.map(|text| (way, text))) {
        assert_eq!(Pattern::parse(&source::decode(&way.bytes(text))).as_ref(), Ok(&glider), "{}", way.name);
    }
}

#[test]
fn a_manifest_is_added_to_however_it_is_saved() {
    for way in WAYS.iter().filter(|way| !way.name.starts_with("Ctrl-Z")) {
        let folder = folder(&[]);
        let path = folder.path("benchtop.toml");
        fs::write(&path, way.bytes("top = 'a' # ¶\n")).unwrap();
        benchtop_project::add_to_manifest(&path, "[params]\nN = 1\n").unwrap();
        let text = source::decode(&fs::read(&path).unwrap());
        assert!(text.starts_with("top") && text.ends_with("\n[params]\nN = 1\n"), "{}: {text}", way.name);
    }
}

#[test]
fn a_name_with_other_accents_is_another_file() {
    let top = modules::ROM.replace("bits.mem", "é.mem");
    folder(&[("top.v", &top), ("è.mem", "0 1")]).open().refuses("missing-file", &["é.mem"]);
}
