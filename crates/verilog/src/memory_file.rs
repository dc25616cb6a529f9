//! The text of a file for `$readmemh` or `$readmemb`.

use source::codes::verilog::{BAD_MEMORY_FILE, MEMORY_FILE_SIZE};
use source::limits::{MEMORY_FILE_RUNS, STORAGE, exceeded};
use source::{Diagnostic, FileId, Span};

/// Where a file's words go. Positions count words from the start of the array that is loaded.
pub struct Layout {
    pub radix: u32,
    pub width: u32,
    /// The address of position 0, and how many words each address holds.
    pub addresses: (i64, i64),
    pub first: i64,
    pub last: i64,
}

/// Runs of words in the order of the file, each with the position of its first, and at most one warning.
type Image = (Vec<(i64, Vec<u64>)>, Option<Diagnostic>);

/// The words of a file with their offsets, without its comments.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
            if let Some(comment) = rest.strip_prefix("//") {
                rest = comment.split_once('\n').unwrap_or_default().1;
            } else if let Some(comment) = rest.strip_prefix("/*") {
                rest = comment.split_once("*/").unwrap_or_default().1;
            } else {
                let offset = text.len() - rest.len();
                let length = rest.bytes().skip(1).take_while(|&byte| byte > b' ' && byte != b'/').count() + 1;
                let word;
                (word, rest) = rest.split_at_checked(length)?;
                return Some((offset, word.trim_end()));
            }
        }
    })
}

impl Layout {
    pub fn read(&self, file: FileId, text: &str) -> Result<Image, Diagnostic> {
        let (mut runs, mut warning): Image = (Vec::new(), None);
        let (mut position, mut in_run, mut stored) = (self.first, false, 0);
        let (step, room) =
            if self.last < self.first { (-1, self.last..=self.first) } else { (1, self.first..=self.last) };
        let mut value = vec![0; self.width.div_ceil(64) as usize];
        let last_address = text.rfind('@').unwrap_or(0);
        for (offset, word) in words(text) {
            let span = Span::new(file, offset..offset + word.len());
            if let Some(address) = word.strip_prefix('@') {
                let address = u32::from_str_radix(&address.replace('_', ""), 16).map_err(|_| {
                    BAD_MEMORY_FILE
                        .at(span, "this is not an address")
                        .help("write `@` and hexadecimal digits")
                })?;
                let next = (i64::from(address) - self.addresses.0) * self.addresses.1;
                (position, in_run) = (next, in_run && next == position);
                continue;
            }
            // A word that is dropped is only checked, which must not take longer if the memory is wide.
            let kept = if room.contains(&position) { &mut value[..] } else { &mut [] };
            let fits = self.digits(word, kept).ok_or_else(|| self.not_a_number(word, span))?;
            if !room.contains(&position) {
                let fault =
                    || MEMORY_FILE_SIZE.at(span, "this word lies past the end of the memory, and is dropped");
                warning.get_or_insert_with(|| fault().help("make the memory larger, or the file shorter"));
                in_run = false;
                // Only an address could lead back into the memory.
                if offset > last_address && (position - self.last).signum() == step {
                    break;
                }
            } else {
                if !fits {
                    let fault =
                        || MEMORY_FILE_SIZE.at(span, "this word is wider than the memory, and is cut");
                    warning
                        .get_or_insert_with(|| fault().help("a file of 0s and 1s is read with `$readmemb`"));
                }
                match runs.last_mut().filter(|_| in_run) {
                    Some((_, data)) => data.extend(&value),

                    None => runs.push((position, value.clone())),
                }
                in_run = true;
                // Addresses may go back, so the memory's size is no bound.
                stored += value.len() as u64;
                if runs.len() > MEMORY_FILE_RUNS {
                    return Err(exceeded(span, "the address jumps too often", MEMORY_FILE_RUNS));
                } else if stored > STORAGE {
                    return Err(exceeded(span, "this file sets too many words of 64 bits", STORAGE));
                }
            }
            position += step;
        }
        Ok((runs, warning))
    }

    /// Reads a word into `value`, and says whether all of it fits. `None` if it is not a number.
    fn digits(&self, word: &str, value: &mut [u64]) -> Option<bool> {
        value.fill(0);
        let mut fits = true;
        let lows = (0u64..).step_by(self.radix.ilog2() as usize);
        for (letter, low) in word.chars().rev().filter(|&letter| letter != '_').zip(lows) {
            let digit = if matches!(letter, 'x' | 'X' | 'z' | 'Z' | '?') {
                0
            } else {
                letter.to_digit(self.radix)?
            };
            fits &= digit == 0 || low + u64::from(digit.ilog2()) < self.width.into();
            if let Some(part) = value.get_mut(low as usize / 64) {
                *part |= u64::from(digit) << (low % 64);
            }
        }
        Some(fits)
    }

    fn not_a_number(&self, word: &str, span: Span) -> Diagnostic {
        let help = match self.radix {
            2 if word.chars().all(|letter| letter.is_ascii_hexdigit()) => {
                "hexadecimal is read with `$readmemh`"
            }
            _ => "the file holds only digits, with spaces or new lines between the words",
        };
        BAD_MEMORY_FILE.at(span, format!("`{word:.40}` is not a number in base {}", self.radix)).help(help)
    }
}
