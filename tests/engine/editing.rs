//! The editor's tools, and that any run of them undoes, saves and draws as it should.

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{IVec2, UVec2};
use quadscroll::art::Catalog;
use quadscroll::editor::{Aim, Editor, Kit, Paint, Piece, Shaping, Tool, Use};
use quadscroll::iso::{Rect, Rotation, ScreenPos};
use quadscroll::map::file::{Document, Thing, Tile};
use quadscroll::map::{Material, STOREY, Side, Surface};
use quadscroll::sim::{Spot, find_path};
use quadscroll::view::Viewport;
use quadscroll::{MapPos, World};

use crate::support::*;

pub static KIT: LazyLock<Kit> = LazyLock::new(|| Kit::new(Catalog::built_in().unwrap()).unwrap());
const SIZE: UVec2 = UVec2::new(480, 320);

pub fn editor(width: u32, height: u32) -> Editor {
    Editor::new(KIT.clone(), Document::blank(UVec2::new(width, height)).unwrap())
}

pub fn drag(editor: &mut Editor, tool: Tool, from: [f64; 2], to: [f64; 2]) {
    let [from, to] = [from, to].map(|at| Aim { at: MapPos(at.into()), thing: None });
    editor.hand.tool = tool;
    editor.press(from);
    editor.release(to);
}

fn click(editor: &mut Editor, paint: Paint, at: [f64; 2]) {
    editor.take_paint(paint);
    drag(editor, Tool::Brush, at, at);
}

pub fn thing(name: &str) -> Paint {
    Paint::Thing(KIT.kinds.find(name).unwrap())
}

fn paper(name: &str) -> Paint {
    Paint::Wallpaper(KIT.styles.iter().position(|style| style == name).unwrap())
}

fn things(editor: &Editor) -> Vec<Thing> {
    editor.document().things_in(editor.document().bounds()).collect()
}

fn count(editor: &Editor, what: Use) -> usize {
    things(editor).iter().filter(|thing| KIT.use_of(thing.kind) == what).count()
}

/// The style and piece of a ground-floor face.
fn face(editor: &Editor, x: i32, y: i32, side: Side) -> Option<(&'static str, Piece)> {
    let (position, facing) = side.face_of(IVec2::new(x, y));
    let mut found = things(editor)
        .into_iter()
        .filter(|thing| (thing.position(), thing.facing, thing.lift) == (position, facing, 0));
    let Use::Face(style, piece) = KIT.use_of(found.next()?.kind) else { panic!("it is no face") };
    assert_eq!(found.next(), None);
    Some((&KIT.styles[style], piece))
}

/// One gesture or command, with any tool, paint and settings, on the map or a little off it.
fn do_anything(editor: &mut Editor, rng: &mut Rng) {
    let placed = KIT
        .kinds
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| !matches!(KIT.use_of(id), Use::Unplaced | Use::Face(..)));
    let paints = [
        Paint::Ground(rng.choice(Material::ALL).unwrap()),
        Paint::Water(rng.choice([Tile::SHALLOW, Tile::DEEP]).unwrap()),
        Paint::Height(
            rng.choice([Shaping::Raise, Shaping::Raise, Shaping::Lower, Shaping::Flatten, Shaping::Ramp])
                .unwrap(),
        ),
        Paint::Surface(rng.choice([None, Some(Surface::Ice), Some(Surface::Blocked)]).unwrap()),
        Paint::Wallpaper(rng.usize(..KIT.styles.len())),
        Paint::Opening(rng.choice(Piece::ALL).unwrap()),
        Paint::Thing(rng.choice(placed.collect::<Vec<_>>()).unwrap()),
        thing(
            rng.choice(["stairs", "door_1", "fence", "boards", "roof_tile", "mug", "table", "oak_1"])
                .unwrap(),
        ),
        Paint::Spawn,
    ];
    if !editor.is_pasting() && (editor.selection().is_none() || rng.bool()) {
        editor.take_paint(rng.choice(paints).unwrap());
        editor.take_tool(rng.choice(Tool::ALL).unwrap());
    }
    let hand = &mut editor.hand;
    (hand.storey, hand.width, hand.density) = (rng.u8(..6).saturating_sub(3), rng.i32(1..5), 0.1 * rng.f32());
    (hand.snaps, hand.varies, hand.selects_ground) = (rng.bool(), rng.bool(), rng.bool());
    editor.rig.rotation = if rng.u8(..10) == 0 { Rotation::new(rng.i32(0..4)) } else { editor.rig.rotation };
    match rng.u8(..14) {
        0 => editor.turn(),
        1 => editor.delete(),
        2..5 if editor.copy() => assert!(editor.paste()),
        5 => _ = editor.undo(),
        _ => {}
    }
    let mut aim = |editor: &Editor| editor.aim(ScreenPos((scatter(rng, 0.6) + 0.5) * SIZE.as_dvec2()), SIZE);
    editor.press(aim(editor));
    editor.drag(aim(editor));
    editor.release(aim(editor));
}

