//! The console, and the values and parts that games are built from. A plain circuit can use those too.
#![cfg_attr(
    not(feature = "games"),
    allow(dead_code, reason = "the console uses the rest")
)]

pub(crate) mod buttons;
pub(crate) mod colour;
pub(crate) mod note;
pub(crate) mod parts;
pub(crate) mod picture;

#[cfg(feature = "games")]
pub(crate) mod address;
#[cfg(feature = "games")]
pub(crate) mod arcade;
#[cfg(feature = "games")]
pub(crate) mod composer;
#[cfg(feature = "games")]
pub(crate) mod console;
#[cfg(feature = "games")]
pub(crate) mod controls;
#[cfg(feature = "games")]
pub(crate) mod design;
#[cfg(feature = "games")]
pub(crate) mod glyphs;
#[cfg(feature = "games")]
pub(crate) mod inputs;
#[cfg(feature = "games")]
pub(crate) mod look;
#[cfg(feature = "games")]
pub(crate) mod machine;
#[cfg(feature = "games")]
pub(crate) mod op;
#[cfg(feature = "games")]
pub(crate) mod ports;
#[cfg(feature = "games")]
pub(crate) mod slot;
#[cfg(feature = "games")]
pub(crate) mod step_rate;
