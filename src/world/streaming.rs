//! Which regions are awake, which are made ahead of need, and which are dropped.
//!
//! Waking and expiry depend only on where the focus is at each tick. The camera and the loader's
//! timing decide no more than which sleeping regions are in memory, and the simulation cannot see
//! those.

use rayon::prelude::*;

use super::region::{Life, Region};
use super::{Change, ObjectId, World};
use crate::iso::{MapPos, Rect, RegionCoord};

/// Regions this near the focus are awake: at least 192 tiles each way.
pub const AWAKE_RADIUS: i32 = 3;

/// Regions this near are made in the background, ready for their turn to wake.
const READY_RADIUS: i32 = AWAKE_RADIUS + 1;

/// Regions farther than this forget what their creatures did.
const KEPT_RADIUS: i32 = READY_RADIUS + 1;

/// Where the world is alive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    /// In every region that is in memory or that something moves into. None is ever dropped.
    Everywhere,
    /// Around a point.
    At(MapPos),
    /// Around an object, wherever it goes.
    On(ObjectId),
}

/// What streaming last acted on.
#[derive(Default)]
pub(super) struct Streaming {
    center: Option<RegionCoord>,
    /// The regions around the camera's view.
    shown: Rect,
}

impl World {
    /// Moves the awake part of the world, from the next tick on.
    pub fn set_focus(&mut self, focus: Focus) {
        self.focus = focus;
    }

    /// Where the world is alive.
    pub fn focus(&self) -> Focus {
        self.focus
    }

    /// Makes any regions under `tiles` that are not in memory, before it returns.
    pub fn load(&mut self, tiles: Rect) {
        let tiles = tiles.intersection(self.map.bounds.tiles());
        self.load_now(RegionCoord::under(tiles));
    }

    /// Whether regions are being made in the background.
    pub fn is_loading(&self) -> bool {
        self.loader.is_busy()
    }

    /// The first stage of a tick: wakes the regions around the focus and lets the others sleep.
    pub(crate) fn wake_regions(&mut self) {
        self.collect_regions();
        let center = match self.focus {
            Focus::Everywhere => return self.wake_all(),
            Focus::At(point) => point.is_in_reach().then(|| point.region()),
            Focus::On(id) => self.get(id).map(|object| object.position.region()),
        };
        let Some(center) = center.or(self.streaming.center) else { return };
        let last_center = self.streaming.center.replace(center);
        // A new row wakes over several ticks, so that no one tick pays for all of its obstacles.
        let at_once = if last_center.is_some_and(|last| last.distance(center) <= 1) {
            AWAKE_RADIUS - 1
        } else {
            AWAKE_RADIUS
        };
        let is_asleep = |coord: &RegionCoord| {
            self.regions.awake_index_of(*coord).is_none() && self.map.bounds.touches(*coord)
        };
        if let Some(next) = center.around(AWAKE_RADIUS).find(is_asleep) {
            let waking = || center.around(at_once).chain([next]);
            self.load_now(waking());
            waking().for_each(|coord| self.set_awake(coord, true));
        }
        if last_center != Some(center) {
            for coord in self.coords_where(|region| region.coord.distance(center) > AWAKE_RADIUS) {
                self.set_awake(coord, false);
            }
            self.expire(
                &self.coords_where(|region| region.life == Life::Lived && is_left_behind(region, center)),
            );
            self.drop_unwanted();
        }
        for coord in center.around(READY_RADIUS) {
            if self.lacks(coord) {
                self.loader.request(&self.map, coord);
            }
        }
    }

    /// The index of the awake region that a mover may enter, if there is one.
    pub(crate) fn enterable(&mut self, coord: RegionCoord) -> Option<usize> {
        if self.focus == Focus::Everywhere && self.regions.awake_index_of(coord).is_none() {
            self.load_now([coord]);
            self.set_awake(coord, true);
        }
        self.regions.awake_index_of(coord)
    }

