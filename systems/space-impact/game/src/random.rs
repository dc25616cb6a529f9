//! The game's dice.

/// Xorshift. Every game starts from the same seed, and the player's own doings make the difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    pub const START: Random = Random(0x5ace_1997);

    /// From 0 to just under `limit`.
    pub fn below(&mut self, limit: u8) -> i32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (((self.0 >> 24) * u32::from(limit)) >> 8) as i32
    }
}
