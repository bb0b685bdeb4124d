//! One full-screen textured copy, against which the benchmarks measure a frame.

use glam::{UVec2, UVec3};
use wgpu::{BindGroup, TextureFormat, TextureView};

use super::pipeline::{Flags, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Submitter, Target};
use super::resources::{self, TEXTURE, TextureShape, Textures};
use super::{Counters, Gpu};

const COPY: PipelineKey = PipelineKey::new("place", "copy");

pub(crate) struct ScreenCopy {
    pub submitter: Submitter,
    program: Program,
    picture: BindGroup,
}

impl ScreenCopy {
    pub fn new(Gpu { device, queue, .. }: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        let mut inputs = Textures::new(device, "copy", [TEXTURE]);
        let source = include_str!("../../shaders/copy.wgsl").to_owned();
        let program = PassLayout::new(device, "copy", &[&inputs.layout], &[format], &[COPY]).trusting(source);
        let picture = TextureShape::image(size).view(device, "copy");
        let pixels =
            image::RgbaImage::from_fn(size.x, size.y, |x, y| image::Rgba([x as u8, y as u8, 128, 255]));
        resources::upload(queue, &picture, 0, UVec3::ZERO, size, &pixels);
        Self {
            submitter: Submitter::new(device, queue),
            program,
            picture: inputs.bind(device, [&picture]).clone(),
        }
    }

    pub fn draw(&mut self, target: &TextureView) -> Counters {
        self.submitter.submit(|recorder| {
            recorder.pass("copy", Target::over(target), |pass| {
                pass.using(&self.program, &[&self.picture], Flags::empty()).draw_quad(COPY);
            });
        })
    }
}
