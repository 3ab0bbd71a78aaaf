//! The lists of types that the implementations in this module go through.

macro_rules! each_integer {
    ($implement:ident) => {
        $implement!(
            u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
        );
    };
}

macro_rules! each_vector {
    ($implement:ident) => {
        $implement!(Bits);
        $implement!(Signed);
    };
}

/// Rust's own traits go up to twelve parts too.
macro_rules! each_tuple {
    ($implement:ident) => {
        each_tuple!($implement [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($implement:ident [$($part:ident $place:tt)*]) => {
        $implement!($($part $place),*);
    };
    ($implement:ident [$($done:tt)*] $part:ident $place:tt $($rest:tt)*) => {
        each_tuple!($implement [$($done)*]);
        each_tuple!($implement [$($done)* $part $place] $($rest)*);
    };
}
