//! Standard error, for progress, notes and errors.

/// Like `eprintln!`, but does not panic once the terminal has closed or the disk is full.
#[macro_export]
macro_rules! remark {
    ($($text:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($text)*);
    }};
}

pub use remark;
