//! What a person can do at the panel. The page's end of this is web/life/view.js.

use serde::Deserialize;

use crate::Format;

/// Those that need the board's cells open the editor.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    Led {
        on: bool,
    },
    Wrap {
        on: bool,
    },
    Fast {
        on: bool,
    },
    Size {
        width: usize,
        height: usize,
    },
    /// Opening the editor pauses the game, and closing it resumes.
    Grid {
        open: bool,
    },
    Exit,
    /// Brings the panel back after `Exit`.
    Return,
    Step {
        count: u16,
    },
    Clear,
    Soup,
    /// Takes up one of the library's patterns, or else the pencil.
    Pick {
        preset: Option<usize>,
    },
    /// Takes up the pattern in this text.
    Import {
        text: String,
    },
    /// Shows the grid as text from now on, or no longer.
    Export {
        format: Option<Format>,
    },
    /// With the pencil, flips the cell. With a pattern, puts its bottom left corner there.
    Click {
        x: usize,
        y: usize,
    },
    /// Makes all cells from the pencil's last place to here like the one that it flipped.
    Drag {
        x: usize,
        y: usize,
    },
    /// Starts again with the pattern in hand alone, in the middle of a grid that is large enough.
    Load,
    Turn,
    Mirror,
    Undo,
}
