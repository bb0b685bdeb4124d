//! The fast answers about solids, against plain searches, in generated land with towns and cliffs.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};
use glam::{Vec2, Vec3};

use super::footing::Footing;
use crate::art::Footprint;
use crate::iso::{MapPos, REGION_TILES, RegionCoord};
use crate::map::{Map, Relief, STOREY};
use crate::world::{Nature, Obstacle, Obstacles, World};

const SEEDS: [u64; 2] = [1, 7];

/// Calls `check` for each region near a start, with its obstacles, the same without their
/// clearance map, its relief, and the ground under the ramps in and around it.
fn for_each_region(mut check: impl FnMut(&mut Rng, Obstacles, Obstacles, &Relief, &[Obstacle])) {
    for seed in SEEDS {
        let mut rng = Rng::with_seed(seed);
        let world = World::new(Map::generate(seed).unwrap());
        for coord in world.map().start.region().around(2) {
            let fast = world.gather_obstacles(coord);
            let mut plain = world.gather_obstacles(coord);
            plain.clearance = Default::default();
            check(&mut rng, fast, plain, world.region_at(coord).unwrap().relief(), &ramps(&world, coord));
        }
    }
}

fn ramps(world: &World, coord: RegionCoord) -> Vec<Obstacle> {
    let ramp_at = |middle: MapPos| {
        let [z, beside] = [middle, middle.offset(Vec2::splat(0.25))].map(|point| world.ground_z(point));
        let base = coord.local(middle).extend(0.0);
        (z != beside).then(|| Obstacle::new(base, Footprint::Box(Vec2::ONE), z, Nature::Cliff))
    };
    coord.tiles().grown(9).points().map(MapPos::center_of).filter_map(ramp_at).collect()
}

/// A point in a region or a little outside it, mostly on the ground.
fn any_spot(rng: &mut Rng, relief: &Relief) -> Vec3 {
    let mut at = Vec2::new(rng.f32(), rng.f32()) * (REGION_TILES + 8) as f32 - 4.0;
    if rng.u8(..8) == 0 {
        // The corners of cells are where rounding would show.
        at = (at * 2.0).round() / 2.0;
    }
    let lift = [0.0, 0.0, 0.0, 0.0, 0.25, STOREY][rng.usize(..6)];
    at.extend(relief.z_at(at) + lift)
}

fn any_way(rng: &mut Rng, longest: f32) -> Vec2 {
    Vec2::from_angle(rng.f32() * std::f32::consts::TAU) * rng.f32() * longest
}

#[test]
fn the_clearance_map_gives_the_contacts_and_walks_that_a_search_does() {
    let level = Level::new();
    let mut blocked_walks = 0;
    let mut climbs = 0;
    for_each_region(|rng, fast, plain, relief, _| {
        let mut fast = Footing::new(&fast, relief);
        let mut plain = Footing::new(&plain, relief);
        for _ in 0..10_000 {
            fast.opens_doors = rng.bool();
            plain.opens_doors = fast.opens_doors;
            let spot = any_spot(rng, relief);
            let at = spot.truncate();
            let radius = 0.14 + rng.f32() * 0.5;
            assert_eq!(fast.contact(at, spot.z, radius), plain.contact(at, spot.z, radius), "at {spot}");

            let way = any_way(rng, 4.0);
            let radii = [radius, radius + 0.12];
            let expected = plain.walk(at, spot.z, way, radii);
            let wide = dispatch!(level, simd => fast.walk_wide(simd, at, spot.z, way, radii));
            assert_eq!(wide, expected, "from {spot} along {way}");
            blocked_walks += usize::from(expected.is_err());
            climbs += usize::from(expected.is_ok_and(|z| z > spot.z));
        }
    });
    assert!(blocked_walks > 10_000 && climbs > 50, "{blocked_walks} blocked, {climbs} climbed");
}

#[test]
fn merged_occluders_hide_what_the_pieces_do() {
    let level = Level::new();
    let mut hidden_lines = 0;
    for_each_region(|rng, fast, plain, relief, ramps| {
        for _ in 0..2_000 {
            // Off the lattice, so that no line only grazes a corner.
            let eye = any_spot(rng, relief) + Vec3::new(0.013, 0.029, 1.01);
            let targets: [Vec3; 8] = std::array::from_fn(|lane| {
                let way = if lane == 0 { Vec2::X * 3.0 } else { any_way(rng, 4.0) };
                eye + way.extend([0.0, 0.0, STOREY, -STOREY][rng.usize(..4)])
            });
            let by_axis = [0, 1, 2].map(|axis| targets.map(|target| target[axis]));
            let hidden = dispatch!(level, simd => fast.occluders.hidden(simd, eye, &by_axis));
            assert!(hidden == 0 || fast.occluders.any_near(eye.truncate(), 4.0));
            for (lane, target) in targets.into_iter().enumerate() {
                let hides = |solid: &Obstacle| solid.occluders().any(|aabb| aabb.is_between(eye, target));
                let mut expected = ramps.iter().any(hides);
                plain.touching(eye.truncate(), 5.0, |solid| expected |= hides(solid));
                assert_eq!(hidden >> lane & 1 != 0, expected, "from {eye} to {target}");
            }
            hidden_lines += hidden.count_ones();
        }
    });
    assert!(hidden_lines > 5_000, "{hidden_lines}");
}
