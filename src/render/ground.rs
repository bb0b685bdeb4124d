//! Shows the wrapped texture as four quads, with its water and its light.

use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{Flags, InstanceData, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, Textures};
use super::waves;
use super::wrapped::WrappedTexture;
use crate::view::{Frame, GroundQuad, Machinery, WaterPatch};

const LAND: PipelineKey = quad("land").reading(Flags::SHADING);
const NORMALS: PipelineKey = quad("land_normals");
const WATER: PipelineKey =
    PipelineKey::new("place_water", "water").taking::<WaterPatch>().reading(Flags::SHADING);

const fn quad(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place_quad", fragment).taking::<GroundQuad>()
}

impl InstanceData for GroundQuad {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2];
}

impl InstanceData for WaterPatch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = GroundQuad::ATTRIBUTES;
}

pub(super) struct Ground {
    pub program: Program,
    inputs: Textures<3>,
    quads: Instances<GroundQuad>,
    water: Instances<WaterPatch>,
    waves: TextureView,
}

impl Ground {
    pub fn new(
        device: &Device,
        queue: &Queue,
        [common, shading]: [&BindGroupLayout; 2],
        format: TextureFormat,
    ) -> Self {
        let [colors, surfaces, _] = WrappedTexture::BINDINGS;
        let inputs = Textures::new(device, "ground", [colors, surfaces, TEXTURE]);
        let groups = [common, shading, &inputs.layout];
        let layout = PassLayout::new(device, "ground", &groups, &[format], &[LAND, WATER, NORMALS]);
        Self {
            program: layout.built_in(),
            inputs,
            quads: Instances::default(),
            water: Instances::default(),
            waves: waves::texture(device, queue),
        }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        [common, shading]: [&BindGroup; 2],
        frame: &Frame,
        wrapped: &WrappedTexture,
        target: &TextureView,
    ) {
        let inputs = self.inputs.bind(recorder.device, [&wrapped.colors, &wrapped.surfaces, &self.waves]);
        self.quads.write_all(recorder, &frame.ground.quads);
        self.water.write_all(recorder, &frame.ground.water);
        let flags = Flags::CRISP.when(!frame.ground.is_resampled) | Flags::DUSKY.when(frame.view.is_dusky());
        recorder.pass("ground", Target::over(target), |pass| {
            let mut drawing = pass.using(&self.program, &[common, shading, inputs], flags);
            if frame.view.machinery == Some(Machinery::Normals) {
                self.quads.draw(&mut drawing, NORMALS);
            } else {
                self.quads.draw(&mut drawing, LAND);
                self.water.draw(&mut drawing, WATER);
            }
        });
        recorder.counters.ground_quads = self.quads.len();
    }
}
