//! Finds a way on foot, through doors and up stairs.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;

use glam::{DVec2, IVec2, IVec3, Vec3Swizzles};
use pathfinding::directed::astar::astar;
use rustc_hash::FxHashMap;

use super::footing::Footing;
use crate::iso::{Facing, MapPos, RegionCoord};
use crate::world::{AWAKE_RADIUS, MAX_Z, Object, Obstacles, QueryRef, Region, World};

/// Nodes lie on tiles' middles, edges and corners, so that one stands in every doorway.
const NODES_PER_TILE: f64 = 2.0;
const NODES_PER_Z: f32 = 32.0;

/// Costs are in this share of a tile's walk.
const COST_PER_TILE: f64 = 100.0;

/// A search gives up after this many nodes, about a screenful at zoom 1/2.
const MOST_NODES: u32 = 30_000;

/// A search keeps within this many regions of its start, since it may have to make each that it enters.
const MAX_REGIONS_AWAY: i32 = AWAKE_RADIUS;

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// On the map.
    pub position: MapPos,
    /// Of the ground or floor there.
    pub z: f32,
}

impl Spot {
    /// Where an object stands.
    pub fn of(object: Object) -> Self {
        Self { position: object.position, z: object.z }
    }
}

/// The corners of a walk for a body of `radius`, ending at `goal` or else as near to it as can be
/// reached. It counts on closed doors being opened, and does not depend on where the world is awake.
/// It reaches at least 192 tiles along each axis.
pub fn find_path(world: &World, start: Spot, goal: Spot, radius: f32) -> Vec<Spot> {
    if ![start, goal].iter().all(|spot| spot.position.is_in_reach() && spot.z.abs() <= MAX_Z) {
        return Vec::new();
    }
    let walker = Walker { world, radius, first_region: start.position.region(), visited: RefCell::default() };
    let first = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().find_map(|corner| {
        let node = (start.position.0 * NODES_PER_TILE).floor().as_ivec2() + corner;
        walker.step_to(start, node)
    });
    let Some(first) = first else { return Vec::new() };
    let nodes = walker
        .search(first, node_of(goal))
        .or_else(|nearest| walker.search(first, nearest))
        .unwrap_or_default();
    let mut spots: Vec<_> = nodes.into_iter().map(spot_of).collect();
    let last_step = spots.last().filter(|last| last.position.0.distance(goal.position.0) < 1.0);
    spots.extend(last_step.and_then(|&last| walker.walk(last, goal.position)));
    walker.straighten(start, &spots)
}

struct Walker<'a> {
    world: &'a World,
    radius: f32,
    first_region: RegionCoord,
    /// The regions that the search has entered.
    visited: RefCell<FxHashMap<RegionCoord, Visited<'a>>>,
}

type Visited<'a> = (QueryRef<'a, Region>, QueryRef<'a, Obstacles>);

impl Walker<'_> {
    /// Lends a region and its obstacles to `read`, unless it is off the map or out of reach.
    fn in_region<T>(&self, coord: RegionCoord, read: impl FnOnce(&Region, &Obstacles) -> T) -> Option<T> {
        let mut visited = self.visited.borrow_mut();
        let (region, obstacles) = match visited.entry(coord) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(_) if coord.distance(self.first_region) > MAX_REGIONS_AWAY => return None,
            Entry::Vacant(new) => new.insert((self.world.region_at(coord)?, self.world.obstacles_at(coord))),
        };
        Some(read(region, obstacles))
    }

    /// The nodes from `first` to `goal`; or else the nearest node that was reached.
    fn search(&self, first: IVec3, goal: IVec3) -> Result<Vec<IVec3>, IVec3> {
        // Height counts for more than its stairs cost, or a search would cover the town before it climbed.
        let left = |node: &IVec3| {
            let across = node.xy().as_dvec2().distance(goal.xy().as_dvec2()) / NODES_PER_TILE;
            let climb = f64::from((node.z - goal.z).abs() as f32 / NODES_PER_Z);
            ((across + 6.0 * climb) * COST_PER_TILE) as u32
        };
        let (nearest, budget) = (Cell::new(first), Cell::new(MOST_NODES));
        let steps = |node: &IVec3| {
            nearest.set(std::cmp::min_by_key(nearest.get(), *node, left));
            let (from, cell) = (spot_of(*node), node.xy());
            let ways = if budget.replace(budget.get().saturating_sub(1)) > 0 { 0..8 } else { 0..0 };
            let pace = self.in_region(from.position.region(), |region, _| {
                region.surfaces.get(from.position.tile() - region.coord.first_tile()).pace().min(1.0)
            });
            ways.filter_map(move |way| {
                let step = Facing::new(way).direction().round().as_ivec2();
                let cost = step.as_dvec2().length() / NODES_PER_TILE * COST_PER_TILE;
                Some((self.step_to(from, cell + step)?, (cost / f64::from(pace?)).ceil() as u32))
            })
        };
        let has_arrived =
            |node: &IVec3| node.xy() == goal.xy() && (node.z - goal.z).abs() < NODES_PER_Z as i32;
        astar(&first, steps, left, has_arrived).map(|(nodes, _)| nodes).ok_or(nearest.get())
    }

    fn step_to(&self, from: Spot, cell: IVec2) -> Option<IVec3> {
        self.walk(from, MapPos(cell.as_dvec2() / NODES_PER_TILE)).map(node_of)
    }

    /// Where a straight walk ends, if it is clear.
    fn walk(&self, mut from: Spot, to: MapPos) -> Option<Spot> {
        // A region knows the ground only one tile past its edge.
        let legs = from.position.0.distance(to.0).ceil().max(1.0);
        let leg: DVec2 = (to.0 - from.position.0) / legs;
        for _ in 0..legs as u32 {
            let coord = from.position.region();
            let walk = |region: &Region, obstacles: &Obstacles| {
                let mut footing = Footing::new(obstacles, region.relief());
                footing.opens_doors = true;
                footing.walk(coord.local(from.position), from.z, leg.as_vec2(), [self.radius; 2])
            };
            let z = self.in_region(coord, walk)?.ok()?;
            from = Spot { position: MapPos(from.position.0 + leg), z };
        }
        let is_in_reach = to.region().distance(self.first_region) <= MAX_REGIONS_AWAY;
        (is_in_reach && self.world.map.bounds.contains(to)).then_some(Spot { position: to, ..from })
    }

    /// Drops each corner that can be cut.
    fn straighten(&self, start: Spot, spots: &[Spot]) -> Vec<Spot> {
        const LONGEST_LEG: f64 = 12.0;
        let mut corners: Vec<Spot> = Vec::new();
        for pair in spots.windows(2) {
            let (from, next) = (corners.last().copied().unwrap_or(start), pair[1]);
            let is_short = from.position.0.distance(next.position.0) < LONGEST_LEG;
            if !(is_short && self.walk(from, next.position).is_some_and(|end| (end.z - next.z).abs() < 0.3)) {
                corners.push(pair[0]);
            }
        }
        corners.extend(spots.last());
        corners
    }
}

fn node_of(spot: Spot) -> IVec3 {
    (spot.position.0 * NODES_PER_TILE).round().as_ivec2().extend((spot.z * NODES_PER_Z).round() as i32)
}

fn spot_of(node: IVec3) -> Spot {
    Spot { position: MapPos(node.xy().as_dvec2() / NODES_PER_TILE), z: node.z as f32 / NODES_PER_Z }
}
