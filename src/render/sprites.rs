//! Draws the live objects as instanced quads: hard sprites front to back with depth, then soft ones
//! back to front.

use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat};

use super::instances::Instances;
use super::pipeline::{ADD, Depth, Flags, InstanceData, MULTIPLY, OVER, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Drawing, Recorder, Target};
use super::splat::Splat;
use crate::view::{ClippedInstance, Frame, Instance, Machinery, SpriteBatch};

/// The vertices of a strip that follows the depth rule's folds, and of one that has a single depth.
const FOLDED: u32 = 8;
const LEVEL: u32 = 4;

/// Probing the scenery's heights costs by the sprites' pixels, and copying them into the depth buffer
/// by the screen's. The two cost the same once live sprites add up to this share of the screen, or to
/// half of it after dark, when the depth test has more shading to save.
const MAX_PROBED_SHARE: f32 = 1.2;

const FLAGS: Flags = Flags::SHADING.union(Flags::PROBES);
const HARD: PipelineKey = sprite("hard").with_depth(Depth::TestAndWrite).reading(FLAGS);
const SOFT: PipelineKey = clipped(sprite("soft")).with_depth(Depth::Test).blended(OVER).reading(FLAGS);
const SHADOW: PipelineKey = PipelineKey::new("place_shadow", "shadow")
    .taking::<Instance>()
    .with_depth(Depth::Test)
    .blended(MULTIPLY)
    .reading(Flags::PROBES);
const DEPTH_ONLY: PipelineKey = HARD.with_outputs(0).reading(Flags::CRISP);
const SILHOUETTE: PipelineKey =
    sprite("silhouette").with_depth(Depth::Behind).blended(OVER).reading(Flags::CRISP);
const SILHOUETTE_IN_SCENERY: PipelineKey =
    PipelineKey { fragment: "silhouette_in_scenery", ..SILHOUETTE.with_depth(Depth::Test) };
const SCENERY_DEPTH: PipelineKey =
    PipelineKey::new("place_screen", "scenery_depth").with_depth(Depth::Overwrite).with_outputs(0);
const NORMALS: PipelineKey = sprite("normals").with_depth(Depth::TestAndWrite);
const OVERDRAW: PipelineKey = sprite("overdraw").blended(ADD);
const KEYS: &[PipelineKey] = &[
    HARD,
    SOFT,
    SHADOW,
    DEPTH_ONLY,
    SILHOUETTE,
    SILHOUETTE_IN_SCENERY,
    SCENERY_DEPTH,
    NORMALS,
    clipped(NORMALS),
    OVERDRAW,
    clipped(OVERDRAW),
];

const fn sprite(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place", fragment).taking::<Instance>()
}

const fn clipped(key: PipelineKey) -> PipelineKey {
    PipelineKey { vertex: "place_clipped", ..key.taking::<ClippedInstance>() }
}

impl InstanceData for Instance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8];
}

impl InstanceData for ClippedInstance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16, 3 => Uint8, 4 => Uint8, 5 => Float32x4];
}

pub(super) struct Sprites {
    pub program: Program,
    scenery: Instances<Instance>,
    plants: Instances<Instance>,
    walkers: Instances<Instance>,
    small: Instances<Instance>,
    soft: Instances<ClippedInstance>,
    screening: Instances<Instance>,
    silhouette: Instances<Instance>,
}

impl Sprites {
    pub fn new(device: &Device, shared: [&BindGroupLayout; 2], format: TextureFormat) -> Self {
        Self {
            program: PassLayout::new(device, "sprites", &shared, &[format], KEYS).with_depth().built_in(),
            scenery: Instances::default(),
            plants: Instances::default(),
            walkers: Instances::default(),
            small: Instances::default(),
            soft: Instances::default(),
            screening: Instances::default(),
            silhouette: Instances::default(),
        }
    }

