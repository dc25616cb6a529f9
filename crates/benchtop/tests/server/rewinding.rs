//! What the page's timeline rests on, for every built-in system: a rewound bench, a new one that is given the
//! tape, and the saved script all do what the first run did.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bench::{Bench, Keep, MS, Outcome, Script, Sight, Tape, Time, Travel, US};
use benchtop::Request;
use fastrand::Rng;
use source::Sources;

const PLAYED: Time = 260 * MS;
/// Moments are kept where the test says.
const KEEP: Keep = Keep { spacing: Duration::from_secs(3600), ..Keep::USUAL };

/// All that the pins have done to the parts by now, and the levels of the ports.
fn pins(bench: &mut Bench) -> u64 {
    let mut hasher = DefaultHasher::new();
    let ports = bench.fpga().map_or(Vec::new(), |fpga| fpga.netlist().ports.clone());
    let levels: Vec<_> = ports.iter().map(|port| bench.signal(&port.name).unwrap()).collect();
    format!("{:?}", (bench.now(), bench.view(), bench.inputs(), bench.sounds(), levels)).hash(&mut hasher);
    bench.frames().for_each(|(_, frame)| frame.raw().hash(&mut hasher));
    hasher.finish()
}

fn meddle(bench: &mut Bench, random: &mut Rng) {
    let parts = bench.layout().parts.clone();
    let elements = parts.iter().flat_map(|part| &part.elements).filter(|element| element.used);
    let inputs: Vec<_> = elements.filter_map(|element| element.input.as_ref().zip(element.travel)).collect();
    let terminal = parts.iter().position(|part| part.kind == "terminal");
    match (random.u8(..8), terminal, random.choice(inputs).unwrap()) {
        (0, ..) => bench.set_bounce(random.u64(..3) * MS),
        (1..4, Some(part), _) => {
            let command = random.choice(["b011\n", "s\n", "w0\n", "g 8 6\n", "f1\n", "n 3\n"]).unwrap();
            bench
                .use_terminal(part, |terminal, _| (terminal.read(), terminal.send(command.as_bytes())))
                .unwrap();
        }
        (.., (input, Travel::Level(bits))) => bench.touch(input, random.u64(..1 << bits)).unwrap(),
        (.., (input, Travel::Motion)) => bench.shift(input, random.i16(-9..9)).unwrap(),
        // A tap of no length, which is stretched.
        (.., (input, Travel::Button)) => [1, 0].into_iter().for_each(|on| bench.touch(input, on).unwrap()),
        (.., (input, Travel::Switch)) => bench.touch(input, random.u64(..2)).unwrap(),
    }
}

/// Plays up to `end`, and gives the pins at odd times on the way.
fn play(bench: &mut Bench, random: &mut Rng, end: Time) -> Vec<(Time, u64)> {
    let mut seen = Vec::new();
    while bench.now() < end {
        let longest = random.choice([US, MS, 20 * MS]).unwrap();
        bench.run_for(random.u64(1..longest)).unwrap();
        for _ in 0..random.u8(..3) {
            if random.u8(..4) == 0 {
                bench.keep_moment();
            }
            meddle(bench, random);
            expect_something(bench, random);
        }
        seen.push((bench.now(), pins(bench)));
    }
    seen
}

fn expect_something(bench: &mut Bench, random: &mut Rng) {
    let part = random.choice(&bench.layout().parts).unwrap().name.clone();
    let pixel = Sight::Pixel { screen: part.clone(), x: random.usize(..320), y: random.usize(..240) };
    for sight in
        [pixel, Sight::Serial { terminal: part }, Sight::Led, Sight::Digits, Sight::Matrix, Sight::Tone]
    {
        // Each system lacks some of these.
        _ = random.bool().then(|| bench.expect(sight));
    }
}

fn repeats_itself(system: &str, seed: u64) {
    let mut bench = benchtop::load(&Request { project: system.into(), ..Request::default() }).bench.unwrap();
    let (mut random, switched_off) = (Rng::with_seed(seed), bench.snapshot());
    bench.keep_history(KEEP, Tape::default()).unwrap();
    let mut seen = play(&mut bench, &mut random, PLAYED);

    // Back, and on in another way.
    seen.truncate(seen.len() * 2 / 3);
    let (fork, _) = *seen.last().unwrap();
    bench.seek(fork).unwrap();
    assert!(bench.is_in_the_past());
    bench.take_over();
    seen.extend(play(&mut bench, &mut random, PLAYED));

    let mut shuffled = seen.clone();
    random.shuffle(&mut shuffled);
    for (time, wanted) in shuffled {
        bench.seek(time).unwrap();
        assert!(pins(&mut bench) == wanted, "{system} differs after a rewind to {time} ps");
    }

    let (script, expected, tape) = (bench.script().unwrap(), bench.expected(), bench.take_tape().unwrap());
    bench.restore(&switched_off);
    assert!(bench.keep_history(KEEP, tape).unwrap().is_empty());
    for &(time, wanted) in &seen {
        bench.run_for(time - bench.now()).unwrap();
        assert!(pins(&mut bench) == wanted, "{system} differs in a replay at {time} ps");
    }
    assert!(expected.len() > 5 && bench.expected() == expected);

    let (mut sources, end) = (Sources::default(), (bench.now(), bench.inputs(), bench.screenshot()));
    let file = sources.add("check.toml", script.as_bytes());
    bench.take_tape();
    bench.restore(&switched_off);
    let outcome = Script::parse(&sources, file, &mut |_| Err(String::new())).unwrap().run(&mut bench);
    assert!(matches!(outcome, Outcome::Passed), "{outcome:?} of {script}");
    assert!((bench.now(), bench.inputs(), bench.screenshot()) == end, "{script}");
}

#[test]
fn tetris() {
    repeats_itself("tetris", 1);
}

#[test]
fn automata() {
    repeats_itself("automata", 2);
}

#[test]
fn tic_tac_jello() {
    repeats_itself("tic-tac-jello", 3);
}

#[test]
fn space_impact() {
    repeats_itself("space-impact", 4);
}

#[test]
fn life() {
    repeats_itself("life", 5);
}
