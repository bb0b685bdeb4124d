//! The shader workbench's panel: sliders, effects, views, time, and each pass's cost.

use std::collections::BTreeMap;

use clap::ValueEnum;
use egui::{
    Align2, Button, CollapsingHeader, Color32, ComboBox, Context, Grid, Label, RichText, ScrollArea, Slider,
    Ui,
};

use super::pass_times::PassTimes;
use super::theme::{self, FAINT, GOLD};
use crate::render::{Control, Tunable};
use crate::view::Machinery;

/// What the panel shows, and what its widgets change.
#[derive(Default)]
pub struct ShaderPanel {
    pub is_open: bool,
    pub tunables: Vec<Tunable>,
    pub effects: Vec<String>,
    pub effect: Option<String>,
    pub machinery: Option<Machinery>,
    /// Added to the shaders' time.
    pub time_shift: f64,
    pub pass_times: PassTimes,
    /// The times before the last reload that the panel was open for.
    pub earlier_pass_ms: BTreeMap<String, f64>,
    pub shows_before: bool,
    pub can_flip: bool,
    pub can_write: bool,
    pub error: Option<String>,
}

#[derive(Clone, Copy)]
pub enum ShaderRequest {
    Flip,
    WriteBack,
}

impl ShaderPanel {
    pub fn show(&mut self, context: &Context) -> Option<ShaderRequest> {
        let machinery =
            self.machinery.and_then(|view| Some(view.to_possible_value()?.get_help()?.to_string()));
        let captions: Vec<_> = machinery
            .into_iter()
            .chain(self.shows_before.then(|| "The shaders from before the last save".into()))
            .collect();
        let (screen, mut request) = (context.content_rect(), None);
        let taken = if self.is_open { self.controls(context, &mut request) + 16.0 } else { 0.0 };
        if !captions.is_empty() || self.error.is_some() {
            let place = if self.is_open { Align2::LEFT_CENTER } else { Align2::CENTER_TOP };
            theme::panel(context, "shader news", place, |ui| {
                ui.set_max_width((screen.width() - taken - 56.0).max(120.0));
                captions.into_iter().for_each(|caption| drop(ui.label(RichText::new(caption).color(GOLD))));
                if let Some(error) = &self.error {
                    ui.add(Label::new(RichText::new(error).monospace().color(Color32::LIGHT_RED)).wrap());
                }
            });
        }
        request
    }

    /// Gives the panel's width.
    fn controls(&mut self, context: &Context, request: &mut Option<ShaderRequest>) -> f32 {
        let height = (context.content_rect().height() - 40.0).max(40.0);
        theme::panel(context, "shaders", Align2::RIGHT_TOP, |ui| {
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                self.choices(ui);
                *request = self.buttons(ui);
                self.times(ui);
                for file in self.tunables.chunk_by_mut(|a, b| a.file == b.file).rev() {
                    let header = CollapsingHeader::new(format!("{}.wgsl", file[0].file)).default_open(true);
                    header.show(ui, |ui| file.iter_mut().for_each(|tunable| control(ui, tunable)));
                }
            });
            ui.min_rect().width()
        })
    }

    fn choices(&mut self, ui: &mut Ui) {
        ComboBox::from_label("Post effect").selected_text(self.effect.as_deref().unwrap_or("none")).show_ui(
            ui,
            |ui| {
                ui.selectable_value(&mut self.effect, None, "none");
                for effect in &self.effects {
                    ui.selectable_value(&mut self.effect, Some(effect.clone()), effect);
                }
            },
        );
        let name = |view: Option<Machinery>| {
            view.and_then(|view| view.to_possible_value())
                .map_or("none".into(), |view| view.get_name().to_owned())
        };
        ComboBox::from_label("Machinery").selected_text(name(self.machinery)).show_ui(ui, |ui| {
            for view in std::iter::once(None).chain(Machinery::value_variants().iter().copied().map(Some)) {
                ui.selectable_value(&mut self.machinery, view, name(view));
            }
        });
        ui.add(
            Slider::new(&mut self.time_shift, -10.0..=10.0)
                .clamping(egui::SliderClamping::Never)
                .suffix(" s")
                .text("Shader time"),
        );
    }

    fn times(&self, ui: &mut Ui) {
        if self.pass_times.median_ms().is_empty() {
            let why =
                if self.pass_times.is_unsupported() { "No GPU times from this driver" } else { "Timing..." };
            ui.label(RichText::new(why).color(FAINT));
            return;
        }
        Grid::new("pass times").striped(true).show(ui, |ui| {
            ["Pass", "GPU ms", "Before reload"]
                .into_iter()
                .for_each(|heading| drop(ui.label(RichText::new(heading).color(FAINT))));
            ui.end_row();
            for (name, ms) in self.pass_times.median_ms() {
                ui.label(name);
                ui.monospace(format!("{ms:6.2}"));
                ui.monospace(
                    self.earlier_pass_ms.get(name).map_or("     -".into(), |ms| format!("{ms:6.2}")),
                );
                ui.end_row();
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<ShaderRequest> {
        let is_tuned = self.tunables.iter().any(Tunable::is_changed);
        let row = ui.horizontal(|ui| {
            let write = ui.add_enabled(is_tuned && self.can_write, Button::new("Write to files"));
            let write = write.on_disabled_hover_text("Needs a changed value, and --shaders DIR");
            if ui.add_enabled(is_tuned, Button::new("Reset")).clicked() {
                self.tunables.iter_mut().for_each(|tunable| tunable.value.clone_from(&tunable.written));
            }
            let flip = ui.add_enabled(self.can_flip, Button::new("Before").selected(self.shows_before));
            write
                .clicked()
                .then_some(ShaderRequest::WriteBack)
                .or(flip.clicked().then_some(ShaderRequest::Flip))
        });
        row.inner
    }
}

fn control(ui: &mut Ui, Tunable { name, control, value, .. }: &mut Tunable) {
    let (range, sliders) = match *control {
        Control::Range(least, most) => (least..=most, &mut value[..]),
        Control::Color => {
            let (color, alpha) = value.split_at_mut(3);
            let mut bytes = [0, 1, 2].map(|channel| (color[channel] * 255.0).round() as u8);
            ui.horizontal(|ui| {
                if ui.color_edit_button_srgb(&mut bytes).changed() {
                    color.copy_from_slice(&bytes.map(|byte| (f32::from(byte) / 0.255).round() / 1000.0));
                }
                ui.label(&*name);
            });
            (0.0..=1.0, alpha)
        }
    };
    let label = if *control == Control::Color { "alpha" } else { name };
    for component in sliders {
        ui.add(Slider::new(component, range.clone()).clamping(egui::SliderClamping::Edits).text(label));
    }
}
