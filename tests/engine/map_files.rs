//! `.qsmap` files, and that work is never lost.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use fastrand::Rng;
use glam::{IVec2, UVec2};
use quadscroll::art::{Catalog, family};
use quadscroll::editor::{Desk, Origin, Paint, Tool};
use quadscroll::iso::Rect;
use quadscroll::map::file::{Document, DocumentError};
use quadscroll::map::{Kinds, Material, Side};
use quadscroll::{Map, MapPos, World};

use crate::editing::{KIT, drag, thing};
use crate::support::*;

pub const HOUSE: &[u8] = include_bytes!("../fixtures/house-v1.qsmap");
/// Makes this test binary save in the folder that it names, for a test that watches from outside.
const CHILD: &str = "QUADSCROLL_TEST_SAVES_IN";

fn town(side: u32) -> Document {
    Origin::Generated { seed: 1, center: None, size: UVec2::splat(side) }.load(&KIT).unwrap()
}

fn desk(folder: &Path, path: Option<&str>) -> Desk {
    let document = Document::blank(UVec2::splat(30)).unwrap();
    Desk::new(KIT.clone(), document, path.map(|name| folder.join(name)), folder.join("autosaves"))
}

fn plant(desk: &mut Desk, x: f64) {
    desk.editor.take_paint(thing("oak_1"));
    drag(&mut desk.editor, Tool::Brush, [x, 5.0], [x, 5.0]);
}

fn settle(desk: &mut Desk) {
    while desk.is_busy() {
        assert!(!matches!(desk.tend(), Some(Err(_))));
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Gives changed bytes the checksum that they should have.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len().saturating_sub(4));
    let mut crc = flate2::Crc::new();
    crc.update(&bytes);
    bytes.extend(crc.sum().to_le_bytes());
    bytes
}

fn this_test_in_a_child(test: &str, folder: &Path, shell_prefix: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell_prefix} exec \"$0\" --exact map_files::{test} --nocapture")]);
    command.arg(std::env::current_exe().unwrap()).env(CHILD, folder);
    command
}

#[test]
fn the_version_1_file_opens_whole_whatever_other_art_there_is() {
    let document = Document::decode(HOUSE, &KIT.kinds).unwrap();
    assert_eq!(
        (document.bounds().size(), document.start, document.thing_count()),
        (IVec2::splat(64), MapPos::new(40.5, 33.5), 225)
    );
    let tile = |x, y| document.tile(IVec2::new(x, y));
    assert_eq!(
        (tile(38, 33).material, tile(37, 38).water, tile(28, 38).elevation.level),
        (Material::Cobble, 136, 1)
    );
    assert_eq!(tile(31, 38).elevation.ramp, Some(Side::West));
    let named = |kinds: &Kinds, document: &Document| {
        let things = document.things_in(document.bounds());
        things
            .map(|thing| {
                (
                    kinds[thing.kind].name.clone(),
                    thing.position().0.to_array(),
                    thing.height(),
                    thing.facing.eighths(),
                )
            })
            .collect::<Vec<_>>()
    };
    let things = named(&KIT.kinds, &document);
    assert!(
        things.contains(&("roof_5x7".into(), [33.5, 31.5], 4.5, 0))
            && things.contains(&("stairs".into(), [31.5, 33.0], 0.0, 2))
    );

    let fewer = Kinds::for_art(
        &Catalog::built_in_where(|name| !["oak", "cactus", "wolf"].contains(&family(name))).unwrap(),
    )
    .unwrap();
    let with_fewer = Document::decode(HOUSE, &fewer).unwrap();
    assert_eq!(named(&fewer, &with_fewer), things);
    assert_eq!(with_fewer.encode(&fewer), document.encode(&KIT.kinds));
}

#[test]
fn damage_unknown_art_and_a_newer_version_each_get_their_own_message() {
    let refusal = |bytes: &[u8]| Document::decode(bytes, &KIT.kinds).unwrap_err();
    for at in 5..HOUSE.len() {
        let mut flipped = HOUSE.to_vec();
        flipped[at] ^= 4;
        assert!(
            [&flipped[..], &HOUSE[..at]]
                .iter()
                .all(|bytes| matches!(refusal(bytes), DocumentError::Damaged(_))),
            "byte {at}"
        );
    }
    assert_eq!(
        [refusal(b"<map/>"), refusal(b"")],
        [DocumentError::Foreign, DocumentError::Damaged("it is empty".into())]
    );
    let mut newer = HOUSE.to_vec();
    newer[8] = 2;
    assert!(refusal(&resealed(newer)).to_string().contains("version 2 of the format"));

    let kinds = Kinds::for_art(&Catalog::built_in_where(|name| name != "lamp").unwrap()).unwrap();
    assert_eq!(Document::decode(HOUSE, &kinds).unwrap_err(), DocumentError::UnknownArt(vec!["lamp".into()]));
}

