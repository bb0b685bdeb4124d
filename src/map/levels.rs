//! The raised floors on which walkers can be put down.

use std::sync::Arc;

use glam::IVec2;
use rustc_hash::FxHashMap;

/// The z of the top floor of each tile where that is not the ground.
#[derive(Clone, Debug, Default)]
pub struct Levels(Arc<FxHashMap<IVec2, f32>>);

impl Levels {
    /// The z of a tile's raised floor, if it has one.
    pub fn get(&self, tile: IVec2) -> Option<f32> {
        self.0.get(&tile).copied()
    }
}

impl FromIterator<(IVec2, f32)> for Levels {
    fn from_iter<Tiles: IntoIterator<Item = (IVec2, f32)>>(tiles: Tiles) -> Self {
        Self(Arc::new(tiles.into_iter().collect()))
    }
}
