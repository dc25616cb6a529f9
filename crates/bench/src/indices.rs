//! The brackets at the end of a name.

use std::ops::Range;

/// Splits `name[3]` into its name and its last index.
pub fn split_index(text: &str) -> Option<(&str, i64)> {
    let (name, index) = text.strip_suffix(']')?.rsplit_once('[')?;
    Some((name, index.trim().parse().ok()?))
}

/// Splits `name[5:4]` into its name and its left and right index. In `name[3]` the two are the same.
pub fn split_bounds(text: &str) -> Option<(&str, [i64; 2])> {
    let (name, bounds) = text.strip_suffix(']')?.rsplit_once('[')?;
    let (left, right) = bounds.split_once(':').unwrap_or((bounds, bounds));
    Some((name, [left.trim().parse().ok()?, right.trim().parse().ok()?]))
}

/// The same for bits that are numbered down to 0.
pub fn split_range(text: &str) -> Option<(&str, Range<u32>)> {
    let (name, bounds) = split_bounds(text)?;
    let [high, low] = bounds.map(|bound| u32::try_from(bound).ok());
    Some((name, low?..high?.checked_add(1)?)).filter(|(_, bits)| !bits.is_empty())
}