#[test]
fn any_run_of_edits_saves_and_loads_equal_and_undoes_to_where_it_began() {
    let mut edits = 0;
    for seed in 0..25 {
        let mut rng = Rng::with_seed(seed);
        // Small enough to edit its edges, or else with four regions meeting in its middle.
        let mut editor = if seed % 2 == 0 { editor(9, 14) } else { editor(130, 127) };
        let first = editor.document().clone();
        editor.world.load(first.bounds());
        for _ in 0..50 {
            do_anything(&mut editor, &mut rng);
        }
        let last = editor.document().clone();
        assert!(
            Document::decode(&last.encode(&KIT.kinds).unwrap(), &KIT.kinds) == Ok(last.clone()),
            "seed {seed}"
        );
        let undone = std::iter::from_fn(|| editor.undo().then_some(())).count();
        assert!(*editor.document() == first, "seed {seed}");
        (0..undone).for_each(|_| assert!(editor.redo()));
        assert!(*editor.document() == last, "seed {seed}");
        edits += undone;
    }
    assert!(edits > 500, "{edits}");
}

#[test]
fn each_edit_shows_in_the_next_frame_just_as_a_fresh_world_would_show_it() {
    for (seed, mut editor) in [(1, editor(128, 128)), (2, editor(7, 10))] {
        let (mut rng, mut easel, mut fresh) = (Rng::with_seed(seed), Easel::new(), Easel::new());
        for step in 0..60 {
            let view = editor.next_view(SIZE);
            let last_camera = easel.renderer.frame().map(|frame| frame.view.camera);
            let mut shown = easel.draw_view(&mut editor.world, &view);
            // A turn, unlike an edit, sharpens over a few frames.
            while last_camera != Some(view.camera) && !easel.renderer.frame().unwrap().ground.settled {
                shown = easel.draw_view(&mut editor.world, &view);
            }
            let expected =
                fresh.draw_view(&mut World::new(editor.map()), &quadscroll::View { complete: true, ..view });
            assert_eq!(differing(&shown, &expected, 0), 0, "seed {seed}, step {step}");
            do_anything(&mut editor, &mut rng);
        }
    }
}

#[test]
fn an_edit_of_a_huge_map_touches_only_its_own_region_and_pixels() {
    let (mut editor, mut easel, size) = (editor(8192, 8192), Easel::new(), UVec2::new(2000, 1400));
    editor.rig.target.position = MapPos::new(4128.0, 4128.0);
    editor.rig.set_zoom(0.5);
    let mut draw = |editor: &mut Editor| {
        let view = editor.next_view(size);
        easel.draw_view(&mut editor.world, &view);
        easel.counters.ground_texels_painted
    };
    let (all, before) = (draw(&mut editor), editor.document().clone());
    click(&mut editor, Paint::Ground(Material::Snow), [4128.5, 4128.5]);
    assert!((1..all / 8).contains(&draw(&mut editor)));
    assert!(before.bytes_beside(editor.document()) < 30_000);
}

