//! Long work that can stop, and that keeps within its memory.
//!
//! Long work is written as an `async` function, only so that the compiler keeps its place: nothing
//! ever waits. The function calls [`pause`] every millisecond or so, and knows of no clock and no
//! limit. Whoever runs it as a [`Task`] looks at both during each pause.
//!
//! A task is cancelled by dropping it. So it must work on values of its own, and leave it to its
//! caller to commit the result.

mod budget;
mod heap;
mod late;
mod litter;
mod states;

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

pub use budget::{Budget, Halt, system_clock};
pub use heap::{CountingAllocator, heap_bytes};
pub use late::{LATE_CODE, LateCode, late};
pub use litter::{discard, pile_up_litter, sweep};
pub use states::with_states;

thread_local! {
    /// What the paused task is about to allocate in one piece.
    static WANTED: Cell<usize> = const { Cell::new(0) };
}

/// Work under way.
pub struct Task<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    /// How far the heap has grown during this task's slices.
    grown: isize,
    wanted: usize,
}

impl<'a, T> Task<'a, T> {
    /// A task that has not started.
    pub fn new(work: impl Future<Output = T> + 'a) -> Self {
        Self { work: Box::pin(work), grown: 0, wanted: 0 }
    }

    /// The memory that the task has taken so far. Always 0 without a [`CountingAllocator`].
    pub fn bytes(&self) -> usize {
        self.grown.max(0) as usize
    }

    /// Works until it is done, the budget is spent, or the task would hold more than `memory` bytes
    /// in all. After either halt it can be run again, but not after it has given its result.
    pub fn run(&mut self, budget: &Budget, memory: usize) -> Result<T, Halt> {
        loop {
            // What the task has discarded is no longer its own, once it has been swept.
            let before = heap_bytes();
            let is_swept = sweep(budget);
            self.grown += heap_bytes().wrapping_sub(before) as isize;
            if !is_swept {
                return Err(Halt::Yielded);
            } else if self.bytes().saturating_add(self.wanted) > memory {
                return Err(Halt::OutOfMemory);
            }
            let before = heap_bytes();
            let poll = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            self.grown += heap_bytes().wrapping_sub(before) as isize;
            self.wanted = WANTED.take();
            match poll {
                Poll::Ready(result) => return Ok(result),
                Poll::Pending if budget.is_spent() => return Err(Halt::Yielded),
                Poll::Pending => {}
            }
        }
    }
}

/// Does `work` at one go, with no limit on its time or its memory.
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        WANTED.set(0);
    }
}

/// Lets the task stop here.
pub fn pause() -> Pause {
    reserve(0)
}

/// Lets the task stop here, and goes on only if `bytes` more fit in its memory. It comes before any
/// single allocation that is large, which a look afterwards would find too late.
pub fn reserve(bytes: usize) -> Pause {
    Pause(Some(bytes))
}

/// The future of [`pause`] and [`reserve`].
#[must_use = "a pause happens only when it is awaited"]
pub struct Pause(Option<usize>);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        let Some(bytes) = self.0.take() else { return Poll::Ready(()) };
        WANTED.set(bytes);
        Poll::Pending
    }
}

/// Spaces the pauses of a loop whose turns are too short to have one each.
#[derive(Default)]
pub struct Stint(usize);

impl Stint {
    /// Between two pauses. A unit is about the cost of making a node: 50 to 200 ns.
    const UNITS: usize = 2048;

    /// Counts `units` of work, and pauses if enough has been done since the last pause.
    #[inline]
    pub fn spend(&mut self, units: usize) -> Pause {
        self.0 += units;
        if self.0 < Self::UNITS {
            return Pause(None);
        }
        self.0 = 0;
        pause()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[global_allocator]
    static HEAP: CountingAllocator = CountingAllocator;

    const ENDLESS: f64 = f64::INFINITY;

    async fn hoard(pieces: usize) -> usize {
        let mut hoard = Vec::new();
        for _ in 0..pieces {
            hoard.push(vec![1u8; 1000]);
            pause().await;
        }
        hoard.len()
    }

    #[test]
    fn a_task_without_time_stops_at_each_pause_and_carries_on() {
        let (mut task, no_time) = (Task::new(hoard(3)), Budget::new(&|| 0.0, 0.0));
        let slices: Vec<_> = (0..4).map(|_| task.run(&no_time, usize::MAX)).collect();
        assert_eq!(slices, [Err(Halt::Yielded), Err(Halt::Yielded), Err(Halt::Yielded), Ok(3)]);
    }

    #[test]
    fn a_task_stops_just_past_its_memory_and_carries_on_with_more() {
        let (mut task, budget) = (Task::new(hoard(100)), Budget::new(&|| 0.0, ENDLESS));
        assert_eq!(task.run(&budget, 50_000), Err(Halt::OutOfMemory));
        assert!((50_000..53_000).contains(&task.bytes()), "{}", task.bytes());
        assert_eq!(task.run(&budget, 200_000), Ok(100));
    }

    #[test]
    fn a_reservation_is_refused_before_it_is_allocated() {
        let mut task = Task::new(async {
            reserve(1 << 20).await;
            vec![1u8; 1 << 20].len()
        });
        assert_eq!(task.run(&Budget::new(&|| 0.0, ENDLESS), 1 << 19), Err(Halt::OutOfMemory));
        assert_eq!(task.bytes(), 0);
    }
}
