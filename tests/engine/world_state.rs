//! The world's ids and objects against a plain model, and its answers wherever it is awake.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use glam::{IVec2, Vec2};
use quadscroll::iso::{Facing, Rect, RegionCoord};
use quadscroll::map::{
    Bounds, Elevation, KindId, Material, Placement, RegionPlan, Relief, STOREY, Source, Terrain,
    TerrainSample,
};
use quadscroll::sim::{Landing, Spot, find_path, is_in_sight};
use quadscroll::world::{Focus, ObjectError, TICK_RATE, TOP_SPEED};
use quadscroll::{Map, MapPos, Object, ObjectId, Report, Simulation, World};

use crate::support::*;

/// Corners where four regions meet, so far apart that either is dropped while the focus is on the other.
const SITES: [MapPos; 2] = [MapPos::new(0.0, 0.0), MapPos::new(1024.0, 0.0)];
const SITE_RADIUS: i32 = 40;

const SCENERY: [&str; 6] = ["barrel", "door", "door_open", "chest", "arch", "stairs"];
/// A layout has at most one of each, so the kind tells which it is.
const NATIVES: [&str; 3] = ["sheep", "cow", "deer"];

fn kind(name: &str) -> KindId {
    GENERATED.kinds.variants(name)[0]
}

fn site_tiles(site: usize) -> Rect {
    Rect::of_point(SITES[site].tile()).grown(SITE_RADIUS)
}

/// A map's contents. Each site is a plateau, and each object's z counts from the ground.
#[derive(Clone, Default)]
struct Layout {
    levels: [u8; 2],
    objects: Vec<Object>,
}

impl Layout {
    fn elevation(&self, tile: IVec2) -> Elevation {
        let site = (0..SITES.len()).find(|&site| site_tiles(site).contains(tile));
        Elevation { level: site.map_or(0, |site| self.levels[site]), ramp: None }
    }

    fn ground_z(&self, point: MapPos) -> f32 {
        self.elevation(point.tile()).z_at(Vec2::ZERO)
    }

    fn standing(&self, object: Object) -> Object {
        Object { z: self.ground_z(object.position) + object.z, ..object }
    }

    fn world(&self) -> World {
        World::new(Map {
            source: Some(Arc::new(self.clone())),
            bounds: Bounds::of_tiles(Rect::default().grown(2048)),
            ..bare_field().map().clone()
        })
    }

    fn revise(&self, world: &mut World, site: usize) {
        world.revise(Arc::new(self.clone()), [site_tiles(site).grown(1)]);
    }
}

impl Source for Layout {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        if !(0..SITES.len()).any(|site| site_tiles(site).overlaps(coord.tiles())) {
            return RegionPlan::default();
        }
        let mut terrain = Terrain::from_fn(|_| TerrainSample::of(Material::Meadow, 0));
        terrain.relief = Relief::from_fn(|tile| self.elevation(coord.first_tile() + tile));
        let placement = |&object: &Object| Placement {
            z: self.standing(object).z,
            ..Placement::new(object.kind, coord.local(object.position), object.facing)
        };
        let here = self.objects.iter().filter(|object| object.position.region() == coord);
        RegionPlan {
            terrain: Some(Arc::new(terrain)),
            objects: here.map(placement).collect(),
            ..RegionPlan::default()
        }
    }
}

/// What a world should hold, in the plainest form.
#[derive(Default)]
struct Model {
    layout: Layout,
    /// The layout's objects that the program has removed or changed.
    taken: Vec<Object>,
    /// What the program has spawned or changed.
    own: Vec<(ObjectId, Object)>,
    /// The ids that the layout's other objects were last seen with.
    planned: HashMap<ObjectId, Object>,
    gone: Vec<ObjectId>,
}

impl Model {
    fn untouched(&self) -> impl Iterator<Item = Object> {
        self.layout.objects.iter().copied().filter(|object| !self.taken.contains(object))
    }

    fn any_id(&self, rng: &mut Rng) -> Option<ObjectId> {
        let mut ids = Vec::from_iter(self.own.iter().map(|&(id, _)| id).chain(self.planned.keys().copied()));
        ids.sort();
        rng.choice(ids)
    }

