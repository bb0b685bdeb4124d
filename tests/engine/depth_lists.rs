//! The lists' invariants, their repair, and the order of the instances that come from them.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{DVec2, IVec2};
use quadscroll::iso::{Rect, Rotation};
use quadscroll::map::{KindId, Motion};
use quadscroll::view::{Composer, Instance};
use quadscroll::world::{ObjectError, Region};
use quadscroll::{Camera, MapPos, Object, ObjectId, Simulation, View, World};

use crate::support::*;

fn walk(region: &Region) -> Vec<ObjectId> {
    region.depth_list().walk().map(|slot| region.objects()[slot]).collect()
}

/// One region, all in view, whose list is in the order that `count` objects arrived in.
fn shuffled(count: usize, motion: Motion, sprite_px: u32) -> (World, Composer, View) {
    let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
    let kind = cast.figure(&block(sprite_px, sprite_px, [255; 4]), motion);
    let mut world = awake(cast.map(Rect::sized(IVec2::ZERO, IVec2::splat(64))));
    let view = View::new(Camera { zoom: 0.0625, ..camera(MapPos::new(32.0, 32.0), 400, 300) });
    let mut composer = Composer::new(&world, 2048);
    for _ in 0..count {
        world.spawn(Object::new(kind, MapPos(scatter(&mut rng, 31.9) + 32.0))).unwrap();
        if world.object_count() == 1 {
            composer.compose(&mut world, &view);
        }
    }
    (world, composer, view)
}

#[test]
fn lists_and_handles_stay_sound_through_any_mix_of_spawning_moving_and_removing() {
    for seed in 0..20 {
        let (mut rng, mut cast) = (Rng::with_seed(seed), Cast::default());
        let kinds = [Motion::Still, Motion::Drift].map(|motion| cast.figure(&block(2, 2, [255; 4]), motion));
        let (mut world, mut simulation) = (cast.world(3), Simulation::default());
        let mut composer = Composer::new(&world, 2048);
        let (mut alive, mut gone): (HashMap<ObjectId, KindId>, Vec<ObjectId>) = Default::default();
        let mut order = Vec::new();
        for _ in 0..600 {
            let object =
                drifting(kinds[rng.usize(..2)], scatter(&mut rng, 3.0), scatter(&mut rng, 40.0).as_vec2());
            match (rng.u32(..8), rng.choice(0..order.len())) {
                (0 | 1, Some(index)) => {
                    let id = order.swap_remove(index);
                    let others = |world: &World| {
                        world.regions().iter().flat_map(walk).filter(|&other| other != id).collect::<Vec<_>>()
                    };
                    let before = others(&world);
                    assert_eq!(world.remove(id).map(|object| object.kind), alive.remove(&id));
                    assert_eq!(others(&world), before, "a removal leaves the rest in order");
                    gone.push(id);
                }
                (2, Some(index)) => {
                    world.set(order[index], object).unwrap();
                    alive.insert(order[index], object.kind);
                }
                (3, _) => _ = simulation.tick(&mut world),
                (4, _) => {
                    let camera = Camera {
                        rotation: Rotation::new(i32::from(rng.u32(..9) == 0)),
                        ..camera(MapPos::default(), 99, 99)
                    };
                    composer.compose(&mut world, &View { relink: rng.u32(..3), ..View::new(camera) });
                }
                _ => {
                    order.push(world.spawn(object).unwrap());
                    alive.insert(order[order.len() - 1], object.kind);
                }
            }
            assert!(world.regions().iter().all(|region| region.depth_list().is_sound()));
            assert_eq!(
                world.objects().map(|(id, object)| (id, object.kind)).collect::<HashMap<_, _>>(),
                alive
            );
            assert!(world.objects().all(|(id, object)| world.get(id) == Some(object)));
            let is_home = |region: &Region| {
                region.objects().iter().all(|&id| world.get(id).unwrap().position.region() == region.coord())
            };
            assert!(world.regions().iter().all(is_home));
        }
        assert!(
            gone.iter().all(
                |&id| world.get(id).is_none() && world.steer(id, glam::Vec2::X) == Err(ObjectError::Gone)
            )
        );
    }
}

