//! Work on several threads, with results in the order of the inputs.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

/// How far each thread may run ahead of a slow item. This bounds the results held in memory.
const BATCHES_PER_THREAD: usize = 8;
/// Waking a thread costs more than checking a file, so a long run hands over several at once.
const LARGEST_BATCH: usize = 64;
const MOST_THREADS: usize = 256;
/// That of the main thread on Linux, so that a file that can be checked alone can be in a folder too.
const STACK_BYTES: usize = 8 << 20;

/// Passes `work(item)` to `consume` for each item, until `consume` breaks.
/// Items are drawn only as they are needed, and a lone item starts no thread.
pub(super) fn in_order<T: Send, R: Send, B>(
    mut items: impl Iterator<Item = T>,
    threads: Option<NonZeroUsize>,
    work: impl Fn(T) -> R + Sync,
    mut consume: impl FnMut(R) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let first_two: Vec<T> = items.by_ref().take(2).collect();
    let threads = match first_two.len() {
        2 => threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get),
        _ => 1,
    };
    let mut items = first_two.into_iter().chain(items).fuse();
    let (jobs, queue) = mpsc::channel::<(Vec<T>, SyncSender<Vec<R>>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    let worker = || {
        while let Some((batch, results)) = next_job() {
            // Fails only when the run has been broken off.
            let _ = results.send(batch.into_iter().map(&work).collect());
        }
    };

    thread::scope(|scope| {
        // Dropped on the way out, which ends the workers.
        let jobs = jobs;
        let wanted = if threads > 1 { threads.min(MOST_THREADS) } else { 0 };
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let workers = (0..wanted).map_while(spawn).count();
        if workers == 0 {
            return items.try_for_each(|item| consume(work(item)));
        }
        let (mut pending, mut drawn): (VecDeque<Receiver<Vec<R>>>, usize) = (VecDeque::new(), 0);
        let most_pending = workers * BATCHES_PER_THREAD;
        loop {
            while pending.len() < most_pending {
                // The first ones go singly, so that a few slow items still spread over the threads.
                let batch: Vec<T> =
                    items.by_ref().take((drawn / most_pending).clamp(1, LARGEST_BATCH)).collect();
                if batch.is_empty() {
                    break;
                }
                drawn += batch.len();
                let (results, receiver) = mpsc::sync_channel(1);
                let _ = jobs.send((batch, results));
                pending.push_back(receiver);
            }
            // A missing result means that a worker has panicked; the scope passes that on.
            let Some(Ok(results)) = pending.pop_front().map(|receiver| receiver.recv()) else {
                return ControlFlow::Continue(());
            };
            results.into_iter().try_for_each(&mut consume)?;
        }
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn results_keep_their_order_and_few_items_are_drawn_ahead() {
        let drawn = Cell::new(0);
        let items = (0..).inspect(|_| drawn.set(drawn.get() + 1));
        let mut expected = 0;
        let consume = |result: usize| {
            assert_eq!(result, expected * 2);
            assert!(drawn.get() - expected <= 4 * BATCHES_PER_THREAD * LARGEST_BATCH);
            expected += 1;
            if expected == 10_000 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
        };
        assert_eq!(
            in_order(items, NonZeroUsize::new(4), |item| item * 2, consume),
            ControlFlow::Break("enough")
        );
    }

    #[test]
    fn a_lone_item_stays_on_this_thread() {
        let ran_on =
            in_order([()].into_iter(), NonZeroUsize::new(4), |()| thread::current().id(), ControlFlow::Break);
        assert_eq!(ran_on, ControlFlow::Break(thread::current().id()));
    }
}