    /// The program changes an object, or with `None` removes it.
    fn change(&mut self, id: ObjectId, now: Option<Object>) {
        self.taken.extend(self.planned.remove(&id));
        self.own.retain(|&(other, _)| other != id);
        match now {
            Some(object) => self.own.push((id, object)),
            None => self.gone.push(id),
        }
    }

    fn revise(&mut self, layout: Layout) {
        for (_, object) in &mut self.own {
            object.z += layout.ground_z(object.position) - self.layout.ground_z(object.position);
        }
        let dropped = self.planned.extract_if(|_, object| !layout.objects.contains(object));
        self.gone.extend(dropped.map(|(id, _)| id));
        self.layout = layout;
    }

    /// Accepts where a tick has taken the movers, and that it has dropped regions.
    fn follow_tick(&mut self, world: &World) {
        for (id, object) in self.own.iter_mut().filter(|(_, object)| moves(object)) {
            let now = world.get(*id).expect("a tick loses nothing of the program's");
            assert_eq!(now.kind, object.kind);
            assert!(object.position.to(now.position).length() <= 4.0 * TOP_SPEED / TICK_RATE);
            *object = now;
        }
        let dropped = self.planned.extract_if(|_, object| !is_in_memory(world, object.position));
        self.gone.extend(dropped.map(|(id, _)| id));
    }

    fn check(&mut self, world: &World) {
        for &(id, object) in &self.own {
            assert_eq!(world.get(id), Some(object));
        }
        for &id in &self.gone {
            assert_eq!(world.get(id), None);
        }
        let is_as_planned = |found: Object, planned: Object| {
            if moves(&planned) { found.kind == planned.kind } else { found == self.layout.standing(planned) }
        };
        for (&id, &planned) in &self.planned {
            assert!(world.get(id).is_some_and(|found| is_as_planned(found, planned)), "{planned:?}");
        }

        let present = Vec::from_iter(self.untouched().filter(|object| is_in_memory(world, object.position)));
        let standing = present.iter().map(|&object| self.layout.standing(object));
        let wholes = standing.chain(self.own.iter().map(|&(_, object)| object));
        assert_eq!(census(world.objects().map(|(_, object)| object)), census(wholes.flat_map(with_parts)));
        assert_eq!(world.object_count(), world.objects().count());
        assert!(world.objects().all(|(id, object)| world.get(id) == Some(object)));
        assert!(world.regions().iter().all(|region| region.depth_list().is_sound()));

        for (id, found) in world.objects().filter(|(id, _)| self.own.iter().all(|(own, _)| own != id)) {
            if let Some(&planned) = present.iter().find(|&&planned| is_as_planned(found, planned)) {
                self.planned.insert(id, planned);
            }
        }
    }
}

fn moves(object: &Object) -> bool {
    GENERATED.kinds[object.kind].moves()
}

fn is_in_memory(world: &World, position: MapPos) -> bool {
    world.regions().iter().any(|region| region.coord() == position.region())
}

fn with_parts(whole: Object) -> impl Iterator<Item = Object> {
    let part = move |&(kind, at): &(KindId, glam::Vec3)| Object {
        kind,
        position: whole.position.offset(whole.facing.side().turn(at.truncate())),
        z: whole.z + at.z,
        ..whole
    };
    GENERATED.kinds[whole.kind].parts.iter().map(part).chain([whole])
}

/// Each object's kind, with its rounded place unless it moves, in order.
fn census(objects: impl Iterator<Item = Object>) -> Vec<(usize, Option<[i32; 3]>)> {
    let place = |object: Object| (object.position.0.extend(object.z.into()) * 1024.0).round().as_ivec3();
    let entry = |object: Object| (object.kind.index(), (!moves(&object)).then(|| place(object).to_array()));
    let mut entries = Vec::from_iter(objects.map(entry));
    entries.sort_unstable();
    entries
}

/// An object near a site's middle, on a lattice that `f32` holds exactly.
fn any_object(rng: &mut Rng, name: &str, site: usize) -> Object {
    let position = MapPos(SITES[site].0 + (scatter(rng, 6.0) * 256.0).round() / 256.0);
    let z = [0.0, 0.0, STOREY][rng.usize(..3)];
    Object { z, facing: Facing::new(2 * rng.i32(0..4)), ..Object::new(kind(name), position) }
}

