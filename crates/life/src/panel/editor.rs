//! Turns a person's actions into commands for the board.

use std::collections::VecDeque;
use std::time::Duration;

use life_firmware::{Command, Grid, Size};

use super::{Action, Panel};
use crate::{Format, LIBRARY, Pattern};

const MOST_UNDO: usize = 100;
/// Filling the largest grid takes four seconds.
const MOST_BACKLOG: Duration = Duration::from_secs(5);
/// The share of a soup's cells that are alive.
const SOUP_PERCENT: u32 = 30;

#[derive(Default)]
pub struct Editor {
    pub is_open: bool,
    /// The pattern that a click places, and where in the library it is from.
    pub held: Option<(Pattern, Option<usize>)>,
    /// Where the pencil is, and whether it makes cells alive.
    pub stroke: Option<((usize, usize), bool)>,
    pub undo: VecDeque<Grid>,
    pub export: Option<Format>,
    /// Why the last action was refused.
    pub refusal: Option<String>,
    pub seed: u64,
}

impl Panel {
    pub fn act(&mut self, action: Action) {
        self.editor.refusal = self.attempt(action).err();
    }

    fn attempt(&mut self, action: Action) -> Result<(), String> {
        let stroke = self.editor.stroke.take();
        match action {
            Action::Return => self.exited = false,
            _ if self.exited => {}
            Action::Exit => {
                self.close();
                self.exited = true;
            }
            Action::Grid { open: false } => self.close(),
            _ if self.line.backlog() > MOST_BACKLOG => {
                return Err("The serial line is still busy with earlier changes.".into());
            }
            Action::Led { on } => self.send(Command::Led(on)),
            Action::Wrap { on } => self.send(Command::Wrap(on)),
            Action::Fast { on } => self.send(Command::Fast(on)),
            Action::Size { width, height } => {
                self.wipe(Size::new(width, height).ok_or("The board has no grid of that size.")?);
            }
            Action::Grid { open: true } => self.open(),
            Action::Step { count } => {
                self.open();
                self.remember();
                self.send(Command::Step(count));
            }
            Action::Clear | Action::Soup => {
                let size = self.board.status.ok_or("The board has not answered yet.")?.size;
                self.open();
                self.wipe(size);
                if matches!(action, Action::Soup) {
                    self.pour_soup(size);
                }
            }
            Action::Pick { preset: None } => self.editor.held = None,
            Action::Pick { preset: Some(index) } => {
                self.hold(LIBRARY.get(index).ok_or("There is no such preset.")?.pattern(), Some(index))?;
            }
            Action::Import { text } => self.hold(Pattern::parse(&text)?, None)?,
            Action::Export { format } => self.editor.export = format,
            Action::Click { x, y } => self.click(x, y)?,
            Action::Drag { x, y } => self.drag(stroke, (x, y)),
            Action::Load => self.load()?,
            Action::Turn => self.editor.held.iter_mut().for_each(|(held, _)| *held = held.turned()),
            Action::Mirror => self.editor.held.iter_mut().for_each(|(held, _)| *held = held.mirrored()),
            Action::Undo => self.undo(),
        }
        Ok(())
    }

    fn open(&mut self) {
        if !self.editor.is_open {
            self.ask(true);
            self.editor.is_open = true;
        }
    }

    fn close(&mut self) {
        if self.board.paused {
            // So that an experiment can be taken back to its start.
            self.remember();
            self.send(Command::Resume);
        }
    }

    pub(super) fn grid(&self) -> Option<&Grid> {
        self.board.grid.as_ref().filter(|_| self.editor.is_open)
    }

    fn remember(&mut self) {
        let Some(grid) = self.grid().cloned() else { return };
        if self.editor.undo.front() != Some(&grid) {
            self.editor.undo.truncate(MOST_UNDO - 1);
            self.editor.undo.push_front(grid);
        }
    }

