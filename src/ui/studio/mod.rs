//! The editor's interface: menus and tools above, the palette beside, and the map under the pointer.

mod bars;
mod browser;
mod canvas;
mod dialogs;
mod ghost;
mod keys;
mod palette;
mod pictures;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{CentralPanel, Ui};

use super::UnusedArt;
use super::messages::Messages;
use crate::art::Catalog;
use crate::editor::{Desk, Hand, Origin, Tool};
use browser::Browser;
use canvas::Canvas;
use dialogs::{Dialog, NewMap};
use keys::{Command, Keyboard};
use palette::Palette;
use pictures::Pictures;

/// What only the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Play,
    Quit,
}

pub struct Studio {
    pub desk: Desk,
    pub messages: Messages,
    dialog: Option<Dialog>,
    /// What to go on to once the save under way has succeeded.
    after_saving: Option<Departure>,
    /// Whether another save was asked for during that one.
    saves_again: bool,
    /// When to look for unsaved work again: an editor that has just been killed may still hold its lock.
    second_look: Option<Instant>,
    request: Option<Request>,
    keyboard: Keyboard,
    canvas: Canvas,
    palette: Palette,
    pictures: Pictures,
    new_map: NewMap,
    unused_art: UnusedArt,
}

/// A way of leaving the map in hand.
#[derive(Clone, Debug)]
pub enum Departure {
    New,
    Browse,
    Open(PathBuf),
    Quit,
}

impl Studio {
    pub fn new(desk: Desk, seed: u64) -> Self {
        Self {
            palette: Palette::new(&desk.editor.kit),
            dialog: (!desk.orphans.is_empty()).then_some(Dialog::Recover),
            messages: Messages::default(),
            after_saving: None,
            saves_again: false,
            second_look: desk.orphans.is_empty().then(|| Instant::now() + Duration::from_secs(1)),
            request: None,
            keyboard: Keyboard::default(),
            canvas: Canvas::default(),
            pictures: Pictures::default(),
            new_map: NewMap::new(seed),
            unused_art: UnusedArt::default(),
            desk,
        }
    }

