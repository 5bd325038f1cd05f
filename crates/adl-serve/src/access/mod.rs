//! Who may call, from where, and how often.

mod callers;
mod gate;
mod oidc;
mod origin;
mod rate;

pub use callers::Callers;
pub(crate) use gate::{Gate, Refusal};
pub(crate) use origin::Origins;
pub(crate) use rate::Rates;
