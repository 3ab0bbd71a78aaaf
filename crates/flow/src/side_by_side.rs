//! Running independent jobs on all cores.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// `work` for each item, with the results in the items' order.
///
/// The last item starts first: lists of designs end with the arcade, which takes the longest.
pub fn side_by_side<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    let taken = AtomicUsize::new(0);
    let take = || {
        items
            .iter()
            .zip(&results)
            .nth_back(taken.fetch_add(1, Ordering::Relaxed))
    };
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    std::thread::scope(|scope| {
        for _ in 0..cores.min(items.len()) {
            scope.spawn(|| {
                while let Some((item, result)) = take() {
                    result.get_or_init(|| work(item));
                }
            });
        }
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

#[test]
fn results_keep_the_order_of_the_items() {
    assert_eq!(
        side_by_side(&[1, 2, 3, 4, 5], |number| number * 10),
        [10, 20, 30, 40, 50]
    );
}
