//! All that can be painted, in pictures, with a search.

use egui::{
    Align2, Color32, FontId, Key, Panel, Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, StrokeKind,
    TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::ghost::surface_color;
use super::pictures::{self, Pictures};
use crate::art::{MATERIALS, Stance};
use crate::editor::{Editor, Kit, Paint, Piece, Shaping, Use};
use crate::iso::Facing;
use crate::map::file::Tile;
use crate::map::{KindId, Material, Surface};
use crate::ui::survey::{DEEPS, SHALLOWS, color_of};
use crate::ui::theme::{FAINT, GOLD, INK};

const CELL: Vec2 = vec2(62.0, 72.0);

/// In the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Ground,
    Height,
    Wallpaper,
    Openings,
    Floors,
    Roofs,
    Scenery,
    Trinkets,
    Lights,
    Plants,
    Creatures,
    Walking,
}

impl Group {
    fn title(self) -> &'static str {
        match self {
            Self::Ground => "Ground",
            Self::Height => "Height",
            Self::Wallpaper => "Wallpaper",
            Self::Openings => "Doors, windows and fences",
            Self::Floors => "Floors",
            Self::Roofs => "Stairs and roofs",
            Self::Scenery => "Furniture and scenery",
            Self::Trinkets => "Small things",
            Self::Lights => "Lights",
            Self::Plants => "Plants",
            Self::Creatures => "Creatures",
            Self::Walking => "Walking",
        }
    }
}

pub struct Palette {
    /// In the order of their groups.
    entries: Vec<Entry>,
    search: String,
    wants_focus: bool,
}

struct Entry {
    group: Group,
    name: String,
    paint: Paint,
}

impl Palette {
    pub fn new(kit: &Kit) -> Self {
        let materials = Material::ALL.into_iter().filter(|&material| material != Material::Bed);
        let mut entries: Vec<_> = materials
            .map(|material| (Group::Ground, MATERIALS[material as usize], Paint::Ground(material)))
            .collect();
        entries.extend([
            (Group::Ground, "shallow water", Paint::Water(Tile::SHALLOW)),
            (Group::Ground, "deep water", Paint::Water(Tile::DEEP)),
            (Group::Ground, "spawn point", Paint::Spawn),
            (Group::Height, "raise", Paint::Height(Shaping::Raise)),
            (Group::Height, "lower", Paint::Height(Shaping::Lower)),
            (Group::Height, "flatten", Paint::Height(Shaping::Flatten)),
            (Group::Height, "ramp", Paint::Height(Shaping::Ramp)),
            (Group::Openings, "window", Paint::Opening(Piece::Window)),
            (Group::Openings, "doorway", Paint::Opening(Piece::Doorway)),
            (Group::Openings, "solid wall", Paint::Opening(Piece::Wall)),
            (Group::Walking, "automatic", Paint::Surface(None)),
            (Group::Walking, "plain", Paint::Surface(Some(Surface::Plain))),
            (Group::Walking, "road", Paint::Surface(Some(Surface::Road))),
            (Group::Walking, "slow", Paint::Surface(Some(Surface::Marsh))),
            (Group::Walking, "slippery", Paint::Surface(Some(Surface::Ice))),
            (Group::Walking, "blocked", Paint::Surface(Some(Surface::Blocked))),
        ]);
        entries.extend(
            kit.styles
                .iter()
                .enumerate()
                .map(|(style, name)| (Group::Wallpaper, name.as_str(), Paint::Wallpaper(style))),
        );
        entries.extend(
            kit.kinds
                .iter()
                .filter_map(|(id, kind)| Some((group_of(kit, id)?, kind.name.as_str(), Paint::Thing(id)))),
        );
        entries.sort_by_key(|&(group, _, paint)| {
            (group, if let Paint::Thing(kind) = paint { kit.kinds[kind].name.as_str() } else { "" })
        });
        let entries = entries.into_iter().map(|(group, name, paint)| Entry {
            group,
            name: name.replace('_', " "),
            paint,
        });
        Self { entries: entries.collect(), search: String::new(), wants_focus: false }
    }

    pub fn focus_search(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
        let width = if ui.available_width() > 900.0 { 4.0 } else { 2.0 } * CELL.x + 30.0;
        Panel::left("palette").default_size(width).min_size(CELL.x + 30.0).show(ui, |ui| {
            ui.add_space(4.0);
            let field = ui.add(
                TextEdit::singleline(&mut self.search).hint_text("Search (F)").desired_width(f32::INFINITY),
            );
            // After the field has had its turn, or the key that asked for it would be typed there.
            if std::mem::take(&mut self.wants_focus) {
                self.search.clear();
                field.request_focus();
                ui.ctx().request_repaint();
            }
            let search = self.search.to_lowercase().replace('_', " ");
            let found = self.find(&search);
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                let rank = |name: &str| {
                    (
                        crate::art::family(&name.replace(' ', "_")).replace('_', " ") != search.trim(),
                        !name.starts_with(search.trim()),
                    )
                };
                let best = found.iter().min_by_key(|entry| rank(&entry.name));
                best.into_iter().for_each(|entry| editor.take_paint(entry.paint));
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if found.is_empty() {
                    ui.label(RichText::new("Nothing has that name.").color(FAINT));
                }
                for group in found.chunk_by(|a, b| a.group == b.group) {
                    ui.label(RichText::new(group[0].group.title()).color(INK));
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = Vec2::ZERO;
                        group.iter().for_each(|entry| entry.show(ui, editor, pictures));
                    });
                }
            });
        });
    }

    /// Those that have every word in their name, or in the first word of their group's.
    fn find(&self, search: &str) -> Vec<&Entry> {
        let has_every_word = |entry: &&Entry| {
            let text =
                format!("{} {}", entry.name, entry.group.title().split(' ').next().unwrap_or_default())
                    .to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        self.entries.iter().filter(has_every_word).collect()
    }
}

