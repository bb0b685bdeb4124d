//! What stands on a lot.

use glam::DVec2;

use super::blueprint::Blueprint;
use super::lot::Lot;
use super::{house, houses};
use crate::map::Material;
use crate::map::generate::cast::{Odds, Variant};
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::{Room, Stage};

/// What a building is made of.
#[derive(Clone, Copy)]
enum Make {
    /// One picture, of this family.
    Whole(&'static str),
    /// Walls, floors and furniture, to one of these blueprints.
    Pieces(&'static [&'static Blueprint]),
}

/// One sort of building.
pub struct Building {
    make: Make,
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
    make: Make::Pieces(&[&houses::COTTAGE]),
    doorstep: Material::Dirt,
    by_door: &[("flowers", 6.0), ("barrel", 1.0), ("torch", 1.0)],
    by_walls: &[("bush", 2.0), ("berry_bush", 1.5), ("flowers", 3.0), ("barrel", 1.0), ("crate", 1.0)],
};

/// A home in a town.
pub const TOWNHOUSE: Building = Building {
    make: Make::Pieces(&[
        &houses::SQUARE_HOUSE,
        &houses::SQUARE_HOUSE,
        &houses::WIDE_HOUSE,
        &houses::DEEP_HOUSE,
    ]),
    doorstep: Material::Cobble,
    by_door: &[("torch", 4.0), ("flowers", 3.0), ("barrel", 2.0), ("crate", 2.0)],
    by_walls: STORES,
};

/// An inn.
pub const INN: Building = Building {
    make: Make::Pieces(&[&houses::INN]),
    by_door: &[("torch", 2.0), ("barrel", 1.0)],
    ..TOWNHOUSE
};

/// A round tower beside a gate.
pub const TURRET: Building = Building { make: Make::Whole("tower"), by_door: &[("torch", 1.0)], ..TOWNHOUSE };

/// A tall tower that can be climbed.
pub const TOWER: Building = Building { make: Make::Pieces(&[&houses::TOWER]), ..TURRET };

/// A barn.
pub const BARN: Building =
    Building { make: Make::Whole("barn"), doorstep: Material::Dirt, by_door: STORES, by_walls: FARM_STORES };

/// A windmill.
pub const WINDMILL: Building = Building { make: Make::Whole("windmill"), ..BARN };

/// A building whose variant, and so whose size, has been chosen.
pub struct Design<'a> {
    /// The depth and the width of the lot that it needs.
    pub size: DVec2,
    building: &'a Building,
    choice: Choice,
}

#[derive(Clone, Copy)]
enum Choice {
    Whole(Variant),
    Pieces(&'static Blueprint),
}

impl Building {
    /// Chooses a variant, if the art has one.
    pub fn design(&self, stage: &mut Stage) -> Option<Design<'_>> {
        let (size, choice) = match self.make {
            Make::Whole(family) => {
                let variant = stage.pick(family)?;
                (variant.body?.size().as_dvec2(), Choice::Whole(variant))
            }
            Make::Pieces(blueprints) => {
                let blueprint = *stage.rng.choice(blueprints)?;
                (blueprint.size.as_dvec2(), Choice::Pieces(blueprint))
            }
        };
        Some(Design { size, building: self, choice })
    }
}

impl Design<'_> {
    /// Its lot, with the middle of its front as near to `front` as it can be. Walls need whole tiles.
    pub fn lot(&self, front: Frame) -> Lot {
        let mut frame = front.moved(-self.size.x / 2.0, 0.0);
        let mut door = 0.0;
        if let Choice::Pieces(blueprint) = self.choice {
            let half = frame.rectangle(self.size).reach();
            frame.origin = (frame.origin - half).round() + half;
            door = f64::from(blueprint.door) + 0.5 - self.size.y / 2.0;
        }
        Lot { frame, size: self.size, door: frame.moved(self.size.x / 2.0, door) }
    }

    /// Builds it, with the clutter of daily life around its walls.
    pub fn raise(&self, stage: &mut Stage, lot: Lot) {
        let Building { doorstep, by_door, by_walls, .. } = *self.building;
        let Lot { frame, size, door } = lot;
        stage.lay(Patch::plot(lot.path(), doorstep), Use::Way);
        stage.patches.push(Patch::plot(Shape::disc(door.origin, 1.1), doorstep));
        stage.patches.push(Patch::plot(frame.rectangle(size - 0.6), doorstep));
        match self.choice {
            Choice::Whole(variant) => stage.set(variant, frame.origin, frame.facing),
            Choice::Pieces(blueprint) => house::build(stage, blueprint, frame),
        }
        let half = size / 2.0;
        for side in [-1.0, 1.0] {
            let mut put = |families, at: DVec2| {
                let (family, jitter) = (stage.rng.weighted(families), stage.rng.in_disc(0.05));
                stage.put(family, at + jitter, frame.facing, Room::SNUG);
            };
            put(by_door, door.at(0.5, side));
            put(by_door, frame.at(half.x + 0.5, side * (half.y - 0.1)));
            put(by_walls, frame.at(0.5 * half.x, side * (half.y + 0.52)));
            put(by_walls, frame.at(-0.2 * half.x, side * (half.y + 0.52)));
        }
    }
}
