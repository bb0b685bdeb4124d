//! Joins egui to the window and the GPU.

use egui_wgpu::{RendererOptions, ScreenDescriptor};
use wgpu::TextureView;
use winit::event::WindowEvent;
use winit::window::Window;

use super::screen::Screen;
use crate::render::Gpu;

pub struct Overlay {
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
}

impl Overlay {
    pub fn new(screen: &Screen) -> Self {
        let (context, device) = (egui::Context::default(), &screen.gpu.device);
        context.set_theme(egui::Theme::Dark);
        let (scale, texture_px) =
            (screen.window.scale_factor() as f32, device.limits().max_texture_dimension_2d as usize);
        Self {
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &screen.window,
                Some(scale),
                None,
                Some(texture_px),
            ),
            renderer: egui_wgpu::Renderer::new(
                device,
                screen.format(),
                RendererOptions { dithering: false, ..Default::default() },
            ),
        }
    }

    /// Shows egui an event, and says whether it was meant for egui alone.
    pub fn handle(&mut self, window: &Window, event: &WindowEvent) -> bool {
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

    /// Draws what `build` lays out over `target`, and says whether egui wants another frame at once.
    pub fn draw(
        &mut self,
        screen: &Screen,
        target: &TextureView,
        mut build: impl FnMut(&egui::Context),
    ) -> bool {
        let Gpu { device, queue, .. } = &screen.gpu;
        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&screen.window), |ui| build(ui.ctx()));
        self.input.handle_platform_output(&screen.window, output.platform_output);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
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
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero())
    }
}
