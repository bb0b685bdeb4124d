//! A short log of what has changed on the ground, from which each view repaints its own copy.

use std::collections::VecDeque;

use crate::art::LookId;
use crate::iso::{MapPos, Rect};

const REMEMBERED: usize = 1024;

/// Something that makes painted ground out of date.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GroundChange {
    /// These tiles have arrived, or have been revised.
    Tiles(Rect),
    /// Scenery that casts a shadow has come or gone.
    Scenery(LookId, MapPos),
}

#[derive(Default)]
pub(crate) struct GroundChanges {
    recent: VecDeque<GroundChange>,
    count: u64,
}

impl GroundChanges {
    pub(super) fn record(&mut self, change: GroundChange) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(change);
        self.count += 1;
    }

    /// How many there have ever been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Those after the first `seen`, or `None` if some have been forgotten.
    pub fn since(&self, seen: u64) -> Option<impl Iterator<Item = GroundChange>> {
        let first = self.recent.len().checked_sub((self.count - seen) as usize)?;
        Some(self.recent.range(first..).copied())
    }
}
