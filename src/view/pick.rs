//! What is under a point of the screen, judged by its pixels.

use glam::DVec2;

use super::instance_builder::{Built, InstanceBuilder};
use super::scene::Scene;
use super::{Instance, Viewport};
use crate::art::Stance;
use crate::iso::{CanvasPos, MapPos, Rect, ScreenPos};
use crate::world::{ObjectId, World};

/// Raised ground is searched for in steps of this much z.
const GROUND_STEP: f32 = 1.0 / 64.0;

/// The answer to "what is that?".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// The nearest object with a pixel there; `None` where the ground shows.
    pub object: Option<ObjectId>,
    /// Where the line of sight meets that object's solid or the ground.
    pub position: MapPos,
    /// And how high.
    pub z: f32,
}

impl Viewport {
    /// The point at height `z` that is drawn at a pixel.
    pub fn map_at_height(&self, pixel: ScreenPos, z: f32) -> MapPos {
        let lift = DVec2::Y * f64::from(2.0 * z * self.projection.half_tile().y);
        self.map_from_canvas(CanvasPos(self.canvas_from_screen(pixel).0 + lift))
    }

    /// The height of the ground that shows at a pixel, were all of it `lift` higher than it is.
    pub fn ground_z_at(&self, world: &World, pixel: ScreenPos, lift: f32) -> f32 {
        let mut steps_down =
            (1..=(world.highest_ground / GROUND_STEP) as u32).rev().map(|step| step as f32 * GROUND_STEP);
        steps_down.find(|&z| world.drawn_ground_z(self.map_at_height(pixel, z + lift)) >= z).unwrap_or(0.0)
    }
}

/// Considers only the objects that pass `accepts`, and sees through the rest.
pub(super) fn pick(scene: Scene, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
    let Scene { world, viewport, .. } = scene;
    (pixel.0.cmpge(DVec2::ZERO).all() && pixel.0.cmplt(viewport.camera.size.as_dvec2()).all())
        .then_some(())?;
    let (canvas, half_tile) =
        (viewport.canvas_from_screen(pixel).0, viewport.projection.half_tile().as_dvec2());
    let ground = viewport.ground_z_at(world, pixel, 0.0);
    // Along a line of sight, higher is nearer.
    let mut nearest = (if ground > 0.0 { ground - 0.25 } else { f32::MIN }, None);
    for region in scene.regions_drawing_on(Rect::of_point(canvas.floor().as_ivec2())) {
        let builder = InstanceBuilder::live(scene, region);
        for (slot, &id) in region.objects().iter().enumerate() {
            let Some(Built { data, instance }) = builder.build(slot) else { continue };
            let (look, traits) = (&world.map.art[data.look], region.traits[slot]);
            let diagonals =
                instance.diagonals.as_dvec2() / f64::from(Instance::TILE) + scene.origin.as_dvec2();
            let anchor = (diagonals - DVec2::Y * 2.0 * f64::from(traits.z)) * half_tile;
            let sprite = world.map.art.frame(data.look, instance.sprite_id());
            if look.stance == Stance::Overhead
                || !sprite.covers((canvas - (anchor + 0.5).floor()).floor().as_ivec2())
                || !accepts(id)
            {
                continue;
            }
            // The depth rule of `depth.wgsl`, as a height on the line of sight.
            let offset = ((canvas - anchor) / half_tile).as_vec2();
            let side =
                look.frames.facing(look.frames.row(traits.facing.turned(viewport.camera.rotation))).side();
            let on_diagonal = (look.footprint.turned(side).diagonal_slope() * offset.x - offset.y) / 2.0;
            let z = traits.z
                + if look.stance == Stance::Flat {
                    0.0
                } else {
                    on_diagonal.clamp(0.01, (look.height - 0.01).max(0.01))
                };
            if z > nearest.0 {
                nearest = (z, Some(id));
            }
        }
    }
    let z = if nearest.1.is_some() { nearest.0 } else { ground };
    Some(Pick { object: nearest.1, position: viewport.map_at_height(pixel, z), z })
}
