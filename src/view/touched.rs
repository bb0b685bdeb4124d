//! Finds the cells of the wrapped texture that a frame's live sprites touch.

use glam::{IVec2, Vec2};

use super::cells::CellSet;
use super::draw_data::{BlendLayer, MAX_SWAY_PX};
use super::scene::Scene;
use super::scroll::Wrap;
use super::{ClippedInstance, Instance, SpriteFrame};
use crate::art::{Catalog, Footprint};
use crate::iso::Rect;

/// The corners of a walker's shadow for each tile of radius, in art pixels. `place_shadow` in `sprites.wgsl` agrees.
const SHADOW_PX: [Vec2; 2] = [Vec2::new(-40.0, -23.0), Vec2::new(76.0, 23.0)];

/// Covers snapping to pixels, and a resampled picture's reach to the next texel.
const MARGIN_TEXELS: f32 = 2.0;

/// A frame's live sprites.
pub(super) struct LiveSprites<'a> {
    /// All but the blended ones.
    pub frame: &'a SpriteFrame,
    pub soft: &'a mut Vec<(BlendLayer, ClippedInstance)>,
}

/// The corners of all that each sprite can draw, with its sway and its shadow, in art pixels.
pub(super) struct SpriteReaches(Vec<[Vec2; 2]>);

impl SpriteReaches {
    pub fn new(art: &Catalog) -> Self {
        let reaches = art.sprites().map(|(look, _, sprite)| {
            let sway = Vec2::X * art[look].sway * MAX_SWAY_PX;
            let shadow_radius =
                if let Footprint::Circle(radius) = art[look].footprint { radius } else { 0.0 };
            [
                (sprite.rect().min.as_vec2() - sway).min(SHADOW_PX[0] * shadow_radius),
                (sprite.rect().max.as_vec2() + sway).max(SHADOW_PX[1] * shadow_radius),
            ]
        });
        Self(reaches.collect())
    }

    /// Marks the cells of `texels` that `live` touches.
    pub fn mark(&self, scene: Scene, wrap: Wrap, texels: Rect, live: &LiveSprites, cells: &mut CellSet) {
        let viewport = scene.viewport;
        let zoom = wrap.scale.zoom() as f32;
        let texels_per_diagonal = viewport.projection.half_tile() * zoom;
        // Counted from the corner of `texels`, so that `f32` is exact enough.
        let origin =
            wrap.texel_from_flat(viewport, live.frame.space.origin_px.as_dvec2()) - texels.min.as_dvec2();
        let mut mark = |instance: &Instance| {
            let lift = Vec2::Y * instance.lift();
            let diagonals = instance.diagonals.as_vec2() / Instance::TILE as f32 - lift;
            let anchor = origin.as_vec2() + diagonals * texels_per_diagonal;
            let [least, most] = self.0[instance.sprite_id().0 as usize].map(|corner| anchor + corner * zoom);
            let touched =
                Rect { min: (least - MARGIN_TEXELS).as_ivec2(), max: (most + MARGIN_TEXELS).as_ivec2() + 1 };
            cells.mark(touched.intersection(Rect::sized(IVec2::ZERO, texels.size())).shifted(texels.min));
        };
        for batch in &live.frame.batches {
            batch.quads().into_iter().flatten().for_each(&mut mark);
        }
        // A cloud is blended over everything, whatever is under it.
        let soft = live.soft.iter().map(|(_, soft)| &soft.instance);
        let above_all = Instance::CLOUD | Instance::OVERHEAD;
        soft.filter(|instance| instance.sprite & above_all != above_all).for_each(&mut mark);

        // The small sprites are dense enough to touch every cell under their crowd.
        for rect in &live.frame.splat_rects {
            let [min, max] = [rect.min, rect.max].map(|px| wrap.texel_from_flat(viewport, px.as_dvec2()));
            cells.mark(Rect::around(min, max));
        }
    }
}
