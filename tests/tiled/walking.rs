//! A map as a world: what is ground, what hides a walker, what stops one, and where one starts.

use glam::{IVec2, UVec2, Vec2};
use quadscroll::art::{Catalog, Footprint, Look, Sprite};
use quadscroll::iso::RegionCoord;
use quadscroll::map::{RegionPlan, Surface, tiled};
use quadscroll::{Camera, Map, MapPos, Object, ObjectId, Simulation, World};

use crate::support::*;

const SIDE: u32 = 7;
const MIDDLE: usize = 24;

/// A floor of tile 1, and then `content`. The player is a blue post.
fn field(folder: &Folder, floor_px: u32, content: &str) -> Map {
    let content = folder.tileset(1, &block(32, floor_px, GREEN), "", "") + &layer("", &[1; 49]) + content;
    let mut cast = Catalog::default();
    cast.add(Look::new(
        "player",
        Sprite::new(&block(4, 30, BLUE), IVec2::new(2, 30)),
        Footprint::Circle(0.25),
        2.0,
    ))
    .unwrap();
    tiled::import(&folder.write("map.tmx", isometric(SIDE, &content)), cast).unwrap().map
}

/// A layer with tile 2 in cell (3, 3).
fn one_tile(attributes: &str, properties: &str) -> String {
    let gids: Vec<_> = (0..49).map(|cell| if cell == MIDDLE { 2 } else { 0 }).collect();
    layer(attributes, &gids).replace("<data", &format!("{properties}<data"))
}

fn first_region(map: &Map) -> RegionPlan {
    map.source.as_ref().unwrap().region(RegionCoord::default())
}

fn with_player(map: Map, at: MapPos) -> (World, ObjectId) {
    let (kind, mut world) = (map.kinds.find("player").unwrap(), World::new(map));
    let player = world.spawn(Object::new(kind, at)).unwrap();
    (world, player)
}

/// How far along x a player gets in the middle row.
fn walk_east(map: Map) -> f64 {
    let ((mut world, player), mut simulation) =
        (with_player(map, MapPos::new(0.5, 3.5)), Simulation::default());
    for _ in 0..180 {
        world.steer(player, Vec2::X * 4.0).unwrap();
        simulation.tick(&mut world);
    }
    world.get(player).unwrap().position.0.x
}

#[test]
fn walkers_pass_behind_and_before_tall_tiles_unless_a_property_says_otherwise() {
    let cases = [
        (String::new(), 48, [false, true]),
        (String::new(), 16, [true, true]),
        (flag("ground", true), 48, [true, true]),
        (flag("ground", false), 16, [false, true]),
        (flag("overhead", true), 48, [false, false]),
    ];
    for (properties, height_px, expected) in cases {
        let folder = Folder::new();
        let map = field(
            &folder,
            16,
            &(folder.tileset(2, &block(32, height_px, RED), "", "") + &one_tile("", &properties)),
        );
        let feet_show = [3.25, 3.75].map(|depth| {
            let at = MapPos::new(depth, depth);
            frame(&mut with_player(map.clone(), at).0, Camera::new(at, UVec2::splat(16)))[(8, 6)].0 == BLUE
        });
        assert_eq!(feet_show, expected, "{height_px} px, {properties}");
    }
}

#[test]
fn flat_tiles_go_into_the_ground_texture_and_tall_ones_do_not() {
    let folder = Folder::new();
    let tiles = folder.tileset(2, &block(32, 48, RED), "", "") + &one_tile("", "");
    let region = first_region(&field(&folder, 16, &tiles));
    assert_eq!((region.decals.len(), region.objects.len()), (49, 1));
}

#[test]
fn a_tall_tile_amid_the_floor_stands_and_leaves_the_rest_in_the_ground_texture() {
    let folder = Folder::new();
    let mut gids = [1; 49];
    gids[MIDDLE] = 2;
    let tilesets = [(1, 16), (2, 48)].map(|(gid, px)| folder.tileset(gid, &block(32, px, RED), "", ""));
    let region =
        first_region(&folder.import(&isometric(SIDE, &(tilesets.concat() + &layer("", &gids)))).unwrap());
    assert_eq!((region.decals.len(), region.objects.len()), (49, 1));
}

