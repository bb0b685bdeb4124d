//! What a source says that a region holds.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{KindId, Terrain};
use crate::art::LookId;
use crate::iso::{Facing, REGION_TILES, RegionCoord};

/// Makes regions' contents on demand, on any thread.
pub trait Source: Send + Sync {
    /// A region's contents, which must not depend on what was asked for before.
    fn region(&self, coord: RegionCoord) -> RegionPlan;
}

/// A region as it is before anything has happened in it. Positions count from its corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RegionPlan {
    /// The land and water under everything else.
    pub terrain: Option<Arc<Terrain>>,
    /// Pictures painted on the ground.
    pub decals: Vec<Decal>,
    /// What each tile is like to walk on.
    pub surfaces: Surfaces,
    /// Scenery and creatures.
    pub objects: Vec<Placement>,
}

/// A picture painted on the ground, at whatever height that has, in the order of its look's layer and then of depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// What it shows.
    pub look: LookId,
    /// Within the region.
    pub at: Vec2,
    /// How it is turned.
    pub facing: Facing,
}

/// An object that a region starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// What it is.
    pub kind: KindId,
    /// Within the region.
    pub at: Vec2,
    /// The height of its base above z = 0, which on raised ground includes the ground's.
    pub z: f32,
    /// How it is turned.
    pub facing: Facing,
    /// Whether a closed building hides it.
    pub cover: Cover,
}

/// A promise that lets drawing skip what a closed building hides anyway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cover {
    /// None: it is always drawn.
    #[default]
    Open,
    /// The outer face of a wall under a roof: hidden from behind.
    Shell,
    /// Within walls and under a roof: hidden from every side.
    Inside,
}

impl Placement {
    /// An object in the open, at z = 0.
    pub fn new(kind: KindId, at: Vec2, facing: Facing) -> Self {
        Self { kind, at, z: 0.0, facing, cover: Cover::Open }
    }
}

/// What a tile is like to walk on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    /// Ordinary ground.
    #[default]
    Plain,
    /// Roads, squares and bridges: fast.
    Road,
    /// Marsh and shallow water: slow.
    Marsh,
    /// Slippery.
    Ice,
    /// Deep water, or a wall: no body enters.
    Blocked,
}

/// The surfaces of a region's tiles. It takes no memory while all are plain.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surfaces(Vec<Surface>);

impl Surface {
    /// How fast one walks on it, against plain ground.
    pub fn pace(self) -> f32 {
        match self {
            Self::Road => 1.3,
            Self::Marsh => 0.55,
            Self::Plain | Self::Ice | Self::Blocked => 1.0,
        }
    }

    /// The share of a wished change of velocity that feet achieve in one tick.
    pub fn grip(self) -> f32 {
        if self == Self::Ice { 0.02 } else { 0.25 }
    }
}

impl Surfaces {
    /// Asks `surface` for each of a region's tiles.
    pub fn from_fn(surface: impl FnMut(IVec2) -> Surface) -> Self {
        let all: Vec<_> = RegionCoord::default().tiles().points().map(surface).collect();
        if all.iter().all(|&surface| surface == Surface::Plain) { Self::default() } else { Self(all) }
    }

    /// The surface of a tile. One outside the region reads as the nearest inside.
    pub fn get(&self, tile: IVec2) -> Surface {
        self.0.get(Self::index(tile)).copied().unwrap_or_default()
    }

    /// Sets the surface of a tile.
    pub fn set(&mut self, tile: IVec2, surface: Surface) {
        self.0.resize((REGION_TILES * REGION_TILES) as usize, Surface::Plain);
        self.0[Self::index(tile)] = surface;
    }

    /// Whether no tile was ever set.
    pub fn is_unset(&self) -> bool {
        self.0.is_empty()
    }

    fn index(tile: IVec2) -> usize {
        RegionCoord::index_within(tile.clamp(IVec2::ZERO, IVec2::splat(REGION_TILES - 1)))
    }
}
