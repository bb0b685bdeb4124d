//! Checks whole generated regions, with the built-in art.

mod buildings;
mod relief;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::*;
use crate::art::{Look, Role, family};
use crate::iso::{Facing, REGION_TILES};
use crate::map::{Cover, Elevation, Kind, Material, Placement, Surface, Terrain};

static ART: LazyLock<(Catalog, Kinds)> = LazyLock::new(|| {
    let art = Catalog::built_in().unwrap();
    let kinds = Kinds::for_art(&art).unwrap();
    (art, kinds)
});

/// A square of regions, seen in map coordinates.
struct Area {
    plans: Vec<(RegionCoord, RegionPlan)>,
}

/// An object of an [`Area`].
struct Object {
    kind: &'static Kind,
    look: &'static Look,
    at: DVec2,
    z: f32,
    facing: Facing,
    cover: Cover,
    body: Option<Shape>,
}

impl Object {
    fn is(&self, name: &str) -> bool {
        family(&self.kind.name) == name
    }

    /// Whether it takes up some of the heights from `low` to `high`.
    fn spans(&self, low: f32, high: f32) -> bool {
        self.z < high - 0.02 && low + 0.02 < self.z + self.look.height
    }
}

fn world(seed: u64) -> Generator {
    Generator::new(seed, &ART.0, &ART.1)
}

fn tiles_around(center: MapPos, reach: i32) -> Rect {
    Rect::of_point(center.tile()).grown(reach)
}

impl Area {
    fn around(world: &Generator, center: MapPos, radius: i32) -> Self {
        Self { plans: center.region().around(radius).map(|coord| (coord, world.region(coord))).collect() }
    }

    fn plan(&self, coord: RegionCoord) -> Option<&RegionPlan> {
        self.plans.iter().find(|(other, _)| *other == coord).map(|(_, plan)| plan)
    }

    fn surface(&self, point: DVec2) -> Option<Surface> {
        let (tile, coord) = (MapPos(point).tile(), MapPos(point).region());
        self.plan(coord).map(|plan| plan.surfaces.get(tile - coord.first_tile()))
    }

    fn elevation(&self, tile: IVec2) -> Option<Elevation> {
        let coord = RegionCoord::of_tile(tile);
        Some(self.plan(coord)?.terrain.as_ref()?.relief.get(tile - coord.first_tile()))
    }

    /// Every object, with each part of a whole as one of its own.
    fn objects(&self) -> Vec<Object> {
        let (art, kinds) = &*ART;
        let mut objects = Vec::new();
        for (coord, plan) in &self.plans {
            for placed in &plan.objects {
                let whole = &kinds[placed.kind];
                for &(kind, offset) in whole.parts.iter().chain(&[(placed.kind, Vec3::ZERO)]) {
                    let (kind, Placement { z, facing, cover, .. }) = (&kinds[kind], *placed);
                    let at = coord.at(placed.at + facing.side().turn(offset.truncate())).0;
                    let body = kind.body.map(|body| Shape::under(body, at, facing));
                    objects.push(Object {
                        kind,
                        look: &art[kind.look],
                        at,
                        z: z + offset.z,
                        facing,
                        cover,
                        body,
                    });
                }
            }
        }
        objects
    }
}

/// The start of a few worlds, and a village at the far corner of one.
fn varied_areas() -> impl Iterator<Item = Area> {
    let far = world(DEFAULT_SEED);
    let corner = tiles_around(MapPos::center_of(IVec2::splat(WORLD_TILES - 2000)), 2000);
    let village = far.settlements(corner).into_iter().rfind(|place| !place.is_town).unwrap();
    let starts = (1..=4).map(world).map(|world| Area::around(&world, world.start(), 3));
    starts.chain([Area::around(&far, village.center, 2)])
}

#[test]
fn a_region_is_the_same_whatever_was_asked_before() {
    let coords: Vec<_> = world(7).start().region().around(2).collect();
    let (first, second) = (world(7), world(7));
    let forward: Vec<_> = coords.iter().map(|&coord| first.region(coord)).collect();
    for (coord, plan) in coords.iter().zip(&forward).rev() {
        assert!(second.region(*coord) == *plan, "{coord:?}");
    }
    assert!(world(8).region(coords[0]) != forward[0]);
}

