//! The living state: objects, the regions that hold them, their depth lists, and streaming.

mod changes;
mod depth_list;
mod loader;
mod object;
mod obstacles;
mod region;
mod regions;
mod streaming;

use std::hash::BuildHasher;
use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxBuildHasher;

pub(crate) use changes::GroundChange;
pub use depth_list::{DepthList, REPAIR_REACH};
pub use object::{MAX_Z, Mood, Object, ObjectError, ObjectId, TICK_RATE, TOP_SPEED};
pub(crate) use object::{Record, Traits};
pub(crate) use obstacles::{Obstacle, Obstacles};
pub use region::Region;
pub use streaming::{AWAKE_RADIUS, Focus};

use crate::iso::{MapPos, RegionCoord, WORLD_TILES};
use crate::map::{Map, Motion, Surface};
use changes::GroundChanges;
use loader::Loader;
use region::Life;
use regions::Regions;
use streaming::Streaming;

/// A map with things happening on it.
pub struct World {
    pub(crate) map: Arc<Map>,
    pub(crate) regions: Regions,
    pub(crate) ground_changes: GroundChanges,
    pub(crate) ticks: u64,
    /// No object's base has ever been higher, so culling need look no farther below the screen.
    pub(crate) highest_base: f32,
    focus: Focus,
    streaming: Streaming,
    loader: Loader,
}

impl World {
    /// A world that is alive around the map's starting point.
    pub fn new(map: Map) -> Self {
        Self {
            regions: Regions::default(),
            ground_changes: GroundChanges::default(),
            ticks: 0,
            highest_base: 0.0,
            focus: Focus::At(map.start),
            streaming: Streaming::default(),
            loader: Loader::new(&map),
            map: Arc::new(map),
        }
    }

    /// Its fixed part.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// How many ticks it has run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The time `blend` (0 to 1) of the way through the last tick.
    pub fn seconds(&self, blend: f32) -> f64 {
        (self.ticks as f64 + f64::from(blend) - 1.0) / f64::from(TICK_RATE)
    }

    /// Adds an object, which stays until it is removed, however far the focus goes.
    pub fn spawn(&mut self, object: Object) -> Result<ObjectId, ObjectError> {
        self.place(ObjectId::default(), object)
    }

    /// Gives an object a new state at once, with no motion in between.
    pub fn set(&mut self, id: ObjectId, object: Object) -> Result<(), ObjectError> {
        self.regions.locate(id).ok_or(ObjectError::Gone)?;
        self.place(id, object).map(drop)
    }

