//! From a world and a camera to a plain [`Frame`]: culling, instances, and the ground's bookkeeping.

mod camera;
mod cliffs;
mod coverage;
mod cropping;
mod cutaway;
mod dresser;
mod floating;
mod frame;
mod ground;
mod lights;
mod machinery;
mod outfit;
mod pick;
mod scroll;
mod shown;
mod sky;
mod space;
mod sprites;
mod stamps;
mod terrain_slots;
mod viewport;
mod water;

use std::sync::Arc;

use glam::Vec2Swizzles;
use rayon::prelude::*;

pub use camera::Camera;
pub use cutaway::{Cutaway, Walls, storey_at};
pub use frame::{
    CliffFace, Cropped, Frame, Glimmer, GroundFrame, GroundQuad, Instance, Line, Patch, SpriteBatch,
    SpriteFrame, WaterPatch,
};
pub use machinery::Machinery;
pub use pick::Pick;
pub use shown::ShownObject;
pub use sky::Sky;
pub use space::SpriteSpace;
pub use viewport::Viewport;

use crate::iso::{Projection, RegionCoord, ScreenPos};
use crate::world::{ObjectId, Region, World};
use dresser::Scene;
use ground::Ground;
use outfit::Outfit;
use sprites::Sprites;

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
    /// Whether to finish the picture however long that takes. Otherwise far regions and sharper
    /// ground arrive over the next frames, which keeps each frame short.
    pub complete: bool,
}

impl View {
    /// One node in each region, each frame.
    pub const USUAL_RELINK: u32 = 1;

    /// Whether the light is other than noon's, which the art has painted in.
    pub fn is_dusky(&self) -> bool {
        self.sky.is_some_and(|sky| sky != Sky::NOON)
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
        self.fault(world.map.projection).is_none().then_some(())?;
        let viewport = &Viewport::new(self.camera, world.map.projection);
        let (outfits, origin) = (&Outfit::all(world), SpriteSpace::new(world, viewport).origin);
        pick::pick(Scene { world, view: self, viewport, outfits, origin }, pixel, accepts)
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

/// Makes one world's frames. Each builds on the ground that the last one painted, so all of them
/// must be drawn, in order.
pub struct Composer {
    world: Arc<()>,
    frame: Frame,
    ground: Ground,
    sprites: Sprites,
    /// By kind.
    outfits: Vec<Outfit>,
    in_view: Vec<RegionCoord>,
}

impl Composer {
    /// For a GPU whose textures are at most `max_texture_px` on a side.
    pub fn new(world: &World, max_texture_px: u32) -> Self {
        Self {
            world: Arc::clone(&world.identity),
            frame: Frame::new(Arc::clone(&world.map)),
            ground: Ground::new(max_texture_px),
            sprites: Sprites::default(),
            outfits: Vec::new(),
            in_view: Vec::new(),
        }
    }

    /// Makes it spend the CPU's time to save pixels in dense crowds, which suits a software adapter.
    pub fn spare_pixels(&mut self, spares: bool) {
        self.sprites.cropping = spares.then(|| self.sprites.cropping.take().unwrap_or_default());
    }

    /// Whether it was made for this world.
    pub fn shows(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.world, &world.identity)
    }

    /// The last frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Makes the next frame paint all of its ground afresh.
    pub fn forget_ground(&mut self) {
        self.ground.forget();
    }

    /// Makes the next frame.
    pub fn compose(&mut self, world: &mut World, view: &View) -> &Frame {
        self.frame.relinked = self.tend_regions(world, view);
        let (world, frame, stacked) = (&*world, &mut self.frame, world.highest_base > 0.0);
        if self.outfits.is_empty() || frame.sprites.walkers_fold != stacked {
            self.outfits = Outfit::all(world);
        }
        frame.map.clone_from(&world.map);
        (frame.view, frame.viewport) = (*view, Viewport::new(view.camera, world.map.projection));
        (frame.seconds, frame.sprites.walkers_fold) = (world.seconds(view.blend), stacked);
        frame.sprites.space = SpriteSpace::new(world, &frame.viewport);

        let scene = Scene {
            world,
            view,
            viewport: &frame.viewport,
            outfits: &self.outfits,
            origin: frame.sprites.space.origin,
        };
        self.ground.compose(world, scene.viewport, view.complete, &mut frame.ground);
        water::gather(scene, &mut frame.ground.water);
        self.sprites.compose(scene, &self.in_view, &mut frame.sprites);
        cliffs::gather(scene, &self.in_view, &mut frame.cliffs);
        lights::gather(scene, &mut frame.lights);
        machinery::gather(scene, &self.in_view, &frame.ground, &mut frame.lines);
        &self.frame
    }

    /// What the last frame shows at a pixel, seeing through objects that do not pass `accepts`.
    pub fn pick(&self, world: &World, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
        let Frame { view, viewport, sprites, .. } = &self.frame;
        let scene = Scene { world, view, viewport, outfits: &self.outfits, origin: sprites.space.origin };
        self.shows(world).then(|| pick::pick(scene, pixel, accepts))?
    }

    /// The part of a frame that changes the world: fetches the regions in view and repairs their
    /// lists. Regions out of view are left alone, since a list serves only drawing.
    pub fn tend_regions(&mut self, world: &mut World, view: &View) -> u32 {
        let viewport = Viewport::new(view.camera, world.map.projection);
        let sprite_area = loop {
            let sprite_area = viewport.area_that_draws_on(viewport.canvas_rect(), world);
            // The margin covers the ground texture's own, and gives the loader a head start.
            let wanted_area = sprite_area.grown((64.0 / view.camera.zoom) as i32);
            let center = view.camera.center.region();
            self.in_view.clear();
            self.in_view.extend(viewport.regions_in(wanted_area, world.map.bounds));
            self.in_view.sort_unstable_by_key(|coord| coord.0.distance_squared(center.0));
            world.show(&self.in_view, view.complete);
            // What has just arrived may be higher than anything before, which widens the search.
            if sprite_area == viewport.area_that_draws_on(viewport.canvas_rect(), world) {
                break sprite_area;
            }
        };

        self.in_view.clear();
        let is_present = |coord: &RegionCoord| world.regions.get(*coord).is_some();
        self.in_view.extend(viewport.regions_in(sprite_area, world.map.bounds).filter(is_present));
        let nearest_first = |coord: &RegionCoord| (-viewport.region_middle(*coord).yx()).to_array();
        self.in_view.sort_unstable_by_key(nearest_first);

        let is_in_view = |region: &&mut Region| {
            self.in_view.binary_search_by_key(&nearest_first(&region.coord), nearest_first).is_ok()
        };
        let regions = world.regions.all_mut().par_iter_mut().with_min_len(4).filter(is_in_view);
        regions.map(|region| region.repair_list(view.camera.rotation, view.relink)).sum()
    }
}
