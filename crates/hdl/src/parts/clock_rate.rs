//! The rate for which the `default` of a part that keeps time is made.
//!
//! `Default::default` takes no argument, and a derive calls it for every field. So the rate is set around the
//! call that constructs a circuit.

use std::cell::Cell;

/// Most built-in boards have it, and so has a block that is made for no board, as in a `Bench`.
pub const USUAL_CLOCK_HZ: u32 = 25_000_000;

thread_local! {
    static CLOCK_HZ: Cell<u32> = const { Cell::new(USUAL_CLOCK_HZ) };
}

/// That of the board for which a circuit is being constructed.
pub fn default_clock_hz() -> u32 {
    CLOCK_HZ.get()
}

/// Calls `construct`, in which every part's `default` is for `clock_hz`.
pub fn at_clock_rate<T>(clock_hz: u32, construct: impl FnOnce() -> T) -> T {
    /// Also if `construct` panics.
    struct Restore(u32);
    impl Drop for Restore {
        fn drop(&mut self) {
            CLOCK_HZ.set(self.0);
        }
    }

    let _restore = Restore(CLOCK_HZ.replace(clock_hz));
    construct()
}
