//! The explorer's camera: it follows the player, or is dragged and zoomed freely.

use glam::{DVec2, UVec2};

use crate::iso::{CanvasPos, MapPos, Projection, Rotation};
use crate::map::Bounds;
use crate::sim::Spot;
use crate::view::Camera;

/// Notches of the wheel that double the zoom.
const NOTCHES_PER_OCTAVE: f64 = 4.0;

/// How fast the zoom and the camera's height close their gaps, in e-folds a second.
const EASING: f64 = 14.0;

/// How far past the map's edge the camera can be dragged, in tiles.
const OVERSHOOT: f64 = 64.0;

/// A camera with the state that moves it.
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
        self.zoom = zoom.clamp(*Camera::ZOOMS.start(), *Camera::ZOOMS.end());
        self.wanted_zoom = self.zoom;
    }

    /// Zooms in by notches of the wheel, or out by negative ones. A free camera keeps what is at
    /// `pivot`, in pixels from the target, in its place.
    pub fn zoom_by(&mut self, notches: f64, pivot: DVec2) {
        let mut steps = self.wanted_zoom.log2() * NOTCHES_PER_OCTAVE + notches;
        // A wheel's whole notches land on the powers of two, where the art is sharpest.
        if notches.fract() == 0.0 {
            steps = steps.round();
        }
        self.wanted_zoom =
            (steps / NOTCHES_PER_OCTAVE).exp2().clamp(*Camera::ZOOMS.start(), *Camera::ZOOMS.end());
        self.zoom_pivot = pivot;
    }

    /// Turns the view by quarter turns clockwise.
    pub fn turn_by(&mut self, turns: i32) {
        self.rotation = Rotation::new(self.rotation.quarter_turns() + turns);
    }

    /// Drags the picture by screen pixels, which frees the camera.
    pub fn drag(&mut self, pixels: DVec2) {
        self.follows_player = false;
        self.shift(-pixels / self.zoom);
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
            self.shift(self.zoom_pivot * (1.0 / before - 1.0 / self.zoom));
        }
    }

    pub(crate) fn camera(&self, size: UVec2, perspective: bool) -> Camera {
        let mut camera = Camera {
            zoom: self.zoom,
            rotation: self.rotation,
            perspective,
            ..Camera::new(MapPos::default(), size)
        };
        camera.look_at(self.target.position, self.target.z);
        camera.center.0 -= self.tiles_across(self.off_center / self.zoom);
        camera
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
