//! The cellular automata game against a model of its rules. Only its switches and buttons are worked, and only its
//! matrix, digits and LEDs are read.

use std::array::from_fn;

use bench::{Bench, MS, PartView, Time, US};
use benchtop::{Request, load};
use fastrand::Rng;
use project::{Options, Param};

const STEP_BUTTONS: [&str; 4] = ["btnU", "btnL", "btnR", "btnD"];
const BOUNCE: Time = 3 * MS;
/// Long enough for the bounce and the debouncer.
const SHORTEST_PRESS: Time = 10 * MS;
/// Until the eye has forgotten a column that went dark.
const AFTERGLOW: Time = 42 * MS;

/// From the top left.
type Grid = [[bool; 8]; 8];

#[derive(Default)]
struct Model {
    id: u32,
    typed: u16,
    words: [u16; 4],
    /// The grid and the score.
    game: Option<(Grid, u32)>,
}

impl Model {
    fn rule(&self) -> u32 {
        self.id % 32768 * 2
    }

    fn group(&self, row: usize, column: usize) -> usize {
        let digits = format!("{:04}", self.id % 10_000).into_bytes();
        let tile =
            ["43/12", "12/34", "23/14", "34/21"][usize::from(digits[row / 4 * 2 + column / 4] - b'0') % 4];
        usize::from(tile.as_bytes()[row % 2 * 3 + column % 2] - b'0')
    }

    fn entered(&self) -> Grid {
        from_fn(|row| from_fn(|column| self.words[3 - row / 2] & 0x8000 >> (row % 2 * 8 + column) != 0))
    }

    fn is_over(&self) -> bool {
        self.game.is_some_and(|(grid, _)| grid == Grid::default())
    }

    fn stepped(&self, old: Grid, group: usize) -> Grid {
        let at = |row: usize, column: usize| u32::from(old[row % 8][column % 8]);
        let index = |r, c| 8 * at(r + 7, c) + 4 * at(r, c + 7) + 2 * at(r, c + 1) + at(r + 1, c);
        from_fn(|r| {
            from_fn(
                |c| if self.group(r, c) == group { self.rule() >> index(r, c) & 1 != 0 } else { old[r][c] },
            )
        })
    }

    fn press(&mut self, button: &str, switches: u16) {
        let group = STEP_BUTTONS.iter().position(|&step| step == button).map(|index| index + 1);
        match (self.game, group) {
            (_, None) => self.game = Some((self.entered(), 0)),
            (Some(_), _) if self.is_over() => {}
            (Some((grid, score)), Some(group)) => self.game = Some((self.stepped(grid, group), score + 1)),
            (None, Some(2)) => {
                let shift = 4 * (switches >> 4 & 3);
                self.typed = self.typed & !(0xf << shift) | (switches & 0xf) << shift;
            }
            (None, Some(3)) => self.words[usize::from(switches >> 14)] = self.typed,
            (None, Some(_)) => {}
        }
    }
}

/// The board and the model, side by side.
struct Player {
    bench: Bench,
    model: Model,
    switches: u16,
    random: Rng,
}

impl Player {
    fn new(id: u32, seed: u64) -> Player {
        let options =
            Options { params: vec![Param::new("STUDENT_ID", &id.to_string())], ..Options::default() };
        let loaded = load(&Request { project: "automata".into(), options });
        assert_eq!(loaded.diagnostics, []);
        let mut bench = loaded.bench.unwrap();
        bench.set_bounce(BOUNCE);
        Player { bench, model: Model { id, ..Model::default() }, switches: 0, random: Rng::with_seed(seed) }
    }

    fn wait(&mut self, time: Time) {
        self.bench.run_for(time).unwrap();
    }

    /// Each change comes at another point of the scans and the millisecond.
    fn work(&mut self, button: &str, level: u64) {
        self.bench.set(button, level).unwrap();
        if level == 1 {
            self.model.press(button, self.switches);
        }
        let extra = self.random.u64(..2 * MS);
        self.wait(SHORTEST_PRESS + extra);
    }

    fn press(&mut self, button: &str) {
        self.work(button, 1);
        self.work(button, 0);
    }

    fn flip(&mut self, switches: u16) {
        self.switches = switches;
        self.bench.set("sw", switches.into()).unwrap();
    }

    fn reset(&mut self) {
        self.work("btnC", 1);
        let time = self.random.u64(1000 * MS..1020 * MS);
        self.wait(time);
        self.work("btnC", 0);
        self.model = Model { id: self.model.id, ..Model::default() };
    }

    /// In any order, and with the unused switches anywhere.
    fn enter(&mut self, grid: u64) {
        let mut order = [0, 1, 2, 3];
        self.random.shuffle(&mut order);
        for word in order {
            self.random.shuffle(&mut order);
            for place in order {
                let (digit, unused) =
                    ((grid >> (16 * word + 4 * place)) as u16 & 0xf, self.random.u16(..) & 0x3fc0);
                self.flip(word << 14 | unused | place << 4 | digit);
                self.press("btnL");
            }
            self.press("btnR");
        }
    }

