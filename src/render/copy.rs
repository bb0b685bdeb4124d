//! One full-screen textured copy, against which the benchmarks measure a frame.

use glam::{UVec2, UVec3};
use wgpu::{BindGroup, TextureFormat, TextureView};

use super::pipeline::{InstanceData, Recipe};
use super::program::{Entry, Program, Socket};
use super::recorder::{Submitter, Target};
use super::resources::{self, TEXTURE, TextureShape, Textures};
use super::{Counters, Gpu};

const ENTRIES: &[Entry] = &[("place", "copy", <()>::LAYOUT)];

pub(crate) struct ScreenCopy {
    pub submitter: Submitter,
    program: Program,
    picture: BindGroup,
}

impl ScreenCopy {
    pub fn new(Gpu { device, queue, .. }: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        let mut inputs = Textures::new(device, "copy", [TEXTURE]);
        let source = include_str!("../../shaders/copy.wgsl").to_owned();
        let program = Socket::new(device, "copy", &[&inputs.layout], format, ENTRIES).trusting(source);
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
            recorder.pass("copy", Target::over(target), &[&self.picture], |pass| {
                pass.draw_quad(&mut self.program, Recipe { variant: None, ..Recipe::of("copy") });
            });
        })
    }
}
