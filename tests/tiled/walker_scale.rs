//! Walkers suit the size of the grid.

use glam::IVec2;
use quadscroll::Map;
use quadscroll::art::{Catalog, Edge, Footprint, Look, Sprite};
use quadscroll::map::tiled;

use crate::support::*;

fn write(folder: &Folder, width_px: u32, scale: Option<&str>) -> std::path::PathBuf {
    let grid = format!(r#"orientation="isometric" tilewidth="{width_px}" tileheight="{}""#, width_px / 2);
    let property =
        |scale| format!(r#"<properties><property name="Walker_Scale" value="{scale}"/></properties>"#);
    folder.write("map.tmx", map(&grid, 2, &scale.map(property).unwrap_or_default()))
}

fn player_px(map: &Map) -> f32 {
    map.art[map.art.find("player").unwrap()].longest_px()
}

#[test]
fn built_in_walkers_follow_the_grid_unless_the_map_gives_a_scale() {
    let folder = Folder::new();
    let open = |width_px, scale| Map::open(write(&folder, width_px, scale)).unwrap();
    let usual = player_px(&open(64, None));
    for (width_px, asked, scale) in
        [(16, None, 0.25), (256, None, 4.0), (256, Some("1"), 1.0), (64, Some("1.5"), 1.5)]
    {
        let map = open(width_px, asked);
        assert!((player_px(&map) / usual - scale).abs() < 0.05 * scale + 0.02, "{width_px} px, {asked:?}");
        assert_eq!(map.art.edge(map.art.find("player").unwrap()), Edge::Hard);
    }
    let refusal = Map::open(write(&folder, 64, Some("900"))).err().unwrap().to_string();
    assert!(refusal.contains("`walker scale` is 900"), "{refusal}");
}

#[test]
fn a_walker_drawn_for_the_map_keeps_its_size() {
    let mut cast = Catalog::default();
    let sprite = Sprite::new(&block(6, 14, BLUE), IVec2::new(3, 14));
    cast.add(Look::new("player", sprite, Footprint::Circle(0.25), 1.4)).unwrap();
    assert_eq!(player_px(&tiled::import(&write(&Folder::new(), 16, None), cast).unwrap().map), 14.0);
}

#[test]
fn enlarged_creatures_keep_their_size_and_give_up_frames_to_save_memory() {
    let folder = Folder::new();
    let open = |width_px| Map::open_with(&write(&folder, width_px, None), None, true).unwrap().map;
    let usual = open(64);
    for scale in [2, 8] {
        let map = open(64 * scale);
        let px: u64 = map.art.sprites().map(|(.., sprite)| sprite.rect().area()).sum();
        assert!(px < 30_000_000, "{px} px at {scale} times");
        for (_, kind) in usual.kinds.iter().filter(|(_, kind)| kind.moves()) {
            let (original, scaled) = (&usual.art[kind.look], &map.art[kind.look]);
            let keeps_all = scale == 2 || kind.name == "player";
            assert_eq!(scaled.frames == original.frames, keeps_all, "{}", kind.name);
            assert!(scaled.frames.walk >= 2);
            for row in 0..usize::from(scaled.frames.facings) {
                let size = |look: &Look| {
                    let row = look.frames.row(scaled.frames.facing(row));
                    look.sprites[row * look.frames.columns()].rect().size()
                };
                let error = size(scaled) - scale as i32 * size(original);
                assert!(error.abs().max_element() <= scale as i32, "{} is {error} px off", kind.name);
            }
        }
    }
}
