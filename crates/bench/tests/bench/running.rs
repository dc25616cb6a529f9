use benchtop_bench::{Bench, MS, NS, SECOND, US};
use netlist::Bits;

use crate::designs::{MIRROR, RING, RISES, TIMER, VIDEO};

#[test]
fn a_design_needs_no_clock() {
    let mut bench = MIRROR.bench("");
    bench.set("sw", 0x8006).unwrap();
    bench.set("SW[8]", 1).unwrap();
    assert_eq!(bench.leds(), 0x8106);
    bench.run_for(3600 * SECOND).unwrap();
    assert_eq!((bench.now(), bench.digits().unwrap().to_string()), (3600 * SECOND, "   1".into()));
    assert!(bench.inputs().contains(&("sw".into(), 0x8106)));
}

#[test]
fn the_clock_starts_low_and_has_the_boards_rate() {
    let mut bench = TIMER.bench("");
    for (time, count) in [(9 * NS, 0), (NS, 1), (MS, 50_001)] {
        bench.run_for(time).unwrap();
        assert_eq!(bench.signal("count").unwrap(), Bits::new(24, count));
    }
}

#[test]
fn the_monitor_shows_every_pixel_of_the_design() {
    let mut bench = VIDEO.bench("");
    bench.set("sw", 2).unwrap();
    bench.run_for(28 * MS).unwrap();
    let frame = bench.frame().unwrap();
    assert_eq!((frame.width(), frame.height()), (800, 600));
    assert!(
        (0..)
            .zip(frame.raw())
            .all(|(index, &raw): (u32, _)| u32::from(raw) == (index % 8) << 5 | (index / 800 % 8) << 2 | 2)
    );
    assert_eq!(frame.pixel(7, 3), Some([255, 109, 170]));
}

#[test]
fn a_loop_that_never_settles_is_named() {
    let error = RING.bench("").set("sw", 1).unwrap_err();
    assert_eq!(error.code.name, "unsettled");
    assert!(error.message.contains("`ring`"));
}

#[test]
fn quick_taps_are_stretched_and_none_is_lost() {
    let mut bench = RISES.bench("");
    for level in [1, 1, 0, 1, 0, 1, 0] {
        bench.touch("btnC", level).unwrap();
    }
    let held = |bench: &Bench| bench.inputs().contains(&("btnC".into(), 1));
    for slot in 0..8 {
        let wanted = (slot < 6 && slot % 2 == 0, (slot / 2 + 1).min(3));
        assert_eq!((held(&bench), bench.leds()), wanted);
        bench.run_for(50 * MS - 1).unwrap();
        assert_eq!((held(&bench), bench.leds()), wanted);
        bench.run_for(1).unwrap();
    }
}

#[test]
fn a_flood_of_taps_is_cut_short_and_ends_at_the_last_level() {
    let mut bench = RISES.bench("");
    for level in 0..10_001 {
        bench.touch("btnC", level % 2).unwrap();
    }
    bench.run_for(11 * SECOND).unwrap();
    assert_eq!(bench.leds(), 100);
    assert!(bench.inputs().contains(&("btnC".into(), 0)));
}

#[test]
fn bounces_reach_the_design_and_the_log() {
    let mut bench = RISES.bench("");
    bench.fpga().unwrap().record_inputs();
    bench.set_bounce(2 * MS);
    bench.set("btnC", 1).unwrap();
    bench.run_for(10 * MS).unwrap();
    let rises = bench.leds() as usize;
    assert!(rises > 1);
    let log = bench.fpga().unwrap().input_log();
    assert_eq!(log.len(), 2 * rises);
    assert!(
        log.iter()
            .enumerate()
            .all(|(index, (time, inputs))| *time <= 2 * MS && inputs[0].1.bit(0) == (index % 2 == 1))
    );
}

#[test]
fn a_replay_from_a_snapshot_ends_the_same_however_time_is_cut() {
    let mut bench = VIDEO.bench("");
    bench.set_bounce(5 * MS);
    bench.run_for(13 * MS).unwrap();
    bench.touch("sw", 1).unwrap();
    bench.touch("sw", 2).unwrap();
    bench.run_for(MS).unwrap();
    let snapshot = bench.snapshot();
    let end = |bench: &Bench| (bench.now(), bench.view(), bench.frame().unwrap().raw().to_vec());
    bench.run_for(56 * MS).unwrap();
    let first = end(&bench);
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        bench.restore(&snapshot);
        while bench.now() < 70 * MS {
            bench.run_for(random.u64(1..900 * US).min(70 * MS - bench.now())).unwrap();
        }
        assert!(end(&bench) == first, "{seed}");
    }
}

#[test]
fn a_supervisor_is_called_when_it_asks_and_can_end_a_script() {
    let mut bench = TIMER.bench("");
    let (tell, calls) = std::sync::mpsc::channel();
    bench.supervise(move |now| {
        tell.send(now).unwrap();
        let enough = source::codes::project::INTERNAL.at(source::Span::NONE, "enough");
        if now < 5 * MS { Ok(now + 3 * MS) } else { Err(enough) }
    });
    let (outcome, _) = crate::scripts::run_with(&mut bench, b"[[step]]\nwait = '1s'", &[]);
    assert!(matches!(outcome, benchtop_bench::Outcome::Error(errors) if errors[0].message == "enough"));
    assert_eq!((calls.try_iter().collect::<Vec<_>>(), bench.now()), (vec![0, 3 * MS, 6 * MS], 6 * MS));
}
