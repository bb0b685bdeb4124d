//! The living state: objects, the regions that hold them, their depth lists, and streaming.

mod changes;
mod clearance;
mod depth_list;
mod edits;
mod expiry;
mod handover;
mod loader;
mod object;
mod obstacle;
mod obstacles;
mod occluders;
mod placements;
mod queries;
mod query_cache;
mod region;
mod regions;
mod revising;
mod sight_index;
mod still_index;
mod streaming;
mod tracks;

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use changes::Change;
pub use depth_list::{DepthList, REPAIR_REACH};
pub use object::{MAX_Z, Mood, Object, ObjectError, ObjectId, TICK_RATE, TOP_SPEED};
pub(crate) use object::{Record, Traits};
pub(crate) use obstacle::{BODY_HEIGHT, Circles, EYE_HEIGHT, Nature, Obstacle, STEP_UP};
pub(crate) use obstacles::Obstacles;
pub(crate) use query_cache::QueryRef;
pub use region::Region;
pub(crate) use still_index::MotionBounds;
pub use streaming::{AWAKE_RADIUS, Focus};
pub use tracks::Report;
pub(crate) use tracks::Tracks;

use crate::iso::{MapPos, Rect, RegionCoord};
use crate::map::Map;
use changes::ChangeLog;
use loader::Loader;
use placements::PlacementKey;
use query_cache::QueryCache;
use region::Life;
use regions::Regions;
use streaming::Streaming;

/// [`World::objects_near`] and [`crate::sim::is_in_sight`] look no farther than this, in tiles.
pub const MAX_QUERY_RADIUS: f64 = 4096.0;

/// A map with things happening on it.
pub struct World {
    pub(crate) map: Arc<Map>,
    /// Replaced whenever what was worked out from the art or the kinds goes out of date.
    pub(crate) identity: Arc<()>,
    pub(crate) regions: Regions,
    pub(crate) tracks: Tracks,
    pub(crate) changes: ChangeLog,
    pub(crate) ticks: u64,
    /// No object's base has ever been higher, so culling need look no farther below the screen.
    pub(crate) highest_base: f32,
    /// Nor has any ground.
    pub(crate) highest_ground: f32,
    /// The pixels that any object's or decal's art covers, counted from its position.
    pub(crate) widest_reach: Rect,
    /// No solid reaches more tiles than this beyond its region.
    widest_solid: i32,
    /// The placements whose objects the program has removed or changed, which are never made again.
    taken: FxHashMap<RegionCoord, Vec<PlacementKey>>,
    query_cache: QueryCache,
    focus: Focus,
    streaming: Streaming,
    loader: Loader,
}

impl World {
    /// A world that is alive around the map's starting point.
    pub fn new(map: Map) -> Self {
        // Clouds are large, and stand in no region.
        let placed = map.art.looks().filter(|(id, look)| {
            look.layer.is_some() || map.floating.iter().all(|floating| floating.look != *id)
        });
        Self {
            identity: Arc::default(),
            regions: Regions::default(),
            tracks: Tracks::default(),
            changes: ChangeLog::default(),
            ticks: 0,
            highest_base: 0.0,
            highest_ground: 0.0,
            widest_reach: placed.map(|(id, _)| map.art.reach(id)).fold(Rect::default(), Rect::union),
            widest_solid: sight_index::widest_solid(&map.kinds),
            taken: FxHashMap::default(),
            query_cache: QueryCache::default(),
            focus: Focus::At(map.start),
            streaming: Streaming::default(),
            loader: Loader::default(),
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

    /// The creatures that the program has added, or that have replaced those when they were caught.
    pub fn added_creatures(&self) -> impl Iterator<Item = (ObjectId, Object)> {
        self.regions().iter().flat_map(move |region| {
            let is_added = move |&slot: &usize| {
                let Traits { origin, kind, .. } = region.traits[slot];
                origin == object::Origin::Spawned && self.map.kinds[kind].species().is_some()
            };
            region.movers().filter(is_added).map(|slot| (region.id[slot], describe(region, slot)))
        })
    }

    /// The objects whose positions are within `radius` tiles of `center`, at any height, awake or not.
    /// An object has an id only while it is in memory, so [`Self::load`] a far place before asking about it.
    pub fn objects_near(&self, center: MapPos, radius: f64) -> impl Iterator<Item = (ObjectId, Object)> {
        // A part can stand outside its region, by less than half of one.
        let reach = radius.min(MAX_QUERY_RADIUS) + 32.0;
        let tiles = Rect { min: MapPos(center.0 - reach).tile(), max: MapPos(center.0 + reach + 1.0).tile() };
        let coords =
            RegionCoord::under(if radius >= 0.0 && center.is_in_reach() { tiles } else { Rect::default() });
        coords.filter_map(|coord| self.regions.get(coord)).flat_map(move |region| {
            let center = region.coord.local(center);
            let is_near = move |&slot: &usize| {
                region.position[slot].distance_squared(center) <= (radius * radius) as f32
            };
            (0..region.id.len()).filter(is_near).map(|slot| (region.id[slot], describe(region, slot)))
        })
    }

    /// A number that an object keeps for life, to vary things by. Shaders are given it too.
    pub fn value_of(&self, id: ObjectId) -> Option<u8> {
        let (index, slot) = self.regions.locate(id)?;
        Some(self.regions.all()[index].traits[slot].value)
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
}

fn describe(region: &Region, slot: usize) -> Object {
    let Traits { kind, z, facing, mood, .. } = region.traits[slot];
    let (position, velocity) = (region.coord.at(region.position[slot]), region.velocity[slot] * TICK_RATE);
    Object { kind, position, z, velocity, facing, mood }
}
