//! A short log of what has changed among the things that a view keeps painted, from which each view repaints its own copy.

use std::collections::VecDeque;

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::{Record, Region};
use crate::art::LookId;
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::{Kinds, Map};

const REMEMBERED: usize = 1024;

/// Dormant movers are located to within a square of this many tiles a side.
const BLOCK_TILES: i32 = 4;

/// Something that makes a painted picture out of date.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// These tiles have arrived, or have been revised.
    Tiles(Rect),
    /// Movers have become dormant, or have ceased to be.
    Dormancy(Occupancy),
    /// A still object has come or gone.
    Still { look: LookId, position: MapPos, z: f32 },
}

/// Roughly where a region's movers were.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupancy {
    coord: RegionCoord,
    /// A bit for each block of tiles that held one, row by row.
    rows: [u16; (REGION_TILES / BLOCK_TILES) as usize],
    /// The pixels that their art covers, counted from their positions.
    pub reach: Rect,
    /// The highest of their bases.
    pub z: f32,
}

impl Occupancy {
    /// `None` if the region has no movers.
    fn of(map: &Map, region: &Region) -> Option<Self> {
        let mut found =
            Self { coord: region.coord, rows: Default::default(), reach: Rect::default(), z: 0.0 };
        for slot in region.movers() {
            let block = region.position[slot].as_ivec2().clamp(IVec2::ZERO, IVec2::splat(REGION_TILES - 1))
                / BLOCK_TILES;
            found.rows[block.y as usize] |= 1 << block.x;
            found.reach = found.reach.union(map.art.reach(map.kinds[region.traits[slot].kind].look));
            found.z = found.z.max(region.traits[slot].z);
        }
        (!region.movers().is_empty()).then_some(found)
    }

    /// The tiles of each block that held one.
    pub fn blocks(self) -> impl Iterator<Item = Rect> {
        self.coord.tiles().blocks(BLOCK_TILES).filter(move |tiles| {
            let block = (tiles.min - self.coord.first_tile()) / BLOCK_TILES;
            self.rows[block.y as usize] >> block.x & 1 == 1
        })
    }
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
    pub(super) fn set_dormant(&mut self, map: &Map, region: &mut Region, is_dormant: bool) {
        if std::mem::replace(&mut region.is_dormant, is_dormant) != is_dormant {
            self.record_movers(map, region);
        }
    }

    fn record_movers(&mut self, map: &Map, region: &Region) {
        if let Some(movers) = Occupancy::of(map, region) {
            self.record(Change::Dormancy(movers));
        }
    }

    /// Notes what differs between two makings of a region.
    pub(super) fn record_difference(&mut self, map: &Map, old: &Region, new: &Region) {
        let key = |Record { position, traits, .. }| {
            let place = position.extend(traits.z).to_array().map(f32::to_bits);
            (place, traits.kind, traits.facing, traits.value, traits.cover as u8)
        };
        for (one, other) in [(old, new), (new, old)] {
            self.record_movers(map, one);
            let others: FxHashSet<_> = other.stills().map(|slot| key(other.record(slot))).collect();
            for record in one.stills().map(|slot| one.record(slot)) {
                if !others.contains(&key(record)) {
                    self.record_still(&map.kinds, one.coord, record);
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