fn any_scenery(rng: &mut Rng, site: usize) -> Object {
    let name = SCENERY[rng.usize(..SCENERY.len())];
    any_object(rng, name, site)
}

/// The layout with one site's ground raised or lowered, some of its objects gone, and others added.
fn reworked(rng: &mut Rng, mut layout: Layout, site: usize) -> Layout {
    layout.levels[site] = if rng.bool() { rng.u8(..4) } else { layout.levels[site] };
    layout.objects.retain(|object| !site_tiles(site).contains(object.position.tile()) || rng.u8(..6) > 0);
    layout.objects.extend((0..rng.usize(..5)).map(|_| any_scenery(rng, site)));
    let native = kind(NATIVES[rng.usize(..NATIVES.len())]);
    if layout.objects.iter().all(|object| object.kind != native) {
        // On a region's border, which its first step may cross.
        let position = MapPos(SITES[site].0 + glam::DVec2::new(rng.u8(12..30).into(), 0.0));
        layout.objects.push(Object::new(native, position));
    }
    rng.shuffle(&mut layout.objects);
    layout
}

fn do_anything(rng: &mut Rng, world: &mut World, model: &mut Model, simulation: &mut Simulation) {
    let site = rng.usize(..SITES.len());
    let newcomer = if rng.u8(..3) == 0 { any_object(rng, "player", site) } else { any_scenery(rng, site) };
    let settled = Object { z: newcomer.z.max(model.layout.ground_z(newcomer.position)), ..newcomer };
    match (rng.u8(..12), model.any_id(rng)) {
        (0, _) => model.change(world.spawn(newcomer).unwrap(), Some(settled)),
        (1, Some(id)) => {
            world.set(id, newcomer).unwrap();
            model.change(id, Some(settled));
        }
        (2, Some(id)) => {
            assert_eq!(world.get(id), world.remove(id));
            model.change(id, None);
        }
        (3 | 4, Some(id)) => {
            let object = world.get(id).unwrap();
            let opened = GENERATED.kinds[object.kind].becomes.map(|kind| Object { kind, ..object });
            assert_eq!(world.open(id), opened.is_some());
            if opened.is_some() {
                model.change(id, opened);
            }
        }
        (5, Some(id)) => {
            assert_eq!(world.set(id, Object { z: f32::NAN, ..newcomer }), Err(ObjectError::Height));
            let too_fast = Object { velocity: Vec2::INFINITY, ..newcomer };
            assert_eq!(world.spawn(too_fast), Err(ObjectError::Velocity));
        }
        (6 | 7, _) => {
            model.revise(reworked(rng, model.layout.clone(), site));
            model.layout.revise(world, site);
        }
        (8, _) => world.load(site_tiles(site)),
        (action, _) => {
            if action == 9 {
                world.set_focus(Focus::At(SITES[site]));
            }
            for &(id, _) in &model.own {
                world.steer(id, scatter(rng, 8.0).as_vec2()).unwrap();
            }
            for _ in 0..rng.u8(1..8) {
                simulation.tick(world);
                model.follow_tick(world);
            }
        }
    }
}

#[test]
fn any_mix_of_edits_revisions_travel_and_ticks_leaves_each_id_with_its_object() {
    let mut steps_with_a_migrant = 0;
    for seed in 0..40 {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let layout = (0..6).fold(Layout::default(), |layout, round| reworked(&mut rng, layout, round % 2));
        let mut world = layout.world();
        let mut model = Model { layout, ..Model::default() };
        let mut simulation = Simulation::default();
        for _ in 0..100 {
            do_anything(&mut rng, &mut world, &mut model, &mut simulation);
            model.check(&world);
            let has_migrated = |(&id, planned): (&ObjectId, &Object)| {
                world.get(id).is_some_and(|now| now.position.region() != planned.position.region())
            };
            steps_with_a_migrant += u32::from(model.planned.iter().any(has_migrated));
        }
        assert!(!model.taken.is_empty() && !model.gone.is_empty());
    }
    assert!(steps_with_a_migrant > 100, "{steps_with_a_migrant}");
}

