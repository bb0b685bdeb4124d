//! Remembers the last few results of a costly pure function, for any number of threads.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The values of the `KEPT` keys last asked for, the oldest first.
pub struct Recent<K, V, const KEPT: usize>(Mutex<VecDeque<(K, Arc<OnceLock<V>>)>>);

impl<K, V, const KEPT: usize> Default for Recent<K, V, KEPT> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V, const KEPT: usize> Recent<K, V, KEPT> {
    /// Lends a key's value to `read`. Of the threads that want a new one at once, only one makes it.
    pub fn with<T>(&self, key: K, make: impl FnOnce() -> V, read: impl FnOnce(&V) -> T) -> T {
        read(self.slot(key).get_or_init(make))
    }

    fn slot(&self, key: K) -> Arc<OnceLock<V>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries.iter().position(|(other, _)| *other == key);
        let slot = known.and_then(|index| entries.remove(index)).map(|(_, slot)| slot).unwrap_or_default();
        if entries.len() == KEPT {
            entries.pop_front();
        }
        entries.push_back((key, Arc::clone(&slot)));
        slot
    }
}
