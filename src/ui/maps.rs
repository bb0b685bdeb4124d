//! The minimap and the world map.

use egui::{
    Align2, Area, Color32, Context, Id, Painter, Rect, RichText, Sense, Stroke, StrokeKind, Vec2, vec2,
};

use super::chart::{Chart, Lens};
use super::survey::{DEEPS, color_of};
use super::theme::{self, BORDER, GOLD, INK, MARGIN, tag};
use super::{Command, Status};
use crate::iso::MapPos;
use crate::play::Explorer;

const MINIMAP_SIDE: f32 = 168.0;
const MINIMAP_SCALE: f64 = 1.25;
const LARGEST_SCALE: f64 = 6.0;

/// Villages are named only from this scale up.
const SCALE_FOR_VILLAGES: f64 = 0.2;

/// Shows the minimap, with the place and the time under it, and says whether it was clicked.
pub fn minimap(context: &Context, chart: &mut Chart, status: &Status) -> bool {
    let explorer = status.explorer;
    theme::panel(context, "minimap", Align2::RIGHT_TOP, |ui| {
        let side = MINIMAP_SIDE.min(context.content_rect().size().min_elem() / 4.0);
        let (response, painter) = ui.allocate_painter(Vec2::splat(side), Sense::click());
        let center = explorer.rig.target.position;
        let lens = Lens {
            area: response.rect,
            center,
            rotation: explorer.rig.rotation,
            scale: MINIMAP_SCALE.max(fitting(explorer, side)),
        };
        let settlements = chart.paint(&painter, lens);
        marks(&painter, lens, explorer);

        let settlement = settlements
            .into_iter()
            .find(|settlement| center.to(settlement.center).length() < settlement.radius);
        let biome = || explorer.generator.as_ref().map(|generator| generator.biome(center).name().to_owned());
        let place = settlement.map(|settlement| settlement.name).or_else(biome).unwrap_or_default();
        let minutes = (explorer.hour * 60.0) as u32;
        ui.label(RichText::new(format!("{:02}:{:02}  {place}", minutes / 60, minutes % 60)).color(INK));
        response.clicked()
    })
}

/// The whole window as a chart, which can be dragged, zoomed, and clicked to travel.
pub struct WorldMap {
    /// `None` for the player, or for the middle of a map that fits.
    center: Option<MapPos>,
    /// `None` for all of a finite map.
    scale: Option<f64>,
}

impl WorldMap {
    pub fn new(explorer: &Explorer) -> Self {
        Self { center: None, scale: explorer.generator.as_ref().map(|_| 0.5) }
    }

    pub fn center_on_player(&mut self) {
        self.center = None;
    }

    pub fn show(&mut self, context: &Context, chart: &mut Chart, status: &Status) -> Option<Command> {
        let (explorer, area) = (status.explorer, context.content_rect().shrink(MARGIN));
        let shown =
            Area::new(Id::unique("world map")).fixed_pos(area.min).fade_in(false).show(context, |ui| {
                let (response, painter) =
                    ui.allocate_painter(area.size().max(Vec2::ZERO), Sense::click_and_drag());
                // Farther out, the generated world is mere noise, and any other would need too many sheets.
                let least_scale = if explorer.generator.is_some() { 1.0 / 32.0 } else { 0.4 };
                let whole = fitting(explorer, area.size().min_elem());
                let (scale, fits) = (
                    self.scale.unwrap_or(whole.max(least_scale)),
                    self.scale.is_none() && whole >= least_scale,
                );
                let center = self.center.unwrap_or(if fits {
                    explorer.world.map().bounds.center()
                } else {
                    explorer.player().position
                });
                let mut lens = Lens { area, center, rotation: explorer.rig.rotation, scale };
                let pivot = response.hover_pos().unwrap_or(area.center());
                let held = lens.map_from_screen(pivot - response.drag_delta());
                lens.scale =
                    (lens.scale * ui.input(zoom_factor)).clamp(least_scale, LARGEST_SCALE.max(whole));
                let tiles = explorer.world.map().bounds.tiles();
                lens.center = MapPos(
                    (center.0 + held.0 - lens.map_from_screen(pivot).0)
                        .clamp(tiles.min.as_dvec2(), tiles.max.as_dvec2()),
                );
                (self.center, self.scale) = (Some(lens.center), Some(lens.scale));

                let sea = color_of(DEEPS);
                painter.rect_filled(area, 0, if explorer.generator.is_some() { sea } else { theme::PANEL });
                for settlement in chart.paint(&painter, lens) {
                    let (at, size) = (
                        lens.screen_from_map(settlement.center),
                        if settlement.is_town { 15.0 } else { 11.0 },
                    );
                    painter.rect(
                        Rect::from_center_size(at, Vec2::splat(0.5 * size)),
                        1,
                        INK,
                        Stroke::new(1.0, Color32::BLACK),
                        StrokeKind::Outside,
                    );
                    if settlement.is_town || lens.scale > SCALE_FOR_VILLAGES {
                        tag(&painter, at - vec2(0.0, 8.0), settlement.name, size, INK);
                    }
                }
                marks(&painter, lens, explorer);
                let pointed_at = explorer
                    .discoveries
                    .iter()
                    .find(|found| lens.screen_from_map(found.position()).distance(pivot) < 10.0);
                if let Some(found) = pointed_at {
                    tag(&painter, pivot - vec2(0.0, 10.0), found.what.clone(), 14.0, GOLD);
                }
                let hint = format!(
                    "Click to travel, drag to move, scroll to zoom.  Secrets found: {}",
                    explorer.discoveries.len()
                );
                tag(&painter, area.center_top() + vec2(0.0, 28.0), hint, 14.0, INK);
                painter.rect_stroke(area, 0, BORDER, StrokeKind::Inside);
                response.clicked().then(|| Command::Travel(lens.map_from_screen(pivot)))
            });
        shown.inner
    }
}

/// The scale at which the whole map is `points` across.
fn fitting(explorer: &Explorer, points: f32) -> f64 {
    f64::from(points) / f64::from(explorer.world.map().bounds.tiles().size().element_sum().max(1))
}

/// Discoveries, and the player.
fn marks(painter: &Painter, lens: Lens, explorer: &Explorer) {
    for found in &explorer.discoveries {
        let at = lens.screen_from_map(found.position());
        let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * 6.0);
        painter.add(egui::Shape::convex_polygon(diamond.into(), GOLD, Stroke::new(1.5, Color32::BLACK)));
    }
    let player = lens.screen_from_map(explorer.player().position);
    painter.circle(player, 3.5, Color32::from_rgb(235, 50, 50), Stroke::new(1.5, Color32::WHITE));
}

/// How much a frame's scrolling and pinching enlarge the world map. A pinch may be NaN.
fn zoom_factor(input: &egui::InputState) -> f64 {
    let factor = f64::from((input.smooth_scroll_delta.y / 160.0).exp2() * input.zoom_delta());
    if factor.is_finite() { factor } else { 1.0 }
}
