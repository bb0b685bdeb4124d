//! Lets a query read any region, awake, asleep or not yet made, and change nothing.
//!
//! A region that is not in memory has had no scenery changed, so its source can stand in for it.

use std::ops::Deref;
use std::sync::Arc;

use super::{Obstacles, Region, World};
use crate::iso::RegionCoord;
use crate::map::Recent;

/// What has lately been made only to answer queries.
#[derive(Default)]
pub(super) struct QueryCache {
    /// Their objects have no ids.
    regions: Recent<RegionCoord, Arc<Region>, 64>,
    obstacles: Recent<RegionCoord, Arc<Obstacles>, 16>,
}

/// Something of a world's own, or else one that was made for queries.
pub(crate) enum QueryRef<'a, T> {
    Own(&'a T),
    Cached(Arc<T>),
}

impl QueryCache {
    pub fn forget_obstacles(&mut self) {
        self.obstacles = Recent::default();
    }
}

impl World {
    /// A region's ground and scenery, unless it is off the map.
    pub(crate) fn region_at(&self, coord: RegionCoord) -> Option<QueryRef<'_, Region>> {
        if let Some(region) = self.regions.get(coord) {
            return Some(QueryRef::Own(region));
        }
        let make = || Arc::new(Region::make(&self.map, coord));
        self.map
            .bounds
            .touches(coord)
            .then(|| QueryRef::Cached(self.query_cache.regions.with(coord, make, Arc::clone)))
    }

    /// The solids in and around a region.
    pub(crate) fn obstacles_at(&self, coord: RegionCoord) -> QueryRef<'_, Obstacles> {
        // Those of the tick leave out sleeping neighbours.
        let is_gathered =
            |near| self.regions.awake_index_of(near).is_some() || !self.map.bounds.touches(near);
        let of_tick = self.regions.get(coord).and_then(|region| region.obstacles.as_ref());
        let gather = || Arc::new(self.gather_obstacles(coord));
        match of_tick.filter(|_| coord.around(1).all(is_gathered)) {
            Some(obstacles) => QueryRef::Own(obstacles),
            None => QueryRef::Cached(self.query_cache.obstacles.with(coord, gather, Arc::clone)),
        }
    }

    /// [`Self::obstacles_at`], gathered anew.
    pub(crate) fn gather_obstacles(&self, coord: RegionCoord) -> Obstacles {
        let regions = Vec::from_iter(coord.around(1).filter_map(|near| self.region_at(near)));
        Obstacles::gather(coord, regions.iter().map(Deref::deref), &self.map)
    }
}

impl<T> Deref for QueryRef<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Own(own) => own,
            Self::Cached(cached) => cached,
        }
    }
}
