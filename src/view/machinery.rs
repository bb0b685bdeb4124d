//! Views of how the engine works, as lines over the picture.

use glam::{IVec2, Vec2};

use super::instance_builder::InstanceBuilder;
use super::scene::Scene;
use super::{GroundFrame, Line, Patch};
use crate::art::Footprint;
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::Groups;
use crate::world::{Mood, Object, Region};

/// A far zoom can show more than would make a readable picture.
const MOST_LINES: usize = 400_000;

/// The inset of the wrapped texture is this share of the screen's width. `machinery.wgsl` agrees.
const INSET_SHARE: f32 = 0.36;

/// How near the cursor, or else the middle, a calm creature must be for its vision to show, in tiles.
const CALM_VISION_SHOWN: f32 = 2.0;

type Color = [u8; 4];
const WHITE: Color = [255, 255, 255, 255];
const FAINT: Color = [255, 255, 255, 70];
const RED: Color = [255, 60, 60, 255];
const YELLOW: Color = [255, 225, 40, 255];
const GREEN: Color = [70, 255, 120, 255];
const BLUE: Color = [60, 200, 255, 255];
const PINK: Color = [255, 90, 255, 255];

/// One part of the engine, made visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Machinery {
    /// The four quads, the wrapped texture, and in red the strips just painted
    Quads,
    /// The tiles
    Grid,
    /// Regions and their depth lists: red is out of place, and pink is being repaired
    Lists,
    /// Each object's solid and origin
    Footprints,
    /// Collision and vision circles, and what each creature chases (red) or flees (blue)
    Circles,
    /// The depth buffer, in bands of four tiles
    Depth,
    /// The sprites' normals
    Normals,
    /// How many live sprites' quads cover each pixel: blue, then pink, then white
    Overdraw,
}

struct Pen<'a> {
    scene: Scene<'a>,
    lines: &'a mut Vec<Line>,
}

pub(super) fn gather(scene: Scene, in_view: &[RegionCoord], ground: &GroundFrame, lines: &mut Vec<Line>) {
    lines.clear();
    let mut pen = Pen { scene, lines };
    let regions = in_view.iter().filter_map(|&coord| scene.world.regions.get(coord));
    match scene.view.machinery {
        Some(Machinery::Quads) => pen.quads(ground),
        Some(Machinery::Grid) => pen.grid(),
        Some(Machinery::Lists) => regions.for_each(|region| pen.list(region)),
        Some(Machinery::Footprints) => {
            regions.flat_map(|region| shown(scene, region)).for_each(|object| pen.footprint(object))
        }
        Some(Machinery::Circles) => {
            regions.flat_map(|region| shown(scene, region)).for_each(|object| pen.circles(object))
        }
        Some(Machinery::Depth | Machinery::Normals | Machinery::Overdraw) | None => {}
    }
}

/// A region's objects that are drawn, where they are drawn.
fn shown<'a>(scene: Scene<'a>, region: &'a Region) -> impl Iterator<Item = Object> + 'a {
    let builder = InstanceBuilder::live(scene, region);
    (0..region.objects().len()).filter_map(move |slot| {
        builder.build(slot)?;
        Some(Object {
            position: region.coord.at(builder.position(slot)),
            ..scene.world.get(region.objects()[slot])?
        })
    })
}

