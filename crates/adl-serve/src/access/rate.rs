//! How often each caller may call.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A caller may spend a second's allowance at once.
const BURST: Duration = Duration::from_secs(1);
const SWEEP_AT: usize = 10_000;

pub(crate) struct Rates {
    cost: Duration,
    /// When each caller's allowance is whole again.
    rested: Mutex<HashMap<String, Instant>>,
}

impl Rates {
    pub(crate) fn new(per_second: u32) -> Self {
        Self { cost: BURST / per_second.max(1), rested: Mutex::default() }
    }

    pub(crate) fn admits(&self, caller: &str, now: Instant) -> bool {
        let mut all = self.rested.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= SWEEP_AT {
            all.retain(|_, rested| *rested > now);
        }
        let rested = all.get(caller).map_or(now, |&rested| rested.max(now)) + self.cost;
        let is_admitted = rested <= now + BURST;
        if is_admitted {
            all.insert(caller.to_owned(), rested);
        }
        is_admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_is_each_callers_own_and_grows_back() {
        let (rates, now) = (Rates::new(2), Instant::now());
        assert_eq!(["a", "a", "a", "b"].map(|caller| rates.admits(caller, now)), [true, true, false, true]);
        assert_eq!([(); 2].map(|()| rates.admits("a", now + BURST / 2)), [true, false]);
    }
}
