//! The objects that a view shows, as a plain list for programs that draw them some other way.

use glam::DVec2;

use super::dresser::{Dressed, Dresser, Scene};
use super::outfit::Outfit;
use super::{Instance, SpriteSpace, View, Viewport};
use crate::art::SpriteId;
use crate::iso::CanvasPos;
use crate::world::{ObjectId, World};

/// One object, as a view shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownObject {
    /// The object.
    pub id: ObjectId,
    /// The frame that it shows, after facing, animation and the cutaway.
    pub sprite: SpriteId,
    /// Where the sprite's origin is drawn, lifted by the object's height.
    pub position: CanvasPos,
    /// x + y of the object's position in view space, in tiles. Greater is nearer.
    pub depth: f64,
}

impl View {
    /// The objects that pass this view's culling and cutaway, in no particular order. Only regions in
    /// memory are searched, and a view that cannot be drawn shows nothing.
    pub fn shown_objects(&self, world: &World) -> Vec<ShownObject> {
        if self.fault(world.map.projection).is_some() {
            return Vec::new();
        }
        let viewport = &Viewport::new(self.camera, world.map.projection);
        let outfits = &Outfit::all(world);
        let origin = SpriteSpace::new(world, viewport).origin;
        let scene = Scene { world, view: self, viewport, outfits, origin };
        let half_tile = viewport.projection.half_tile().as_dvec2();
        let area = viewport.area_that_draws_on(viewport.canvas_rect(), world);

        let mut shown = Vec::new();
        for region in viewport.regions_in(area, world.map.bounds).filter_map(|coord| world.regions.get(coord))
        {
            let dresser = Dresser::new(scene, region);
            for (slot, &id) in region.objects().iter().enumerate() {
                let Some(Dressed { instance, .. }) = dresser.dress(slot) else { continue };
                let diagonals = instance.diagonals.as_dvec2() / f64::from(Instance::TILE) + origin.as_dvec2();
                let lift = DVec2::Y * 2.0 * f64::from(region.traits[slot].z);
                let position = CanvasPos((diagonals - lift) * half_tile);
                shown.push(ShownObject { id, sprite: instance.sprite_id(), position, depth: diagonals.y });
            }
        }
        shown
    }
}
