//! Shows the wrapped ground texture as four quads, with its water and light.

use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{InstanceData, Program, Recipe, Variant, with_common};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, Textures};
use super::waves;
use crate::map::Backdrop;
use crate::view::{Frame, GroundQuad};

pub(super) const SOURCE: &str = include_str!("../../shaders/ground.wgsl");

impl InstanceData for GroundQuad {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2];
}

pub(super) struct Ground {
    program: Program,
    inputs: Textures<3>,
    quads: Instances<GroundQuad>,
    waves: TextureView,
}

impl Ground {
    pub fn new(device: &Device, queue: &Queue, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "ground", [TEXTURE; 3]);
        let program = Program::new(device, "ground", with_common(SOURCE), &[common, &inputs.layout], format);
        Self { program, inputs, quads: Instances::default(), waves: waves::texture(device, queue) }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &BindGroup,
        frame: &Frame,
        [ground, light]: [&TextureView; 2],
        target: &TextureView,
    ) {
        let inputs = self.inputs.bind(recorder.device, [ground, light, &self.waves]);
        self.quads.write_all(recorder, &frame.ground.quads);
        let variant = Variant::of(frame);
        let alive = variant.alive && frame.map.backdrop == Backdrop::Sea;
        let recipe = Recipe { variant: Some(Variant { alive, ..variant }), ..Recipe::of("show") };
        recorder.counters.ground_quads =
            recorder.pass("ground", Target::over(target), &[common, inputs], |pass| {
                self.quads.draw(pass, &mut self.program, recipe)
            });
    }
}
