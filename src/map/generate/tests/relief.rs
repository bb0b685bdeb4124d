//! Raised ground joins up, can be climbed, and carries what stands on it.

use rustc_hash::FxHashSet;

use super::*;
use crate::map::Side;

/// A wide stretch of country, with every sort of hill in it.
static COUNTRY: LazyLock<Area> = LazyLock::new(|| {
    let world = world(DEFAULT_SEED);
    Area::around(&world, world.start(), 6)
});

fn raised_regions() -> impl Iterator<Item = (RegionCoord, &'static Terrain)> {
    let terrains = COUNTRY.plans.iter().map(|(coord, plan)| (*coord, plan.terrain.as_deref().unwrap()));
    terrains.filter(|(_, terrain)| terrain.relief.highest() > 0.0)
}

#[test]
fn hills_are_seamless_dry_and_neither_everywhere_nor_too_high() {
    assert!(
        (10..COUNTRY.plans.len() / 2).contains(&raised_regions().count()),
        "{}",
        raised_regions().count()
    );
    for (coord, terrain) in raised_regions() {
        assert!(terrain.relief.highest() <= 12.0 * Elevation::LEVEL);
        for tile in coord.tiles().grown(1).points() {
            let top = terrain.relief.get(tile - coord.first_tile());
            assert!(COUNTRY.elevation(tile).is_none_or(|theirs| theirs == top), "{tile}");
            if top != Elevation::default() {
                assert!(terrain.at(tile - coord.first_tile()).water < TerrainSample::SHORE, "{tile}");
                assert_ne!(COUNTRY.surface(tile.as_dvec2()), Some(Surface::Road), "{tile}");
            }
        }
    }
}

#[test]
fn ramps_reach_every_top_and_there_are_no_spikes() {
    for (coord, Terrain { relief, .. }) in raised_regions() {
        let tiles = RegionCoord::default().tiles();
        let is_cliff = |tile: IVec2, side: Side| {
            relief.cliff(tile, side).or(relief.cliff(tile + side.step(), side.opposite())).is_some()
        };
        let (mut frontier, mut reached) = (vec![IVec2::ZERO], FxHashSet::default());
        while let Some(tile) = frontier.pop() {
            if tiles.contains(tile) && reached.insert(tile) {
                let open = Side::ALL.into_iter().filter(|&side| !is_cliff(tile, side));
                frontier.extend(open.map(|side| tile + side.step()));
            }
        }
        for tile in tiles.points() {
            let drops = |side: Side| relief.cliff(tile, side).is_some();
            assert!(reached.contains(&tile) || relief.get(tile).level == 0, "{coord:?} {tile}");
            assert!(!Side::ALL.iter().any(|&side| drops(side) && drops(side.opposite())), "{coord:?} {tile}");
        }
    }
}

#[test]
fn things_stand_on_level_ground_at_its_height() {
    let objects = COUNTRY.objects();
    let mut raised = 0;
    for object in &objects {
        let ground = COUNTRY.elevation(MapPos(object.at).tile()).unwrap_or_default();
        let under = object.body.map_or(Rect::default(), |body| body.grown(-0.01).tiles());
        let name = &object.kind.name;
        assert!(
            under.points().all(|tile| COUNTRY.elevation(tile).unwrap_or_default() == ground),
            "{name} at {}",
            object.at
        );
        assert_eq!(ground.ramp, None, "{name} at {}", object.at);
        if ground.level > 0 && !object.is("sack") {
            assert_eq!(object.z, ground.z_at(Vec2::ZERO), "{name} at {}", object.at);
            raised += 1;
        }
    }
    assert!(raised > 500, "{raised}");
}

#[test]
fn high_bridges_join_two_tops_over_open_ground() {
    let objects = COUNTRY.objects();
    let decks: Vec<_> = objects.iter().filter(|object| object.is("deck")).collect();
    assert!(!decks.is_empty());
    for deck in &decks {
        let ahead = deck.facing.direction().as_dvec2();
        assert_eq!(COUNTRY.elevation(MapPos(deck.at).tile()), Some(Elevation::default()));
        for next in [deck.at + ahead, deck.at - ahead] {
            let is_top = |aside: f64| {
                let ground = COUNTRY.elevation(MapPos(next + aside * ahead.perp()).tile()).unwrap();
                ground.z_at(Vec2::ZERO) == deck.z + deck.look.height
            };
            assert!(
                decks.iter().any(|other| other.at == next) || [-1.0, 0.0, 1.0].into_iter().all(is_top),
                "{next}"
            );
        }
    }
}

#[test]
fn there_is_a_ramp_near_every_start() {
    for (seed, world) in (0..12).map(|seed| (seed, world(seed))) {
        let area = Area::around(&world, world.start(), 2);
        let is_ramp = |tile| area.elevation(tile).is_some_and(|top| top.ramp.is_some());
        assert!(tiles_around(world.start(), 120).points().any(is_ramp), "seed {seed}");
    }
}
