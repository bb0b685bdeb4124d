//! Runs a post effect over the finished picture. With no effect, nothing here is made or drawn.

use glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use super::pipeline::{InstanceData, Recipe, Variant};
use super::program::{Entry, Program, Socket};
use super::recorder::{Recorder, Target};
use super::resources::{DEPTH_TEXTURE, TEXTURE, TextureShape, Textures, size_of_view};
use super::shaders::{ShaderError, Shaders};
use crate::view::Frame;

const ENTRIES: &[Entry] = &[("place", "show", <()>::LAYOUT)];

pub(super) struct Post {
    socket: Socket,
    program: Option<Program>,
    inputs: Textures<2>,
    format: TextureFormat,
    scene: Option<TextureView>,
}

impl Post {
    pub fn new(device: &Device, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let inputs = Textures::new(device, "post", [TEXTURE, DEPTH_TEXTURE]);
        Self {
            socket: Socket::new(device, "post", &[common, &inputs.layout], format, ENTRIES),
            program: None,
            inputs,
            format,
            scene: None,
        }
    }

    /// The program for `shaders`' effect, if that is new.
    pub fn revised(&self, shaders: &Shaders) -> Result<Option<Program>, ShaderError> {
        match (&shaders.effect, &self.program) {
            (None, _) => Ok(None),
            (Some(_), Some(program)) => program.revised(shaders),
            (Some(_), None) => self.socket.trying(&shaders.listing("post")?, None).map(Some),
        }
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
                    TextureShape::target(size, self.format).view(&self.socket.device, "scene")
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
        let (Some(program), Some(scene)) = (&mut self.program, &self.scene) else { return };
        let inputs = self.inputs.bind(recorder.device, [scene, depth]);
        let recipe = Recipe { variant: Some(Variant::of(frame)), ..Recipe::of("show") };
        recorder
            .pass("post", Target::over(target), &[common, inputs], |pass| pass.draw_quad(program, recipe));
    }
}
