//! Long jobs: off the GIL, with progress reports and a prompt Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use housepoker_core::parallel::{Progress, with_threads};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::OrRaise;

const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Runs `job` on `threads` threads. Meanwhile this thread calls `report(done, total)` and looks for
/// signals; if either raises, the job is called off and the exception is passed on.
pub fn watched<T: Send>(
    py: Python<'_>,
    threads: usize,
    report: Option<Py<PyAny>>,
    job: impl FnOnce(&Progress) -> housepoker_core::Result<T> + Send,
) -> PyResult<T> {
    let progress = &Progress::default();
    let look = |py: Python<'_>| {
        py.check_signals()?;
        report.as_ref().map_or(Ok(()), |report| report.call1(py, progress.steps()).map(drop))
    };
    let (sender, receiver) = mpsc::channel();
    let result = py.detach(move || {
        thread::scope(|scope| {
            scope
                .spawn(move || sender.send(with_threads(threads, || job(progress)).flatten()).ok());
            loop {
                match receiver.recv_timeout(REPORT_EVERY) {
                    Ok(result) => return result.or_raise(),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(look).inspect_err(|_| progress.cancel())?;
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("a worker stopped without a result"));
                    }
                }
            }
        })
    })?;
    look(py).map(|()| result)
}