#[test]
fn neighbours_share_their_edges_and_keep_to_their_own_ground() {
    for area in varied_areas() {
        for (coord, plan) in &area.plans {
            let places =
                plan.objects.iter().map(|object| object.at).chain(plan.decals.iter().map(|decal| decal.at));
            assert!(
                places.flat_map(|at| at.to_array()).all(|tiles| (0.0..REGION_TILES as f32).contains(&tiles))
            );
            for axis in IVec2::AXES {
                let Some(next) = area.plan(RegionCoord(coord.0 + axis)) else { continue };
                let (ours, theirs) = (plan.terrain.as_ref().unwrap(), next.terrain.as_ref().unwrap());
                for corner in (0..Terrain::SIDE).map(|along| (IVec2::ONE - axis) * along) {
                    assert_eq!(
                        ours.at(corner + axis * REGION_TILES),
                        theirs.at(corner),
                        "{coord:?} {corner}"
                    );
                }
            }
        }
    }
}

#[test]
fn bodies_overlap_neither_each_other_nor_deep_water() {
    for area in varied_areas() {
        let objects = area.objects();
        let mut bodies: Vec<_> = objects.iter().filter_map(|object| Some((object.body?, object))).collect();
        bodies.sort_by(|a, b| a.0.center.x.total_cmp(&b.0.center.x));
        assert!(bodies.len() > 2000);
        for (index, &(body, object)) in bodies.iter().enumerate() {
            let name = &object.kind.name;
            assert_ne!(area.surface(body.center), Some(Surface::Blocked), "{name} at {}", body.center);
            for &(other_body, other) in
                bodies[index + 1..].iter().take_while(|(other, _)| other.center.x < body.center.x + 6.0)
            {
                // The pieces of a house's frame are let into each other.
                let is_frame = |object: &Object| object.look.role != Role::Thing || object.is("door");
                let may_meet = is_frame(object) && is_frame(other)
                    || !other.spans(object.z, object.z + object.look.height);
                assert!(
                    may_meet || body.gap(other_body) > -1e-3,
                    "{name} and {} at {}",
                    other.kind.name,
                    body.center
                );
            }
        }
    }
}

#[test]
fn every_start_is_open_ground_in_a_crowded_town_with_a_bridge() {
    for seed in (0..24).chain([u64::MAX]) {
        let world = world(seed);
        let start = world.start();
        assert!(start.0.distance(DVec2::splat(f64::from(WORLD_TILES / 2))) < 10_000.0);
        assert!(world.settlements(tiles_around(start, 0))[0].is_town);
        let area = Area::around(&world, start, 1);
        let objects = area.objects();
        assert_eq!(area.surface(start.0), Some(Surface::Road));
        assert!(objects.iter().filter_map(|object| object.body).all(|body| body.distance(start.0) > 0.9));

        // Views of 1920x1080 and 1280x720 at zoom 1/2.
        for (across, down, least_objects, least_creatures, least_lights) in [
            (60.0, 67.0, 2600, 1000, if seed == DEFAULT_SEED { 1200 } else { 900 }),
            (40.0, 45.0, 2000, 700, 500),
        ] {
            let in_view = |object: &&Object| {
                let offset = object.at - start.0;
                (offset.x - offset.y).abs() <= across && (offset.x + offset.y).abs() <= down
            };
            let seen: Vec<_> = objects.iter().filter(in_view).collect();
            let creatures = seen.iter().filter(|object| object.kind.moves()).count();
            let lights: usize = seen
                .iter()
                .filter(|object| object.cover != Cover::Inside)
                .map(|object| object.look.lights.len())
                .sum();
            assert!(seen.len() >= least_objects, "seed {seed}: {} objects", seen.len());
            assert!(creatures >= least_creatures, "seed {seed}: {creatures} creatures");
            assert!(lights >= least_lights, "seed {seed}: {lights} lights");
            assert!(seen.iter().any(|object| object.is("bridge_rail")), "seed {seed}");
        }
    }
}

