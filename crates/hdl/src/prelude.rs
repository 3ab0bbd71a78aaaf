//! All that `icecade::prelude` has for a circuit that is no game.

pub use icecade_macros::{LogicBlock, LogicInterface, LogicState, LogicStruct, kernel, verilog};
#[doc(no_inline)]
pub use rust_hdl_core::prelude::*;
#[doc(no_inline)]
pub use rust_hdl_widgets::prelude::{
    AutoReset, BitSynchronizer, DFF, DFFWithInit, DelayLine, EdgeDetector, FIFOExpanderN,
    FIFOReducer, FIFOReducerN, I2CTarget, LFSRSimple, MuxMasters, MuxSlaves, PulseWidthModulator,
    RAM, ROM, RegisterFIFO, SPIMaster, SPIMasterDynamicMode, SPISlave, Strobe, SyncROM,
    SyncReceiver, SyncSender, SynchronousFIFO, TristateBuffer, VectorSynchronizer,
};
// What goes with those widgets, and is no circuit.
#[doc(no_inline)]
pub use rust_hdl_widgets::prelude::{
    I2CBusDriver, I2CBusReceiver, OpenDrainDriver, OpenDrainReceiver, SPIConfig,
    SPIConfigDynamicMode, SPIWiresMaster, SPIWiresSlave, WordOrder, declare_sync_fifo, dff_setup,
};
pub use smart_default::SmartDefault;

pub use icecade_printer::support::{Extensions as _, Storable};
pub use icecade_printer::{Reg, assume, cat};

pub use crate::parts::public::*;