    /// Afterwards the depth buffer is sure to hold the scenery too only if `is_depth_read`.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        shared: [&BindGroup; 2],
        frame: &Frame,
        splat: &mut Splat,
        target: Target,
        is_depth_read: bool,
    ) {
        self.upload(recorder, frame);
        let has_scenery = frame.ground.texture_size != glam::UVec2::ZERO;
        let max_share = if frame.view.is_dusky() { MAX_PROBED_SHARE / 2.0 } else { MAX_PROBED_SHARE };
        let copies_depth = has_scenery && (is_depth_read || frame.sprites.screen_share > max_share);
        let flags = Flags::CRISP.when(frame.viewport.is_pixel_aligned())
            | Flags::DUSKY.when(frame.view.is_dusky())
            | Flags::PROBES.when(has_scenery && !copies_depth);
        let (hard, soft) = match frame.view.machinery {
            Some(Machinery::Normals) => (NORMALS, clipped(NORMALS)),
            Some(Machinery::Overdraw) => (OVERDRAW, clipped(OVERDRAW)),
            _ => (HARD, SOFT),
        };
        let is_splatted = hard == HARD && splat.rasterize(recorder, shared, frame, flags, &self.small);
        let all_soft = |flag| frame.sprites.soft.iter().all(|soft| soft.instance.sprite & flag != 0);

        recorder.pass("sprites", target, |pass| {
            let mut drawing = pass.using(&self.program, &shared, flags);
            if copies_depth {
                drawing.draw_quad(SCENERY_DEPTH);
            }
            // Scenery first: it is the larger, and walkers' shadows fall on it.
            self.scenery.draw_strips(&mut drawing, hard, FOLDED);
            if hard == HARD && frame.view.has_walker_shadows() {
                self.walkers.draw(&mut drawing, SHADOW);
                self.small.draw(&mut drawing, SHADOW);
            }
            self.plants.draw_strips(&mut drawing, hard, LEVEL);
            self.walkers.draw_strips(&mut drawing, hard, FOLDED);
            if is_splatted {
                splat.resolve(drawing.pass, shared, flags);
            } else {
                self.small.draw_strips(&mut drawing, hard, FOLDED);
            }
            // Clouds are large, and no scenery hides them.
            drawing.flags.set(Flags::PROBES, flags.contains(Flags::PROBES) && !all_soft(Instance::OVERHEAD));
            self.soft.draw_strips(&mut drawing, soft, if all_soft(Instance::LEVEL) { LEVEL } else { FOLDED });
            self.draw_silhouette(&mut drawing, flags);
        });
        let hard_lists = [&self.scenery, &self.plants, &self.walkers, &self.small];
        recorder.counters.instances = hard_lists.map(Instances::len).iter().sum::<u32>() + self.soft.len();
        recorder.counters.splatted = if is_splatted { self.small.len() } else { 0 };
    }

    fn upload(&mut self, recorder: &mut Recorder, frame: &Frame) {
        let sprites = &frame.sprites;
        let of_batches = |list: fn(&SpriteBatch) -> &[Instance]| sprites.batches.iter().map(list);
        self.scenery.write(recorder, of_batches(|batch| &batch.scenery));
        self.plants.write(recorder, of_batches(|batch| &batch.plants));
        self.walkers.write(recorder, of_batches(|batch| &batch.walkers));
        self.small.write(recorder, of_batches(|batch| &batch.small));
        self.soft.write_all(recorder, &sprites.soft);
        self.screening.write_all(recorder, &sprites.screening);
        self.silhouette.write_all(recorder, sprites.silhouette.as_slice());
    }

    fn draw_silhouette(&self, drawing: &mut Drawing, flags: Flags) {
        self.screening.draw_strips(drawing, DEPTH_ONLY, LEVEL);
        self.silhouette.draw_strips(drawing, SILHOUETTE, FOLDED);
        if flags.contains(Flags::PROBES) {
            self.silhouette.draw_strips(drawing, SILHOUETTE_IN_SCENERY, FOLDED);
        }
    }
}
