//! A coarse record of what has been painted where.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::iso::Rect;

const MIN_BLOCK_PX: i32 = 8;

/// Keeps the greatest mark made on each block of the canvas, half a cell across. Rectangles that share
/// a block count as overlapping, which can cost speed but never the picture.
pub struct Overlaps<Mark> {
    block_px: IVec2,
    marks: FxHashMap<IVec2, Mark>,
}

impl<Mark: Copy + Ord> Overlaps<Mark> {
    pub fn new(tile_px: DVec2) -> Self {
        Self {
            block_px: (tile_px / 2.0).as_ivec2().max(IVec2::splat(MIN_BLOCK_PX)),
            marks: FxHashMap::default(),
        }
    }

    /// The greatest mark under a rectangle.
    pub fn under(&self, pixels: Rect) -> Option<Mark> {
        if self.marks.is_empty() {
            return None;
        }
        self.blocks(pixels).points().filter_map(|block| self.marks.get(&block).copied()).max()
    }

    /// Marks a rectangle, with no less than [`Self::under`] gave for it.
    pub fn mark(&mut self, pixels: Rect, mark: Mark) {
        self.marks.extend(self.blocks(pixels).points().map(|block| (block, mark)));
    }

    fn blocks(&self, pixels: Rect) -> Rect {
        Rect {
            min: pixels.min.div_euclid(self.block_px),
            max: (pixels.max - 1).div_euclid(self.block_px) + 1,
        }
    }
}
