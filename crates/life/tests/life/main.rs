//! The firmware on the virtual board, and the panel on that board's serial port.

mod drawing;
mod panel;
mod patterns;
mod protocol;
mod rules;

use std::collections::BTreeSet;

use bench::{Bench, Board, MS, Rig, Terminal, Time};
use benchtop_life::{LIBRARY, Virtual};

/// Column and row.
type Cells = BTreeSet<(usize, usize)>;

const SIZES: [(usize, usize); 6] = [(4, 3), (8, 6), (16, 12), (32, 24), (64, 48), (80, 60)];

/// The board, worked through its pins alone.
struct Life(Bench);

impl Life {
    fn new() -> Life {
        let mut diagnostics = Vec::new();
        let bench =
            Bench::with_firmware(Virtual::default(), Board::pic32(), Rig::default(), &mut diagnostics);
        assert!(diagnostics.is_empty(), "{diagnostics:?}");
        Life(bench.unwrap())
    }

    /// Paused, with these cells.
    fn with(size: (usize, usize), cells: &Cells) -> Life {
        let mut life = Life::new();
        life.ask(format!("g 4 3\nw0\ng {} {}\n{}", size.0, size.1, setting(cells)));
        life
    }

    fn terminal<R>(&mut self, work: impl FnOnce(&mut bench::Console, Time) -> R) -> R {
        let (part, _) = self.0.part::<Terminal>().unwrap();
        self.0.use_terminal(part, work).unwrap().unwrap()
    }

    fn wait(&mut self, time: Time) {
        self.0.run_for(time).unwrap();
    }

    /// Sends at full rate, and gives all that comes back until the line falls silent.
    fn ask(&mut self, bytes: impl AsRef<[u8]>) -> String {
        self.terminal(|terminal, _| terminal.send(bytes.as_ref()));
        let mut answer = Vec::new();
        loop {
            let was_sending = self.terminal(|terminal, _| terminal.sent_at().is_some());
            self.wait(3 * MS);
            match self.terminal(|terminal, _| terminal.read()) {
                more if more.is_empty() && !was_sending => return String::from_utf8(answer).unwrap(),
                more => answer.extend(more),
            }
        }
    }

    fn signal(&mut self, name: &str) -> u64 {
        self.0.signal(name).unwrap().word(0)
    }

    /// The cells that have red in them on the TFT.
    fn shown(&mut self) -> Cells {
        let size = (self.signal("width") as usize, self.signal("height") as usize);
        let (frame, pitch) = (self.0.frame().unwrap(), 320 / size.0);
        // The timer's digits may hide most of a small cell.
        let is_red =
            |(x, y), (across, down)| frame.pixel(x * pitch + across, y * pitch + down) == Some([255, 0, 0]);
        all(size).filter(|&cell| all((pitch, pitch)).any(|pixel| is_red(cell, pixel))).collect()
    }
}

fn all((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn soup(size: (usize, usize), percent: u32, seed: u64) -> Cells {
    let mut random = fastrand::Rng::with_seed(seed);
    all(size).filter(|_| random.u32(..100) < percent).collect()
}

/// Its place in the library.
fn preset(name: &str) -> usize {
    LIBRARY.iter().position(|preset| preset.name == name).unwrap()
}

fn setting(cells: &Cells) -> String {
    cells.iter().map(|(x, y)| format!("c,{x},{y},1\n")).collect()
}

/// What `w0` must answer.
fn listing(cells: &Cells) -> String {
    let lines = all((80, 60)).filter(|cell| cells.contains(cell)).map(|(x, y)| format!("{x} {y}\n"));
    lines.collect::<String>() + "\n"
}

/// The rule as a book states it.
fn naive_step(cells: &Cells, size: (usize, usize), wrap: bool) -> Cells {
    let (width, height) = (size.0 as isize, size.1 as isize);
    let lives = |&(x, y): &(usize, usize)| {
        let mut neighbours = 0;
        for (across, down) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            let (x, y) = (x as isize + across, y as isize + down);
            let (x, y) = if wrap { (x.rem_euclid(width), y.rem_euclid(height)) } else { (x, y) };
            neighbours += usize::from(x >= 0 && y >= 0 && cells.contains(&(x as usize, y as usize)));
        }
        neighbours == 3 || neighbours == 2 && cells.contains(&(x, y))
    };
    all(size).filter(lives).collect()
}
