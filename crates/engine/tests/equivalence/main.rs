//! On random designs under random inputs, the engine equals the interpreter at every instant.
//!
//! `BENCHTOP_CASES=50` runs 50 times as many designs, and `BENCHTOP_SEED=123` starts at that seed.

mod reference;
mod trial;

use std::cell::RefCell;

use benchtop_engine::Profile;
use netlist::random::{self, Design, Rng, check};

use trial::Plan;

/// How the engine ran each design that settles.
fn trials(cases: u64, generate: fn(u64) -> Design, plan: fn(&mut Rng) -> Plan) -> Vec<Profile> {
    let profiles = RefCell::new(Vec::new());
    check(cases, generate, |design, rng| {
        let plan = plan(rng);
        trial::run(design, rng, plan).map(|profile| profiles.borrow_mut().extend(profile))
    });
    let profiles = profiles.into_inner();
    assert!(profiles.len() as u64 > cases / 2, "most designs should settle");
    profiles
}

/// Equal results prove little unless the fast paths made them.
#[track_caller]
fn assert_common(profiles: &[Profile], what: &str, holds: fn(&Profile) -> bool) {
    let count = profiles.iter().filter(|profile| holds(profile)).count();
    println!("{count} of {} designs {what}", profiles.len());
    assert!(count * 10 >= profiles.len(), "too few designs {what}");
}

#[test]
fn logic_follows_its_inputs() {
    trials(200, random::logic, |_| Plan { ticks: 40, stretch: 1 });
}

#[test]
fn circuits_under_restless_inputs() {
    trials(300, random::circuit, |_| Plan { ticks: 200, stretch: 4 });
}

#[test]
fn circuits_under_calm_inputs() {
    let profiles = trials(80, |seed| random::circuit(!seed), |_| Plan { ticks: 6000, stretch: 1000 });
    assert_common(&profiles, "ran mostly in windows", |profile| {
        profile.counts.steps > profile.counts.instants
    });
    assert_common(&profiles, "ran native loops", |profile| !profile.busy.is_empty());
}

#[test]
fn games() {
    let plan = |rng: &mut Rng| Plan { ticks: rng.u64(10_000..50_000), stretch: rng.u64(2000..15_000) };
    let profiles = trials(30, random::game, plan);
    assert_common(&profiles, "ran in long windows", |profile| {
        profile.counts.steps > 50 * profile.counts.windows
    });
    assert_common(&profiles, "had a divider folded", |profile| profile.step > 10_000);
    assert_common(&profiles, "replayed a loop", |profile| profile.counts.replays > 0);
    assert_common(&profiles, "were folded again", |profile| profile.counts.folds > 1);
    assert_common(&profiles, "ran native loops", |profile| !profile.busy.is_empty());
}

#[test]
fn games_with_much_in_the_background() {
    let plan = |rng: &mut Rng| Plan { ticks: rng.u64(20_000..50_000), stretch: rng.u64(10_000..30_000) };
    let profiles = trials(24, random::game_with_background, plan);
    assert_common(&profiles, "leapt over a shift register", |profile| profile.counts.leaps > 0);
    assert_common(&profiles, "had a loop watch its checks", |profile| profile.counts.alarms > 0);
    assert_common(&profiles, "parked a counter", |profile| profile.counts.parked > 0);
}

#[test]
fn games_beside_processors_that_poll() {
    let plan = |rng: &mut Rng| Plan { ticks: rng.u64(20_000..50_000), stretch: rng.u64(10_000..30_000) };
    let profiles = trials(20, random::game_with_pollers, plan);
    assert_common(&profiles, "replayed stores", |profile| profile.counts.replayed_stores > 0);
    assert_common(&profiles, "had a replayed loop take in the registers behind it", |profile| {
        profile.busy.iter().any(|name| name.starts_with("stage")) && profile.counts.replays > 0
    });
}

#[test]
fn a_master_and_its_chip() {
    let profiles = trials(10, random::master_and_chip, |_| Plan { ticks: 200_000, stretch: 100_000 });
    assert_common(&profiles, "joined a replayed loop with those behind it", |profile| {
        profile.counts.joins > 0
    });
}

#[test]
fn games_on_two_clocks() {
    let plan = |rng: &mut Rng| Plan { ticks: rng.u64(10_000..30_000), stretch: rng.u64(2000..15_000) };
    let profiles = trials(20, random::game_on_two_clocks, plan);
    assert_common(&profiles, "ran apart in windows, with signals between them", |profile| {
        profile.domains > 1
            && profile.counts.crossings > 0
            && profile.counts.steps > 4 * profile.counts.instants
    });
}

#[test]
fn games_beside_a_listener() {
    let profiles = trials(10, random::game_beside_a_listener, |_| Plan { ticks: 40_000, stretch: 10_000 });
    assert_common(&profiles, "moved a clock to the group that it reads", |profile| {
        profile.counts.adoptions > 0
    });
}

#[test]
fn dividers_as_written_and_fused() {
    let plan = |_: &mut Rng| Plan { ticks: 3000, stretch: 500 };
    let profiles = trials(60, random::dividers, plan);
    assert_common(&profiles, "ran native loops", |profile| profile.busy.len() > 1);
    let fused = |seed| {
        let Design { netlist, clocks } = random::dividers(seed);
        Design { netlist: netlist::regroup(netlist::resolve(&netlist)), clocks }
    };
    trials(30, fused, plan);
}

#[test]
fn scanners_on_a_prescaled_clock() {
    let profiles = trials(30, random::prescaled, |_| Plan { ticks: 30_000, stretch: 8000 });
    assert_common(&profiles, "had the prescaler's low bits folded", |profile| profile.step == 160_000);
}

#[test]
fn timers_beside_a_raster() {
    let profiles = trials(40, random::timers, |_| Plan { ticks: 100_000, stretch: 60_000 });
    assert_common(&profiles, "parked a counter", |profile| profile.counts.parked > 0);
}

#[test]
fn a_loop_that_lends_its_logic_to_the_beam() {
    let profiles = trials(6, random::shared_logic, |_| Plan { ticks: 100_000, stretch: 60_000 });
    assert_common(&profiles, "ran native loops", |profile| !profile.busy.is_empty());
}
