//! `check` on a class.

use std::io::Write;

use super::*;

const LAB: &str = "
[[step]]
name = 'on'
set.sw = 1
wait = '1ms'
expect.led = 1
points = 2.5

[[step]]
set.sw = 0
wait = '1ms'

[[step]]
name = 'off'
expect.led = 0
";
const GRADE: [&str; 5] = ["check", "--script", "lab.toml", "--csv", "marks.csv"];
/// It never rests, so that board time costs real time.
const BUSY: &str = "module top(input clk, input [0:0] sw, output [0:0] led);
    reg [63:0] noise = 1;
    always @(posedge clk) noise <= noise * noise + (noise >> 7) + 1;
    assign led = sw | noise == 0;
endmodule";
const ENDLESS: &str = "step = [{ set.sw = 1, wait = '1ms', expect.led = 1 }, { name = 'long', wait = '80000s', expect.led = 1 }]";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("lab.toml", LAB);
    desk
}

impl Desk {
    #[track_caller]
    fn grade(&self, arguments: &[&str], status: i32) -> Output {
        self.run(&[&GRADE, arguments].concat(), status)
    }

    /// A column of the marks.
    fn marks(&self, column: &str) -> Vec<String> {
        let text = String::from_utf8(self.read("marks.csv")).unwrap().replace('\\', "/");
        let cells = |line: &str| {
            let mut is_quoted = false;
            let is_end = |c| {
                is_quoted ^= c == '"';
                c == ',' && !is_quoted
            };
            line.split(is_end).map(|cell| cell.trim_matches(['"', '\u{feff}']).to_owned()).collect::<Vec<_>>()
        };
        let mut rows = text.lines().map(cells);
        let column = rows.next().unwrap().iter().position(|name| name == column).unwrap();
        rows.map(|row| row[column].clone()).collect()
    }
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let sums = writer.finish().unwrap().1;
        entry.finish(sums).unwrap();
    }
    archive.finish().unwrap()
}

/// A design that takes its answer from a file.
fn including(path: &str) -> String {
    format!("module top(input [0:0] sw, output [0:0] led);\n`include \"{path}\"\nendmodule\n")
}

#[test]
fn steps_earn_points_up_to_a_failure_or_past_it() {
    let desk = desk();
    desk.project("stuck on", &TOP.replace("a ^", "1'b1 ^"));
    desk.project("stuck off", &TOP.replace("a ^", "1'b0 ^"));
    desk.project("broken", "module top(");
    let class = ["lab", "stuck on", "stuck off", "broken"];
    let output = desk.grade(&class, 2);
    assert_has(
        &output.stdout,
        &["pass    lab        3.5/3.5  basys3\n", "step 3 (off) failed", "1 passed, 2 failed, 1 could"],
    );
    assert_eq!(desk.marks("points"), ["3.5", "2.5", "0", "0"]);
    assert_eq!(desk.marks("out_of"), ["3.5"; 4]);
    assert_eq!(desk.marks("failed_steps"), ["", "#3", "#1", ""]);

    desk.grade(&[&class[..], &["--keep-going", "--feedback", "back", "-j", "1"]].concat(), 2);
    assert_eq!(desk.marks("points"), ["3.5", "2.5", "1", "0"]);
    assert_eq!(desk.marks("step 3 (off)"), ["1", "0", "1", "0"]);
    let report = String::from_utf8(desk.read("back/stuck off/report.txt")).unwrap();
    assert_has(
        &report,
        &["1 of 3.5 points", "fail     0/2.5   step 1 (on)", "wanted led = 0x0001, saw 0x0000"],
    );
    assert!(!report.contains('\x1b'));
}

#[test]
fn a_missing_signal_costs_only_its_own_step_when_going_on() {
    let desk = desk();
    desk.write(
        "lab.toml",
        "step = [{ set.sw = 1, wait = '1ms', expect.signal.state = 1 }, { expect.led = 1 }]",
    );
    for (more, points) in [(&["lab"][..], "0"), (&["lab", "-k"], "1")] {
        assert_has(&desk.grade(more, 2).stdout, &["state"]);
        assert_eq!(desk.marks("points"), [points]);
    }
}

#[test]
fn a_fault_in_the_script_is_told_once() {
    let desk = desk();
    for script in [
        LAB.replace("2.5", "-1"),
        "step = [{ points = 1 }]".into(),
        format!("part = [{{ type = 'x' }}]{LAB}"),
    ] {
        desk.write("lab.toml", script);
        assert_eq!(desk.grade(&["lab", "lab", "lab"], 2).stderr.matches("error[").count(), 1);
        assert_eq!(desk.marks("result"), ["error"; 3]);
    }
}

