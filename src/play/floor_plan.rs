//! The rooms and doorways around a point, read from the walls that stand on the ground there.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use crate::art::Role;
use crate::iso::{MapPos, Rect};
use crate::map::Side;
use crate::view::storey_at;
use crate::world::{BODY_HEIGHT, World};

/// How far a plan reaches, in tiles. Walls that enclose more than that are a town's, and not a building's.
const RADIUS: i32 = 32;

/// Names the edge between two tiles by its middle, in half tiles.
type Edge = IVec2;

pub(super) struct FloorPlan {
    area: Rect,
    walls: FxHashSet<Edge>,
    doorways: FxHashSet<Edge>,
    /// The tiles that can be reached from afar without passing a wall or a doorway.
    outdoors: FxHashSet<IVec2>,
}

/// Rooms that doorways join.
pub(super) struct Building {
    pub tiles: FxHashSet<IVec2>,
    pub entrances: Vec<Entrance>,
}

/// The middles of the tiles on each side of an outer door.
pub(super) struct Entrance {
    pub doorstep: MapPos,
    pub inside: MapPos,
}

impl FloorPlan {
    pub fn around(world: &World, center: MapPos) -> Self {
        let map = world.map();
        let mut walls = FxHashSet::default();
        let mut doorways = FxHashSet::default();
        for (_, piece) in world.objects_near(center, RADIUS.into()) {
            let kind = &map.kinds[piece.kind];
            let is_door = map.kinds.is_door(piece.kind);
            if !is_door && (map.art[kind.look].role != Role::Wall || kind.body.is_none()) {
                continue;
            }
            let lift = piece.z - world.ground_z(piece.position);
            let is_lintel = lift >= BODY_HEIGHT;
            let edges = if is_door || is_lintel { &mut doorways } else { &mut walls };
            if storey_at(lift) == 0 {
                // Posts and jambs round to corners, which no step crosses.
                edges.insert((piece.position.0 * 2.0).round().as_ivec2());
            }
        }
        let area = Rect::of_point(center.tile()).grown(RADIUS + 1);
        let mut plan = Self { area, walls, doorways, outdoors: FxHashSet::default() };
        plan.outdoors = plan.flood(area.min, |edge, _| !plan.doorways.contains(&edge));
        plan
    }

    /// Whether walls and doorways close a tile in.
    pub fn encloses(&self, tile: IVec2) -> bool {
        !self.outdoors.contains(&tile)
    }

    /// The building that holds an enclosed tile.
    pub fn building_at(&self, tile: IVec2) -> Building {
        let tiles = self.flood(tile, |_, next| self.encloses(next));
        let entrances_of = |&tile: &IVec2| {
            let outside = self.ways_from(tile).filter(|&(_, next)| !self.encloses(next));
            outside.map(move |(_, next)| Entrance {
                doorstep: MapPos::center_of(next),
                inside: MapPos::center_of(tile),
            })
        };
        Building { entrances: tiles.iter().flat_map(entrances_of).collect(), tiles }
    }

    /// The tiles that can be reached from `start`, through no wall, by the steps that `may_step` allows.
    fn flood(&self, start: IVec2, may_step: impl Fn(Edge, IVec2) -> bool) -> FxHashSet<IVec2> {
        let mut reached = FxHashSet::from_iter([start]);
        let mut frontier = vec![start];
        while let Some(tile) = frontier.pop() {
            for (edge, next) in self.ways_from(tile) {
                if may_step(edge, next) && reached.insert(next) {
                    frontier.push(next);
                }
            }
        }
        reached
    }

    /// Each edge of a tile that has no wall, with the tile beyond it.
    fn ways_from(&self, tile: IVec2) -> impl Iterator<Item = (Edge, IVec2)> {
        let ways = Side::ALL.into_iter().map(move |side| (2 * tile + 1 + side.step(), tile + side.step()));
        ways.filter(|(edge, next)| self.area.contains(*next) && !self.walls.contains(edge))
    }
}

/// The tiles within `reach` of a point along each axis.
pub(super) fn tiles_around(point: MapPos, reach: f32) -> impl Iterator<Item = IVec2> {
    let [min, max] = [-reach, reach].map(|offset| point.offset(Vec2::splat(offset)).tile());
    Rect { min, max: max + 1 }.points()
}