    fn digits(&self) -> String {
        self.bench.digits().unwrap().to_string().to_uppercase()
    }

    #[track_caller]
    fn compare(&mut self) {
        self.wait(AFTERGLOW);
        let (grid, digits) = match self.model.game {
            Some((grid, score)) => (grid, format!("{score:04}")),
            None => (self.model.entered(), format!("{:04X}", self.model.typed)),
        };
        let place = format!("ID {} at {} ms", self.model.id, self.bench.now() / MS);
        assert_eq!(self.bench.matrix().unwrap(), grid.map(|row| row.map(u8::from)), "{place}");
        assert_eq!(
            self.bench.leds(),
            u64::from(self.model.words[usize::from(self.switches >> 14)]),
            "{place}"
        );
        for _ in 0..if self.model.is_over() { 26 } else { 0 } {
            if self.digits().contains(' ') {
                self.wait(10 * MS);
            }
        }
        assert_eq!(self.digits(), digits, "{place}");
    }

    /// One cell, which has no lit neighbour and so goes out at its group's press.
    fn win_at_once(&mut self) {
        self.flip(1);
        for button in ["btnL", "btnR", "btnC", STEP_BUTTONS[self.model.group(7, 7) - 1]] {
            self.press(button);
        }
        assert!(self.model.is_over());
    }
}

#[test]
fn the_model_gives_the_assignments_examples() {
    assert_eq!(Model { id: 21_500_000, ..Model::default() }.rule(), 8384);
    let model = Model { id: 21_001_234, ..Model::default() };
    let rows: [String; 8] =
        from_fn(|row| (0..8).map(|column| model.group(row, column).to_string()).collect());
    assert_eq!(rows.join(" "), "12122323 34341414 12122323 34341414 34344343 21211212 34344343 21211212");
}

#[test]
fn random_games_agree_with_the_model() {
    let mut random = Rng::with_seed(223);
    let ids = [21_001_234, 7, u32::MAX].into_iter().chain([(); 9].map(|()| random.u32(..100_000_000)));
    for (seed, id) in (0..).zip(ids) {
        let mut player = Player::new(id, seed);
        player.enter(random.u64(..));
        player.compare();
        player.press("btnC");
        for _ in 0..14 {
            player.flip(random.u16(..));
            player.press(if random.u8(..12) == 0 { "btnC" } else { STEP_BUTTONS[random.usize(..4)] });
            player.compare();
        }
    }
}

#[test]
fn restart_and_reset_work_at_any_moment() {
    // In entry, in a game, with a button held, and after a game with the score lit and dark.
    let moments: [fn(&mut Player); 5] = [
        |_| {},
        |player| ["btnC", "btnU", "btnD"].into_iter().for_each(|button| player.press(button)),
        |player| {
            player.press("btnC");
            player.work("btnR", 1);
        },
        |player| player.win_at_once(),
        |player| {
            player.win_at_once();
            player.wait(300 * MS);
            assert_eq!(player.digits(), "    ");
        },
    ];
    for (seed, reach) in (0..).zip(moments) {
        let mut player = Player::new(21_001_234, seed);
        if seed < 3 {
            player.enter(0x0066_ffff_7e3c_1800);
        }
        reach(&mut player);
        let moment = player.bench.snapshot();
        player.press("btnC");
        player.compare();
        player.press("btnL");
        player.compare();

        player.bench.restore(&moment);
        player.reset();
        player.compare();
        player.work("btnR", 0);
        player.win_at_once();
        player.compare();
    }
}

#[test]
fn the_score_blinks_a_quarter_of_a_second_on_and_as_long_off() {
    const LOOK_EVERY: Time = 100 * US;
    let mut player = Player::new(21_500_000, 0);
    player.win_at_once();
    // The eye's afterglow would lengthen the time on, so this reads the display's anodes.
    let (mut was_lit, mut changes) = (true, Vec::new());
    while changes.len() < 5 {
        assert!(player.bench.now() < 2000 * MS, "it changed only at {changes:?}");
        player.wait(LOOK_EVERY);
        let is_lit = !player.bench.signal("an_n").unwrap().is_ones();
        if is_lit != was_lit {
            changes.push(player.bench.now());
        }
        was_lit = is_lit;
    }
    assert_eq!(Vec::from_iter(changes.windows(2).map(|pair| pair[1] - pair[0])), [250 * MS; 4]);
}

#[test]
fn the_matrix_is_bright_where_it_is_lit_and_has_no_ghosts() {
    let mut player = Player::new(21_500_000, 0);
    player.enter(0xaa55_f00f_8001_c3a5);
    player.wait(AFTERGLOW);
    let Some(PartView::Matrix { leds }) = player.bench.view().pop() else { panic!("no matrix") };
    for (&[red, green, blue], &lit) in leds.iter().zip(player.model.entered().as_flattened()) {
        assert!(if lit { red > 0.9 } else { red == 0.0 } && green + blue == 0.0, "{leds:?}");
    }
}
