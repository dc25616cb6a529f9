use benchtop_bench::{Bench, Failure, MS, Outcome, Script, US, encode_png};
use source::{Diagnostic, Sources};

use crate::designs::{MIRROR, RISES, TIMER, VIDEO};

/// Runs a script beside which lies the picture `want.png`.
pub fn run_with(bench: &mut Bench, script: &[u8], png: &[u8]) -> (Outcome, Sources) {
    let mut sources = Sources::default();
    let file = sources.add("check.toml", script);
    let mut read =
        |name: &str| if name == "want.png" { Ok(png.to_vec()) } else { Err("no such file".into()) };
    (
        Script::parse(&sources, file, &mut read).map_or_else(Outcome::Error, |script| script.run(bench)),
        sources,
    )
}

pub fn assert_passes(bench: &mut Bench, script: &str) {
    let (outcome, _) = run_with(bench, script.as_bytes(), &[]);
    assert!(matches!(outcome, Outcome::Passed), "{outcome:?}");
}

fn line(diagnostic: &Diagnostic, sources: &Sources) -> usize {
    sources.place(diagnostic.span).unwrap().line
}

/// The failure and its line.
pub fn failure(bench: &mut Bench, script: &str, png: &[u8]) -> (Box<Failure>, usize) {
    match run_with(bench, script.as_bytes(), png) {
        (Outcome::Failed(failure), sources) => {
            let line = line(&failure.diagnostic, &sources);
            (failure, line)
        }
        (outcome, _) => panic!("{outcome:?}"),
    }
}

#[test]
fn set_and_expect() {
    assert_passes(
        &mut MIRROR.bench("controls.top = { input = 'sw[15]' }"),
        "[[step]]
         expect = { led = 0, digits = '    ' }
         [[step]]
         set = { sw = 0x007c, top = true }
         wait = '1ms'
         expect = { led = 0x807c, digits = '   b', signal = { 'inner.low' = 0x7c, 'rom[4]' = 0x5b } }
         [[step]]
         expect.signal.inner.low = -4",
    );
}

#[test]
fn a_step_sets_then_presses_then_waits() {
    let mut bench = RISES.bench("");
    assert_passes(
        &mut bench,
        "step = [{ expect.led = 2, wait = '7ms', press = ['btnC', 'btnc'], set.btnC = 1 }]",
    );
    assert_eq!(bench.now(), 207 * MS);
}

#[test]
fn bounce_lasts_for_later_steps() {
    let mut bench = RISES.bench("");
    assert_passes(&mut bench, "step = [{ bounce = '3ms' }, { press = 'btnC' }]");
    assert!(bench.leds() >= 3);
}

#[test]
fn within_ends_as_soon_as_it_holds() {
    let mut bench = TIMER.bench("");
    assert_passes(&mut bench, "[[step]]\nwithin = '2s'\nexpect.led = 3");
    assert_eq!(bench.now(), 4000 * US);
    assert_passes(&mut bench, "[[step]]\nwithin = '10us'\nexpect.signal.count = 200_123");
    let mut bench = TIMER.bench("");
    failure(&mut bench, "[[step]]\nwithin = '3ms'\nexpect.led = 3", &[]);
    assert_eq!(bench.now(), 3 * MS);
}

#[test]
fn a_failure_names_the_step_the_time_and_both_values() {
    let script = "[[step]]\nwait = '2ms'\n\n[[step]]\nset.sw = 6\nwait = '500us'\nexpect = { led = 7, digits = '   2' }";
    let (failure, line) = failure(&mut MIRROR.bench(""), script, &[]);
    assert_eq!((line, failure.diagnostic.code.name), (4, "expectation-failed"));
    assert!(["2.5 ms", "0x0007", "0x0006"].iter().all(|fact| failure.diagnostic.message.contains(fact)));
    assert!(failure.diagnostic.labels[1].1.contains("\"   1\""));
}

#[test]
fn pixels_and_pictures() {
    let mut bench = VIDEO.bench("");
    let pixel = "[[step]]\nexpect.pixel = { x = 7, y = 0, rgb = '#FF0000' }";
    assert!(failure(&mut bench, pixel, &[]).0.pictures.is_empty());
    assert_passes(&mut bench, &format!("{pixel}\nwithin = '1s'"));
    assert!(bench.now() < 28 * MS);
    let png = encode_png(bench.frame().unwrap());
    let same = "[[step]]\nwait = '20ms'\nexpect.picture = 'want.png'";
    assert!(matches!(run_with(&mut bench, same.as_bytes(), &png).0, Outcome::Passed));

    let (changed, _) =
        failure(&mut bench, "[[step]]\nset.sw = 3\nwait = '30ms'\nexpect.picture = 'want.png'", &png);
    assert!(changed.diagnostic.message.contains("480000"));
    assert_eq!(changed.pictures[0], ("got", encode_png(bench.frame().unwrap())));
    assert_eq!(changed.pictures[1].0, "diff");
    let outside =
        "[[step]]\nexpect.pixel = [{ x = 0, y = 0, rgb = '#0000ff' }, { x = 800, y = 0, rgb = '#0000ff' }]";
    assert!(failure(&mut bench, outside, &[]).0.diagnostic.message.contains("800x600"));
}

