//! The commands as a user calls them: exit statuses, output streams and the files that they write.

mod grading;
mod tracing;
mod waves;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const TOP: &str =
    "module top #(parameter FLIP = 0) (input a, output y);\n    assign y = a ^ FLIP[0];\nendmodule\n";
const PINS: &str = "set_property PACKAGE_PIN V17 [get_ports a]\nset_property PACKAGE_PIN U16 [get_ports y]\n";
const SCRIPT: &str = "[[step]]\nset = { sw = 1 }\nwait = \"1ms\"\nexpect = { led = 1 }\n";
const VIDEO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/p-nexys3-ucf-vga801");

struct Desk(TempDir);

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    /// A folder with a working project in `lab`.
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.project("lab", TOP);
        desk
    }

    fn project(&self, name: &str, top: &str) {
        for (file, text) in [("top.v", top), ("pins.xdc", PINS), ("check.toml", SCRIPT)] {
            self.write(&format!("{name}/{file}"), text);
        }
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.0.path().join(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_benchtop"));
        command.args(arguments).current_dir(&self.0).env("TMPDIR", self.0.path());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &[&str], status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
        let output = Output {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(
            output.status == status && !output.stderr.contains("panicked"),
            "{arguments:?}: {}\n{}",
            output.status,
            output.stderr
        );
        output
    }
}

#[track_caller]
fn assert_has(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} are not all in:\n{text}");
}

#[cfg(unix)]
fn wait_for<T>(look: impl Fn() -> Option<T>) -> T {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    (0..12_000).inspect(|_| pause()).find_map(|_| look()).expect("it never happened")
}

#[cfg(unix)]
fn kill(signal: &str, process: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill {signal} {process}")]).status().unwrap().success());
}

#[test]
fn every_shell_completes_commands_options_and_boards() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Desk::new().run(&["completions", shell], 0).stdout;
        assert_has(&script, &["trace", "keep-going"]);
        assert!(script.contains("de10-lite") || matches!(shell, "powershell" | "elvish"));
    }
}

#[test]
fn lint_says_what_it_chose_and_writes_nothing() {
    let desk = Desk::new();
    let output = desk.run(&["lint", "lab"], 0);
    assert_has(&output.stdout, &["top", "basys3", "lab/pins.xdc", "lab/top.v", "sw, led"]);
    assert_eq!(output.stderr, "");
    assert_eq!(desk.0.path().join("lab").read_dir().unwrap().count(), 3);
}

#[test]
fn a_failed_expectation_is_status_1() {
    let desk = Desk::new();
    assert_has(&desk.run(&["check", "lab"], 0).stdout, &["pass"]);
    let output = desk.run(&["check", "lab", "--param", "FLIP=1"], 1);
    assert_has(&output.stdout, &["fail", "lab/check.toml:"]);
    assert_has(&output.stderr, &["lab/check.toml:"]);
}

#[test]
fn a_broken_file_is_status_2_with_its_line_in_every_command() {
    for (file, text, place) in [
        ("top.v", TOP.replace('^', "^ )"), "lab/top.v:2"),
        ("pins.xdc", PINS.replace("U16", "Z99"), "lab/pins.xdc:2"),
        ("pins.xdc", PINS.replace("y]", "y"), "lab/pins.xdc:2"),
        ("benchtop.toml", "\nbord = 3".into(), "lab/benchtop.toml:2"),
        ("check.toml", SCRIPT.replace("1ms", "soon"), "lab/check.toml:3"),
        ("check.toml", SCRIPT.replace("sw", "lever"), "lab/check.toml:2"),
    ] {
        let desk = Desk::new();
        desk.write(&format!("lab/{file}"), text);
        for command in [&["check"][..], &["bench"], &["shot", "-o", "shot.png"]] {
            assert_has(
                &desk.run(&[command, &["lab", "--script", "lab/check.toml"]].concat(), 2).stderr,
                &[place],
            );
        }
        desk.run(&["lint", "lab"], if file == "check.toml" { 0 } else { 2 });
    }
}

#[test]
fn a_wrong_call_is_status_2() {
    let desk = Desk::new();
    for (arguments, word) in [
        (&["lint", "absent"][..], "no-project"),
        (&["lint", "lab/pins.xdc"], "no-project"),
        (&["lint", "lab", "--board", "zybo"], "unknown-board"),
        (&["lint", "lab", "--top", "absent"], "no-top"),
        (&["lint", "lab", "--param", "FLIP"], "NAME=VALUE"),
        (&["lint", "lab", "--param", "FLOP=1"], "FLOP"),
        (&["lint", "lab", "--allow", "absent"], "unreadable"),
        (&["check", "lab", "--script", "absent.toml"], "absent.toml"),
        (&["check", "lab", "--csv", "absent/out.csv"], "absent/out.csv"),
        (&["bench", "lab", "--for", "soon"], "soon"),
        (&["shot", "lab", "-o", "shot.png"], "no picture"),
        (&["frobnicate"], "frobnicate"),
    ] {
        let output = desk.run(arguments, 2);
        assert_has(&output.stderr, &[word]);
    }
}

