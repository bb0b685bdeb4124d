//! Questions about the ground and the scenery. Each has one answer, wherever the world is awake.

use super::obstacle::Aabb;
use super::{MAX_QUERY_RADIUS, QueryRef, Region, World};
use crate::iso::{MapPos, Rect, RegionCoord};
use crate::map::Surface;

impl World {
    /// What the ground is like at a point, unless its region is off the map.
    pub fn surface(&self, point: MapPos) -> Option<Surface> {
        let region = self.region_under(point)?;
        Some(region.surfaces.get(point.tile() - region.coord.first_tile()))
    }

    /// The height of the ground at a point; 0 off the map.
    pub fn ground_z(&self, point: MapPos) -> f32 {
        self.region_under(point).map_or(0.0, |region| region.ground_z(point))
    }

    /// The height of the ground as it is drawn, which is 0 until its region arrives. It never waits for one.
    pub(crate) fn drawn_ground_z(&self, point: MapPos) -> f32 {
        self.regions.get(point.region()).map_or(0.0, |region| region.ground_z(point))
    }

    /// Whether a roof is over a point.
    pub fn is_indoors(&self, point: MapPos, z: f32) -> bool {
        let shelters =
            |region: QueryRef<Region>| region.sight_index(&self.map).shelters(region.coord.local(point), z);
        point.is_in_reach()
            && RegionCoord::under(Rect::of_point(point.tile()).grown(self.widest_solid))
                .filter_map(|coord| self.region_at(coord))
                .any(shelters)
    }

    /// Whether nothing opaque lies between two points, each with its z, and they are near enough to ask.
    pub(crate) fn is_line_clear(&self, mut ends: [(MapPos, f32); 2]) -> bool {
        let is_sane = |&(position, z): &(MapPos, f32)| position.is_in_reach() && z.is_finite();
        if !ends.iter().all(is_sane) || f64::from(ends[0].0.to(ends[1].0).length()) > MAX_QUERY_RADIUS {
            return false;
        }
        // In one order, rounding is the same either way round.
        let [first, second] = ends.map(|(position, z)| (position.0.x, position.0.y, z));
        if first > second {
            ends.reverse();
        }
        let blocks = |coord: RegionCoord| {
            let [from, to] = ends.map(|(position, z)| coord.local(position).extend(z));
            let reach = RegionCoord::default().tiles().grown(self.widest_solid);
            let [min, max] = [reach.min, reach.max].map(|corner| corner.as_vec2());
            let reach = Aabb { min: min.extend(-1.0), max: max.extend(1.0) };
            reach.is_between(from.with_z(0.0), to.with_z(0.0))
                && self.region_at(coord).is_some_and(|region| region.sight_index(&self.map).blocks(from, to))
        };
        let [from, to] = ends.map(|(position, _)| Rect::of_point(position.tile()));
        !RegionCoord::under(from.union(to).grown(self.widest_solid)).any(blocks)
    }

    fn region_under(&self, point: MapPos) -> Option<QueryRef<'_, Region>> {
        if point.is_in_reach() { self.region_at(point.region()) } else { None }
    }
}
