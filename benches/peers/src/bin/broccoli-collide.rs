//! quadscroll's `collide` scene, with broccoli and rayon.

use broccoli::aabb::ManySwappable;
use broccoli::axgeom::Rect;
use broccoli::build::{DefaultSorter, TreeEmbryo};
use broccoli_rayon::build::recurse_par;
use broccoli_rayon::prelude::RayonQueryPar;
use clap::Parser;
use quadscroll_peers::{Draw, draws, median, square_side, time_ms};
use rayon::prelude::*;
use serde_json::json;

const RADIUS: f32 = 0.3;
const BODIES_PER_TILE: f64 = 0.25;
const FASTEST_DRIFT: f64 = 0.05;
/// A subtree with fewer bodies is built on one thread.
const SERIAL_BODIES: usize = 512;

/// Runs quadscroll's `collide` scene with broccoli, and prints one line of JSON
#[derive(Parser)]
struct Args {
    /// Circles in the square
    #[arg(long, default_value_t = 100_000)]
    objects: usize,
    /// The seed of the circles' places and drifts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Ticks to measure
    #[arg(long, default_value_t = 120)]
    frames: u32,
    /// Ticks to run after the first, and leave out
    #[arg(long, default_value_t = 10)]
    warm_up: u32,
    /// The most bodies in a leaf of the tree, on average
    #[arg(long, default_value_t = 128)]
    leaf: usize,
}

struct Body {
    position: [f32; 2],
    step: [f32; 2],
    push: [f32; 2],
}

/// The tree sorts the bodies themselves, so each tick finds neighbours near each other in memory.
type Boxed = ManySwappable<(Rect<f32>, Body)>;

struct Square {
    bodies: Vec<Boxed>,
    half_side: f32,
    tree_levels: usize,
}

impl Body {
    fn bounds(&self) -> Rect<f32> {
        let [x, y] = self.position;
        broccoli::rect(x - RADIUS, x + RADIUS, y - RADIUS, y + RADIUS)
    }

    /// Pushes two bodies apart if they overlap, and says whether they did.
    fn part(&mut self, other: &mut Self) -> bool {
        let apart = [0, 1].map(|axis| self.position[axis] - other.position[axis]);
        let distance_squared = apart[0] * apart[0] + apart[1] * apart[1];
        let touching = distance_squared < 4.0 * RADIUS * RADIUS;
        if touching {
            let share = RADIUS / distance_squared.sqrt().max(1e-6) - 0.5;
            for (axis, apart) in apart.into_iter().enumerate() {
                self.push[axis] += apart * share;
                other.push[axis] -= apart * share;
            }
        }
        touching
    }

    fn advance(&mut self, wall: f32) {
        for axis in 0..2 {
            let ahead = self.position[axis] + self.step[axis] + std::mem::take(&mut self.push[axis]);
            if ahead.abs() > wall {
                self.step[axis] = self.step[axis].copysign(-ahead);
            }
            self.position[axis] = ahead.clamp(-wall, wall);
        }
    }
}

impl Square {
    fn new(count: usize, seed: u64, leaf: usize) -> Self {
        let half_side = square_side(count as f64 / BODIES_PER_TILE) / 2.0;
        let place = |Draw { place, drift }| {
            let body = Body {
                position: place.map(|share| (share * half_side) as f32),
                step: drift.map(|share| (share * FASTEST_DRIFT) as f32),
                push: [0.0; 2],
            };
            ManySwappable((body.bounds(), body))
        };
        let tree_levels = count.div_ceil(leaf.max(1)).next_power_of_two().ilog2() as usize + 1;
        Self { bodies: draws(count, seed).map(place).collect(), half_side: half_side as f32, tree_levels }
    }

    /// Parts the overlapping bodies, moves them all, and returns the number of contacts.
    fn tick(&mut self) -> usize {
        let (mut embryo, root) = TreeEmbryo::with_num_level(&mut self.bodies, self.tree_levels);
        recurse_par(SERIAL_BODIES, &mut DefaultSorter, &mut embryo, root);
        let contacts = embryo.finish().par_find_colliding_pairs_acc_closure(
            0,
            |_| 0,
            |contacts, more| *contacts += more,
            |contacts, a, b| *contacts += usize::from(a.unpack_inner().part(b.unpack_inner())),
        );
        let wall = self.half_side - RADIUS;
        self.bodies.par_iter_mut().for_each(|ManySwappable((bounds, body))| {
            body.advance(wall);
            *bounds = body.bounds();
        });
        contacts
    }
}

fn main() {
    let args = Args::parse();
    let mut square = Square::new(args.objects, args.seed, args.leaf);
    let first_contacts = square.tick();
    let mut last_contacts = first_contacts;
    let times: Vec<_> =
        (0..args.warm_up + args.frames).map(|_| time_ms(|| last_contacts = square.tick())).collect();
    let report = json!({
        "name": "collide",
        "objects": args.objects,
        "frames": args.frames,
        "stage_ms": { "tick": { "median": median(times.into_iter().skip(args.warm_up as usize)) } },
        "first_contacts": first_contacts,
        "last_contacts": last_contacts,
    });
    println!("{report}");
}
