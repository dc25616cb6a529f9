//! One picture, kept as the levels of the colour pins.

use std::sync::Arc;

/// Of a pixel in 5-6-5 bits.
pub(crate) fn swap_red_and_blue(pixel: u16) -> u16 {
    pixel << 11 | pixel & 0x07e0 | pixel >> 11
}

/// A clone shares the pixels.
#[derive(Clone)]
pub struct Frame {
    /// Every line from one vsync pulse to the next.
    pub(crate) lines: Arc<Vec<u16>>,
    /// The line that is the picture's top row.
    pub(crate) top: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) depths: [u32; 3],
    /// For each pixel, the bits of its colours that lie below those 16. It is empty if there are none.
    pub(crate) low: Arc<Vec<u16>>,
    pub(crate) low_depths: [u32; 3],
}

impl Frame {
    /// From its pixels, row by row, which have `depths` bits of red, green and blue.
    pub(crate) fn new(width: usize, depths: [u32; 3], pixels: Vec<u16>) -> Frame {
        Frame {
            height: pixels.len() / width,
            lines: Arc::new(pixels),
            top: 0,
            width,
            depths,
            low: Arc::default(),
            low_depths: [0; 3],
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the picture has stayed as it was since `other`. This compares no pixels: a monitor keeps its frame
    /// for as long as new ones equal it.
    pub fn same_as(&self, other: &Frame) -> bool {
        Arc::ptr_eq(&self.lines, &other.lines)
    }

    /// The pixels, row by row: red in the highest bits, then green, then blue.
    pub fn raw(&self) -> &[u16] {
        &self.lines[self.top * self.width..][..self.height * self.width]
    }

    /// How many bits red, green and blue have.
    pub fn depths(&self) -> [u32; 3] {
        self.depths
    }

    pub fn pixel(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        (x < self.width && y < self.height).then(|| self.colour_at(y * self.width + x))
    }

    /// Three bytes a pixel, row by row.
    pub fn rgb(&self) -> Vec<u8> {
        if !self.low.is_empty() {
            return (0..self.low.len()).flat_map(|index| self.colour_at(index)).collect();
        }
        let colours = 1u32 << self.depths.iter().sum::<u32>();
        let palette: Vec<_> = (0..colours).map(|raw| self.colour(raw as u16, 0)).collect();
        self.raw().iter().map(|&raw| palette[usize::from(raw)]).collect::<Vec<_>>().into_flattened()
    }

    fn colour_at(&self, index: usize) -> [u8; 3] {
        self.colour(self.raw()[index], self.low.get(index).copied().unwrap_or(0))
    }

    /// A full channel is 255 at any depth.
    fn colour(&self, raw: u16, low: u16) -> [u8; 3] {
        let field = |bits: u16, depths: [u32; 3], channel: usize| {
            u32::from(bits) >> depths[channel + 1..].iter().sum::<u32>() & ((1 << depths[channel]) - 1)
        };
        std::array::from_fn(|channel| {
            let below = self.low_depths[channel];
            let level = field(raw, self.depths, channel) << below | field(low, self.low_depths, channel);
            let full = (1 << (self.depths[channel] + below)) - 1;
            ((level * 255 + full / 2) / full.max(1)) as u8
        })
    }
}
