//! One picture, trimmed to its visible pixels and classed by its edge.

use glam::{IVec2, UVec2};
use image::{GenericImageView, RgbaImage, imageops};

use super::mipmap;
use crate::iso::Rect;

/// Soft sprites with this many opaque pixels hide enough to repay a second draw.
const LARGE_CORE_PX: usize = 64 * 64;

/// How a sprite's outline meets what is behind it, which decides how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Alpha is 0 or 1: drawn once, in any order, writing depth.
    Hard,
    /// Blended after the hard ones, back to front.
    Soft,
    /// Like `Soft`, but its opaque pixels are first drawn with depth.
    SoftWithCore,
}

/// One frame of a look. Its images have straight alpha.
#[derive(Clone, Debug)]
pub struct Sprite {
    rect: Rect,
    edge: Edge,
    pub(super) color: RgbaImage,
    /// At half size: lamplight is soft, and this saves a third of the atlas.
    pub(super) normal: Option<RgbaImage>,
    pub(super) glow: Option<RgbaImage>,
}

impl Sprite {
    /// `origin` is the point of the image, in pixels, that lies on the object's position.
    pub fn new(color: &RgbaImage, origin: IVec2) -> Self {
        let cell = Rect::sized(IVec2::ZERO, UVec2::from(color.dimensions()).as_ivec2());
        Self::cut(color, None, None, cell, origin)
    }

    /// Cuts `cell`, which must lie within them, out of sheets. `origin` counts from the cell's corner.
    pub(crate) fn cut(
        color: &RgbaImage,
        normal: Option<&RgbaImage>,
        glow: Option<&RgbaImage>,
        cell: Rect,
        origin: IVec2,
    ) -> Self {
        let kept = visible_part(color, cell);
        let (corner, size) = (kept.min.as_uvec2(), kept.size().as_uvec2());
        let crop = |sheet: &RgbaImage| {
            let mut part = RgbaImage::new(size.x, size.y);
            imageops::replace(&mut part, &*sheet.view(corner.x, corner.y, size.x, size.y), 0, 0);
            part
        };
        let color = crop(color);
        Self {
            rect: kept.shifted(-cell.min - origin),
            edge: classify(&color),
            normal: normal.map(|sheet| mipmap::halve(&crop(sheet))),
            glow: glow.map(crop).filter(|glow| glow.pixels().any(|pixel| pixel.0[..3] != [0; 3])),
            color,
        }
    }

    /// The pixels that it covers at zoom 1, counted from its object's position.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// How it must be drawn.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// Whether the pixel at an offset from its object's position is more there than not.
    pub fn covers(&self, offset: IVec2) -> bool {
        self.rect.contains(offset) && self.color[(offset - self.rect.min).as_uvec2().into()][3] >= 128
    }

    /// Its colours at a mip level, as the atlas has them.
    pub fn color_at_level(&self, level: u32) -> RgbaImage {
        mipmap::chain(&self.color, self.edge).swap_remove(level as usize)
    }

    /// Its colours.
    pub fn color(&self) -> &RgbaImage {
        &self.color
    }
}

fn visible_part(sheet: &RgbaImage, cell: Rect) -> Rect {
    let (pixels, _) = sheet.as_raw().as_chunks::<4>();
    let shows = |pixel: &[u8; 4]| pixel[3] > 0;
    let spans = (cell.min.y..cell.max.y).filter_map(|y| {
        let row = &pixels[y as usize * sheet.width() as usize..][cell.min.x as usize..cell.max.x as usize];
        let (first, last) = (row.iter().position(shows)? as i32, row.iter().rposition(shows)? as i32);
        Some(Rect::sized(IVec2::new(cell.min.x + first, y), IVec2::new(last + 1 - first, 1)))
    });
    spans.fold(Rect::sized(cell.min, IVec2::ZERO), |all, span| span.union(all))
}

fn classify(color: &RgbaImage) -> Edge {
    let count = |alpha: u8| color.pixels().filter(|pixel| pixel[3] == alpha).count();
    let opaque = count(u8::MAX);
    if opaque + count(0) == color.pixels().len() {
        Edge::Hard
    } else if opaque >= LARGE_CORE_PX {
        Edge::SoftWithCore
    } else {
        Edge::Soft
    }
}
