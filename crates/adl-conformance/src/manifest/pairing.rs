//! Matching the items of two lists by identity instead of position.

use std::collections::{HashMap, VecDeque};

/// An item with its position in its list.
pub(super) type Item<'a, T> = (usize, &'a T);

pub(super) enum Pair<'a, T> {
    Removed(Item<'a, T>),
    Kept(Item<'a, T>, Item<'a, T>),
    Added(Item<'a, T>),
}

/// Tries each of `rounds` identities in turn, on the items that earlier ones left unmatched.
pub(super) fn pair<'a, T>(
    old: &'a [T],
    new: &'a [T],
    rounds: usize,
    identity: impl Fn(usize, &T) -> Option<String>,
) -> Vec<Pair<'a, T>> {
    let mut partners = vec![None; old.len()];
    let mut taken = vec![false; new.len()];
    for round in 0..rounds {
        let mut waiting = HashMap::<String, VecDeque<usize>>::new();
        for (index, item) in new.iter().enumerate().filter(|(index, _)| !taken[*index]) {
            if let Some(key) = identity(round, item) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for (item, partner) in old.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            if let Some(index) = identity(round, item).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                *partner = Some(index);
                taken[index] = true;
            }
        }
    }
    let from_old = old.iter().enumerate().zip(partners).map(|(item, partner)| match partner {
        Some(index) => Pair::Kept(item, (index, &new[index])),
        None => Pair::Removed(item),
    });
    from_old.chain(new.iter().enumerate().filter(|(index, _)| !taken[*index]).map(Pair::Added)).collect()
}
