use std::array::from_fn;

use benchtop_parts::{BetiBoard, Dots, Kind, MS, Matrix, Part, Setting, Setup, Time, US, View};

use crate::build;
use crate::recording::Recording;

const DS: u64 = 1 << 8;
const SHCP: u64 = 2 << 8;
const STCP: u64 = 4 << 8;
const MR: u64 = 8 << 8;
const OE: u64 = 16 << 8;

fn random_dots(seed: u64) -> Dots {
    let mut random = fastrand::Rng::with_seed(seed);
    from_fn(|_| from_fn(|_| random.u8(0..8)))
}

/// Scans at 125 Hz. Like the course's driver, it stores after every bit; `blanking` is `OE` to hide that.
fn scan(pins: &mut Recording, span: std::ops::Range<Time>, dots: &Dots, blanking: u64) {
    for (start, x) in span.step_by(MS as usize).zip((0..8).cycle()) {
        let select = 0x80 >> x | MR;
        let bits = [4, 2, 1].into_iter().flat_map(|colour| dots.iter().rev().map(move |row| row[x] & colour));
        for (time, bit) in (start..).step_by(2 * US as usize).zip(bits) {
            let levels = select | blanking | if bit != 0 { DS } else { 0 };
            pins.set(0, time, levels | STCP);
            pins.set(0, time + US, levels | SHCP);
        }
        pins.set(0, start + 48 * US, select | STCP);
    }
}

fn leds(part: &dyn Part, now: Time) -> Vec<[f32; 3]> {
    let View::Matrix { leds } = part.view(now) else { panic!("not a matrix") };
    leds
}

#[test]
fn a_scanned_picture_stands_still_in_its_colours_and_then_fades() {
    for (seed, blanking) in [(1, OE), (2, 0)] {
        let (dots, mut pins) = (random_dots(seed), Recording::new(1));
        scan(&mut pins, MS..81 * MS, &dots, blanking);
        pins.set(0, 81 * MS, MR | OE);
        let mut part = build("betiboard", &[], &[]);
        pins.play(&mut *part, 0..30 * MS);
        let read = |part: &dyn Part, now| part.downcast::<BetiBoard>().unwrap().lights.read(now);
        for now in (30 * MS..80 * MS).step_by(707 * US as usize).map(|start| start + 707 * US) {
            pins.play(&mut *part, now - 707 * US..now);
            assert_eq!(read(&*part, now), dots, "at {now}");
            for (led, dot) in leds(&*part, now).iter().zip(dots.as_flattened()) {
                let wanted = [1, 2, 4].map(|colour| f32::from(dot & colour != 0));
                assert!(led.iter().zip(wanted).all(|(led, wanted)| (led - wanted).abs() < 0.06), "{led:?}");
            }
        }
        pins.play(&mut *part, 80 * MS + 197 * US..122 * MS);
        assert_eq!(read(&*part, 122 * MS), Dots::default());
        assert_eq!(leds(&*part, 122 * MS), [[0.0; 3]; 64]);
    }
}

#[test]
fn a_bare_matrix_takes_any_colours_and_either_polarity() {
    let widths = [("columns", 8), ("green", 8)];
    let mut part = build("matrix", &widths, &[("rows_active_low", Setting::Flag(true))]);
    let mut pins = Recording::new(1);
    pins.set(0, 0, 0xfd_80);
    pins.play(&mut *part, 0..MS);
    let mut wanted = Dots::default();
    wanted[1][0] = 2;
    assert_eq!(part.downcast::<Matrix>().unwrap().lights.read(MS), wanted);
    assert_eq!(leds(&*part, MS)[8], [0.0, 1.0, 0.0]);
}

#[test]
fn a_bare_matrix_needs_whole_colours() {
    let kind = Kind::named("matrix").unwrap();
    for red in [0, 7] {
        assert!((kind.build)(&Setup { widths: &[("columns", 8), ("red", red)], settings: &[] }).is_err());
    }
}
