//! Puts a house together from pieces, storey by storey.

use glam::{DVec2, IVec2};

use super::blueprint::{Blueprint, Furniture, Storey};
use crate::iso::{Facing, MapPos, Rect};
use crate::map::generate::cast::{Odds, Variant};
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::shape::Frame;
use crate::map::generate::stage::{Room, Stage, Thing};
use crate::map::{Cover, STOREY, Side, WALL_FACE};

/// How far a house's outer faces and posts reach past its tiles.
pub const SKIRT: f64 = 0.15;

const INSIDES: Odds = &[("plaster", 3.0), ("panel", 2.0), ("striped", 2.0)];

/// The chance that somebody stands at each place for a person.
const AT_HOME: f32 = 0.6;

/// How far into a house one sees through its open door, in tiles.
const GLIMPSE: f64 = 3.0;

/// A house that is going up.
struct Builder<'a> {
    stage: &'a mut Stage,
    blueprint: &'a Blueprint,
    /// The blueprint's own frame.
    corner: Frame,
    /// The storey being built, from 0.
    storey: usize,
    is_open: bool,
}

/// Builds a house around `middle`, which must put its walls on the edges of tiles.
pub fn build(stage: &mut Stage, blueprint: &Blueprint, middle: Frame) {
    let size = blueprint.size.as_dvec2();
    stage.claims.add(middle.rectangle(size + 2.0 * SKIRT), Use::Body);
    let (outsides, is_open) = (stage.rng.weighted(blueprint.outsides), stage.rng.chance(blueprint.open));
    let corner = middle.moved(-size.x / 2.0, -size.y / 2.0);
    let mut builder = Builder { stage, blueprint, corner, storey: 0, is_open };
    builder.cover_all("plinth");
    builder.hang_door();
    for storey in blueprint.storeys {
        let inside = builder.stage.rng.weighted(INSIDES);
        builder.enclose(inside, outsides[builder.storey.min(1)]);
        builder.divide(storey, inside);
        builder.furnish(storey);
        builder.storey += 1;
        if storey.stairs.is_some() {
            builder.lay_floor(storey);
        }
    }
    builder.cover_all(blueprint.roof);
}

impl Builder<'_> {
    /// A plinth or a roof, which the art has with its longer side along y.
    fn cover_all(&mut self, stem: &str) {
        let size = self.blueprint.size;
        let is_turned = size.x > size.y || size.x == size.y && self.stage.rng.bool();
        let family = format!("{stem}_{}x{}", size.min_element(), size.max_element());
        let side = if is_turned { Side::South } else { Side::East };
        self.put(&family, size.as_dvec2() / 2.0, side.facing(), Cover::Open);
    }

    fn threshold(&self) -> DVec2 {
        DVec2::new(self.blueprint.size.x.into(), f64::from(self.blueprint.door) + 0.5)
    }

    fn hang_door(&mut self) {
        let at = self.threshold();
        self.put(if self.is_open { "door_open" } else { "door" }, at, Side::East.facing(), Cover::Open);
        if let Some(sign) = self.blueprint.sign {
            self.stage.put(sign, self.corner.at(at.x + 0.7, at.y + 1.9), self.corner.facing, Room::SNUG);
        }
    }

    /// The outer walls, with a post at each corner. Every other face is a window, and all over the door.
    fn enclose(&mut self, inside: &str, outside: &str) {
        let Blueprint { size, door, .. } = *self.blueprint;
        let tiles = Rect::sized(IVec2::ZERO, size);
        for side in Side::ALL {
            for tile in tiles.points().filter(|&tile| !tiles.contains(tile + side.step())) {
                let along = tile.dot(side.step().perp().abs());
                let (piece, cover) = match (self.storey, side) {
                    (0, Side::East) if along == door => ("doorway", Cover::Open),
                    (1, Side::East) => ("window", Cover::Inside),
                    _ if along % 2 == 1 => ("window", Cover::Inside),
                    _ => ("wall", Cover::Inside),
                };
                self.face(inside, piece, tile, side, cover);
                self.face(outside, piece, tile + side.step(), side.opposite(), Cover::Shell);
            }
        }
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            self.put(&format!("{outside}_post"), (corner * size).as_dvec2(), Facing::default(), Cover::Open);
        }
    }

    fn divide(&mut self, storey: &Storey, style: &str) {
        for &(x, y, side, piece) in storey.partitions {
            let tile = IVec2::new(x, y);
            self.face(style, piece, tile, side, Cover::Inside);
            self.face(style, piece, tile + side.step(), side.opposite(), Cover::Inside);
        }
    }

    fn furnish(&mut self, storey: &Storey) {
        if let Some((landing, up)) = storey.stairs {
            let middle = MapPos::center_of(landing).0 + 1.5 * up.step().as_dvec2();
            self.put("stairs", middle, up.opposite().facing(), Cover::Inside);
        }
        for &piece in storey.furniture {
            let (Furniture::At(family, x, y, front) | Furniture::Against(family, x, y, front)) = piece;
            let Some(variant) = self.stage.pick(family) else { continue };
            let from_wall = match (piece, variant.body) {
                (Furniture::Against(..), Some(body)) => body.size().x / 2.0 + WALL_FACE,
                _ => 0.0,
            };
            let at = DVec2::new(x, y) + front.step().as_dvec2() * f64::from(from_wall);
            self.mount(variant, at, 0.0, front.facing(), Cover::Inside);
        }
        for &at in storey.people {
            if self.stage.rng.chance(AT_HOME) {
                let facing = Facing::new(self.stage.rng.i32(0..8));
                self.put(self.blueprint.dweller, at.into(), facing, Cover::Open);
            }
        }
    }

    /// Boards whose tops are this storey's floor, leaving a hole for the stairs from the one below.
    fn lay_floor(&mut self, below: &Storey) {
        let Some(boards) = self.stage.pick("floorboards") else { return };
        for tile in Rect::sized(IVec2::ZERO, self.blueprint.size).points() {
            if !below.has_stairs_on(tile) {
                self.mount(
                    boards,
                    MapPos::center_of(tile).0,
                    -boards.height,
                    Facing::default(),
                    Cover::Inside,
                );
            }
        }
    }

    fn face(&mut self, style: &str, piece: &str, tile: IVec2, side: Side, cover: Cover) {
        let (MapPos(at), facing) = side.face_of(tile);
        self.put(&format!("{style}_{piece}"), at, facing, cover);
    }

    fn put(&mut self, family: &str, at: DVec2, facing: Facing, cover: Cover) {
        if let Some(variant) = self.stage.pick(family) {
            self.mount(variant, at, 0.0, facing, cover);
        }
    }

    /// Places a piece in the blueprint's frame, `above` this storey's floor.
    fn mount(&mut self, variant: Variant, at: DVec2, above: f32, facing: Facing, cover: Cover) {
        let is_glimpsed = self.is_open && self.storey == 0 && at.distance(self.threshold()) < GLIMPSE;
        self.stage.mount(Thing {
            variant,
            at: self.corner.at(at.x, at.y),
            facing: facing.turned(self.corner.facing.side()),
            lift: self.storey as f32 * STOREY + above,
            cover: if is_glimpsed && cover == Cover::Inside { Cover::Open } else { cover },
        });
    }
}
