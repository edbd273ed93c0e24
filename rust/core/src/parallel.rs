//! Running long jobs on several threads, watching them and calling them off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, Result};

/// Runs `job` with rayon limited to `threads`.
///
/// The pool lives for this call alone: rayon's global pool would hang in a forked process.
pub fn with_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
    let pool = pool.map_err(|e| Error::Invalid(format!("cannot start {threads} threads: {e}")))?;
    Ok(pool.install(job))
}

/// How far a job has come, shared between its workers and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Announces `steps` more steps of work.
    pub fn expect(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    /// Records finished steps, and fails once the job has been called off.
    pub fn advance(&self, steps: u64) -> Result<()> {
        self.done.fetch_add(steps, Relaxed);
        self.check()
    }

    /// Fails once the job has been called off.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Records as done the steps that turned out not to be needed.
    pub fn finish(&self) {
        self.done.store(self.total.load(Relaxed), Relaxed);
    }

    /// For a part of the job: it is called off with the whole, but its steps are not shown.
    pub fn part(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The steps done, and the steps announced.
    pub fn steps(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
