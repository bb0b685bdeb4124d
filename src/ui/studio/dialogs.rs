//! The questions that stop everything else: files, new maps, and unsaved work.

use std::path::PathBuf;

use egui::{Context, DragValue, Grid, Id, Key, Modal, ProgressBar, Ui};
use glam::{IVec2, UVec2};

use super::browser::Browser;
use super::{Departure, Studio};
use crate::editor::Origin;
use crate::iso::WORLD_TILES;
use crate::map::file::Document;
use crate::ui::help;

pub enum Dialog {
    Help,
    New,
    Open(Browser),
    SaveAs(Browser),
    Replace { path: PathBuf, why: &'static str },
    Unsaved(Departure),
    Recover,
}

/// The choices for a new map, which are kept from one to the next.
pub struct NewMap {
    size: UVec2,
    is_generated: bool,
    seed: u64,
    is_at_start: bool,
    center: IVec2,
}

impl NewMap {
    pub fn new(seed: u64) -> Self {
        Self {
            size: UVec2::splat(64),
            is_generated: false,
            seed,
            is_at_start: true,
            center: IVec2::splat(WORLD_TILES / 2),
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_generated, false, "Blank");
            ui.radio_value(&mut self.is_generated, true, "From the generated world");
        });
        Grid::new("new map").show(ui, |ui| {
            let label = ui.label("Tiles");
            for side in self.size.as_mut() {
                ui.add(DragValue::new(side).range(1..=Document::LONGEST_SIDE)).labelled_by(label.id);
            }
            ui.end_row();
            if self.is_generated {
                let label = ui.label("Seed");
                ui.add(DragValue::new(&mut self.seed)).labelled_by(label.id);
                ui.end_row();
                let label = ui.checkbox(&mut self.is_at_start, "Around the first town");
                for axis in self.center.as_mut().iter_mut().filter(|_| !self.is_at_start) {
                    ui.add(DragValue::new(axis).range(0..=WORLD_TILES)).labelled_by(label.id);
                }
            }
        });
    }

    fn origin(&self) -> Origin {
        let Self { size, seed, .. } = *self;
        let center = (!self.is_at_start).then_some(self.center);
        if self.is_generated { Origin::Generated { seed, center, size } } else { Origin::Blank(size) }
    }
}

impl Studio {
    pub(super) fn show_dialog(&mut self, context: &Context) {
        if self.desk.is_loading() {
            Modal::new(Id::unique("loading")).show(context, |ui| {
                ui.label("Loading the map...");
                if let Some(percent) = self.desk.loading_progress() {
                    ui.add(
                        ProgressBar::new(f32::from(percent) / 100.0).desired_width(240.0).show_percentage(),
                    );
                }
            });
            return;
        }
        let Some(mut dialog) = self.dialog.take() else { return };
        let mut is_over = false;
        let shown = Modal::new(Id::unique(std::mem::discriminant(&dialog))).show(context, |ui| {
            if !matches!(dialog, Dialog::Help) {
                ui.set_width(420f32.min(context.content_rect().width() - 40.0).max(0.0));
            }
            self.ask(ui, &mut dialog, &mut is_over)
        });
        let is_dismissed =
            shown.should_close() && (matches!(dialog, Dialog::Help) || !shown.backdrop_response.clicked());
        if is_over || is_dismissed {
            // A save that was called off takes with it whatever was to follow.
            self.after_saving.take_if(|_| self.dialog.is_none() && !self.desk.is_saving());
            context.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn ask(&mut self, ui: &mut Ui, dialog: &mut Dialog, is_over: &mut bool) {
        let mut choose = |ui: &mut Ui, choices: &[&str]| {
            ui.add_space(6.0);
            let buttons = ui.horizontal(|ui| {
                // The second of two clicks was meant for the dialog before.
                let is_chosen = |button: egui::Response| button.clicked() && !button.double_clicked();
                choices.iter().map(|&choice| is_chosen(ui.button(choice))).collect::<Vec<_>>()
            });
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
                && ui.memory(|memory| memory.focused().is_none());
            let chosen = buttons.inner.iter().position(|&is_clicked| is_clicked).or(is_entered.then_some(0));
            *is_over |= chosen.is_some();
            chosen
        };
        match dialog {
            Dialog::Help => help::list(ui, &self.keyboard.help()),
            Dialog::New => {
                ui.heading("New map");
                self.new_map.show(ui);
                if choose(ui, &["Create", "Cancel"]) == Some(0) {
                    self.desk.load(self.new_map.origin());
                }
            }
            Dialog::Open(browser) => {
                ui.heading("Open a map");
                if let Some(path) = browser.show(ui, is_over) {
                    self.desk.load(Origin::File(path));
                    *is_over = true;
                }
            }
            Dialog::SaveAs(browser) => {
                ui.heading("Save the map");
                let Some(path) = browser.show(ui, is_over) else { return };
                *is_over = true;
                if path.exists() {
                    self.dialog = Some(Dialog::Replace { path, why: "already exists" });
                } else {
                    self.save_as(path);
                }
            }
            Dialog::Replace { path, why } => {
                ui.label(format!("{} {why}.", path.display()));
                match choose(ui, &["Choose another name", "Replace it", "Cancel"]) {
                    Some(0) => self.dialog = Some(Dialog::SaveAs(Browser::near(Some(path), true))),
                    Some(1) => self.save_as(path.clone()),
                    _ => {}
                }
            }
            Dialog::Unsaved(departure) => {
                ui.label(format!("{} has changes that are not saved.", self.desk.name()));
                match choose(ui, &["Save them", "Discard them", "Cancel"]) {
                    Some(0) => {
                        self.after_saving = Some(departure.clone());
                        self.save();
                    }
                    Some(1) => self.go(departure.clone()),
                    _ => {}
                }
            }
            Dialog::Recover => {
                let Some(orphan) = self.desk.orphans.last() else { return *is_over = true };
                let minutes = orphan.time.elapsed().unwrap_or_default().as_secs() / 60;
                let name = orphan
                    .home
                    .as_ref()
                    .map_or("an untitled map".into(), |home| home.path.display().to_string());
                ui.heading("Unsaved work was found");
                ui.label(format!("The editor stopped {minutes} min ago with changes to {name}."));
                match choose(ui, &["Recover them", "Delete them", "Ask next time"]) {
                    Some(0) => return self.desk.recover(),
                    Some(1) => self.desk.orphans.pop().into_iter().for_each(|orphan| orphan.discard()),
                    Some(_) => drop(self.desk.orphans.pop()),
                    None => return,
                }
                self.dialog = (!self.desk.orphans.is_empty()).then_some(Dialog::Recover);
            }
        }
    }
}
