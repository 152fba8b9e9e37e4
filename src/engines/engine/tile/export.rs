//! Making a pattern of the tiles' cells, a batch of tiles at a time.

use super::Tiles;
use super::map::{CORE, DEEPEST, Index, NODES_A_TILE, NOWHERE, planes};
use super::read::union;
use crate::engine::kernel::Stored;
use crate::engine::{Engine, Halt, Litter, Resources};
use crate::pattern::{Builder, Op, Pattern};
use crate::task::heap_bytes;

/// About how many nodes an export makes between looks at the clock.
const EXPORT_BATCH: usize = 1 << 13;

/// The cells of the tiles before `next`.
#[derive(Default)]
pub struct Export {
    pub cells: Pattern,
    next: usize,
    /// How far the heap has grown for it.
    pub bytes: usize,
}

impl Export {
    pub fn abandon(&mut self, litter: &Litter) {
        if std::mem::take(&mut self.next) > 0 {
            litter.add(Some(std::mem::take(&mut self.cells)));
        }
    }
}

impl Tiles {
    /// The cells of these tiles, none of which comes twice.
    pub(super) fn gather(&self, tiles: &mut dyn Iterator<Item = usize>) -> Pattern {
        let (mut live, mut room) = (Builder::new(), [Stored::EMPTY; DEEPEST]);
        let mut digits: Vec<_> = (1..planes(self.map.depth())).map(|_| Builder::new()).collect();
        for index in tiles {
            let place = self.map.places[index];
            if place == NOWHERE {
                continue;
            }
            let add = |builder: &mut Builder, block: &Stored| {
                if *block != Stored::EMPTY {
                    builder.block(place.0 * CORE as i64, place.1 * CORE as i64, &self.rows(block));
                }
            };
            let stack = self.shown(index as Index, &mut room);
            add(&mut live, &union(stack));
            digits.iter_mut().zip(stack).for_each(|(builder, block)| add(builder, block));
        }
        let finish = |builder: Builder| builder.finish().translated(&self.origin);
        if self.map.depth() == 1 {
            return finish(live).into();
        }
        Pattern::from_planes(finish(live), digits.into_iter().map(finish).collect())
    }

    pub(super) fn export_more(&self, given: &Resources) -> Result<Pattern, Halt> {
        let (export, count) = (&mut *self.export.borrow_mut(), self.map.places.len());
        let batch = 1 + EXPORT_BATCH / (self.nodes() / (count + 1)).max(NODES_A_TILE);
        loop {
            let before = heap_bytes().wrapping_sub(if export.next > 0 { export.bytes } else { 0 });
            let end = count.min(export.next + batch);
            export.cells = export.cells.combined(&self.gather(&mut (export.next..end)), Op::Or);
            (export.next, export.bytes) = (end, heap_bytes().wrapping_sub(before));
            if end == count {
                return Ok(export.cells.clone());
            }
            given.check_time()?;
        }
    }
}
