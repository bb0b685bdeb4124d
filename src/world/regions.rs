//! The regions in memory, and where in them each object is.

use glam::IVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::object::{ObjectId, Origin, Record};
use super::obstacles::Obstacles;
use super::placements::{PlacementKey, PlannedMover};
use super::region::{Life, Region};
use crate::iso::RegionCoord;
use crate::map::{Kinds, Map};

/// Owns the regions. The awake ones come first, so that sleeping ones cost a tick nothing.
#[derive(Default)]
pub(crate) struct Regions {
    all: Vec<Region>,
    awake_count: usize,
    index_of: FxHashMap<RegionCoord, usize>,
    homes: SlotMap<ObjectId, Home>,
}

#[derive(Clone, Copy)]
struct Home {
    region: glam::I16Vec2,
    slot: u32,
}

impl Regions {
    pub fn all(&self) -> &[Region] {
        &self.all
    }

    pub fn all_mut(&mut self) -> &mut [Region] {
        &mut self.all
    }

    pub fn awake(&self) -> &[Region] {
        &self.all[..self.awake_count]
    }

    pub fn awake_mut(&mut self) -> &mut [Region] {
        &mut self.all[..self.awake_count]
    }

    pub fn object_count(&self) -> usize {
        self.homes.len()
    }

    /// A region's place in [`Self::all`], until regions next come, go, wake or sleep.
    pub fn index_of(&self, coord: RegionCoord) -> Option<usize> {
        self.index_of.get(&coord).copied()
    }

    pub fn awake_index_of(&self, coord: RegionCoord) -> Option<usize> {
        self.index_of(coord).filter(|&index| index < self.awake_count)
    }

    pub fn get(&self, coord: RegionCoord) -> Option<&Region> {
        self.index_of(coord).map(|index| &self.all[index])
    }

    /// Whether the region is here and fit to wake.
    pub(super) fn is_ready(&self, coord: RegionCoord) -> bool {
        self.get(coord).is_some_and(|region| region.life != Life::Expired)
    }

    /// An object's region index and slot.
    pub fn locate(&self, id: ObjectId) -> Option<(usize, usize)> {
        let home = self.homes.get(id)?;
        Some((self.index_of(RegionCoord(home.region.into()))?, home.slot as usize))
    }

    /// Takes in a new region, asleep, or in place of an earlier making of it, whose remaining ids end.
    /// Its objects that have no ids get new ones.
    pub(super) fn install(&mut self, mut region: Region) {
        for slot in 0..region.id.len() {
            let home = Home { region: region.coord.0.as_i16vec2(), slot: slot as u32 };
            if let Some(inherited) = self.homes.get_mut(region.id[slot]) {
                *inherited = home;
                continue;
            }
            region.id[slot] = self.homes.insert(home);
            if region.movers().contains(&slot) {
                let placement = region.key_of(region.record(slot));
                region.planned_movers.push(PlannedMover { id: region.id[slot], placement });
            }
        }
        if let Some(index) = self.index_of(region.coord) {
            for id in std::mem::replace(&mut self.all[index], region).id {
                self.retire(id);
            }
        } else {
            self.index_of.insert(region.coord, self.all.len());
            self.all.push(region);
        }
    }

    /// Drops a region and its objects.
    pub(super) fn discard(&mut self, coord: RegionCoord) {
        self.set_awake(coord, false);
        let Some(index) = self.index_of(coord) else { return };
        self.swap(index, self.all.len() - 1);
        self.index_of.remove(&coord);
        for id in self.all.pop().into_iter().flat_map(|region| region.id) {
            self.homes.remove(id);
        }
    }

    pub(super) fn set_awake(&mut self, coord: RegionCoord, awake: bool) {
        let Some(index) = self.index_of(coord).filter(|&index| (index < self.awake_count) != awake) else {
            return;
        };
        let region = &mut self.all[index];
        if awake {
            if region.life == Life::Fresh {
                region.life = Life::Lived;
            }
            self.swap(index, self.awake_count);
            self.awake_count += 1;
            // Its scenery reaches into its neighbours.
            self.forget_obstacles(coord.around(1));
        } else {
            region.freeze();
            region.obstacles = None;
            self.awake_count -= 1;
            self.swap(index, self.awake_count);
        }
    }

    /// Adds an object to the region at `index`. A record with no id gets a new one.
    pub fn insert(&mut self, kinds: &Kinds, index: usize, mut record: Record) -> ObjectId {
        if record.id == ObjectId::default() {
            record.id = self.homes.insert(Home { region: IVec2::ZERO.as_i16vec2(), slot: 0 });
        }
        let moved = self.all[index].insert(&kinds[record.traits.kind], record);
        self.rehome(index, moved);
        record.id
    }

