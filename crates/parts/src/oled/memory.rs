//! The SSD1331's picture memory, and the shapes that it can draw there by itself.

pub const WIDTH: usize = 96;
pub const HEIGHT: usize = 64;

/// Two corners as a command gives them: column, row, column, row.
pub type Corners = [u8; 4];

/// Row by row, in 5-6-5 bits.
#[derive(Clone)]
pub struct Memory(Vec<u16>);

/// From three channels of six bits.
pub fn colour([c, b, a]: [u8; 3]) -> u16 {
    u16::from(c >> 1 & 0x1f) << 11 | u16::from(b & 0x3f) << 5 | u16::from(a >> 1 & 0x1f)
}

/// A column has seven bits and a row six.
pub fn point(column: u8, row: u8) -> [usize; 2] {
    [usize::from(column & 0x7f).min(WIDTH - 1), usize::from(row & 0x3f)]
}

fn area([left, top, right, bottom]: Corners) -> impl Iterator<Item = [usize; 2]> {
    let ([left, top], [right, bottom]) = (point(left, top), point(right, bottom));
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
}

impl Memory {
    pub fn new() -> Memory {
        Memory(vec![0; WIDTH * HEIGHT])
    }

    pub fn row(&self, y: usize) -> [u16; WIDTH] {
        self.0.as_chunks().0[y]
    }

    pub fn at(&mut self, [x, y]: [usize; 2]) -> &mut u16 {
        &mut self.0[y * WIDTH + x]
    }

    pub fn line(&mut self, [x0, y0, x1, y1]: Corners, colour: u16) {
        let (from, to) = (point(x0, y0), point(x1, y1));
        let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1);
        for step in 0..=steps {
            let between = |axis: usize| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps;
            *self.at([0, 1].map(between)) = colour;
        }
    }

    pub fn rectangle(&mut self, corners: Corners, outline: u16, fill: Option<u16>) {
        if let Some(fill) = fill {
            area(corners).for_each(|point| *self.at(point) = fill);
        }
        let [left, top, right, bottom] = corners;
        for side in [
            [left, top, right, top],
            [left, bottom, right, bottom],
            [left, top, left, bottom],
            [right, top, right, bottom],
        ] {
            self.line(side, outline);
        }
    }

    /// What would land outside the memory is dropped.
    pub fn copy(&mut self, corners: Corners, to: [usize; 2], invert: bool) {
        let from = point(corners[0], corners[1]);
        let pixels: Vec<_> = area(corners).map(|point| (point, *self.at(point))).collect();
        for (point, colour) in pixels {
            let [x, y] = [0, 1].map(|axis| to[axis] + point[axis] - from[axis]);
            if x < WIDTH && y < HEIGHT {
                *self.at([x, y]) = if invert { !colour } else { colour };
            }
        }
    }

    /// Channels that are at least a quarter lit fall to a quarter of their level.
    pub fn dim(&mut self, corners: Corners) {
        for point in area(corners) {
            let pixel = self.at(point);
            let levels = [*pixel >> 11 << 1, *pixel >> 5, *pixel << 1].map(|level| level as u8 & 0x3f);
            *pixel = colour(levels.map(|level| if level < 16 { level } else { level / 4 }));
        }
    }

    pub fn clear(&mut self, corners: Corners) {
        area(corners).for_each(|point| *self.at(point) = 0);
    }
}
