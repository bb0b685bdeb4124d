//! The program's own changes to a world: spawning, moving and removing objects.

use glam::Vec2;

use super::object::{Origin, Record, Traits, highest_base_of, step_of};
use super::region::Life;
use super::{Object, ObjectError, ObjectId, Obstacles, World};
use crate::iso::{MapPos, RegionCoord, WORLD_TILES};
use crate::map::{KindId, Motion};

impl World {
    /// Adds an object, which stays until it is removed, however far the focus goes.
    pub fn spawn(&mut self, object: Object) -> Result<ObjectId, ObjectError> {
        self.place(ObjectId::default(), object)
    }

    /// Gives an object a new state at once, with no motion in between. From then on it stays as a
    /// spawned one does, even if the map put it there.
    pub fn set(&mut self, id: ObjectId, object: Object) -> Result<(), ObjectError> {
        self.regions.locate(id).ok_or(ObjectError::Gone)?;
        self.place(id, object).map(drop)
    }

    /// [Sets](Self::set) an object to what its kind becomes, and says whether there was such a kind.
    pub fn open(&mut self, id: ObjectId) -> bool {
        let Some(object) = self.get(id) else { return false };
        let opened = self.map.kinds[object.kind].becomes;
        opened.is_some_and(|kind| self.set(id, Object { kind, ..object }).is_ok())
    }

    /// Removes an object with its parts, and gives its last state. The map does not put it back.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let object = self.get(id)?;
        self.take(id);
        self.regions.retire(id);
        self.release(id);
        Some(object)
    }

    /// Sets the velocity, in tiles a second, that a driven object strives for or a drifting one has.
    pub fn steer(&mut self, id: ObjectId, velocity: Vec2) -> Result<(), ObjectError> {
        let (index, slot) = self.regions.locate(id).ok_or(ObjectError::Gone)?;
        let region = &mut self.regions.all_mut()[index];
        let kind = &self.map.kinds[region.traits[slot].kind];
        let column = if kind.motion == Motion::Drift { &mut region.velocity } else { &mut region.wish };
        column[slot] = step_of(kind, velocity)?;
        Ok(())
    }

    pub(super) fn check_place(&self, kind: KindId, position: MapPos, z: f32) -> Result<(), ObjectError> {
        let kind = self.map.kinds.get(kind).ok_or(ObjectError::UnknownKind)?;
        if !self.map.bounds.contains(position) || position.0.abs().max_element() > WORLD_TILES.into() {
            return Err(ObjectError::OutsideMap);
        }
        (0.0..=highest_base_of(kind)).contains(&z).then_some(()).ok_or(ObjectError::Height)
    }

    /// Checks first, so that a refused change leaves the object as it was.
    fn place(&mut self, id: ObjectId, object: Object) -> Result<ObjectId, ObjectError> {
        self.check_place(object.kind, object.position, object.z)?;
        let step = step_of(&self.map.kinds[object.kind], object.velocity)?;
        // A point on the far edge of the map belongs to the last region, not to one past it.
        let coord = RegionCoord::of_tile(object.position.tile().min(self.map.bounds.tiles().max - 1));
        let mut record = Record::at_rest(object.kind, coord.local(object.position), object.facing);
        let has_stayed = self.get(id).is_some_and(|old| (old.position, old.z) == (object.position, object.z));
        let Traits { value, cover, .. } = self.take(id).unwrap_or(record).traits;
        record.traits.cover = if has_stayed { cover } else { record.traits.cover };
        record.traits = Traits { mood: object.mood, value, origin: Origin::Spawned, ..record.traits };

        self.load_now([coord]);
        let index = self.regions.index_of(coord).ok_or(ObjectError::OutsideMap)?;
        record.traits.z = object.z.max(self.regions.all()[index].relief().z_at(record.position));
        self.note_edit(index, record);
        for part in record.parts(&self.map.kinds) {
            self.highest_base = self.highest_base.max(part.traits.z);
            self.regions.insert(&self.map.kinds, index, part);
        }
        self.highest_base = self.highest_base.max(record.traits.z);
        Ok(self.regions.insert(&self.map.kinds, index, Record { id, velocity: step, wish: step, ..record }))
    }

    /// Takes an object out, so that the map never makes it again. Its id must then be placed or retired.
    fn take(&mut self, id: ObjectId) -> Option<Record> {
        let (index, slot) = self.regions.locate(id)?;
        if let Some((coord, placement)) = self.regions.disown(index, slot) {
            self.taken.entry(coord).or_default().push(placement);
        }
        Some(self.take_out(index, slot))
    }

    /// Takes an object out of its region, and retires its parts.
    pub(super) fn take_out(&mut self, index: usize, slot: usize) -> Record {
        self.note_edit(index, self.regions.all()[index].record(slot));
        let record = self.regions.take(&self.map.kinds, index, slot);
        for part in record.parts(&self.map.kinds) {
            if let Some(slot) = self.regions.all()[index].slot_of_still(part) {
                let id = self.regions.take(&self.map.kinds, index, slot).id;
                self.regions.retire(id);
            }
        }
        record
    }

    /// Follows up on an object that the program puts in a region or takes out.
    fn note_edit(&mut self, index: usize, record: Record) {
        let (region, kind) = (&mut self.regions.all_mut()[index], &self.map.kinds[record.traits.kind]);
        if kind.moves() {
            self.changes.set_dormant(&self.map, region, false);
            region.life = if region.life == Life::Fresh { Life::Lived } else { region.life };
            return;
        }
        region.life = Life::Edited;
        let coord = region.coord;
        for still in record.parts(&self.map.kinds).chain([record]) {
            self.changes.record_still(&self.map.kinds, coord, still);
            if let Some(body) = self.map.kinds[still.traits.kind].body {
                self.query_cache.forget_obstacles();
                self.regions.forget_obstacles(Obstacles::regions_reached(
                    &self.map,
                    body,
                    coord.at(still.position),
                ));
            }
        }
    }
}
