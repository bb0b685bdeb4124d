//! Larger and smaller copies of looks, for a grid that they were not drawn for.

use glam::{IVec2, UVec2};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::{ArtError, Catalog, Edge, Footprint, Frames, Look, LookId, Sprite};
use crate::iso::Rect;

/// Enlarged looks give up frames until they fit in this many pixels, since memory grows with the square of the scale.
const MAX_ENLARGED_PX: f64 = 16e6;

/// The most frames that a look keeps, from all of them down to the fewest that still show it walking.
const FRAME_LIMITS: [FrameLimit; 5] = [
    FrameLimit::NONE,
    FrameLimit { facings: 8, idle: 1, walk: 8 },
    FrameLimit { facings: 8, idle: 1, walk: 4 },
    FrameLimit { facings: 4, idle: 1, walk: 4 },
    FrameLimit { facings: 4, idle: 1, walk: 2 },
];

#[derive(Clone, Copy)]
struct FrameLimit {
    facings: u8,
    idle: u8,
    walk: u8,
}

/// Which looks to scale, and by how much.
pub(crate) struct Scaling<'a> {
    pub looks: &'a [LookId],
    /// Those of `looks` that keep every frame, whatever the scale.
    pub kept_whole: &'a [LookId],
    /// Multiplies their pictures.
    pub scale: f32,
    /// Multiplies their heights.
    pub z_scale: f32,
}

impl Catalog {
    /// The same catalogue, with some looks scaled.
    pub(crate) fn with_scaled(self, scaling: &Scaling) -> Result<Self, ArtError> {
        let limit = scaling.frame_limit(&self);
        let mut scaled = Self::default();
        for (id, look) in self.looks() {
            scaled.add(match (scaling.looks.contains(&id), scaling.kept_whole.contains(&id)) {
                (false, _) => look.clone(),
                (true, true) => look.scaled(scaling, FrameLimit::NONE),
                (true, false) => look.scaled(scaling, limit),
            })?;
        }
        scaled.newcomers = self.newcomers;
        scaled.materials = self.materials;
        Ok(scaled)
    }
}

impl Scaling<'_> {
    /// The mildest limit with which the looks fit, or else the strictest.
    fn frame_limit(&self, art: &Catalog) -> FrameLimit {
        let fits = |&limit: &FrameLimit| {
            let thinned = self.looks.iter().filter(|look| !self.kept_whole.contains(look));
            let sprites = thinned.flat_map(|&look| limit.kept_sprites(&art[look]));
            let px: u64 = sprites.map(|sprite| sprite.rect().area()).sum();
            self.scale <= 1.0 || px as f64 * f64::from(self.scale).powi(2) <= MAX_ENLARGED_PX
        };
        let [milder @ .., strictest] = FRAME_LIMITS;
        milder.into_iter().find(fits).unwrap_or(strictest)
    }
}

impl FrameLimit {
    const NONE: Self = Self { facings: u8::MAX, idle: u8::MAX, walk: u8::MAX };

    fn applied_to(self, frames: Frames) -> Frames {
        Frames {
            facings: frames.facings.min(self.facings),
            idle: frames.idle.min(self.idle),
            walk: frames.walk.min(self.walk),
            ..frames
        }
    }

    /// The sprites that a look keeps, in the order of its new frames.
    fn kept_sprites(self, look: &Look) -> impl Iterator<Item = &Sprite> {
        let (all, kept) = (look.frames, self.applied_to(look.frames));
        let walk = spread(kept.walk, all.walk).map(move |frame| usize::from(all.idle) + frame);
        let columns = spread(kept.idle, all.idle).chain(walk);
        let row =
            move |row: usize| columns.clone().map(move |column| &look.sprites[row * all.columns() + column]);
        spread(kept.facings, all.facings).flat_map(row)
    }
}

/// `kept` indices, spread evenly among `all`.
fn spread(kept: u8, all: u8) -> impl Iterator<Item = usize> + Clone {
    (0..usize::from(kept)).map(move |index| index * usize::from(all) / usize::from(kept))
}

impl Look {
    fn scaled(&self, &Scaling { scale, z_scale, .. }: &Scaling, limit: FrameLimit) -> Self {
        let all =
            |sprites: Vec<&Sprite>| sprites.into_par_iter().map(|sprite| sprite.scaled(scale)).collect();
        let frames = limit.applied_to(self.frames);
        let sprites = all(limit.kept_sprites(self).collect());
        let shadows = all(spread(frames.facings, self.frames.facings)
            .filter_map(|row| self.shadows.get(row))
            .collect());
        // A walker's shadow is drawn from this radius, in pixels that no grid stretches.
        let footprint = match self.footprint {
            Footprint::Circle(radius) => Footprint::Circle(radius * scale),
            other => other,
        };
        Self { frames, sprites, shadows, footprint, height: self.height * z_scale, ..self.clone() }
    }
}

impl Sprite {
    /// A hard edge stays hard.
    fn scaled(&self, scale: f32) -> Self {
        if self.rect().is_empty() {
            return self.clone();
        }
        let [min, max] =
            [self.rect().min, self.rect().max].map(|px| (px.as_vec2() * scale).round().as_ivec2());
        let UVec2 { x: width, y: height } = (max - min).max(IVec2::ONE).as_uvec2();
        let resize = |image: &RgbaImage| imageops::resize(image, width, height, FilterType::Triangle);
        // Filtering needs premultiplied alpha, or clear pixels would darken the outline.
        let mut color = self.color.clone();
        color.pixels_mut().for_each(|pixel| *pixel = weighted(*pixel, f32::from(pixel[3]) / 255.0));
        let mut color = resize(&color);
        for pixel in color.pixels_mut() {
            *pixel = weighted(*pixel, 255.0 / f32::from(pixel[3].max(1)));
            if self.edge() == Edge::Hard {
                pixel[3] = if pixel[3] >= 112 { u8::MAX } else { 0 };
            }
        }
        let glow = self.glow.as_ref().map(resize);
        let whole = Rect::sized(IVec2::ZERO, UVec2::new(width, height).as_ivec2());
        let mut scaled = Self::cut(&color, None, glow.as_ref(), whole, -min);
        // Normals are kept at half size, and are too soft to show the pixel or two that the cut trims.
        let half = scaled.rect().size().as_uvec2().map(|px| px.div_ceil(2));
        scaled.normal =
            self.normal.as_ref().map(|normal| imageops::resize(normal, half.x, half.y, FilterType::Triangle));
        scaled
    }
}

fn weighted(Rgba([red, green, blue, alpha]): Rgba<u8>, weight: f32) -> Rgba<u8> {
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * weight).round() as u8);
    Rgba([red, green, blue, alpha])
}
