//! The interface's few colours and shapes.

use egui::{Align2, Area, Color32, Context, FontId, Frame, Id, Painter, Pos2, Rect, Stroke, Ui, vec2};

pub const INK: Color32 = Color32::from_rgb(244, 238, 222);
pub const FAINT: Color32 = Color32::from_rgb(176, 172, 164);
pub const GOLD: Color32 = Color32::from_rgb(255, 214, 110);
pub const PANEL: Color32 = Color32::from_rgba_premultiplied(14, 16, 24, 215);
pub const BORDER: Stroke = Stroke { width: 1.0, color: Color32::from_rgb(112, 98, 70) };
pub const MARGIN: f32 = 10.0;

/// A dark plate at one of the window's corners, edges or its middle.
pub fn panel<T>(context: &Context, name: &str, place: Align2, add: impl FnOnce(&mut Ui) -> T) -> T {
    let plate = Frame::new().fill(PANEL).stroke(BORDER).corner_radius(6).inner_margin(8);
    // At the bottom, it clears the editor's status line.
    let inset = vec2(MARGIN, if place == Align2::CENTER_BOTTOM { 3.0 * MARGIN } else { MARGIN });
    let area = Area::new(Id::unique(name)).anchor(place, place.to_sign() * -inset).fade_in(false);
    area.show(context, |ui| plate.show(ui, add).inner).inner
}

/// Text on a dark strip, standing on `foot`, so that it reads over anything. It gives the strip.
pub fn tag(painter: &Painter, foot: Pos2, text: String, size: f32, color: Color32) -> Rect {
    let text = painter.layout_no_wrap(text, FontId::proportional(size), color);
    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, text.size());
    let strip = rect.expand2(vec2(0.3 * size, 0.05 * size));
    painter.rect_filled(strip, 0.3 * size, Color32::from_black_alpha(150));
    painter.galley(rect.min, text, color);
    strip
}