#[test]
fn a_new_wall_gets_a_face_on_the_neighbouring_tile_unless_that_has_one() {
    let mut editor = editor(20, 20);
    editor.take_paint(paper("striped"));
    drag(&mut editor, Tool::Room, [2.5, 2.5], [4.5, 5.5]);
    assert_eq!(
        [face(&editor, 4, 3, Side::East), face(&editor, 5, 3, Side::West)].map(|face| face.unwrap().0),
        ["striped", "timber"]
    );
    assert_eq!((things(&editor).len(), count(&editor, Use::Paving)), (2 * 14 + 4 + 12, 12));

    click(&mut editor, Paint::Opening(Piece::Window), [4.9, 3.5]);
    editor.take_paint(paper("stone"));
    drag(&mut editor, Tool::Wall, [5.1, 3.5], [5.2, 7.5]);
    assert_eq!(
        [face(&editor, 4, 3, Side::East), face(&editor, 5, 3, Side::West)],
        [Some(("striped", Piece::Window)), Some(("stone", Piece::Window))]
    );
    assert_eq!(
        [face(&editor, 4, 7, Side::East), face(&editor, 5, 7, Side::West)],
        [Some(("stone", Piece::Wall)); 2]
    );

    editor.take_paint(paper("panel"));
    drag(&mut editor, Tool::Fill, [3.5, 3.5], [3.5, 3.5]);
    let faces = [(4, 3, Side::East), (2, 2, Side::North), (2, 1, Side::South)]
        .map(|(x, y, side)| face(&editor, x, y, side).unwrap());
    assert_eq!(faces, [("panel", Piece::Window), ("panel", Piece::Wall), ("timber", Piece::Wall)]);
}

#[test]
fn a_fill_stops_at_walls_fences_and_other_ground() {
    let mut editor = editor(70, 70);
    editor.take_paint(thing("fence"));
    drag(&mut editor, Tool::Room, [60.5, 60.5], [67.5, 65.5]);
    drag(&mut editor, Tool::Wall, [65.9, 60.5], [65.9, 64.5]);
    click(&mut editor, Paint::Ground(Material::Rock), [61.5, 61.5]);
    editor.take_paint(Paint::Ground(Material::Snow));
    drag(&mut editor, Tool::Fill, [60.5, 60.5], [60.5, 60.5]);
    let document = editor.document();
    assert_eq!(
        document.bounds().points().filter(|&tile| document.tile(tile).material == Material::Snow).count(),
        8 * 6 - 1
    );
}

#[test]
fn a_house_can_be_walked_through_its_door_and_up_its_stairs_wherever_it_is_moved_or_pasted() {
    let mut editor = editor(100, 100);
    for storey in [0, 1] {
        editor.hand.storey = storey;
        editor.take_paint(paper("plaster"));
        drag(&mut editor, Tool::Room, [10.5, 10.5], [14.5, 13.5]);
    }
    editor.take_paint(thing("roof_tile"));
    drag(&mut editor, Tool::Rectangle, [10.5, 10.5], [14.5, 13.5]);
    editor.hand.storey = 0;
    click(&mut editor, thing("door_1"), [14.9, 12.5]);
    click(&mut editor, thing("stairs"), [12.0, 10.5]);
    assert_eq!([Use::Slab, Use::Roof, Use::Door].map(|what| count(&editor, what)), [20 - 2, 20, 1]);
    let one_house = things(&editor).len();

    editor.take_tool(Tool::Select);
    drag(&mut editor, Tool::Select, [10.5, 10.5], [14.5, 13.5]);
    drag(&mut editor, Tool::Select, [11.5, 11.5], [63.5, 63.5]);
    assert_eq!(editor.selection(), Some(Rect::sized(IVec2::splat(62), IVec2::new(5, 4))));
    assert!(editor.copy() && editor.paste());
    editor.turn();
    drag(&mut editor, Tool::Select, [32.5, 32.5], [32.5, 32.5]);
    assert_eq!(things(&editor).len(), 2 * one_house);

    let world = World::new(editor.map());
    for (outside, upstairs) in [([70.5, 70.5], [65.5, 64.5]), ([25.5, 25.5], [31.5, 33.5])] {
        let goal = Spot { position: MapPos(upstairs.into()), z: STOREY };
        let path = find_path(&world, Spot { position: MapPos(outside.into()), z: 0.0 }, goal, 0.25);
        assert_eq!(path.last(), Some(&goal));
        assert!(world.is_indoors(goal.position, goal.z));
    }
}

