//! The small panel of figures and keys.

use egui::{Align2, Area, Color32, Context, Frame, Grid, Id, RichText};

/// What the panel shows.
pub struct Hud<'a> {
    /// Time between frames, smoothed.
    pub frame_ms: f32,
    /// In memory.
    pub objects: usize,
    /// In view.
    pub visible: usize,
    /// Of the world, in the last frame.
    pub draw_calls: u32,
    /// Each key's name, and what it does.
    pub keys: &'a [(String, &'static str)],
}

impl Hud<'_> {
    /// Draws it in the top-left corner.
    pub fn show(&self, context: &Context) {
        let panel = Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(6).inner_margin(8);
        Area::new(Id::unique("hud")).anchor(Align2::LEFT_TOP, [10.0, 10.0]).interactable(false).show(
            context,
            |ui| {
                panel.show(ui, |ui| {
                    let figures = [
                        ("frame", format!("{:.1} ms", self.frame_ms)),
                        ("objects", self.objects.to_string()),
                        ("visible", self.visible.to_string()),
                        ("draw calls", self.draw_calls.to_string()),
                    ];
                    let keys = self.keys.iter().map(|(names, action)| (*action, names.clone()));
                    Grid::new("figures").spacing([12.0, 0.0]).show(ui, |ui| {
                        for (name, value) in figures.into_iter().chain(keys) {
                            ui.label(RichText::new(name).color(Color32::LIGHT_GRAY));
                            ui.label(RichText::new(value).color(Color32::WHITE));
                            ui.end_row();
                        }
                    });
                });
            },
        );
    }
}
