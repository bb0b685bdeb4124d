//! Every pass, in the order that they run, and the swapping of their shaders.

use glam::UVec2;
use wgpu::{BindGroupLayout, Color, Device, Queue, TextureFormat, TextureView};

use super::common::{self, Common};
use super::recorder::{Recorder, Target};
use super::shaders::{ShaderError, Shaders};
use super::{ground, lights, machinery, paint, post, sprites};
use crate::view::{Frame, Machinery};

pub(super) struct Passes {
    pub paint: paint::Paint,
    lights: lights::Lights,
    ground: ground::Ground,
    sprites: sprites::Sprites,
    post: post::Post,
    overlay: machinery::Overlay,
}

impl Passes {
    pub fn new(device: &Device, queue: &Queue, common: &BindGroupLayout, format: TextureFormat) -> Self {
        Self {
            paint: paint::Paint::new(device, common),
            lights: lights::Lights::new(device, common),
            ground: ground::Ground::new(device, queue, common, format),
            sprites: sprites::Sprites::new(device, common, format),
            post: post::Post::new(device, common, format),
            overlay: machinery::Overlay::new(device, common, format),
        }
    }

    /// Builds whatever `shaders` changes, and swaps it in only if all is well. It names those passes.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<Vec<&'static str>, ShaderError> {
        let programs = [
            &mut self.paint.program,
            &mut self.lights.program,
            &mut self.ground.program,
            &mut self.sprites.program,
            &mut self.overlay.program,
        ];
        let revised =
            programs.iter().map(|program| program.revised(shaders)).collect::<Result<Vec<_>, _>>()?;
        let post = self.post.revised(shaders)?;

        let rebuilt = revised.iter().chain([&post]).flatten().map(|program| program.socket.name).collect();
        for (program, revised) in
            programs.into_iter().zip(revised).filter_map(|(program, revised)| Some((program, revised?)))
        {
            *program = revised;
        }
        self.post.adopt(post, shaders);
        self.sprites.is_edited = shaders.has_own("sprites");
        Ok(rebuilt)
    }

    /// Whether the sprites' shader is the user's.
    pub fn has_own_sprites(&self) -> bool {
        self.sprites.is_edited
    }

    pub fn record(&mut self, recorder: &mut Recorder, common: &Common, frame: &Frame, target: &TextureView) {
        // An effect would falsify the views whose colours are readings.
        let is_reading = matches!(frame.view.machinery, Some(Machinery::Overdraw | Machinery::Normals));
        let scene = self.post.scene(frame.viewport.camera.size).filter(|_| !is_reading);
        let mut sprite_target = Target::over(scene.as_ref().unwrap_or(target));
        let light = self.lights.record(recorder, &common.group, frame);
        self.paint.record(recorder, common, frame);
        match frame.view.machinery {
            Some(Machinery::Overdraw) => sprite_target.clear = Some(Color::BLACK),
            Some(Machinery::Normals) => sprite_target.clear = Some(Color { r: 0.5, g: 1.0, b: 0.5, a: 1.0 }),
            _ if frame.ground.texture_size == UVec2::ZERO => {
                let [r, g, b, a] = common::backdrop_color(frame.map.backdrop).as_dvec4().to_array();
                sprite_target.clear = Some(Color { r, g, b, a });
            }
            _ => self.ground.record(
                recorder,
                &common.group,
                frame,
                [self.paint.ground(), light],
                sprite_target.color,
            ),
        }
        let is_depth_read = scene.is_some() || frame.view.machinery.is_some();
        if frame.sprites.visible > 0
            || !frame.sprites.soft.is_empty()
            || sprite_target.clear.is_some()
            || is_depth_read
        {
            let depth = self.sprites.record(recorder, common, frame, light, sprite_target);
            if scene.is_some() {
                self.post.record(recorder, &common.group, frame, depth, target);
            }
            self.overlay.record(recorder, &common.group, frame, [self.paint.ground(), depth], target);
        }
    }
}
