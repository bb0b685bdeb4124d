//! The explorer's camera: it follows the player, or is dragged and zoomed freely.

use glam::{DVec2, UVec2};

use super::zoom::{NOTCHES_PER_OCTAVE, ZoomInput};
use crate::iso::{CanvasPos, MapPos, Projection, Rotation};
use crate::map::Bounds;
use crate::sim::Spot;
use crate::view::Camera;

/// How fast the zoom and the camera's height close their gaps, in e-folds a second.
const EASING: f64 = 14.0;

/// How far past the map's edge the camera can be dragged, in tiles.
const OVERSHOOT: f64 = 64.0;

/// A camera with the state that moves it. Its zoom is in the display's points for each pixel of the art, so
/// that the world is the same size on any display.
#[derive(Clone, Copy, Debug)]
pub struct Rig {
    /// The point that it looks at, about which the view turns.
    pub target: Spot,
    /// Whether that is the player.
    pub follows_player: bool,
    /// How the map is turned.
    pub rotation: Rotation,
    /// Where the target shows, in pixels from the middle of the picture: panels may cover a part of that.
    pub(crate) off_center: DVec2,
    zoom: f64,
    wanted_zoom: f64,
    /// The display's pixels for each point.
    display_scale: f64,
    /// The pixel, from the target, that a free camera zooms toward.
    zoom_pivot: DVec2,
    projection: Projection,
    bounds: Bounds,
}

impl Rig {
    pub(crate) fn new(map: &crate::map::Map, target: Spot) -> Self {
        let (projection, bounds, rotation) = (map.projection, map.bounds, Rotation::default());
        Self {
            target,
            follows_player: true,
            rotation,
            off_center: DVec2::ZERO,
            zoom: 1.0,
            wanted_zoom: 1.0,
            display_scale: 1.0,
            zoom_pivot: DVec2::ZERO,
            projection,
            bounds,
        }
    }

    /// The zoom that it is easing toward.
    pub fn wanted_zoom(&self) -> f64 {
        self.wanted_zoom
    }

    /// Sets the zoom at once.
    pub fn set_zoom(&mut self, zoom: f64) {
        self.zoom = within_zooms(zoom);
        self.wanted_zoom = self.zoom;
    }

    /// Says how many pixels the display has for each point. Off screen there is one.
    pub fn set_display_scale(&mut self, scale: f64) {
        self.display_scale = scale;
    }

    /// [`Self::zoom`] for notches of the wheel: in, or out for negative ones.
    pub fn zoom_by(&mut self, notches: f64, pivot: DVec2) {
        self.zoom(ZoomInput::Wheel(notches), pivot);
    }

    /// Starts to zoom. A free camera keeps what is at `pivot`, in pixels from the target, in its place.
    pub fn zoom(&mut self, input: ZoomInput, pivot: DVec2) {
        // A trackpad sends a scroll of 0 as the fingers land, lift or slide sideways.
        if input.notches() == 0.0 {
            return;
        }
        let mut steps = self.in_pixels(self.wanted_zoom).log2() * NOTCHES_PER_OCTAVE + input.notches();
        // A wheel's whole notches land on the powers of two, where the art is sharpest.
        if input.is_stepped() {
            steps = steps.round();
        }
        let in_pixels = within_zooms((steps / NOTCHES_PER_OCTAVE).exp2());
        self.wanted_zoom = within_zooms(in_pixels / self.display_scale);
        self.zoom_pivot = pivot;
    }

    /// Turns the view by quarter turns clockwise.
    pub fn turn_by(&mut self, turns: i32) {
        self.rotation = Rotation::new(self.rotation.quarter_turns() + turns);
    }

    /// Drags the picture by screen pixels, which frees the camera.
    pub fn drag(&mut self, pixels: DVec2) {
        self.follows_player = false;
        self.shift(-pixels / self.in_pixels(self.zoom));
    }

    /// Whether the zoom has arrived.
    pub fn is_at_rest(&self) -> bool {
        self.zoom == self.wanted_zoom
    }

    pub(crate) fn advance(&mut self, player: Spot, seconds: f32) {
        let left = (-EASING * f64::from(seconds)).exp();
        let (before, gap) = (self.zoom, (self.zoom / self.wanted_zoom).log2());
        self.zoom = if gap.abs() < 0.004 { self.wanted_zoom } else { self.wanted_zoom * (gap * left).exp2() };
        if self.follows_player {
            // Eased, so that stairs do not jolt the whole picture.
            let z_gap = (self.target.z - player.z) * left as f32;
            self.target = Spot { z: player.z + if z_gap.abs() < 0.01 { 0.0 } else { z_gap }, ..player };
        } else if before != self.zoom {
            self.shift(self.zoom_pivot * (1.0 / self.in_pixels(before) - 1.0 / self.in_pixels(self.zoom)));
        }
    }

