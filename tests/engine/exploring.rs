//! The explorer's rules, played with no window.

use glam::{DVec2, UVec2, Vec2};
use quadscroll::art::{Role, family};
use quadscroll::iso::{Rotation, ScreenPos};
use quadscroll::map::STOREY;
use quadscroll::play::{Explorer, Journal, Place, Setting, Stride, WallMode};
use quadscroll::sim::Spot;
use quadscroll::view::Viewport;
use quadscroll::{Camera, MapPos, Object, Simulation, View};

use crate::support::*;

const SIZE: UVec2 = UVec2::new(800, 600);

fn explorer(journal: Journal) -> Explorer {
    Explorer::new(Setting { seed: 1, ..Setting::default() }, journal).unwrap()
}

fn click_and_wait(explorer: &mut Explorer, goal: Spot) {
    explorer.walk_to(goal);
    for _ in 0..6000 {
        if explorer.destination().is_none() {
            return;
        }
        explorer.tick(Stride::default());
    }
    panic!("still walking to {goal:?} at {:?}", explorer.player());
}

#[test]
fn a_clicked_path_arrives_through_a_crowd_a_door_and_eight_storeys_and_the_find_there_is_kept() {
    let mut first_run = explorer(Journal::default());
    let (chest_id, chest) = *nearest(&mut first_run.world, "chest", 70)
        .iter()
        .find(|(_, chest)| chest.z == 7.0 * STOREY)
        .unwrap();
    assert_eq!(first_run.view(SIZE, 1.0, 0.0, None).cutaway.top_storey, None);
    click_and_wait(&mut first_run, Spot::of(chest));
    assert_eq!(
        (first_run.player_storey(), first_run.view(SIZE, 1.0, 0.0, None).cutaway.top_storey),
        (7, Some(7))
    );
    assert_eq!(first_run.within_reach().map(|(id, _)| id), Some(chest_id));
    first_run.interact();
    first_run.interact();
    assert!(
        first_run.discoveries.len() == 1 && first_run.notices[0].contains(&first_run.discoveries[0].what)
    );

    let mut second_run = explorer(first_run.journal());
    assert_eq!((second_run.player(), second_run.hour), (first_run.player(), first_run.hour));
    let start = Spot { position: second_run.world.map().start, z: 0.0 };
    click_and_wait(&mut second_run, start);
    assert!(second_run.player().z == 0.0 && second_run.player().position.to(start.position).length() < 1.0);
    assert!(
        nearest(&mut second_run.world, "chest_open", 70)
            .iter()
            .any(|(_, open)| (open.position, open.z) == (chest.position, chest.z))
    );
}

#[test]
fn a_closed_door_stops_the_player_until_it_is_opened() {
    let mut explorer = explorer(Journal::default());
    let (door_id, door) = nearest(&mut explorer.world, "door", 40)[0];
    let outward = door.facing.direction();
    click_and_wait(&mut explorer, Spot { position: door.position.offset(outward * 0.8), z: 0.0 });
    let push_on = |explorer: &mut Explorer| {
        for _ in 0..40 {
            explorer.tick(Stride {
                direction: explorer.player().position.to(door.position.offset(-outward)),
                sprints: true,
            });
        }
        explorer.world.is_indoors(explorer.player().position, 0.0)
    };
    assert!(!push_on(&mut explorer));
    explorer.interact();
    assert!(push_on(&mut explorer) && explorer.discoveries.is_empty());

    for away in [700.0, 2.0] {
        explorer.travel(door.position.offset(outward * away));
        explorer.tick(Stride::default());
        assert!(explorer.player().position.to(door.position).length() > away - 100.0);
    }
    assert_eq!(
        nearest(&mut explorer.world, "door_open", 40).iter().filter(|(id, _)| *id == door_id).count(),
        1
    );
}

/// Where a click leads on the point at `position` and `z`, unless something that is not meant hides it.
fn click_on(
    explorer: &mut Explorer,
    position: MapPos,
    z: f32,
    is_meant: impl Fn(Object) -> bool,
) -> Option<Spot> {
    let view = explorer.view(SIZE, 1.0, 10.0, None);
    let view = View { camera: Camera { center: position, ..view.camera }, ..view };
    let pixel = Viewport::new(view.camera, Default::default()).screen_from_map(position, z);
    let shown = explorer.world.get(view.pick(&explorer.world, pixel, |_| true)?.object?)?;
    let pick = view.pick(&explorer.world, pixel, |id| explorer.can_be_walked_to(id))?;
    is_meant(shown).then(|| explorer.goal_of(pick))
}

