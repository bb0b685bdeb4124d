//! Walls, doors, stairs and storeys, in a house built from the kit; and seeing into it.

use fastrand::Rng;
use glam::{IVec2, Vec2};
use image::RgbaImage;
use quadscroll::iso::{Facing, Rect, Rotation};
use quadscroll::map::{STOREY, Side};
use quadscroll::sim::{Spot, find_path};
use quadscroll::view::{Cutaway, Walls};
use quadscroll::world::Mood;
use quadscroll::{Camera, MapPos, Object, ObjectId, View, World};

use crate::support::*;

/// Across the corner where four regions meet.
const HOUSE: Rect = Rect { min: IVec2::splat(-2), max: IVec2::splat(2) };

/// Two storeys with no door. The stairs rise from tile (1, -2) to tile (-2, -2).
fn house(has_stairs: bool) -> World {
    let mut world = bare_field();
    for (tile, z) in HOUSE.points().flat_map(|tile| [(tile, 0.0), (tile, STOREY)]) {
        for side in Side::ALL.into_iter().filter(|side| !HOUSE.contains(tile + side.step())) {
            for (name, (position, facing)) in [
                ("striped_wall", side.face_of(tile)),
                ("timber_wall", side.opposite().face_of(tile + side.step())),
            ] {
                build(&mut world, name, position, z, facing);
            }
        }
        if z > 0.0 && !(has_stairs && tile.y == -2 && (-1..1).contains(&tile.x)) {
            build(&mut world, "floorboards", MapPos::center_of(tile), z - 0.125, Facing::default());
        }
    }
    if has_stairs {
        build(&mut world, "stairs", MapPos::new(0.0, -1.5), 0.0, Facing::default());
    }
    build(&mut world, "roof_4x4", MapPos::default(), 2.0 * STOREY, Facing::default());
    world
}

fn add(world: &mut World, name: &str, x: f64, y: f64, z: f32) -> ObjectId {
    build(world, name, MapPos::new(x, y), z, Facing::default())
}

#[test]
fn no_body_crosses_a_wall_or_a_floor_at_top_speed_under_the_press_of_a_crowd() {
    let (mut world, mut rng) = (house(false), Rng::with_seed(1));
    let mut crowd = Vec::new();
    for (count, reach, z) in [(70, 1.6, 0.0), (70, 1.6, STOREY), (600, 7.0, 0.0)] {
        for at in (0..count)
            .map(|_| scatter(&mut rng, reach))
            .filter(|at| reach < 2.0 || at.abs().max_element() > 2.4)
        {
            crowd.push((add(&mut world, "player", at.x, at.y, z), reach < 2.0, z));
        }
    }
    let mut way = Vec2::X;
    run_watching(&mut world, 600, |world| {
        if world.ticks() % 60 == 0 {
            way = Vec2::from_angle(rng.f32() * 6.3);
        }
        for &(id, is_inside, z) in &crowd {
            let body = world.get(id).unwrap();
            assert_eq!((body.position.0.abs().max_element() < 2.0, body.z), (is_inside, z));
            world.steer(id, if is_inside { way } else { -body.position.0.as_vec2() } * 1000.0).unwrap();
        }
    });
}

#[test]
fn a_wolf_sees_no_sheep_through_a_wall_or_a_floor_and_does_once_the_wall_is_gone() {
    for (wolf_at, sheep_z) in [(3.0, 0.0), (0.5, STOREY)] {
        let mut world = house(false);
        let [wolf, sheep] =
            [add(&mut world, "wolf", wolf_at, 0.5, 0.0), add(&mut world, "sheep", 0.5, 0.5, sheep_z)];
        let is_roused = |world: &World| {
            [wolf, sheep].map(|id| {
                world.get(id).is_none_or(|creature| matches!(creature.mood, Mood::Chasing | Mood::Fleeing))
            })
        };
        run_watching(&mut world, 120, |world| assert_eq!(is_roused(world), [false; 2]));
        let walls: Vec<_> =
            world.objects().filter(|(_, object)| !world.map().kinds[object.kind].moves()).collect();
        walls.into_iter().for_each(|(id, _)| _ = world.remove(id));
        run(&mut world, 6);
        assert!(is_roused(&world)[0] || world.get(wolf).unwrap().mood == Mood::Feeding);
    }
}

#[test]
fn creatures_go_up_and_down_the_stairs() {
    let mut world = house(true);
    let villagers = [-1.0, 0.0, 1.0].map(|x| add(&mut world, "villager", x, 1.0, 0.0));
    let (mut storeys, mut trips) = ([0.0; 3], 0);
    run_watching(&mut world, 30_000, |world| {
        for (id, storey) in villagers.into_iter().zip(&mut storeys) {
            let z = world.get(id).unwrap().z;
            if (z - *storey).abs() > STOREY - 0.01 {
                (*storey, trips) = (z, trips + 1);
            }
        }
    });
    assert!(trips >= 6, "{trips}");
}

