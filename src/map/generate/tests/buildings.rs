//! Houses are whole, and can be walked through.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::map::{STOREY, Side};

/// Half the width of the way that must be left clear, in tiles.
const ELBOW_ROOM: f64 = 0.4;

/// A building, found by its roof.
struct House<'a> {
    tiles: Rect,
    storeys: i32,
    /// Whatever is in it or near it.
    objects: Vec<&'a Object>,
}

fn houses(objects: &[Object]) -> Vec<House<'_>> {
    let house = |roof: &Object| {
        let (_, size) =
            family(&roof.kind.name).split_once('_').filter(|(stem, _)| ["roof", "spire"].contains(stem))?;
        let (depth, width) = size.split_once('x')?;
        let size =
            roof.facing.side().turn(Vec2::new(depth.parse().ok()?, width.parse().ok()?)).abs().as_dvec2();
        let tiles = Rect::sized((roof.at - size / 2.0).round().as_ivec2(), size.as_ivec2());
        let objects =
            objects.iter().filter(|object| tiles.grown(3).contains(MapPos(object.at).tile())).collect();
        Some(House { tiles, storeys: (roof.z / STOREY).round() as i32, objects })
    };
    objects.iter().filter_map(house).collect()
}

fn for_each_house(mut check: impl FnMut(&House)) {
    for area in varied_areas() {
        let objects = area.objects();
        let houses = houses(&objects);
        assert!(houses.len() >= 4);
        let is_whole = |house: &&House| {
            house.tiles.grown(3).points().all(|tile| area.plan(RegionCoord::of_tile(tile)).is_some())
        };
        houses.iter().filter(is_whole).for_each(&mut check);
    }
}

impl House<'_> {
    /// What stands at a point on a storey's floor.
    fn standing(&self, at: DVec2, storey: i32) -> impl Iterator<Item = &Object> {
        let is_there =
            move |object: &&Object| object.at.distance(at) < 0.01 && object.z == storey as f32 * STOREY;
        self.objects.iter().copied().filter(is_there)
    }

    /// Whether the wall on a side of a tile is a `wall`, a `window` or a `doorway`.
    fn face(&self, tile: IVec2, side: Side, storey: i32) -> Option<&str> {
        let (MapPos(at), facing) = side.face_of(tile);
        let faces = self.standing(at, storey).filter(|object| object.facing == facing);
        faces
            .filter_map(|face| Some(family(&face.kind.name).split_once('_')?.1))
            .find(|piece| ["wall", "window", "doorway"].contains(piece))
    }

    fn has_floor(&self, tile: IVec2, storey: i32) -> bool {
        let is_board = |object: &&Object| {
            object.is("floorboards")
                && MapPos(object.at).tile() == tile
                && object.z + object.look.height == storey as f32 * STOREY
        };
        storey == 0 || self.objects.iter().any(is_board)
    }

    /// The way that stairs climb from a tile, if they do.
    fn stairs_from(&self, tile: IVec2, storey: i32) -> Option<Side> {
        Side::ALL.into_iter().find(|up| {
            let mut found = self.standing(MapPos::center_of(tile).0 + 1.5 * up.step().as_dvec2(), storey);
            found.any(|object| object.is("stairs") && object.facing == up.opposite().facing())
        })
    }

    /// Whether scenery leaves room to walk from the middle of one tile to the middle of the next.
    fn is_clear(&self, from: IVec2, side: Side, storey: i32) -> bool {
        let step = side.step().as_dvec2();
        let way = Shape::rectangle(MapPos::center_of(from).0 + step / 2.0, step.abs());
        let floor = storey as f32 * STOREY;
        let mut scenery = self
            .objects
            .iter()
            .filter(|object| !object.kind.moves() && !object.is("door") && object.spans(floor, floor + 1.5));
        // A doorway is a little narrower than the rest of the way.
        let room = |object: &Object| if object.look.role == Role::Wall { 0.28 } else { ELBOW_ROOM };
        scenery.all(|object| object.body.is_none_or(|body| body.gap(way) >= room(object) - 1e-3))
    }

    /// The tiles that can be reached on each storey from the street.
    fn walk(&self) -> FxHashSet<(IVec2, i32)> {
        let mut edges = self.tiles.points().flat_map(|tile| Side::ALL.map(|side| (tile, side)));
        let (hall, out) = edges.find(|&(tile, side)| self.face(tile, side, 0) == Some("doorway")).unwrap();
        let street = hall + 2 * out.step();
        let (mut frontier, mut reached) = (vec![(street, 0)], FxHashSet::default());
        while let Some((tile, storey)) = frontier.pop() {
            if self.tiles.grown(2).contains(tile)
                && self.has_floor(tile, storey)
                && reached.insert((tile, storey))
            {
                let open = Side::ALL.into_iter().filter(|&side| self.is_clear(tile, side, storey));
                frontier.extend(open.map(|side| (tile + side.step(), storey)));
                frontier.extend(self.stairs_from(tile, storey).map(|up| (tile + 3 * up.step(), storey + 1)));
            }
        }
        reached
    }
}

