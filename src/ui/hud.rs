//! The small panel of figures and keys.

use egui::{Align2, Context, Grid, Label, RichText};

use super::Status;
use super::theme::{self, FAINT, GOLD, INK};

pub fn show(context: &Context, status: &Status) {
    let figures = [
        ("frame", format!("{:.1} ms", status.frame_ms)),
        ("objects", status.explorer.world.object_count().to_string()),
        ("drawn live", status.frame.sprites.live.to_string()),
        ("draw calls", status.draw_calls.to_string()),
    ];
    let storey = status.explorer.top_storey.map(|storey| ("top storey", storey.to_string()));
    let fixed =
        (!status.explorer.world.map().turns).then(|| ("no turning", "its art has one side".to_owned()));
    let figures = figures.into_iter().chain(storey).chain(fixed).map(|(name, value)| (name, value, INK));
    let keys = status.main_keys.iter().map(|(names, action)| (*action, names.clone(), GOLD));
    theme::panel(context, "hud", Align2::LEFT_TOP, |ui| {
        Grid::new("figures").spacing([12.0, 0.0]).min_row_height(0.0).show(ui, |ui| {
            for (name, value, color) in figures.chain(keys) {
                ui.add(Label::new(RichText::new(name).color(FAINT)).selectable(false));
                ui.add(Label::new(RichText::new(value).color(color)).selectable(false));
                ui.end_row();
            }
        });
    });
}
