//! Sharing a pass between threads. Each part is a run of the queue with the blocks that go with it,
//! so the result is the same whoever does it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::map::Errand;
use super::visit::Visit;

/// With fewer tiles than this, a thread costs more to wake than it saves.
const MIN_SHARE: usize = 1024;
/// The tiles in a part. Parts are small, so that all threads end together however late they wake.
const PART: usize = 256;

/// The threads besides the caller's. They start when a pass is first large enough.
#[derive(Default)]
pub struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// Does all of `visit`, in parts, on at most `threads` threads.
    pub fn share(&mut self, visit: Visit, threads: usize) {
        let helpers = threads.min(visit.queue.len() / MIN_SHARE).saturating_sub(1);
        if helpers > 0
            && self.0.as_ref().is_none_or(|pool| pool.current_num_threads() != threads - 1)
        {
            self.0 = ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        }
        let Some(pool) = self.0.as_ref().filter(|_| helpers > 0) else { return visit.run() };
        let Visit { shared, queue, mut next, mut first, errands } = visit;
        let mut parts = VecDeque::new();
        for queue in queue.chunks(PART) {
            let end = queue[queue.len() - 1] as usize + 1;
            let blocks;
            (blocks, next) = next.split_at_mut((end - first) * shared.depth);
            parts.push_back((queue, blocks, std::mem::replace(&mut first, end)));
        }
        let (parts, working) = (Mutex::new(parts), AtomicUsize::new(helpers));
        // The caller starts from the front and the helpers from the back, so that a tile mostly
        // stays in the cache that had it on the last pass.
        let take = |is_caller: bool| {
            let mut parts = parts.lock().unwrap_or_else(PoisonError::into_inner);
            if is_caller { parts.pop_front() } else { parts.pop_back() }
        };
        let drain = |is_caller: bool, errands: &mut Vec<Errand>| {
            while let Some((queue, next, first)) = take(is_caller) {
                Visit { shared, queue, next, first, errands }.run();
            }
        };
        let mut lists: Vec<Vec<Errand>> = (0..helpers).map(|_| Vec::new()).collect();
        pool.in_place_scope(|scope| {
            for errands in &mut lists {
                scope.spawn(|_| {
                    drain(false, errands);
                    working.fetch_sub(1, Relaxed);
                });
            }
            drain(true, errands);
            // The last part ends sooner than this thread could go to sleep and be woken.
            for _ in (0..PART).take_while(|_| working.load(Relaxed) > 0) {
                std::thread::yield_now();
            }
        });
        errands.extend(lists.into_iter().flatten());
    }
}