#[test]
fn shells_are_closed_and_every_wall_has_two_faces() {
    for_each_house(|house| {
        let mut ways_in = 0;
        for (storey, tile) in
            (0..house.storeys).flat_map(|storey| house.tiles.points().map(move |tile| (storey, tile)))
        {
            for side in Side::ALL {
                let (face, beyond) = (house.face(tile, side, storey), tile + side.step());
                assert_eq!(face, house.face(beyond, side.opposite(), storey), "{tile} {side:?} {storey}");
                if !house.tiles.contains(beyond) {
                    ways_in += usize::from(face.expect("a gap in the shell") == "doorway");
                }
            }
        }
        assert_eq!(ways_in, 1, "{:?}", house.tiles);
    });
}

#[test]
fn floors_are_open_over_the_stairs_and_nowhere_else() {
    for_each_house(|house| {
        for storey in 1..house.storeys {
            let flights = house
                .tiles
                .points()
                .filter_map(|tile| Some((tile, house.stairs_from(tile, storey - 1)?.step())));
            let stairs: FxHashSet<_> = flights.flat_map(|(foot, up)| [foot + up, foot + 2 * up]).collect();
            let holes: FxHashSet<_> =
                house.tiles.points().filter(|&tile| !house.has_floor(tile, storey)).collect();
            assert_eq!((holes.len(), &holes), (2, &stairs));
        }
    });
}

#[test]
fn a_clear_way_leads_from_the_street_to_every_storey_and_room() {
    for_each_house(|house| {
        let reached = house.walk();
        for storey in 0..house.storeys {
            let tiles = || house.tiles.points();
            assert!(
                tiles().filter(|&tile| reached.contains(&(tile, storey))).count() >= 3,
                "{:?} {storey}",
                house.tiles
            );
            for tile in tiles().filter(|&tile| {
                Side::ALL.iter().any(|&side| house.face(tile, side, storey) == Some("doorway"))
            }) {
                assert!(reached.contains(&(tile, storey)), "{tile} of {:?} {storey}", house.tiles);
            }
        }
    });
}

#[test]
fn each_town_has_an_inn_and_one_tower_and_no_houses_touch() {
    for world in (0..12).map(world) {
        let objects = Area::around(&world, world.start(), 1).objects();
        let houses = houses(&objects);
        let mut owners = FxHashMap::default();
        for House { tiles, .. } in &houses {
            for tile in (Rect { max: tiles.max + 1, ..*tiles }).points() {
                assert_eq!(owners.insert(tile, tiles), None, "{tiles:?}");
            }
        }
        assert!(houses.iter().any(|house| house.tiles.area() == 35));
        let towers: Vec<_> = houses.iter().filter(|house| house.storeys == 8).collect();
        assert_eq!(towers.len(), 1);
        assert!(towers[0].objects.iter().any(|object| object.is("chest") && object.z == 7.0 * STOREY));
        assert!(objects.iter().any(|object| object.is("villager") && object.z == STOREY));
    }
}
