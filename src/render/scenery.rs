//! Paints still objects, and the heights of cliffs, into strips of the wrapped texture.

use wgpu::{BindGroup, BindGroupLayout, Device};

use super::instances::Instances;
use super::pipeline::{Depth, Flags, InstanceData, OVER, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Pass, Recorder};
use super::wrapped::WrappedTexture;
use crate::view::{CliffPatch, GroundFrame, SpritePatch};

const HARD: PipelineKey = sprite("paint_hard").with_depth(Depth::TestAndWrite);
const SOFT: PipelineKey = sprite("paint_soft").with_depth(Depth::Test).blended(OVER).with_outputs(1);
const SOFT_SURFACE: PipelineKey = PipelineKey { fragment: "paint_soft_surface", ..SOFT.with_outputs(2) };
const CLIFF: PipelineKey = PipelineKey::new("place_cliff", "paint_cliff")
    .taking::<CliffPatch>()
    .with_depth(Depth::TestAndWrite)
    .with_outputs(0);

const fn sprite(fragment: &'static str) -> PipelineKey {
    PipelineKey::new("place_sprite", fragment).taking::<SpritePatch>().with_outputs(2).reading(Flags::CRISP)
}

impl InstanceData for SpritePatch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Uint16x2, 1 => Uint16x2, 2 => Sint32x2, 3 => Float32x2, 4 => Uint32, 5 => Uint16, 6 => Uint8, 7 => Uint8
    ];
}

impl InstanceData for CliffPatch {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Uint16x2, 1 => Uint16x2, 2 => Sint32x2, 3 => Float32x2, 4 => Float32x2, 5 => Float32x3
    ];
}

pub(super) struct Scenery {
    pub program: Program,
    cliffs: Instances<CliffPatch>,
    hard: Instances<SpritePatch>,
    soft: Instances<SpritePatch>,
}

impl Scenery {
    pub fn new(device: &Device, shared: [&BindGroupLayout; 2]) -> Self {
        let layout = PassLayout::new(
            device,
            "scenery",
            &shared,
            &WrappedTexture::FORMATS,
            &[HARD, SOFT, SOFT_SURFACE, CLIFF],
        );
        Self {
            program: layout.with_depth().built_in(),
            cliffs: Instances::default(),
            hard: Instances::default(),
            soft: Instances::default(),
        }
    }

    pub fn upload(&mut self, recorder: &mut Recorder, frame: &GroundFrame) {
        self.cliffs.write_all(recorder, &frame.cliffs);
        self.hard.write_all(recorder, &frame.scenery);
        self.soft.write_all(recorder, &frame.soft_scenery);
    }

    /// Draws what was last uploaded, over ground that has just been painted.
    pub fn draw(&self, pass: &mut Pass, shared: [&BindGroup; 2], flags: Flags) {
        let mut drawing = pass.using(&self.program, &shared, flags);
        self.cliffs.draw(&mut drawing, CLIFF);
        self.hard.draw(&mut drawing, HARD);
        self.soft.draw(&mut drawing, SOFT);
        self.soft.draw(&mut drawing, SOFT_SURFACE);
    }
}