    /// Removes an object, and gives its last state.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let object = self.get(id)?;
        self.take(id);
        self.regions.retire(id);
        Some(object)
    }

    /// Sets the velocity, in tiles a second, that a driven object strives for or a drifting one has.
    pub fn steer(&mut self, id: ObjectId, velocity: Vec2) -> Result<(), ObjectError> {
        let (index, slot) = self.regions.locate(id).ok_or(ObjectError::Gone)?;
        let region = &mut self.regions.all_mut()[index];
        let kind = &self.map.kinds[region.traits[slot].kind];
        let column = if kind.motion == Motion::Drift { &mut region.velocity } else { &mut region.wish };
        column[slot] = object::step_of(kind, velocity)?;
        Ok(())
    }

    /// An object's state after the last tick.
    pub fn get(&self, id: ObjectId) -> Option<Object> {
        let (index, slot) = self.regions.locate(id)?;
        Some(describe(&self.regions.all()[index], slot))
    }

    /// Where an object is drawn, at `blend` (0 to 1) of the way through the last tick.
    pub fn position_at(&self, id: ObjectId, blend: f32) -> Option<MapPos> {
        let (index, slot) = self.regions.locate(id)?;
        let region = &self.regions.all()[index];
        Some(region.coord.at(region.last_position[slot].lerp(region.position[slot], blend)))
    }

    /// Every object in memory, awake or not, in no particular order.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, Object)> {
        let each = |region| {
            Region::objects(region).iter().enumerate().map(move |(slot, &id)| (id, describe(region, slot)))
        };
        self.regions.all().iter().flat_map(each)
    }

    /// How many objects are in memory.
    pub fn object_count(&self) -> usize {
        self.regions.object_count()
    }

    /// Every region in memory.
    pub fn regions(&self) -> &[Region] {
        self.regions.all()
    }

    /// The regions that ticks run in.
    pub fn awake_regions(&self) -> &[Region] {
        self.regions.awake()
    }

    /// What the ground is like at a point, if its region is in memory.
    pub fn surface(&self, point: MapPos) -> Option<Surface> {
        let coord = point.region();
        Some(self.regions.get(coord)?.surfaces.get(point.tile() - coord.first_tile()))
    }

    /// A digest of every object that the simulation has touched. It does not depend on the number
    /// of threads, on the camera, or on the depth lists.
    pub fn state_hash(&self) -> u64 {
        let touched =
            self.regions().iter().filter(|region| matches!(region.life, Life::Lived | Life::Edited));
        let digests = touched.flat_map(|region| {
            (0..region.id.len()).map(|slot| {
                let Record { position, velocity, wish, traits, .. } = region.record(slot);
                let motion: [u32; 6] = bytemuck::cast([position, velocity, wish]);
                let Traits { z, kind, facing, mood, .. } = traits;
                FxBuildHasher.hash_one((region.coord, motion, z.to_bits(), kind, facing, mood))
            })
        });
        digests.fold(0, u64::wrapping_add)
    }

    /// Checks first, so that a refused change leaves the object as it was.
    fn place(&mut self, id: ObjectId, object: Object) -> Result<ObjectId, ObjectError> {
        let kind = self.map.kinds.get(object.kind).ok_or(ObjectError::UnknownKind)?;
        let step = object::step_of(kind, object.velocity)?;
        if !self.map.bounds.contains(object.position)
            || object.position.0.abs().max_element() > WORLD_TILES.into()
        {
            return Err(ObjectError::OutsideMap);
        }
        if !(0.0..=MAX_Z).contains(&object.z) {
            return Err(ObjectError::Height);
        }
        let coord = self.region_within_bounds(object.position);
        let mut record = Record::at_rest(object.kind, coord.local(object.position), object.facing);
        if let Some(old) = self.take(id) {
            record.traits.value = old.traits.value;
        }
        record.traits = Traits { z: object.z, mood: object.mood, spawned: true, ..record.traits };
        self.highest_base = self.highest_base.max(object.z);

        self.load_now([coord]);
        let index = self.regions.index_of(coord).ok_or(ObjectError::OutsideMap)?;
        self.note_edit(index, record);
        Ok(self.regions.insert(&self.map.kinds, index, Record { id, velocity: step, wish: step, ..record }))
    }

    /// A point on the far edge of the map belongs to the last region, not to one past it.
    fn region_within_bounds(&self, point: MapPos) -> RegionCoord {
        RegionCoord::of_tile(point.tile().min(self.map.bounds.tiles().max - 1))
    }

    fn take(&mut self, id: ObjectId) -> Option<Record> {
        let (index, slot) = self.regions.locate(id)?;
        let record = self.regions.take(&self.map.kinds, index, slot);
        self.note_edit(index, record);
        Some(record)
    }

    /// Follows up on an object that the program puts in a region or takes out.
    fn note_edit(&mut self, index: usize, record: Record) {
        let (region, kind) = (&mut self.regions.all_mut()[index], &self.map.kinds[record.traits.kind]);
        let coord = region.coord;
        region.life = match region.life {
            Life::Fresh if kind.moves() => Life::Lived,
            life if kind.moves() => life,
            _ => Life::Edited,
        };
        if !kind.moves() && kind.body.is_some() {
            self.regions.forget_obstacles_around(coord);
        }
        if !kind.moves() && !self.map.art[kind.look].shadows.is_empty() {
            self.ground_changes.record(GroundChange::Scenery(kind.look, coord.at(record.position)));
        }
    }
}

fn describe(region: &Region, slot: usize) -> Object {
    let Traits { kind, z, facing, mood, .. } = region.traits[slot];
    let (position, velocity) = (region.coord.at(region.position[slot]), region.velocity[slot] * TICK_RATE);
    Object { kind, position, z, velocity, facing, mood }
}
