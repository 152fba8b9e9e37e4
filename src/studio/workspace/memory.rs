//! The one memory limit, which the engines, the history and every task draw on.

use super::Workspace;
use crate::problem::{Code, Problem};
use crate::task::{Budget, Halt, Task, heap_bytes, pile_up_litter};

/// History gets one share of the limit in this many. The engines give way to other things in whole
/// shares, because lowering an engine's limit can cost it its cache.
const SHARES: usize = 8;
/// What the heap holds for frames and the like, whatever the pattern. It is not held against it.
const OVERHEAD: usize = 8 << 20;

/// What a task may take even when the limit leaves it less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    /// Enough that small edits, and clearing, work at the limit too.
    Edit,
    /// Enough that a pattern which has reached a small limit can still be written to a file.
    Export,
    /// Whatever it needs. This is for saving, which streams, and for bringing back what was in memory.
    Unlimited,
}

impl Leeway {
    fn bytes(self) -> usize {
        match self {
            Self::Edit => 1 << 20,
            Self::Export => 128 << 20,
            Self::Unlimited => usize::MAX,
        }
    }
}

impl Workspace {
    /// Limits the universe, its history and the tasks on them together.
    pub fn set_memory_limit(&self, bytes: usize) {
        self.memory_limit.set(bytes);
        self.change(|history, universe| history.set_budget(universe, bytes / SHARES));
        self.share_memory();
    }

    /// The limit, in bytes.
    #[cfg(feature = "studio")]
    pub fn memory_limit(&self) -> usize {
        self.memory_limit.get()
    }

    /// Says that this thread runs nothing else, and sweeps its litter. What is in use can then be
    /// measured rather than added up.
    pub fn own_heap(&self) {
        self.owns_heap.set(true);
        pile_up_litter();
    }

    /// The memory that the universe and its history take.
    pub fn memory_bytes(&self) -> usize {
        self.universe().memory_bytes() + self.history().bytes()
    }

    /// Sets aside this much of the limit for use elsewhere, in place of what was set aside before.
    #[cfg(feature = "studio")]
    pub fn lend(&self, bytes: usize) {
        self.lent.set(bytes);
    }

    /// What is left of the limit.
    pub fn spare_memory(&self) -> usize {
        self.memory_limit.get().saturating_sub(self.in_use(0))
    }

    /// Gives `task` a slice of time within the memory limit, and gives its result if it is done.
    pub fn run<T>(
        &self,
        task: &mut Task<Result<T, Problem>>,
        budget: &Budget,
        leeway: Leeway,
    ) -> Result<Option<T>, Problem> {
        let mut has_shed = false;
        loop {
            // The engines keep room for their cells to be taken out, so that is never refused.
            let is_exporting = self.stands_still();
            let others = self.in_use(task.bytes()).saturating_sub(task.bytes());
            let spare = self.memory_limit.get().saturating_sub(others).max(leeway.bytes());
            match task.run(budget, if is_exporting { usize::MAX } else { spare }) {
                Ok(Err(Problem { code: Code::MEMORY_LIMIT, line: None, .. })) => break,
                Ok(result) => return result.map(Some),
                Err(Halt::Yielded) => return Ok(None),
                Err(Halt::OutOfMemory) if self.stands_still() => {}
                Err(Halt::OutOfMemory) if has_shed => break,
                Err(Halt::OutOfMemory) => {
                    let before = self.memory_bytes();
                    self.change(|history, universe| {
                        history.shed(universe);
                        universe.shed();
                    });
                    // What was shed may first have to be swept.
                    if self.memory_bytes() < before {
                        return Ok(None);
                    }
                    has_shed = true;
                }
            }
        }
        Err(self.out_of_memory())
    }

    /// The memory in use, given that a task under way holds `in_task` bytes.
    fn in_use(&self, in_task: usize) -> usize {
        let own = if self.owns_heap.get() {
            heap_bytes().saturating_sub(OVERHEAD).max(self.universe().memory_bytes())
        } else {
            self.memory_bytes() + in_task
        };
        own.saturating_add(self.lent.get())
    }

    /// Leaves the engines what nothing else is using.
    pub(super) fn share_memory(&self) {
        let limit = self.memory_limit.get();
        let others = self.in_use(0) - self.universe().memory_bytes();
        let share = (limit / SHARES).max(1);
        self.universe_mut()
            .set_memory_limit(limit.saturating_sub(share.max(others / share * share)));
    }

    /// People know only the limit that they set, not anything's share of it.
    pub(super) fn out_of_memory(&self) -> Problem {
        Problem::memory_limit(self.memory_limit.get())
    }
}