    /// Brings all that moving an object to another region will touch into the cache. The reads for
    /// many objects can wait for memory together, where their moves would wait one by one.
    pub fn warm(&self, coord: RegionCoord, slot: usize) {
        let Some(region) = self.get(coord) else { return };
        for slot in [slot, region.id.len() - 1] {
            let record = region.record(slot);
            std::hint::black_box((record, self.homes[record.id].slot, region.depth_list().touch(slot)));
        }
    }

    /// Takes an object out. Its id stays good for [`Self::insert`], or until [`Self::retire`].
    pub fn take(&mut self, kinds: &Kinds, index: usize, slot: usize) -> Record {
        let region = &mut self.all[index];
        let (record, moved) = region.remove(&kinds[region.traits[slot].kind], slot);
        self.rehome(index, moved);
        record
    }

    /// Puts a new object of the same kind in another's slot.
    pub fn replace(&mut self, index: usize, slot: usize, record: Record) {
        let mover = self.find_planned_mover(index, slot);
        let region = &mut self.all[index];
        let id = self.homes.remove(region.id[slot]).map(|home| self.homes.insert(home)).unwrap_or_default();
        region.overwrite(slot, Record { id, ..record });
        if let Some((birthplace, place)) = mover {
            self.all[birthplace].planned_movers[place].id = id;
        }
    }

    /// Parts an object from the placement that it came from, if any, and gives that with its region.
    pub(super) fn disown(&mut self, index: usize, slot: usize) -> Option<(RegionCoord, PlacementKey)> {
        let region = &self.all[index];
        if region.stills().contains(&slot) {
            let is_planned = matches!(region.traits[slot].origin, Origin::Planned | Origin::PlannedPart);
            return is_planned.then(|| (region.coord, region.key_of(region.record(slot))));
        }
        let (birthplace, place) = self.find_planned_mover(index, slot)?;
        let birthplace = &mut self.all[birthplace];
        Some((birthplace.coord, birthplace.planned_movers.swap_remove(place).placement))
    }

    /// The index of the region that was made with a mover, and the mover's place among its planned movers.
    /// A region forgets those that are elsewhere when it expires.
    fn find_planned_mover(&self, index: usize, slot: usize) -> Option<(usize, usize)> {
        let Record { id, traits, .. } = self.all[index].record(slot);
        if traits.origin != Origin::Planned {
            return None;
        }
        let others = (0..self.all.len()).filter(|&other| self.all[other].life != Life::Expired);
        std::iter::once(index).chain(others).find_map(|birthplace| {
            Some((birthplace, self.all[birthplace].planned_movers.iter().position(|mover| mover.id == id)?))
        })
    }

    pub fn retire(&mut self, id: ObjectId) {
        self.homes.remove(id);
    }

    /// Has these regions gather their obstacles again.
    pub(super) fn forget_obstacles(&mut self, coords: impl Iterator<Item = RegionCoord>) {
        for near in coords {
            if let Some(index) = self.index_of(near) {
                self.all[index].obstacles = None;
            }
        }
    }

    /// Gathers obstacles for the awake regions that need and lack them. Sleeping neighbours are left out,
    /// since whether one has arrived yet depends on timing.
    pub fn refresh_obstacles(&mut self, map: &Map, needs_them: fn(&Region) -> bool) {
        let lacks = |region: &Region| region.obstacles.is_none() && needs_them(region);
        if !self.awake().iter().any(lacks) {
            return;
        }
        let gather = |coord: RegionCoord| {
            let neighbours = coord.around(1).filter_map(|near| Some(&self.all[self.awake_index_of(near)?]));
            Obstacles::gather(coord, neighbours, map)
        };
        let gathered: Vec<_> =
            self.awake().par_iter().map(|region| lacks(region).then(|| gather(region.coord))).collect();
        for (region, obstacles) in self.all.iter_mut().zip(gathered).filter(|(_, new)| new.is_some()) {
            region.obstacles = obstacles;
        }
    }

    fn rehome(&mut self, index: usize, slots: [usize; 2]) {
        let region = &self.all[index];
        for slot in slots {
            if let Some(&id) = region.id.get(slot) {
                self.homes[id] = Home { region: region.coord.0.as_i16vec2(), slot: slot as u32 };
            }
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.all.swap(a, b);
        for index in [a, b] {
            self.index_of.insert(self.all[index].coord, index);
        }
    }
}
