//! Gathers a frame's live sprites: the regions' batches in parallel, and then the blended ones in order.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::batcher::Batcher;
use super::cells::CellSet;
use super::draw_data::{BlendLayer, Bucket, MAX_SWAY_PX};
use super::instance_builder::InstanceBuilder;
use super::live_rule::LiveRule;
use super::scene::Scene;
use super::{ClippedInstance, FlatRect, Instance, Occluder, SpriteBatch, SpriteFrame, floating};
use crate::headroom::Headroom;
use crate::iso::RegionCoord;

/// Scratch memory for gathering live sprites, kept so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Sprites {
    batchers: Vec<Batcher>,
    splatted: CellSet,
    /// The blended sprites of the frame, each with its layer, in no order.
    pub soft: Vec<(BlendLayer, ClippedInstance)>,
}

impl Sprites {
    /// Fills the frame's batches, and `self.soft`.
    pub fn compose(
        &mut self,
        scene: Scene,
        nearest_first: &[RegionCoord],
        rule: LiveRule,
        frame: &mut SpriteFrame,
    ) {
        let runs = 4 * rayon::current_num_threads();
        self.batchers.resize_with(runs, Batcher::default);
        frame.batches.resize_with(runs, SpriteBatch::default);
        (&mut self.batchers, &mut frame.batches).into_par_iter().enumerate().for_each(
            |(run, (batcher, batch))| {
                let [first, end] = [run, run + 1].map(|run| nearest_first.len() * run / runs);
                batcher.clear(batch);
                for region in
                    nearest_first[first..end].iter().filter_map(|&coord| scene.world.regions.get(coord))
                {
                    batcher.emit(scene, region, rule, batch);
                }
            },
        );
        frame.live = self.batchers.iter().map(|batcher| batcher.live).sum();
        frame.area_px = self.batchers.iter().map(|batcher| batcher.area).sum();
        frame.movers_visible = self.batchers.iter().map(|batcher| batcher.movers).sum();

        self.soft.clear();
        self.soft.keep_room_for(self.batchers.iter().map(|batcher| batcher.soft.len()).sum::<usize>() + 64);
        self.batchers.iter_mut().for_each(|batcher| self.soft.append(&mut batcher.soft));
        self.soft.extend(floating::instances(scene).map(|(layer, instance)| (layer, instance.into())));
        self.find_splat_rects(scene, &mut frame.splat_rects);
    }

    /// Sorts `self.soft` into the frame, and finds what the outlined walker needs.
    pub fn finish(&mut self, scene: Scene, frame: &mut SpriteFrame) {
        self.soft.par_sort_unstable_by_key(|(layer, soft)| soft.instance.blend_order(*layer));
        frame.soft.clear();
        frame.soft.keep_room_for(self.soft.len() + 64);
        frame.soft.extend(self.soft.iter().map(|(_, soft)| soft));

        let outlined = scene.view.outlined.and_then(|id| scene.world.regions.locate(id));
        let build = |(index, slot)| InstanceBuilder::live(scene, &scene.world.regions()[index]).build(slot);
        let walker = outlined.and_then(build).filter(|built| built.data.bucket == Bucket::Walker);
        frame.silhouette = walker.map(|built| built.instance);
        frame.silhouette_occluders.clear();
        if let Some(walker) = frame.silhouette {
            let may_hide = |other: &Instance| {
                other.sprite & (Instance::FLAT | Instance::CLOUD) == 0
                    && scene.rect_of(*other).grown(MAX_SWAY_PX as i32).overlaps(scene.rect_of(walker))
            };
            let occluders = &mut frame.silhouette_occluders;
            let overlapping = frame.soft.iter().map(|soft| soft.instance).filter(may_hide);
            occluders.extend(overlapping.map(|instance| Occluder { instance, walker }));
            occluders.sort_unstable_by_key(|Occluder { instance, .. }| {
                Reverse((instance.sprite & Instance::OVERHEAD, instance.diagonals.y))
            });
        }
    }

    fn find_splat_rects(&mut self, scene: Scene, rects: &mut Vec<FlatRect>) {
        let viewport = scene.viewport;
        let screen = viewport.flat_rect();
        self.splatted.reset(screen);
        for &coord in self.batchers.iter().flat_map(|batcher| &batcher.splatted) {
            let canvas = viewport.area_drawn_from(viewport.region_rect(coord), scene.world);
            self.splatted.mark(canvas.scaled(viewport.camera.zoom).shifted(-viewport.corner().as_ivec2()));
        }
        rects.clear();
        self.splatted.drain(u64::MAX, |rect| rects.push(rect.intersection(screen).into()));
    }
}
