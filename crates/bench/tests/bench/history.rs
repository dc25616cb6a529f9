use std::time::Duration;

use benchtop_bench::{Bench, Keep, MS, SECOND, Tape, US};

use crate::Design;
use crate::designs::{MIRROR, RING, RISES, VIDEO};

/// Moments are kept where a test says.
pub const KEEP: Keep = Keep { spacing: Duration::from_secs(3600), ..Keep::USUAL };

pub fn recording(design: Design, tables: &str, keep: Keep) -> Bench {
    let mut bench = design.bench(tables);
    bench.keep_history(keep, Tape::default()).unwrap();
    bench
}

/// Taps at 0, 100 and 200 ms, each 50 ms long.
fn three_taps() -> Bench {
    let mut bench = recording(RISES, "", KEEP);
    [1, 0, 1, 0, 1, 0].into_iter().for_each(|level| bench.touch("btnC", level).unwrap());
    bench.run_for(300 * MS).unwrap();
    bench
}

#[test]
fn a_new_input_in_the_past_drops_what_came_after_and_cuts_no_tap_short() {
    let mut bench = three_taps();
    bench.keep_moment();
    bench.seek(120 * MS).unwrap();
    assert_eq!((bench.leds(), bench.past()), (2, 0..=300 * MS));
    bench.touch("btnC", 0).unwrap();
    assert_eq!(bench.past(), 0..=120 * MS);
    bench.run_for(SECOND).unwrap();
    for (time, held) in [(150 * MS - 1, 1), (150 * MS, 0), (400 * MS, 0)] {
        bench.seek(time).unwrap();
        assert_eq!((bench.input("btnC"), bench.leds()), (Some(held), 2));
    }
}

#[test]
fn a_rewind_mends_a_fault() {
    let mut bench = recording(RING, "", KEEP);
    bench.run_for(MS).unwrap();
    bench.set("sw", 1).unwrap_err();
    bench.seek(MS).unwrap();
    assert_eq!(bench.input("sw"), Some(0));
    bench.run_for(MS).unwrap();
}

#[test]
fn memory_stays_within_its_limits_and_the_span_within_reach() {
    let keep = Keep { span: 3 * SECOND, moment_bytes: 100_000, tape_bytes: 200_000, ..KEEP };
    let mut bench = recording(MIRROR, "", keep);
    for round in 0..5000 {
        bench.set("sw", round).unwrap();
        bench.run_for(10 * MS).unwrap();
        bench.keep_moment();
        assert!(bench.history_bytes() <= 300_000);
    }
    assert!((40 * SECOND..=47 * SECOND).contains(bench.past().start()));
    bench.seek(47 * SECOND).unwrap();
    assert_eq!(bench.leds(), 4700);
    assert!(bench.script().unwrap_err().contains("too many inputs"));
}

#[test]
fn moments_share_the_pixels_that_they_have_in_common() {
    let mut bench = recording(VIDEO, "", KEEP);
    for _ in 0..30 {
        bench.run_for(3100 * US).unwrap();
        bench.keep_moment();
    }
    // One snapshot alone has two pictures of a megabyte.
    assert!(bench.history_bytes() < 1 << 20, "{}", bench.history_bytes());
}