#[test]
fn a_click_on_a_houses_wall_or_roof_leads_to_its_own_door_from_every_side() {
    let mut explorer = explorer(Journal::default());
    let map = explorer.world.map().clone();
    let look = |object: Object| &map.art[map.kinds[object.kind].look];
    let around = Vec::from_iter(explorer.world.objects_near(map.start, 60.0).map(|(_, object)| object));
    let is_near = |object: &Object| object.position.to(map.start).length() < 40.0;
    let roofs = around.iter().filter(|object| look(**object).role == Role::Roof && is_near(object));
    let mut clicks = 0;
    for roof in roofs.take(12) {
        let half = look(*roof).footprint.turned(roof.facing.side()).size() / 2.0;
        let is_of_house = |object: Object| roof.position.to(object.position).abs().cmple(half + 0.2).all();
        let is_door = |object: Object| map.kinds.is_door(object.kind);
        let door = around.iter().find(|&&object| is_door(object) && is_of_house(object)).unwrap();
        let is_meant = |object: Object| {
            let is_outside = !roof.position.to(object.position).abs().cmplt(half).all();
            let is_shell = look(object).role == Role::Wall && is_outside && !is_door(object);
            object == *roof || is_shell && is_of_house(object)
        };
        for rotation in Rotation::ALL {
            explorer.rig.rotation = rotation;
            let corner = rotation.inverse().turn(Vec2::ONE) * half;
            let points = [
                (corner * Vec2::new(1.0, 0.3), door.z + 1.0),
                (corner * Vec2::new(-0.3, 1.0), roof.z - 0.9),
                (corner, door.z + 1.0),
                (Vec2::ZERO, roof.z + 0.5),
            ];
            for (offset, z) in points {
                if let Some(goal) = click_on(&mut explorer, roof.position.offset(offset), z, is_meant) {
                    let is_at_door = goal.position.to(door.position).length() < 0.8 && goal.z == door.z;
                    assert!(is_at_door, "{goal:?} for {door:?}, at {offset} and {z}");
                    assert!(!explorer.world.is_indoors(goal.position, goal.z));
                    clicks += 1;
                }
            }
        }
    }
    assert!(clicks > 60, "{clicks}");
}

#[test]
fn a_click_on_a_barn_walks_to_its_front_and_one_on_a_wall_of_ones_own_room_stays_in_it() {
    let mut explorer = explorer(Journal::default());
    let (_, barn) = nearest(&mut explorer.world, "barn", 200)[0];
    let goal = click_on(&mut explorer, barn.position, barn.z + 2.5, |object| object == barn).unwrap();
    click_and_wait(&mut explorer, goal);
    let door = barn.position.offset(barn.facing.direction() * 1.9);
    assert!(explorer.player().position.to(door).length() < 0.8);

    let (_, door) = nearest(&mut explorer.world, "door", 40)[0];
    explorer.travel(door.position.offset(-door.facing.direction()));
    let room = explorer.player();
    assert!(explorer.world.is_indoors(room.position, room.z));
    explorer.preferences.walls = WallMode::Full;
    let map = explorer.world.map().clone();
    let is_wall = |object: &Object| {
        let look = &map.art[map.kinds[object.kind].look];
        look.role == Role::Wall && look.height == STOREY && object.z == room.z
    };
    let near = explorer.world.objects_near(room.position, 2.0).map(|(_, object)| object);
    let mut clicks = 0;
    for wall in Vec::from_iter(near.filter(is_wall)) {
        for rotation in Rotation::ALL {
            explorer.rig.rotation = rotation;
            if let Some(goal) = click_on(&mut explorer, wall.position, wall.z + 2.0, |object| object == wall)
            {
                assert!(explorer.world.is_indoors(goal.position, goal.z) && goal.z == room.z, "{goal:?}");
                assert!(goal.position.to(wall.position).length() < 0.9);
                clicks += 1;
            }
        }
    }
    assert!(clicks >= 4, "{clicks}");
}

