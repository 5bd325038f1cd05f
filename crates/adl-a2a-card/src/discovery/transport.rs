//! An HTTP agent that keeps to a deadline and to checked addresses.

use std::time::Instant;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectProxyConnector, ConnectionDetails, Connector, NextTimeout, RustlsConnector, TcpConnector,
    Transport,
};
use ureq::{Agent, Error, Timeout};

use super::is_public_address;

pub(super) fn agent(config: Config, deadline: Instant, public_only: bool) -> Agent {
    let connector =
        ().chain(ConnectProxyConnector::default())
            .chain(TcpConnector::default())
            .chain(Deadline(deadline))
            .chain(RustlsConnector::default());
    Agent::with_parts(config, connector, CheckedResolver { public_only })
}

#[derive(Debug, thiserror::Error)]
#[error("the address is not public")]
pub(super) struct NotPublic;

/// The agent connects to exactly the addresses given here, so a second DNS answer cannot swap them.
#[derive(Debug)]
struct CheckedResolver {
    public_only: bool,
}

impl Resolver for CheckedResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, Error> {
        let addresses =
            DefaultResolver::default().resolve(uri, config, timeout).map_err(|error| match error {
                Error::Io(_) => Error::HostNotFound,
                other => other,
            })?;
        if self.public_only && !addresses.iter().all(|address| is_public_address(address.ip())) {
            return Err(Error::Other(Box::new(NotPublic)));
        }
        Ok(addresses)
    }
}

/// ureq grants each read a fresh allowance, which a dripping server can renew for ever.
/// This sits below TLS and decompression, and so bounds both.
#[derive(Clone, Copy, Debug)]
struct Deadline(Instant);

impl Deadline {
    fn shorten(self, mut timeout: NextTimeout) -> Result<NextTimeout, Error> {
        let left = self.0.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(Error::Timeout(Timeout::Global));
        }
        timeout.after = left.into();
        Ok(timeout)
    }
}

impl<In: Transport> Connector<In> for Deadline {
    type Out = Bounded<In>;

    fn connect(&self, _: &ConnectionDetails<'_>, chained: Option<In>) -> Result<Option<Self::Out>, Error> {
        Ok(chained.map(|inner| Bounded { inner, deadline: *self }))
    }
}

#[derive(Debug)]
struct Bounded<T> {
    inner: T,
    deadline: Deadline,
}

impl<T: Transport> Transport for Bounded<T> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.inner.transmit_output(amount, self.deadline.shorten(timeout)?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.inner.await_input(self.deadline.shorten(timeout)?)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }
}
