//! The control panel. It has no clock and no port of its own: bytes and the time go in, and bytes come out.

mod action;
mod editor;
mod line;
mod replica;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

pub use action::Action;
use editor::Editor;
use life_firmware::Command;
use line::{Answer, Asker, Line};
pub use line::{Guest, Traffic};
use replica::Replica;
pub use view::View;

const POLL_EVERY: Duration = Duration::from_millis(100);
/// The populations that the graph shows.
const HISTORY: usize = 150;
/// Guests are made to wait beyond these, which keeps the firmware's queue from overflowing.
const MOST_GUEST_BACKLOG: Duration = Duration::from_millis(100);
const MOST_ANSWERS_OWED: usize = 16;

#[derive(Default)]
pub struct Panel {
    line: Line,
    board: Replica,
    editor: Editor,
    /// After Exit it says nothing more, but still serves its guests.
    exited: bool,
    /// Whether the last question went unanswered.
    deaf: bool,
    /// Only the newest question's answer counts.
    question: Option<Question>,
    questions: u64,
    poll_at: Duration,
    /// Generations and their populations.
    history: VecDeque<(u64, usize)>,
}

/// What a panel has made of the traffic so far, without what the person has in hand.
#[derive(Clone, Default)]
pub struct Knowledge {
    line: Line,
    board: Replica,
    history: VecDeque<(u64, usize)>,
}

struct Question {
    /// Those listed so far, if the cells were asked for.
    cells: Option<Vec<(usize, usize)>>,
    /// The commands that were sent after it.
    since: Vec<Command>,
}

impl Panel {
    /// `seed` chooses its random soups.
    pub fn new(seed: u64) -> Panel {
        Panel { editor: Editor { seed, ..Editor::default() }, ..Panel::default() }
    }

    /// Takes what the board has sent up to `now`, and gives all that has to be passed on. Call it often.
    pub fn exchange(&mut self, now: Duration, from_board: &[u8]) -> Traffic {
        self.line.now = now;
        for &byte in from_board {
            match self.line.hear(byte) {
                Some((question, answer)) if question == self.questions => self.learn(answer),
                _ => {}
            }
        }
        if self.line.give_up() {
            self.deaf |= self.question.take().is_some();
        }
        if !self.exited && self.question.is_none() && now >= self.poll_at {
            self.ask(self.editor.is_open && self.board.grid.is_none());
        }
        std::mem::take(&mut self.line.traffic)
    }

    pub fn knowledge(&self) -> Knowledge {
        Knowledge { line: self.line.clone(), board: self.board.clone(), history: self.history.clone() }
    }

    /// Follows a board that has been taken to another time. The answers that were owed then are passed over.
    pub fn recall(&mut self, knowledge: Knowledge) {
        Knowledge { line: self.line, board: self.board, history: self.history } = knowledge;
        (self.question, self.deaf, self.poll_at) = (None, false, Duration::ZERO);
        self.editor.is_open &= self.board.paused;
        self.editor.stroke = None;
        self.editor.undo.clear();
    }

    /// Passes a guest's commands on to the board.
    pub fn relay(&mut self, guest: Guest, bytes: &[u8]) {
        for &byte in bytes {
            let Some(line) = self.line.type_in(guest, byte) else { continue };
            self.line.send(&line, Asker::Guest);
            if let Ok(command) = Command::parse(&line) {
                self.follow(command);
            }
        }
    }

    /// Whether a guest that can wait should.
    pub fn is_congested(&self) -> bool {
        self.line.backlog() > MOST_GUEST_BACKLOG || self.line.answers_owed() > MOST_ANSWERS_OWED
    }

    fn send(&mut self, command: Command) {
        self.line.send(command.to_string().as_bytes(), Asker::Panel(self.questions));
        self.follow(command);
    }

    fn follow(&mut self, command: Command) {
        self.board.follow(command);
        self.editor.is_open &= self.board.paused;
        if let Some(question) = &mut self.question {
            question.since.push(command);
        }
        self.note_population();
    }

    /// The status comes after the cells, so it tells the size of their grid and that the list is complete.
    fn ask(&mut self, with_cells: bool) {
        (self.question, self.questions) = (None, self.questions + 1);
        if with_cells {
            self.send(Command::Pause);
        }
        self.send(Command::Status);
        self.question = Some(Question { cells: with_cells.then(Vec::new), since: Vec::new() });
        self.poll_at = self.line.now + POLL_EVERY;
    }

    fn learn(&mut self, answer: Answer) {
        match (answer, &mut self.question) {
            (Answer::Cell(x, y), Some(Question { cells: Some(cells), .. })) => cells.push((x, y)),
            (Answer::Cell(..), _) => {}
            (Answer::Status(status), question) => {
                let Some(Question { cells, since }) = question.take() else { return };
                self.board.correct(status, cells, &since);
                self.deaf = false;
                self.note_population();
            }
        }
    }

    fn note_population(&mut self) {
        let Some(status) = self.board.status else { return };
        while self.history.pop_back_if(|(generation, _)| *generation >= status.generation).is_some() {}
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back((status.generation, status.population));
    }
}
