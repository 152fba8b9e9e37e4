//! Sharing a pass between threads. Each takes a run of the queue and the blocks that go with it,
//! so the result is the same however many there are.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::visit::{Chore, Visit};

/// With fewer tiles than this, a thread costs more to wake than it saves.
const MIN_SHARE: usize = 1024;

/// The threads besides the caller's. They start when a pass is first large enough.
#[derive(Default)]
pub struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// Has `work` do all of `visit`, in parts, on at most `threads` threads.
    pub fn share(&mut self, visit: Visit, threads: usize, work: impl Fn(Visit) + Sync) {
        let parts = threads.min(visit.queue.len() / MIN_SHARE);
        if parts > 1 && self.0.as_ref().is_none_or(|pool| pool.current_num_threads() != threads - 1)
        {
            self.0 = ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        }
        let Some(pool) = self.0.as_ref().filter(|_| parts > 1) else { return work(visit) };
        let mut lists: Vec<Vec<Chore>> = (1..parts).map(|_| Vec::new()).collect();
        let (share, work) = (visit.queue.len() / parts, &work);
        pool.in_place_scope(|scope| {
            let (mut rest, mut next) = (visit.queue, &mut *visit.next);
            for chores in &mut lists {
                let (queue, blocks);
                (rest, queue) = rest.split_at(rest.len() - share);
                let first = queue[0] as usize;
                (next, blocks) = next.split_at_mut(first - visit.first);
                let part = Visit { shared: visit.shared, queue, next: blocks, first, chores };
                scope.spawn(move |_| work(part));
            }
            let (shared, first) = (visit.shared, visit.first);
            work(Visit { shared, queue: rest, next, first, chores: &mut *visit.chores });
        });
        visit.chores.extend(lists.into_iter().rev().flatten());
    }
}