#[test]
fn a_click_on_an_opened_storey_reaches_its_floor_through_the_walls_before_it() {
    let mut explorer = explorer(Journal::default());
    explorer.top_storey = Some(1);
    let map = explorer.world.map().clone();
    let is_wall = |object: Object| map.art[map.kinds[object.kind].look].role == Role::Wall;
    let is_upper_floor = |object: &Object| {
        map.art[map.kinds[object.kind].look].role == Role::Floor && (object.z - STOREY).abs() < 0.5
    };
    let near = explorer.world.objects_near(map.start, 30.0).map(|(_, object)| object);
    let mut clicks = 0;
    for floor in Vec::from_iter(near.filter(is_upper_floor).take(60)) {
        let is_before_it = |object: Object| is_wall(object) && (object.z - STOREY).abs() < 0.1;
        if let Some(goal) = click_on(&mut explorer, floor.position, STOREY, is_before_it) {
            assert!(
                (goal.z - STOREY).abs() < 0.5 && goal.position.to(floor.position).length() < 1.5,
                "{goal:?}"
            );
            clicks += 1;
        }
    }
    assert!(clicks >= 5, "{clicks}");
}

#[test]
fn a_greeted_creature_answers_and_a_mound_can_be_dug() {
    let mut explorer = explorer(Journal::default());
    while explorer.within_reach().is_none() {
        explorer.tick(Stride::default());
    }
    explorer.interact();
    assert_eq!(explorer.speech().map(|(id, _)| id), explorer.within_reach().map(|(id, _)| id));

    let (mound, object) = nearest(&mut explorer.world, "dig_spot", 200)[0];
    explorer.travel(object.position);
    explorer.tick(Stride::default());
    explorer.interact();
    assert_eq!(explorer.world.map().kinds[explorer.world.get(mound).unwrap().kind].name, "dug_hole");
    assert_eq!(explorer.discoveries[0].position(), object.position);
}

#[test]
fn keys_walk_the_same_way_on_screen_in_every_rotation_and_sprinting_is_faster() {
    let mut explorer = explorer(Journal::default());
    let start = explorer.player().position;
    let others: Vec<_> =
        explorer.world.objects_near(start, 12.0).filter(|(_, object)| object.position != start).collect();
    others.into_iter().for_each(|(id, _)| _ = explorer.world.remove(id));
    for rotation in Rotation::ALL {
        explorer.rig.rotation = rotation;
        let [walked, sprinted] = [false, true].map(|sprints| {
            explorer.travel(start);
            let viewport = Viewport::new(explorer.view(SIZE, 1.0, 0.0, None).camera, Default::default());
            (0..15).for_each(|_| explorer.tick(Stride { direction: Vec2::new(1.0, -1.0), sprints }));
            viewport.screen_from_map(explorer.player().position, 0.0).0 - SIZE.as_dvec2() / 2.0
        });
        assert!(
            walked.x > 30.0 && walked.y.abs() < 2.0 && sprinted.x > 1.4 * walked.x,
            "{walked}, {sprinted}"
        );
    }
}

#[test]
fn a_free_camera_pans_with_the_drag_zooms_toward_the_cursor_and_turns_about_its_middle() {
    let mut explorer = explorer(Journal::default());
    let under = |explorer: &mut Explorer, pixel: (f64, f64)| {
        Viewport::new(explorer.view(SIZE, 1.0, 10.0, None).camera, Default::default())
            .map_from_screen(ScreenPos(pixel.into()))
            .0
    };
    let held = under(&mut explorer, (100.0, 100.0));
    explorer.rig.drag(DVec2::new(600.0, 50.0));
    assert!(under(&mut explorer, (700.0, 150.0)).abs_diff_eq(held, 0.05));
    explorer.rig.zoom_by(4.0, DVec2::new(300.0, -150.0));
    assert!(
        under(&mut explorer, (700.0, 150.0)).abs_diff_eq(held, 0.05) && explorer.rig.wanted_zoom() == 2.0
    );
    let middle = under(&mut explorer, (400.0, 300.0));
    explorer.rig.rotation = Rotation::new(1);
    assert!(under(&mut explorer, (400.0, 300.0)).abs_diff_eq(middle, 0.05));
}

#[test]
fn travel_to_the_open_sea_is_refused() {
    let mut explorer = explorer(Journal::default());
    (0..20).for_each(|_| explorer.tick(Stride::default()));
    let before = (explorer.player(), explorer.world.state_hash());
    explorer.travel(MapPos::new(20.0, 20.0));
    assert_eq!(((explorer.player(), explorer.world.state_hash()), explorer.notices.len()), (before, 1));
}

