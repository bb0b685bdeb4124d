//! The list of every key.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::theme::{GOLD, INK};

pub fn list(ui: &mut Ui, keys: &[(String, &'static str)]) {
    let window = ui.ctx().content_rect().size();
    let columns = if window.x > 1000.0 { 2 } else { 1 };
    let rows = keys.len().div_ceil(columns);
    ui.label(RichText::new("Keys").size(20.0).color(INK));
    let height = (window.y - 90.0).max(40.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        Grid::new("keys").spacing([16.0, 3.0]).show(ui, |ui| {
            for row in 0..rows {
                for (names, what) in keys.iter().skip(row).step_by(rows) {
                    ui.label(RichText::new(names).color(GOLD));
                    ui.label(RichText::new(*what).color(INK));
                }
                ui.end_row();
            }
        });
    });
}
