//! The editor in a window, and its trial plays.

use std::path::PathBuf;

use anyhow::Result;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::EventLoopProxy;
use winit::keyboard::{KeyCode, ModifiersState};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::WindowOptions;
use super::display::Display;
use super::exploring::Exploring;
use super::session::Session;
use super::shell::Program;
use super::watch::Watch;
use super::workbench::Workbench;
use crate::play::{Explorer, Journal, Place, Setting};
use crate::ui::{Departure, Request, Studio};

pub struct Editing {
    studio: Studio,
    workbench: Workbench,
    /// The user's own art, and what watches it.
    art: Option<(PathBuf, Watch)>,
    options: WindowOptions,
    waker: EventLoopProxy<()>,
    /// While the map is being played.
    trial: Option<Exploring>,
    modifiers: ModifiersState,
}

impl Editing {
    pub fn new(
        mut studio: Studio,
        art: Option<PathBuf>,
        options: &WindowOptions,
        waker: EventLoopProxy<()>,
    ) -> Result<Self> {
        if let Some(folder) = &art {
            studio.tell_of_unused_art(folder);
        }
        Ok(Self {
            workbench: Workbench::for_window(options, &waker)?,
            art: Watch::folder(art, &waker)?,
            options: options.clone(),
            trial: None,
            modifiers: ModifiersState::empty(),
            studio,
            waker,
        })
    }

    /// Reloads the art if it has been saved, in the trial play too.
    fn tend_art(&mut self, display: &mut Display) {
        let Some((folder, watch)) = &mut self.art else { return };
        if watch.take_change() {
            self.studio.reload_art(folder);
            if let Some(Exploring { session, .. }) = &mut self.trial {
                session.explorer.setting.place = Place::Draft(self.studio.desk.editor.map().into());
                session.reload();
            }
        } else if watch.is_pending() {
            display.request_frame();
        }
    }

    /// Whether a key means to save or to quit, which only the editor can do.
    fn is_for_the_editor(&self, event: &KeyEvent) -> bool {
        let is_command = self.modifiers.control_key() || self.modifiers.super_key();
        is_command
            && event.state.is_pressed()
            && matches!(event.key_without_modifiers().to_text(), Some("s" | "q"))
    }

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
        self.leave_trial();
    }

    /// The interface gets any input that the trial has yet to show it.
    fn leave_trial(&mut self) {
        self.trial = None;
        self.workbench.start_over();
    }
}

impl Program for Editing {
    fn event(&mut self, event: WindowEvent, is_taken: bool, display: &mut Display) {
        match &event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, .. }
                if self.trial.is_some() && self.is_for_the_editor(event) =>
            {
                self.leave_trial()
            }
            _ => {}
        }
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
        self.tend_art(display);
        if self.studio.has_quit() {
            display.is_closed = true;
            return Ok(());
        } else if let Some(trial) = &mut self.trial {
            return trial.frame(display);
        }
        self.workbench.apply_to(&mut display.renderer);
        let Some(image) = display.acquire()? else { return Ok(()) };
        // The interface comes first, so that an edit shows in the frame that made it.
        let mut request = None;
        display.overlay.lay_out(&display.screen, |ui| {
            request = self.studio.show(ui).or(request);
            // It is never opened here, and so shows only errors.
            self.workbench.panel.show(ui.ctx());
        });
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
        if display.is_filling_in(&desk.editor.world) || self.workbench.is_busy() || request.is_some() {
            display.request_frame();
        }
        if request == Some(Request::Play) {
            self.start_trial().unwrap_or_else(|error| self.studio.messages.report(error.to_string()));
        }
        Ok(())
    }

    fn renderer_replaced(&mut self) {
        self.workbench.start_over();
        self.trial.iter_mut().for_each(Program::renderer_replaced);
    }

    fn close(&mut self, display: &mut Display) {
        self.end_trial(display);
        self.studio.depart(Departure::Quit);
    }
}