#[test]
fn what_is_spawned_on_a_blank_map_outlasts_a_revision_of_its_tile() {
    let mut world = bare_field();
    let barrel = put(&mut world, kind("barrel"), 3.5, 3.5);
    let before = world.get(barrel);
    world.revise(source(|_| RegionPlan::default()).unwrap(), [Rect::of_point(IVec2::splat(3))]);
    assert_eq!((world.get(barrel), world.object_count()), (before, 1));
}

fn only(world: &World, name: &str) -> ObjectId {
    let found = Vec::from_iter(world.objects().filter(|(_, object)| object.kind == kind(name)));
    assert_eq!(found.len(), 1, "{name}");
    found[0].0
}

fn travel_away_and_back(world: &mut World) {
    for site in [SITES[1], SITES[0]] {
        world.set_focus(Focus::At(site));
        run(world, 1);
    }
}

#[test]
fn an_opened_door_a_removed_part_and_a_removed_creature_stay_so() {
    // Each is in a region of its own.
    let places = [("door", 9.0, 9.0), ("arch", -9.0, 9.0), ("sheep", 20.0, -20.0)];
    let objects = places.map(|(name, x, y)| Object::new(kind(name), MapPos::new(x, y)));
    let layout = Layout { objects: objects.into(), ..Layout::default() };
    let mut world = layout.world();
    run(&mut world, 1);
    let door = only(&world, "door");
    assert!(world.open(door));
    for name in ["arch_left", "sheep"] {
        world.remove(only(&world, name));
    }
    let expected =
        Vec::from_iter(["door_open", "door_leaf", "arch", "arch_right"].map(|name| only(&world, name)));
    let holds_just_those = |world: &World| {
        world.object_count() == expected.len() && expected.iter().all(|&id| world.get(id).is_some())
    };
    travel_away_and_back(&mut world);
    assert!(holds_just_those(&world));
    layout.revise(&mut world, 0);
    assert!(holds_just_those(&world));
}

#[test]
fn a_creature_that_has_left_its_region_is_not_doubled_by_a_revision_and_goes_with_its_placement() {
    let walker = Object::new(kind("player"), MapPos::new(1.0, 9.0));
    let layout = Layout { objects: vec![walker], ..Layout::default() };
    let mut world = layout.world();
    run(&mut world, 1);
    let id = only(&world, "player");
    world.steer(id, Vec2::NEG_X * 4.0).unwrap();
    run(&mut world, 40);
    let abroad = world.get(id).unwrap();
    assert!(abroad.position.0.x < 0.0);

    layout.revise(&mut world, 0);
    assert_eq!(Vec::from_iter(world.objects()), [(id, abroad)]);
    assert_eq!(world.awake_regions().len(), 49);
    world.revise(Arc::new(Layout::default()), [Rect::of_point(walker.position.tile())]);
    assert_eq!((world.get(id), world.object_count()), (None, 0));
}

#[test]
fn a_new_or_reported_object_stands_on_a_hill_and_one_that_is_given_a_height_keeps_it() {
    let mut world = Layout { levels: [4, 2], ..Layout::default() }.world();
    let chest = put(&mut world, kind("chest"), 3.0, 3.0);
    assert_eq!(world.get(chest).unwrap().z, 2.0);
    world.set(chest, Object::new(kind("chest"), SITES[1])).unwrap();
    assert_eq!(world.get(chest).unwrap().z, 1.0);
    let lifted = build(&mut world, "chest", SITES[0], 5.0, Facing::default());
    assert_eq!(world.get(lifted).unwrap().z, 5.0);

    // One site is awake, and the other is not.
    for (site, ground) in SITES.into_iter().zip([2.0, 1.0]) {
        let walker = put(&mut world, kind("player"), 9.0, 9.0);
        let report = Report { time: world.seconds(1.0), position: site, z: 0.0 };
        world.report(walker, report).unwrap();
        run(&mut world, 60);
        assert_eq!(Spot::of(world.get(walker).unwrap()).z, ground);
    }
}