#[test]
fn what_is_pointed_at_is_papered_stood_on_sampled_and_erased_in_every_rotation() {
    for rotation in Rotation::ALL {
        let mut editor = editor(16, 16);
        editor.rig.rotation = rotation;
        click(&mut editor, thing("table"), [9.5, 6.5]);
        editor.take_paint(paper("plaster"));
        drag(&mut editor, Tool::Wall, [5.5, 9.1], [5.5, 9.1]);
        editor.world.load(editor.document().bounds());
        let point_at = |editor: &mut Editor, at: [f64; 2], z: f32| {
            let viewport = Viewport::new(editor.view(SIZE).camera, Default::default());
            let aim = editor.aim(viewport.screen_from_map(MapPos(at.into()), z), SIZE);
            editor.press(aim);
            editor.release(aim);
        };
        editor.take_paint(thing("mug"));
        point_at(&mut editor, [9.5, 6.5], 0.6);
        let mug = *things(&editor).last().unwrap();
        assert!(
            mug.position().0.distance([9.5, 6.5].into()) < 0.01 && (mug.height() - 0.6).abs() < 0.01,
            "{mug:?}"
        );

        editor.take_tool(Tool::Brush);
        editor.take_paint(paper("stone"));
        point_at(&mut editor, [5.5, 9.0], 1.0);
        let (south, north) =
            (face(&editor, 5, 9, Side::North).unwrap().0, face(&editor, 5, 8, Side::South).unwrap().0);
        let shows_south = matches!(rotation.quarter_turns(), 0 | 3);
        assert_eq!([south, north], if shows_south { ["stone", "plaster"] } else { ["plaster", "stone"] });

        editor.take_tool(Tool::Eyedropper);
        point_at(&mut editor, [9.5, 6.5], 0.7);
        assert_eq!((editor.hand.paint, editor.hand.tool), (thing("mug"), Tool::Brush));
        editor.take_tool(Tool::Erase);
        point_at(&mut editor, [5.5, 9.0], 1.0);
        assert_eq!(things(&editor).len(), 2);

        // The table takes its mug along, and not its floor.
        click(&mut editor, thing("floorboards"), [9.5, 6.5]);
        editor.take_tool(Tool::Select);
        point_at(&mut editor, [9.8, 6.8], 0.6);
        drag(&mut editor, Tool::Select, [9.5, 6.5], [7.5, 7.5]);
        let places =
            things(&editor).into_iter().map(|thing| (KIT.kinds[thing.kind].name.as_str(), thing.tile().x));
        assert_eq!(Vec::from_iter(places), [("boards", 9), ("table", 7), ("mug", 7)]);
        editor.take_tool(Tool::Erase);
        point_at(&mut editor, [7.8, 7.8], 0.6);
        assert_eq!(things(&editor).len(), 1);
    }
}

