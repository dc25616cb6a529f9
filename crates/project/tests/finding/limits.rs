//! Input that is too large, or recursive by mistake, is refused with the limit and the place.

use source::limits::*;

use super::*;

#[test]
fn the_manual_has_every_limit() {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/limits.md")).unwrap();
    let table = manual.lines().skip_while(|line| !line.starts_with("| What | Limit |")).skip(2);
    let rows = table.map_while(|row| {
        let [_, what, limit, ..] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else { return None };
        let (number, unit) = limit.split_once(' ').unwrap_or((limit, ""));
        let scale = [("", 1), ("kB", 1 << 10), ("MB", 1 << 20), ("million", 1_000_000)];
        let (_, scale) = scale.into_iter().find(|(name, _)| *name == unit).unwrap();
        Some((what, number.replace(',', "").parse::<u64>().unwrap() * scale))
    });
    assert_eq!(Vec::from_iter(rows), ALL);
}

/// Checks that the messages have the limit, and a place in the last of the files.
#[track_caller]
fn refuses(files: &[(&str, &str)], limit: impl std::fmt::Display) {
    let folder = folder(files);
    // As large a stack as the command line gives it.
    let messages = std::thread::scope(|scope| {
        let open = || {
            Some(folder.open()).filter(|found| found.project.design.is_none()).map(|found| found.messages())
        };
        std::thread::Builder::new().stack_size(512 << 20).spawn_scoped(scope, open).unwrap().join().unwrap()
    });
    let messages = messages.expect("it compiles");
    let place = format!("{}:", files[files.len() - 1].0);
    assert!(
        messages.contains(&format!("(the limit is {limit}")) && messages.contains(&place),
        "{messages:.2000}"
    );
    assert!(messages.len() < 100_000);
}

#[track_caller]
fn refuses_verilog(body: &str, limit: impl std::fmt::Display) {
    refuses(
        &[(
            "top.sv",
            &format!("module top(input clk, input [15:0] sw, output logic [15:0] led);\n{body}\nendmodule"),
        )],
        limit,
    );
}

