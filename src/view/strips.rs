//! Rectangles of the wrapped texture to draw in, and the regions that can reach them.

use super::scene::Scene;
use super::scroll::Wrap;
use crate::iso::Rect;
use crate::world::Region;

/// Rectangles of the canvas's texels, of which none overlaps another.
pub(super) struct Strips<'a> {
    pub wrap: Wrap,
    pub texels: &'a [Rect],
}

impl Strips<'_> {
    /// The parts of `texels` that they hold.
    pub fn overlapping(&self, texels: Rect) -> impl Iterator<Item = Rect> {
        self.texels.iter().map(move |strip| strip.intersection(texels)).filter(|part| !part.is_empty())
    }

    /// Each region whose art can reach them, once, with the canvas around the parts that it can reach.
    pub fn regions<'a>(&self, scene: Scene<'a>) -> impl Iterator<Item = (&'a Region, Rect)> {
        let all = self.texels.iter().copied().fold(Rect::default(), Rect::union);
        scene.regions_drawing_on(self.canvas(all)).filter_map(move |region| {
            let drawn = scene.viewport.area_drawn_from(scene.viewport.region_rect(region.coord), scene.world);
            let reached = self.overlapping(self.wrap.texels_touching(drawn)).reduce(Rect::union)?;
            Some((region, self.canvas(reached)))
        })
    }

    /// With a margin for sprites that snap to texels.
    fn canvas(&self, texels: Rect) -> Rect {
        if texels.is_empty() { texels } else { self.wrap.canvas(texels.grown(2)) }
    }
}
