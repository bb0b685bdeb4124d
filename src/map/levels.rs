//! The raised floors on which walkers can be put down.

use std::sync::Arc;

use glam::IVec2;

/// The z of the top floor of each tile where that is not the ground.
#[derive(Clone)]
pub struct Levels(Arc<dyn Fn(IVec2) -> Option<f32> + Send + Sync>);

impl Levels {
    /// Asks `top_floor` about a tile only when that is needed, so a large map costs nothing.
    pub fn from_fn(top_floor: impl Fn(IVec2) -> Option<f32> + Send + Sync + 'static) -> Self {
        Self(Arc::new(top_floor))
    }

    /// The z of a tile's raised floor, if it has one.
    pub fn get(&self, tile: IVec2) -> Option<f32> {
        self.0(tile)
    }
}

impl Default for Levels {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}