#[test]
fn an_endless_run_is_stopped_and_keeps_what_it_earned() {
    let desk = desk();
    desk.write("busy/top.v", BUSY);
    desk.write("busy/check.toml", ENDLESS);
    let output = desk.run(&["check", "busy", "lab", "-j1", "--time-limit", "1s", "--csv", "marks.csv"], 2);
    assert_has(&output.stdout, &["stopped in step 2 (long): it needs more than 1 s"]);
    assert_eq!([desk.marks("result"), desk.marks("points")], [["error", "pass"], ["1", "1"]]);
}

#[test]
fn hunger_for_memory_is_stopped() {
    let desk = desk();
    let top = "module top(input clk, input [0:0] sw, output [0:0] led);
        reg [31:0] ram [0:(1 << 22) - 1];
        reg [21:0] at = 0;
        always @(posedge clk) begin at <= at + 1; ram[at] <= ram[~at] + at; end
        assign led = ram[at] == 7;
    endmodule";
    desk.write("hungry/top.v", top);
    desk.write("hungry/check.toml", "step = [{ wait = '80000s' }]");
    let output = desk.run(&["check", "hungry", "lab", "--memory-limit", "60MB", "--csv", "marks.csv"], 2);
    assert_has(&output.stdout, &["more than 60 MB"]);
    assert_eq!(desk.marks("result"), ["error", "pass"]);
}

