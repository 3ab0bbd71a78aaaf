//! All that becomes hardware. Of the rest of the crate it knows only the printer, `hdl`.

pub(crate) mod address;
pub(crate) mod arcade;
pub(crate) mod buttons;
pub(crate) mod colour;
pub(crate) mod composer;
pub(crate) mod console;
pub(crate) mod controls;
pub(crate) mod design;
pub(crate) mod glyphs;
pub(crate) mod inputs;
pub(crate) mod look;
pub(crate) mod machine;
pub(crate) mod note;
pub(crate) mod op;
pub(crate) mod parts;
pub(crate) mod picture;
pub(crate) mod ports;
pub(crate) mod slot;
pub(crate) mod step_rate;
