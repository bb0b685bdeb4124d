//! The small panel of figures and keys, and messages.

use egui::{Align2, Color32, Context, Grid, Label, RichText, Sense};

use super::Status;
use super::theme::{self, FAINT, GOLD, INK};

pub fn show(context: &Context, status: &Status) {
    let figures = [
        ("frame", format!("{:.1} ms", status.frame_ms)),
        ("objects", status.explorer.world.object_count().to_string()),
        ("visible", status.frame.sprites.visible.to_string()),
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

/// Shows news and any error at the bottom of the window, and says whether the error was clicked away.
pub fn messages<'a>(context: &Context, notices: impl Iterator<Item = &'a str>, error: Option<&str>) -> bool {
    let mut notices = notices.peekable();
    (notices.peek().is_some() || error.is_some())
        && theme::panel(context, "messages", Align2::CENTER_BOTTOM, |ui| {
            ui.set_max_width(0.85 * context.content_rect().width());
            for notice in notices {
                ui.add(Label::new(RichText::new(notice).size(16.0).color(INK)).wrap().selectable(false));
            }
            let red = |error| {
                Label::new(RichText::new(error).monospace().color(Color32::LIGHT_RED))
                    .wrap()
                    .sense(Sense::click())
            };
            error.is_some_and(|error| ui.add(red(error)).clicked())
        })
}
