//! The fields and formulas of the research curves. `fourfold` tests the curves themselves, through its interface.
mod costs;
mod fields;
mod points;
