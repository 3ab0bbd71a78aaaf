//! Testbenches that need no tool and no board.

mod bench;
pub mod judge;

pub use bench::Bench;

/// In a testbench an error fails the test, at the caller's line.
#[track_caller]
pub fn or_fail<T>(result: Result<T, impl std::fmt::Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error:#}"),
    }
}
