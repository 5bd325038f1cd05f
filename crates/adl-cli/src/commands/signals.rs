//! Requests to stop.

use crate::outcome::Failure;

/// Ends at the next Ctrl-C or SIGTERM. From this call on, neither ends the process by itself.
#[cfg(unix)]
pub(super) fn next() -> Result<impl Future<Output = ()> + Send, Failure> {
    use tokio::signal::unix::{SignalKind, signal};
    let listen =
        |kind| signal(kind).map_err(|error| Failure::new(format!("cannot listen for signals: {error}")));
    let (mut interrupt, mut terminate) = (listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn next() -> Result<impl Future<Output = ()> + Send, Failure> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