#[test]
fn wolves_catch_prey_and_it_is_replaced_so_the_world_stays_populated() {
    let (mut world, mut simulation) = (quadscroll::World::new(GENERATED.clone()), Simulation::default());
    let movers = simulation.tick(&mut world).movers;
    let reports: Vec<_> = (0..3600).map(|_| simulation.tick(&mut world)).collect();
    assert!(reports.iter().map(|report| report.catches).sum::<usize>() >= 5);
    assert!(reports.iter().all(|report| report.movers == movers));
}

#[test]
fn a_herd_scatters_from_the_player_and_a_guard_drives_a_wolf_off() {
    for (fearful, feared) in [("sheep", "player"), ("wolf", "guard")] {
        let mut world = bare_field();
        let threat = build(&mut world, feared, MapPos::default(), 0.0, Default::default());
        for way in [DVec2::X, DVec2::Y, DVec2::NEG_X] {
            build(&mut world, fearful, MapPos(way * 2.0), 0.0, Default::default());
        }
        run(&mut world, 90);
        let herd: Vec<_> = world
            .objects()
            .filter(|(_, object)| family(&world.map().kinds[object.kind].name) == fearful)
            .collect();
        assert!(
            herd.len() == 3 && herd.iter().all(|(_, creature)| creature.position.0.length() > 4.5),
            "{herd:?} from {:?}",
            world.get(threat)
        );
    }
}

#[test]
fn the_player_comes_back_wherever_on_the_stairs_they_left_and_a_click_down_them_stays_indoors() {
    let mut first_run = explorer(Journal::default());
    let (_, stairs) = nearest(&mut first_run.world, "stairs", 40)[0];
    for (along, z) in [(0.3, 1.0), (-0.6, 2.0), (-0.95, STOREY)] {
        click_and_wait(
            &mut first_run,
            Spot { position: stairs.position.offset(stairs.facing.direction() * along), z },
        );
        assert!(first_run.player().z > 0.5);
        assert_eq!(explorer(first_run.journal()).player(), first_run.player());
    }
    let (mut easel, mut walls_clicked) = (Easel::new(), 0);
    for rotation in Rotation::ALL {
        first_run.rig.rotation = rotation;
        let view = first_run.view(SIZE, 1.0, 10.0, None);
        easel.draw_view(&mut first_run.world, &view);
        let opening = Viewport::new(view.camera, Default::default())
            .screen_from_map(stairs.position.offset(stairs.facing.direction() * 0.6), STOREY);
        let pick =
            easel.renderer.pick(&first_run.world, opening, |id| first_run.can_be_walked_to(id)).unwrap();
        let goal = first_run.goal_of(pick);
        walls_clicked += usize::from(goal.position != pick.position);
        assert!(first_run.world.is_indoors(goal.position, goal.z), "{rotation:?}: {goal:?}");
    }
    assert!(walls_clicked > 0);
}

#[test]
fn creatures_are_added_by_the_thousand_outlast_a_reload_and_only_those_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map orientation="isometric" tilewidth="64" tileheight="32" width="40" height="40"/>"#;
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    for place in [Place::Generated, Place::File(folder.path().join("a.tmx"))] {
        let mut explorer =
            Explorer::new(Setting { place, seed: 1, ..Setting::default() }, Journal::default()).unwrap();
        assert_eq!([(); 2].map(|()| explorer.add_creatures(1000).unwrap()), [1000; 2]);
        explorer.reload().unwrap();
        // Some are caught, and replaced.
        (0..200).for_each(|_| explorer.tick(Stride::default()));
        let crowded = explorer.world.object_count();
        assert_eq!([(); 3].map(|()| explorer.remove_creatures(1500)), [1500, 500, 0]);
        assert_eq!(explorer.world.object_count(), crowded - 2000);
    }
}

#[test]
fn own_art_for_one_creature_does_not_keep_the_others_off_a_tiled_map() {
    let folder = tempfile::tempdir().unwrap();
    let map = r#"<map orientation="isometric" tilewidth="64" tileheight="32" width="40" height="40"/>"#;
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    image::RgbaImage::from_pixel(8, 8, image::Rgba([255; 4])).save(folder.path().join("sheep.png")).unwrap();
    let (place, art) = (Place::File(folder.path().join("a.tmx")), Some(folder.path().to_owned()));
    let mut explorer =
        Explorer::new(Setting { place, art, ..Setting::default() }, Journal::default()).unwrap();
    explorer.add_creatures(500).unwrap();
    assert!(!nearest(&mut explorer.world, "wolf", 40).is_empty());
}
