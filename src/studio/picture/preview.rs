//! A short film of a rule on a small torus, as states, for a gallery to play.

use num_bigint::BigUint;

use super::film::Film;
use crate::edit::{Clip, Soup};
use crate::format::Document;
use crate::pattern::{Pattern, Point, Rect};
use crate::problem::Problem;
use crate::raster::Viewport;
use crate::rule::Rule;
use crate::task::reserve;

const LARGEST_SIDE: u32 = 256;
const MOST_FRAMES: u32 = 1024;
const MEMORY_LIMIT: usize = 64 << 20;

/// What to film. A side or a length past the limits is cut down to them.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The rule, whose own grid is ignored.
    pub rule: Rule,
    /// The cells to start from, in the middle. Without any there is a soup.
    pub cells: Option<Pattern>,
    /// The torus's width and height.
    pub side: u32,
    /// The length of the film.
    pub frames: u32,
    /// The generations from one frame to the next.
    pub step: u32,
    /// Decides the soup.
    pub seed: u64,
}

impl Preview {
    /// The frames, one after another, each with a byte for the state of each cell.
    pub async fn film(&self) -> Result<Vec<u8>, Problem> {
        let (side, frames) = (self.side.clamp(1, LARGEST_SIDE), self.frames.min(MOST_FRAMES));
        let rule = self.rule.on_grid(&format!("T{side},{side}"))?;
        let clip = match self.cells.clone().and_then(Clip::tight) {
            Some(clip) => clip,
            None => {
                // Room round the soup shows how it grows, but a long range needs all the cells.
                let width = if rule.range() == 1 { side.div_ceil(2) } else { side };
                let soup = Soup { density: 0.5, seed: self.seed };
                soup.fill_in(&rule, &Rect::new(0, 0, width, width), None).await?
            }
        };
        let corner = Point::new(-&clip.rect.width / 2, -&clip.rect.height / 2);
        let cells = clip.at(&corner).await.cells;
        let mut film = Film::new(Document::new(Pattern::new(), rule, BigUint::ZERO), MEMORY_LIMIT);
        film.rewind(cells);

        let first = -i64::from(side / 2);
        let view =
            Viewport { x: first.into(), y: first.into(), scale: 0, width: side, height: side };
        let length = (frames * side * side) as usize;
        reserve(length).await;
        let (mut states, mut drawn) = (Vec::with_capacity(length), Vec::new());
        for frame in 0..frames {
            film.run_to(BigUint::from(self.step) * frame).await?;
            let kind = film.universe.draw(&view, &mut drawn);
            for y in 0..side {
                states.extend((0..side).map(|x| kind.pixel(&drawn, side, x, y).1));
            }
        }
        Ok(states)
    }
}