#[test]
fn roads_can_be_walked_from_square_to_square() {
    let world = world(DEFAULT_SEED);
    let roads = world.roads(tiles_around(world.start(), 500));
    assert!(roads.len() >= 10, "{} roads", roads.len());
    let mut rails = 0;
    for road in roads {
        // The line's first and last legs stand for the main streets, which swing a little.
        let legs = road[1..road.len() - 1].windows(2);
        let points: Vec<_> =
            legs.flat_map(|leg| [0.0, 0.25, 0.5, 0.75].map(|share| leg[0].0.lerp(leg[1].0, share))).collect();
        for stretch in points.chunk_by(|a, b| MapPos(*a).region() == MapPos(*b).region()) {
            let area = Area::around(&world, MapPos(stretch[0]), 0);
            let scenery: Vec<_> = area
                .objects()
                .into_iter()
                .filter(|object| !object.kind.moves() && object.spans(0.0, 2.0))
                .collect();
            for &point in stretch {
                assert_eq!(area.surface(point), Some(Surface::Road), "at {point}");
                assert!(
                    scenery.iter().filter_map(|object| object.body).all(|body| body.distance(point) > 0.9),
                    "at {point}"
                );
            }
            rails += scenery.iter().filter(|object| object.kind.name == "bridge_rail").count();
        }
    }
    assert!(rails > 20, "{rails} rails");
}

#[test]
fn the_world_has_every_biome_surface_and_family() {
    let (art, kinds) = &*ART;
    let world = world(DEFAULT_SEED);
    let places = world.settlements(tiles_around(world.start(), 2000));
    let towns = places.iter().filter(|place| place.is_town).count();
    assert!(towns >= 3 && places.len() >= 5 * towns, "{towns} towns of {}", places.len());
    assert!(places.iter().map(|place| &place.name).collect::<BTreeSet<_>>().len() > places.len() * 3 / 4);

    let (mut biomes, mut surfaces, mut found) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for step in Rect::default().grown(10).points() {
        let coord = RegionCoord(world.start().region().0 + step * step.abs().max_element());
        let plan = world.region(coord);
        biomes.insert(world.biome(coord.at(Vec2::ZERO)).name());
        surfaces.extend(RegionCoord::default().tiles().points().map(|tile| plan.surfaces.get(tile) as u8));
        found.extend(plan.objects.iter().map(|object| family(&kinds[object.kind].name)));
        found.extend(plan.decals.iter().map(|decal| family(&art[decal.look].name)));
    }
    assert_eq!((biomes.len(), surfaces.len()), (6, 5));
    for (_, look) in art.looks() {
        let others = look.parts.iter().map(|part| part.look).chain(look.low);
        found.extend(others.map(|other| family(&art[other].name)));
    }
    found.extend(
        sky::clouds(world.seed, art, world.start()).iter().map(|cloud| family(&art[cloud.look].name)),
    );
    let missing: BTreeSet<_> =
        kinds.iter().map(|(_, kind)| family(&kind.name)).filter(|name| !found.contains(name)).collect();
    // These appear only in play, or at the hand of an editor.
    let unplaced = ["boards", "chest_open", "dug_hole", "flagstones", "minotaur", "player", "roof_tile"];
    assert!(missing.is_subset(&unplaced.into()), "{missing:?}");
}

#[test]
fn dry_wild_regions_are_well_stocked() {
    let world = world(DEFAULT_SEED);
    let mut checked = 0;
    for step in Rect::default().grown(6).points() {
        let coord = RegionCoord(world.start().region().0 + 9 * step);
        let plan = world.region(coord);
        let is_land = |sample: &TerrainSample| {
            sample.water < TerrainSample::SHORE && sample.weights[Material::Ice as usize] == 0
        };
        let is_dry = plan.terrain.unwrap().samples().iter().filter(|sample| !is_land(sample)).count() < 200;
        if is_dry && world.settlements(coord.tiles()).is_empty() {
            let creatures = plan.objects.iter().filter(|object| ART.1[object.kind].moves()).count();
            assert!((350..=1400).contains(&plan.objects.len()), "{coord:?}: {}", plan.objects.len());
            assert!((40..=100).contains(&creatures), "{coord:?}: {creatures}");
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn the_land_ends_in_open_sea() {
    let (world, last) = (world(DEFAULT_SEED), WORLD_TILES / REGION_TILES - 1);
    for along in (0..=last).step_by(381) {
        for coord in [(along, 0), (0, along), (along, last), (last, along), (along, last + 1), (-1, along)] {
            let plan = world.region(RegionCoord(coord.into()));
            assert!(*plan.terrain.unwrap() == Terrain::sea() && plan.objects.is_empty(), "{coord:?}");
            assert_eq!(plan.surfaces.get(IVec2::ZERO), Surface::Blocked);
        }
    }
}

#[test]
fn without_kinds_the_ground_is_bare() {
    let world = Generator::new(DEFAULT_SEED, &ART.0, &Kinds::default());
    let plan = world.region(world.start().region());
    assert!(plan.terrain.is_some() && plan.objects.is_empty() && plan.decals.is_empty());
}