#[test]
fn files_as_windows_saves_them_give_the_same_result() {
    let desk = Desk::new();
    for (file, text) in [("top.v", TOP), ("pins.xdc", PINS), ("check.toml", SCRIPT)] {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        desk.write(
            &format!("lab/{file}"),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        );
    }
    assert_eq!(desk.run(&["check", "lab"], 0).stderr, "");
}

#[test]
fn a_class_is_reported_whole_with_names_as_text() {
    let desk = Desk::new();
    desk.project("=1+1, & so", &TOP.replace("a ^", "!a ^"));
    desk.project("broken", "module top(input a, output y);\u{1}");
    let output =
        desk.run(&["check", "broken", "=1+1, & so", "lab", "--junit", "out.xml", "--csv", "out.csv"], 2);
    assert_has(&output.stdout, &["1 passed, 1 failed, 1 could not run"]);

    let csv = String::from_utf8(desk.read("out.csv")).unwrap();
    let starts = ["project,result,", "broken,error,", "\"'=1+1, & so\",fail,", "lab,pass,0.001000,"];
    assert!(
        csv.lines().count() == 4 && csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{csv}"
    );

    let xml = String::from_utf8(desk.read("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| {
            (case.attribute("name").unwrap(), case.first_element_child().map(|child| child.tag_name().name()))
        })
        .collect();
    assert_eq!(cases, [("broken", Some("error")), ("=1+1, & so", Some("failure")), ("lab", None)]);
}

#[test]
fn a_shot_is_the_frame_that_a_script_can_expect() {
    let desk = Desk::new();
    desk.run(&["shot", VIDEO, "--at", "40ms", "-o", "want.png"], 0);
    let png = png::Decoder::new(std::io::Cursor::new(desk.read("want.png"))).read_info().unwrap();
    assert_eq!(png.info().size(), (640, 480));

    let script = |switches| {
        format!("[[step]]\nset = {{ sw = {switches} }}\nwait = \"40ms\"\nexpect.picture = \"want.png\"")
    };
    desk.write("same.toml", script(0));
    desk.run(&["check", VIDEO, "--script", "same.toml"], 0);
    desk.write("other.toml", script(4));
    desk.run(&["check", VIDEO, "--script", "other.toml", "--pictures", "seen"], 1);
    let name = Path::new(VIDEO).file_name().unwrap().to_string_lossy();
    assert_ne!(desk.read(&format!("seen/{name}/step-1-got.png")), desk.read("want.png"));

    // A project's own script is as confined as its sources.
    desk.write("lab/check.toml", script(0).replace("want.png", "../want.png"));
    assert_has(&desk.run(&["check", "lab"], 2).stderr, &["lab/check.toml:4", "project's folder"]);
}

#[test]
fn bench_prints_only_json_when_asked() {
    let output =
        Desk::new().run(&["bench", "lab", "--for", "20ms", "--script", "lab/check.toml", "--json"], 0);
    let figures: serde_json::Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(figures["board_s"], 0.02);
    assert!(figures["compile_s"].is_f64() && figures["wall_s"].is_f64());
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let desk = Desk::new();
    for (arguments, status) in
        [(&["lint", "lab"][..], 0), (&["check", "lab", "--param", "FLIP=1"], 1), (&["lint", "absent"], 2)]
    {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        assert_eq!(
            desk.command(arguments).stdout(closed()).stderr(closed()).status().unwrap().code(),
            Some(status)
        );
    }
}

#[test]
fn the_warning_that_matters_is_not_lost_among_a_hundred() {
    let desk = Desk::new();
    let short_lists = (0..100).map(|at| format!("    always @(count) copies[{at}] = a;\n"));
    let top = format!(
        "module top(input a, output y);\n    reg [99:0] copies;\n    reg [3:0] count;\n{}    \
         always @(posedge a) count <= count == 20 ? 0 : count + 1;\n    assign y = ^copies ^ count[3];\nendmodule\n",
        short_lists.collect::<String>()
    );
    desk.write("lab/top.v", top);
    let lint = desk.run(&["lint", "lab"], 0).stderr;
    assert!(lint.starts_with("== Likely to fail on a real board ==\n\nwarning[narrow-counter]"), "{lint}");
    assert_has(&lint, &["never reaches 20", "with 5 bits", "top.v:4: warning[", "97 incomplete-sensitivity"]);
    assert!(lint.lines().count() < 30, "{lint}");
    let all = desk.run(&["lint", "lab", "--all"], 0).stderr;
    assert_eq!(all.matches("warning[incomplete-sensitivity]").count(), 100);
    let bench = desk.run(&["bench", "lab", "--for", "1us"], 0).stderr;
    assert_eq!(bench.matches("warning[").count(), 1);
    assert_has(&bench, &["narrow-counter", "100 incomplete-sensitivity"]);
}

