//! A hand of the page's own, which works the switches and buttons to enter a widget's drawing.

use bench::{Move, Time, Travel};
use serde::Serialize;

use super::design::Design;
use super::hands::Hands;
use super::station::TabId;

/// Who holds its buttons. No tab gets this number.
const HOLDER: TabId = TabId::MAX;

pub struct Routine {
    widget: usize,
    moves: Vec<Move>,
    done: usize,
    /// When the design had seen all of the last move. A level may have to wait for the one before it to last.
    seen_at: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Progress {
    /// An index into the layout's widgets.
    widget: usize,
    done: usize,
    of: usize,
}

impl Routine {
    pub fn new(widget: usize, moves: Vec<Move>) -> Routine {
        Routine { widget, moves, done: 0, seen_at: None }
    }

    pub fn progress(&self) -> Progress {
        Progress { widget: self.widget, done: self.done, of: self.moves.len() }
    }

    /// Makes the next move if its time has come. False once the last is over.
    pub fn go_on(&mut self, design: &mut Design, hands: &mut Hands) -> bool {
        let wait = self.moves[..self.done].last().map_or(0, |last| last.wait);
        if self.seen_at.is_some_and(|seen_at| design.now() - seen_at >= wait) {
            let Some(next) = self.moves.get(self.done) else { return false };
            for (input, on) in next.changes.iter().cloned() {
                match design.travel(&input) {
                    Some(Travel::Button) => hands.hold(HOLDER, input, on),
                    _ => hands.switch(input, on),
                }
            }
            design.touch(hands.values());
            (self.done, self.seen_at) = (self.done + 1, None);
        }
        self.seen_at = self.seen_at.or((!design.bench().has_waiting_touches()).then(|| design.now()));
        true
    }

    /// Lets go of its buttons. The switches stay as they are.
    pub fn end(self, hands: &mut Hands) {
        hands.watch(HOLDER, false);
    }
}
