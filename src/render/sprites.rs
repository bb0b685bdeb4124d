//! Draws the live objects as instanced quads: hard sprites front to back with depth, then soft ones
//! back to front.

use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat};

use super::instances::Instances;
use super::pipeline::{ADD, Depth, Flags, InstanceData, MULTIPLY, OVER, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::silhouette::Silhouette;
use super::splat::Splat;
use crate::view::{ClippedInstance, FlatRect, Frame, Instance, Machinery, SpriteBatch, SpriteFrame};

const FLAGS: Flags = Flags::SHADING.union(Flags::PROBES);
const HARD: PipelineKey = sprite("hard").with_depth(Depth::TestAndWrite).reading(FLAGS.union(Flags::FOLDED));
const SOFT: PipelineKey = clipped(sprite("soft")).with_depth(Depth::Test).blended(OVER).reading(FLAGS);
const SHADOW: PipelineKey = PipelineKey { vertex: "place_shadow", ..sprite("shadow") }
    .with_depth(Depth::Test)
    .blended(MULTIPLY)
    .reading(Flags::PROBES);
const SCENERY_DEPTH: PipelineKey = PipelineKey::new("place_heights", "scenery_depth")
    .taking::<FlatRect>()
    .with_depth(Depth::Overwrite)
    .with_outputs(0);
const NORMALS: PipelineKey = sprite("normals").with_depth(Depth::TestAndWrite);
const OVERDRAW: PipelineKey = sprite("overdraw").blended(ADD);

const fn sprite(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place", fragment).taking::<Instance>()
}

const fn clipped(key: PipelineKey) -> PipelineKey {
    PipelineKey { vertex: "place_clipped", ..key.taking::<ClippedInstance>() }
}

impl InstanceData for Instance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = ClippedInstance::ATTRIBUTES.split_at(5).0;
}

impl InstanceData for ClippedInstance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8, 5 => Float32x4
    ];
}

pub(super) struct Sprites {
    pub program: Program,
    height_rects: Instances<FlatRect>,
    lists: Lists,
}

/// A frame's instances, as [`SpriteFrame`] divides them.
#[derive(Default)]
struct Lists {
    scenery: Instances<Instance>,
    plants: Instances<Instance>,
    level_walkers: Instances<Instance>,
    walkers: Instances<Instance>,
    walker_cores: Instances<Instance>,
    small: Instances<Instance>,
    soft: Instances<ClippedInstance>,
    silhouette: Silhouette,
}

impl Sprites {
    pub fn new(device: &Device, shared: [&BindGroupLayout; 2], format: TextureFormat) -> Self {
        let views = [NORMALS, clipped(NORMALS), OVERDRAW, clipped(OVERDRAW)];
        let keys = [&[HARD, SOFT, SHADOW, SCENERY_DEPTH][..], &Silhouette::KEYS, &views].concat();
        let layout = PassLayout::new(device, "sprites", &shared, &[format], &keys);
        Self {
            program: layout.with_depth().built_in(),
            height_rects: Instances::default(),
            lists: Lists::default(),
        }
    }

    /// If it `copies_depth`, the depth buffer holds the scenery too. Otherwise sprites probe its heights.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        shared: [&BindGroup; 2],
        frame: &Frame,
        splat: &mut Splat,
        target: Target,
        copies_depth: bool,
    ) {
        self.lists.upload(recorder, &frame.sprites);
        self.height_rects.write_all(recorder, if copies_depth { &frame.ground.height_rects } else { &[] });
        let lists = &self.lists;
        let flags = Flags::CRISP.when(frame.viewport.is_pixel_aligned())
            | Flags::DUSKY.when(frame.view.is_dusky())
            | Flags::PROBES.when(!copies_depth);
        let (hard, soft) = match frame.view.machinery {
            Some(Machinery::Normals) => (NORMALS, clipped(NORMALS)),
            Some(Machinery::Overdraw) => (OVERDRAW, clipped(OVERDRAW)),
            _ => (HARD, SOFT),
        };
        let is_splatted = hard == HARD && splat.rasterize(recorder, shared, frame, flags, &lists.small);
        let all_soft_are = |flag| frame.sprites.soft.iter().all(|soft| soft.instance.sprite & flag != 0);

        recorder.pass("sprites", target, |pass| {
            let drawing = &mut pass.using(&self.program, &shared, flags);
            self.height_rects.draw(drawing, SCENERY_DEPTH);
            // Scenery first: it is the larger, and walkers' shadows fall on it.
            lists.scenery.draw_folded(drawing, hard);
            if hard == HARD && frame.view.has_walker_shadows() {
                for walkers in [&lists.level_walkers, &lists.walkers, &lists.small] {
                    walkers.draw(drawing, SHADOW);
                }
            }
            lists.plants.draw(drawing, hard);
            lists.silhouette.draw_through_hard(drawing);
            lists.walker_cores.draw_folded(drawing, hard);
            lists.level_walkers.draw(drawing, hard);
            lists.walkers.draw_folded(drawing, hard);
            if is_splatted {
                splat.resolve(drawing.pass, shared, flags);
            } else {
                lists.small.draw_folded(drawing, hard);
            }
            // Clouds are large, and no scenery hides them.
            drawing.flags -= Flags::PROBES.when(all_soft_are(Instance::OVERHEAD));
            match all_soft_are(Instance::LEVEL) {
                true => lists.soft.draw(drawing, soft),
                false => lists.soft.draw_folded(drawing, soft),
            }
            drawing.flags = flags;
            lists.silhouette.draw_through_soft(drawing);
        });
        recorder.counters.instances = lists.len();
        recorder.counters.splatted = if is_splatted { lists.small.len() } else { 0 };
    }
}

impl Lists {
    fn len(&self) -> u32 {
        let Self { scenery, plants, level_walkers, walkers, walker_cores, small, soft, .. } = self;
        let hard = [scenery, plants, level_walkers, walkers, walker_cores, small];
        hard.map(Instances::len).iter().sum::<u32>() + soft.len()
    }

    fn upload(&mut self, recorder: &mut Recorder, frame: &SpriteFrame) {
        let of_batches = |list: fn(&SpriteBatch) -> &[Instance]| frame.batches.iter().map(list);
        self.scenery.write(recorder, of_batches(|batch| &batch.scenery));
        self.plants.write(recorder, of_batches(|batch| &batch.plants));
        self.level_walkers.write(recorder, of_batches(|batch| &batch.level_walkers));
        self.walkers.write(recorder, of_batches(|batch| &batch.walkers));
        self.walker_cores.write(recorder, of_batches(|batch| &batch.walker_cores));
        self.small.write(recorder, of_batches(|batch| &batch.small));
        self.soft.write_all(recorder, &frame.soft);
        self.silhouette.upload(recorder, frame);
    }
}
