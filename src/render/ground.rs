//! Shows the wrapped ground texture as four quads.

use wgpu::{BindGroup, BindGroupLayout, Device, RenderPipeline, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{InstanceData, Program, Recipe, with_common};
use super::recorder::{Recorder, Target};
use super::resources::{self, TEXTURE};
use crate::view::{Frame, GroundQuad};

pub(super) const SOURCE: &str = include_str!("../../shaders/ground.wgsl");

impl InstanceData for GroundQuad {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2];
}

pub(super) struct Ground {
    layout: BindGroupLayout,
    /// Filtered, then crisp.
    pipelines: [RenderPipeline; 2],
    quads: Instances<GroundQuad>,
    bound: Option<(TextureView, BindGroup)>,
}

impl Ground {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let layout = resources::layout(device, "ground", &[TEXTURE]);
        let program = Program::new(device, "ground", with_common(SOURCE), &[common, &layout], format);
        let pipeline = |crisp| {
            program.pipeline::<GroundQuad>(Recipe {
                fragment: "show",
                flags: &[("CRISP", crisp)],
                ..Recipe::default()
            })
        };
        Self { pipelines: [false, true].map(pipeline), quads: Instances::default(), bound: None, layout }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &BindGroup,
        frame: &Frame,
        ground: &TextureView,
        target: &TextureView,
    ) {
        self.bound.take_if(|(view, _)| view != ground);
        let bind = || (ground.clone(), resources::bind_views(recorder.device, &self.layout, [ground]));
        let (_, inputs) = self.bound.get_or_insert_with(bind);
        self.quads.write_all(recorder, &frame.ground.quads);
        let pipeline = &self.pipelines[usize::from(frame.viewport.is_crisp())];
        recorder.counters.ground_quads =
            recorder.pass("ground", Target::over(target), &[common, inputs], |pass| {
                self.quads.draw(pass, pipeline, 4)
            });
    }
}
