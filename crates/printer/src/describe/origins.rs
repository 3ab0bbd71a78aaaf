//! Whether a function or a type in a kernel is the one that the printer takes it for.

use std::any::{type_name, type_name_of_val};

use anyhow::{Result, bail, ensure};
use rust_hdl_core::prelude::*;

use crate::types::{Comparisons, Type};

/// Refuses the function at `path`, unless it is the library's one that a kernel calls `name`.
pub(super) fn check_function(name: &str, path: &str) -> Result<()> {
    type Input = Signal<In, bool>;
    let expected = match name {
        "bits" => type_name_of_val(&bits::<1>),
        "signed" => type_name_of_val(&signed::<1>),
        "bit_cast" => type_name_of_val(&bit_cast::<1, 1>),
        "signed_cast" => type_name_of_val(&signed_cast::<1>),
        "unsigned_cast" => type_name_of_val(&unsigned_cast::<1>),
        "signed_bit_cast" => type_name_of_val(&signed_bit_cast::<1, 1>),
        "unsigned_bit_cast" => type_name_of_val(&unsigned_bit_cast::<1, 1>),
        "mask" => type_name_of_val(&Bits::<1>::mask),
        "width" => type_name_of_val(&Bits::<1>::width),
        "Some" => type_name_of_val(&Some::<bool>),
        "default" => type_name_of_val(&bool::default),
        "from" => type_name_of_val(&<u8 as From<bool>>::from),
        "link" => type_name_of_val(&Input::link),
        "update" => type_name_of_val(&Input::update),
        // `LogicInterface` writes one for each interface, beside the list of its wires.
        _ => path,
    };
    match name {
        _ if bare(path) == bare(expected) => Ok(()),
        "update" => bail!(
            "the block has a method `update` of its own, which Rust runs in place of this kernel: rename that one"
        ),
        _ => bail!(
            "this `{name}` is `{path}`, and a kernel knows only the library's: give it another name and `#[kernel]`, \
             or write `const {{ .. }}` around a call of a `const fn`"
        ),
    }
}

/// A function's path with no arguments: `Bits::mask`, or `From::from` for any type's.
pub(crate) fn bare(path: &str) -> String {
    let (mut bare, mut depth) = (String::new(), 0);
    // `<Type as Trait>::function`
    let outer = i32::from(path.starts_with('<'));
    for letter in path.chars() {
        match letter {
            '<' => depth += 1,
            '>' => depth -= 1,
            ' ' if depth <= outer => bare.clear(),
            _ if depth <= outer => bare.push(letter),
            _ => {}
        }
    }
    bare
}

/// The type of `T`, unless its bits and its operators may mean something of their own.
pub(super) fn checked_type<T: Synth>() -> Result<Type> {
    let (path, descriptor) = (type_name::<T>(), T::descriptor());
    let is_rust_hdls = ["rust_hdl_core::", "rust_hdl_widgets::"]
        .iter()
        .any(|library| path.starts_with(library));
    let (name, comparisons) = Comparisons::split(&descriptor.name);
    ensure!(
        is_rust_hdls || path == type_name::<bool>() || name == path && comparisons.is_some(),
        "the printer cannot tell what the bits of `{path}` mean: derive `LogicState` or `LogicStruct` for it, as `icecade::prelude` has them"
    );
    let ty = Type::of(&descriptor);
    ty.check_equality()?;
    Ok(ty)
}
