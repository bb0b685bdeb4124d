//! What every part of composing a frame reads.

use glam::{DVec2, IVec2};

use super::draw_data::DrawData;
use super::{Instance, View, Viewport};
use crate::iso::Rect;
use crate::world::{Region, Traits, World};

/// A world, as one view sees it.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub view: &'a View,
    pub viewport: &'a Viewport,
    /// By kind.
    pub draw_data: &'a [DrawData],
    /// Where instances count from, in diagonals.
    pub origin: IVec2,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn data_of(self, traits: &Traits) -> &'a DrawData {
        &self.draw_data[traits.kind.index()]
    }

    /// The regions in memory whose art can reach into `canvas`.
    pub fn regions_drawing_on(self, canvas: Rect) -> impl Iterator<Item = &'a Region> {
        let area =
            if canvas.is_empty() { canvas } else { self.viewport.area_that_draws_on(canvas, self.world) };
        let coords = self.viewport.regions_in(area, self.world.map.bounds);
        coords.filter_map(move |coord| self.world.regions.get(coord))
    }

    /// Where an instance's base lies on the canvas. The camera has no part in it.
    pub fn canvas_of(self, instance: Instance) -> DVec2 {
        let diagonals = instance.diagonals.as_dvec2() / f64::from(Instance::TILE) + self.origin.as_dvec2();
        let lift = DVec2::Y * f64::from(instance.lift());
        (diagonals - lift) * self.viewport.projection.half_tile().as_dvec2()
    }

    /// The canvas pixels that an instance's sprite covers, give or take one.
    pub fn rect_of(self, instance: Instance) -> Rect {
        self.world.map.art.rect(instance.sprite_id()).shifted(self.canvas_of(instance).as_ivec2())
    }
}
