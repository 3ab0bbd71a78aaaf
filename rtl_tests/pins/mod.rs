//! Whole boards, seen at their pins.
