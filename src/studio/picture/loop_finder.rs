//! Finds a loop in what a window shows, where the universe as a whole has none: a gun repeats in
//! any window, once its stream has reached the edge.
//!
//! The loop must hold the cells that the window showed at first, and may only add to them.
//! Otherwise a methuselah would be filmed as the ash that it leaves.

use crate::pattern::{Op, Pattern, Rect};

/// A loop is trusted once it has lasted this many generations, so that it hides no collision that
/// a plain film would show.
const PROOF: u32 = 120;

pub(super) struct LoopFinder {
    pub area: Rect,
    /// What it showed at first, or a whole number of periods later.
    seen: Pattern,
    period: Option<u32>,
    /// When `seen` last grew.
    filled_at: u32,
}

pub(super) enum Finding {
    /// Look again after this many generations.
    Wait(u32),
    /// From now on, it repeats with this period.
    Loop(u32),
    Nothing,
}

impl LoopFinder {
    pub fn new(area: Rect, first: &Pattern) -> Self {
        Self { seen: first.clipped(&area), area, period: None, filled_at: 0 }
    }

    /// `age` counts generations from the first.
    pub async fn look(&mut self, cells: &Pattern, age: u32) -> Finding {
        let now = cells.clipped(&self.area);
        let kept = now.combine(&self.seen, Op::And).await;
        if !kept.combine(&self.seen, Op::Xor).await.is_empty() {
            return if self.period.is_some() { Finding::Nothing } else { Finding::Wait(1) };
        }
        let period = *self.period.get_or_insert(age);
        // It holds all that was seen, so it differs only if it holds more.
        if now.population() != self.seen.population() {
            (self.seen, self.filled_at) = (now, age);
        }
        match period {
            // Still cells are more likely to be waiting for something than to be the subject.
            1 => Finding::Nothing,
            _ if age - self.filled_at >= PROOF.max(2 * period) => Finding::Loop(period),
            _ => Finding::Wait(period),
        }
    }
}
