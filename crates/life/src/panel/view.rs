//! What a person sees of the panel. The page's end of this is web/life/view.js.

use std::sync::LazyLock;

use life_firmware::{Grid, Size};
use serde::Serialize;

use super::Panel;
use crate::{Format, LIBRARY, Pattern};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    pub exited: bool,
    /// Whether the board has stopped answering.
    pub deaf: bool,
    pub led: bool,
    pub fast: bool,
    pub paused: bool,
    /// None until the board has answered.
    pub counts: Option<Counts>,
    /// Recent populations, the oldest first.
    pub history: Vec<usize>,
    /// Whether changes are still on their way to the board.
    pub sending: bool,
    pub editing: bool,
    /// The editor's rows, with `O` for a live cell and `.` for a dead one. None until they have been read.
    pub rows: Option<Vec<String>>,
    pub held: Option<Pattern>,
    pub preset: Option<usize>,
    pub can_undo: bool,
    pub export: Option<(Format, String)>,
    pub refusal: Option<String>,
    pub choices: &'static Choices,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Counts {
    pub generation: u64,
    pub population: usize,
    pub width: usize,
    pub height: usize,
    pub wrap: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Choices {
    sizes: [(usize, usize); 6],
    /// The name, description and cells of each.
    presets: Vec<(&'static str, &'static str, Pattern)>,
}

static CHOICES: LazyLock<Choices> = LazyLock::new(|| Choices {
    sizes: Size::ALL.map(|size| (size.width(), size.height())),
    presets: LIBRARY.iter().map(|preset| (preset.name, preset.about, preset.pattern())).collect(),
});

impl Panel {
    pub fn view(&self) -> View {
        let (board, editor) = (&self.board, &self.editor);
        let text = |(format, grid): (_, &Grid)| (format, Pattern::new(grid.cells()).write(format));
        View {
            exited: self.exited,
            deaf: self.deaf,
            led: board.led,
            fast: board.fast,
            paused: board.paused,
            counts: board.status.map(|status| Counts {
                generation: status.generation,
                population: status.population,
                width: status.size.width(),
                height: status.size.height(),
                wrap: status.wrap,
            }),
            history: self.history.iter().map(|&(_, population)| population).collect(),
            sending: self.line.backlog() > super::POLL_EVERY,
            editing: editor.is_open,
            rows: self.grid().map(rows),
            held: editor.held.as_ref().map(|(pattern, _)| pattern.clone()),
            preset: editor.held.as_ref().and_then(|&(_, preset)| preset),
            can_undo: editor.undo.iter().any(|old| Some(old) != self.grid()),
            export: editor.export.zip(self.grid()).map(text),
            refusal: editor.refusal.clone(),
            choices: &CHOICES,
        }
    }
}

fn rows(grid: &Grid) -> Vec<String> {
    let row = |y| (0..grid.size().width()).map(|x| if grid.get(x, y) { 'O' } else { '.' }).collect();
    (0..grid.size().height()).map(row).collect()
}
