//! Joins egui to the window and the GPU.

use std::time::Duration;

use egui::epaint::ImageDelta;
use egui::{FullOutput, TextureId};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use rustc_hash::FxHashMap;
use wgpu::TextureView;
use winit::event::WindowEvent;
use winit::window::Window;

use super::screen::Screen;
use crate::render::Gpu;

pub struct Overlay {
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    /// All that each texture has been given, to be given again to a new device.
    textures: FxHashMap<TextureId, Vec<ImageDelta>>,
    laid_out: Option<FullOutput>,
}

impl Overlay {
    pub fn new(screen: &Screen) -> Self {
        let (context, device) = (egui::Context::default(), &screen.gpu.device);
        context.set_theme(egui::Theme::Dark);
        let (scale, texture_px) = (screen.scale() as f32, device.limits().max_texture_dimension_2d as usize);
        Self {
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &screen.window,
                Some(scale),
                None,
                Some(texture_px),
            ),
            renderer: renderer_for(screen),
            textures: FxHashMap::default(),
            laid_out: None,
        }
    }

    /// Lets go of its device, and gives the way to go on with another.
    pub fn without_device(self) -> impl FnOnce(&Screen) -> Self {
        let Self { input, mut textures, laid_out, .. } = self;
        if let Some(mut output) = laid_out {
            output.textures_delta.free.drain().for_each(|id| drop(textures.remove(&id)));
        }
        |screen| {
            let mut renderer = renderer_for(screen);
            for (&id, deltas) in &textures {
                for delta in deltas {
                    renderer.update_texture(&screen.gpu.device, &screen.gpu.queue, id, delta);
                }
            }
            Self { input, renderer, textures, laid_out: None }
        }
    }

    /// Drops the events that have yet to be laid out.
    pub fn forget_input(&mut self) {
        self.input.egui_input_mut().events.clear();
    }

    /// Shows egui an event, and says whether it was meant for egui alone.
    pub fn handle(&mut self, window: &Window, event: &WindowEvent) -> bool {
        // Outside a text field, Ctrl+C and its kin are keys like any other.
        self.input.set_clipboard_shortcuts(self.has_keyboard());
        self.input.on_window_event(window, event).consumed
    }

    /// Whether the pointer is over a panel.
    pub fn has_pointer(&self) -> bool {
        self.input.egui_ctx().is_pointer_over_egui()
    }

    /// Whether something is being typed into.
    pub fn has_keyboard(&self) -> bool {
        self.input.egui_ctx().text_edit_focused()
    }

    /// Has `build` lay out the interface, for [`Self::paint`].
    pub fn lay_out(&mut self, screen: &Screen, build: impl FnMut(&mut egui::Ui)) {
        let mut output =
            self.input.egui_ctx().clone().run_ui(self.input.take_egui_input(&screen.window), build);
        self.input.handle_platform_output(&screen.window, std::mem::take(&mut output.platform_output));
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.renderer.update_texture(&screen.gpu.device, &screen.gpu.queue, id, &delta);
                let history = self.textures.entry(id).or_default();
                history.retain(|_| !delta.is_whole());
                history.push(delta);
            }
        }
        self.laid_out = Some(output);
    }

    /// Draws that over `target`, and says how soon egui wants another frame.
    pub fn paint(&mut self, screen: &Screen, target: &TextureView) -> Duration {
        let Some(mut output) = self.laid_out.take() else { return Duration::MAX };
        let (Gpu { device, queue, .. }, context) = (&screen.gpu, self.input.egui_ctx());
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let layout = ScreenDescriptor {
            size_in_pixels: screen.size().into(),
            pixels_per_point: output.pixels_per_point,
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &layout);
        let over = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("ui"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: over,
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &meshes, &layout);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        for id in output.textures_delta.free.drain() {
            self.renderer.free_texture(&id);
            self.textures.remove(&id);
        }
        output.viewport_output.values().map(|viewport| viewport.repaint_delay).min().unwrap_or(Duration::MAX)
    }
}

fn renderer_for(screen: &Screen) -> egui_wgpu::Renderer {
    let options = RendererOptions { dithering: false, ..Default::default() };
    egui_wgpu::Renderer::new(&screen.gpu.device, screen.format(), options)
}
