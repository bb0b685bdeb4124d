//! The editor in a window, and its trial plays.

use anyhow::Result;
use winit::event::WindowEvent;
use winit::event_loop::EventLoopProxy;
use winit::keyboard::KeyCode;

use super::WindowOptions;
use super::display::Display;
use super::exploring::Exploring;
use super::session::Session;
use super::shell::Program;
use crate::play::{Explorer, Journal, Place, Setting};
use crate::render::Shaders;
use crate::ui::{Departure, Request, Studio};

pub struct Editing {
    pub studio: Studio,
    pub shaders: Shaders,
    pub options: WindowOptions,
    pub waker: EventLoopProxy<()>,
    /// While the map is being played.
    pub trial: Option<Exploring>,
    pub has_set_shaders: bool,
}

impl Editing {
    fn start_trial(&mut self) -> Result<()> {
        let editor = &self.studio.desk.editor;
        let mut explorer = Explorer::new(
            Setting { place: Place::Draft(editor.map().into()), ..Setting::default() },
            Journal::default(),
        )?;
        explorer.rig.set_zoom(editor.rig.wanted_zoom());
        (explorer.rig.rotation, explorer.hour) = (editor.rig.rotation, editor.hour);
        explorer.notices.push("F5 goes back to the editor".into());
        self.trial = Some(Exploring::new(Session::unsaved(explorer, &self.options, self.waker.clone())?));
        Ok(())
    }

    fn end_trial(&mut self, display: &mut Display) {
        display.overlay.forget_input();
        (self.trial, self.has_set_shaders) = (None, false);
    }
}

impl Program for Editing {
    fn event(&mut self, event: WindowEvent, is_taken: bool, display: &mut Display) {
        match (event, &mut self.trial) {
            (WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, Some(_))
                if event.physical_key == KeyCode::F5 && event.state.is_pressed() && !event.repeat =>
            {
                self.end_trial(display)
            }
            (WindowEvent::DroppedFile(path), _) => {
                self.end_trial(display);
                self.studio.depart(Departure::Open(path));
            }
            (event, Some(trial)) => trial.event(event, is_taken, display),
            (_, None) => {}
        }
    }

    fn frame(&mut self, display: &mut Display) -> Result<()> {
        self.studio.tend();
        if self.studio.has_quit() {
            display.is_closed = true;
            return Ok(());
        } else if let Some(trial) = &mut self.trial {
            return trial.frame(display);
        }
        let Some(image) = display.acquire()? else { return Ok(()) };
        if !std::mem::replace(&mut self.has_set_shaders, true) {
            display.renderer.set_shaders(&self.shaders)?;
        }
        // The interface comes first, so that an edit shows in the frame that made it.
        let mut request = None;
        display.overlay.lay_out(&display.screen, |ui| request = self.studio.show(ui).or(request));
        let desk = &mut self.studio.desk;
        let view = desk.editor.next_view(display.screen.size());
        display.renderer.draw(
            &mut desk.editor.world,
            &view,
            &image.texture.create_view(&Default::default()),
        )?;
        display.present(image);
        display.set_title(format!(
            "quadscroll editor: {}{}",
            desk.name(),
            if desk.has_changes() { " *" } else { "" }
        ));
        if display.is_filling_in(&desk.editor.world) || request.is_some() {
            display.request_frame();
        }
        if request == Some(Request::Play) {
            self.start_trial().unwrap_or_else(|error| self.studio.messages.report(error.to_string()));
        }
        Ok(())
    }

    fn renderer_replaced(&mut self) {
        self.has_set_shaders = false;
        self.trial.iter_mut().for_each(Program::renderer_replaced);
    }

    fn close(&mut self, display: &mut Display) {
        self.end_trial(display);
        self.studio.depart(Departure::Quit);
    }
}
