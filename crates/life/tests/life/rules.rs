use bench::{MS, SECOND, US};
use benchtop_life::LIBRARY;
use life_firmware::{Grid, Size};

use crate::{Cells, Life, SIZES, listing, naive_step, preset, soup};

fn grid_of(size: (usize, usize), cells: &Cells) -> Grid {
    let mut grid = Grid::new(Size::new(size.0, size.1).unwrap());
    cells.iter().for_each(|&(x, y)| grid.set(x, y, true));
    grid
}

#[test]
fn the_bit_parallel_step_agrees_with_a_naive_one() {
    for (size, wrap) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
        for seed in 0..(3000 / (size.0 * size.1)).max(4) as u64 {
            let mut cells = soup(size, [15, 35, 60, 90][seed as usize % 4], seed);
            let mut grid = grid_of(size, &cells);
            for generation in 0..8 {
                grid.step(wrap);
                cells = naive_step(&cells, size, wrap);
                assert_eq!(grid, grid_of(size, &cells), "{size:?}, wrap {wrap}, seed {seed}, {generation}");
            }
        }
    }
}

#[test]
fn the_board_agrees_with_it_on_its_serial_port_and_on_its_screen() {
    for (size, wrap) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)]) {
        let mut cells = soup(size, 35, 7);
        let mut life = Life::with(size, &cells);
        (0..5).for_each(|_| cells = naive_step(&cells, size, wrap));
        assert_eq!(
            life.ask(format!("b03{}\nn 5\nw0\n", u8::from(wrap))),
            listing(&cells),
            "{size:?}, {wrap}"
        );
        let status = format!("5 {} {} {} {}\n", cells.len(), size.0, size.1, u8::from(wrap));
        assert_eq!(life.ask("s\n"), status);
        life.wait(200 * MS);
        assert_eq!(life.shown(), cells, "{size:?}, {wrap}");
    }
}

/// Runs a preset, and gives the first generation at which its cells are back, moved by `shift`, with how many more
/// there are then.
fn period(name: &str, shift: (isize, isize)) -> Option<(usize, usize)> {
    let pattern = LIBRARY[preset(name)].pattern();
    let start: Cells = pattern.placed(25, 40, Size::LARGEST).unwrap().collect();
    let moved = |&(x, y): &(usize, usize)| (x.wrapping_add_signed(shift.0), y.wrapping_add_signed(shift.1));
    let mut grid = grid_of((80, 60), &start);
    (1..=150).find_map(|generation| {
        grid.step(true);
        let is_back = start.iter().map(moved).all(|(x, y)| grid.get(x, y));
        is_back.then(|| (generation, grid.population() - start.len()))
    })
}

#[test]
fn the_presets_have_their_known_periods() {
    // A gun comes back with one glider more.
    for (name, shift, wanted) in [
        ("Gosper gun", (0, 0), (30, 5)),
        ("Kok's galaxy", (0, 0), (8, 0)),
        ("Blinker", (0, 0), (2, 0)),
        ("Glider", (1, 1), (4, 0)),
        ("Lightweight spaceship", (2, 0), (4, 0)),
        ("Pulsar", (0, 0), (3, 0)),
        ("Eater", (0, 0), (1, 0)),
        ("Figure eight", (0, 0), (8, 0)),
        ("Pentadecathlon", (0, 0), (15, 0)),
        ("Queen bee shuttle", (0, 0), (30, 0)),
        ("Heavyweight spaceship", (2, 0), (4, 0)),
        ("Copperhead", (0, -1), (10, 0)),
        ("Simkin gun", (0, 0), (120, 5)),
    ] {
        assert_eq!(period(name, shift), Some(wanted), "{name}");
    }
}

#[test]
fn the_other_presets_grow_or_die_as_they_are_said_to() {
    let populations = |name: &str| {
        let pattern = LIBRARY[preset(name)].pattern();
        let mut grid = grid_of((80, 60), &pattern.placed(45, 30, Size::LARGEST).unwrap().collect());
        Vec::from_iter((0..300).map(|_| (grid.population(), grid.step(true)).0))
    };
    assert_eq!(populations("Diehard").iter().position(|&population| population == 0), Some(130));
    for (name, cells) in [("R-pentomino", 5), ("Acorn", 7)] {
        let populations = populations(name);
        assert!(populations[0] == cells && populations[299] > 100, "{name}");
    }
}

#[test]
fn fast_mode_keeps_its_rate_when_drawing_cannot() {
    // These stripes flip every cell in every generation, which takes longer than one to draw.
    let stripes: Cells = crate::all((80, 60)).filter(|(x, _)| x % 4 < 2).collect();
    let mut life = Life::with((80, 60), &stripes);
    life.ask("f1\nw1\n");
    life.wait(SECOND);
    assert_eq!(life.signal("generation"), 60);
}

#[test]
fn the_run_depends_neither_on_how_time_is_cut_nor_on_a_snapshot() {
    let (mut whole, mut random) = (Life::new(), fastrand::Rng::with_seed(1));
    whole.terminal(|terminal, _| terminal.send(b"f1\nn 9\nw0\nb011\nw1\ns\n"));
    whole.wait(20 * MS + 7);
    let snapshot = whole.0.snapshot();
    let outcome = |life: &Life| (life.0.now(), life.0.view(), life.0.frame().unwrap().rgb());
    whole.wait(180 * MS);
    let (wanted, end) = (outcome(&whole), whole.0.now());

    whole.0.restore(&snapshot);
    while whole.0.now() < end {
        whole.wait(random.u64(1..=(100 * US) >> random.clone().u32(..8)).min(end - whole.0.now()));
    }
    assert!(outcome(&whole) == wanted);
}
