//! The one memory limit, which reading, running, writing and drawing all count against.
//!
//! The process stays within the limit, a quarter more, and 20 MiB. A pattern may fill the limit, so
//! some of that margin is the room in which it is read and written. The rest is for the program
//! itself and for what the allocator wastes.

use anyhow::{Error, Result};
use boundless_life::{AdvanceError, Budget};
use boundless_model::task::Task;
use boundless_model::task::{Halt, system_clock};

use crate::refusal::Refusal;
use crate::{heap, messages};

/// How long work goes on before its caller has a say.
const SLICE_SECONDS: f64 = 0.001;

/// `--max-memory`.
#[derive(Clone, Copy)]
pub struct Limit {
    pub mebibytes: u32,
}

impl Limit {
    pub fn bytes(self) -> usize {
        (self.mebibytes as usize).saturating_mul(1 << 20)
    }

    /// The limit for engines that cannot go on within [`Self::bytes`]. They count room for giving
    /// their cells back, so a pattern that fits may need this. A fifth more is still in the margin.
    pub fn stretched(self) -> usize {
        let bytes = self.bytes();
        bytes.saturating_add((bytes / 50 + (10 << 20)).min(bytes / 4))
    }

    /// An engine's error, naming the limit as it was given.
    pub fn named_in(self, error: AdvanceError) -> AdvanceError {
        match error {
            AdvanceError::OutOfMemory { .. } => AdvanceError::OutOfMemory { limit: self.bytes() },
            other => other,
        }
    }

    /// How much more may be allocated.
    pub fn room(self) -> usize {
        self.ceiling().saturating_sub(heap::in_use())
    }

    /// From now on, ends the process with a refusal as soon as it has no room. This is for work
    /// that does not ask before it allocates, and that leaves nothing to tidy up.
    pub fn enforce(self, subject: &'static str) {
        heap::cap(self.ceiling(), messages::error_line(&self.refusal(subject)));
    }

    fn ceiling(self) -> usize {
        self.bytes().saturating_add(self.bytes() / 6 + (6 << 20))
    }

    /// The error that `subject` is too much.
    pub fn refusal(self, subject: &'static str) -> Error {
        Refusal { subject, mebibytes: self.mebibytes }.into()
    }

    /// Does `work` within the limit. `between` is called between its slices, and can stop it.
    pub fn finish<T>(
        self,
        subject: &'static str,
        work: impl Future<Output = T>,
        mut between: impl FnMut() -> Result<()>,
    ) -> Result<T> {
        let (mut task, room) = (Task::new(work), self.room());
        let stop = loop {
            match task.run(&Budget::new(&system_clock, SLICE_SECONDS), room) {
                Ok(result) => return Ok(result),
                Err(Halt::OutOfMemory) => break self.refusal(subject),
                Err(Halt::Yielded) => {}
            }
            if let Err(error) = between() {
                break error;
            }
        };
        // Freeing millions of nodes one by one would only delay the exit.
        std::mem::forget(task);
        Err(stop)
    }
}
