//! The kind of error that ends the program with exit code 2.

use std::fmt;

/// The command line itself is at fault: an unknown name, or options that do not go together.
#[derive(Debug)]
pub struct WrongCall(pub String);

impl fmt::Display for WrongCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}
