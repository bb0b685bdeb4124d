//! A square of the world: its ground, and its objects as parallel arrays with a depth list.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::depth_list::DepthList;
use super::object::{ObjectId, Origin, Record, Traits};
use super::obstacles::Obstacles;
use super::placements::PlannedMover;
use super::sight_index::SightIndex;
use super::still_index::StillIndex;
use crate::iso::{MapPos, RegionCoord, Rotation};
use crate::map::{Decal, Kind, Kinds, Map, Motion, RegionPlan, Relief, Surfaces, Terrain};

/// The unit of streaming, of threading and of coordinates.
///
/// Still objects fill the first slots and movers the rest, so that a tick runs over dense arrays
/// and scenery costs it nothing.
#[derive(Debug, Default)]
pub struct Region {
    pub(crate) coord: RegionCoord,
    pub(crate) terrain: Option<Arc<Terrain>>,
    pub(crate) decals: Vec<Decal>,
    pub(crate) surfaces: Surfaces,

    pub(crate) id: Vec<ObjectId>,
    pub(crate) position: Vec<Vec2>,
    /// Before the last tick. Drawing interpolates from here.
    pub(crate) last_position: Vec<Vec2>,
    pub(crate) velocity: Vec<Vec2>,
    /// The velocity that its mind or driver wants.
    pub(crate) wish: Vec<Vec2>,
    pub(crate) traits: Vec<Traits>,
    still_count: usize,
    still_index: OnceLock<StillIndex>,
    sight_index: OnceLock<SightIndex>,
    pub(crate) census: Census,
    pub(super) planned_movers: Vec<PlannedMover>,

    list: DepthList,
    sorted_for: Option<Rotation>,

    /// What movers here can bump into; `None` after a change nearby.
    pub(crate) obstacles: Option<Obstacles>,
    pub(super) life: Life,
    /// Whether it is asleep, and no mover in it has been touched since it was made or fell asleep.
    pub(crate) is_dormant: bool,
}

/// Counts of the movers that need each stage of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub bodies: u32,
    pub steered: u32,
}

/// Where a region is between being made and being dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Life {
    /// Just as its source made it.
    #[default]
    Fresh,
    /// The simulation has run in it.
    Lived,
    /// The program has changed its scenery, so it is never dropped.
    Edited,
    /// Left far behind. It may still be drawn, but is made afresh before it wakes again.
    Expired,
}

macro_rules! each_column {
    ($region:expr, |$column:ident| $action:expr) => {
        each_column!($region, $column, $action, id position last_position velocity wish traits)
    };
    ($region:expr, $column:ident, $action:expr, $($field:ident)*) => {{
        $(let $column = &mut $region.$field; $action;)*
    }};
}

impl Region {
    /// Builds a region from its map's source. Its objects have no ids yet.
    pub(super) fn make(map: &Map, coord: RegionCoord) -> Self {
        let plan = map.source.as_ref().map(|source| source.region(coord)).unwrap_or_default();
        let RegionPlan { terrain, decals, surfaces, objects } = plan;
        let mut region = Self { coord, terrain, decals, surfaces, is_dormant: true, ..Self::default() };
        region.reserve(objects.len() + objects.len() / 4);
        for placed in objects {
            let mut whole = Record::at_rest(placed.kind, placed.at, placed.facing);
            (whole.traits.z, whole.traits.cover) = (placed.z, placed.cover);
            for record in whole.parts(&map.kinds).chain([whole]) {
                region.insert(&map.kinds[record.traits.kind], record);
            }
        }
        if map.source.is_some() {
            region.sort_for(Rotation::default());
            // Here it is off the thread that draws.
            region.still_index(map);
        }
        region
    }

    /// Which region this is.
    pub fn coord(&self) -> RegionCoord {
        self.coord
    }

    /// Its objects, by slot.
    pub fn objects(&self) -> &[ObjectId] {
        &self.id
    }

    /// The order of its slots.
    pub fn depth_list(&self) -> &DepthList {
        &self.list
    }

    /// How many nodes are nearer than the one before them.
    pub fn nodes_out_of_place(&self, rotation: Rotation) -> usize {
        let depth = depth_of(&self.position, rotation);
        self.list
            .walk()
            .zip(self.list.walk().skip(1))
            .filter(|&(before, node)| depth(node) > depth(before))
            .count()
    }

    pub(crate) fn relief(&self) -> &Relief {
        Relief::of(self.terrain.as_deref())
    }

    pub(super) fn ground_z(&self, point: MapPos) -> f32 {
        self.relief().z_at(self.coord.local(point))
    }

    /// The slot of a still object of the same kind and origin as `like`, in the same place.
    pub(super) fn slot_of_still(&self, like: Record) -> Option<usize> {
        let key = |Record { traits, .. }| (traits.kind, traits.origin, traits.z, traits.facing);
        self.stills()
            .find(|&slot| self.position[slot] == like.position && key(self.record(slot)) == key(like))
    }

    pub(crate) fn stills(&self) -> Range<usize> {
        0..self.still_count
    }

    pub(crate) fn still_index(&self, map: &Map) -> &StillIndex {
        self.still_index.get_or_init(|| StillIndex::new(self, map))
    }

