//! A short log of what has changed among still things, from which each view repaints its own copy.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Record, Region};
use crate::art::LookId;
use crate::iso::{MapPos, Rect, RegionCoord};
use crate::map::Kinds;

const REMEMBERED: usize = 1024;

/// Something that makes a painted picture out of date.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// These tiles have arrived, or have been revised.
    Tiles(Rect),
    /// A region's movers have become dormant, or have ceased to be, or have been made afresh.
    Dormancy(RegionCoord),
    /// A still object has come or gone.
    Still { look: LookId, position: MapPos, z: f32 },
}

#[derive(Default)]
pub(crate) struct ChangeLog {
    recent: VecDeque<Change>,
    count: u64,
}

impl ChangeLog {
    pub(super) fn record(&mut self, change: Change) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(change);
        self.count += 1;
    }

    /// Notes that a still object has come to a region, or gone from it.
    pub(super) fn record_still(&mut self, kinds: &Kinds, coord: RegionCoord, record: Record) {
        let look = kinds[record.traits.kind].look;
        self.record(Change::Still { look, position: coord.at(record.position), z: record.traits.z });
    }

    /// Sets whether a region is dormant, and notes it if that can show.
    pub(super) fn set_dormant(&mut self, region: &mut Region, is_dormant: bool) {
        if std::mem::replace(&mut region.is_dormant, is_dormant) != is_dormant && !region.movers().is_empty()
        {
            self.record(Change::Dormancy(region.coord));
        }
    }

    /// Notes the still objects that only one of two makings of a region has.
    pub(super) fn record_difference(&mut self, kinds: &Kinds, old: &Region, new: &Region) {
        let key = |Record { position, traits, .. }| {
            let place = position.extend(traits.z).to_array().map(f32::to_bits);
            (place, traits.kind, traits.facing, traits.value, traits.cover as u8)
        };
        if !(old.movers().is_empty() && new.movers().is_empty()) {
            self.record(Change::Dormancy(new.coord));
        }
        for (one, other) in [(old, new), (new, old)] {
            let others: FxHashSet<_> = other.stills().map(|slot| key(other.record(slot))).collect();
            for record in one.stills().map(|slot| one.record(slot)) {
                if !others.contains(&key(record)) {
                    self.record_still(kinds, one.coord, record);
                }
            }
        }
    }

    /// How many there have ever been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Those after the first `seen`, or `None` if some have been forgotten.
    pub fn since(&self, seen: u64) -> Option<impl Iterator<Item = Change>> {
        let first = self.recent.len().checked_sub((self.count - seen) as usize)?;
        Some(self.recent.range(first..).copied())
    }
}
