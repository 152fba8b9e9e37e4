//! A history, frozen so that it can be saved while the work goes on.

use std::rc::Rc;

use num_bigint::BigUint;

use super::{History, Step, Still, Timeline};
use crate::universe::Universe;

/// How many steps a record holds, for undo and again for redo.
const RECORDED_STEPS: usize = 1000;

/// All that it takes to carry on from a moment. It shares its cells with the history.
#[derive(Clone)]
pub struct Record<T> {
    /// What goes with the universe.
    pub attachment: T,
    /// The timeline, with its future.
    pub timeline: Timeline,
    /// The present generation.
    pub generation: BigUint,
    /// The latest cells from which the present can be recomputed.
    pub near: Option<Rc<Still>>,
    /// The steps to undo, the next one last.
    pub undo: Vec<Step<T>>,
    /// The steps to redo, the next one last.
    pub redo: Vec<Step<T>>,
    /// Changes whenever keys lose their predecessors, which is the only way in which a key changes.
    pub cuts: u32,
}

impl<T: Clone> History<T> {
    /// The history as it is now.
    pub fn record(&self, universe: &Universe) -> Record<T> {
        let generation = universe.generation().clone();
        let [undo, redo] = [&self.undo, &self.redo].map(|steps| {
            steps.range(steps.len().saturating_sub(RECORDED_STEPS)..).cloned().collect()
        });
        let (key, still) = self.navigator.nearest(&self.timeline, &generation);
        let near = key.whole().is_none_or(|own| !Rc::ptr_eq(own, &still)).then_some(still);
        let (attachment, timeline) = (self.attachment.clone(), self.timeline.clone());
        Record { attachment, timeline, generation, near, undo, redo, cuts: self.cuts }
    }

    /// Replaces the whole history. Travel to the record's generation is then still to be made.
    pub fn resume(&mut self, universe: &mut Universe, record: Record<T>) {
        (self.attachment, self.undo, self.redo) =
            (record.attachment, record.undo.into(), record.redo.into());
        self.enter(universe, record.timeline, record.near, &record.generation);
    }
}