    pub(crate) fn camera(&self, size: UVec2, perspective: bool) -> Camera {
        let mut camera = Camera {
            zoom: self.in_pixels(self.zoom),
            rotation: self.rotation,
            perspective,
            ..Camera::new(MapPos::default(), size)
        };
        camera.look_at(self.target.position, self.target.z);
        camera.center.0 -= self.tiles_across(self.off_center / camera.zoom);
        camera
    }

    /// A zoom as the camera's: in the display's pixels, and one that can be drawn.
    fn in_pixels(&self, zoom: f64) -> f64 {
        within_zooms(zoom * self.display_scale)
    }

    fn tiles_across(&self, canvas_px: DVec2) -> DVec2 {
        self.rotation.map_from_view(self.projection.view_from_canvas(CanvasPos(canvas_px))).0
    }

    fn shift(&mut self, canvas_px: DVec2) {
        let tiles = self.bounds.tiles();
        let moved = (self.target.position.0 + self.tiles_across(canvas_px))
            .clamp(tiles.min.as_dvec2() - OVERSHOOT, tiles.max.as_dvec2() + OVERSHOOT);
        self.target.position = MapPos(moved);
    }
}

fn within_zooms(zoom: f64) -> f64 {
    zoom.clamp(*Camera::ZOOMS.start(), *Camera::ZOOMS.end())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::iso::{Rect, ScreenPos};
    use crate::map::Map;
    use crate::view::Viewport;

    const SIZE: UVec2 = UVec2::new(800, 600);

    fn free_rig(display_scale: f64) -> Rig {
        let bounds = Bounds::of_tiles(Rect::default().grown(100));
        let map = Map::blank(crate::art::Catalog::default(), Default::default(), bounds);
        let spot = Spot { position: MapPos::default(), z: 0.0 };
        Rig { follows_player: false, display_scale, ..Rig::new(&map, spot) }
    }

    fn under(rig: &Rig, pixel: DVec2) -> DVec2 {
        Viewport::new(rig.camera(SIZE, false), rig.projection).map_from_screen(ScreenPos(pixel)).0
    }

    #[test]
    fn a_scroll_of_nothing_changes_nothing() {
        let mut rig = free_rig(1.0);
        rig.set_zoom(1.05);
        rig.zoom_by(0.0, DVec2::ONE);
        for input in [ZoomInput::Slide(-0.0), ZoomInput::Pinch(1.0), ZoomInput::Pinch(f64::NAN)] {
            rig.zoom(input, DVec2::ONE);
        }
        assert_eq!((rig.wanted_zoom(), rig.zoom_pivot), (1.05, DVec2::ZERO));
    }

    #[test]
    fn fingers_zoom_by_just_their_share_and_a_wheel_lands_on_a_notch() {
        let mut rig = free_rig(1.0);
        for points in [7.0, 60.0, 120.0, 53.0] {
            rig.zoom(ZoomInput::Slide(points), DVec2::ZERO);
        }
        assert!((rig.wanted_zoom() - 2.0).abs() < 1e-9);
        rig.zoom(ZoomInput::Pinch(1.05), DVec2::ZERO);
        rig.zoom(ZoomInput::Pinch(0.5), DVec2::ZERO);
        assert!((rig.wanted_zoom() - 1.05).abs() < 1e-9);
        rig.zoom_by(4.0, DVec2::ZERO);
        assert_eq!(rig.wanted_zoom(), 2.0);
    }

    #[test]
    fn the_world_grows_with_the_display_and_the_zoom_outlasts_a_visit_to_another() {
        let mut rig = free_rig(2.0);
        assert_eq!((rig.wanted_zoom(), rig.camera(SIZE, false).zoom), (1.0, 2.0));
        rig.set_zoom(3.0);
        assert_eq!(rig.camera(SIZE, false).zoom, 4.0);
        rig.set_display_scale(1.0);
        assert_eq!(rig.camera(SIZE, false).zoom, 3.0);

        // From a zoom that is too near to draw, the first notch out shows.
        rig.set_display_scale(2.0);
        rig.zoom_by(-4.0, DVec2::ZERO);
        assert_eq!(rig.wanted_zoom(), 1.0);
    }

    #[test]
    fn what_is_under_the_pointer_stays_there_through_a_drag_and_a_pinch_at_any_scale() {
        for scale in [1.0, 1.5, 2.0] {
            let mut rig = free_rig(scale);
            let pivot = DVec2::new(120.0, -80.0);
            let held = under(&rig, SIZE.as_dvec2() / 2.0);
            rig.drag(pivot);
            rig.zoom(ZoomInput::Pinch(1.7), pivot);
            while !rig.is_at_rest() {
                rig.advance(rig.target, 0.02);
            }
            assert!(under(&rig, SIZE.as_dvec2() / 2.0 + pivot).abs_diff_eq(held, 0.03), "{scale}");
        }
    }
}