#[test]
fn a_copy_of_the_generated_world_has_its_things_and_looks_like_it() {
    let (document, folder) = (town(150), tempfile::tempdir().unwrap());
    document.write(&folder.path().join("town.QSMAP"), &KIT.kinds).unwrap();
    let mut worlds =
        [Map::open(folder.path().join("town.QSMAP")).unwrap(), GENERATED.clone()].map(World::new);
    let [copied, generated] = worlds.each_mut().map(|world| {
        let start = world.map().start;
        world.load(Rect::of_point(start.tile()).grown(70));
        let near = world
            .objects_near(start, 90.0)
            .filter(|(_, object)| start.to(object.position).abs().max_element() < 60.1);
        (near.count(), Easel::new().draw(world, camera(start, 640, 400)))
    });
    assert!(copied.0.abs_diff(generated.0) <= 2 && generated.0 > 5000, "{} and {}", copied.0, generated.0);
    assert!(differing(&copied.1, &generated.1, 60) < 640 * 400 / 10);
}

#[cfg(unix)]
#[test]
fn a_kill_during_a_save_leaves_the_old_file_or_the_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let states = [Document::decode(HOUSE, &KIT.kinds).unwrap(), town(200)];
    if let Some(folder) = std::env::var_os(CHILD) {
        return states
            .iter()
            .cycle()
            .take(100_000)
            .for_each(|state| state.write(&Path::new(&folder).join("map.qsmap"), &KIT.kinds).unwrap());
    }
    let (path, mut rng) = (folder.path().join("map.qsmap"), Rng::with_seed(1));
    for _ in 0..3 {
        _ = std::fs::remove_file(&path);
        let mut child = this_test_in_a_child(
            "a_kill_during_a_save_leaves_the_old_file_or_the_new_one",
            folder.path(),
            "",
        )
        .spawn()
        .unwrap();
        while !path.exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        // What a reader finds at any moment is what a kill at that moment would leave.
        let end = Instant::now() + Duration::from_millis(rng.u64(100..300));
        let mut found: Vec<_> =
            std::iter::from_fn(|| (Instant::now() < end).then(|| std::fs::read(&path).unwrap()))
                .take(2000)
                .collect();
        child.kill().and_then(|()| child.wait()).unwrap();
        found.push(std::fs::read(&path).unwrap());
        found.dedup();
        assert!(found.iter().all(|bytes| states.contains(&Document::decode(bytes, &KIT.kinds).unwrap())));
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_harms_neither_the_file_nor_the_work() {
    if let Some(folder) = std::env::var_os(CHILD) {
        let mut desk = desk(Path::new(&folder), Some("map.qsmap"));
        desk.editor.replace(town(100));
        desk.save(desk.path().unwrap().into());
        assert!(desk.wait().unwrap().unwrap_err().contains("cannot save") && desk.has_changes());
        return desk.abandon_changes();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.qsmap"), HOUSE).unwrap();
    // Writes then fail after 2 KB.
    let mut child = this_test_in_a_child(
        "a_full_disk_is_reported_and_harms_neither_the_file_nor_the_work",
        folder.path(),
        "trap '' XFSZ; ulimit -f 4;",
    );
    let output = child.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    assert_eq!(std::fs::read(folder.path().join("map.qsmap")).unwrap(), HOUSE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn unsaved_work_is_offered_once_its_editor_is_gone_and_not_after_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = desk(folder.path(), Some("wood.qsmap"));
    plant(&mut first, 3.0);
    settle(&mut first);
    assert!(desk(folder.path(), None).orphans.is_empty());
    plant(&mut first, 9.0);
    let work = first.editor.document().clone();
    drop(first);

    // Left unanswered, and then recovered but not saved, it is offered again.
    assert_eq!(desk(folder.path(), None).orphans.len(), 1);
    for saves in [false, true] {
        let mut next = desk(folder.path(), None);
        assert_eq!(next.orphans.len(), 1);
        next.recover();
        assert_eq!(next.wait(), Some(Ok("Recovered wood.qsmap".into())));
        assert!(*next.editor.document() == work && next.has_changes() && !next.is_file_changed_elsewhere());
        if saves {
            next.save(next.path().unwrap().into());
        }
    }
    assert_eq!(folder.path().join("autosaves").read_dir().unwrap().count(), 0);
    assert!(Document::read(&folder.path().join("wood.qsmap"), &KIT.kinds).unwrap() == work);
}

#[test]
fn edits_during_a_save_stay_unsaved_and_a_failed_open_keeps_the_map_in_hand() {
    let folder = tempfile::tempdir().unwrap();
    let (mut desk, path) = (desk(folder.path(), None), folder.path().join("a.qsmap"));
    plant(&mut desk, 3.0);
    desk.save(path.clone());
    desk.editor.take_paint(Paint::Spawn);
    drag(&mut desk.editor, Tool::Brush, [1.0, 1.0], [1.0, 1.0]);
    assert_eq!((desk.wait(), desk.has_changes()), (Some(Ok("Saved a.qsmap".into())), true));
    assert!(desk.editor.undo() && !desk.has_changes() && desk.editor.redo());

    std::fs::File::create(&path).unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    assert!(desk.is_file_changed_elsewhere());
    desk.load(Origin::File(path));
    assert!(desk.wait().unwrap().unwrap_err().contains("a.qsmap: it is damaged"));
    assert_eq!((desk.editor.document().thing_count(), desk.has_changes()), (1, true));
}

#[test]
fn recovered_work_knows_that_its_file_was_saved_by_another_editor_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = desk(folder.path(), Some("wood.qsmap"));
    std::fs::write(folder.path().join("wood.qsmap"), HOUSE).unwrap();
    plant(&mut first, 3.0);
    drop(first);
    let mut next = desk(folder.path(), None);
    next.recover();
    assert!(next.wait().unwrap().is_ok() && next.is_file_changed_elsewhere());
}

#[test]
fn a_document_that_could_not_be_read_back_is_not_written() {
    let mut document = Document::blank(UVec2::splat(4)).unwrap();
    let mut kinds = KIT.kinds.clone();
    let twin = kinds.add(kinds[kinds.find("well").unwrap()].clone()).unwrap();
    document.add(quadscroll::map::file::Thing::new(twin, document.start));
    assert_eq!(document.encode(&kinds), Err(DocumentError::Namesake("well".into())));
    document.start = MapPos::new(f64::NAN, 0.0);
    assert_eq!(document.encode(&kinds), Err(DocumentError::Start));
}

#[test]
fn a_long_map_turns_whole_and_four_turns_bring_it_back() {
    let document = Origin::Generated { seed: 1, center: None, size: UVec2::new(70, 9) }.load(&KIT).unwrap();
    let (mut world, mut easel) =
        (World::new(document.into_map(KIT.art.clone(), KIT.kinds.clone())), Easel::new());
    let mut camera = quadscroll::Camera { zoom: 0.25, ..camera(world.map().start, 900, 600) };
    let views = [(); 5].map(|()| {
        let picture = easel.draw(&mut world, camera);
        camera.rotation = quadscroll::iso::Rotation::new(camera.rotation.quarter_turns() + 1);
        (picture, easel.renderer.count_visible(&world))
    });
    assert!(views.iter().all(|view| view.1 == views[0].1 && view.1 > 300));
    assert!(views[4] == views[0] && views[1..4].iter().all(|view| *view != views[0]));
}

#[test]
fn a_whole_map_has_room_for_what_is_high_at_its_top_corner() {
    let height = |level: u8, lift: f32| {
        let mut document = Document::blank(UVec2::splat(8)).unwrap();
        document
            .edit_tiles(Rect::sized(IVec2::ZERO, IVec2::splat(2)), |_, tile| tile.elevation.level = level);
        let well = quadscroll::map::file::Thing::new(KIT.kinds.find("well").unwrap(), MapPos::new(3.0, 3.0));
        document.add(well.lifted(lift));
        let map = document.into_map(KIT.art.clone(), KIT.kinds.clone());
        let gpu = quadscroll::Gpu::headless(Some(quadscroll::wgpu::Backend::Noop)).unwrap();
        quadscroll::render::WholeMap::new(&gpu, map, 1.0, Default::default()).unwrap().size().y
    };
    // A z is 32 px, and a level half of that.
    assert_eq!(height(0, 30.0) - height(0, 20.0), 320);
    assert_eq!(height(30, 0.0) - height(25, 0.0), 80);
}

#[test]
fn a_copy_of_the_generated_world_reports_its_progress_as_it_goes() {
    let reported = std::sync::Mutex::new(Vec::new());
    let origin = Origin::Generated { seed: 1, center: None, size: UVec2::new(257, 129) };
    origin.load_reporting(&KIT, &|percent| reported.lock().unwrap().push(percent)).unwrap();
    let mut reported = reported.into_inner().unwrap();
    reported.sort_unstable();
    // It lies over 5 by 3 regions.
    assert_eq!(reported, Vec::from_iter((1..=15).map(|made: u32| (100 * made / 15) as u8)));

    // The editor's window reads it from the desk, until the map has been taken in hand.
    let folder = tempfile::tempdir().unwrap();
    let mut desk = desk(folder.path(), None);
    desk.load(origin);
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while desk.loading_progress() != Some(100) {
        assert!(std::time::Instant::now() < deadline);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(desk.wait().unwrap().is_ok() && desk.loading_progress().is_none());
}

#[test]
fn a_map_finds_art_whose_accents_were_stored_apart_when_it_was_saved() {
    let named = |name: &str| {
        let mut kinds = KIT.kinds.clone();
        let well = kinds[kinds.find("well").unwrap()].clone();
        let kind = kinds.add(quadscroll::map::Kind { name: name.into(), ..well }).unwrap();
        (kinds, kind)
    };
    let (kinds, kind) = named("cafe\u{301}");
    let mut document = Document::blank(UVec2::splat(4)).unwrap();
    document.add(quadscroll::map::file::Thing::new(kind, document.start));
    assert!(Document::decode(&document.encode(&kinds).unwrap(), &named("caf\u{e9}").0).unwrap() == document);
}
