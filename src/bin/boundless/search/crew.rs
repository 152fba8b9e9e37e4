//! The threads of a search. Batches join the report in the order in which they were handed out, so
//! a search that is stopped has done its first soups, with no gaps.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use boundless_search::{Plan, Ranges, Report, Searcher};

/// What the threads share.
struct Board {
    backlog: Ranges,
    /// How many batches have been handed out.
    batches: u64,
    /// The report's, lately.
    record: u64,
}

/// Once this is dropped, each thread ends after its batch. Nothing waits for that.
pub struct Crew {
    board: Arc<Mutex<Board>>,
    finished: Receiver<(u64, Report)>,
    early: BTreeMap<u64, Report>,
    merged: u64,
}

impl Crew {
    pub fn start(report: &Report, backlog: Ranges, threads: usize) -> Result<Self> {
        let threads = backlog.count().min(threads as u64) as usize;
        let board = Arc::new(Mutex::new(Board { backlog, batches: 0, record: report.record() }));
        let (sender, finished) = mpsc::sync_channel(2 * threads);
        for _ in 0..threads {
            let (plan, board, sender) = (report.plan.clone(), board.clone(), sender.clone());
            let thread = std::thread::Builder::new().spawn(move || work(plan, &board, &sender));
            thread.with_context(|| format!("cannot start {threads} threads"))?;
        }
        Ok(Self { board, finished, early: BTreeMap::new(), merged: 0 })
    }

    /// Waits for a batch, though no longer than `patience`, and adds those whose turn has come.
    pub fn gather(&mut self, report: &mut Report, patience: Duration) -> Result<()> {
        match self.finished.recv_timeout(patience) {
            Ok((turn, batch)) => _ = self.early.insert(turn, batch),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => bail!("a thread of the search failed"),
        }
        while let Some(batch) = self.early.remove(&self.merged) {
            report.merge(batch)?;
            self.merged += 1;
        }
        lock(&self.board).record = report.record();
        Ok(())
    }
}

fn lock(board: &Mutex<Board>) -> MutexGuard<'_, Board> {
    board.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work(plan: Plan, board: &Mutex<Board>, finished: &SyncSender<(u64, Report)>) {
    let mut searcher = Searcher::new(plan);
    loop {
        let mut board = lock(board);
        let Some(soups) = board.backlog.take(searcher.appetite()) else { return };
        let (turn, record) = (board.batches, board.record);
        board.batches += 1;
        drop(board);
        if finished.send((turn, searcher.run(soups, record))).is_err() {
            return;
        }
    }
}
