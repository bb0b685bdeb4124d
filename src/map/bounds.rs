//! The edge of a map.

use glam::{DVec2, Vec2};

use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};

/// A rectangle on the map, either along its axes or along the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    center: MapPos,
    /// The unit direction of the first pair of sides. The second is at right angles to it.
    axis: DVec2,
    half_size: DVec2,
}

impl Bounds {
    /// A rectangle of whole tiles.
    pub fn of_tiles(tiles: Rect) -> Self {
        let half_size = tiles.size().as_dvec2() / 2.0;
        Self { center: MapPos(tiles.min.as_dvec2() + half_size), axis: DVec2::X, half_size }
    }

    /// A rectangle that is upright on screen, and spans `size` in x - y and in x + y.
    pub fn upright(center: MapPos, size: DVec2) -> Self {
        let unit = std::f64::consts::FRAC_1_SQRT_2;
        Self { center, axis: DVec2::new(unit, -unit), half_size: size * unit / 2.0 }
    }

    /// The middle.
    pub fn center(self) -> MapPos {
        self.center
    }

    /// The point at `share` of the way from the middle to the sides: -1 to 1 on each axis.
    pub fn point(self, share: DVec2) -> MapPos {
        MapPos(self.center.0 + self.axis.rotate(share * self.half_size))
    }

    /// Whether `point` is inside. NaN is not.
    pub fn contains(self, point: MapPos) -> bool {
        self.walls(RegionCoord::default()).iter().all(|&(inward, least)| inward.dot(point.0) >= least)
    }

    /// The tiles that it touches, as a rectangle along the map's axes.
    pub fn tiles(self) -> Rect {
        let reach = self.axis.abs() * self.half_size.x + self.axis.perp().abs() * self.half_size.y;
        Rect {
            min: (self.center.0 - reach).floor().as_ivec2(),
            max: (self.center.0 + reach).ceil().as_ivec2(),
        }
    }

    /// Whether a region may hold some of it.
    pub fn touches(self, region: RegionCoord) -> bool {
        self.tiles().overlaps(region.tiles())
    }

    /// The sides within `reach` of a region. Its local point p is inside where `inward.dot(p) >= least`.
    pub fn walls_near(self, region: RegionCoord, reach: f32) -> impl Iterator<Item = (Vec2, f32)> {
        let walls = self.walls(region).map(|(inward, least)| (inward.as_vec2(), least as f32));
        walls.into_iter().filter(move |&(inward, least)| {
            let nearest_corner = inward.min(Vec2::ZERO).element_sum() * REGION_TILES as f32;
            nearest_corner - reach < least
        })
    }

    fn walls(self, region: RegionCoord) -> [(DVec2, f64); 4] {
        let center = self.center.0 - region.first_tile().as_dvec2();
        let (along, across) = (self.axis, self.axis.perp());
        let DVec2 { x, y } = self.half_size;
        [(along, x), (-along, x), (across, y), (-across, y)]
            .map(|(inward, half)| (inward, inward.dot(center) - half))
    }
}
