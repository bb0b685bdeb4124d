//! Adds up every light into two small maps of the ground, which the other passes read once a pixel.

use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{Flags, InstanceData, PipelineKey, SCREEN};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::resources::{TextureShape, size_of_view};
use crate::view::{Frame, LightInstance, Viewport};

const SHINE: PipelineKey =
    PipelineKey::new("place", "shine").taking::<LightInstance>().blended(SCREEN).with_outputs(2);

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

impl InstanceData for LightInstance {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32];
}

pub(super) struct Lights {
    pub program: Program,
    instances: Instances<LightInstance>,
    maps: [TextureView; 2],
}

impl Lights {
    pub fn new(device: &Device, common: &BindGroupLayout) -> Self {
        Self {
            program: PassLayout::new(device, "lights", &[common], &[FORMAT; 2], &[SHINE]).built_in(),
            instances: Instances::default(),
            maps: maps(device, UVec2::ONE),
        }
    }

    /// Gives the maps of colour and of direction, which in full day are neither drawn nor read.
    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &BindGroup,
        frame: &Frame,
    ) -> [&TextureView; 2] {
        let size = (frame.viewport.lit_rect().size() / Viewport::LIGHT_TEXEL_PX).as_uvec2();
        if size_of_view(&self.maps[0]) != size {
            self.maps = maps(recorder.device, size);
        }
        if frame.view.is_dusky() || recorder.warms_up() {
            self.instances.write_all(recorder, &frame.lights);
            let colors = self.maps.each_ref().map(Some);
            let target =
                Target { colors, clear: Some(wgpu::Color::TRANSPARENT), ..Target::over(&self.maps[0]) };
            recorder.pass("lights", target, |pass| {
                self.instances.draw(&mut pass.using(&self.program, &[common], Flags::empty()), SHINE);
            });
        }
        self.maps.each_ref()
    }
}

fn maps(device: &Device, size: UVec2) -> [TextureView; 2] {
    ["light colours", "light sides"].map(|label| TextureShape::target(size, FORMAT).view(device, label))
}
