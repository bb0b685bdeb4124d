//! Draws the objects: hard sprites front to back with depth, then soft ones back to front.

use wgpu::{BindGroup, BindGroupLayout, BlendState, Device, RenderPipeline, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{DEPTH_FORMAT, Depth, InstanceData, Program, Recipe, with_common};
use super::recorder::{Recorder, Target};
use super::resources::{TextureShape, size_of_view};
use crate::view::{Frame, Instance};

pub(super) const SOURCE: &str = include_str!("../../shaders/sprites.wgsl");

impl InstanceData for Instance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Sint32x2, 1 => Uint32, 2 => Uint16x2];
}

pub(super) struct Sprites {
    /// Filtered, then crisp.
    pipelines: [Pipelines; 2],
    walkers: Instances<Instance>,
    scenery: Instances<Instance>,
    soft: Instances<Instance>,
    depth: Option<TextureView>,
}

/// Each with four vertices, then with eight.
struct Pipelines {
    hard: [RenderPipeline; 2],
    soft: [RenderPipeline; 2],
}

impl Sprites {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let program = Program::new(device, "sprites", with_common(SOURCE), &[common], format);
        let pipelines = [false, true].map(|crisp| {
            let both = |fragment, blend, depth| {
                [false, true].map(|folded| {
                    program.pipeline::<Instance>(Recipe {
                        fragment,
                        blend,
                        depth,
                        flags: &[("CRISP", crisp), ("FOLDED", folded)],
                    })
                })
            };
            Pipelines {
                hard: both("hard", None, Depth::TestAndWrite),
                soft: both("soft", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), Depth::Test),
            }
        });
        Self {
            pipelines,
            walkers: Instances::default(),
            scenery: Instances::default(),
            soft: Instances::default(),
            depth: None,
        }
    }

    pub fn record(&mut self, recorder: &mut Recorder, common: &BindGroup, frame: &Frame, target: Target) {
        let (sprites, size) = (&frame.sprites, frame.viewport.camera.size);
        self.walkers.write(recorder, sprites.batches.iter().map(|batch| &batch.walkers[..]));
        self.scenery.write(recorder, sprites.batches.iter().map(|batch| &batch.scenery[..]));
        self.soft.write_all(recorder, &sprites.soft);
        if self.walkers.is_empty()
            && self.scenery.is_empty()
            && self.soft.is_empty()
            && target.clear.is_none()
        {
            return;
        }
        self.depth.take_if(|depth| size_of_view(depth) != size);
        let depth = self
            .depth
            .get_or_insert_with(|| TextureShape::target(size, DEPTH_FORMAT).view(recorder.device, "depth"));

        let Pipelines { hard, soft } = &self.pipelines[usize::from(frame.viewport.is_crisp())];
        let soft_folds = sprites.soft.iter().any(|instance| instance.sprite & Instance::LEVEL == 0);
        recorder.counters.instances =
            recorder.pass("sprites", Target { depth: Some(depth), ..target }, &[common], |pass| {
                // Scenery first: it is the larger, and its lists are in order.
                let draws = [
                    (&self.scenery, hard, true),
                    (&self.walkers, hard, sprites.walkers_fold),
                    (&self.soft, soft, soft_folds),
                ];
                let draw = |(instances, pipelines, folds): (&Instances<_>, &[_; 2], bool)| {
                    instances.draw(pass, &pipelines[usize::from(folds)], if folds { 8 } else { 4 })
                };
                draws.into_iter().map(draw).sum()
            });
    }
}
