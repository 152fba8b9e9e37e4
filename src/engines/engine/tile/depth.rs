//! Sparing a marked pattern the digits that it does not use.
//!
//! The common states lead only to each other, so a pattern of those gets stacks of just their
//! digits. Any other gets the full depth, and the map notes which tiles have needed it. Where a tile
//! and its neighbours have not, the higher digits are empty and will stay so, and a visit leaves
//! them out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use boundless_model::STATES;

use super::Tiles;
use super::load::Writer;
use super::map::{Index, planes};
use crate::engine::kernel::Layers;
use crate::engine::{Cells, Size};
use crate::pattern::{Op, Pattern};

/// The depth of the stacks that a pattern is first loaded into.
pub fn depth_for(layers: Option<Layers>, size: &Size) -> usize {
    match layers {
        Some(layers) if size.planes <= planes(layers.common_depth()) => layers.common_depth(),
        Some(layers) => layers.depth(),
        None => 1,
    }
}

/// Whether a tile or one of its neighbours has held a state that is not common.
pub fn is_near_uncommon(uncommon: &[AtomicBool], index: Index, links: &[Index; 8]) -> bool {
    let is_set = |index: Index| uncommon[index as usize].load(Relaxed);
    links.iter().fold(is_set(index), |any, &link| any | is_set(link))
}

impl Tiles {
    /// Whether the stacks have room only for the common states, and the rule has more.
    #[inline]
    pub(super) fn is_shallow(&self) -> bool {
        STATES && self.map.depth() < self.kernels.depth()
    }

    /// Whether the stacks are deep enough for all that may follow from flipping `cells`.
    #[inline]
    pub(super) fn has_room_for(&self, cells: &Pattern) -> bool {
        if !self.is_shallow() {
            return true;
        }
        match self.within(cells).combined(cells, Op::Xor).digits() {
            [_] => true,
            [ones, twos] => self.map.depth() == 2 && ones.combined(twos, Op::And).is_empty(),
            _ => false,
        }
    }

    /// Takes note of a state that is not common in what has been written to a tile.
    #[inline]
    pub(super) fn check_states(&mut self, index: Index, writer: Writer) {
        // In shallow stacks an edit is known to end well, whatever it passes through.
        let is_possible = !self.is_shallow() || writer == Writer::Load;
        if self.kernels.common_depth() < self.kernels.depth() && is_possible {
            let cells = if writer == Writer::Pass { &self.map.next } else { &self.map.current };
            if !self.kernels.is_common(&cells[self.map.stack(index)]) {
                self.map.set_uncommon(index);
            }
        }
    }
}
