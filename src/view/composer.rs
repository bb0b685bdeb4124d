//! Makes one world's frames, stage by stage.

use std::sync::Arc;

use glam::Vec2Swizzles;
use rayon::prelude::*;

use super::draw_data::DrawData;
use super::ground::Ground;
use super::instance_builder::InstanceBuilder;
use super::lights::StillLights;
use super::live_rule::LiveRule;
use super::scene::Scene;
use super::sprites::Sprites;
use super::touched::LiveSprites;
use super::{Frame, Pick, SpriteSpace, View, Viewport, machinery, pick, water};
use crate::iso::{RegionCoord, ScreenPos};
use crate::world::{ObjectId, Region, World};

/// Makes one world's frames. Each builds on the ground that the last one painted, so all of them
/// must be drawn, in order.
pub struct Composer {
    world: Arc<()>,
    frame: Frame,
    ground: Ground,
    sprites: Sprites,
    still_lights: StillLights,
    /// By kind.
    draw_data: Vec<DrawData>,
    in_view: Vec<RegionCoord>,
    /// What the last frame drew live.
    rule: LiveRule,
}

impl Composer {
    /// For a GPU whose textures are at most `max_texture_px` on a side.
    pub fn new(world: &World, max_texture_px: u32) -> Self {
        Self {
            world: Arc::clone(&world.identity),
            frame: Frame::new(Arc::clone(&world.map)),
            ground: Ground::new(&world.map.art, max_texture_px),
            sprites: Sprites::default(),
            still_lights: StillLights::default(),
            draw_data: DrawData::all(&world.map),
            in_view: Vec::new(),
            rule: LiveRule::default(),
        }
    }

    /// Whether it was made for this world.
    pub fn shows(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.world, &world.identity)
    }

    /// The last frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Makes the next frame paint all of the wrapped texture afresh.
    pub fn forget_ground(&mut self) {
        self.ground.forget();
    }

    /// Makes the next frame.
    pub fn compose(&mut self, world: &mut World, view: &View) -> &Frame {
        self.frame.relinked = self.tend_regions(world, view);
        let world = &*world;
        let frame = &mut self.frame;
        frame.map.clone_from(&world.map);
        frame.view = *view;
        frame.viewport = Viewport::new(view.camera, world.map.projection);
        frame.seconds = world.seconds(view.blend);
        frame.sprites.space = SpriteSpace::new(world, &frame.viewport);

        let origin = frame.sprites.space.origin;
        let scene = Scene { world, view, viewport: &frame.viewport, draw_data: &self.draw_data, origin };
        self.rule = self.ground.plan(scene, &mut frame.ground);
        self.sprites.compose(scene, &self.in_view, self.rule, &mut frame.sprites);
        let live = LiveSprites { frame: &frame.sprites, soft: &mut self.sprites.soft };
        self.ground.paint(scene, live, &mut frame.ground);
        self.sprites.finish(scene, &mut frame.sprites);
        water::gather(scene, &mut frame.ground.water);
        self.still_lights.gather(scene, &mut frame.lights);
        machinery::gather(scene, &self.in_view, &frame.ground, &mut frame.lines);
        &self.frame
    }

    /// What the last frame shows at a pixel, seeing through objects that do not pass `accepts`.
    pub fn pick(&self, world: &World, pixel: ScreenPos, accepts: impl Fn(ObjectId) -> bool) -> Option<Pick> {
        pick::pick(self.last_scene(world)?, pixel, accepts)
    }

    /// How many objects the last frame shows. Drawing has no need of it, and it visits every still one in view.
    pub fn count_visible(&self, world: &World) -> usize {
        let Some(scene) = self.last_scene(world) else { return 0 };
        let count_unmoving = |region: &Region| {
            let builder = InstanceBuilder::live(scene, region);
            self.rule.candidates(region).filter(|&slot| builder.build(slot).is_some()).count()
        };
        let regions = self.in_view.iter().filter_map(|&coord| world.regions.get(coord));
        self.frame.sprites.movers_visible + regions.map(count_unmoving).sum::<usize>()
    }

    fn last_scene<'a>(&'a self, world: &'a World) -> Option<Scene<'a>> {
        let Frame { view, viewport, sprites, .. } = &self.frame;
        let scene = Scene { world, view, viewport, draw_data: &self.draw_data, origin: sprites.space.origin };
        self.shows(world).then_some(scene)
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