impl Pen<'_> {
    fn quads(&mut self, ground: &GroundFrame) {
        let viewport = self.scene.viewport;
        let (screen, texture) = (viewport.camera.size.as_vec2(), ground.texture_size.as_vec2());
        let inset_scale = INSET_SHARE * screen.x / texture.x;
        let in_inset = |texel: Vec2| screen - (texture - texel) * inset_scale;
        let px_per_texel = (viewport.camera.zoom / ground.scale.zoom()) as f32;
        for (quad, color) in ground
            .quads
            .iter()
            .zip([YELLOW, GREEN, BLUE, PINK])
            .filter(|(quad, _)| quad.size.min_element() > 0.0)
        {
            let [min, max] = [quad.corner + 2.0, quad.corner + quad.size - 2.0];
            self.outline(
                corners(min, max).map(|px| viewport.screen_from_flat(px.as_dvec2()).0.as_vec2()),
                color,
                3.0,
            );
            self.outline(
                corners(in_inset(quad.texel), in_inset(quad.texel + quad.size / px_per_texel)),
                color,
                2.0,
            );
        }
        for Patch { corner, size, canvas, .. } in &ground.strips {
            self.outline(corners(in_inset(corner.as_vec2()), in_inset((corner + size).as_vec2())), RED, 1.5);
            let first_px = ((canvas.as_dvec2() - viewport.canvas_from_flat(Default::default()).0)
                * viewport.camera.zoom)
                .as_vec2();
            self.outline(
                corners(first_px, first_px + size.as_vec2() * px_per_texel)
                    .map(|px| viewport.screen_from_flat(px.as_dvec2()).0.as_vec2()),
                RED,
                1.5,
            );
        }
    }

    fn grid(&mut self) {
        let Scene { world, viewport, .. } = self.scene;
        // Far out, a line for each few tiles.
        let step = 1 << viewport.level().saturating_sub(1);
        let area = viewport.area_that_draws_on(viewport.canvas_rect(), world);
        let tiles = viewport.tiles_around(area).intersection(world.map.bounds.tiles());
        let tiles =
            Rect { min: tiles.min - tiles.min.rem_euclid(IVec2::splat(step)), max: tiles.max + step - 1 };
        for block in tiles.blocks(step).filter(|block| viewport.rect_around(*block).overlaps(area)) {
            let [first, along_x, _, along_y] = corners(Vec2::splat(0.01), Vec2::splat(step as f32 - 0.01))
                .map(|offset| {
                    let corner = MapPos(block.min.as_dvec2()).offset(offset);
                    self.pixel(corner, world.drawn_ground_z(corner))
                });
            self.line(first, along_x, [255, 255, 255, 130], 1.0);
            self.line(first, along_y, [255, 255, 255, 130], 1.0);
        }
    }

    fn list(&mut self, region: &Region) {
        self.outline(
            corners(Vec2::ZERO, Vec2::splat(REGION_TILES as f32))
                .map(|corner| self.pixel(region.coord.at(corner), 0.0)),
            YELLOW,
            3.0,
        );
        let builder = InstanceBuilder::live(self.scene, region);
        let depth = |slot: usize| self.scene.viewport.diagonals(region.position[slot]).y;
        let (list, mut before, mut last_drawn) = (region.depth_list(), None, None);
        let mut marks = Vec::new();
        for slot in list.walk() {
            let is_out_of_place = before.replace(slot).is_some_and(|before| depth(slot) > depth(before));
            if builder.build(slot).is_some() {
                marks.push((slot, last_drawn.replace(slot), is_out_of_place));
            }
        }
        // The links of a long list would hide the picture.
        let link = [255, 255, 255, (4000 / marks.len().max(1)).clamp(10, 160) as u8];
        for (slot, linked_from, is_out_of_place) in marks {
            let [from, at] = [linked_from.unwrap_or(slot), slot]
                .map(|slot| self.pixel(region.coord.at(builder.position(slot)), region.traits[slot].z));
            self.line(from, at, link, 1.0);
            self.dot(at, if is_out_of_place { RED } else { GREEN }, 4.0);
        }
        if let Some(slot) = list.being_repaired() {
            self.dot(self.pixel(region.coord.at(builder.position(slot)), region.traits[slot].z), PINK, 14.0);
        }
    }

    fn footprint(&mut self, object: Object) {
        let map = &self.scene.world.map;
        let look = &map.art[map.kinds[object.kind].look];
        for (z, color) in [(object.z + look.height, FAINT), (object.z, GREEN)] {
            match look.footprint.turned(object.facing.side()) {
                Footprint::Circle(radius) => self.circle(object.position, z, radius, color),
                Footprint::Box(size) => self.outline(
                    corners(size / -2.0, size / 2.0)
                        .map(|corner| self.pixel(object.position.offset(corner), z)),
                    color,
                    1.0,
                ),
            }
        }
        self.dot(self.pixel(object.position, object.z), YELLOW, 3.0);
    }

    fn circles(&mut self, object: Object) {
        let world = self.scene.world;
        let kind = &world.map.kinds[object.kind];
        let Some(body) = kind.body.filter(|_| kind.moves()) else { return };
        self.circle(object.position, object.z, body.radius(), GREEN);
        let at = self.pixel(object.position, object.z);
        self.line(at, self.pixel(object.position.offset(object.velocity / 2.0), object.z), WHITE, 1.0);
        let Some(species) = kind.species() else { return };
        let (after, color) = match object.mood {
            Mood::Chasing => (species.chases, RED),
            Mood::Fleeing => (species.flees, BLUE),
            _ => (Groups::NONE, [255, 255, 255, 170]),
        };
        let Scene { view, viewport, .. } = self.scene;
        let attention =
            view.cursor.map_or(view.camera.center, |cursor| viewport.map_at_height(cursor, object.z));
        // In a crowd, every calm creature's circle would make only a tangle.
        if after != Groups::NONE || attention.to(object.position).length() < CALM_VISION_SHOWN {
            self.circle(object.position, object.z, species.vision, color);
        }
        if after != Groups::NONE {
            let seen =
                world.objects_near(object.position, f64::from(species.vision) + 1.0).map(|(_, other)| other);
            let others = seen.filter(|other| world.map.kinds[other.kind].groups.meets(after));
            if let Some(nearest) =
                others.min_by_key(|other| (object.position.to(other.position).length() * 1e3) as u32)
            {
                self.line(at, self.pixel(nearest.position, nearest.z), color, 2.5);
            }
        }
    }

    fn pixel(&self, point: MapPos, z: f32) -> Vec2 {
        self.scene.viewport.screen_from_map(point, z).0.as_vec2()
    }

    fn circle(&mut self, center: MapPos, z: f32, radius: f32, color: Color) {
        let sides = ((radius * self.scene.viewport.camera.zoom as f32).sqrt() * 20.0).clamp(4.0, 48.0) as u32;
        for side in 0..sides {
            let point = |corner: u32| {
                center.offset(Vec2::from_angle(std::f32::consts::TAU * corner as f32 / sides as f32) * radius)
            };
            self.line(self.pixel(point(side), z), self.pixel(point(side + 1), z), color, 1.0);
        }
    }

    fn outline(&mut self, corners: [Vec2; 4], color: Color, width: f32) {
        (0..4).for_each(|side| self.line(corners[side], corners[(side + 1) % 4], color, width));
    }

    fn dot(&mut self, at: Vec2, color: Color, width: f32) {
        self.line(at, at, color, width);
    }

    fn line(&mut self, start: Vec2, end: Vec2, color: Color, width: f32) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(Line { start, end, color, width });
        }
    }
}

/// Clockwise from `min`.
fn corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}
