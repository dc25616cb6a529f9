//! What constraints, project files and `benchtop.toml` are made of.

use source::Span;

/// A piece of a file, with quotes and escapes removed.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Word {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }
}
