//! A camera laid on the canvas: the way between the map and the screen.

use glam::{DVec2, IVec2, Mat2, Vec2};

use super::{Camera, Scale};
use crate::iso::{CanvasPos, MapPos, Projection, REGION_TILES, Rect, RegionCoord, ScreenPos};
use crate::map::Bounds;
use crate::world::World;

/// In perspective, the top of the screen is drawn smaller than the middle by this share.
const TILT: f64 = 0.12;

/// A camera snapped to whole screen pixels, so that a pan shifts the picture and never resamples it.
///
/// Everything is laid out on a flat screen. Perspective is one transform of the result.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The camera, with its zoom rounded to a [`Scale`].
    pub camera: Camera,
    /// The shape of the map's tiles.
    pub projection: Projection,
    /// The screen's top-left corner on the zoomed canvas.
    corner: DVec2,
    scale: Scale,
}

impl Viewport {
    /// Light is worked out once for each square of this many screen pixels.
    pub const LIGHT_TEXEL_PX: i32 = 8;

    /// Lays a camera on a map's canvas.
    pub fn new(camera: Camera, projection: Projection) -> Self {
        let scale = Scale::of_zoom(camera.zoom);
        let camera = Camera { zoom: scale.zoom(), ..camera };
        let mut viewport = Self { camera, projection, corner: DVec2::ZERO, scale };
        let middle = (viewport.canvas_from_map(camera.center).0 * camera.zoom + 0.5).floor();
        viewport.corner = middle - (camera.size / 2).as_dvec2();
        viewport
    }

    /// How many art pixels a flat pixel spans.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The screen's top-left corner on the zoomed canvas: a whole number of pixels.
    pub fn corner(&self) -> DVec2 {
        self.corner
    }

    /// The mip level nearest to the zoom. Its texels are 2^level pixels of the art.
    pub fn level(&self) -> u32 {
        self.scale.level()
    }

    /// Whether the art's texels line up with pixels, so that nothing needs filtering.
    pub fn is_pixel_aligned(&self) -> bool {
        self.scale.is_pixel_aligned() && !self.camera.perspective
    }

    /// Where a point on the ground lies on the canvas.
    pub fn canvas_from_map(&self, point: MapPos) -> CanvasPos {
        self.projection.canvas_from_view(self.camera.rotation.view_from_map(point))
    }

    /// The point on the ground that lies here on the canvas.
    pub fn map_from_canvas(&self, pixel: CanvasPos) -> MapPos {
        self.camera.rotation.map_from_view(self.projection.view_from_canvas(pixel))
    }

    /// The perspective's strength; 0 without it.
    pub fn tilt(&self) -> f64 {
        if self.camera.perspective { TILT } else { 0.0 }
    }

    /// The part of the flat screen that shows: in perspective, more than the window.
    pub fn flat_rect(&self) -> Rect {
        let margin =
            (self.camera.size.as_dvec2() / 2.0 * self.tilt() / (1.0 - self.tilt())).ceil().as_ivec2();
        Rect { min: -margin, max: self.camera.size.as_ivec2() + margin }
    }

    /// The part of the flat screen whose light matters, since tall things stand below the window.
    /// It keeps to a grid on the canvas, so that light does not swim in a pan.
    pub fn lit_rect(&self) -> Rect {
        let (flat, texel) = (self.flat_rect(), IVec2::splat(Self::LIGHT_TEXEL_PX));
        let size = (flat.size() * IVec2::new(2, 3) / 2 / texel + 3) * texel;
        Rect::sized(flat.min - texel - (self.corner.as_ivec2() + flat.min).rem_euclid(texel), size)
    }

    /// The part of the canvas under a point of the flat screen.
    pub fn canvas_from_flat(&self, pixel: DVec2) -> CanvasPos {
        CanvasPos((pixel + self.corner) / self.camera.zoom)
    }

    /// Where a point at height `z` lies on the flat screen.
    pub fn flat_from_map(&self, point: MapPos, z: f32) -> DVec2 {
        let lift = DVec2::Y * f64::from(2.0 * z * self.projection.half_tile().y);
        (self.canvas_from_map(point).0 - lift) * self.camera.zoom - self.corner
    }

    /// The part of the canvas under a point of the screen.
    pub fn canvas_from_screen(&self, pixel: ScreenPos) -> CanvasPos {
        self.canvas_from_flat(self.tilted(pixel.0, -self.tilt()))
    }

    /// Where a point at height `z` is drawn.
    pub fn screen_from_map(&self, point: MapPos, z: f32) -> ScreenPos {
        self.screen_from_flat(self.flat_from_map(point, z))
    }

    /// Where a point of the flat screen is drawn.
    pub fn screen_from_flat(&self, pixel: DVec2) -> ScreenPos {
        ScreenPos(self.tilted(pixel, self.tilt()))
    }

    /// `on_screen` in `common.wgsl`. The opposite tilt undoes it.
    fn tilted(&self, pixel: DVec2, tilt: f64) -> DVec2 {
        let middle = self.camera.size.as_dvec2() / 2.0;
        middle + (pixel - middle) / (1.0 - tilt * (pixel.y - middle.y) / middle.y.max(0.5))
    }

    /// The point at z = 0 that is drawn here.
    pub fn map_from_screen(&self, pixel: ScreenPos) -> MapPos {
        self.map_from_canvas(self.canvas_from_screen(pixel))
    }

