//! The program's own changes to a world: spawning, moving and removing objects.

use glam::Vec2;

use super::object::{Origin, Record, Traits, step_of};
use super::region::Life;
use super::{MAX_Z, Object, ObjectError, ObjectId, Obstacles, World};
use crate::iso::{MapPos, RegionCoord, WORLD_TILES};
use crate::map::{KindId, Motion};

impl World {
    /// Adds an object, which stays until it is removed, however far the focus goes.
    pub fn spawn(&mut self, object: Object) -> Result<ObjectId, ObjectError> {
        self.place(ObjectId::default(), object)
    }

    /// Gives an object a new state at once, with no motion in between.
    pub fn set(&mut self, id: ObjectId, object: Object) -> Result<(), ObjectError> {
        self.regions.locate(id).ok_or(ObjectError::Gone)?;
        self.place(id, object).map(drop)
    }

    /// Turns an object into what its kind becomes, and says whether it did. A door that the map
    /// put there swings back once its region is left far behind; any other change is kept.
    pub fn open(&mut self, id: ObjectId) -> bool {
        let Some((object, (index, _))) = self.get(id).zip(self.regions.locate(id)) else { return false };
        let (kinds, life) = (&self.map.kinds, self.regions.all()[index].life);
        let (opened, is_door) = (kinds[object.kind].becomes, kinds.is_door(object.kind));
        let has_opened = opened.is_some_and(|kind| self.set(id, Object { kind, ..object }).is_ok());
        if let Some((index, _)) = self.regions.locate(id).filter(|_| is_door && life == Life::Lived) {
            self.regions.all_mut()[index].life = life;
        }
        has_opened
    }

    /// Removes an object with its parts, and gives its last state.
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
        let parts = &self.map.kinds.get(kind).ok_or(ObjectError::UnknownKind)?.parts;
        if !self.map.bounds.contains(position) || position.0.abs().max_element() > WORLD_TILES.into() {
            return Err(ObjectError::OutsideMap);
        }
        let highest_part = parts.iter().map(|(_, at)| at.z).fold(0.0, f32::max);
        (0.0..=MAX_Z - highest_part).contains(&z).then_some(()).ok_or(ObjectError::Height)
    }

    /// Checks first, so that a refused change leaves the object as it was.
    pub(super) fn place(&mut self, id: ObjectId, object: Object) -> Result<ObjectId, ObjectError> {
        self.check_place(object.kind, object.position, object.z)?;
        let step = step_of(&self.map.kinds[object.kind], object.velocity)?;
        // A point on the far edge of the map belongs to the last region, not to one past it.
        let coord = RegionCoord::of_tile(object.position.tile().min(self.map.bounds.tiles().max - 1));
        let mut record = Record::at_rest(object.kind, coord.local(object.position), object.facing);
        let has_stayed = self.get(id).is_some_and(|old| (old.position, old.z) == (object.position, object.z));
        let Traits { value, cover, .. } = self.take(id).unwrap_or(record).traits;
        record.traits.cover = if has_stayed { cover } else { record.traits.cover };
        record.traits =
            Traits { z: object.z, mood: object.mood, value, origin: Origin::Spawned, ..record.traits };

        self.load_now([coord]);
        let index = self.regions.index_of(coord).ok_or(ObjectError::OutsideMap)?;
        self.note_edit(index, record);
        for part in record.parts(&self.map.kinds) {
            self.highest_base = self.highest_base.max(part.traits.z);
            self.regions.insert(&self.map.kinds, index, part);
        }
        self.highest_base = self.highest_base.max(object.z);
        Ok(self.regions.insert(&self.map.kinds, index, Record { id, velocity: step, wish: step, ..record }))
    }

    pub(super) fn take(&mut self, id: ObjectId) -> Option<Record> {
        let (index, slot) = self.regions.locate(id)?;
        self.note_edit(index, self.regions.all()[index].record(slot));
        let record = self.regions.take(&self.map.kinds, index, slot);
        for part in record.parts(&self.map.kinds) {
            if let Some(slot) = self.regions.all()[index].slot_of_still(part) {
                let id = self.regions.take(&self.map.kinds, index, slot).id;
                self.regions.retire(id);
            }
        }
        Some(record)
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
                self.regions.forget_obstacles(Obstacles::regions_reached(
                    &self.map,
                    body,
                    coord.at(still.position),
                ));
            }
        }
    }
}
