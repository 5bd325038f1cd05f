//! The pages that have Rust examples, as doc tests.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/cards.md")]
mod cards {}

#[doc = include_str!("../../../docs/drift.md")]
mod drift {}

#[doc = include_str!("../../../docs/embed.md")]
mod embed {}

#[doc = include_str!("../../../docs/mcp-export.md")]
mod mcp_export {}

#[doc = include_str!("../../../docs/model.md")]
mod model {}
