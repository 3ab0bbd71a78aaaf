//! Properties proved without bound.
