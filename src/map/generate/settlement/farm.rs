//! Fields, pens, orchards and the buildings that serve them.

use glam::{DVec2, Vec2Swizzles};

use super::building::{BARN, WINDMILL};
use super::lot::try_lot;
use crate::map::Material;
use crate::map::generate::biome::Biome;
use crate::map::generate::cast::Odds;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::network::Site;
use crate::map::generate::shape::{Frame, Shape};
use crate::map::generate::stage::{Room, Stage};

/// The strip of grass that is left around each holding, in tiles.
const HEADLAND: f64 = 0.9;

/// What a fenced piece of land is for.
#[derive(Clone, Copy)]
enum Holding {
    /// A crop, with the tiles between its rows and between the plants in a row.
    Field(&'static str, f64, f64),
    /// Animals, with the tiles that each has.
    Pen(Odds, f64),
    Orchard,
}

const SHEEPFOLD: Holding = Holding::Pen(&[("sheep", 1.0)], 8.0);
const PADDOCK: Holding = Holding::Pen(&[("cow", 1.0)], 15.0);
const HEN_RUN: Holding = Holding::Pen(&[("chicken", 1.0)], 6.0);

fn holdings(biome: Biome) -> &'static [(Holding, f32)] {
    match biome {
        Biome::Snow | Biome::Desert => &[(SHEEPFOLD, 3.0), (PADDOCK, 1.0), (HEN_RUN, 1.0)],
        _ => &[
            (Holding::Field("wheat", 0.75, 0.75), 5.0),
            (Holding::Field("cabbage", 1.25, 0.85), 1.6),
            (Holding::Field("pumpkin", 1.4, 1.1), 1.4),
            (SHEEPFOLD, 1.5),
            (PADDOCK, 1.2),
            (HEN_RUN, 0.6),
            (Holding::Orchard, 1.0),
        ],
    }
}

/// Farms the land around a settlement, with up to `count` holdings, as close in as they fit.
pub fn surround(stage: &mut Stage, site: &Site, count: usize) {
    let count = if matches!(site.biome, Biome::Snow | Biome::Desert) { count / 3 } else { count };
    for index in 0..count {
        let street = &site.main_streets[index % site.main_streets.len()];
        // Odd sizes around the middle of a tile put the fences on the tiles' edges.
        let size = DVec2::from([3..6, 3..5].map(|halves| f64::from(2 * stage.rng.u32(halves) + 1)));
        let holding = stage.rng.weighted(holdings(site.biome));
        let building = [Some(&WINDMILL), Some(&BARN), None, None, None, None, None][index % 7];
        for attempt in 0..40 {
            let ahead = stage.rng.within(site.size.houses..site.size.fields - 6.0) - site.size.square;
            let roadside = street.at(ahead).turned(if stage.rng.bool() { 1 } else { -1 });
            let front = roadside.moved(-3.0 - 0.6 * f64::from(attempt), 0.0);
            let middle = Frame { origin: front.at(-size.x / 2.0, 0.0).floor() + 0.5, ..front };
            if stage.is_vacant(middle.rectangle(size).grown(HEADLAND), Use::Plot) {
                holding.build(stage, middle, size);
                if let Some(building) = building {
                    let mut beside =
                        (0..4).map(|turns| middle.turned(turns).moved(-size.max_element() / 2.0 - 2.5, 0.0));
                    beside.any(|front| try_lot(stage, building, |_| front).is_some());
                }
                break;
            }
        }
    }
}

/// A yard at the end of a lane, with a barn or a windmill behind it.
pub fn build_farmstead(stage: &mut Stage, lane_end: Frame) {
    let building = if stage.rng.bool() { &BARN } else { &WINDMILL };
    try_lot(stage, building, |_| lane_end.moved(2.6, 0.0).turned(2));
    let yard = Shape::disc(lane_end.at(1.0, 0.0), 3.2);
    stage.lay(Patch::worn(yard, Material::Dirt), Use::Plot);
    stage.put("cart", lane_end.at(0.0, 2.8), lane_end.facing, Room::SNUG);
    stage.put("haystack", lane_end.at(0.6, -2.9), lane_end.facing, Room::SNUG);
    stage.scatter(&[("chicken", 4.0), ("villager", 1.0)], 5, Shape::disc(yard.center, 1.5), Room::STANDING);
}

impl Holding {
    fn build(self, stage: &mut Stage, frame: Frame, size: DVec2) {
        let (ground, inside) = (frame.rectangle(size), frame.rectangle(size - 1.0));
        stage.claims.add(ground.grown(HEADLAND), Use::Plot);
        fence(stage, frame, size, !matches!(self, Self::Pen(..)));
        match self {
            Self::Field(crop, row_gap, plant_gap) => {
                stage.patches.push(Patch::plot(frame.rectangle(size - 0.4), Material::Field));
                plant_rows(stage, crop, frame, size - 1.6, DVec2::new(row_gap, plant_gap));
                stage.scatter(&[("villager", 1.0)], 1, inside, Room::STANDING);
            }
            Self::Pen(animals, tiles_each) => {
                stage.patches.push(Patch::worn(Shape::disc(frame.at(1.0, 1.0), 1.0), Material::Dirt));
                stage.scatter(&[("haystack", 1.0)], 1, inside, Room::APART);
                stage.scatter(
                    animals,
                    (size.element_product() / tiles_each) as usize,
                    inside,
                    Room::STANDING,
                );
            }
            Self::Orchard => {
                plant_rows(stage, "blossom", frame, size - 3.0, DVec2::splat(3.4));
                stage.scatter(&[("flowers", 1.0), ("grass", 1.0)], 16, inside, Room::SNUG);
            }
        }
    }
}

/// Fills a rectangle with plants about `gaps` apart.
fn plant_rows(stage: &mut Stage, family: &str, frame: Frame, size: DVec2, gaps: DVec2) {
    let steps = (size / gaps).round().max(DVec2::ONE);
    for row in 0..=steps.x as u32 {
        for place in 0..=steps.y as u32 {
            let local = (DVec2::new(row.into(), place.into()) / steps - 0.5) * size + stage.rng.in_disc(0.1);
            let facing = stage.rng.side();
            stage.put(family, frame.at(local.x, local.y), facing, Room::SNUG);
        }
    }
}

/// Fences a rectangle of whole tiles, perhaps with a way in at its front.
fn fence(stage: &mut Stage, frame: Frame, size: DVec2, has_gate: bool) {
    let Some(panel) = stage.pick("fence") else { return };
    // Standing just outside the rectangle, two sides meet at a corner without overlapping.
    let thickness = panel.body.map_or(0.0, |body| f64::from(body.size().y));
    for turns in 0..4 {
        let (side, size) = (frame.turned(turns), if turns % 2 == 0 { size } else { size.yx() });
        for tile in 0..size.y as u32 {
            let aside = f64::from(tile) + 0.5 - size.y / 2.0;
            if !(has_gate && turns == 0 && (0.0..2.0).contains(&aside)) {
                stage.set(panel, side.at((size.x + thickness) / 2.0, aside), side.turned(1).facing);
            }
        }
    }
}
