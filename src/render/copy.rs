//! One full-screen textured copy, against which the benchmarks measure a frame.

use glam::{UVec2, UVec3};
use wgpu::{BindGroup, RenderPipeline, TextureView};

use super::pipeline::{Program, Recipe};
use super::recorder::{Submitter, Target};
use super::resources::{self, TEXTURE, TextureShape, Textures};
use super::{Counters, Gpu, Offscreen};

pub(crate) struct Copy {
    pub submitter: Submitter,
    pipeline: RenderPipeline,
    picture: BindGroup,
}

impl Copy {
    pub fn new(Gpu { device, queue, .. }: &Gpu, size: UVec2) -> Self {
        let mut inputs = Textures::new(device, "copy", [TEXTURE]);
        let source = include_str!("../../shaders/copy.wgsl").to_owned();
        let mut program = Program::new(device, "copy", source, &[&inputs.layout], Offscreen::FORMAT);
        let picture = TextureShape::image(size).view(device, "copy");
        let pixels =
            image::RgbaImage::from_fn(size.x, size.y, |x, y| image::Rgba([x as u8, y as u8, 128, 255]));
        resources::upload(queue, &picture, 0, UVec3::ZERO, size, &pixels);
        Self {
            submitter: Submitter::new(device, queue),
            pipeline: program.pipeline::<()>(Recipe { variant: None, ..Recipe::of("copy") }).0.clone(),
            picture: inputs.bind(device, [&picture]).clone(),
        }
    }

    pub fn draw(&mut self, target: &TextureView) -> Counters {
        self.submitter.submit(|recorder| {
            recorder.pass("copy", Target::over(target), &[&self.picture], |pass| {
                pass.commands.set_pipeline(&self.pipeline);
                pass.commands.draw(0..4, 0..1);
                *pass.draw_calls += 1;
            });
        })
    }
}
