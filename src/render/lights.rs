//! Adds up every light into a small map of the ground, which the other passes read once a pixel.

use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{InstanceData, Recipe, SCREEN, Variant};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{TextureShape, size_of_view};
use crate::view::{Frame, Glimmer, Viewport};

const ENTRIES: &[Entry] = &[("place", "color", Glimmer::LAYOUT), ("place", "direction", Glimmer::LAYOUT)];

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

impl InstanceData for Glimmer {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32];
}

pub(super) struct Lights {
    pub program: Program,
    glimmers: Instances<Glimmer>,
    map: TextureView,
}

impl Lights {
    pub fn new(device: &Device, common: &BindGroupLayout) -> Self {
        Self {
            program: Socket::new(device, "lights", &[common], FORMAT, ENTRIES).built_in(),
            glimmers: Instances::default(),
            map: TextureShape::target(UVec2::ONE, FORMAT).view(device, "light"),
        }
    }

    /// Gives the light map, which in full day is neither drawn nor read.
    pub fn record(&mut self, recorder: &mut Recorder, common: &BindGroup, frame: &Frame) -> &TextureView {
        if !Variant::of(frame).dusky {
            return &self.map;
        }
        let size =
            (frame.viewport.lit_rect().size() / Viewport::LIGHT_TEXEL_PX).as_uvec2() * UVec2::new(2, 1);
        if size_of_view(&self.map) != size {
            self.map = TextureShape::target(size, FORMAT).view(recorder.device, "light");
        }
        self.glimmers.write_all(recorder, &frame.lights);
        let target = Target { clear: Some(wgpu::Color::TRANSPARENT), ..Target::over(&self.map) };
        recorder.pass("lights", target, &[common], |pass| {
            let half = size.as_vec2() / UVec2::new(2, 1).as_vec2();
            for (left, fragment) in [(0.0, "color"), (half.x, "direction")] {
                pass.commands.set_viewport(left, 0.0, half.x, half.y, 0.0, 1.0);
                self.glimmers.draw(pass, &mut self.program, Recipe::of(fragment).blended(SCREEN));
            }
        });
        &self.map
    }
}