#[test]
fn a_script_is_read_however_it_was_saved() {
    let script = "\u{feff}# größer\r\n[[step]]\r\nset.sw = 5\r\nexpect.led = 5\r\n";
    let utf16: Vec<_> = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [script.as_bytes(), &utf16, b"# gr\xf6\xdfer\n[[step]]\nexpect.led = 0"] {
        assert!(matches!(run_with(&mut MIRROR.bench(""), bytes, &[]).0, Outcome::Passed));
    }
}

#[test]
fn mistakes_are_errors_at_their_line_before_anything_runs() {
    let deep = format!("expect.signal = {}1{}", "{ a = ".repeat(5000), " }".repeat(5000));
    let cases = [
        ("wait = ", "bad-toml", ""),
        (&deep, "bad-toml", ""),
        ("wiat = '1ms'", "unknown-key", "`wait`"),
        ("expect = { leds = 1 }", "unknown-key", "`led`"),
        ("expect.pixel = { x = 1, y = 1, rbg = '#000000' }", "unknown-key", "`rgb`"),
        ("set = { bntC = 1 }", "unknown-name", "`btnC`"),
        ("press = 'sw16'", "unknown-name", "`sw[15]`"),
        ("expect.signal.low = 1", "unknown-name", "`inner.low`"),
        ("expect.signal = { 'rom[1]' = 1 }", "unknown-name", "[2 to 5]"),
        ("expect.signal.rom = 1", "unknown-name", "[2 to 5]"),
        ("press = 'sw'", "bad-value", "`sw[0]`"),
        ("set = { btnC = 2 }", "bad-value", ""),
        ("set = { sw = -1 }", "bad-value", ""),
        ("set = 'sw'", "bad-value", ""),
        ("wait = 5", "bad-value", ""),
        ("wait = '5'", "bad-value", ""),
        ("within = '1s'", "bad-value", ""),
        ("within = '1s'\nwait = '1s'\nexpect.led = 0", "bad-value", ""),
        ("expect.led = 0x10000", "bad-value", ""),
        ("expect.digits = '123'", "bad-value", ""),
        ("expect.digits = '123#'", "bad-value", ""),
        ("expect.signal.inner.low = 128", "bad-value", ""),
        ("expect.signal.inner.low = -65", "bad-value", ""),
        ("expect.pixel = { x = 1, y = 1, rgb = 'red' }", "bad-value", ""),
        ("expect.pixel = { x = 1, rgb = '#000000' }", "bad-value", ""),
        ("expect.picture = 'other.png'", "bad-value", ""),
        ("expect.picture = 'want.png'", "bad-value", ""),
        ("expect.matrix = ['10000001']", "bad-value", ""),
        ("expect.matrix = ['x', '', '', '', '', '', '', '']", "bad-value", "for dark"),
        ("expect.matrix = ['0', '', '', '', '', '', '', '']", "bad-value", ""),
        (&format!("expect.matrix = {:?}", ["00000000"; 8]), "missing-part", "rowsOut"),
        ("key = 'w'", "missing-part", ""),
    ];
    for (mistake, code, hint) in cases {
        let mut bench = MIRROR.bench("");
        let script = format!("[[step]]\nwait = '1ms'\n[[step]]\n{mistake}\n");
        let (Outcome::Error(errors), sources) = run_with(&mut bench, script.as_bytes(), b"GIF89a") else {
            panic!("{mistake} is no error");
        };
        assert_eq!((errors[0].code.name, line(&errors[0], &sources), bench.now()), (code, 4, 0), "{mistake}");
        assert!(errors[0].help.as_deref().unwrap_or("").contains(hint), "{errors:?}");
    }
}

#[test]
fn a_script_without_steps_does_not_pass() {
    for script in ["", "# nothing\n", "step = []", "[[steps]]\nwait = '1ms'", "wait = '1ms'"] {
        assert!(
            matches!(run_with(&mut MIRROR.bench(""), script.as_bytes(), &[]).0, Outcome::Error(_)),
            "{script}"
        );
    }
}
