//! A GIF of pixels in any colours.
//!
//! Its palette grows as colours come, and a colour keeps its index for good, so nothing flickers
//! and a pixel that stays costs nothing. The first colours are exact. The fuller the palette, the
//! more readily a near one serves, which leaves room for those that only later frames have.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::options::PictureError;
use super::reel::Reel;
use crate::rule::Rgb;

/// No colour has this index.
const UNCHANGED: u8 = 0;
/// A near colour serves if no channel is further off than the palette's size, squared, over this.
const STRICTNESS: usize = 3000;

/// A GIF that is being written, a few rows at a time.
pub struct ColourReel<W: Write> {
    reel: Reel<W>,
    colours: Vec<Rgb>,
    indices: FxHashMap<Rgb, u8>,
}

impl<W: Write> ColourReel<W> {
    /// Starts a file whose frames have this width and height, and each last so many milliseconds.
    pub async fn new(size: (u32, u32), milliseconds: u32, file: W) -> Result<Self, PictureError> {
        let reel = Reel::new(size, &[], UNCHANGED, milliseconds, file).await?;
        Ok(Self { reel, colours: vec![[0; 3]], indices: FxHashMap::default() })
    }

    /// Takes the next whole rows of a frame.
    pub async fn add_rows(
        &mut self,
        pixels: impl Iterator<Item = Rgb>,
    ) -> Result<(), PictureError> {
        let mut last = None;
        let index = |colour| match last {
            Some((known, index)) if known == colour => index,
            _ => last.insert((colour, self.index(colour))).1,
        };
        let mut indices: Vec<u8> = pixels.map(index).collect();
        self.reel.add_rows(&mut indices).await
    }

    /// Ends a frame.
    pub fn cut(&mut self) -> Result<(), PictureError> {
        self.reel.cut(Some(self.colours.concat()))
    }

    /// Where it writes.
    pub fn file(&mut self) -> &mut W {
        self.reel.file()
    }

    /// Ends the file.
    pub fn finish(self) -> Result<W, PictureError> {
        self.reel.finish()
    }

    fn index(&mut self, colour: Rgb) -> u8 {
        let colours = &mut self.colours;
        *self.indices.entry(colour).or_insert_with(|| {
            let distance = |other: Rgb| (0..3).map(|i| colour[i].abs_diff(other[i])).max();
            let count = colours.len();
            let serves = |&index: &usize| {
                count == 256 || distance(colours[index]) <= Some((count * count / STRICTNESS) as u8)
            };
            let nearest = (1..count).min_by_key(|&index| distance(colours[index]));
            nearest.filter(serves).unwrap_or_else(|| {
                colours.push(colour);
                count
            }) as u8
        })
    }
}
