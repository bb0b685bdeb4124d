//! The isometric projection and its inverse.

use glam::{DVec2, UVec2, Vec2};

use super::{CanvasPos, ViewPos};

/// Lays view space on the canvas. One unit of z is one tile's height in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    half_tile: DVec2,
}

impl Default for Projection {
    fn default() -> Self {
        Self::new(UVec2::new(64, 32))
    }
}

impl Projection {
    /// For tiles whose diamond fills this many pixels at zoom 1.
    pub fn new(tile_px: UVec2) -> Self {
        Self { half_tile: tile_px.as_dvec2() / 2.0 }
    }

    /// Canvas pixels for one unit of x - y (across) and of x + y (down).
    pub fn half_tile(self) -> Vec2 {
        self.half_tile.as_vec2()
    }

    /// Where a point on the ground is drawn.
    pub fn canvas_from_view(self, ViewPos(point): ViewPos) -> CanvasPos {
        CanvasPos(DVec2::new(point.x - point.y, point.x + point.y) * self.half_tile)
    }

    /// The point on the ground that is drawn here.
    pub fn view_from_canvas(self, CanvasPos(pixel): CanvasPos) -> ViewPos {
        let diagonals = pixel / self.half_tile;
        ViewPos(DVec2::new(diagonals.y + diagonals.x, diagonals.y - diagonals.x) / 2.0)
    }
}
