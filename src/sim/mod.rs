//! The fixed tick: vision, steering, collision and movement.
//!
//! Regions run in parallel. Each reads its neighbours only through the rims that they published
//! at the start of the tick, and writes only itself, so any number of threads gives the same state.
//! The arithmetic is plain IEEE, with the same lanes whatever the processor, so any machine does too.

mod clock;
mod collision;
mod following;
mod footing;
mod grid;
mod hunting;
mod landing;
mod migration;
mod mind;
mod movement;
mod path;
mod steering;
#[cfg(test)]
mod tests;
mod vision;

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rayon::prelude::*;

pub use clock::{Clock, Step};
pub use landing::Landing;
pub use path::{Spot, find_path};
pub use vision::{LOOK_EVERY, is_in_sight};

use crate::headroom::Headroom;
use crate::map::Map;
use crate::world::{Region, Tracks, World};
use collision::Collisions;
use grid::{Bodies, Grid, Neighbours, Rim};
use hunting::Catch;
use migration::Leaver;
use vision::Vision;

/// Runs a world's ticks. It holds only working memory, so that a steady tick allocates nothing.
pub struct Simulation {
    level: Level,
    bodies: Option<(Arc<Map>, Bodies)>,
    rims: Vec<Rim>,
    neighbours: Vec<Neighbours>,
    workers: Vec<Worker>,
    leavers: Vec<Leaver>,
}

/// What one tick did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TickReport {
    /// Movers in awake regions.
    pub movers: usize,
    /// Pairs of bodies that overlapped as the tick began.
    pub contacts: usize,
    /// Prey that was caught, and replaced.
    pub catches: usize,
}

/// Working memory for one run of regions.
#[derive(Default)]
struct Worker {
    grid: Grid,
    collisions: Collisions,
    vision: Vision,
    leavers: Vec<Leaver>,
    catches: Vec<Catch>,
    following: following::Following,
    highest_base: f32,
    /// Each contact counts once for each of its bodies, wherever the other is.
    contact_sides: usize,
}

/// What every region reads during a tick.
#[derive(Clone, Copy)]
struct Shared<'a> {
    map: &'a Map,
    bodies: &'a Bodies,
    rims: &'a [Rim],
    tracks: &'a Tracks,
    tick: u64,
}

/// Wakes the regions around the focus and gathers their obstacles, so that the first tick need not.
#[cfg(feature = "app")]
pub(crate) fn prepare(world: &mut World) {
    world.wake_regions();
    world.regions.refresh_obstacles(&world.map, |_| true);
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            level: Level::new(),
            bodies: None,
            rims: Vec::new(),
            neighbours: Vec::new(),
            workers: Vec::new(),
            leavers: Vec::new(),
        }
    }
}

impl Simulation {
    /// Advances `world` by one tick, on the threads of the current rayon pool.
    pub fn tick(&mut self, world: &mut World) -> TickReport {
        world.wake_regions();
        world.regions.refresh_obstacles(&world.map, |region| region.census.bodies > 0);
        world.tracks.keep_time(world.ticks);
        self.run_regions(world);
        let mut report = TickReport::default();
        self.leavers.keep_room_for(self.workers.iter().map(|worker| worker.leavers.capacity()).sum());
        for worker in &mut self.workers {
            report.contacts += std::mem::take(&mut worker.contact_sides);
            report.catches += hunting::replace_prey(world, &mut worker.catches);
            world.highest_base = world.highest_base.max(std::mem::take(&mut worker.highest_base));
            self.leavers.append(&mut worker.leavers);
        }
        migration::migrate(world, &mut self.leavers);
        for (id, position, z) in self.workers.iter_mut().flat_map(|worker| worker.following.jumps.drain(..)) {
            world.jump(id, position, z);
        }
        world.ticks += 1;
        let movers = world.awake_regions().iter().map(|region| region.movers().len()).sum();
        TickReport { movers, contacts: report.contacts / 2, ..report }
    }

    fn run_regions(&mut self, world: &mut World) {
        self.bodies.take_if(|(map, _)| !Arc::ptr_eq(map, &world.map));
        let (map, bodies) =
            &*self.bodies.get_or_insert_with(|| (Arc::clone(&world.map), Bodies::of(&world.map)));
        let level = self.level;
        let awake = world.regions.awake();
        self.neighbours.resize(awake.len(), Neighbours::default());
        if awake.iter().any(|region| region.census.bodies > 0) {
            self.rims.resize_with(awake.len(), Rim::default);
            (awake, &mut self.rims, &mut self.neighbours).into_par_iter().for_each(
                |(region, rim, neighbours)| {
                    dispatch!(level, simd => rim.publish(simd, region, bodies));
                    *neighbours = Neighbours::find(region.coord, |coord| world.regions.awake_index_of(coord));
                },
            );
        }

        // Several runs a thread even out the load, and few enough keep their memory in cache.
        self.workers.resize_with(4 * rayon::current_num_threads(), Worker::default);
        let run = awake.len().div_ceil(self.workers.len()).max(1);
        let shared = Shared { map, bodies, rims: &self.rims, tracks: &world.tracks, tick: world.ticks };
        let runs = world.regions.awake_mut().par_chunks_mut(run).zip(self.neighbours.par_chunks(run));
        runs.zip(&mut self.workers).for_each(|((regions, neighbours), worker)| {
            for (region, neighbours) in regions.iter_mut().zip(neighbours) {
                dispatch!(level, simd => run_region(simd, shared, worker, region, neighbours));
            }
        });
    }
}

#[simd]
fn run_region<S: Simd>(
    simd: S,
    shared: Shared,
    worker: &mut Worker,
    region: &mut Region,
    neighbours: &Neighbours,
) {
    let Worker { grid, collisions, vision, leavers, catches, following, highest_base, contact_sides } =
        worker;
    following.plan(shared, region);
    let has_bodies = region.census.bodies > 0;
    if has_bodies {
        grid.fill(region, shared.bodies, neighbours, shared.rims);
        *contact_sides += collisions.find(simd, grid, region.movers().len());
    }
    if let Some(obstacles) = &region.obstacles {
        obstacles.clearance.warm_for(region.census.bodies as usize);
    }
    if region.census.steered > 0 {
        if has_bodies {
            catches.keep_room_for(16);
            vision.look_around(simd, shared, grid, region, catches);
        }
        movement::accelerate(shared.bodies, region);
    }
    movement::advance(shared.bodies, region, has_bodies.then(|| collisions.pushes()));
    movement::keep_within_bounds(shared, region);
    if has_bodies {
        *highest_base = highest_base.max(movement::keep_footing(shared, region, grid.any_raised));
    }
    let highest_follower = following.apply(region);
    if let Some(z) = highest_follower {
        *highest_base = highest_base.max(z);
        movement::keep_within_bounds(shared, region);
    }
    if region.census.steered > 0 || shared.bodies.any_drifter_turns {
        movement::animate(shared.bodies, region);
    }
    migration::find_leavers(simd, region, leavers);
}
