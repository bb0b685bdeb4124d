//! Tells which of a source's placements an object came from, so that a region can be made again
//! without bringing back what the program has taken, or renaming what is still there.

use rustc_hash::FxHashMap;

use super::object::{Origin, Record};
use super::{ObjectId, Region};
use crate::iso::Facing;
use crate::map::{KindId, Kinds};

/// Heights above the ground are compared in this share of a z.
const LIFT_UNIT: f32 = 1.0 / 256.0;

/// What stays the same about a placement from one making of its region to the next, even on other ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlacementKey {
    kind: KindId,
    origin: Origin,
    position: [u32; 2],
    lift: i32,
    facing: Facing,
}

/// A mover that a region was made with, wherever it has gone since.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlannedMover {
    pub id: ObjectId,
    pub placement: PlacementKey,
}

/// A region's slots by their keys. Each is given out once, since equal objects can share a place.
pub(super) struct SlotsByKey {
    first: FxHashMap<PlacementKey, usize>,
    /// By slot: another that has the same key.
    next: Vec<Option<usize>>,
}

impl Region {
    /// The key of an object that has not moved since it was placed here.
    pub(super) fn key_of(&self, record: Record) -> PlacementKey {
        let Record { position, traits, .. } = record;
        PlacementKey {
            kind: traits.kind,
            origin: traits.origin,
            position: position.to_array().map(f32::to_bits),
            lift: ((traits.z - self.relief().z_at(position)) / LIFT_UNIT).round() as i32,
            facing: traits.facing,
        }
    }

    /// A mover, back where it was placed.
    pub(super) fn put_back(&self, mut record: Record, placement: PlacementKey) -> Record {
        record.position = placement.position.map(f32::from_bits).into();
        record.last_position = record.position;
        record.traits.z = self.relief().z_at(record.position) + placement.lift as f32 * LIFT_UNIT;
        record
    }

    /// Leaves placements, with their parts, out of a region that has just been made.
    pub(super) fn omit(&mut self, kinds: &Kinds, placements: &[PlacementKey]) {
        let mut slots = SlotsByKey::of(self);
        let mut omitted = Vec::new();
        for &placement in placements {
            let Some(slot) = slots.take(placement) else { continue };
            omitted.push(slot);
            omitted.extend(self.record(slot).parts(kinds).filter_map(|part| slots.take(self.key_of(part))));
        }
        self.remove_all(kinds, omitted);
    }
}

impl SlotsByKey {
    pub fn of(region: &Region) -> Self {
        let count = region.id.len();
        let mut first = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let next = (0..count).map(|slot| first.insert(region.key_of(region.record(slot)), slot)).collect();
        Self { first, next }
    }

    /// A slot with this key that has not been given out yet.
    pub fn take(&mut self, key: PlacementKey) -> Option<usize> {
        let slot = self.first.remove(&key)?;
        if let Some(next) = self.next[slot] {
            self.first.insert(key, next);
        }
        Some(slot)
    }
}