    /// Keeps the regions that a camera sees in memory, and starts on those that are missing.
    pub(crate) fn show(&mut self, most_wanted_first: &[RegionCoord], wait: bool) {
        self.collect_regions();
        let each = most_wanted_first.iter().map(|coord| Rect::of_point(coord.0).grown(1));
        let shown = each.fold(Rect::default(), Rect::union);
        if std::mem::replace(&mut self.streaming.shown, shown) != shown {
            self.drop_unwanted();
        }
        if self.map.source.is_none() {
            return;
        }
        for &coord in most_wanted_first {
            if self.regions.get(coord).is_some() {
                continue;
            } else if wait {
                return self.load_now(most_wanted_first.iter().copied());
            }
            self.loader.request(&self.map, coord);
        }
    }

    /// Makes whichever of these regions are missing, on all cores, before it returns.
    pub(super) fn load_now(&mut self, coords: impl IntoIterator<Item = RegionCoord>) {
        let missing: Vec<_> = coords.into_iter().filter(|&coord| self.lacks(coord)).collect();
        if !missing.is_empty() {
            self.make_now(missing);
        }
    }

    /// Makes these regions, for the first time or again.
    pub(super) fn make_now(&mut self, coords: Vec<RegionCoord>) {
        let map = &self.map;
        for region in coords.into_par_iter().map(|coord| Region::make(map, coord)).collect::<Vec<_>>() {
            self.install(region);
        }
    }

    fn set_awake(&mut self, coord: RegionCoord, is_awake: bool) {
        let was_awake = self.regions.awake_index_of(coord).is_some();
        self.regions.set_awake(coord, is_awake);
        if let Some(index) = self.regions.index_of(coord).filter(|_| is_awake != was_awake) {
            self.changes.set_dormant(&self.map, &mut self.regions.all_mut()[index], !is_awake);
        }
    }

    fn wake_all(&mut self) {
        self.streaming.center = None;
        if self.regions.awake().len() < self.regions.all().len() {
            let coords = self.coords_where(|_| true);
            self.load_now(coords.iter().copied());
            coords.into_iter().for_each(|coord| self.set_awake(coord, true));
        }
    }

    fn lacks(&self, coord: RegionCoord) -> bool {
        !self.regions.is_ready(coord) && self.map.bounds.touches(coord)
    }

    fn collect_regions(&mut self) {
        while let Some(region) = self.loader.collect() {
            if self.lacks(region.coord) {
                self.install(region);
            }
        }
    }

    fn install(&mut self, mut region: Region) {
        if let Some(taken) = self.taken.get(&region.coord) {
            region.omit(&self.map.kinds, taken);
        }
        if let Some(index) = self.regions.index_of(region.coord) {
            self.hand_over(index, &mut region);
            self.changes.record_difference(&self.map, &self.regions.all()[index], &region);
        } else if self.map.source.is_some() {
            self.changes.record(Change::Tiles(region.coord.tiles()));
        }
        self.highest_ground = self.highest_ground.max(region.relief().highest());
        self.highest_base = region
            .traits
            .iter()
            .map(|traits| traits.z)
            .fold(self.highest_base.max(self.highest_ground), f32::max);
        self.regions.install(region);
    }

    fn drop_unwanted(&mut self) {
        let Streaming { center, shown } = self.streaming;
        // A world that is only ever drawn has no centre.
        let is_spare = |region: &Region| {
            center.map_or(region.life == Life::Fresh && self.focus != Focus::Everywhere, |center| {
                is_left_behind(region, center)
            })
        };
        for coord in self.coords_where(|region| !shown.contains(region.coord.0) && is_spare(region)) {
            self.regions.discard(coord);
        }
    }

    pub(super) fn coords_where(&self, holds: impl Fn(&Region) -> bool) -> Vec<RegionCoord> {
        self.regions.all().iter().filter(|region| holds(region)).map(Region::coord).collect()
    }
}

fn is_left_behind(region: &Region, center: RegionCoord) -> bool {
    region.coord.distance(center) > KEPT_RADIUS && !region.is_irreplaceable()
}
