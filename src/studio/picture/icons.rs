//! A rule's icons, in the colours of one picture.

use super::palette::{BACKGROUND, FIRST_INK, MOST_INKS, mix, visible_on};
use crate::rule::{IconShape, Icons, Lattice, Rgb, Rule};

/// Cells with fewer pixels than this between their lines have no icons.
const SMALLEST: usize = 7;
/// A named shape is drawn with so many pixels a side.
const SHAPE_SIZE: usize = 63;

/// An icon for each state but 0, as indices of the palette.
pub(super) struct Sprites {
    /// The pixels along an icon's side.
    pub size: usize,
    /// The colour of each index from the first ink on.
    pub inks: Vec<Rgb>,
    pixels: Vec<u8>,
}

impl Sprites {
    /// The icons that suit squares of `side` pixels, if any do. `colours` has one for each state.
    pub fn new(rule: &Rule, colours: &[Rgb], side: usize) -> Option<Self> {
        if side < SMALLEST || rule.lattice() != Lattice::Square {
            return None;
        }
        let (icons, background) = (rule.look().icons, colours[0]);
        let set = match &icons {
            Icons::None => return None,
            Icons::Shape(_) => None,
            Icons::Bitmaps(sets) => sets.iter().find(|set| set.size >= side).or(sets.last()),
        };
        let size = set.map_or(SHAPE_SIZE, |set| set.size);
        // The states' own colours come first, so that they are exact even if shades run out.
        let inks = colours[1..].iter().copied().take(MOST_INKS).collect();
        let mut sprites = Self { size, inks, pixels: Vec::new() };
        for (state, &own) in colours.iter().enumerate().skip(1) {
            for place in 0..size * size {
                let colour = match (set, &icons) {
                    (Some(set), _) => match set.pixels[(state - 1) * size * size + place] {
                        [0, 0, 0] => background,
                        [grey, ..] if set.is_grey => {
                            mix(own, background, u32::from(grey) * 100 / 255)
                        }
                        colour => visible_on(background, colour),
                    },
                    (_, &Icons::Shape(shape)) if covers(shape, state, place) => own,
                    _ => background,
                };
                let index = if colour == background { BACKGROUND } else { sprites.index(colour) };
                sprites.pixels.push(index);
            }
        }
        Some(sprites)
    }

    /// A row of the icon of a state other than 0.
    pub fn row(&self, state: u8, y: usize) -> &[u8] {
        &self.pixels[(usize::from(state - 1) * self.size + y) * self.size..][..self.size]
    }

    /// The pixel at (x, y) of a state's icon, when that is drawn with `side` pixels a side.
    pub fn pixel(&self, state: u8, (x, y): (u32, u32), side: u32) -> u8 {
        let own = |place: u32| (2 * place as usize + 1) * self.size / (2 * side as usize);
        self.row(state, own(y))[own(x)]
    }

    /// A new colour gets an index while there are any left, and after that the nearest serves.
    fn index(&mut self, colour: Rgb) -> u8 {
        if self.inks.len() < MOST_INKS && !self.inks.contains(&colour) {
            self.inks.push(colour);
        }
        let distance = |&ink: &usize| (0..3).map(|i| colour[i].abs_diff(self.inks[ink][i])).max();
        let exact = self.inks.iter().position(|&ink| ink == colour);
        let ink = exact.or_else(|| (0..self.inks.len()).min_by_key(distance));
        (FIRST_INK + ink.unwrap_or(0)) as u8
    }
}

/// Whether a shape has the pixel at this place, in reading order.
fn covers(shape: IconShape, state: usize, place: usize) -> bool {
    let from_middle = |pixel: usize| (pixel as f32 + 0.5) / SHAPE_SIZE as f32 - 0.5;
    let (x, y) = (from_middle(place % SHAPE_SIZE), from_middle(place / SHAPE_SIZE));
    match shape {
        IconShape::Circles => x * x + y * y < 0.22,
        IconShape::Diamonds => x.abs() + y.abs() < 0.53,
        IconShape::Hexagons => (x - y).abs() < 0.55,
        IconShape::Triangles => {
            (y - x > 0.05 && state & 1 != 0) || (x - y > 0.05 && state & 2 != 0)
        }
    }
}