    /// The canvas pixel on which the art of something at `point` and `z` is anchored.
    pub fn anchor(&self, point: MapPos, z: f32) -> IVec2 {
        let lift = DVec2::Y * f64::from(2.0 * z * self.projection.half_tile().y);
        (self.canvas_from_map(point).0 - lift + 0.5).floor().as_ivec2()
    }

    /// How many canvas pixels up something at height `z` is drawn.
    pub fn lift_px(&self, z: f32) -> i32 {
        (2.0 * z * self.projection.half_tile().y).round() as i32
    }

    /// The canvas pixels that the screen shows any part of.
    pub fn canvas_rect(&self) -> Rect {
        self.canvas_under(self.flat_rect())
    }

    /// The canvas pixels under a part of the flat screen.
    pub fn canvas_under(&self, flat: Rect) -> Rect {
        let [min, max] = [flat.min, flat.max].map(|pixel| self.canvas_from_flat(pixel.as_dvec2()).0);
        Rect::around(min, max)
    }

    /// An offset on the map as (x - y, x + y) in view space: across the screen, and toward the viewer.
    pub fn diagonals(&self, offset: Vec2) -> Vec2 {
        let turned = self.camera.rotation.turn(offset);
        Vec2::new(turned.x - turned.y, turned.x + turned.y)
    }

    /// [`Self::diagonals`] of a region's own corner, from which its positions count.
    pub fn region_corner(&self, coord: RegionCoord) -> IVec2 {
        self.diagonals(coord.first_tile().as_vec2()).as_ivec2()
    }

    /// [`Self::diagonals`] of a region's middle.
    pub fn region_middle(&self, coord: RegionCoord) -> IVec2 {
        self.diagonals((coord.first_tile() + REGION_TILES / 2).as_vec2()).as_ivec2()
    }

    /// The canvas pixels around a region's diamond.
    pub fn region_rect(&self, coord: RegionCoord) -> Rect {
        self.rect_around(coord.tiles())
    }

    /// The canvas pixels around some tiles at z = 0.
    pub fn rect_around(&self, tiles: Rect) -> Rect {
        let middle = self.canvas_from_map(MapPos((tiles.min + tiles.max).as_dvec2() / 2.0)).0;
        let reach = self.projection.half_tile().as_dvec2() * f64::from(tiles.size().element_sum()) / 2.0;
        Rect::around(middle - reach, middle + reach)
    }

    /// The tiles around a part of the canvas.
    pub fn tiles_around(&self, canvas: Rect) -> Rect {
        let Rect { min, max } = canvas;
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)];
        let tiles = corners.map(|corner| self.map_from_canvas(CanvasPos(corner.as_dvec2())).tile());
        tiles.into_iter().map(Rect::of_point).fold(Rect::default(), Rect::union)
    }

    /// The regions whose ground shows in a part of the canvas, whether the map has them or not.
    pub fn regions_under(&self, canvas: Rect) -> impl Iterator<Item = RegionCoord> {
        self.regions_among(self.tiles_around(canvas), canvas)
    }

    /// Like [`Self::regions_under`], within a map's bounds.
    pub fn regions_in(&self, canvas: Rect, bounds: Bounds) -> impl Iterator<Item = RegionCoord> {
        self.regions_among(self.tiles_around(canvas).intersection(bounds.tiles()), canvas)
    }

    fn regions_among(&self, tiles: Rect, canvas: Rect) -> impl Iterator<Item = RegionCoord> {
        RegionCoord::under(tiles).filter(move |&coord| self.region_rect(coord).overlaps(canvas))
    }

    /// Where on the canvas something must stand for its art to reach into `canvas`.
    pub(super) fn area_that_draws_on(&self, canvas: Rect, world: &World) -> Rect {
        let reach = self.reach(world);
        Rect { min: canvas.min - reach.max, max: canvas.max - reach.min }
    }

    /// Where on the canvas the art of what stands in `area` can lie.
    pub(super) fn area_drawn_from(&self, area: Rect, world: &World) -> Rect {
        let reach = self.reach(world);
        Rect { min: area.min + reach.min, max: area.max + reach.max }
    }

    /// The canvas pixels that anything can cover, counted from the point at z = 0 under it.
    fn reach(&self, world: &World) -> Rect {
        let art = world.widest_reach.union(Rect::of_point(IVec2::ZERO));
        let lift = IVec2::Y * self.lift_px(world.highest_base);
        // A mover is drawn up to a tile behind its place, and so outside its region.
        let slack = (2.0 * self.projection.half_tile().max_element()) as i32 + self.rounding_px();
        Rect { min: art.min - lift, max: art.max }.grown(slack)
    }

    /// A quick test of whether a position in a region lies in `area` of the canvas, at z = 0.
    pub(super) fn nearness_test(&self, coord: RegionCoord, area: Rect) -> impl Fn(Vec2) -> bool {
        let half_tile = self.projection.half_tile();
        let px_from_map =
            Mat2::from_cols(self.diagonals(Vec2::X) * half_tile, self.diagonals(Vec2::Y) * half_tile);
        let corner = self.region_corner(coord).as_dvec2() * half_tile.as_dvec2();
        let [min, max] = [area.min, area.max].map(|px| (px.as_dvec2() - corner).as_vec2());
        move |position| {
            let px = px_from_map * position;
            px.cmpge(min).all() & px.cmple(max).all()
        }
    }

    /// How far snapping to screen pixels can move a sprite's edge, in canvas pixels.
    pub(super) fn rounding_px(&self) -> i32 {
        2 << self.level()
    }
}
