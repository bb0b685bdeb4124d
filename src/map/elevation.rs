//! Raised ground: plateaus, the ramps up to them, and the cliffs around them.

use glam::{IVec2, Vec2};

use super::{Side, Terrain};
use crate::iso::{REGION_TILES, Rect};

/// A region's tiles, and a ring of its neighbours'.
const AREA: Rect = Rect { min: IVec2::NEG_ONE, max: IVec2::splat(REGION_TILES + 1) };

/// The top of one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Elevation {
    /// Its lowest edge, in units of [`Self::LEVEL`], up to [`Self::MAX_LEVEL`].
    pub level: u8,
    /// For a ramp, the side that is one level higher than the opposite one.
    pub ramp: Option<Side>,
}

/// A straight run of edges where the ground drops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cliff {
    /// Within the region.
    pub ends: [Vec2; 2],
    /// The high ground's z at each end.
    pub tops: [f32; 2],
    /// The low ground's least z.
    pub foot: f32,
    /// The way that its face looks.
    pub side: Side,
}

/// The heights of a region's tiles. It takes no memory while all are 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relief {
    tiles: Vec<Elevation>,
    cliffs: Vec<Cliff>,
    highest: f32,
    raised: Vec<Rect>,
}

impl Elevation {
    /// One level, in z.
    pub const LEVEL: f32 = 0.5;

    /// The highest that ground can be.
    pub const MAX_LEVEL: u8 = 31;

    /// The z gained for each tile along x and y.
    pub fn gradient(self) -> Vec2 {
        self.ramp.map_or(Vec2::ZERO, |side| side.step().as_vec2() * Self::LEVEL)
    }

    /// The z at an offset from the tile's middle.
    pub fn z_at(self, offset: Vec2) -> f32 {
        let middle = f32::from(self.level) + if self.ramp.is_some() { 0.5 } else { 0.0 };
        middle * Self::LEVEL + self.gradient().dot(offset)
    }
}

impl Relief {
    /// A terrain's relief; level ground if there is no terrain.
    pub fn of(terrain: Option<&Terrain>) -> &Self {
        static LEVEL: Relief =
            Relief { tiles: Vec::new(), cliffs: Vec::new(), highest: 0.0, raised: Vec::new() };
        terrain.map_or(&LEVEL, |terrain| &terrain.relief)
    }

    /// Asks for each tile from -1 to [`REGION_TILES`] inclusive, so that cliffs on the region's
    /// edge are known without its neighbours.
    pub fn from_fn(mut elevation: impl FnMut(IVec2) -> Elevation) -> Self {
        let capped = |tile: Elevation| Elevation { level: tile.level.min(Elevation::MAX_LEVEL), ..tile };
        let tiles: Vec<_> = AREA.points().map(|tile| capped(elevation(tile))).collect();
        let top_level =
            tiles.iter().map(|tile| tile.level + u8::from(tile.ramp.is_some())).max().unwrap_or(0);
        if top_level == 0 {
            return Self::default();
        }
        let relief = Self { tiles, highest: f32::from(top_level) * Elevation::LEVEL, ..Self::default() };
        let is_raised = |block: &Rect| block.points().any(|tile| relief.get(tile) != Elevation::default());
        Self {
            cliffs: Side::ALL.into_iter().flat_map(|side| relief.cliffs_toward(side)).collect(),
            raised: AREA.grown(-1).blocks(4).filter(is_raised).collect(),
            ..relief
        }
    }

    /// A tile's top. One beyond the ring reads as the nearest in it.
    pub fn get(&self, tile: IVec2) -> Elevation {
        self.tiles.get(AREA.index_of(tile.clamp(AREA.min, AREA.max - 1))).copied().unwrap_or_default()
    }

    /// The ground's z at a point of the region.
    #[inline]
    pub fn z_at(&self, point: Vec2) -> f32 {
        if self.tiles.is_empty() {
            return 0.0;
        }
        let tile = point.floor();
        self.get(tile.as_ivec2()).z_at(point - tile - 0.5)
    }

    /// No ground here is higher.
    pub fn highest(&self) -> f32 {
        self.highest
    }

    /// Small rectangles that hold all of the region's tiles that are above 0.
    pub fn raised(&self) -> &[Rect] {
        &self.raised
    }

    /// Every drop from one of the region's own tiles.
    pub fn cliffs(&self) -> &[Cliff] {
        &self.cliffs
    }

    /// The drop on one side of a tile, if there is one.
    pub fn cliff(&self, tile: IVec2, side: Side) -> Option<Cliff> {
        let (out, along) = (side.step().as_vec2() / 2.0, side.step().perp().abs().as_vec2() / 2.0);
        let tops = [-along, along].map(|end| self.get(tile).z_at(end + out));
        let feet = [-along, along].map(|end| self.get(tile + side.step()).z_at(end - out));
        let ends = [-along, along].map(|end| tile.as_vec2() + 0.5 + out + end);
        (tops[0] > feet[0] || tops[1] > feet[1]).then(|| Cliff {
            ends,
            tops,
            foot: feet[0].min(feet[1]),
            side,
        })
    }

    fn cliffs_toward(&self, side: Side) -> Vec<Cliff> {
        let mut runs: Vec<Cliff> = Vec::new();
        for place in AREA.grown(-1).points() {
            let tile = if side.step().x == 0 { place } else { IVec2::new(place.y, place.x) };
            let Some(cliff) = self.cliff(tile, side) else { continue };
            let continues = |run: &&mut Cliff| {
                (run.ends[1], run.tops, run.foot) == (cliff.ends[0], cliff.tops, cliff.foot)
                    && run.tops[0] == run.tops[1]
            };
            match runs.last_mut().filter(continues) {
                Some(run) => run.ends[1] = cliff.ends[1],
                None => runs.push(cliff),
            }
        }
        runs
    }
}