#[test]
fn walkers_stand_on_top_of_a_floor_of_cubes() {
    let folder = Folder::new();
    let cube = folder.tileset(2, &block(32, 32, RED), "", &flag("solid", true));
    let map = field(&folder, 32, &(cube + &one_tile(r#"offsety="-16""#, "")));
    let region = first_region(&map);
    assert_eq!(region.objects.len(), 1);
    let blocked = [2, 3, 6].map(|along| region.surfaces.get(IVec2::splat(along)) == Surface::Blocked);
    assert_eq!(blocked, [true, false, true]);
}

#[test]
fn each_way_to_mark_something_solid_stops_a_walker() {
    let folder = Folder::new();
    let tile = |about: &str| folder.tileset(2, &block(32, 16, RED), "", about);
    let shape = |object: &str| tile(&format!("<objectgroup>{object}</objectgroup>"));
    // The half of the cell with the greater x.
    let far_half = r#"<object x="24" y="4"><polygon points="0,0 8,4 -8,12 -16,8"/></object>"#;
    let on_own_grid = shape(r#"<object x="8" y="0" width="8" height="16"/>"#)
        .replace("<tile ", r#"<grid orientation="isometric" width="32" height="16"/><tile "#);
    let objects =
        |attributes: &str, object: &str| format!("<objectgroup {attributes}>{object}</objectgroup>");
    let cases = [
        (tile("") + &one_tile("", ""), 7.0),
        (tile("") + &one_tile(r#"name="COLLISION" visible="0""#, ""), 3.0),
        (tile("") + &format!(r#"<group name="Collision">{}</group>"#, one_tile("", "")), 3.0),
        (tile("") + &one_tile("", &flag("solid", true)), 3.0),
        (tile(&flag("Collides", true)) + &one_tile("", ""), 3.0),
        (tile(&flag("solid", false)) + &one_tile("", &flag("solid", true)), 7.0),
        (shape(far_half) + &one_tile("", ""), 3.5),
        (on_own_grid + &one_tile("", ""), 3.5),
        (shape(far_half) + &objects("", r#"<object gid="2" x="80" y="64"/>"#), 4.5),
        (objects(r#"name="collision""#, r#"<object x="36" y="0" width="20" height="99"/>"#), 2.25),
        (objects("", r#"<object type="solid" x="81" y="0"><polyline points="0,0 0,99"/></object>"#), 5.0),
        (objects("", r#"<object x="36" y="0" width="20" height="99"/>"#), 7.0),
    ];
    for (content, wall) in cases {
        let reached = walk_east(field(&folder, 16, &content));
        assert!((reached + 0.25 - wall).abs() < 0.02, "reached {reached} with {content}");
    }
}

#[test]
fn tile_properties_give_surfaces() {
    for (name, surface) in [("ice", Surface::Ice), ("marsh", Surface::Marsh), ("road", Surface::Road)] {
        let folder = Folder::new();
        let tiles = folder.tileset(2, &block(32, 16, RED), "", &flag(name, true)) + &one_tile("", "");
        let surfaces = first_region(&field(&folder, 16, &tiles)).surfaces;
        assert_eq!([2, 3].map(|x| surfaces.get(IVec2::new(x, 3))), [Surface::Plain, surface]);
    }
}

#[test]
fn ground_is_wherever_a_tile_shows_however_wide() {
    let folder = Folder::new();
    let wide = folder
        .tileset(2, &block(64, 32, GREEN), "", "")
        .replace("<tile ", r#"<tileoffset x="-16" y="16"/><tile "#);
    let surfaces =
        first_region(&folder.import(&isometric(SIDE, &(wide + &one_tile("", "")))).unwrap()).surfaces;
    let is_ground = [(3, 3), (4, 3), (3, 4), (4, 4), (2, 2), (6, 6)]
        .map(|tile| surfaces.get(tile.into()) == Surface::Plain);
    assert_eq!(is_ground, [true, true, true, true, false, false]);
}

#[test]
fn the_player_starts_at_the_spawn_object_or_else_on_open_ground() {
    let folder = Folder::new();
    let wall: Vec<_> = (0..49).map(|cell| u32::from(cell % 7 == 3 || cell % 7 == 4)).collect();
    let start = |objects: &str| {
        field(
            &folder,
            16,
            &(layer(r#"name="collision""#, &wall) + &format!("<objectgroup>{objects}</objectgroup>")),
        )
        .start
    };
    assert_eq!(start(""), MapPos::new(1.5, 3.5));
    assert_eq!(start(r#"<object name="Spawn" x="100" y="20"><point/></object>"#), MapPos::new(6.25, 1.25));
    assert_eq!(
        start(r#"<object type="player_start" x="80" y="0" width="16" height="32"/>"#),
        MapPos::new(5.5, 1.0)
    );
    assert_eq!(start(r#"<object name="spawn" x="56" y="24"/>"#), MapPos::new(1.5, 1.5));
}

#[test]
fn chunks_a_million_cells_apart_open_and_draw() {
    let folder = Folder::new();
    let chunks =
        [-500_000, 500_000].map(|at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#));
    let content = folder.tileset(1, &block(32, 16, RED), "", "")
        + &format!(r#"<layer><data encoding="csv">{}</data></layer>"#, chunks.concat());
    let attributes = r#"orientation="isometric" tilewidth="32" tileheight="16" infinite="1""#;
    let mut world = World::new(folder.import(&map(attributes, 1, &content)).unwrap());
    for at in [-500_000, 500_000] {
        let shown = frame(&mut world, Camera::new(MapPos::center_of(IVec2::splat(at)), UVec2::splat(64)));
        assert_eq!(extent(&shown, |color| color == RED).size(), IVec2::new(32, 16));
    }
}
