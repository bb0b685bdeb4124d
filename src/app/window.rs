//! An open window: its events, and the making of each frame.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Fullscreen;

use super::WindowOptions;
use super::clock::Clock;
use super::keys::Action;
use super::overlay::Overlay;
use super::pointer::Pointer;
use super::save::unused_path;
use super::screen::Screen;
use super::session::Session;
use crate::bench::StageTimes;
use crate::iso::ScreenPos;
use crate::render::{Offscreen, Renderer};
use crate::ui::{Command, Status};
use crate::view::{Pick, View};

/// A touchpad's pixels that count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 60.0;

pub struct Window {
    screen: Screen,
    renderer: Renderer,
    overlay: Overlay,
    clock: Clock,
    pointer: Pointer,
    title: String,
}

impl Window {
    pub fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        let screen = Screen::open(events, options)?;
        let renderer = Renderer::new(&screen.gpu.device, &screen.gpu.queue, screen.format());
        Ok(Self {
            overlay: Overlay::new(&screen),
            screen,
            renderer,
            clock: Clock::new(),
            pointer: Pointer::default(),
            title: String::new(),
        })
    }

    pub fn request_frame(&self) {
        self.screen.window.request_redraw();
    }

    pub fn handle(&mut self, event: WindowEvent, session: &mut Session) -> Result<()> {
        let is_for_the_interface = self.overlay.handle(&self.screen.window, &event);
        match event {
            WindowEvent::RedrawRequested => return self.frame(session),
            WindowEvent::Focused(false) => session.keys.release_all(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if !(self.overlay.has_keyboard() && event.state.is_pressed()) =>
            {
                self.key(&event, session)
            }
            WindowEvent::DroppedFile(path) => session.open(path),
            WindowEvent::CursorLeft { .. } => self.pointer.position = None,
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(drag) = self
                    .pointer
                    .move_to(DVec2::new(position.x, position.y), self.screen.window.scale_factor())
                {
                    session.explorer.rig.drag(drag);
                }
            }
            WindowEvent::MouseInput { state, .. } if state.is_pressed() && !is_for_the_interface => {
                self.pointer.press()
            }
            WindowEvent::MouseInput { state, button, .. } if !state.is_pressed() => {
                let click = self.pointer.release().filter(|_| button == MouseButton::Left);
                if let Some(pick) = click.and_then(|pixel| self.floor_at(pixel, session)) {
                    session.explorer.walk_to(session.explorer.goal_of(pick));
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !is_for_the_interface => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
                };
                let middle = self.screen.size().as_dvec2() / 2.0;
                session
                    .explorer
                    .rig
                    .zoom_by(notches, self.pointer.position.map_or(DVec2::ZERO, |pixel| pixel.0 - middle));
            }
            _ => {}
        }
        self.request_frame();
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent, session: &mut Session) {
        let (PhysicalKey::Code(key), printed_on_it) = (event.physical_key, event.key_without_modifiers())
        else {
            return;
        };
        let action = session.keys.handle(key, event.state.is_pressed(), printed_on_it.to_text());
        let window = &self.screen.window;
        match action.filter(|action| {
            !event.repeat
                || matches!(action, Action::SkipHour | Action::Zoom(_) | Action::Step | Action::Scrub(_))
        }) {
            Some(Action::Fullscreen) => {
                window.set_fullscreen(window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)))
            }
            Some(Action::Screenshot) => match self.screenshot(session) {
                Ok(message) => session.interface.notify(message),
                Err(error) => session.interface.report(format!("Cannot save a screenshot: {error}")),
            },
            Some(action) => session.act(action),
            None => {}
        }
    }

    /// What one could walk to at a pixel, seeing through roofs, trees and crowds.
    fn floor_at(&self, pixel: ScreenPos, Session { explorer, .. }: &Session) -> Option<Pick> {
        self.renderer.pick(&explorer.world, pixel, |id| explorer.can_be_walked_to(id))
    }

    fn frame(&mut self, session: &mut Session) -> Result<()> {
        session.tend_files();
        session.workbench.apply_to(&mut self.renderer);
        let start = Instant::now();
        let ms_so_far = || start.elapsed().as_secs_f64() * 1e3;
        let Some(image) = self.screen.acquire()? else { return Ok(()) };
        let acquired = ms_so_far();
        let step = self.clock.step(session.is_paused);
        for _ in 0..step.ticks {
            session.explorer.tick(session.keys.stride(session.explorer.preferences.map_axes));
        }
        let ticked = ms_so_far();
        let cursor = self.pointer.position.filter(|_| !self.overlay.has_pointer());
        let under_cursor = cursor.and_then(|pixel| self.floor_at(pixel, session));
        let Session { explorer, interface, workbench, keys, is_paused, .. } = session;
        let view = explorer.view(
            self.screen.size(),
            step.blend,
            step.seconds,
            under_cursor.map(|pick| pick.position),
        );
        let view = View {
            machinery: workbench.panel.machinery,
            time_shift: workbench.panel.time_shift,
            cursor,
            ..view
        };
        let target = image.texture.create_view(&Default::default());
        let counters = self.renderer.draw(&mut explorer.world, &view, &target)?;
        let Some(frame) = self.renderer.frame() else { return Ok(()) };

        explorer.notices.drain(..).for_each(|notice| interface.notify(notice));
        let status = Status {
            explorer,
            frame,
            frame_ms: self.clock.frame_ms(),
            draw_calls: counters.draw_calls,
            hovered: cursor.and_then(|pixel| self.renderer.pick(&explorer.world, pixel, |_| true)?.object),
            is_paused: *is_paused,
            is_tuning: workbench.panel.is_open,
            interact_key: keys.name_for(Action::Interact),
            main_keys: &keys.summary(),
            all_keys: &|| keys.help(),
        };
        let (mut command, mut request) = (None, None);
        let is_animating = self.overlay.draw(&self.screen, &target, |context| {
            command = command.or(interface.show(context, &status));
            request = request.or(workbench.panel.show(context));
        });
        request.into_iter().for_each(|request| workbench.handle(request));
        let is_whole = frame.ground.settled && !explorer.world.is_loading();
        let (compose, recorded) = (self.renderer.compose_ms(), ms_so_far());
        self.screen.present(image);
        let (tick, record) = (ticked - acquired, recorded - ticked - compose);
        interface.graph.note(StageTimes { tick, compose, record, wait: acquired + ms_so_far() - recorded });
        if let Some(Command::Travel(place)) = command {
            explorer.travel(place);
        }

        self.show_place_in_title(session);
        if session.is_busy() || !is_whole || is_animating || command.is_some() {
            self.request_frame();
        }
        Ok(())
    }

    fn show_place_in_title(&mut self, Session { explorer, .. }: &Session) {
        let tile = explorer.player().position.tile();
        let title = match explorer.player_storey() {
            0 => format!("quadscroll: {}, {}", tile.x, tile.y),
            storey => format!("quadscroll: {}, {}, storey {storey}", tile.x, tile.y),
        };
        if self.title != title {
            self.screen.window.set_title(&title);
            self.title = title;
        }
    }

    /// Saves the last frame, without the interface, among the user's pictures.
    fn screenshot(&mut self, session: &mut Session) -> Result<String> {
        let view = self
            .renderer
            .frame()
            .map(|frame| frame.view)
            .ok_or(anyhow::anyhow!("nothing has been drawn yet"))?;
        let picture = Offscreen::with_format(&self.screen.gpu, view.camera.size, self.screen.format())?;
        self.renderer.draw(&mut session.explorer.world, &View { complete: true, ..view }, picture.view())?;
        let folders = directories::UserDirs::new();
        let folder =
            folders.as_ref().and_then(|folders| folders.picture_dir()).filter(|folder| folder.is_dir());
        let path =
            std::path::absolute(unused_path(&folder.unwrap_or(Path::new(".")).join("quadscroll"), "png"))?;
        picture.read()?.save(&path)?;
        Ok(format!("Saved {}", path.display()))
    }
}
