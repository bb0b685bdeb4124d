//! From a world and a camera to a plain [`Frame`]: culling, instances, and the ground's bookkeeping.

mod batcher;
mod camera;
mod cells;
mod cliffs;
mod composer;
mod cutaway;
mod damage;
mod draw_data;
mod floating;
mod frame;
mod ground;
mod instance_builder;
mod lights;
mod live_rule;
mod machinery;
mod painting;
mod pick;
mod scale;
mod scene;
mod scenery;
mod scroll;
mod shown;
mod sky;
mod space;
mod sprites;
mod stamps;
mod strips;
mod terrain_slots;
mod touched;
mod translucency;
mod viewport;
mod water;

pub use camera::Camera;
pub use composer::Composer;
pub use cutaway::{Cutaway, Walls, storey_at};
pub use frame::{
    CarriedPatch, CliffPatch, ClippedInstance, FlatRect, Frame, GroundFrame, GroundQuad, Instance,
    LightInstance, Line, Occluder, Patch, SpriteBatch, SpriteFrame, SpritePatch, WaterPatch,
};
pub use machinery::Machinery;
pub use pick::Pick;
pub use scale::Scale;
pub use shown::ShownObject;
pub use sky::Sky;
pub use space::SpriteSpace;
pub use viewport::Viewport;

use crate::iso::{Projection, ScreenPos};
use crate::world::{ObjectId, World};
use draw_data::DrawData;
use scene::Scene;

/// Everything about a picture that is not the world itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// What is in it.
    pub camera: Camera,
    /// How far through the last tick to show movers, from 0 to 1.
    pub blend: f32,
    /// The light, with which come walkers' shadows, wind, waves and clouds. `None` shows the art as it is.
    pub sky: Option<Sky>,
    /// How buildings are opened up.
    pub cutaway: Cutaway,
    /// A walker to show as a silhouette through whatever covers it.
    pub outlined: Option<ObjectId>,
    /// A view of how the engine works.
    pub machinery: Option<Machinery>,
    /// Where the shaders are told that the cursor is.
    pub cursor: Option<ScreenPos>,
    /// Seconds added to the shaders' time.
    pub time_shift: f64,
    /// Depth-list nodes to repair in each region in view.
    pub relink: u32,
    /// Whether to finish the picture however long that takes. Otherwise far regions and a sharper
    /// picture arrive over the next frames, which keeps each frame short.
    pub complete: bool,
}

impl View {
    /// One node in each region, each frame.
    pub const USUAL_RELINK: u32 = 1;

    /// Whether the light is other than noon's, which the art has painted in.
    pub fn is_dusky(&self) -> bool {
        self.sky.is_some_and(|sky| sky != Sky::NOON)
    }

    /// Whether walkers' shadows show. They fade out as they thin to a pixel; `sprites.wgsl` agrees.
    pub fn has_walker_shadows(&self) -> bool {
        self.sky.is_some() && self.camera.zoom > live_rule::FAR_ZOOM.into()
    }

    /// What makes it impossible to draw, if anything.
    pub(crate) fn fault(&self, projection: Projection) -> Option<&'static str> {
        let camera = self.camera;
        let on_canvas = Viewport::new(camera, projection).canvas_from_map(camera.center).0;
        let checks = [
            (Camera::ZOOMS.contains(&camera.zoom), "the camera's zoom must be from 0.0625 to 4"),
            (camera.center.is_in_reach(), "the camera must be within 2,097,152 tiles of the origin"),
            (
                on_canvas.abs().max_element() <= f64::from(1 << 28),
                "the camera is too far from this map; move it nearer",
            ),
            ((0.0..=1.0).contains(&self.blend), "the view's blend must be from 0 to 1"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map(|(_, rule)| rule)
    }

    /// What this view shows at a pixel, seeing through objects that do not pass `accepts`. It needs no
    /// renderer. `None` is for a pixel outside the picture, or a view that cannot be drawn.
    pub fn pick(&self, world: &World, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
        self.with_scene(world, |scene| pick::pick(scene, pixel, accepts))?
    }

    /// Has `ask` look at the world as this view would draw it. `None` is for a view that cannot be drawn.
    fn with_scene<T>(&self, world: &World, ask: impl FnOnce(Scene) -> T) -> Option<T> {
        self.fault(world.map.projection).is_none().then(|| {
            let viewport = &Viewport::new(self.camera, world.map.projection);
            let origin = SpriteSpace::new(world, viewport).origin;
            ask(Scene { world, view: self, viewport, draw_data: &DrawData::all(&world.map), origin })
        })
    }

    /// A complete, unlit picture of the last tick.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            blend: 1.0,
            sky: None,
            cutaway: Cutaway::default(),
            outlined: None,
            machinery: None,
            cursor: None,
            time_shift: 0.0,
            relink: Self::USUAL_RELINK,
            complete: true,
        }
    }
}