#[test]
fn each_query_has_one_answer_whether_its_regions_are_awake_asleep_or_not_yet_made() {
    let start = GENERATED.start;
    let [mut awake, mut asleep, mut unmade] = [(); 3].map(|()| World::new(GENERATED.clone()));
    run(&mut awake, 1);
    // The town is just beyond the edge of what is awake.
    asleep.set_focus(Focus::At(start.offset(Vec2::X * 256.0)));
    run(&mut asleep, 1);
    asleep.load(Rect::of_point(start.tile()).grown(128));
    unmade.set_focus(Focus::At(start.offset(Vec2::X * 4096.0)));

    let mut rng = Rng::with_seed(1);
    let mut spot_near = |center: MapPos, reach: f64| {
        let position = MapPos(center.0 + scatter(&mut rng, reach));
        Spot { position, z: awake.ground_z(position) }
    };
    let hills = nearest(&mut World::new(GENERATED.clone()), "deck", 160)[0].1.position;
    let pairs = Vec::from_iter([start, hills].into_iter().cycle().take(600).map(|center| {
        let from = spot_near(center, 40.0);
        (from, spot_near(from.position, 14.0))
    }));

    let answers = |world: &World| {
        Vec::from_iter(pairs.iter().map(|&(from, to)| {
            let Spot { position, z } = from;
            let ground = (world.ground_z(position), world.surface(position));
            (ground, world.is_indoors(position, z), is_in_sight(world, from, to))
        }))
    };
    let expected = answers(&awake);
    assert!(expected.iter().any(|&((z, _), ..)| z > 0.0));
    assert!(expected.iter().any(|&(_, is_indoors, _)| is_indoors));
    assert!(expected.iter().any(|&(.., is_seen)| !is_seen));
    assert!(answers(&asleep) == expected && answers(&unmade) == expected);

    let scenery = |world: &World| {
        census(world.objects_near(start, 50.0).map(|(_, object)| object).filter(|object| !moves(object)))
    };
    assert_eq!(scenery(&asleep), scenery(&awake));

    let mut landings = [(); 3].map(|()| Landing::default());
    let mut turns = 0;
    for &(from, to) in &pairs[..24] {
        let path = find_path(&awake, from, to, 0.25);
        assert_eq!(find_path(&asleep, from, to, 0.25), path);
        assert_eq!(find_path(&unmade, from, to, 0.25), path);
        turns += path.len().saturating_sub(1);
    }
    assert!(turns > 10 && unmade.regions().is_empty());
    for &(spot, _) in &pairs {
        let is_free = landings[0].is_free(&mut awake, spot, 0.25);
        assert_eq!(landings[1].is_free(&mut asleep, spot, 0.25), is_free);
        assert_eq!(landings[2].is_free(&mut unmade, spot, 0.25), is_free);
        // This drops the regions that the landing has seen.
        run(&mut unmade, u32::from(spot == pairs[300].0));
    }
}

#[test]
fn answers_about_far_regions_follow_edits_and_revisions() {
    let mut world = Layout::default().world();
    let [from, to] = [-4.0, 4.0].map(|x| Spot { position: SITES[1].offset(Vec2::new(x, 0.5)), z: 0.0 });
    let is_open = |world: &World| [is_in_sight(world, from, to), find_path(world, from, to, 0.25) == [to]];
    assert_eq!(is_open(&world), [true; 2]);
    let barn = Object::new(kind("barn"), SITES[1]);
    let id = world.spawn(barn).unwrap();
    assert_eq!(is_open(&world), [false; 2]);
    world.remove(id);
    assert_eq!(is_open(&world), [true; 2]);
    let next_door = Object { position: SITES[1].offset(Vec2::NEG_X), ..barn };
    Layout { objects: vec![next_door], ..Layout::default() }.revise(&mut world, 1);
    assert_eq!(is_open(&world), [false; 2]);
}

#[test]
fn a_path_to_a_far_goal_ends_at_the_edge_of_its_reach() {
    let world = Layout::default().world();
    let [start, goal] =
        [0.5, 1000.5].map(|x| quadscroll::sim::Spot { position: MapPos::new(x, 0.5), z: 0.0 });
    let end = *quadscroll::sim::find_path(&world, start, goal, 0.25).last().unwrap();
    assert!((255.0..256.0).contains(&end.position.0.x), "{end:?}");
}