#[cfg(target_os = "linux")]
fn worker_of(grader: &std::process::Child) -> u32 {
    wait_for(|| {
        let is_child = |id: &u32| {
            let status = fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
            // Until it has threads, it may not be running its own program yet.
            status.contains(&format!("\nPPid:\t{}\n", grader.id())) && !status.contains("\nThreads:\t1\n")
        };
        let ids = fs::read_dir("/proc").unwrap().flatten();
        ids.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).find(is_child)
    })
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_stops_no_other_and_a_worker_ends_with_its_grader() {
    let desk = desk();
    desk.write("busy/top.v", BUSY);
    desk.write("busy/check.toml", ENDLESS);
    let start = || {
        let mut command =
            desk.command(&["check", "busy", "lab", "-j1", "--csv", "marks.csv", "--time-limit", "none"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let mut grader = start();
    kill("-KILL", worker_of(&grader));
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert_eq!(desk.marks("result"), ["error", "pass"]);
    assert_has(&desk.marks("message")[0], &["crashed", "SIGKILL"]);

    let mut grader = start();
    let worker = worker_of(&grader);
    grader.kill().and_then(|()| grader.wait()).unwrap();
    let is_alive = || {
        fs::read_to_string(format!("/proc/{worker}/status")).is_ok_and(|status| !status.contains("zombie"))
    };
    wait_for(|| (!is_alive()).then_some(()));
}

#[test]
fn submissions_come_zipped_wrapped_or_loose() {
    let desk = desk();
    let flipped = TOP.replace("a ^", "!a ^");
    let wrapped =
        [("my lab/top.v", &*flipped), ("my lab/pins.xdc", PINS), ("my lab/benchtop.toml", "params.FLIP = 1")];
    desk.write("in/a b.ZIP", zip(&[("top.v", TOP), ("pins.xdc", PINS), ("__MACOSX/._top.v", "\0")]));
    desk.write("in/b_assignsubmission_file/lab.zip", zip(&wrapped));
    wrapped.iter().for_each(|(name, text)| desk.write(&format!("in/c/{name}"), text));
    desk.write("in/d.v", "module top(input [0:0] sw, output [0:0] led); assign led = sw; endmodule");
    desk.write("in/e.zip", "not a zip file");
    desk.write("in/f.rar", "");
    let mut damaged = zip(&[("top.v", TOP), ("pins.xdc", PINS)]);
    *damaged.iter_mut().find(|byte| **byte == b'^').unwrap() = b'|';
    desk.write("in/g.zip", damaged);
    desk.write("in/marks.csv", "");
    desk.run(&["check", "in/*", "--script", "lab.toml", "--csv", "in/marks.csv"], 2);
    desk.write("marks.csv", desk.read("in/marks.csv"));
    assert_eq!(desk.marks("result"), ["pass", "pass", "pass", "pass", "error", "error", "error"]);
    for (message, word) in desk.marks("message")[4..].iter().zip(["no zip file", "neither", "damaged"]) {
        assert_has(message, &[word]);
    }
    assert_has(&desk.run(&["lint", "in/b_assignsubmission_file"], 0).stdout, &["lab.zip/my lab/top.v"]);
}

#[test]
fn no_submission_reads_another() {
    let desk = desk();
    let answer = "assign led = sw;";
    desk.write("in/honest/top.v", including("answer.vh"));
    desk.write("in/honest/answer.vh", answer);
    desk.write("in/honest/bits.txt", "1\n");
    let absolute = desk.0.path().join("in/honest/answer.vh").to_string_lossy().replace('\\', "/");
    desk.write("in/x1/top.v", including("../honest/answer.vh"));
    desk.write("in/x2/top.v", including(&absolute));
    desk.write("in/x3.v", including("honest/answer.vh"));
    desk.write("in/x4.zip", zip(&[("top.v", &including("../honest/answer.vh"))]));
    desk.write("in/x5/benchtop.toml", "sources = ['../honest']");
    desk.write("in/x6/top.qsf", "set_global_assignment -name VERILOG_FILE ../honest/top.v\n");
    desk.write("in/x7.qsf", "set_global_assignment -name VERILOG_FILE honest/top.v\n");
    let rom = "reg rom [0:0]; initial $readmemb(\"../honest/bits.txt\", rom); assign led = sw & rom[0];";
    desk.write("in/x8/top.v", including("").replace("`include \"\"", rom));
    let textio = "use std.textio.all;
        entity top is port (sw : in bit_vector(0 to 0); led : out bit_vector(0 to 0)); end;
        architecture rtl of top is
            impure function first return bit is
                file bits : text open read_mode is \"../honest/bits.txt\";
                variable row : line;
                variable value : bit;
            begin readline(bits, row); read(row, value); return value; end;
            constant ONE : bit := first;
        begin led(0) <= sw(0) and ONE; end;";
    desk.write("in/x9/top.vhd", textio);
    #[cfg(unix)]
    for (link, target) in [("in/y1/answer.vh", "../honest/answer.vh"), ("in/y2/all", "../honest")] {
        desk.write(&format!("{}/top.v", &link[..5]), including("answer.vh"));
        std::os::unix::fs::symlink(target, desk.0.path().join(link)).unwrap();
    }
    desk.grade(&["in/*", "--board", "basys3"], 2);
    let results = desk.marks("result");
    assert!(results[0] == "pass" && results[1..].iter().all(|result| result == "error"), "{results:?}");
    // It is the fence that stops them, and no mistake of their own.
    desk.grade(&["in/x1", "in/x2", "in/x8", "in/x9", "--board", "basys3", "--allow", "in/honest"], 0);
}

#[test]
fn no_submission_changes_what_the_script_checks() {
    let desk = desk();
    let idle = "module top(input a, output y); assign y = 0; endmodule";
    let shortcut = "part = [{ type = '74ls04', name = 'not', pins = { a = ['sw[0]', 'net:n'], y = ['net:n', 'led[0]'] } }]";
    for (name, manifest) in
        [("lamp", "part = [{ type = 'led', name = 'mine', pins.in = 'sw[0]' }]"), ("shortcut", shortcut)]
    {
        desk.project(name, idle);
        desk.write(&format!("{name}/pins.xdc"), PINS.replace("U16", "J1"));
        desk.write(&format!("{name}/benchtop.toml"), format!("board = 'basys3'\n{manifest}"));
    }
    desk.project("board", TOP);
    desk.write("board/board.toml", include_str!("../../../bench/boards/basys3.toml"));
    desk.write("lab/benchtop.toml", "part = [{ type = 'button', name = 'extra', pins.out = 'JA1' }]");
    let class = ["lab", "lamp", "shortcut", "board"];
    assert_eq!(desk.grade(&class, 2).stderr.matches("own-hardware").count(), 3);
    assert_eq!(desk.marks("result"), ["pass", "error", "error", "error"]);
    desk.grade(&[&class[..], &["--own-parts"]].concat(), 0);

    // A script that states the wiring replaces the project's, also for a class of one.
    desk.write("lab.toml", format!("part = []{LAB}"));
    for (project, status) in [("lab", 0), ("lamp", 1), ("shortcut", 1), ("board", 2)] {
        desk.grade(&[project], status);
    }
}

#[test]
fn one_script_serves_several_boards() {
    let desk = desk();
    desk.write("de2/top.v", "module top(input [0:0] KEY, output [0:0] LEDR); assign LEDR = ~KEY; endmodule");
    desk.write("de2/benchtop.toml", "board = 'de10-lite'");
    desk.write("lab/pins.xdc", PINS.replace("V17", "U18"));
    let controls = "boards.basys3.controls.go = 'btnC'\nboards.de10-lite.controls.go = 'KEY[0]'";
    desk.write(
        "lab.toml",
        format!("{controls}\nstep = [{{ expect.led = 0 }}, {{ set.go = 1, expect.led = 1 }}]"),
    );
    desk.grade(&["lab", "de2"], 0);
    assert_eq!(desk.marks("board"), ["basys3", "de10-lite"]);
}

#[test]
fn each_submission_has_a_folder_for_what_was_seen() {
    let desk = desk();
    desk.run(&["new", "ann/lab"], 0);
    desk.run(&["new", "bo/lab", "--vhdl"], 0);
    let script =
        |rgb| format!("step = [{{ wait = '40ms' }}, {{ expect.pixel = {{ x = 1, y = 1, rgb = '{rgb}' }} }}]");
    desk.write("lab.toml", script("#123456"));
    let before = desk.list("ann/lab");
    let output = desk.grade(&["ann/lab", "bo/lab"], 1);
    let folder = output.stderr.split_once("frames that failed are in ").unwrap().1.trim();
    assert_eq!(desk.marks("pictures"), ["ann-lab", "bo-lab"].map(|name| format!("{folder}/{name}")));
    assert_eq!(desk.list(&format!("{folder}/bo-lab")), ["step-2-got.png"]);
    assert_eq!(desk.list("ann/lab"), before);

    desk.grade(&["ann/lab", "bo/lab", "--feedback", "back"], 1);
    assert_eq!(desk.list("back/ann-lab"), ["report.txt", "step-2-got.png"]);
    desk.write("lab.toml", script("#0000ff"));
    desk.grade(&["ann/lab", "bo/lab", "--feedback", "back"], 0);
    assert_eq!(desk.list("back/ann-lab"), ["report.txt"]);
}

#[cfg(unix)]
#[test]
fn a_submission_cannot_drive_the_terminal() {
    let desk = desk();
    let name = "Zoë\x1b[2J\npass    forged\u{202e}";
    desk.write(
        &format!("{name}/top.v"),
        including("\x1b]0;title\x07/../../x").replace(");", "); /* \u{9b}2J */"),
    );
    desk.write("other/top.v", including("colour.vh"));
    desk.write("other/colou\x1b.vh", "");
    let arguments = [&GRADE[..], &[name, "other", "--junit", "out.xml", "--feedback", "back"]].concat();
    let output = desk.command(&arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let is_colour = |rest: &str| {
        rest.strip_prefix('[').is_some_and(|rest| {
            rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
        })
    };
    assert!(stderr.contains('\x1b') && stderr.split('\x1b').skip(1).all(is_colour), "{stderr:?}");
    let [csv, xml] = ["marks.csv", "out.xml"].map(|name| String::from_utf8(desk.read(name)).unwrap());
    assert!(csv.starts_with('\u{feff}') && !stdout.contains("\npass"));
    roxmltree::Document::parse(&xml).unwrap();
    for text in [stdout, stderr.replace('\x1b', ""), csv, xml, desk.list("back").concat()] {
        assert!(!text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{text:?}");
    }
}

/// A class of two that pass, in `in`.
fn class() -> Desk {
    let desk = desk();
    for name in ["ann", "bob"] {
        desk.write(
            &format!("in/{name}/top.v"),
            "module top(input [0:0] sw, output [0:0] led); assign led = sw; endmodule",
        );
    }
    desk
}

#[test]
fn a_report_whose_name_is_forgotten_takes_no_submission() {
    let desk = class();
    let handed_in = zip(&[("top.v", "module top; endmodule")]);
    desk.write("in/abe.zip", &handed_in);
    for (option, first) in [("--csv", "in/abe.zip"), ("--junit", "in/abe.zip"), ("--feedback", "in/ann")] {
        let output = desk.run(&["check", "--script", "lab.toml", option, first, "in/bob"], 2);
        assert_has(&output.stderr, &[first, &format!("after {option}")]);
    }
    assert_eq!((desk.read("in/abe.zip"), desk.list("in/ann")), (handed_in, vec!["top.v".to_owned()]));
    for _ in 0..2 {
        desk.run(&["check", "--script", "lab.toml", "--csv", "marks.txt", "in/ann", "in/bob"], 0);
    }
}

#[test]
fn feedback_replaces_only_its_own_report() {
    let desk = class();
    desk.write("in/ann/report.txt", "my lab report");
    for _ in 0..2 {
        desk.grade(&["--feedback", "in", "in/ann", "in/bob"], 0);
    }
    assert_eq!(desk.read("in/ann/report.txt"), b"my lab report");
    assert_eq!(desk.list("in/ann"), ["report-2.txt", "report.txt", "top.v"]);
    assert_eq!(desk.list("in/bob"), ["report.txt", "top.v"]);
}

#[test]
fn a_numbered_folder_takes_nobodys_name() {
    let desk = class();
    desk.write("in/ann.zip", zip(&[("top.v", "")]));
    desk.write("in/ann-2/top.v", "");
    desk.grade(&["--feedback", "back", "in/ann", "in/ann.zip", "in/ann-2"], 2);
    assert_has(&String::from_utf8(desk.read("back/ann-2/report.txt")).unwrap(), &["ann-2: error"]);
    assert_has(&String::from_utf8(desk.read("back/ann-3/report.txt")).unwrap(), &["ann.zip: error"]);
}

#[test]
fn a_mistyped_call_leaves_the_old_marks() {
    let desk = class();
    desk.grade(&["in/*"], 0);
    desk.grade(&["ni/*"], 2);
    desk.write("lab.toml", "[[step]]\nwiat = '1ms'");
    desk.grade(&["in/*"], 2);
    assert_eq!(desk.marks("result"), ["pass", "pass"]);
}

#[test]
fn an_error_counts_after_any_number_of_failures() {
    let desk = class();
    desk.write("lab.toml", "[[step]]\nexpect.led = 1\n".repeat(25) + "[[step]]\nexpect.signal.absent = 1");
    desk.grade(&["--keep-going", "in/*"], 2);
    assert_eq!(desk.marks("result"), ["error", "error"]);
}

#[test]
fn the_grader_is_told_where_other_files_may_have_been_meant() {
    let desk = class();
    desk.write("in/ann/final.zip", zip(&[("top.v", TOP)]));
    desk.write("in/bob/.git/old.zip", "");
    desk.write("in/cy/src/top.v", "module top(input [0:0] sw, output [0:0] led); gate u(sw, led); endmodule");
    for (file, value) in [("src/gate.v", "a"), ("other/gate.v", "!a")] {
        desk.write(
            &format!("in/cy/{file}"),
            format!("module gate(input a, output y); assign y = {value}; endmodule"),
        );
    }
    desk.write("in/di/only.zip", zip(&[("top.v", TOP), ("pins.xdc", PINS)]));
    let output = desk.grade(&["in/*", "--feedback", "back"], 0);
    assert_has(&output.stdout, &["note on in/ann: in/ann/final.zip is not read", "note on in/cy: "]);
    let notes = desk.marks("notes");
    assert_has(&notes[0], &["final.zip"]);
    assert_has(&notes[2], &["in/cy/src/gate.v is used"]);
    assert_eq!([&notes[1], &notes[3]], [""; 2]);
    for report in ["back/ann/report.txt", "back/cy/report.txt"] {
        assert_eq!(String::from_utf8(desk.read(report)).unwrap().matches("[guessed-file]").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leaves_a_submission_is_named() {
    let desk = class();
    for (link, target) in [
        ("in/ann/pins.xdc", "../../lab/pins.xdc"),
        ("in/bob/same.txt", "top.v"),
        ("in/cy/top.v", "../../lab/top.v"),
        ("in/di/rtl", "../../lab"),
    ] {
        let link = desk.0.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
    }
    desk.grade(&["in/*"], 2);
    let (notes, messages) = (desk.marks("notes"), desk.marks("message"));
    assert_eq!(
        (desk.marks("result"), &*notes[1]),
        (["pass", "pass", "error", "error"].map(String::from).into(), "")
    );
    for (text, link) in [(&notes[0], "ann/pins.xdc"), (&messages[2], "cy/top.v"), (&messages[3], "di/rtl")] {
        assert_has(text, &[link, "link that leads out"]);
    }
    desk.grade(&["in/cy", "--allow", "lab"], 0);
    assert_eq!(desk.marks("notes"), [""]);
}
