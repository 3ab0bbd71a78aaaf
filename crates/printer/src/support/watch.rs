//! When a running kernel asserts, prints, and panics at a fault.
//!
//! A signal crosses one block's edge in each pass of the simulator, so a kernel sees values that are still
//! on their way. Those prove nothing. It keeps quiet, and gets one more pass when all has settled.

use std::cell::Cell;
use std::fmt;

/// What a pass of the simulator is for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Pass {
    Rippling,
    Settled,
    /// Settled, at the one moment of a cycle at which kernels print.
    Reporting,
}

thread_local! {
    /// rust-hdl's own simulator does not say, and so sees every assertion.
    static PASS: Cell<Pass> = const { Cell::new(Pass::Reporting) };
    /// Some kernel on this thread has had to keep quiet.
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
    static IS_MUTED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `inside` with `cell` set to `value`, and puts the old one back even after a panic.
#[inline]
fn with<T: Copy, R>(
    cell: &'static std::thread::LocalKey<Cell<T>>,
    value: T,
    inside: impl FnOnce() -> R,
) -> R {
    struct Restore<T: Copy + 'static>(&'static std::thread::LocalKey<Cell<T>>, T);
    impl<T: Copy> Drop for Restore<T> {
        #[inline]
        fn drop(&mut self) {
            self.0.set(self.1);
        }
    }

    let _restore = Restore(cell, cell.replace(value));
    inside()
}

impl Pass {
    #[inline]
    pub fn now() -> Self {
        PASS.get()
    }

    /// Whether a pass after settling could have anything to say.
    #[inline]
    pub fn is_wanted() -> bool {
        IS_WANTED.get()
    }

    #[inline]
    pub fn during<R>(self, passes: impl FnOnce() -> R) -> R {
        with(&PASS, self, passes)
    }

    #[inline]
    fn is_reached(self) -> bool {
        IS_WANTED.set(true);
        PASS.get() >= self
    }
}

/// Runs `play` with no assertion and no print, for input that the kernels' author did not choose.
pub fn muted<R>(play: impl FnOnce() -> R) -> R {
    with(&IS_MUTED, true, play)
}

/// A closure that changes nothing.
#[diagnostic::on_unimplemented(
    message = "an assertion or a print leaves nothing on the chip, so it may only read: call the method before it, and keep the result in a `let`"
)]
pub trait OnlyReads {
    /// Calls it.
    fn read(&self);
}

#[diagnostic::do_not_recommend]
impl<F: Fn()> OnlyReads for F {
    fn read(&self) {
        self();
    }
}

/// Holds a kernel's `assert!` or the like.
pub fn assert(only_reads: impl OnlyReads) {
    if !IS_MUTED.get() && Pass::Settled.is_reached() {
        only_reads.read();
    }
}

/// States what a block expects of its inputs. Write it in a kernel, as you would an `assert!`.
///
/// A proof of that block tries only the inputs for which it holds. In a simulation, and in a proof of a
/// block around that one, it is an assertion on what each edge of the clock finds.
#[macro_export]
macro_rules! assume {
    ($($arguments:tt)+) => { ::core::assert!($($arguments)+) };
}

/// Holds a kernel's `println!` or the like, or its `assume!`.
pub fn print(only_reads: impl OnlyReads) {
    if !IS_MUTED.get() && Pass::Reporting.is_reached() {
        only_reads.read();
    }
}

/// Panics at the kernel's line, unless the values are still on their way.
#[cold]
#[track_caller]
pub(super) fn fault(cause: impl FnOnce() -> String) {
    assert!(!Pass::Settled.is_reached(), "{}", cause());
}

pub(crate) fn missing_bit(width: usize, bit: impl fmt::Display) -> String {
    format!("a value of {width} bits has no bit {bit}: put an `if` around this, or widen the value")
}

pub(crate) fn missing_element(length: usize, index: impl fmt::Display) -> String {
    format!(
        "an array of {length} elements has no number {index}: put an `if` around this, or lengthen the array"
    )
}

pub(crate) fn misfit(number: impl fmt::Display, width: usize) -> String {
    format!(
        "{number} does not fit in {width} bits: widen the signal, or keep the low bits with `&`"
    )
}
