//! What is drawn over the map: the grid near the pointer, the selection, and the ghost of the next edit.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Ui, pos2};
use glam::{DVec2, IVec2};

use super::canvas::picture_size;
use super::pictures::Pictures;
use crate::editor::{Aim, Editor, Paint, Tool};
use crate::iso::{Facing, MapPos, Rect};
use crate::map::Surface;
use crate::map::file::Thing;
use crate::ui::theme::{GOLD, tag};
use crate::view::Viewport;

/// The grid fades out over this many tiles from the pointer.
const GRID_REACH: i32 = 6;
/// How far from the middle of the view tiles show what they are like to walk on.
const SURFACE_REACH: i32 = 40;
/// An outline follows the ground in at most this many steps a side.
const MOST_STEPS: i32 = 64;

struct Pen<'a> {
    painter: &'a Painter,
    editor: &'a Editor,
    viewport: Viewport,
}

pub fn show(ui: &Ui, editor: &Editor, aim: Option<Aim>, pictures: &mut Pictures) {
    let viewport = Viewport::new(editor.view(picture_size(ui)).camera, editor.world.map().projection);
    let (pen, document, lift) =
        (Pen { painter: ui.painter(), editor, viewport }, editor.document(), editor.hand.working_lift());
    pen.outline(document.bounds(), 0.0, Stroke::new(1.0, Color32::from_white_alpha(110)));
    if matches!(editor.hand.paint, Paint::Surface(_)) && editor.hand.tool.paints() {
        pen.surfaces();
    }
    if let Some(player) = editor.kit.kinds.find("player") {
        let spawn = Thing::new(player, document.start).lifted(document.start_lift).turned_to(Facing::new(1));
        pen.things(vec![spawn], Color32::from_white_alpha(130), pictures);
        tag(pen.painter, pen.point(document.start.0, document.start_lift + 1.9), "spawn".into(), 11.0, GOLD);
    }
    editor.selection().into_iter().for_each(|tiles| pen.outline(tiles, lift, Stroke::new(2.0, GOLD)));

    let Some(aim) = aim else { return };
    pen.grid(aim.tile(), lift);
    if lift > 0.0 {
        pen.plumb(aim.tile(), lift);
    }
    let ghost = editor.ghost(aim);
    let color = if editor.hand.tool == Tool::Erase { Color32::LIGHT_RED } else { Color32::WHITE };
    ghost.tiles.iter().for_each(|&tiles| pen.outline(tiles, lift, Stroke::new(1.5, color)));
    if ghost.added.is_empty() {
        pen.things(ghost.removed, Color32::from_rgba_unmultiplied(255, 60, 60, 190), pictures);
    }
    pen.things(ghost.added, Color32::from_white_alpha(170), pictures);
    if let [tiles] = ghost.tiles[..]
        && editor.is_mid_gesture()
        && tiles.area() > 1
    {
        tag(
            pen.painter,
            pen.point(aim.at.0, lift + 1.0),
            format!("{} x {}", tiles.size().x, tiles.size().y),
            13.0,
            GOLD,
        );
    }
}

pub fn surface_color(surface: Surface) -> Option<Color32> {
    match surface {
        Surface::Plain => None,
        Surface::Road => Some(Color32::from_rgb(240, 200, 90)),
        Surface::Marsh => Some(Color32::from_rgb(150, 100, 200)),
        Surface::Ice => Some(Color32::from_rgb(150, 230, 255)),
        Surface::Blocked => Some(Color32::from_rgb(230, 60, 60)),
    }
}

impl Pen<'_> {
    /// Where a point that is `lift` above the ground shows.
    fn point(&self, at: DVec2, lift: f32) -> Pos2 {
        let z = self.editor.document().ground_z(MapPos(at)) + lift;
        let pixel =
            self.viewport.screen_from_map(MapPos(at), z).0.as_vec2() / self.painter.pixels_per_point();
        pos2(pixel.x, pixel.y)
    }

    /// Points around some tiles, just inside them so that each has its own tile's height.
    fn around(&self, tiles: Rect, lift: f32) -> Vec<Pos2> {
        let (min, max) = (tiles.min.as_dvec2() + 0.01, tiles.max.as_dvec2() - 0.01);
        let (corners, steps) = (
            [min, min.with_x(max.x), max, min.with_y(max.y), min],
            tiles.size().max_element().clamp(1, MOST_STEPS),
        );
        let side = |&[from, to]: &[DVec2; 2]| {
            (0..steps).map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)))
        };
        corners.array_windows().flat_map(side).map(|at| self.point(at, lift)).collect()
    }

    fn outline(&self, tiles: Rect, lift: f32, stroke: Stroke) {
        if !tiles.is_empty() {
            self.painter.add(Shape::closed_line(self.around(tiles, lift), stroke));
        }
    }

    fn grid(&self, middle: IVec2, lift: f32) {
        let near = Rect::of_point(middle).grown(GRID_REACH).intersection(self.editor.document().bounds());
        for tile in near.points().filter(|_| self.viewport.camera.zoom > 0.2) {
            let nearness = 1.0 - (tile - middle).as_vec2().length() / GRID_REACH as f32;
            let stroke = Stroke::new(1.0, Color32::from_white_alpha((45.0 * nearness) as u8));
            self.outline(Rect::of_point(tile), lift, stroke);
        }
    }

    /// Shows what a tile upstairs is over.
    fn plumb(&self, tile: IVec2, lift: f32) {
        let (stroke, middle) = (Stroke::new(1.0, Color32::from_black_alpha(170)), MapPos::center_of(tile).0);
        self.outline(Rect::of_point(tile), 0.0, stroke);
        self.painter.extend(Shape::dashed_line(
            &[self.point(middle, 0.0), self.point(middle, lift)],
            stroke,
            4.0,
            3.0,
        ));
    }

    fn surfaces(&self) {
        let near = Rect::of_point(self.viewport.camera.center.tile()).grown(SURFACE_REACH);
        for tile in near.intersection(self.editor.document().bounds()).points() {
            if let Some(color) = self.editor.world.surface(MapPos::center_of(tile)).and_then(surface_color) {
                let corners = self.around(Rect::of_point(tile), 0.0);
                self.painter.add(Shape::convex_polygon(corners, color.gamma_multiply(0.4), Stroke::NONE));
            }
        }
    }

    fn things(&self, mut things: Vec<Thing>, tint: Color32, pictures: &mut Pictures) {
        let (kit, camera) = (&self.editor.kit, self.viewport.camera);
        let depth = |thing: &Thing| self.viewport.diagonals(thing.at.as_vec2()).y as i32;
        things.sort_by_key(|thing| {
            (
                thing.lift,
                kit.look(thing.kind).height > 0.3 || !kit.kinds[thing.kind].parts.is_empty(),
                depth(thing),
            )
        });
        for thing in things {
            let (foot, scale) = (
                self.point(thing.position().0, thing.height()),
                camera.zoom as f32 / self.painter.pixels_per_point(),
            );
            pictures.paint(
                self.painter,
                kit,
                (thing.kind, thing.facing.turned(camera.rotation)),
                foot,
                scale,
                tint,
            );
        }
    }
}
