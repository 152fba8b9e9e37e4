//! The workbench's questions about a *part*: a few cells that are about to be put among others.
//!
//! Each is a [task](crate::task), which runs its own studies between its pauses.

mod mover;
mod outcome;
mod sweep;
mod wake;

use std::rc::Rc;

use num_bigint::BigUint;

use super::lab::{Lab, Study};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::task::{Budget, pause, system_clock};
pub use mover::Track;
pub use outcome::Outcome;
pub use sweep::Collisions;

/// A study is given up when it has watched this many generations.
const PATIENCE: u64 = 10_000;

/// Where and when the questions are asked.
pub struct Bench {
    /// The universe's rule. What a part does alone is found on the open plane.
    pub rule: Rule,
    /// The generation at which all cells are as they are given.
    pub generation: BigUint,
    /// In bytes, for each study's universe.
    pub memory_limit: usize,
}

impl Bench {
    /// The answer of `work` on `cells`, unless it gives up.
    async fn study<T: Clone + 'static, F: Future<Output = Option<T>> + 'static>(
        &self,
        cells: &Pattern,
        rule: Rule,
        work: impl FnOnce(Rc<Lab>) -> F,
    ) -> Option<T> {
        let mut study = Study::new(Lab::new(cells, rule, self.generation.clone()), work);
        study.lab.set_memory_limit(self.memory_limit);
        loop {
            let answer = study.run(&Budget::new(&system_clock, 0.001));
            // This comes first, so that no answer depends on where a slice happened to end.
            if study.lab.surveyed.get() > PATIENCE {
                return None;
            }
            pause().await;
            if let Some(answer) = answer {
                return answer;
            }
        }
    }
}