#[test]
fn an_input_with_no_pin_matters_if_it_is_read() {
    let desk = Desk::new();
    desk.write(
        "lab/top.v",
        "module top(input a, btnU, spare, output y);\n    assign y = a & btnU;\nendmodule\n",
    );
    let lint = desk.run(&["lint", "lab"], 0).stderr;
    let (serious, minor) = lint.split_once("Probably harmless").unwrap();
    assert_has(serious, &["Likely to fail", "port `btnU` is on no pin", "on pin T18"]);
    assert_has(minor, &["port `spare` is on no pin"]);
}

#[test]
fn lint_judges_the_video_signal() {
    let desk = Desk::new();
    desk.write(
        "vga.v",
        "module vga #(parameter STEP = 1, WIDTH = 800, LINES = 525, PULSE = 96, BLANK = 1, WAITS = 0)
            (input clk, btnC, input [0:0] sw, output Hsync, Vsync, output [0:0] vgaRed);
            reg [1:0] phase;
            reg [9:0] x, y;
            always @(posedge clk) if (WAITS == 1 ? sw : WAITS == 2 ? btnC : 1'b1) begin
                phase <= phase + STEP;
                if (phase == 0) x <= x == WIDTH - 1 ? 0 : x + 1;
                if (phase == 0 && x == WIDTH - 1) y <= y == LINES - 1 ? 0 : y + 1;
            end
            assign Hsync = !(x >= 656 && x < 656 + PULSE), Vsync = !(y == 490 || y == 491);
            assign vgaRed = !BLANK || x < 640 && y < 480;
        endmodule",
    );
    for (param, words) in [
        ("WIDTH=801", &[][..]),
        ("WAITS=1", &[]),
        ("WAITS=2", &["only while `btnC` is held"]),
        ("STEP=2", &["no picture", "twice too fast"]),
        ("WIDTH=830", &["30.1 kHz", "4.5% off"]),
        ("LINES=505", &["505 lines"]),
        ("PULSE=40", &["hsync pulse lasts", "96 pixels"]),
        ("BLANK=0", &["not black", "vgaRed"]),
    ] {
        let lint = desk
            .run(&["lint", "vga.v", "--board", "basys3", "--video-time", "600", "--param", param], 0)
            .stderr;
        assert_eq!(lint.matches("video-timing").count(), words.len().min(1), "{param}: {lint}");
        assert_has(&lint, words);
    }
}

#[test]
fn asm_writes_the_format_that_the_name_asks_for() {
    let desk = Desk::new();
    desk.write("my program.psm", "top: ADD s1, 02\r\nJUMP top\r\n");
    let hex = format!("18102\n34000\n{}", "00000\n".repeat(1022));
    assert_eq!(desk.run(&["asm", "my program.psm"], 0).stdout, format!("@00000000\n{hex}"));
    for name in ["rom.MEM", "rom.hex", "rom.v"] {
        desk.run(&["asm", "my program.psm", "-o", name], 0);
    }
    assert_eq!(desk.read("rom.MEM"), format!("@00000000\n{hex}").as_bytes());
    assert_eq!(desk.read("rom.hex"), hex.as_bytes());
    assert!(desk.run(&["lint", "rom.v", "--board", "nexys2"], 0).stdout.contains("rom ("));
    for name in ["my program.psm", "my rom.v", "missing/rom.mem"] {
        desk.run(&["asm", "my program.psm", "-o", name], 2);
    }
}

#[test]
fn asm_shows_a_mistake_at_its_line_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("bad.psm", "LOAD s0, 01\nJUMP nowhere\n");
    desk.write("bad.mem", "old");
    assert!(desk.run(&["asm", "bad.psm", "-o", "bad.mem"], 2).stderr.contains("bad.psm:2:6"));
    assert_eq!(desk.read("bad.mem"), b"old");
    assert!(desk.run(&["asm", "missing.psm"], 2).stderr.contains("cannot read missing.psm"));
}

