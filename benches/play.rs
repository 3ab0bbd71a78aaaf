//! Measures `icecade play` from outside, in a pseudo-terminal and in Chromium: `cargo bench --bench play`.
//! Prints rows of a Markdown table: what, measured, reach.

// Public, since the tests use more of them than this does.
#[cfg(target_os = "linux")]
#[path = "../tests/cli/play/browser.rs"]
pub mod browser;
#[cfg(target_os = "linux")]
#[path = "../tests/cli/play/chromium.rs"]
pub mod chromium;
#[cfg(target_os = "linux")]
#[path = "../tests/cli/play/process.rs"]
pub mod process;
#[cfg(target_os = "linux")]
#[path = "../tests/cli/play/pty.rs"]
pub mod pty;
#[cfg(target_os = "linux")]
#[path = "../tests/cli/play/server.rs"]
pub mod server;

#[cfg(target_os = "linux")]
#[path = "support/play.rs"]
mod measures;
#[cfg(target_os = "linux")]
#[path = "support/pong.rs"]
mod pong;

fn main() {
    #[cfg(target_os = "linux")]
    {
        // The first counts the time of every child that has ended.
        measures::print();
        pong::print();
    }
    #[cfg(not(target_os = "linux"))]
    println!("| `play` | measured only on Linux | |");
}
