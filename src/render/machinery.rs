//! Draws the views of the machinery that lie over the picture.

use wgpu::{BindGroup, BindGroupLayout, BlendState, Device, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{InstanceData, Recipe};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{DEPTH_TEXTURE, TEXTURE, Textures};
use crate::view::{Frame, Line, Machinery};

const ENTRIES: &[Entry] = &[
    ("place_line", "line_color", Line::LAYOUT),
    ("place_inset", "inset", <()>::LAYOUT),
    ("place_screen", "depth_bands", <()>::LAYOUT),
];

impl InstanceData for Line {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Float32];
}

pub(super) struct Overlay {
    pub program: Program,
    inputs: Textures<2>,
    lines: Instances<Line>,
}

impl Overlay {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "machinery", [TEXTURE, DEPTH_TEXTURE]);
        let program = Socket::new(device, "machinery", &[common, &inputs.layout], format, ENTRIES).built_in();
        Self { program, inputs, lines: Instances::default() }
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &BindGroup,
        frame: &Frame,
        [ground, depth]: [&TextureView; 2],
        target: &TextureView,
    ) {
        let Some(machinery) = frame.view.machinery else { return self.inputs.release() };
        self.lines.write_all(recorder, &frame.lines);
        let inputs = self.inputs.bind(recorder.device, [ground, depth]);
        let recipe = |vertex, fragment| Recipe { vertex, ..Recipe::of(fragment) };
        recorder.pass("machinery", Target::over(target), &[common, inputs], |pass| {
            match machinery {
                Machinery::Quads => pass.draw_quad(&mut self.program, recipe("place_inset", "inset")),
                Machinery::Depth => pass.draw_quad(&mut self.program, recipe("place_screen", "depth_bands")),
                _ => {}
            }
            self.lines.draw(
                pass,
                &mut self.program,
                recipe("place_line", "line_color").blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            );
        });
    }
}