    /// Lays out one frame, and does what its input asks.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let is_free = self.dialog.is_none() && !self.desk.is_loading();
        for command in self.keyboard.read(ui.ctx(), is_free) {
            self.run(command);
        }
        let chosen = bars::top(ui, &mut self.desk, &self.keyboard);
        chosen.into_iter().for_each(|command| self.run(command));
        bars::bottom(ui, &self.desk, self.canvas.aim());
        self.palette.show(ui, &mut self.desk.editor, &mut self.pictures);
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas.handle(ui, &mut self.desk.editor, self.keyboard.pan(), is_free);
            ghost::show(ui, &self.desk.editor, self.canvas.aim(), &mut self.pictures);
        });
        self.desk.editor.refusal.take().into_iter().for_each(|refusal| self.messages.notify(refusal));
        self.show_dialog(ui.ctx());
        self.messages.show(ui.ctx(), None);
        if self.desk.is_busy() || self.second_look.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        }
        self.request.take_if(|request| *request == Request::Play).or(self.request)
    }

    /// Whether the user is done, and any save with them.
    pub fn has_quit(&self) -> bool {
        self.request == Some(Request::Quit)
    }

    /// Follows up on saves and loads. Call it in each frame, whether or not that is shown.
    pub fn tend(&mut self) {
        if self.second_look.take_if(|at| *at < Instant::now()).is_some()
            && self.dialog.is_none()
            && !self.desk.has_changes()
        {
            self.desk.find_orphans();
            self.dialog = (!self.desk.orphans.is_empty()).then_some(Dialog::Recover);
        }
        let was_loading = self.desk.is_loading();
        match self.desk.tend() {
            None => {}
            Some(Ok(news)) => {
                self.messages.clear_error();
                self.messages.notify(news);
                if std::mem::take(&mut self.saves_again) {
                    self.save();
                } else if let Some(departure) = self.after_saving.take() {
                    self.depart(departure);
                }
            }
            Some(Err(error)) => {
                self.messages.report(error);
                // The autosave can fail while a dialog waits for the save's name.
                self.after_saving.take_if(|_| self.dialog.is_none());
                self.saves_again = false;
                if was_loading && !self.desk.has_changes() && !self.desk.orphans.is_empty() {
                    self.dialog = Some(Dialog::Recover);
                }
            }
        }
    }

    /// Reads a folder of the user's own art again. A fault leaves the last good art.
    pub fn reload_art(&mut self, folder: &Path) {
        let editor = &mut self.desk.editor;
        self.messages.clear_error();
        match Catalog::load(Some(folder), |_| true).map_err(Into::into).and_then(|art| editor.replace_art(art)) {
            Ok(gone) if gone.is_empty() => {}
            Ok(gone) => self.messages.report(format!(
                "The art no longer has {}. Put it back, or erase it from the map, which will not open without it",
                gone.join(", ")
            )),
            Err(error) => return self.messages.report(error.to_string()),
        }
        (self.palette, self.pictures) = (Palette::new(&editor.kit), Pictures::default());
        self.tell_of_unused_art(folder);
    }

    /// Names whatever in a folder of the user's own art has no effect, unless it has been named already.
    pub fn tell_of_unused_art(&mut self, folder: &Path) {
        self.unused_art.tell(folder, &mut self.messages);
    }

    /// Leaves the map, asking first if that would lose changes.
    pub fn depart(&mut self, departure: Departure) {
        self.desk.editor.cancel();
        if self.desk.is_saving() {
            self.after_saving = Some(departure);
        } else if self.desk.has_changes() {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.go(departure);
        }
    }

    /// The changes stay until another map has really arrived.
    fn go(&mut self, departure: Departure) {
        match departure {
            Departure::New => self.dialog = Some(Dialog::New),
            Departure::Browse => self.dialog = Some(Dialog::Open(Browser::near(self.desk.path(), false))),
            Departure::Open(path) => self.desk.load(Origin::File(path)),
            Departure::Quit => {
                self.desk.abandon_changes();
                self.request = Some(Request::Quit);
            }
        }
    }

    fn save(&mut self) {
        match self.desk.path().map(PathBuf::from) {
            // Only once that is done is it known which file is the map's.
            _ if self.desk.is_saving() => self.saves_again = true,
            None => self.dialog = Some(Dialog::SaveAs(Browser::near(None, true))),
            Some(path) if self.desk.is_file_changed_elsewhere() => {
                self.dialog = Some(Dialog::Replace { path, why: "has been changed by something else" })
            }
            Some(path) => self.save_as(path),
        }
    }

    fn save_as(&mut self, path: PathBuf) {
        self.messages.clear_error();
        if let Some(Err(error)) = self.desk.wait() {
            self.messages.report(error);
        }
        self.desk.save(path);
    }

    fn run(&mut self, command: Command) {
        let editor = &mut self.desk.editor;
        let mut unless = |done: bool, otherwise: &str| {
            if !done {
                self.messages.notify(otherwise.into());
            }
        };
        match command {
            Command::New => self.depart(Departure::New),
            Command::Open => self.depart(Departure::Browse),
            Command::Quit => self.depart(Departure::Quit),
            Command::Save => self.save(),
            Command::SaveAs => self.dialog = Some(Dialog::SaveAs(Browser::near(self.desk.path(), true))),
            Command::Play => {
                editor.cancel();
                self.keyboard.release_all();
                self.request = Some(Request::Play);
            }
            Command::Undo => unless(editor.undo(), "Nothing to undo"),
            Command::Redo => unless(editor.redo(), "Nothing to redo"),
            Command::Copy | Command::Cut => {
                let has_copied = editor.copy();
                unless(has_copied, "Select something first");
                if has_copied && command == Command::Cut {
                    editor.delete();
                }
            }
            Command::Paste => unless(editor.paste(), "Copy something first"),
            Command::Delete => editor.delete(),
            Command::SelectAll => editor.select_all(),
            Command::Cancel => editor.cancel(),
            Command::Take(tool) => editor.take_tool(tool),
            Command::Turn => editor.turn(),
            Command::Snap => editor.hand.snaps ^= true,
            Command::Widen(by) => editor.hand.width = (editor.hand.width + by).clamp(1, Hand::WIDEST),
            Command::Storey(_) if editor.is_mid_gesture() && editor.hand.tool == Tool::Brush => {}
            Command::Storey(by) => {
                editor.hand.storey = editor.hand.storey.saturating_add_signed(by).min(Hand::TOP_STOREY)
            }
            Command::Roofs => editor.shows_roofs ^= true,
            Command::LowerWalls => editor.lowers_walls ^= true,
            Command::Rotate(turns) => editor.rig.turn_by(turns),
            Command::Zoom(notches) => editor.rig.zoom_by(notches.into(), Default::default()),
            Command::Center => editor.rig.target.position = editor.document().start,
            Command::Search => self.palette.focus_search(),
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Pan(_) => {}
        }
    }
}
