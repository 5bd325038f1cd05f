//! Checks that several fuzz targets share. Each panics when its property does not hold.

mod findings;
mod values;

pub use findings::check_report;
pub use values::{check_round_trip, same_value};
