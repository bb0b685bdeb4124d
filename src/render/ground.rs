//! Shows the wrapped ground texture as four quads, with its water and light.

use wgpu::{BindGroup, BindGroupLayout, Device, Queue, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{InstanceData, Recipe, Variant};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{TEXTURE, Textures};
use super::waves;
use crate::view::{Frame, GroundQuad, WaterPatch};

const ENTRIES: &[Entry] =
    &[("place", "land", GroundQuad::LAYOUT), ("place_water", "water", WaterPatch::LAYOUT)];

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
    pub fn new(device: &Device, queue: &Queue, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "ground", [TEXTURE; 3]);
        let program = Socket::new(device, "ground", &[common, &inputs.layout], format, ENTRIES).built_in();
        Self {
            program,
            inputs,
            quads: Instances::default(),
            water: Instances::default(),
            waves: waves::texture(device, queue),
        }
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
        self.water.write_all(recorder, &frame.ground.water);
        let variant = Some(Variant::of(frame));
        recorder.counters.ground_quads =
            recorder.pass("ground", Target::over(target), &[common, inputs], |pass| {
                let quads =
                    self.quads.draw(pass, &mut self.program, Recipe { variant, ..Recipe::of("land") });
                self.water.draw(
                    pass,
                    &mut self.program,
                    Recipe { variant, vertex: "place_water", ..Recipe::of("water") },
                );
                quads
            });
    }
}
