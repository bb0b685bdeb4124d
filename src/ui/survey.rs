//! Paints one square sheet of the chart, from above.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::art::Role;
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::generate::{Generator, Settlement};
use crate::map::{Cover, Map, Material, Relief, Surface, TerrainSample};

/// A sheet's side in pixels. At level L a pixel is 2^L tiles, so a sheet of level 0 is a region.
pub const SHEET_PX: i32 = REGION_TILES;

/// From this level up there are too many roads and places to show.
const LEVEL_WITHOUT_PLACES: u32 = 5;

pub const SHALLOWS: Vec3 = Vec3::new(84.0, 158.0, 176.0);
pub const DEEPS: Vec3 = Vec3::new(34.0, 82.0, 124.0);
const ROAD: Vec3 = Vec3::new(206.0, 172.0, 120.0);
const ROOF: Vec3 = Vec3::new(186.0, 84.0, 56.0);

/// Names a sheet: its level, and its place among that level's.
pub type SheetId = (u32, IVec2);

/// What a sheet shows.
pub struct Survey {
    pub image: RgbaImage,
    pub settlements: Vec<Settlement>,
}

/// Makes sheets of one world, on any thread.
pub struct Surveyor {
    map: Map,
    generator: Option<Arc<Generator>>,
    /// The average of each material's texture, and of each look's first sprite.
    material_colors: Vec<Vec3>,
    look_colors: Vec<Vec3>,
}

impl Surveyor {
    pub fn new(map: Map, generator: Option<Arc<Generator>>) -> Self {
        let material_colors = map.art.materials.iter().map(|image| average(image.pixels())).collect();
        let look_colors = map
            .art
            .looks()
            .map(|(_, look)| average(look.sprites[0].color().pixels().filter(|pixel| pixel[3] > 127)))
            .collect();
        Self { map, generator, material_colors, look_colors }
    }

    pub fn survey(&self, (level, place): SheetId) -> Survey {
        let tiles = Rect::sized((place * SHEET_PX) << level, IVec2::splat(SHEET_PX << level));
        let places = self.generator.as_ref().filter(|_| level < LEVEL_WITHOUT_PLACES);
        let mut settlements = places.map(|generator| generator.settlements(tiles)).unwrap_or_default();
        settlements.retain(|settlement| tiles.contains(settlement.center.tile()));
        let Some(generator) = self.generator.as_ref().filter(|_| level > 0) else {
            return Survey { image: self.region(RegionCoord(place)), settlements };
        };

        let mut image = RgbaImage::from_fn(SHEET_PX as u32, SHEET_PX as u32, |x, y| {
            let tile = tiles.min + (IVec2::new(x as i32, y as i32) << level);
            opaque(self.ground(generator.survey(MapPos::center_of(tile))))
        });
        for road in places.map(|generator| generator.roads(tiles)).unwrap_or_default() {
            for [from, to] in road.array_windows() {
                let steps = (from.0.distance(to.0) / f64::from(1 << level)).ceil().max(1.0);
                let along =
                    (0..steps as u32).map(|step| MapPos(from.0.lerp(to.0, f64::from(step) / steps)).tile());
                along.for_each(|tile| plot(&mut image, (tile - tiles.min) >> level, ROAD));
            }
        }
        Survey { image, settlements }
    }

    fn region(&self, coord: RegionCoord) -> RgbaImage {
        let mut image = RgbaImage::new(SHEET_PX as u32, SHEET_PX as u32);
        let Some(plan) = self
            .map
            .source
            .as_ref()
            .filter(|_| self.map.bounds.touches(coord))
            .map(|source| source.region(coord))
        else {
            return image;
        };
        let relief = Relief::of(plan.terrain.as_deref());
        for (terrain, tile) in plan.terrain.iter().flat_map(|terrain| {
            Rect::sized(IVec2::ZERO, IVec2::splat(SHEET_PX)).points().map(move |tile| (terrain, tile))
        }) {
            let is_rim = crate::map::Side::ALL.iter().any(|&side| relief.cliff(tile, side).is_some());
            let shade = if is_rim { 0.6 } else { 1.0 + 0.025 * f32::from(relief.get(tile).level) };
            plot(&mut image, tile, self.ground(terrain.at(tile)) * shade);
        }
        for decal in plan
            .decals
            .iter()
            .filter(|decal| plan.terrain.is_none() || plan.surfaces.get(decal.at.as_ivec2()) == Surface::Road)
        {
            plot(&mut image, decal.at.as_ivec2(), self.look_colors[decal.look.index()] * 1.15);
        }
        let mut seen: Vec<_> = plan.objects.iter().filter(|placed| placed.cover == Cover::Open).collect();
        seen.sort_by(|a, b| a.z.total_cmp(&b.z));
        for placed in seen {
            let kind = &self.map.kinds[placed.kind];
            let look = &self.map.art[kind.look];
            if !kind.moves()
                && !look.sprites[0].rect().is_empty()
                && (kind.body.is_some() || look.layer.is_some())
            {
                let half = (look.footprint.turned(placed.facing.side()).size() / 2.0 - 0.5).max(Vec2::ZERO);
                let color =
                    if look.role == Role::Roof { ROOF } else { self.look_colors[kind.look.index()] * 0.85 };
                let tiles =
                    Rect { min: (placed.at - half).as_ivec2(), max: (placed.at + half).as_ivec2() + 1 };
                tiles.points().for_each(|tile| plot(&mut image, tile, color));
            }
        }
        image
    }

    fn ground(&self, sample: TerrainSample) -> Vec3 {
        let Some(depth) = sample.water.checked_sub(TerrainSample::SHORE) else {
            let weighted = (0..Material::COUNT)
                .map(|index| self.material_colors[index].extend(1.0) * f32::from(sample.weights[index]));
            let sum: glam::Vec4 = weighted.sum();
            return sum.truncate() / sum.w.max(1.0);
        };
        SHALLOWS.lerp(DEEPS, (f32::from(depth) / 120.0).min(1.0))
    }
}

fn average<'a>(pixels: impl Iterator<Item = &'a Rgba<u8>>) -> Vec3 {
    let sum: glam::Vec4 =
        pixels.step_by(7).map(|pixel| glam::Vec4::from(pixel.0.map(f32::from)).with_w(1.0)).sum();
    sum.truncate() / sum.w.max(1.0)
}

pub fn color_of(color: Vec3) -> egui::Color32 {
    egui::Color32::from_rgb(color.x as u8, color.y as u8, color.z as u8)
}

fn opaque(color: Vec3) -> Rgba<u8> {
    Rgba(color.extend(255.0).as_u8vec4().into())
}

fn plot(image: &mut RgbaImage, pixel: IVec2, color: Vec3) {
    if let Some(pixel) = image.get_pixel_mut_checked(pixel.x as u32, pixel.y as u32) {
        *pixel = opaque(color);
    }
}
