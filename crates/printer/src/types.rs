//! The types that a kernel's values have.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};
use num_bigint::BigUint;
use rust_hdl_core::prelude::{TypeDescriptor, TypeField, TypeKind, VCDValue};

/// Those of an enum, each after its code.
pub type Variants = Rc<[(u64, String)]>;

/// The names in the descriptors of the types that rust-hdl does not know. No type of a user's can have them.
const INTEGER: &str = "an integer";
const ARRAY: &str = "[..]";
const TUPLE: &str = "(..)";
const OPTION: &str = "Option<..>";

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
        variants: Variants,
    },
    /// Also a tuple, whose fields are numbered, and an `Option`, which has `is_some` and `value`.
    Struct {
        name: Rc<str>,
        fields: Rc<[(String, Type)]>,
    },
    /// The type of its elements, and their number.
    Array(Rc<Type>, usize),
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
    /// That of `count_ones` and its kin.
    pub(crate) const COUNT: Self = Self::Integer {
        bits: 32,
        is_signed: false,
    };
    /// That of a number whose type nothing decides.
    pub(crate) const FALLBACK: Self = Self::Integer {
        bits: 32,
        is_signed: true,
    };
    /// For a number that has lost its Rust type, or never had one.
    pub const NUMBER: Self = Self::Integer {
        bits: 128,
        is_signed: false,
    };

    pub fn of(descriptor: &TypeDescriptor) -> Self {
        let name = descriptor.name.as_str().into();
        match &descriptor.kind {
            TypeKind::Bits(bits) | TypeKind::Signed(bits) if descriptor.name == INTEGER => {
                Self::Integer {
                    bits: *bits,
                    is_signed: matches!(descriptor.kind, TypeKind::Signed(_)),
                }
            }
            TypeKind::Bits(width) => Self::Bits(*width),
            TypeKind::Signed(width) => Self::Signed(*width),
            TypeKind::Enum(paths) => Self::Enum {
                name,
                variants: (0..).zip(paths).map(variant).collect(),
            },
            TypeKind::Composite(elements) if descriptor.name == ARRAY => {
                let element = elements.first().map(|first| Self::of(&first.kind));
                Self::Array(element.unwrap_or(Self::BIT).into(), elements.len())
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

    /// The reverse of [`of`](Self::of).
    pub fn descriptor(&self) -> TypeDescriptor {
        let composite = || {
            let field = |(fieldname, ty): (String, Type)| {
                let kind = ty.descriptor();
                Box::new(TypeField { fieldname, kind })
            };
            TypeKind::Composite(self.parts().into_iter().map(field).collect())
        };
        let (name, kind) = match self {
            Self::Bits(width) => ("Bits", TypeKind::Bits(*width)),
            Self::Signed(width) => ("Signed", TypeKind::Signed(*width)),
            Self::Integer { bits, .. } if self.is_signed() => (INTEGER, TypeKind::Signed(*bits)),
            Self::Integer { bits, .. } => (INTEGER, TypeKind::Bits(*bits)),
            Self::Enum { name, variants } => {
                let variants = variants.iter().map(|(code, word)| (*code, &**word));
                (&**name, enum_kind(short_name(name), variants))
            }
            Self::Struct { name, .. } => (&**name, composite()),
            Self::Array(..) => (ARRAY, composite()),
        };
        let name = name.into();
        TypeDescriptor { name, kind }
    }

    /// The value with these `bits`, for rust-hdl's waveforms.
    pub fn vcd(&self, bits: &BigUint) -> VCDValue {
        let level = |bit: usize| vcd::Value::from(bits.bit(bit as u64));
        match self {
            Self::Enum { variants, .. } => {
                let code = bits & crate::expr::ones(self.width());
                let variant = variants.iter().find(|it| code == it.0.into());
                VCDValue::String(variant.map(|it| it.1.clone()).unwrap_or_default())
            }
            Self::Struct { .. } | Self::Array(..) => {
                let mut top = 0;
                let part = |(_, ty): (String, Type)| {
                    top += ty.width();
                    Box::new(ty.vcd(&(bits >> (top - ty.width()))))
                };
                VCDValue::Composite(self.parts().into_iter().map(part).collect())
            }
            _ if self.width() == 1 => VCDValue::Single(level(0)),
            _ => VCDValue::Vector((0..self.width()).rev().map(level).collect()),
        }
    }

    pub fn tuple(parts: impl IntoIterator<Item = Self>) -> Self {
        let numbers = (0_usize..).map(|number| number.to_string());
        Self::Struct {
            name: TUPLE.into(),
            fields: numbers.zip(parts).collect(),
        }
    }

    pub fn option(value: Self) -> Self {
        Self::Struct {
            name: OPTION.into(),
            fields: [("is_some".into(), Self::BIT), ("value".into(), value)].into(),
        }
    }

    pub(crate) fn is_compound(&self) -> bool {
        matches!(self, Self::Struct { .. } | Self::Array(..))
    }

    /// Its fields or its elements, from its low bits up.
    pub(crate) fn parts(&self) -> Vec<(String, Type)> {
        match self {
            Self::Struct { fields, .. } => fields.to_vec(),
            Self::Array(element, length) => {
                Vec::from_iter((0..*length).map(|it| (it.to_string(), (**element).clone())))
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Bits(_) | Self::Signed(_) | Self::Integer { .. })
    }

    /// The number of its fields or its elements, or else of its bits.
    pub(crate) fn length(&self) -> usize {
        match self {
            Self::Struct { fields, .. } => fields.len(),
            Self::Array(_, length) => *length,
            _ => self.width(),
        }
    }

    pub(crate) fn leaf_count(&self) -> usize {
        match self {
            Self::Struct { fields, .. } => fields.iter().map(|(_, ty)| ty.leaf_count()).sum(),
            Self::Array(element, length) => length * element.leaf_count(),
            _ => 1,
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
            "{self} has a `PartialEq` of its own, and the chip compares every bit: derive `PartialEq`, and write yours as a `#[kernel]` function"
        );
        match self {
            Self::Struct { fields, .. } => {
                fields.iter().try_for_each(|(_, ty)| ty.check_equality())
            }
            Self::Array(element, _) => element.check_equality(),
            _ => Ok(()),
        }
    }

    /// The type of a statement.
    pub fn unit() -> Self {
        Self::tuple([])
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Bits(width) | Self::Signed(width) | Self::Integer { bits: width, .. } => *width,
            Self::Enum { variants, .. } => {
                let all = variants.iter().fold(0, |all, (code, _)| all | code);
                (u64::BITS - all.leading_zeros()) as usize
            }
            Self::Array(element, length) => length * element.width(),
            Self::Struct { fields, .. } => fields.iter().map(|(_, ty)| ty.width()).sum(),
        }
    }

    /// None but for an enum.
    pub fn variants(&self) -> Variants {
        match self {
            Self::Enum { variants, .. } => variants.clone(),
            _ => Rc::default(),
        }
    }

    pub fn is_signed(&self) -> bool {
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

    /// The numbers and enums in a value called `name`, from its low bits up. Each becomes a wire.
    pub fn leaves(&self, name: &str) -> Vec<(String, Type)> {
        if !self.is_compound() {
            return vec![(name.into(), self.clone())];
        }
        let within = |(part, ty): (String, Type)| ty.leaves(&format!("{name}.{part}"));
        self.parts().into_iter().flat_map(within).collect()
    }

    /// The type of a field or of an element, and which of the leaves are its own.
    pub fn field(&self, wanted: &str) -> Option<(Type, Range<usize>)> {
        let (ty, start) = match self {
            Self::Struct { fields, .. } => {
                let place = fields.iter().position(|(name, _)| name == wanted)?;
                let before = fields[..place].iter().map(|(_, ty)| ty.leaf_count());
                (&fields[place].1, before.sum())
            }
            Self::Array(element, length) => {
                let place = wanted.parse().ok().filter(|place: &usize| place < length)?;
                (&**element, place * element.leaf_count())
            }
            _ => return (*self == Self::BIT && wanted == "clk").then_some((Self::BIT, 0..1)),
        };
        Some((ty.clone(), start..start + ty.leaf_count()))
    }
}

/// rust-hdl lists a variant as `State::Idle`. We add its code, as in `State::Idle$4`, unless that is its place.
pub fn enum_kind<'a>(owner: &str, variants: impl IntoIterator<Item = (u64, &'a str)>) -> TypeKind {
    let path = |(place, (code, word))| match code == place {
        true => format!("{owner}::{word}"),
        false => format!("{owner}::{word}${code}"),
    };
    TypeKind::Enum((0..).zip(variants).map(path).collect())
}

/// The reverse of [`enum_kind`].
fn variant((number, path): (u64, &String)) -> (u64, String) {
    let word = last_segment(path);
    let coded = word.split_once('$');
    let coded = coded.and_then(|(word, code)| Some((code.parse().ok()?, word)));
    let (code, word) = coded.unwrap_or((number, word));
    (code, plain_name(word))
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bits(width) => write!(formatter, "`Bits<{width}>`"),
            Self::Signed(width) => write!(formatter, "`Signed<{width}>`"),
            Self::Integer { .. } => write!(formatter, "a number"),
            Self::Array(..) => write!(formatter, "an array"),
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