#[test]
fn a_path_and_a_pond_of_one_tile_show_and_a_stroke_raises_each_tile_once() {
    let mut editor = editor(20, 20);
    click(&mut editor, Paint::Ground(Material::Cobble), [3.5, 3.5]);
    click(&mut editor, Paint::Water(Tile::SHALLOW), [8.5, 3.5]);
    editor.hand.width = 3;
    editor.take_paint(Paint::Height(Shaping::Raise));
    drag(&mut editor, Tool::Brush, [5.5, 12.5], [12.5, 12.5]);
    editor.hand.width = 1;
    click(&mut editor, Paint::Height(Shaping::Ramp), [8.5, 14.5]);

    let plan = editor.map().source.unwrap().region(Default::default());
    let terrain = plan.terrain.unwrap();
    assert!(terrain.middle_of(IVec2::new(3, 3)).weights[Material::Cobble as usize] > 127);
    assert_eq!(
        [3, 8, 9].map(|x| plan.surfaces.get(IVec2::new(x, 3))),
        [Surface::Road, Surface::Marsh, Surface::Plain]
    );
    assert_eq!(
        [10.5, 11.5, 13.5, 14.5, 15.5].map(|y| terrain.relief.z_at((8.5, y).into())),
        [0.0, 0.5, 0.5, 0.25, 0.0]
    );
}

#[test]
fn a_gesture_past_the_limit_is_refused_and_changes_nothing() {
    let mut editor = editor(2000, 2000);
    editor.take_paint(thing("boards"));
    drag(&mut editor, Tool::Rectangle, [0.0, 0.0], [1999.0, 1999.0]);
    assert!(editor.refusal.as_ref().unwrap().contains("4000000 things"));
    assert_eq!((editor.document().thing_count(), editor.can_undo_and_redo()), (0, [false; 2]));
}

#[test]
fn nothing_is_lost_to_a_move_onto_a_floor_or_to_the_edge_of_the_map() {
    let mut editor = editor(12, 12);
    editor.take_paint(thing("fence"));
    drag(&mut editor, Tool::Room, [0.5, 0.5], [11.5, 11.5]);
    drag(&mut editor, Tool::Room, [0.5, 0.5], [11.5, 11.5]);
    assert_eq!(count(&editor, Use::Fence), 48);

    editor.take_paint(paper("plaster"));
    drag(&mut editor, Tool::Room, [2.5, 2.5], [4.5, 4.5]);
    click(&mut editor, thing("barrel"), [7.5, 7.5]);
    let all = things(&editor).len();
    editor.take_tool(Tool::Select);
    for (from, to) in [
        ([7.5, 7.5], [7.5, 7.5]),
        ([7.5, 7.5], [3.5, 3.5]),
        ([2.5, 2.5], [4.5, 4.5]),
        ([3.5, 3.5], [11.5, 5.5]),
    ] {
        assert_eq!(editor.refusal, None);
        drag(&mut editor, Tool::Select, from, to);
        assert_eq!(things(&editor).len(), all);
    }
    assert!(editor.refusal.unwrap().contains("off the map"));
}

#[test]
fn new_art_keeps_the_map_and_its_undo_steps_and_names_what_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let art_with = |name: &str, color: [u8; 4]| {
        folder
            .path()
            .read_dir()
            .unwrap()
            .for_each(|file| std::fs::remove_file(file.unwrap().path()).unwrap());
        let picture = image::RgbaImage::from_pixel(30, 30, image::Rgba(color));
        picture.save(folder.path().join(name).with_extension("png")).unwrap();
        Catalog::load(Some(folder.path()), |_| true).unwrap()
    };
    let (magenta, cyan) = ([255, 0, 255, 255], [0, 255, 255, 255]);
    let kit = Kit::new(art_with("blob", magenta)).unwrap();
    let (mut editor, mut easel) =
        (Editor::new(kit, Document::blank(UVec2::splat(12)).unwrap()), Easel::new());
    for (name, at) in [("stairs", [3.0, 8.5]), ("blob", [6.5, 6.5]), ("well", [8.5, 3.5])] {
        let kind = editor.kit.kinds.find(name).unwrap();
        click(&mut editor, Paint::Thing(kind), at);
    }
    let file = |editor: &Editor| editor.document().encode(&editor.kit.kinds).unwrap();
    let mut draw = |editor: &mut Editor| {
        let camera = editor.view(SIZE).camera;
        easel.draw(&mut editor.world, camera)
    };
    let (before, first) = (file(&editor), draw(&mut editor));

    // It comes before every other name.
    assert_eq!(editor.replace_art(art_with("aardvark", cyan)).unwrap(), ["blob"]);
    assert!(editor.undo() && editor.redo() && editor.kit.kinds.find("aardvark").is_some());
    assert_eq!((file(&editor), differing(&first, &draw(&mut editor), 0)), (before, 0));
    assert_eq!(editor.replace_art(art_with("blob", cyan)).unwrap(), [""; 0]);
    assert_eq!(differing(&first, &draw(&mut editor), 0), 900);
}

