//! What stands on a lot.

use glam::DVec2;

use super::lot::Lot;
use crate::map::Material;
use crate::map::generate::cast::{Odds, Variant};
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::shape::Shape;
use crate::map::generate::stage::{Room, Stage};

/// One sort of building.
pub struct Building {
    family: &'static str,
    /// The ground at its door.
    doorstep: Material,
    /// What stands against its front wall, on each side of the door.
    by_door: Odds,
    /// What stands against its side walls.
    by_walls: Odds,
}

const STORES: Odds = &[("barrel", 3.0), ("crate", 3.0)];
const FARM_STORES: Odds = &[("haystack", 3.0), ("barrel", 1.0), ("crate", 2.0)];

/// A home in a village.
pub const COTTAGE: Building = Building {
    family: "cottage",
    doorstep: Material::Dirt,
    by_door: &[("flowers", 6.0), ("barrel", 1.0), ("torch", 1.0)],
    by_walls: &[("bush", 2.0), ("berry_bush", 1.5), ("flowers", 3.0), ("barrel", 1.0), ("crate", 1.0)],
};

/// A home in a town.
pub const TOWNHOUSE: Building = Building {
    family: "townhouse",
    doorstep: Material::Cobble,
    by_door: &[("torch", 3.0), ("flowers", 3.0), ("barrel", 2.0), ("crate", 2.0)],
    by_walls: STORES,
};

/// An inn.
pub const INN: Building =
    Building { family: "inn", by_door: &[("torch", 2.0), ("banner", 1.0), ("barrel", 1.0)], ..TOWNHOUSE };

/// A watchtower.
pub const TOWER: Building = Building { family: "tower", by_door: &[("torch", 1.0)], ..TOWNHOUSE };

/// A barn.
pub const BARN: Building =
    Building { family: "barn", doorstep: Material::Dirt, by_door: STORES, by_walls: FARM_STORES };

/// A windmill.
pub const WINDMILL: Building = Building { family: "windmill", ..BARN };

/// A building whose variant, and so whose size, has been chosen.
pub struct Design<'a> {
    /// The depth and the width of the lot that it needs.
    pub size: DVec2,
    building: &'a Building,
    variant: Variant,
}

impl Building {
    /// Chooses a variant, if the art has one.
    pub fn design(&self, stage: &mut Stage) -> Option<Design<'_>> {
        let variant = stage.pick(self.family)?;
        Some(Design { size: variant.body?.size().as_dvec2(), building: self, variant })
    }
}

impl Design<'_> {
    /// Builds it, with the clutter of daily life around its walls.
    pub fn raise(&self, stage: &mut Stage, Lot { frame, size }: Lot) {
        let Building { doorstep, by_door, by_walls, .. } = *self.building;
        let half = size / 2.0;
        stage.set(self.variant, frame.origin, frame.facing);
        let path = frame.moved(half.x + 1.0, 0.0).rectangle(DVec2::new(2.0, 1.1));
        stage.lay(Patch::plot(path, doorstep), Use::Way);
        stage.patches.push(Patch::plot(Shape::disc(frame.at(half.x, 0.0), 1.1), doorstep));
        for side in [-1.0, 1.0] {
            let mut put = |families, ahead, aside: f64| {
                let family = stage.rng.weighted(families);
                let at = frame.at(ahead, side * aside) + stage.rng.in_disc(0.08);
                stage.put(family, at, frame.facing, Room::SNUG);
            };
            put(by_door, half.x + 0.45, 1.0);
            put(by_door, half.x + 0.45, half.y - 0.1);
            put(by_walls, 0.5 * half.x, half.y + 0.65);
            put(by_walls, -0.2 * half.x, half.y + 0.65);
        }
    }
}
