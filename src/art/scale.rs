//! Larger and smaller copies of looks, for a grid that they were not drawn for.

use glam::{IVec2, UVec2};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::{ArtError, Catalog, Edge, Footprint, Look, LookId, Sprite};
use crate::iso::Rect;

impl Catalog {
    /// The same catalogue, with the pictures of `looks` multiplied by `scale` and their heights by `z_scale`.
    pub(crate) fn with_scaled(self, looks: &[LookId], scale: f32, z_scale: f32) -> Result<Self, ArtError> {
        let mut scaled = Self::default();
        for (id, look) in self.looks() {
            scaled.add(if looks.contains(&id) { look.scaled(scale, z_scale) } else { look.clone() })?;
        }
        scaled.newcomers = self.newcomers;
        scaled.materials = self.materials;
        Ok(scaled)
    }
}

impl Look {
    fn scaled(&self, scale: f32, z_scale: f32) -> Self {
        let all = |sprites: &[Sprite]| sprites.par_iter().map(|sprite| sprite.scaled(scale)).collect();
        // A walker's shadow is drawn from this radius, in pixels that no grid stretches.
        let footprint = match self.footprint {
            Footprint::Circle(radius) => Footprint::Circle(radius * scale),
            other => other,
        };
        let (sprites, shadows) = (all(&self.sprites), all(&self.shadows));
        Self { sprites, shadows, footprint, height: self.height * z_scale, ..self.clone() }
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
        let (normal, glow) = (self.normal.as_ref().map(resize), self.glow.as_ref().map(resize));
        let whole = Rect::sized(IVec2::ZERO, UVec2::new(width, height).as_ivec2());
        Self::cut(&color, normal.as_ref(), glow.as_ref(), whole, -min)
    }
}

fn weighted(Rgba([red, green, blue, alpha]): Rgba<u8>, weight: f32) -> Rgba<u8> {
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * weight).round() as u8);
    Rgba([red, green, blue, alpha])
}
