//! Making a pattern of the cells in chunks, a few blocks at a time.

use super::Chunks;
use super::map::Area;
use super::read::BLOCK;
use crate::engine::{Halt, Litter, Resources};
use crate::pattern::{Builder, Op, Pattern, Plane};
use crate::raster::digit_bits;
use crate::task::heap_bytes;

/// About how many cells of one digit are exported between looks at the clock.
const BATCH: usize = 1 << 20;
/// The most rows of a chunk that are exported at one go.
const BAND: usize = 4 * BLOCK;

/// An export under way.
#[derive(Default)]
pub struct Export {
    /// The cells so far: each digit, and then the live cells if there is more than one.
    planes: Vec<Plane>,
    /// What is left, with each area in one chunk.
    areas: Vec<Area>,
    /// How far the heap has grown for it.
    pub bytes: usize,
}

impl Export {
    pub fn abandon(&mut self, litter: &Litter) {
        std::mem::take(self).planes.into_iter().for_each(|plane| litter.add(Some(plane.into())));
    }
}

fn pattern_of(mut planes: Vec<Plane>) -> Pattern {
    let live = planes.pop().unwrap_or_default();
    Pattern::from_planes(live, planes)
}

impl Chunks {
    /// The cells of these areas, each of which is in one chunk and is made of whole blocks.
    pub(super) fn gather(&self, areas: &[Area]) -> Pattern {
        pattern_of(self.planes_of(areas))
    }

    fn planes_of(&self, areas: &[Area]) -> Vec<Plane> {
        let digits = self.map.digits;
        let planes = digits + usize::from(digits > 1);
        let mut builders: Vec<_> = (0..planes).map(|_| Builder::new()).collect();
        for &area in areas {
            self.for_blocks(area, |x, y, rows| {
                let mut live = [0; BLOCK];
                for (place, builder) in builders[..digits].iter_mut().enumerate() {
                    let bits = rows.map(|row| digit_bits(row, place));
                    builder.block(x, y, &bits);
                    live.iter_mut().zip(bits).for_each(|(all, bits)| *all |= bits);
                }
                builders[digits..].iter_mut().for_each(|builder| builder.block(x, y, &live));
            });
        }
        builders.into_iter().map(|builder| builder.finish().translated(&self.origin)).collect()
    }

    pub(super) fn export_more(&self, given: &Resources) -> Result<Pattern, Halt> {
        let (export, side) = (&mut *self.export.borrow_mut(), self.map.side);
        let band = side.min(BAND);
        if export.planes.is_empty() {
            for (place, _) in self.map.occupied(self.odd) {
                let Area { left, top, bottom, .. } = self.map.area_of(place);
                let tops = (top..bottom).step_by(band);
                export.areas.extend(tops.map(|top| Area::new(left, top, side, band)));
            }
            // The areas of a batch then lie together, and share most of the nodes above them.
            export.areas.sort_unstable_by_key(|area| (area.top, area.left));
            export.planes = self.planes_of(&[]);
        }
        let batch = (BATCH / (side * band * self.map.digits)).max(1);
        while !export.areas.is_empty() {
            let before = heap_bytes().wrapping_sub(export.bytes);
            let rest = export.areas.len().saturating_sub(batch);
            for (all, more) in export.planes.iter_mut().zip(self.planes_of(&export.areas[rest..])) {
                *all = all.combined(&more, Op::Or);
            }
            export.areas.truncate(rest);
            export.bytes = (heap_bytes().wrapping_sub(before) as isize).max(0) as usize;
            if rest > 0 {
                given.check_time()?;
            }
        }
        Ok(pattern_of(export.planes.clone()))
    }
}
