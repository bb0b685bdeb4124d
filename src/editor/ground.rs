//! Paint that changes tiles.

use super::site::Site;
use super::{Paint, Shaping};
use crate::iso::Rect;
use crate::map::file::Tile;
use crate::map::{Elevation, Material, Side, Surface};

impl Site<'_> {
    pub fn paint_ground(&mut self, tiles: Rect) {
        let Self { before, hand, .. } = *self;
        let first_level = before.tile(self.from.tile()).elevation.level;
        let level = |level: u8| Elevation { level: level.min(Elevation::MAX_LEVEL), ramp: None };
        self.document.edit_tiles(tiles, |at, tile| match hand.paint {
            Paint::Ground(material) => {
                let surface = matches!(material, Material::Dirt | Material::Cobble).then_some(Surface::Road);
                *tile = Tile { material, water: Tile::DRY, surface, ..*tile };
            }
            Paint::Water(water) => *tile = Tile { elevation: tile.elevation, ..Tile::of_water(water) },
            Paint::Surface(surface) => tile.surface = surface,
            // From the height before the gesture, so that going over a tile twice is as once.
            Paint::Height(shaping) => {
                let was = before.tile(at).elevation;
                let rises_to = |side: &Side| before.tile(at + side.step()).elevation == level(was.level + 1);
                tile.elevation = match shaping {
                    Shaping::Raise => level(was.level + 1),
                    Shaping::Lower => level(was.level.saturating_sub(was.ramp.is_none().into())),
                    Shaping::Flatten => level(first_level),
                    Shaping::Ramp if was.level == Elevation::MAX_LEVEL => was,
                    Shaping::Ramp => {
                        let mut sides = Side::ALL;
                        sides.rotate_left(usize::from(hand.facing.eighths() / 2));
                        Elevation { ramp: sides.into_iter().find(rises_to).or(Some(sides[0])), ..was }
                    }
                };
            }
            Paint::Wallpaper(_) | Paint::Opening(_) | Paint::Thing(_) | Paint::Spawn => {}
        });
    }
}