#[test]
fn firmware_runs_with_parts_of_a_project_but_not_from_edited_sources() {
    let desk = Desk::new();
    assert!(desk.run(&["lint", "life"], 0).stdout.contains("led, knob, tft, serial"));
    assert!(desk.run(&["shot", "life", "-o", "life.png"], 0).stdout.contains("320x240"));
    for option in [["--board", "basys3"], ["--top", "life"], ["--param", "A=1"]] {
        desk.run(&["lint", "life", option[0], option[1]], 2);
    }

    // A part that answers the firmware's pin: while the LED is on, an inverter holds the serial line low.
    desk.write(
        "lab/benchtop.toml",
        "firmware = 'life'
         part = [
             { type = '74ls04', name = 'not', pins = { a = 'RA0', y = 'RA1' } },
             { type = 'terminal', name = 'port', pins = { tx = 'RA1', rx = 'RB10' } },
         ]",
    );
    desk.write(
        "lab/check.toml",
        r#"step = [{ send = "b011\ns\n", wait = "9ms", expect = { led = 1, serial = "" } }]"#,
    );
    desk.run(&["check", "lab"], 0);

    desk.write(
        "stick/benchtop.toml",
        "firmware = 'life'
         part = [{ type = 'jstk', name = 'stick', pins = { cs = 'RA0', sck = 'RA1', miso = 'RB10' } }]",
    );
    assert!(desk.run(&["lint", "stick"], 2).stderr.contains("`stick` answers on SPI"));

    let source = include_str!("../../../../systems/life/firmware/src/pace.rs");
    fs::create_dir_all(desk.0.path().join("lab/firmware/src")).unwrap();
    desk.write("lab/firmware/src/pace.rs", source.replace('\n', "\r\n"));
    desk.run(&["lint", "lab"], 0);
    desk.write("lab/firmware/src/pace.rs", source.replace("60", "120"));
    assert!(desk.run(&["lint", "lab"], 2).stderr.contains("changed-firmware"));
}

#[test]
fn a_new_project_passes_its_own_check_without_a_warning() {
    let desk = Desk::new();
    let mut arguments = vec!["check".to_owned(), "--feedback".into(), "back".into()];
    for board in bench::Board::all().iter().filter(|board| board.clocks().next().is_some()) {
        for (language, flag) in [("v", &[][..]), ("vhdl", &["--vhdl"])] {
            let name = format!("{}-{language}", board.name);
            desk.run(&[&["new", &name, "--board", &board.name], flag].concat(), 0);
            assert!(!desk.read(&format!("{name}/README.md")).contains(&b'@'));
            arguments.push(name);
        }
    }
    desk.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>(), 0);
    for name in &arguments[3..] {
        let report = String::from_utf8(desk.read(&format!("back/{name}/report.txt"))).unwrap();
        assert!(report.contains("4 of 4 points") && !report.contains("warning"), "{report}");
    }
}

#[test]
fn the_starter_draws_the_same_in_both_languages() {
    let desk = Desk::new();
    let pictures = [&["new", "v"][..], &["new", "h", "--vhdl"]].map(|arguments| {
        desk.run(arguments, 0);
        desk.run(&["shot", arguments[1], "--at", "200ms", "-o", "shot.png"], 0);
        desk.read("shot.png")
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn new_copies_a_system_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.run(&["new", "mine", "--from", "tetris", "--board", "basys3"], 0);
    assert!(desk.run(&["lint", "mine"], 0).stdout.contains("tetris_basys3"));
    assert!(desk.run(&["new", "lab"], 2).stderr.contains("already there"));
    assert_eq!(desk.read("lab/top.v"), TOP.as_bytes());
    assert!(desk.run(&["new", "x", "--from", "lib"], 2).stderr.contains("tetris"));
    assert!(desk.run(&["new", "x", "--board", "zybo"], 2).stderr.contains("basys3"));
}

#[test]
fn a_generic_of_a_vhdl_top_takes_the_same_values_as_a_parameter() {
    let desk = Desk::new();
    fs::remove_file(desk.0.path().join("lab/top.v")).unwrap();
    let top = "entity top is generic (PASS : boolean := false; MASK : bit_vector(3 downto 0) := x\"0\");
        port (a : in bit; y : out bit); end;
        architecture rtl of top is begin y <= a and MASK(3) when PASS else '0'; end;";
    desk.write("lab/top.vhd", top);
    for (mask, status) in [("MASK=4'h8", 0), ("MASK=8", 0), ("MASK=x\"8\"", 0), ("MASK=7", 1)] {
        desk.run(&["check", "lab", "--param", "pass=true", "--param", mask], status);
    }
}

#[test]
fn the_unused_ports_of_a_template_are_no_cause_for_alarm() {
    let desk = Desk::new();
    desk.write(
        "lab/top.v",
        "module top(input a, output y, hs, output flash_off);\nassign y = a, flash_off = 1;\nendmodule\n",
    );
    let more =
        "set_property PACKAGE_PIN P19 [get_ports hs]\nset_property PACKAGE_PIN K19 [get_ports flash_off]\n";
    desk.write("lab/pins.xdc", PINS.to_owned() + more);
    let lint = desk.run(&["lint", "lab"], 0).stderr;
    assert!(lint.starts_with("== Probably harmless ==") && !lint.contains("video-timing"), "{lint}");
    assert_has(&lint, &["unmodelled-pin", "nothing gives `hs` a value"]);
}
