//! A maze as a place: a paved court of low walls, in a wood.

use std::sync::Arc;

use quadscroll::art::Catalog;
use quadscroll::glam::{IVec2, Vec2};
use quadscroll::iso::{Facing, Rect};
use quadscroll::map::file::{Document, Thing};
use quadscroll::map::{Kind, KindId, Kinds, Material, Motion, Side};
use quadscroll::{MapPos, Object, ObjectId, World};

use crate::maze::Maze;

/// Tiles of country on each side of the maze.
const MARGIN: i32 = 28;
const WOOD: [&str; 6] = ["oak_1", "oak_2", "birch_1", "pine_1", "maple_1", "bush_1"];
const LAWN: [&str; 6] = ["grass_1", "grass_2", "flowers_1", "flowers_2", "flowers_3", "fern_1"];
const OTHERS: [&str; 6] = ["player", "minotaur", "stone_low", "stone_post_low", "flagstones", "torch"];

/// What every level is made of.
pub struct Props {
    art: Arc<Catalog>,
    kinds: Kinds,
    /// Theseus and the Minotaur, without the minds and bodies that the built-in kinds have.
    actors: [KindId; 2],
}

/// Where a tile of the maze is.
pub fn place(tile: IVec2) -> MapPos {
    MapPos::center_of(tile + MARGIN)
}

impl Props {
    pub fn load() -> Result<Self, Box<dyn std::error::Error>> {
        let art = Catalog::built_in_where(|name| [WOOD, LAWN, OTHERS].as_flattened().contains(&name))?;
        let mut kinds = Kinds::for_art(&art)?;
        let mut actor = |name: &str| -> Result<_, Box<dyn std::error::Error>> {
            Ok(kinds.add(Kind::new(
                format!("acted_{name}"),
                art.find(name).ok_or("some art is missing")?,
                Motion::Drift,
            ))?)
        };
        Ok(Self { actors: [actor("player")?, actor("minotaur")?], art: Arc::new(art), kinds })
    }

    /// The level's world, and its two actors.
    pub fn stage(&self, maze: &Maze) -> (World, [ObjectId; 2]) {
        let mut world = World::new(self.build(maze).into_map(Arc::clone(&self.art), self.kinds.clone()));
        let spawn =
            |kind| world.spawn(Object::new(kind, place(IVec2::ZERO))).expect("the maze is on the map");
        let actors = self.actors.map(spawn);
        (world, actors)
    }

    fn build(&self, maze: &Maze) -> Document {
        let court = maze.tiles().shifted(IVec2::splat(MARGIN));
        let mut document =
            Document::blank(court.grown(MARGIN).size().as_uvec2()).expect("no maze is that large");
        document.start = MapPos((court.min + court.max).as_dvec2() / 2.0);
        let (last_tile, way_out) = maze.exit();
        let road: Vec<_> = (1..MARGIN).map(|step| last_tile + MARGIN + way_out.step() * step).collect();
        document.edit_tiles(document.bounds(), |at, tile| {
            tile.material =
                if court.contains(at) || road.contains(&at) { Material::Dirt } else { Material::Meadow };
        });

        let mut put = |name: &str, at: MapPos, facing: Facing| {
            document.add(Thing::new(self.kinds.find(name).expect("it was loaded"), at).turned_to(facing));
        };
        for tile in maze.tiles().grown(1).points() {
            for side in Side::ALL.into_iter().filter(|&side| maze.has_wall(tile, side)) {
                let (at, facing) = side.face_of(tile + MARGIN);
                put("stone_low", at, facing);
            }
        }
        for corner in (Rect { max: court.max + 1, ..court }).points() {
            put("stone_post_low", MapPos(corner.as_dvec2()), Facing::default());
        }
        for tile in court.points().filter(|tile| tile.element_sum() % 2 == 0) {
            put("flagstones", MapPos::center_of(tile), Facing::default());
        }
        for hand in [-0.8, 0.8] {
            put(
                "torch",
                MapPos::center_of(road[1]).offset(way_out.step().perp().as_vec2() * hand),
                Facing::default(),
            );
        }
        let mut rng = fastrand::Rng::with_seed(court.area());
        let is_free = |tile: &IVec2| {
            !court.grown(1).contains(*tile) && road.iter().all(|on| on.distance_squared(*tile) > 1)
        };
        for tile in court.grown(MARGIN).points().filter(is_free) {
            // No tree stands near enough to hide any of the maze, however the view is turned.
            let (names, share) = if court.grown(6).contains(tile) { (LAWN, 0.25) } else { (WOOD, 0.16) };
            let at = MapPos::center_of(tile).offset(Vec2::new(rng.f32(), rng.f32()) - 0.5);
            if rng.f32() < share {
                put(names[rng.usize(..names.len())], at, Facing::new(2 * rng.i32(0..4)));
            }
        }
        document
    }
}