#[track_caller]
fn refuses_vhdl(declarations: &str, body: &str, limit: impl std::fmt::Display) {
    let entity = "entity top is port (a : in bit; y : out bit); end;";
    refuses(
        &[("top.vhd", &format!("{entity}\narchitecture a of top is {declarations} begin {body} end;"))],
        limit,
    );
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn sizes_in_verilog() {
    refuses_verilog("reg [50_000_000:0] r;", WIDTH);
    refuses_verilog("reg m [0:2**30];", WORDS);
    refuses_verilog("reg [1023:0] m [0:2**20];", ARRAY_BITS);
    refuses_verilog("reg [7:0] m [2**20], n [2**20]; assign n = m;", WHOLE_BITS);
    refuses_verilog("for (genvar i = 0; i < 99; i++) begin reg m [0:2**23]; end", STORAGE);
    refuses_verilog("reg m [0:307199]; always @* m[sw] = clk;", SEPARATE_WORDS);
    refuses_verilog(&format!("reg m {};", "[1]".repeat(TYPE_DEPTH + 1)), TYPE_DEPTH);
    refuses_verilog(&format!("struct {{ {} }} s;", each(MEMBERS + 1, |n| format!("bit f{n};"))), MEMBERS);
    refuses_verilog("reg [99999:0] r; always @(posedge clk) r <= r / (r + sw);", NODES);
    refuses_verilog("enum {A[5_000_000]} e;", STEPS);
    refuses_verilog(&";".repeat(TOKENS), TOKENS);
}

#[test]
fn recursion_in_verilog() {
    refuses_verilog(&format!("assign led = {}sw{};", "(".repeat(9999), ")".repeat(9999)), NESTING);
    refuses_verilog("`define A `A + `A\nassign led = `A;", MACRO_DEPTH);
    let doubling = each(40, |n| format!("`define A{} `A{n} `A{n}\n", n + 1));
    refuses_verilog(&format!("`define A0 {}\n{doubling}`A40", ";".repeat(999)), EXPANDED_TOKENS);
    refuses(&[("top.v", &format!("`include \"a.vh\"\n{TOP}")), ("a.vh", "`include \"a.vh\"")], INCLUDE_DEPTH);
    refuses_verilog("`include \"top.sv\"", INCLUDE_DEPTH);
    refuses_verilog("top left(), right();", INSTANCE_DEPTH);
    refuses_verilog("for (genvar i = 0; i < 50_000_000; i++) assign led = sw;", SCOPES);
    refuses_verilog(
        "function automatic int f(int n); return f(n - 1); endfunction assign led = f(sw);",
        CALL_DEPTH,
    );
    let chain = each(999, |n| format!("localparam P{n} = P{};", n + 1));
    refuses_verilog(&format!("{chain} localparam P999 = 0;"), TOTAL_NESTING);
}

#[test]
fn loops_in_verilog() {
    refuses_verilog("reg [7:0] i; always @* for (i = 0; i < 256; i++) ;", ROUNDS);
    refuses_verilog("always @* for (int i = 0; i < {sw, sw}; i++) led = sw;", UNCERTAIN_ROUNDS);
    refuses_verilog("reg [999999:0] r; always @* for (int i = 0; i < 9999; i++) r = ~r;", LOGIC_STEPS);
}

/// No one constant is past the limit, and no instance of either language.
#[test]
fn work_is_counted_for_the_whole_design() {
    let function =
        "function bit f(int n); bit [999999:0] r; for (int i = 0; i < n; i++) r = ~r; return r; endfunction";
    refuses_verilog(
        &format!("{function} for (genvar i = 0; i < 9999; i++) begin localparam P = f(200); end"),
        CONSTANT_STEPS,
    );

    let reads = "module top(output y); reg m [0:1]; for (genvar i = 0; i < 9999; i++) initial $readmemb(\"m.mem\", m); endmodule";
    refuses(&[("m.mem", &format!("/*{}*/", " ".repeat(1 << 20))), ("top.sv", reads)], STEPS);

    let entity = "entity inner is generic (n : integer); end;
        architecture a of inner is begin u : entity work.outer generic map (n - 1); end;";
    let top = "module top(output y); outer u(); endmodule";
    let outer = |body| format!("module outer #(N = 25); {body} endmodule");
    refuses(
        &[("top.v", top), ("outer.sv", &outer("inner #(N) left(), right();")), ("inner.vhd", entity)],
        INSTANCE_DEPTH,
    );
    let tree = outer("reg [63:0] m [0:99999] = '{default: 1}; if (N > 0) inner #(N) left(), right();");
    refuses(&[("top.v", top), ("inner.vhd", entity), ("outer.sv", &tree)], STEPS);
}

#[test]
fn sizes_and_recursion_in_vhdl() {
    refuses_vhdl("signal r : bit_vector(50_000_000 downto 0);", "", WIDTH);
    refuses_vhdl("type t is array (0 to 2**30) of integer; signal m : t;", "", WORDS);
    refuses_vhdl("type t is array (0 to 2**20) of bit_vector(0 to 1023); signal m : t;", "", ARRAY_BITS);
    refuses_vhdl(
        &format!("type t is record {} end record;", each(MEMBERS + 1, |n| format!("f{n} : bit;"))),
        "",
        MEMBERS,
    );
    refuses_vhdl("", &format!("y <= x\"{}\";", "0".repeat(WIDTH as usize + 1)), WIDTH);
    refuses_vhdl("", &";".repeat(TOKENS), TOKENS);
    refuses_vhdl("", &format!("y <= {}a{};", "(".repeat(9999), ")".repeat(9999)), NESTING);
    refuses_vhdl(
        "",
        "l : entity work.top port map (a, y); r : entity work.top port map (a);",
        INSTANCE_DEPTH,
    );
    refuses_vhdl("function f(b : bit) return bit is begin return f(b); end;", "y <= f(a);", TOTAL_NESTING);
    refuses_vhdl("", "process (a) begin while true loop y <= a; end loop; end process;", VHDL_ROUNDS);
}

#[test]
fn other_files() {
    let beside =
        |name, text: &str, limit: &dyn std::fmt::Display| refuses(&[("top.v", TOP), (name, text)], limit);
    let too_long = |bytes: usize| "#".repeat(bytes + 1);
    beside("benchtop.toml", &too_long(MANIFEST_BYTES), &size(MANIFEST_BYTES));
    for name in ["pins.xdc", "pins.ucf", "pins.qsf"] {
        beside(name, &too_long(CONSTRAINTS_BYTES), &size(CONSTRAINTS_BYTES));
    }
    beside("pins.xdc", &"[a ".repeat(9999), &TCL_NESTING);
    beside("pins.xdc", &format!("set a x\n{}", "set a $a$a\n".repeat(23)), &size(CONSTRAINTS_BYTES));
    refuses(&[("top.v", PARENT), ("gate.xci", &too_long(SETTINGS_BYTES))], size(SETTINGS_BYTES));
    refuses(&[("gate.xci", &"<a>".repeat(9999)), ("top.v", PARENT)], XML_NESTING);
    refuses(
        &[("top.v", modules::ROM), ("bits.mem", &"@1 1\n".repeat(MEMORY_FILE_RUNS + 1))],
        MEMORY_FILE_RUNS,
    );

    let folder = folder(&[("top.v", TOP), ("check.toml", &too_long(SETTINGS_BYTES))]);
    let Project { folder, mut sources, .. } = folder.open().project;
    let errors = folder.script(&mut sources, None).err().unwrap();
    assert!(errors[0].render(&sources, false).contains("(the limit is 8 MB)"));
}

#[test]
fn a_source_that_is_left_out_for_its_size_is_named_though_the_rest_compiles() {
    let folder = folder(&[("top.v", TOP), ("pins.xdc", PINS)]);
    fs::File::create(folder.path("huge.v")).unwrap().set_len(FILE_BYTES as u64 + 1).unwrap();
    let messages = folder.open().warns(&["unreadable"]).messages();
    assert!(messages.contains("huge.v") && messages.contains("64 MB"), "{messages}");
}

#[test]
fn an_error_far_into_a_long_line_has_its_place_but_not_the_line() {
    let top =
        format!("\nmodule top(output y);{}assign y = {}; endmodule", " ".repeat(1 << 20), "n".repeat(999));
    let found = folder(&[("top.v", &top)]).open();
    assert!(found.messages().len() < 5000);
    found.refuses("unknown-name", &["top.v:2:1048609"]);
}
