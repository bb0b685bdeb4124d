//! The explorer in a window: its events, and the making of each frame.

use std::time::Instant;

use anyhow::Result;
use glam::DVec2;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::display::Display;
use super::keys::Action;
use super::pointer::{Pointer, zoom_input};
use super::session::Session;
use super::shell::Program;
use crate::bench::StageTimes;
use crate::iso::ScreenPos;
use crate::sim::Clock;
use crate::ui::{Command, Status};
use crate::view::{Pick, View};

pub struct Exploring {
    pub session: Session,
    clock: Clock,
    pointer: Pointer,
}

impl Exploring {
    pub fn new(session: Session) -> Self {
        Self { session, clock: Clock::default(), pointer: Pointer::default() }
    }
}

impl Drop for Exploring {
    fn drop(&mut self) {
        // Or every later run would start at the place that caused the panic.
        if !std::thread::panicking() {
            self.session.save_and_wait();
        }
    }
}

impl Program for Exploring {
    fn event(&mut self, event: WindowEvent, is_for_the_interface: bool, display: &mut Display) {
        let session = &mut self.session;
        let scale = display.screen.scale();
        match event {
            WindowEvent::Focused(false) => {
                // The releases will go to another window.
                session.keys.release_all();
                self.pointer.release();
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if !(display.overlay.has_keyboard() && event.state.is_pressed()) =>
            {
                key(&event, session, display)
            }
            WindowEvent::DroppedFile(path) => session.open(path),
            WindowEvent::CursorLeft { .. } => self.pointer.position = None,
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(drag) = self.pointer.move_to(DVec2::new(position.x, position.y), scale) {
                    session.explorer.rig.drag(drag);
                }
            }
            WindowEvent::MouseInput { state, .. } if state.is_pressed() && !is_for_the_interface => {
                self.pointer.press()
            }
            WindowEvent::MouseInput { state, button, .. } if !state.is_pressed() => {
                let click = self.pointer.release().filter(|_| button == MouseButton::Left);
                if let Some(pick) = click.and_then(|pixel| floor_at(pixel, session, display)) {
                    session.explorer.walk_to(session.explorer.goal_of(pick));
                }
            }
            _ if !is_for_the_interface && let Some(input) = zoom_input(&event, scale) => {
                let middle = display.screen.size().as_dvec2() / 2.0;
                let pivot = self.pointer.position.map_or(DVec2::ZERO, |pixel| pixel.0 - middle);
                session.explorer.rig.zoom(input, pivot);
            }
            _ => {}
        }
    }

    fn renderer_replaced(&mut self) {
        self.session.workbench.start_over();
    }

    fn frame(&mut self, display: &mut Display) -> Result<()> {
        let session = &mut self.session;
        session.tend_files();
        session.explorer.rig.set_display_scale(display.screen.scale());
        session.workbench.apply_to(&mut display.renderer);
        let start = Instant::now();
        let ms_so_far = || start.elapsed().as_secs_f64() * 1e3;
        let Some(image) = display.acquire()? else { return Ok(()) };
        let acquired = ms_so_far();
        let step = self.clock.step(session.is_paused);
        for () in step.ticks() {
            session.explorer.tick(session.keys.stride(session.explorer.preferences.map_axes));
        }
        let ticked = ms_so_far();
        let cursor = self.pointer.position.filter(|_| !display.overlay.has_pointer());
        let under_cursor = cursor.and_then(|pixel| floor_at(pixel, session, display));
        let Session { explorer, interface, workbench, keys, is_paused, .. } = session;
        let view = explorer.view(
            display.screen.size(),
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
        let counters = display.renderer.draw(&mut explorer.world, &view, &target)?;
        let Some(frame) = display.renderer.frame() else { return Ok(()) };

        explorer.notices.drain(..).for_each(|notice| interface.messages.notify(notice));
        let status = Status {
            explorer,
            frame,
            frame_ms: self.clock.frame_ms(),
            draw_calls: counters.draw_calls,
            hovered: cursor.and_then(|pixel| display.renderer.pick(&explorer.world, pixel, |_| true)?.object),
            is_paused: *is_paused,
            is_tuning: workbench.panel.is_open,
            interact_key: keys.name_for(Action::Interact),
            main_keys: &keys.summary(),
            all_keys: &|| keys.help(),
        };
        let (mut command, mut request) = (None, None);
        display.overlay.lay_out(&display.screen, |ui| {
            command = command.or(interface.show(ui.ctx(), &status));
            request = request.or(workbench.panel.show(ui.ctx()));
        });
        request.into_iter().for_each(|request| workbench.handle(request));
        let (compose, recorded) = (display.renderer.compose_ms(), ms_so_far());
        display.present(image);
        let (tick, record) = (ticked - acquired, recorded - ticked - compose);
        interface.graph.note(StageTimes { tick, compose, record, wait: acquired + ms_so_far() - recorded });
        if let Some(Command::Travel(place)) = command {
            explorer.travel(place);
        }

        let tile = explorer.player().position.tile();
        display.set_title(match explorer.player_storey() {
            0 => format!("quadscroll: {}, {}", tile.x, tile.y),
            storey => format!("quadscroll: {}, {}, storey {storey}", tile.x, tile.y),
        });
        if session.is_busy() || display.is_filling_in(&session.explorer.world) || command.is_some() {
            display.request_frame();
        }
        Ok(())
    }
}

fn key(event: &KeyEvent, session: &mut Session, display: &mut Display) {
    let PhysicalKey::Code(key) = event.physical_key else { return };
    session.keys.names.learn_from(event);
    let action = session.keys.handle(key, event.state.is_pressed());
    let repeats = |action: &Action| {
        matches!(action, Action::SkipHour | Action::Zoom(_) | Action::Step | Action::Scrub(_))
    };
    match action.filter(|action| !event.repeat || repeats(action)) {
        Some(Action::Screenshot) => match display.screenshot(&mut session.explorer.world) {
            Ok(message) => session.interface.messages.notify(message),
            Err(error) => session.interface.messages.report(format!("Cannot save a screenshot: {error}")),
        },
        Some(Action::LoseDevice) => {
            display.screen.gpu.device.destroy();
            // The loss is noticed when the device is next asked for news.
            _ = display.screen.gpu.wait();
        }
        Some(action) => session.act(action),
        None => {}
    }
}

/// What one could walk to at a pixel, seeing through trees and crowds.
fn floor_at(pixel: ScreenPos, Session { explorer, .. }: &Session, display: &Display) -> Option<Pick> {
    display.renderer.pick(&explorer.world, pixel, |id| explorer.can_be_walked_to(id))
}
