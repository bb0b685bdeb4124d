//! A coarse record of what has been painted where.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::iso::Rect;

const MIN_BLOCK_PX: i32 = 8;

/// Marks are kept in pages of this many blocks a side, so that a well covered canvas costs little for each block.
const PAGE_BLOCKS: i32 = 16;
const PAGE: Rect = Rect { min: IVec2::ZERO, max: IVec2::splat(PAGE_BLOCKS) };

/// Keeps the greatest mark made on each block of the canvas, half a cell across. Rectangles that share
/// a block count as overlapping, which can cost speed but never the picture.
pub struct Overlaps<Mark> {
    block_px: IVec2,
    pages: FxHashMap<IVec2, Vec<Option<Mark>>>,
}

impl<Mark: Copy + Ord> Overlaps<Mark> {
    pub fn new(tile_px: DVec2) -> Self {
        Self {
            block_px: (tile_px / 2.0).as_ivec2().max(IVec2::splat(MIN_BLOCK_PX)),
            pages: FxHashMap::default(),
        }
    }

    /// The greatest mark under a rectangle.
    pub fn under(&self, pixels: Rect) -> Option<Mark> {
        if self.pages.is_empty() {
            return None;
        }
        let greatest = |(page, blocks): (IVec2, Rect)| {
            let marks = self.pages.get(&page)?;
            blocks.points().filter_map(|block| marks[PAGE.index_of(block)]).max()
        };
        self.blocks(pixels).filter_map(greatest).max()
    }

    /// Marks a rectangle, with no less than [`Self::under`] gave for it.
    pub fn mark(&mut self, pixels: Rect, mark: Mark) {
        for (page, blocks) in self.blocks(pixels) {
            let marks = self.pages.entry(page).or_insert_with(|| vec![None; PAGE.area() as usize]);
            blocks.points().for_each(|block| marks[PAGE.index_of(block)] = Some(mark));
        }
    }

    /// The pages under a rectangle, each with the blocks of its own that are.
    fn blocks(&self, pixels: Rect) -> impl Iterator<Item = (IVec2, Rect)> + use<Mark> {
        let divided = |rect: Rect, by: IVec2| Rect {
            min: rect.min.div_euclid(by),
            max: (rect.max - 1).div_euclid(by) + 1,
        };
        let blocks = divided(pixels, self.block_px);
        divided(blocks, PAGE.max)
            .points()
            .map(move |page| (page, blocks.shifted(-PAGE_BLOCKS * page).intersection(PAGE)))
    }
}
