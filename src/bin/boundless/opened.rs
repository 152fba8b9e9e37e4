//! A pattern that has been opened, and the ways of taking its cells back.

use anyhow::Result;
use boundless_life::{BigUint, Budget, Document, Progress, Universe};
use boundless_studio::history::{Moment, Past};
use boundless_studio::story::Pastes;
use boundless_studio::workspace::{Notes, Snapshot, View};

use crate::memory::Limit;

/// A pattern that is ready to run.
pub struct Opened {
    pub universe: Universe,
    /// The universe must be advanced through these.
    pub pastes: Pastes,
    pub limit: Limit,
    pub notes: Notes,
    pub view: Option<View>,
    /// Kept only for dyes, which depend on it.
    pub past: Option<Past>,
    /// These have been printed on standard error already.
    pub warnings: Vec<String>,
}

impl Opened {
    /// The number of cells in each state but 0 that occurs.
    pub fn count_states(&mut self) -> Result<Vec<(u8, BigUint)>> {
        if self.universe.rule().states() == 2 {
            let population = self.universe.population();
            return Ok(Vec::from_iter((population.bits() > 0).then_some((1, population))));
        }
        self.export()?;
        // The count can then use the engines' memory.
        self.universe.shed();
        let pattern = self.universe.pattern();
        self.limit.finish("counting the states", pattern.count_states(), || Ok(()))
    }

    fn export(&mut self) -> Result<()> {
        let (endless, limit) = (Budget::new(&|| 0.0, f64::INFINITY), self.limit);
        while self.universe.export(&endless).map_err(|error| limit.named_in(error))?
            == Progress::Yielded
        {}
        Ok(())
    }

    /// The universe as it is now, with what a pattern file can say about it.
    pub fn into_document(self) -> Result<Document> {
        let Snapshot { present, notes, .. } = self.into_snapshot()?;
        Ok(notes.document(present))
    }

    /// The universe as it is now, with the labels and the camera that it came with. The engines'
    /// memory is free for what comes next.
    pub fn into_snapshot(mut self) -> Result<Snapshot> {
        self.export()?;
        let Self { universe, notes, view, .. } = self;
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let present = Moment { pattern: universe.pattern(), rule, generation };
        Ok(Snapshot { present, past: None, notes, view })
    }
}
