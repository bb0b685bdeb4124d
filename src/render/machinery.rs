//! Draws the views of the machinery that lie over the picture.

use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use super::instances::Instances;
use super::pipeline::{Flags, InstanceData, OVER, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::resources::{DEPTH_TEXTURE, TEXTURE, Textures};
use crate::view::{Frame, Line, Machinery};

const LINE: PipelineKey = PipelineKey::new("place_line", "line_color").taking::<Line>().blended(OVER);
const INSET: PipelineKey = PipelineKey::new("place_inset", "inset");
const DEPTH_BANDS: PipelineKey = PipelineKey::new("place_screen", "depth_bands");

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
        let keys = [LINE, INSET, DEPTH_BANDS];
        let program =
            PassLayout::new(device, "machinery", &[common, &inputs.layout], &[format], &keys).built_in();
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
        recorder.pass("machinery", Target::over(target), |pass| {
            let mut drawing = pass.using(&self.program, &[common, inputs], Flags::empty());
            match machinery {
                Machinery::Quads => drawing.draw_quad(INSET),
                Machinery::Depth => drawing.draw_quad(DEPTH_BANDS),
                _ => {}
            }
            self.lines.draw(&mut drawing, LINE);
        });
    }
}
