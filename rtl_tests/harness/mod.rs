//! The netlist comparison itself.
