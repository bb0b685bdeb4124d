//! What a world is made from: its art, its kinds of object, and a source for each region's contents.

mod bounds;
mod elevation;
pub mod file;
mod floating;
pub mod generate;
mod kind;
mod levels;
mod open;
mod plan;
mod recent;
mod roster;
mod terrain;
pub mod tiled;
mod walls;

use std::sync::Arc;

pub use bounds::Bounds;
pub use elevation::{Cliff, Elevation, Relief};
pub use floating::Floating;
pub use kind::{Groups, Kind, KindError, KindId, Kinds, Motion, Species};
pub use levels::Levels;
pub use plan::{Cover, Decal, Placement, RegionPlan, Source, Surface, Surfaces};
pub(crate) use recent::Recent;
pub use terrain::{Material, Terrain, TerrainSample};
pub use walls::{STOREY, Side, WALL_FACE};

use crate::art::{ArtError, Catalog};
use crate::iso::{MapPos, Projection};

/// The fixed part of a world.
#[derive(Clone)]
pub struct Map {
    /// Its pictures.
    pub art: Arc<Catalog>,
    /// The kinds of object that can stand on it.
    pub kinds: Kinds,
    /// The shape of its tiles.
    pub projection: Projection,
    /// Nothing moves past these.
    pub bounds: Bounds,
    /// Where the player starts.
    pub start: MapPos,
    /// And how far above the ground, in z.
    pub start_lift: f32,
    /// The raised floors on which creatures are put down, in place of the ground under them.
    pub levels: Levels,
    /// What shows where the ground does not.
    pub backdrop: Backdrop,
    /// Clouds and parallax layers.
    pub floating: Vec<Floating>,
    /// Whether its art has four sides, so that the view can turn.
    pub turns: bool,
    /// Fills regions as they are needed. Without one they start empty.
    pub source: Option<Arc<dyn Source>>,
}

/// What shows where the ground does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    /// Water. The ground is then [`Terrain`], which is made for the default projection, and a sea
    /// floor goes on wherever a region has none.
    Sea,
    /// Red, green, blue and straight alpha.
    Color([u8; 4]),
}

impl Backdrop {
    /// The backdrop of maps that name none.
    pub const NIGHT: Self = Self::Color([14, 15, 20, 255]);
}

/// Why a map could not be made or opened.
#[derive(Debug, thiserror::Error)]
pub enum MapError {
    /// Its art is at fault.
    #[error(transparent)]
    Art(#[from] ArtError),
    /// One of its kinds is at fault.
    #[error(transparent)]
    Kind(#[from] KindError),
    /// Its file is at fault.
    #[error("cannot open {}: {cause}", path.display())]
    File {
        /// The map's file.
        path: std::path::PathBuf,
        /// What is wrong, and what to do.
        cause: String,
    },
}

impl Map {
    /// A map with no ground and no objects.
    pub fn blank(art: impl Into<Arc<Catalog>>, kinds: Kinds, bounds: Bounds) -> Self {
        Self {
            art: art.into(),
            kinds,
            projection: Projection::default(),
            bounds,
            start: bounds.center(),
            start_lift: 0.0,
            levels: Levels::default(),
            backdrop: Backdrop::NIGHT,
            floating: Vec::new(),
            turns: true,
            source: None,
        }
    }
}
