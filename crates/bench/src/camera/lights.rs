//! Draws the matrices, displays and LEDs that a design uses, one under the other.

use crate::picture::Picture;
use crate::{Bench, PartView};

const WIDTH: usize = 480;
const MARGIN: usize = 16;
const BACKGROUND: [u8; 3] = [16, 20, 26];
/// Each channel of a light that is off.
const DARK: f32 = 40.0;
const RED: [f32; 3] = [1.0, 0.15, 0.1];
const GREEN: [f32; 3] = [0.25, 1.0, 0.35];
/// The left, top, width and height of a to g and the point, in a digit of 14 by 19.
const SEGMENTS: [[usize; 4]; 8] = [
    [2, 0, 7, 2],
    [9, 2, 2, 6],
    [9, 10, 2, 6],
    [2, 16, 7, 2],
    [0, 10, 2, 6],
    [0, 2, 2, 6],
    [2, 8, 7, 2],
    [11, 17, 2, 2],
];

pub fn draw(bench: &Bench) -> Option<Picture> {
    let mut picture = Picture { width: WIDTH, height: 0, pixels: Vec::new() };
    let parts = bench.view().into_iter().zip(&bench.layout().parts).filter(|(_, part)| part.used);
    // The board's own lights are listed first, and belong at the bottom.
    for (view, _) in parts.rev() {
        match view {
            PartView::Matrix { leds } => {
                for row in leds.chunks(8) {
                    dots(&mut picture, row.to_vec(), 56);
                }
            }
            PartView::Digits { segments, .. } => digits(&mut picture, &segments),
            PartView::Leds { brightness } => {
                dots(&mut picture, brightness.iter().rev().map(|&duty| tint(GREEN, duty)).collect(), 28);
            }
            _ => continue,
        }
        extend(&mut picture, MARGIN);
    }
    (picture.height > 0).then_some(picture)
}

/// Adds rows, and gives the first.
fn extend(picture: &mut Picture, rows: usize) -> usize {
    let top = picture.height.max(MARGIN);
    picture.height = top + rows;
    picture.pixels.resize(WIDTH * picture.height, BACKGROUND);
    top
}

/// A centred row of round lights, the leftmost first.
fn dots(picture: &mut Picture, duties: Vec<[f32; 3]>, widest: usize) {
    let pitch = ((WIDTH - 2 * MARGIN) / duties.len().max(1)).min(widest);
    let (left, top) = ((WIDTH - pitch * duties.len()) / 2, extend(picture, pitch));
    let from_centre = |offset: usize| (offset as f32 + 0.5) / pitch as f32 - 0.5;
    for (index, colour) in duties.into_iter().map(colour).enumerate() {
        for (x, y) in (0..pitch).flat_map(|x| (0..pitch).map(move |y| (x, y))) {
            if from_centre(x).hypot(from_centre(y)) < 0.4 {
                picture.pixels[(top + y) * WIDTH + left + index * pitch + x] = colour;
            }
        }
    }
}

fn digits(picture: &mut Picture, digits: &[[f32; 8]]) {
    let scale = ((WIDTH - 2 * MARGIN) / (14 * digits.len().max(1))).min(5);
    let (left, top) = ((WIDTH - 14 * scale * digits.len()) / 2, extend(picture, 19 * scale));
    for (index, duties) in digits.iter().rev().enumerate() {
        for (&duty, segment) in duties.iter().zip(SEGMENTS) {
            let [x, y, width, height] = segment.map(|length| length * scale);
            for row in top + y..top + y + height {
                picture.pixels[row * WIDTH + left + index * 14 * scale + x..][..width]
                    .fill(colour(tint(RED, duty)));
            }
        }
    }
}

fn tint(colour: [f32; 3], duty: f32) -> [f32; 3] {
    colour.map(|share| share * share * duty)
}

/// As the eye sees those duty cycles, in so few steps that a GIF's palette has room for them.
fn colour(duties: [f32; 3]) -> [u8; 3] {
    duties.map(|duty| (DARK + (255.0 - DARK) * (duty.sqrt() * 8.0).round() / 8.0) as u8)
}