impl Entry {
    fn show(&self, ui: &mut Ui, editor: &mut Editor, pictures: &mut Pictures) {
        let (cell, response) = ui.allocate_exact_size(CELL, Sense::CLICK);
        let is_held = editor.hand.paint == self.paint;
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_held, &self.name));
        if ui.is_rect_visible(cell) {
            let painter = ui.painter_at(cell);
            painter.rect_filled(
                cell.shrink(1.0),
                4,
                Color32::from_gray(if response.hovered() { 72 } else { 46 }),
            );
            self.picture(
                &painter,
                Rect::from_min_max(cell.min + vec2(4.0, 4.0), cell.max - vec2(4.0, 16.0)),
                &editor.kit,
                pictures,
            );
            let size = (1.9 * CELL.x / self.name.len() as f32).clamp(7.5, 11.0);
            painter.text(
                cell.center_bottom() - vec2(0.0, 2.0),
                Align2::CENTER_BOTTOM,
                &self.name,
                FontId::proportional(size),
                INK,
            );
            if is_held {
                painter.rect_stroke(cell.shrink(1.0), 4, Stroke::new(2.0, GOLD), StrokeKind::Inside);
            }
        }
        if response.on_hover_text(&self.name).clicked() {
            editor.take_paint(self.paint);
        }
    }

    fn picture(&self, painter: &egui::Painter, area: Rect, kit: &Kit, pictures: &mut Pictures) {
        let point = |x: f32, y: f32| area.center() + vec2(x, y) * area.size() / 2.0;
        let diamond = |y: f32, color: Color32| {
            let corners = vec![point(0.0, y - 0.5), point(1.0, y), point(0.0, y + 0.5), point(-1.0, y)];
            painter.add(Shape::convex_polygon(
                corners,
                color,
                Stroke::new(1.0, Color32::from_black_alpha(120)),
            ));
        };
        let (grass, arrow) = (Color32::from_rgb(104, 150, 70), Stroke::new(2.5, GOLD));
        let kind = match self.paint {
            Paint::Thing(kind) => Some(kind),
            Paint::Wallpaper(style) => kit.face(style, Piece::Wall, 0),
            Paint::Opening(piece) => (0..kit.styles.len()).rev().find_map(|style| kit.face(style, piece, 0)),
            Paint::Spawn => kit.kinds.find("player"),
            Paint::Ground(material) => {
                let texture = pictures.material(painter.ctx(), kit, material);
                painter.image(
                    texture,
                    area,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(0.5, 0.5)),
                    Color32::WHITE,
                );
                return;
            }
            Paint::Water(Tile::DEEP) => return diamond(0.0, color_of(DEEPS)),
            Paint::Water(_) => return diamond(0.0, color_of(SHALLOWS)),
            Paint::Surface(surface) => {
                return diamond(
                    0.0,
                    surface.map_or(Color32::GRAY, |surface| surface_color(surface).unwrap_or(grass)),
                );
            }
            Paint::Height(shaping) => {
                diamond(0.4, grass);
                let [from, to] = match shaping {
                    Shaping::Raise => [point(0.0, 0.4), point(0.0, -0.9)],
                    Shaping::Lower => [point(0.0, -0.9), point(0.0, 0.4)],
                    Shaping::Flatten => [point(-0.7, -0.4), point(0.7, -0.4)],
                    Shaping::Ramp => [point(-0.6, 0.4), point(0.6, -0.6)],
                };
                return painter.arrow(from, to - from, arrow);
            }
        };
        if let Some(kind) = kind {
            let facing = Facing::default();
            let extent = pictures::extent(kit, kind, facing);
            let scale = (area.size() / extent.size()).min_elem().min(1.5);
            pictures.paint(
                painter,
                kit,
                (kind, facing),
                area.center() - extent.center().to_vec2() * scale,
                scale,
                Color32::WHITE,
            );
        }
    }
}

fn group_of(kit: &Kit, kind: KindId) -> Option<Group> {
    let look = kit.look(kind);
    Some(match kit.use_of(kind) {
        Use::Face(..) | Use::Unplaced => return None,
        Use::Door | Use::Fence => Group::Openings,
        Use::Paving | Use::Slab => Group::Floors,
        Use::Stairs | Use::Roof => Group::Roofs,
        Use::Creature => Group::Creatures,
        Use::Scenery if look.stance == Stance::Flat => Group::Floors,
        Use::Scenery | Use::Trinket if !look.lights.is_empty() && look.footprint.radius() < 1.0 => {
            Group::Lights
        }
        Use::Trinket => Group::Trinkets,
        Use::Scenery if look.sway > 0.0 => Group::Plants,
        Use::Scenery => Group::Scenery,
    })
}
