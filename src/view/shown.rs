//! The objects that a view shows, as a plain list for programs that draw them some other way.

use super::instance_builder::{Built, InstanceBuilder};
use super::scene::Scene;
use super::{Instance, View};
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
        self.with_scene(world, shown_in).unwrap_or_default()
    }
}

fn shown_in(scene: Scene) -> Vec<ShownObject> {
    let mut shown = Vec::new();
    for region in scene.regions_drawing_on(scene.viewport.canvas_rect()) {
        let builder = InstanceBuilder::live(scene, region);
        for (slot, &id) in region.objects().iter().enumerate() {
            let Some(Built { instance, .. }) = builder.build(slot) else { continue };
            let position = CanvasPos(scene.canvas_of(instance));
            let depth =
                f64::from(instance.diagonals.y) / f64::from(Instance::TILE) + f64::from(scene.origin.y);
            shown.push(ShownObject { id, sprite: instance.sprite_id(), position, depth });
        }
    }
    shown
}
