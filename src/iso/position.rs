//! A type for each space, so that one cannot be passed for another.

use glam::{DVec2, IVec2, Vec2};

use super::Rect;

/// The side of a region, in tiles.
pub const REGION_TILES: i32 = 64;

/// The side of the generated world, in tiles. No position lies farther than this from the origin.
pub const WORLD_TILES: i32 = 1 << 20;

/// A point on the map, in tiles. Tile (x, y) spans x..x+1 and y..y+1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapPos(pub DVec2);

/// A point on the map after the camera's rotation: +x runs down-right on screen, +y down-left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewPos(pub DVec2);

/// A point on the picture of the whole world, in pixels at zoom 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CanvasPos(pub DVec2);

/// A point in the window, in physical pixels from its top-left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPos(pub DVec2);

/// Names a square of [`REGION_TILES`] tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RegionCoord(pub IVec2);

impl MapPos {
    /// The point (x, y).
    pub const fn new(x: f64, y: f64) -> Self {
        Self(DVec2::new(x, y))
    }

    /// The middle of a tile.
    pub fn center_of(tile: IVec2) -> Self {
        Self(tile.as_dvec2() + 0.5)
    }

    /// Whether it is within twice [`WORLD_TILES`] of the origin, as a camera or a goal must be. NaN is not.
    pub fn is_in_reach(self) -> bool {
        self.0.abs().cmple(DVec2::splat(2.0 * f64::from(WORLD_TILES))).all()
    }

    /// The tile that holds this point.
    pub fn tile(self) -> IVec2 {
        self.0.floor().as_ivec2()
    }

    /// The region that holds this point.
    pub fn region(self) -> RegionCoord {
        RegionCoord::of_tile(self.tile())
    }

    /// This point moved by `tiles`.
    pub fn offset(self, tiles: Vec2) -> Self {
        Self(self.0 + tiles.as_dvec2())
    }

    /// The way from here to `other`, in tiles.
    pub fn to(self, other: Self) -> Vec2 {
        (other.0 - self.0).as_vec2()
    }
}

impl RegionCoord {
    /// The region that holds a tile.
    pub fn of_tile(tile: IVec2) -> Self {
        Self(tile.div_euclid(IVec2::splat(REGION_TILES)))
    }

    /// The region's tile with the least x and y.
    pub fn first_tile(self) -> IVec2 {
        self.0 * REGION_TILES
    }

    /// The region's tiles.
    pub fn tiles(self) -> Rect {
        Rect::sized(self.first_tile(), IVec2::splat(REGION_TILES))
    }

    /// A tile's place among those of its own region, row by row.
    pub fn index_within(tile: IVec2) -> usize {
        Self::default().tiles().index_of(tile & (REGION_TILES - 1))
    }

    /// The regions that hold any of `tiles`, row by row.
    pub fn under(tiles: Rect) -> impl Iterator<Item = Self> {
        let regions = Rect {
            min: Self::of_tile(tiles.min).0,
            max: Self::of_tile(tiles.max.saturating_sub(IVec2::ONE)).0 + 1,
        };
        if tiles.is_empty() { Rect::default() } else { regions }.points().map(Self)
    }

    /// The point at an offset from the region's corner.
    pub fn at(self, local: Vec2) -> MapPos {
        MapPos(self.first_tile().as_dvec2()).offset(local)
    }

    /// The offset of `point` from the region's corner: small, so that `f32` is exact enough anywhere.
    pub fn local(self, point: MapPos) -> Vec2 {
        self.at(Vec2::ZERO).to(point)
    }

    /// How many king's moves lie between two regions.
    pub fn distance(self, other: Self) -> i32 {
        (self.0 - other.0).abs().max_element()
    }

    /// This region and those within `radius` king's moves, row by row.
    pub fn around(self, radius: i32) -> impl Iterator<Item = Self> {
        Rect::of_point(self.0).grown(radius).points().map(Self)
    }
}
