//! How the printer learns what a `#[kernel]` function is.
//!
//! A function can be reached by any `use`, so nothing that is written beside it could be found. The printer calls the
//! function itself, with blank arguments, and that leaves its description in place of running.

use std::any::type_name;
use std::cell::RefCell;

use anyhow::{Context, Result};

use crate::describe::{Callers, Describe, Method, bare};

/// Says that a function has the attribute. No other is called, since it might never return.
pub struct KernelFunction(
    /// Gives the path of an item in its body.
    pub fn() -> &'static str,
);

inventory::collect!(KernelFunction);

enum Exchange {
    Asked(Callers),
    Answered(Method),
}

thread_local! {
    static EXCHANGE: RefCell<Option<Exchange>> = const { RefCell::new(None) };
}

/// The kernels on the way here, if the printer has made this call.
#[inline]
pub fn who_asks() -> Option<Callers> {
    match EXCHANGE.take()? {
        Exchange::Asked(callers) => Some(callers),
        Exchange::Answered(_) => None,
    }
}

/// Answers the printer, and gives the function something to return.
#[cold]
pub fn described_by<Kind, R: Describe<Kind>>(describe: impl FnOnce() -> Method) -> R {
    EXCHANGE.set(Some(Exchange::Answered(describe())));
    R::blank()
}

/// A function of values that a kernel can hold. `Shape` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "a kernel calls functions of up to 12 values that it can hold, and `{Self}` is none: pass numbers, or types that derive `LogicState` or `LogicStruct`"
)]
pub trait Callable<Shape> {
    /// Calls it, with blank arguments.
    fn call_blank(self);
}

macro_rules! callable {
    () => {
        callable!(@with);
    };
    ($argument:ident $kind:ident $($rest:ident)*) => {
        callable!(@with $argument $kind $($rest)*);
        callable!($($rest)*);
    };
    (@with $($argument:ident $kind:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<Function, R, $($argument: Describe<$kind>, $kind),*> Callable<(R, $(($argument, $kind),)*)> for Function
        where
            Function: FnOnce($($argument),*) -> R,
        {
            fn call_blank(self) {
                self($($argument::blank()),*);
            }
        }
    };
}
callable!(A Ka B Kb C Kc D Kd E Ke F Kf G Kg H Kh I Ki J Kj K Kk L Kl);

/// `None` if `function` is among the `callers` already.
pub(crate) fn describe_function<Shape, F: Callable<Shape>>(
    callers: &Callers,
    function: F,
) -> Result<Option<Method>> {
    let (path, own) = (type_name::<F>(), bare(type_name::<F>()));
    let Some(callers) = callers.and(path, "") else {
        return Ok(None);
    };
    let is_within = |KernelFunction(item): &KernelFunction| {
        (bare(item()).rsplit_once("::")).is_some_and(|(function, _)| function == own)
    };
    if inventory::iter::<KernelFunction>.into_iter().any(is_within) {
        EXCHANGE.set(Some(Exchange::Asked(callers)));
        function.call_blank();
    }
    let method = match EXCHANGE.take() {
        Some(Exchange::Answered(method)) => Some(method),
        _ => None,
    };
    method.map(Some).with_context(|| {
        format!(
            "a kernel calls only kernels, and `{path}` is none: write `#[kernel]` above it, \
             or write `const {{ .. }}` around a call of a `const fn`"
        )
    })
}
