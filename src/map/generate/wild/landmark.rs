//! Small things worth walking to.

use std::f64::consts::TAU;

use Group::{Around, Middle, Ring};
use glam::DVec2;

use crate::iso::Facing;
use crate::map::Material;
use crate::map::generate::biome::Biome;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::shape::{Frame, Shape, side_toward};
use crate::map::generate::stage::{Room, Stage};

/// The share of regions that try for a landmark.
const FREQUENCY: f32 = 0.6;

/// Some of a landmark's things.
#[derive(Clone, Copy)]
enum Group {
    /// One thing.
    Middle(&'static str),
    /// This many at this radius, facing inward.
    Ring(&'static str, u32, f64),
    /// This many anywhere in the clearing.
    Around(Odds, usize),
}

#[derive(Clone, Copy)]
struct Landmark {
    /// The radius of its clearing, in tiles.
    radius: f64,
    floor: Option<Material>,
    groups: &'static [Group],
}

const CAMP: Landmark = Landmark {
    radius: 6.5,
    floor: Some(Material::Dirt),
    groups: &[
        Middle("campfire"),
        Ring("tent", 3, 4.3),
        Ring("log", 2, 2.1),
        Ring("torch", 3, 5.8),
        Around(&[("crate", 2.0), ("barrel", 2.0), ("cart", 0.6), ("banner", 0.6)], 4),
        Around(&[("adventurer", 6.0), ("dog", 1.0)], 6),
    ],
};

const STONE_CIRCLE: Landmark = Landmark {
    radius: 7.0,
    floor: None,
    groups: &[
        Middle("crystal"),
        Ring("standing_stone", 9, 4.6),
        Ring("dig_spot", 1, 2.2),
        Around(&[("pebbles", 1.0)], 8),
    ],
};

const RUIN: Landmark = Landmark {
    radius: 7.0,
    floor: Some(Material::Cobble),
    groups: &[
        Middle("chest"),
        Ring("ruin", 7, 4.4),
        Ring("torch", 2, 1.7),
        Around(&[("rock", 3.0), ("bones", 1.0), ("pebbles", 3.0), ("dry_bush", 2.0)], 14),
    ],
};

const CRYSTALS: Landmark = Landmark {
    radius: 5.0,
    floor: Some(Material::Rock),
    groups: &[
        Middle("crystal"),
        Ring("crystal", 5, 2.1),
        Around(&[("crystal", 1.0), ("rock", 1.0), ("pebbles", 2.0)], 10),
    ],
};

const FAIRY_RING: Landmark = Landmark {
    radius: 5.0,
    floor: None,
    groups: &[
        Middle("dig_spot"),
        Ring("mushrooms", 15, 2.4),
        Ring("blossom", 3, 4.6),
        Around(&[("rabbit", 1.0)], 3),
    ],
};

const BONEYARD: Landmark = Landmark {
    radius: 5.0,
    floor: None,
    groups: &[Middle("dead_tree"), Ring("dig_spot", 1, 1.8), Around(&[("bones", 1.0)], 8)],
};

fn landmarks(biome: Biome) -> &'static [(Landmark, f32)] {
    match biome {
        Biome::Meadow => &[(CAMP, 3.0), (STONE_CIRCLE, 3.0), (RUIN, 2.0), (FAIRY_RING, 2.0)],
        Biome::Forest => &[(CAMP, 3.0), (STONE_CIRCLE, 1.5), (RUIN, 3.0), (FAIRY_RING, 3.0)],
        Biome::Marsh => &[(CAMP, 1.0), (STONE_CIRCLE, 2.0), (RUIN, 3.0), (BONEYARD, 2.0)],
        Biome::Desert => &[(CAMP, 3.0), (RUIN, 4.0), (BONEYARD, 3.0), (CRYSTALS, 1.0)],
        Biome::Snow => &[(CAMP, 3.0), (STONE_CIRCLE, 2.0), (RUIN, 1.5), (CRYSTALS, 3.0)],
        Biome::Upland => &[(CAMP, 2.0), (STONE_CIRCLE, 3.0), (RUIN, 2.0), (CRYSTALS, 4.0)],
    }
}

/// Perhaps builds a landmark in a region, buries a secret, and draws a boat up on its shore.
pub fn build(stage: &mut Stage) {
    if stage.rng.chance(FREQUENCY) {
        (0..4).any(|_| try_landmark(stage));
    }
    let secrets = stage.rng.usize(0..=1);
    stage.scatter(&[("dig_spot", 1.0)], secrets, stage.bounds, Room::WILD);
    (0..60).any(|_| try_boat(stage));
}

fn try_landmark(stage: &mut Stage) -> bool {
    // Far enough in that its floor does not reach the samples shared with the next region.
    let center = stage.bounds.center + stage.rng.offset(stage.bounds.reach() - 10.0);
    let Landmark { radius, floor, groups } = stage.rng.weighted(landmarks(stage.tract.at(center).biome()));
    let clearing = Shape::disc(center, radius);
    if !stage.is_vacant(clearing, Use::Plot) {
        return false;
    }
    stage.claims.add(clearing, Use::Plot);
    stage.patches.extend(floor.map(|floor| Patch::worn(Shape::disc(center, 0.6 * radius), floor)));
    for group in groups {
        group.build(stage, clearing);
    }
    true
}

impl Group {
    fn build(self, stage: &mut Stage, clearing: Shape) {
        match self {
            Middle(family) => _ = stage.put(family, clearing.center, Facing::default(), Room::SNUG),
            Around(families, count) => _ = stage.scatter(families, count, clearing, Room::APART),
            Ring(family, count, radius) => {
                let first = stage.rng.within(0.0..TAU);
                for index in 0..count {
                    let turns = (f64::from(index) + stage.rng.within(-0.12..0.12)) / f64::from(count);
                    let outward = DVec2::from_angle(first + TAU * turns);
                    let inward = side_toward(-outward);
                    stage.put(family, clearing.center + outward * radius, inward, Room::SNUG);
                }
            }
        }
    }
}

fn try_boat(stage: &mut Stage) -> bool {
    let at = stage.bounds.center + stage.rng.offset(stage.bounds.reach() - 3.0);
    let is_mooring = (-0.3..0.2).contains(&stage.tract.at(at).open_depth())
        && Frame::all_at(at).iter().any(|way| stage.tract.at(way.at(4.0, 0.0)).open_depth() > 2.8)
        && stage.claims.is_free(Shape::disc(at, 2.5), Use::Plot);
    let Some(boat) = stage.pick("boat").filter(|_| is_mooring) else { return false };
    let facing = stage.rng.side();
    stage.set(boat, at, facing);
    true
}
