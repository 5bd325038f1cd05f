//! The validator page for A2A Agent Cards and ADL manifests, and the JSON API behind it.
//!
//! The page is embedded in the crate, and loads nothing from elsewhere.
//!
//! ```no_run
//! let server = adl_web::Server::new(([127, 0, 0, 1], 0)).start()?;
//! println!("{}", server.url());
//! server.wait()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod access;
mod api;
mod assets;
mod findings;
mod preview;
mod reply;
mod routes;
mod server;

pub use server::{Running, Server};
