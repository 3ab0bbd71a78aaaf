//! The types that a kernel's values have.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};
use rust_hdl_core::prelude::{TypeDescriptor, TypeKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Also `bool` and `Clock`, which have one bit.
    Bits(usize),
    Signed(usize),
    /// One of Rust's own, such as `usize`.
    Integer {
        bits: usize,
        is_signed: bool,
    },
    /// Its name is the descriptor's, with the whole path and the [`Comparisons`].
    Enum {
        name: Rc<str>,
        variants: Rc<[String]>,
    },
    Struct {
        name: Rc<str>,
        fields: Rc<[(String, Type)]>,
    },
}

/// How a type with one of our derives compares. A descriptor has no room for that but in its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparisons {
    Derived,
    OwnOrder,
    OwnEquality,
}

impl Comparisons {
    pub fn after(self, path: &str) -> String {
        format!("{path} {self:?}")
    }

    /// The reverse of [`after`](Self::after). A type without our derives has only a name.
    pub fn split(name: &str) -> (&str, Option<Self>) {
        let (path, word) = name.rsplit_once(' ').unwrap_or((name, ""));
        let all = [Self::Derived, Self::OwnOrder, Self::OwnEquality];
        (path, all.into_iter().find(|it| format!("{it:?}") == word))
    }
}

impl Type {
    pub const BIT: Self = Self::Bits(1);
    /// That of a number beside `Bits`, as in `count + 1`.
    pub(crate) const LITERAL: Self = Self::Integer {
        bits: 64,
        is_signed: false,
    };
    /// For a number that has lost its Rust type, or never had one.
    pub const NUMBER: Self = Self::Integer {
        bits: 128,
        is_signed: false,
    };

    pub fn of(descriptor: &TypeDescriptor) -> Self {
        let name = descriptor.name.as_str().into();
        match &descriptor.kind {
            TypeKind::Bits(width) => Self::Bits(*width),
            TypeKind::Signed(width) => Self::Signed(*width),
            TypeKind::Enum(paths) => {
                let variants = paths.iter().map(|path| plain_name(last_segment(path)));
                Self::Enum {
                    name,
                    variants: variants.collect(),
                }
            }
            TypeKind::Composite(fields) => {
                let fields = fields
                    .iter()
                    .map(|field| (plain_name(&field.fieldname), Self::of(&field.kind)));
                Self::Struct {
                    name,
                    fields: fields.collect(),
                }
            }
        }
    }

    pub fn comparisons(&self) -> Option<Comparisons> {
        match self {
            Self::Enum { name, .. } | Self::Struct { name, .. } => Comparisons::split(name).1,
            _ => None,
        }
    }

    /// Even with no `==` in a kernel it matters, since a signal drops a new value that equals its old one.
    pub(crate) fn check_equality(&self) -> Result<()> {
        ensure!(
            self.comparisons() != Some(Comparisons::OwnEquality),
            "{self} has a `PartialEq` of its own, and the chip compares every bit: derive `PartialEq`, and write yours as a `#[kernel]` method"
        );
        match self {
            Self::Struct { fields, .. } => {
                fields.iter().try_for_each(|(_, ty)| ty.check_equality())
            }
            _ => Ok(()),
        }
    }

    /// The type of a statement.
    pub fn unit() -> Self {
        Self::Struct {
            name: "()".into(),
            fields: [].into(),
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Bits(width) | Self::Signed(width) | Self::Integer { bits: width, .. } => *width,
            Self::Enum { variants, .. } => rust_hdl_core::prelude::clog2(variants.len()),
            Self::Struct { fields, .. } => fields.iter().map(|(_, ty)| ty.width()).sum(),
        }
    }

    /// None but for an enum.
    pub fn variants(&self) -> Rc<[String]> {
        match self {
            Self::Enum { variants, .. } => variants.clone(),
            _ => Rc::default(),
        }
    }

    pub(crate) fn is_signed(&self) -> bool {
        matches!(
            self,
            Self::Signed(_)
                | Self::Integer {
                    is_signed: true,
                    ..
                }
        )
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self, Self::Integer { .. })
    }

    /// The parts of a value called `name` that are no structs, from its low bits up. Each becomes a wire.
    pub fn leaves(&self, name: &str) -> Vec<(String, Type)> {
        match self {
            Self::Struct { fields, .. } => fields
                .iter()
                .flat_map(|(field, ty)| ty.leaves(&format!("{name}.{field}")))
                .collect(),
            _ => vec![(name.into(), self.clone())],
        }
    }

    /// The type of a field, and which of the leaves are its own.
    pub fn field(&self, wanted: &str) -> Option<(Type, Range<usize>)> {
        let Self::Struct { fields, .. } = self else {
            return (*self == Self::BIT && wanted == "clk").then_some((Self::BIT, 0..1));
        };
        let mut start = 0;
        for (name, ty) in fields.iter() {
            let end = start + ty.leaves(name).len();
            if name == wanted {
                return Some((ty.clone(), start..end));
            }
            start = end;
        }
        None
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bits(width) => write!(formatter, "`Bits<{width}>`"),
            Self::Signed(width) => write!(formatter, "`Signed<{width}>`"),
            Self::Integer { .. } => write!(formatter, "a number"),
            Self::Enum { name, .. } | Self::Struct { name, .. } => {
                write!(formatter, "`{}`", short_name(name))
            }
        }
    }
}

/// That of an enum or a struct, as its author wrote it.
pub(crate) fn short_name(name: &str) -> &str {
    last_segment(Comparisons::split(name).0)
}

/// That of a block's type, with no path and no parameters.
pub fn name_of<B>() -> &'static str {
    let path = std::any::type_name::<B>().split('<').next();
    last_segment(path.unwrap_or_default())
}

pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// A name as its author reads it: `r#type` is `type`, and rust-hdl's `parts$0` is `parts.0`.
pub fn plain_name(name: &str) -> String {
    name.replace("r#", "").replace('$', ".")
}
