//! Every pass, in the order that they run, and the swapping of their shaders.

use glam::UVec2;
use wgpu::{BindGroupLayout, Color, Device, LoadOp, Operations, Queue, StoreOp, TextureFormat, TextureView};

use super::common::{self, Common};
use super::pipeline::DEPTH_FORMAT;
use super::program::Program;
use super::recorder::{Recorder, Target};
use super::resources::{DEPTH_TEXTURE, TEXTURE, TEXTURE_ARRAY, TextureShape, Textures, size_of_view};
use super::shaders::{ShaderError, Shaders};
use super::{ground, lights, machinery, paint, post, scenery, splat, sprites};
use crate::view::{Frame, Machinery};

pub(super) struct Passes {
    pub paint: paint::Paint,
    pub splat: splat::Splat,
    scenery: scenery::Scenery,
    lights: lights::Lights,
    ground: ground::Ground,
    sprites: sprites::Sprites,
    post: post::Post,
    overlay: machinery::Overlay,
    /// What `sprites.wgsl` reads: the atlas at the screen's level, the light maps, and the heights of scenery.
    screen_shading: Textures<4>,
    /// The same bindings for painting scenery, with the atlas at the wrapped texture's level.
    texture_shading: Textures<4>,
    /// Stands in for those heights while they are being painted, and where there is no scenery.
    no_heights: TextureView,
    depth: Option<TextureView>,
}

impl Passes {
    pub fn new(device: &Device, queue: &Queue, common: &BindGroupLayout, format: TextureFormat) -> Self {
        let shading = || Textures::new(device, "shading", [TEXTURE_ARRAY, TEXTURE, TEXTURE, DEPTH_TEXTURE]);
        let screen_shading = shading();
        let shared = [common, &screen_shading.layout];
        Self {
            paint: paint::Paint::new(device, common),
            splat: splat::Splat::new(device, shared, format),
            scenery: scenery::Scenery::new(device, shared),
            lights: lights::Lights::new(device, common),
            ground: ground::Ground::new(device, queue, shared, format),
            sprites: sprites::Sprites::new(device, shared, format),
            post: post::Post::new(device, common, format),
            overlay: machinery::Overlay::new(device, common, format),
            screen_shading,
            texture_shading: shading(),
            no_heights: TextureShape::target(UVec2::ONE, DEPTH_FORMAT).view(device, "no heights"),
            depth: None,
        }
    }

    /// The programs of every pass but the post effect, which is compiled whole when it is chosen.
    pub fn programs(&mut self) -> [&mut Program; 7] {
        // `sprites` comes before the passes that follow its file, so that its own faults are found in it.
        [
            &mut self.paint.program,
            &mut self.lights.program,
            &mut self.sprites.program,
            &mut self.scenery.program,
            &mut self.ground.program,
            &mut self.splat.program,
            &mut self.overlay.program,
        ]
    }

    /// Builds whatever `shaders` changes, and swaps it in only if all is well. It names those passes.
    pub fn set_shaders(&mut self, shaders: &Shaders) -> Result<Vec<&'static str>, ShaderError> {
        let revised = self.programs().into_iter().map(|program| program.revised(shaders));
        let revised = revised.collect::<Result<Vec<_>, _>>()?;
        let post = self.post.revised(shaders)?;

        let rebuilt = revised.iter().chain([&post]).flatten().map(|program| program.layout.name).collect();
        for (program, revised) in self.programs().into_iter().zip(revised) {
            if let Some(revised) = revised {
                *program = revised;
            }
        }
        self.post.adopt(post, shaders);
        Ok(rebuilt)
    }

    pub fn record(&mut self, recorder: &mut Recorder, common: &Common, frame: &Frame, target: &TextureView) {
        let device = recorder.device;
        let size = frame.viewport.camera.size;
        let [colors, sides] = self.lights.record(recorder, &common.screen.group, frame);
        let shading = self
            .texture_shading
            .bind(device, [common.atlas(frame.ground.scale), colors, sides, &self.no_heights]);
        self.paint.record(recorder, common, frame, &mut self.scenery, shading);

        let heights =
            if frame.ground.has_texture() { &self.paint.wrapped().heights } else { &self.no_heights };
        let shading =
            self.screen_shading.bind(device, [common.atlas(frame.viewport.scale()), colors, sides, heights]);
        let shared = [&common.screen.group, shading];
        // An effect would falsify the views whose colours are readings.
        let is_reading = matches!(frame.view.machinery, Some(Machinery::Overdraw | Machinery::Normals));
        let scene = self.post.scene(size).filter(|_| !is_reading);
        self.depth.take_if(|depth| size_of_view(depth) != size);
        let depth = &*self
            .depth
            .get_or_insert_with(|| TextureShape::target(size, DEPTH_FORMAT).view(device, "depth"));

        let picture = scene.as_ref().unwrap_or(target);
        let clear = clear_color(frame);
        if clear.is_none() {
            self.ground.record(recorder, shared, frame, self.paint.wrapped(), picture);
        }
        let is_depth_read = scene.is_some() || frame.view.machinery.is_some();
        let store = if is_depth_read { StoreOp::Store } else { StoreOp::Discard };
        let depth_ops = Operations { load: LoadOp::Clear(0.0), store };
        let picture = Target { clear, depth: Some((depth, depth_ops)), ..Target::over(picture) };
        let copies_depth = is_depth_read || is_copying_cheaper(frame);
        self.sprites.record(recorder, shared, frame, &mut self.splat, picture, copies_depth);
        if scene.is_some() {
            self.post.record(recorder, &common.screen.group, frame, depth, target);
        }
        self.overlay.record(
            recorder,
            &common.screen.group,
            frame,
            [&self.paint.wrapped().colors, depth],
            target,
        );
    }
}

/// Copying the scenery's heights into the depth buffer costs by the scenery's pixels, and probing them by
/// the live sprites'. A copied pixel costs more, except after dark, when the depth test has shading to save.
fn is_copying_cheaper(frame: &Frame) -> bool {
    let scenery_px: f32 =
        frame.ground.height_rects.iter().map(|rect| (rect.max - rect.min).element_product()).sum();
    let cost_of_a_copy = if frame.view.is_dusky() { 0.8 } else { 1.6 };
    scenery_px * cost_of_a_copy <= frame.sprites.area_px
}

/// What the sprites are drawn on, unless that is the wrapped texture.
fn clear_color(frame: &Frame) -> Option<Color> {
    let [r, g, b, a] = match frame.view.machinery {
        Some(Machinery::Overdraw) => [0.0, 0.0, 0.0, 1.0],
        _ if frame.ground.has_texture() => return None,
        Some(Machinery::Normals) => [0.5, 1.0, 0.5, 1.0],
        _ => common::backdrop_color(frame.map.backdrop).as_dvec4().to_array(),
    };
    Some(Color { r, g, b, a })
}