#[test]
fn a_shuffled_region_of_2000_is_sorted_within_6000_frames_at_one_node_a_frame() {
    let (mut world, mut composer, view) = shuffled(2000, Motion::Still, 2);
    let out_of_place = |world: &World| world.regions()[0].nodes_out_of_place(Rotation::default());
    assert!(out_of_place(&world) > 900);
    let mut before = walk(&world.regions()[0]);
    for _ in 0..6000 {
        let relinked = composer.compose(&mut world, &view).relinked;
        let after = walk(&world.regions()[0]);
        // Between the first and the last difference, one node has jumped over the others.
        let changed = |&at: &usize| before[at] != after[at];
        if let (Some(first), Some(last)) = ((0..2000).find(changed), (0..2000).rfind(changed)) {
            before[first..=last].rotate_right(1);
            assert_eq!((relinked, &before), (1, &after));
        } else {
            assert_eq!(relinked, 0);
        }
    }
    assert_eq!(out_of_place(&world), 0);
}

#[test]
fn the_budget_can_be_none_or_all_and_a_turn_sorts_afresh() {
    let (mut world, mut composer, view) = shuffled(2000, Motion::Still, 2);
    let before = walk(&world.regions()[0]);
    assert_eq!(composer.compose(&mut world, &View { relink: 0, ..view }).relinked, 0);
    assert_eq!(walk(&world.regions()[0]), before);
    assert_eq!(composer.compose(&mut world, &View { relink: 7, ..view }).relinked, 7);
    composer.compose(&mut world, &View { relink: u32::MAX, ..view });
    assert_eq!(world.regions()[0].nodes_out_of_place(Rotation::default()), 0);
    let rotation = Rotation::new(1);
    composer.compose(&mut world, &View { relink: 0, ..View::new(Camera { rotation, ..view.camera }) });
    assert_eq!(world.regions()[0].nodes_out_of_place(rotation), 0);
}

#[test]
fn instances_come_in_the_order_of_the_walk_apart_from_depth_bands() {
    for (motion, sprite_px, banded) in [(Motion::Drift, 2, false), (Motion::Drift, 200, true)] {
        let (mut world, mut composer, view) = shuffled(500, motion, sprite_px);
        let sprites = &composer.compose(&mut world, &view).sprites;
        let instances = sprites
            .batches
            .iter()
            .flat_map(|batch| [&batch.level_walkers, &batch.walkers, &batch.small])
            .flatten();
        let depth = |instance: &Instance| f64::from(instance.diagonals.y) / f64::from(Instance::TILE);
        let drawn: Vec<_> = instances.map(depth).collect();
        let mut walked: Vec<_> = walk(&world.regions()[0])
            .into_iter()
            .map(|id| position(&world, id))
            .map(DVec2::element_sum)
            .collect();
        if banded {
            walked.sort_by_key(|&depth| -((4.0 * depth) as i32));
        }
        assert_eq!(drawn.len(), 500);
        assert!(
            drawn.iter().zip(&walked).all(|(drawn, walked)| (drawn - walked).abs() < 1e-4),
            "{motion:?} at {sprite_px} px"
        );
    }
}

#[test]
fn still_things_are_painted_in_the_order_of_the_walk() {
    let (mut world, mut composer, view) = shuffled(500, Motion::Still, 200);
    composer.forget_ground();
    let painted = &composer.compose(&mut world, &view).ground.scenery;
    let mut values: Vec<_> = painted.iter().map(|patch| patch.value).collect();
    let mut walked: Vec<_> =
        walk(&world.regions()[0]).into_iter().map(|id| world.value_of(id).unwrap()).collect();
    // A sprite across the wrap point comes in several pieces.
    values.dedup();
    walked.dedup();
    assert_eq!(values, walked);
}