#[test]
fn a_path_to_the_spot_overhead_goes_by_the_stairs_and_one_to_a_sealed_room_ends_beside_it() {
    let world = house(true);
    let spot = |x, y, z| Spot { position: MapPos::new(x, y), z };
    let path = find_path(&world, spot(0.5, 1.0, 0.0), spot(0.5, 1.0, STOREY), 0.25);
    assert_eq!(path.last(), Some(&spot(0.5, 1.0, STOREY)));
    assert!(
        path.iter().any(|corner| corner.position.0.y < -1.0 && (1.0..2.0).contains(&corner.z)),
        "{path:?}"
    );
    let path = find_path(&world, spot(9.0, 9.0, 0.0), spot(1.5, 0.0, 0.0), 0.25);
    assert_eq!(path.last(), Some(&spot(2.5, 0.0, 0.0)));
}

#[test]
fn parts_come_and_go_with_their_whole_and_a_walker_passes_between_an_arches_posts() {
    let mut world = bare_field();
    let arch = build(&mut world, "arch", MapPos::default(), 0.0, Side::South.facing());
    let [through, into_a_post] = [0.0, 1.5].map(|x| add(&mut world, "player", x, -3.0, 0.0));
    [through, into_a_post].into_iter().for_each(|id| world.steer(id, Vec2::Y * 4.0).unwrap());
    run(&mut world, 90);
    assert!(position(&world, through).y > 2.0 && position(&world, into_a_post).y < 0.0);
    assert_eq!(world.object_count(), 5);
    world.remove(arch);
    assert_eq!(world.object_count(), 2);
}

#[test]
fn a_hidden_walker_shows_as_a_silhouette_and_in_full_once_storeys_lift_and_walls_drop() {
    let (mut world, mut easel) = (house(true), Easel::new());
    for rotation in Rotation::ALL {
        let place = rotation.map_from_view(quadscroll::iso::ViewPos((1.3, 1.3).into()));
        let view = |top_storey, walls| View {
            cutaway: Cutaway { top_storey, walls },
            ..View::new(Camera { rotation, ..camera(place, 100, 140) })
        };
        let automatic = Walls::Automatic { player: place, cursor: None };
        let views = [
            view(None, Walls::Low),
            view(Some(1), Walls::Low),
            view(Some(0), Walls::Full),
            view(Some(0), automatic),
            view(Some(0), Walls::Low),
        ];
        let empty: Vec<RgbaImage> = views.iter().map(|view| easel.draw_view(&mut world, view)).collect();
        let walker = add(&mut world, "player", place.0.x, place.0.y, 0.0);
        let showing: Vec<_> = views
            .iter()
            .zip(&empty)
            .map(|(view, empty)| differing(&easel.draw_view(&mut world, view), empty, 0))
            .collect();
        let whole = showing[4];
        assert!(
            whole > 400 && showing[..2] == [0, 0] && showing[2] < whole / 4 && showing[3] == whole,
            "{showing:?}"
        );

        let outlined = easel.draw_view(&mut world, &View { outlined: Some(walker), ..views[0] });
        assert!(differing(&outlined, &empty[0], 0) >= whole);
        world.remove(walker);
    }
}

#[test]
fn automatic_walls_drop_around_the_cursor_and_stand_elsewhere() {
    let (mut world, mut easel) = (house(true), Easel::new());
    let mut picture = |walls| {
        easel.draw_view(
            &mut world,
            &View {
                cutaway: Cutaway { top_storey: Some(0), walls },
                ..View::new(camera(MapPos::default(), 300, 300))
            },
        )
    };
    let far_off = MapPos::new(30.0, 30.0);
    let [full, low] = [Walls::Full, Walls::Low].map(&mut picture);
    let [away, at_a_corner] = [None, Some(MapPos::new(2.0, -2.0))]
        .map(|cursor| picture(Walls::Automatic { player: far_off, cursor }));
    assert_eq!(differing(&away, &full, 0), 0);
    assert!((1000..differing(&low, &full, 0) / 2).contains(&differing(&at_a_corner, &full, 0)));
}

#[test]
fn a_walker_climbs_a_ramp_but_no_cliff_and_goes_both_over_and_under_a_high_bridge() {
    let mut world = World::new(GENERATED.clone());
    let (_, deck) = nearest(&mut world, "deck", 160)[0];
    let over = Spot { position: deck.position, z: deck.z + 0.25 };
    let start = Spot { position: world.map().start, z: 0.0 };
    world.set_focus(quadscroll::world::Focus::At(deck.position));
    let mut under = Spot { z: 0.0, ..over };
    under = *find_path(&world, start, under, 0.25).last().unwrap();
    assert!(under.z == 0.0 && under.position.to(deck.position).length() < 1.0, "{under:?}");

    let walker = add(&mut world, "player", under.position.0.x, under.position.0.y, 0.0);
    let mut path = find_path(&world, under, over, 0.25).into_iter().peekable();
    let mut last_z = 0.0;
    run_watching(&mut world, 2000, |world| {
        let Object { position, z, .. } = world.get(walker).unwrap();
        assert!((z - std::mem::replace(&mut last_z, z)).abs() < 0.36);
        path.next_if(|corner| position.to(corner.position).length() < 0.1);
        world
            .steer(
                walker,
                path.peek().map_or(Vec2::ZERO, |corner| position.to(corner.position).normalize() * 2.5),
            )
            .unwrap();
    });
    let arrived = world.get(walker).unwrap();
    assert!(arrived.z == over.z && arrived.position.to(deck.position).length() < 0.5, "{arrived:?}");
}
