//! Parallel work for a C call. Its threads end with the call, so that a host may unload the library,
//! and its progress is reported on the host's own thread.

use std::ops::ControlFlow;
use std::sync::mpsc;

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::error::{DRYHULL_ERROR_INTERNAL, Failure, Outcome};

/// More than any machine can use. A larger count is a field that was never set.
const MOST_THREADS: usize = 1024;

/// Runs `work` on `count` new threads, where 0 means one for each core. Whichever of them reports
/// progress waits while this thread asks `progress` whether to go on.
pub(super) fn on_threads<T: Send>(
    count: usize,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
    work: impl FnOnce(&(dyn Fn(f32) -> ControlFlow<()> + Sync)) -> Outcome<T> + Send,
) -> Outcome<T> {
    if count > MOST_THREADS {
        return Err(Failure::argument(format_args!("thread_count is {count}, and the limit is {MOST_THREADS}")));
    }
    let run = |pool: &ThreadPool| {
        let (reports, received) = mpsc::channel();
        let report = move |done| {
            let (answer, answered) = mpsc::channel();
            _ = reports.send((done, answer));
            answered.recv().unwrap_or(ControlFlow::Break(()))
        };
        let mut outcome = Err(Failure::default());
        pool.in_place_scope(|scope| {
            let outcome = &mut outcome;
            scope.spawn(move |_| *outcome = work(&report));
            // This ends when the work does, and drops `report`.
            for (done, answer) in received {
                _ = answer.send(progress(done));
            }
        });
        outcome
    };
    let pool = ThreadPoolBuilder::new().num_threads(count).thread_name(|index| format!("dryhull {index}"));
    pool.build_scoped(ThreadBuilder::run, run)
        .map_err(|error| Failure::new(DRYHULL_ERROR_INTERNAL, format_args!("cannot start a thread: {error}")))?
}
