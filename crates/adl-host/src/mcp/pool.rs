//! Connections that outlast a pause, since a `stdio` server forgets its tasks when it ends.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use adl_mcp_config::{Resolved, Server, Settings};

use super::Link;

const LONGEST_IDLE: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Pool(Mutex<Vec<Kept>>);

struct Kept {
    principal: Option<String>,
    link: Arc<Link>,
    used: Instant,
}

impl Pool {
    /// No two principals share one, nor do two values of a credential.
    pub(crate) fn link(
        &self,
        server: Server<Resolved>,
        settings: &Settings,
        folder: &Path,
        principal: Option<&str>,
    ) -> Arc<Link> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |kept: &&mut Kept| {
            let link = &kept.link;
            kept.principal.as_deref() == principal
                && link.server == server
                && link.settings == *settings
                && link.folder == folder
        };
        if let Some(kept) = all.iter_mut().find(is_same) {
            kept.used = Instant::now();
            return kept.link.clone();
        }
        all.retain(|kept| kept.used.elapsed() < LONGEST_IDLE || Arc::strong_count(&kept.link) > 1);
        let link = Arc::new(Link {
            server,
            settings: settings.clone(),
            folder: folder.to_owned(),
            live: Default::default(),
        });
        all.push(Kept { principal: principal.map(str::to_owned), link: link.clone(), used: Instant::now() });
        link
    }

    pub(crate) async fn close(&self) {
        let all = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        futures::future::join_all(all.iter().map(|kept| kept.link.close())).await;
    }
}
