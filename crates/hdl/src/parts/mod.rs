//! Small blocks that any circuit can be built from.

pub mod baud;
pub mod bounce_filter;
pub mod clock_rate;
pub mod constant;
pub mod debouncer;
pub mod decimal_counter;
pub mod digit_scanner;
pub mod divider;
pub mod fifo;
pub mod lfsr;
pub mod memory;
pub mod raster;
pub mod scan;
pub mod spi_controller;
pub mod synchronizer;
pub mod timer;
pub mod two_clock_fifo;
pub mod uart_rx;
pub mod uart_tx;
pub mod vga_timing;
pub mod wheel;

/// Those that `icecade::parts` lists.
pub mod public {
    pub use super::debouncer::Debouncer;
    pub use super::decimal_counter::{DecimalCounter, decimal};
    pub use super::digit_scanner::DigitScanner;
    pub use super::divider::Divider;
    pub use super::fifo::Fifo;
    pub use super::lfsr::{Lfsr, Lfsr16, Lfsr23};
    pub use super::memory::{BinaryFile, Contents, HexFile, Ram, Rom, SinglePortRam, Table};
    pub use super::spi_controller::SpiController;
    pub use super::synchronizer::Synchronizer;
    pub use super::timer::Timer;
    pub use super::two_clock_fifo::TwoClockFifo;
    pub use super::uart_rx::UartRx;
    pub use super::uart_tx::UartTx;
    pub use super::vga_timing::VgaTiming;
    pub use super::wheel::Wheel;
}
