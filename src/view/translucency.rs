//! Keeps blended scenery right where live sprites meet it.
//!
//! One colour and one height in a texel cannot say what a walker behind a pane of glass looks like.
//! So a cell of the wrapped texture that a live sprite touches is *open*: it is painted without its
//! blended scenery, and that is drawn live there instead, in its true order.

use super::ClippedInstance;
use super::cells::CellSet;
use super::instance_builder::{Built, InstanceBuilder};
use super::painting::Painting;
use super::scene::Scene;
use super::scenery::SpriteBox;
use super::strips::Strips;
use super::touched::LiveSprites;
use crate::headroom::Headroom;
use crate::iso::Rect;

#[derive(Default)]
pub(super) struct Translucency {
    /// The cells in which blended scenery has been found.
    blended: CellSet,
    /// The cells that live sprites touch, in this frame and in the last. They are left empty while there
    /// is no blended scenery.
    pub touched: CellSet,
    last_touched: CellSet,
    /// The texels of the cells that are blended and touched, in runs.
    open: Vec<Rect>,
}

impl Translucency {
    /// Begins a frame that needs `texels`.
    pub fn scroll_to(&mut self, texels: Rect) {
        self.blended.scroll_to(texels);
        std::mem::swap(&mut self.touched, &mut self.last_touched);
        self.touched.reset(texels);
    }

    /// Begins a frame that keeps nothing of the last.
    pub fn reset(&mut self, texels: Rect) {
        for cells in [&mut self.blended, &mut self.touched, &mut self.last_touched] {
            cells.reset(texels);
        }
    }

    /// Begins a frame into which the last one is resampled. The cells that were open lack their
    /// blended scenery, so it marks them as `damaged`.
    pub fn carry_over(&mut self, last: &Painting, now: &Painting, damaged: &mut CellSet) {
        self.open.iter().for_each(|&open| damaged.mark(last.carry_rect(now, open)));
        last.carry_cells(now, &mut self.blended);
        self.touched.reset(now.texels);
        self.last_touched.reset(now.texels);
    }

    pub fn has_blended(&self) -> bool {
        !self.blended.is_empty()
    }

    /// Notes where painting `strips` has found blended scenery.
    pub fn note_blended(&mut self, strips: &Strips, sprites: impl Iterator<Item = SpriteBox>) {
        strips.texels.iter().for_each(|&strip| self.blended.unmark(strip));
        sprites.for_each(|sprite| self.blended.mark(sprite.texels));
    }

    /// The cells that have opened or closed since the last frame.
    pub fn toggled(&self) -> impl Iterator<Item = Rect> {
        let has_toggled =
            |cell: &Rect| self.touched.contains(cell.min) != self.last_touched.contains(cell.min);
        self.blended.cells().filter(has_toggled)
    }

    /// Adds the blended scenery that the open cells lack to the live sprites, cut to those cells.
    pub fn draw_live(&mut self, scene: Scene, painting: &Painting, live: &mut LiveSprites) {
        let &Painting { wrap, rule, texels, .. } = painting;
        self.open.clear();
        if !self.has_blended() {
            return;
        }
        self.blended.parts(texels, true, |blended| {
            self.open.keep_room_for(64);
            self.touched.parts(blended, true, |open| self.open.push(open));
        });
        let open = Strips { wrap, texels: &self.open };
        for (region, canvas) in open.regions(scene) {
            let builder = InstanceBuilder::at_rest(scene, region, canvas);
            for slot in rule.candidates(region) {
                let whole = scene.data_of(&region.traits[slot]);
                let may_blend = whole.bucket.is_blended() || whole.low.is_some();
                let built =
                    (may_blend && rule.paints(region, slot, whole)).then(|| builder.build(slot)).flatten();
                let Some(Built { data, instance }) = built.filter(|built| built.data.bucket.is_blended())
                else {
                    continue;
                };
                let texels = SpriteBox::new(scene, wrap, instance).texels;
                let mut draw_in = |part: Rect| {
                    let clip = wrap.flat_rect(scene.viewport, part);
                    live.soft.keep_room_for(64);
                    live.soft.push((data.layer, ClippedInstance { instance, clip }));
                };
                self.touched.parts(texels, true, |part| {
                    draw_in(part);
                    // Resampling blurs an open cell into its closed neighbours, and that would show as a line.
                    for rim in part.grown(wrap.is_resampled(scene.viewport).into()).without(part) {
                        self.touched.parts(rim, false, &mut draw_in);
                    }
                });
            }
        }
    }
}
