//! Runs a post effect over the finished picture. With no effect, nothing here is made or drawn.

use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use super::pipeline::{Flags, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Recorder, Target};
use super::resources::{DEPTH_TEXTURE, TEXTURE, TextureShape, Textures, size_of_view};
use super::shaders::{ShaderError, Shaders};
use crate::map::Backdrop;
use crate::view::Frame;

const SHOW: PipelineKey = PipelineKey::new("place", "show");

pub(super) struct Post {
    layout: PassLayout,
    program: Option<Program>,
    inputs: Textures<2>,
    format: TextureFormat,
    scene: Option<TextureView>,
}

impl Post {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "post", [TEXTURE, DEPTH_TEXTURE]);
        Self {
            layout: PassLayout::new(device, "post", &[common, &inputs.layout], &[format], &[SHOW]),
            program: None,
            inputs,
            format,
            scene: None,
        }
    }

    /// The program for `shaders`' effect, if that is new.
    pub fn revised(&self, shaders: &Shaders) -> Result<Option<Program>, ShaderError> {
        if shaders.effect.is_none() {
            return Ok(None);
        }
        let source = shaders.source("post")?;
        if self.program.as_ref().is_some_and(|program| program.is_from(&source)) {
            return Ok(None);
        }
        // Each flag doubles the pipelines, and most effects read none.
        let mut layout = self.layout.clone();
        layout.keys = vec![SHOW.reading(source.flags() & (Flags::SHADING | Flags::SEA | Flags::ALIVE))];
        layout.trying(&source).map(Some)
    }

    pub fn adopt(&mut self, revised: Option<Program>, shaders: &Shaders) {
        self.program = revised.or(self.program.take()).filter(|_| shaders.effect.is_some());
        if self.scene.take_if(|_| shaders.effect.is_none()).is_some() {
            self.inputs.release();
        }
    }

    /// Where the other passes must draw, if there is an effect.
    pub fn scene(&mut self, size: UVec2) -> Option<TextureView> {
        self.program.as_ref()?;
        self.scene.take_if(|scene| size_of_view(scene) != size);
        Some(
            self.scene
                .get_or_insert_with(|| {
                    TextureShape::target(size, self.format).view(&self.layout.device, "scene")
                })
                .clone(),
        )
    }

    pub fn record(
        &mut self,
        recorder: &mut Recorder,
        common: &BindGroup,
        frame: &Frame,
        depth: &TextureView,
        target: &TextureView,
    ) {
        let (Some(program), Some(scene)) = (&self.program, &self.scene) else { return };
        let inputs = self.inputs.bind(recorder.device, [scene, depth]);
        let flags = Flags::CRISP.when(frame.viewport.is_pixel_aligned())
            | Flags::DUSKY.when(frame.view.is_dusky())
            | Flags::SEA.when(frame.map.backdrop == Backdrop::Sea)
            | Flags::ALIVE.when(frame.view.sky.is_some());
        recorder.pass("post", Target::over(target), |pass| {
            pass.using(program, &[common, inputs], flags).draw_quad(program.layout.keys[0]);
        });
    }
}