/// A map of 128x40 tiles, cut in two by deep water from x = 58 to 70, across the edge of a region.
fn river() -> Editor {
    let mut editor = editor(128, 40);
    editor.take_paint(Paint::Water(Tile::DEEP));
    drag(&mut editor, Tool::Rectangle, [58.5, 0.5], [69.5, 39.5]);
    editor.world.load(editor.document().bounds());
    editor
}

/// Whether a walker who heads east along `y` gets over the river.
fn can_cross(editor: &Editor, y: f64) -> bool {
    let mut world = World::new(editor.map());
    for tile in editor.document().bounds().points().map(MapPos::center_of) {
        assert_eq!(editor.world.surface(tile), world.surface(tile), "the editor's own world at {tile:?}");
    }
    let walker = put(&mut world, KIT.kinds.find("player").unwrap(), 55.0, y);
    world.steer(walker, glam::Vec2::X * 6.0).unwrap();
    run(&mut world, 200);
    position(&world, walker).x > 71.0
}

#[test]
fn a_rectangle_of_any_floor_covers_deep_water_and_carries_walkers_until_it_is_undone() {
    for name in ["bridge_deck", "boards", "flagstones", "floorboards", "deck", "plinth_5x7"] {
        for turns in 0..2 {
            let mut editor = river();
            editor.take_paint(thing(name));
            (0..turns).for_each(|_| editor.turn());
            drag(&mut editor, Tool::Rectangle, [57.5, 10.5], [70.5, 13.5]);
            assert!([10.5, 13.5].iter().all(|&y| can_cross(&editor, y)), "{name}");
            assert!(!can_cross(&editor, 9.5), "{name}");
            assert!(editor.undo() && !can_cross(&editor, 10.5), "{name}");
        }
    }
}

#[test]
fn a_brush_lays_wide_floors_edge_to_edge_and_a_tile_that_is_marked_blocked_stays_so() {
    for (turns, decks) in [(0, 16), (1, 6)] {
        let mut editor = river();
        editor.take_paint(thing("bridge_deck"));
        (0..turns).for_each(|_| editor.turn());
        drag(&mut editor, Tool::Brush, [56.5, 20.5], [71.5, 20.5]);
        assert_eq!(things(&editor).len(), decks);
        assert!(can_cross(&editor, 20.5));
        editor.take_paint(Paint::Surface(Some(Surface::Blocked)));
        drag(&mut editor, Tool::Rectangle, [62.5, 15.5], [62.5, 25.5]);
        assert!(!can_cross(&editor, 20.5));
    }
}

#[test]
fn wide_floors_reach_the_maps_edge_get_a_slab_under_each_tile_upstairs_and_spare_a_plinth() {
    let mut editor = editor(4, 4);
    editor.take_paint(thing("bridge_deck"));
    drag(&mut editor, Tool::Rectangle, [0.5, 0.5], [3.5, 3.5]);
    assert_eq!(count(&editor, Use::Paving), 4 * 2);
    editor.undo();
    editor.hand.storey = 1;
    drag(&mut editor, Tool::Rectangle, [0.5, 0.5], [1.5, 2.5]);
    assert_eq!([Use::Paving, Use::Slab].map(|what| count(&editor, what)), [2, 6]);
    editor.undo();
    editor.hand.storey = 0;
    for name in ["plinth_4x4", "boards"] {
        editor.take_paint(thing(name));
        drag(&mut editor, Tool::Rectangle, [0.5, 0.5], [3.5, 3.5]);
    }
    assert_eq!(things(&editor).len(), 1 + 16);
}