    pub(super) fn sight_index(&self, map: &Map) -> &SightIndex {
        self.sight_index.get_or_init(|| SightIndex::new(self, map))
    }

    pub(crate) fn movers(&self) -> Range<usize> {
        self.still_count..self.id.len()
    }

    /// Makes up to `budget` repairs and says how many, after a full sort if the view has turned.
    pub(crate) fn repair_list(&mut self, rotation: Rotation, budget: u32) -> u32 {
        if self.sorted_for != Some(rotation) {
            self.sort_for(rotation);
        }
        // Nothing has come or moved since it was sorted.
        if self.life == Life::Fresh {
            return 0;
        }
        let depth = depth_of(&self.position, rotation);
        // Once a whole lap of the list has found nothing, the rest of the budget would not either.
        let lap = self.id.len() / super::REPAIR_REACH + 1;
        let (mut moved, mut idle) = (0, 0);
        for _ in 0..budget {
            (moved, idle) = if self.list.repair(&depth) { (moved + 1, 0) } else { (moved, idle + 1) };
            if idle > lap {
                break;
            }
        }
        moved
    }

    fn sort_for(&mut self, rotation: Rotation) {
        self.list.sort(depth_of(&self.position, rotation));
        self.sorted_for = Some(rotation);
    }

    /// Adds an object, and gives the slots that have new tenants.
    pub(super) fn insert(&mut self, kind: &Kind, record: Record) -> [usize; 2] {
        let last = self.id.len();
        if last == self.id.capacity() {
            // Gentler than doubling: these arrays are most of a large world's memory.
            self.reserve(last / 4 + 32);
        }
        self.id.push(record.id);
        self.position.push(record.position);
        self.last_position.push(record.last_position);
        self.velocity.push(record.velocity);
        self.wish.push(record.wish);
        self.traits.push(record.traits);
        self.list.push();
        self.census.count(kind, 1);
        if kind.moves() {
            return [last; 2];
        }
        self.swap_slots(self.still_count, last);
        self.still_count += 1;
        self.forget_indexes();
        [self.still_count - 1, last]
    }

    /// Takes an object out in constant time, and gives the slots that may have new tenants.
    pub(super) fn remove(&mut self, kind: &Kind, slot: usize) -> (Record, [usize; 2]) {
        let record = self.record(slot);
        let mut vacant = slot;
        if slot < self.still_count {
            self.still_count -= 1;
            self.forget_indexes();
            vacant = self.still_count;
            self.swap_slots(slot, vacant);
        }
        self.swap_slots(vacant, self.id.len() - 1);
        each_column!(self, |column| column.pop());
        self.list.pop();
        self.census.count(kind, -1);
        (record, [slot, vacant])
    }

    /// Takes objects out of a region that is not in a world yet.
    pub(super) fn remove_all(&mut self, kinds: &Kinds, mut slots: Vec<usize>) {
        // Going down the slots, a removal never disturbs one that is still to come.
        slots.sort_unstable();
        for slot in slots.into_iter().rev() {
            self.remove(&kinds[self.traits[slot].kind], slot);
        }
    }

    #[inline]
    pub(crate) fn record(&self, slot: usize) -> Record {
        Record {
            id: self.id[slot],
            position: self.position[slot],
            last_position: self.last_position[slot],
            velocity: self.velocity[slot],
            wish: self.wish[slot],
            traits: self.traits[slot],
        }
    }

    /// Gives a slot to another object of the same kind.
    pub(super) fn overwrite(&mut self, slot: usize, record: Record) {
        let Record { id, position, last_position, velocity, wish, traits } = record;
        (self.id[slot], self.position[slot], self.last_position[slot]) = (id, position, last_position);
        (self.velocity[slot], self.wish[slot], self.traits[slot]) = (velocity, wish, traits);
    }

    /// Stops its movers in mid-stride, so that a sleeping region does not tremble between two ticks.
    pub(super) fn freeze(&mut self) {
        self.last_position.copy_from_slice(&self.position);
    }

    /// Whether dropping it would lose something that its source cannot make again.
    pub(super) fn is_irreplaceable(&self) -> bool {
        self.life == Life::Edited
            || self.traits[self.movers()].iter().any(|traits| traits.origin == Origin::Spawned)
    }

    fn forget_indexes(&mut self) {
        self.still_index.take();
        self.sight_index.take();
    }

    fn swap_slots(&mut self, a: usize, b: usize) {
        if a != b {
            each_column!(self, |column| column.swap(a, b));
            self.list.swap_slots(a, b);
        }
    }

    fn reserve(&mut self, extra: usize) {
        each_column!(self, |column| column.reserve_exact(extra));
        self.list.reserve(extra);
    }
}

fn depth_of(position: &[Vec2], rotation: Rotation) -> impl Fn(usize) -> f32 {
    let toward_viewer = rotation.inverse().turn(Vec2::ONE);
    move |slot| position[slot].dot(toward_viewer)
}

impl Census {
    fn count(&mut self, kind: &Kind, change: i32) {
        let add = |total: u32, counts: bool| total.wrapping_add_signed(change * i32::from(counts));
        self.bodies = add(self.bodies, kind.moves() && kind.body.is_some());
        self.steered = add(self.steered, matches!(kind.motion, Motion::Driven | Motion::Creature(_)));
    }
}