    fn undo(&mut self) {
        self.open();
        // Until the board's cells have been read, there is no telling which differ.
        let now = self.grid().cloned();
        let Some(old) =
            std::iter::from_fn(|| self.editor.undo.pop_front()).find(|old| Some(old) != now.as_ref())
        else {
            return;
        };
        let extra = now.filter(|now| now.size() == old.size());
        match extra.map(|now| Vec::from_iter(now.cells().filter(|&(x, y)| !old.get(x, y)))) {
            Some(extra) if extra.len() <= old.population() => self.set(extra, false),
            _ => self.send(Command::Resize(old.size())),
        }
        self.set(old.cells(), true);
    }

    fn wipe(&mut self, size: Size) {
        self.remember();
        self.send(Command::Resize(size));
    }

    fn pour_soup(&mut self, size: Size) {
        let mut random = fastrand::Rng::with_seed(self.editor.seed);
        self.editor.seed = random.fork().u64(..);
        let all = (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| (x, y)));
        self.set(all.filter(|_| random.u32(..100) < SOUP_PERCENT), true);
    }

    fn hold(&mut self, pattern: Pattern, preset: Option<usize>) -> Result<(), String> {
        self.open();
        let (width, height) = pattern.size();
        self.editor.held = Some((pattern, preset));
        match self.board.status {
            Some(status) if !status.size.contains(width - 1, height - 1) => Err(format!(
                "This pattern is {width} × {height}, too large for this grid. Load takes a larger one."
            )),
            _ => Ok(()),
        }
    }

    fn load(&mut self) -> Result<(), String> {
        let (Some((pattern, _)), Some(status)) = (self.editor.held.clone(), self.board.status) else {
            return Ok(());
        };
        let (width, height) = pattern.size();
        let holds = |size: &Size| size.width() >= status.size.width() && size.contains(width - 1, height - 1);
        let size = Size::ALL.into_iter().find(holds).ok_or("No grid is so tall. Turn the pattern first.")?;
        self.open();
        self.wipe(size);
        let (left, top) = ((size.width() - width) / 2, (size.height() - height) / 2);
        self.set(pattern.cells().iter().map(|&(x, y)| (left + x, top + y)), true);
        Ok(())
    }

    fn click(&mut self, x: usize, y: usize) -> Result<(), String> {
        let Some(grid) = self.grid().filter(|grid| grid.size().contains(x, y)) else { return Ok(()) };
        let (cells, alive) = match &self.editor.held {
            None => (vec![(x, y)], !grid.get(x, y)),
            Some((pattern, _)) => {
                let (width, height) = pattern.size();
                let refusal =
                    || format!("It does not fit there: it needs {width} cells to the right and {height} up.");
                (pattern.placed(x, y, grid.size()).ok_or_else(refusal)?.collect(), true)
            }
        };
        self.editor.stroke = self.editor.held.is_none().then_some(((x, y), alive));
        self.remember();
        self.set(cells, alive);
        Ok(())
    }

    /// A quick hand skips cells, so this draws the straight line between two places.
    fn drag(&mut self, stroke: Option<((usize, usize), bool)>, to: (usize, usize)) {
        let (Some((from, alive)), Some(grid)) = (stroke, self.grid()) else { return };
        let to = (to.0.min(grid.size().width() - 1), to.1.min(grid.size().height() - 1));
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
        let between = |from, to, step| (from * (steps - step) + to * step + steps / 2) / steps;
        self.set((1..=steps).map(|step| (between(from.0, to.0, step), between(from.1, to.1, step))), alive);
        self.editor.stroke = Some((to, alive));
    }

    /// Sends a command for each of these cells that needs one.
    fn set(&mut self, cells: impl IntoIterator<Item = (usize, usize)>, alive: bool) {
        for (x, y) in cells {
            if self.grid().is_some_and(|grid| grid.size().contains(x, y) && grid.get(x, y) != alive) {
                self.send(Command::Cell { x: x as u8, y: y as u8, alive });
            }
        }
    }
}
