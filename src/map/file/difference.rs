//! What differs between two states of a document. It costs as much as the edit did, and not as the map does.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::document::Chunk;
use super::{Document, Thing};
use crate::iso::{Rect, RegionCoord};

/// How one region differs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// Holds every tile that differs.
    pub tiles: Rect,
    /// Only the later state has these.
    pub added: Vec<Thing>,
    /// Only the earlier one has these.
    pub removed: Vec<Thing>,
}

impl Difference {
    /// Holds every tile that differs, and the middle of every thing that does.
    pub fn area(&self) -> Rect {
        let things = self.added.iter().chain(&self.removed);
        things.map(|thing| Rect::of_point(thing.tile())).fold(self.tiles, Rect::union)
    }
}

impl Document {
    /// Each region that differs from `earlier`, which must have the same size.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Difference> {
        let changes = self.unshared_with(earlier).map(|(coord, now, then)| {
            let differs = |at: &IVec2| {
                now.tiles[RegionCoord::index_within(*at)] != then.tiles[RegionCoord::index_within(*at)]
            };
            let compared = if now.tiles == then.tiles { Rect::default() } else { coord.tiles() };
            let tiles = compared.points().filter(differs).map(Rect::of_point);
            let (added, removed) = (surplus(&now.things, &then.things), surplus(&then.things, &now.things));
            Difference { tiles: tiles.fold(Rect::default(), Rect::union), added, removed }
        });
        changes.filter(|change| !change.area().is_empty())
    }

    /// Gives up its own copies of the chunks that are the same as `other`'s. That saves their memory,
    /// and the time to compare them.
    pub fn share_with(&mut self, other: &Self) {
        let same = self.unshared_with(other).filter(|(_, own, other)| own == other);
        for coord in Vec::from_iter(same.map(|(coord, ..)| coord)) {
            *self.chunk_mut(coord) = other.chunk(coord).clone();
        }
    }

    /// About how much more memory it takes to keep this beside `other`.
    pub fn bytes_beside(&self, other: &Self) -> usize {
        let unshared = self.unshared_with(other).map(|(_, own, other)| {
            let tiles = if Arc::ptr_eq(&own.tiles, &other.tiles) { 0 } else { size_of_val(&*own.tiles) };
            let things =
                if Arc::ptr_eq(&own.things, &other.things) { 0 } else { size_of_val(&own.things[..]) };
            tiles + things + size_of_val(&self.rows[0][..])
        });
        size_of_val(&self.rows[..]) + unshared.sum::<usize>()
    }

    fn unshared_with<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (RegionCoord, &'a Chunk, &'a Chunk)> {
        let rows =
            (0..).zip(self.rows.iter().zip(&other.rows)).filter(|(_, (own, other))| !Arc::ptr_eq(own, other));
        let chunks = rows.flat_map(|(y, (own, other))| {
            (0..)
                .zip(own.iter().zip(other.iter()))
                .map(move |(x, (own, other))| (RegionCoord(IVec2::new(x, y)), own, other))
        });
        chunks.filter(|(_, own, other)| {
            !Arc::ptr_eq(&own.tiles, &other.tiles) || !Arc::ptr_eq(&own.things, &other.things)
        })
    }
}

/// What `things` has more of than `others` does.
fn surplus(things: &[Thing], others: &[Thing]) -> Vec<Thing> {
    let shared = things.iter().zip(others).take_while(|(thing, other)| thing == other).count();
    let mut unmatched = FxHashMap::<Thing, u32>::default();
    others[shared..].iter().for_each(|&other| *unmatched.entry(other).or_default() += 1);
    let mut take =
        |thing: &Thing| unmatched.get_mut(thing).filter(|count| **count > 0).map(|count| *count -= 1);
    things[shared..].iter().copied().filter(|thing| take(thing).is_none()).collect()
}
