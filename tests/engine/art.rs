//! The built-in art, and a user's own.

use std::collections::HashSet;
use std::path::Path;

use glam::IVec2;
use quadscroll::art::{Catalog, Edge, Footprint, Stance, family};
use quadscroll::iso::Rect;

use crate::support::*;

pub fn load(folder: &Path) -> Result<Catalog, String> {
    Catalog::load(Some(folder), |name| name == "well").map_err(|error| error.to_string())
}

#[test]
fn the_built_in_art_is_hard_edged_with_every_side_and_under_6_mb() {
    let (art, kinds) = (&GENERATED.art, &GENERATED.kinds);
    let (mut scenery, mut creatures) = (HashSet::new(), HashSet::new());
    for (_, kind) in
        kinds.iter().filter(|(_, kind)| kind.parts.is_empty() && art[kind.look].stance == Stance::Upright)
    {
        let (frames, size) = (art[kind.look].frames, art[kind.look].footprint.size());
        // One picture will do for what is the same from every side.
        let sides = if frames.facings == 1 && size.x == size.y { 1 } else { 4 };
        assert_eq!(
            (art.edge(kind.look), frames.facings, frames.walk > 0),
            (Edge::Hard, if kind.moves() { 8 } else { sides }, kind.moves()),
            "{}",
            kind.name
        );
        if kind.moves() { &mut creatures } else { &mut scenery }.insert(family(&kind.name));
    }
    assert!(scenery.len() >= 30 && creatures.len() > 8);
    let files = ["assets/art", "assets/art/ground"]
        .into_iter()
        .flat_map(|folder| Path::new(folder).read_dir().unwrap());
    assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 6_000_000);
}

#[test]
fn a_bare_png_stands_on_its_tile_and_replaces_a_look_of_the_same_name() {
    let folder = tempfile::tempdir().unwrap();
    block(64, 96, [255; 4])
        .save_with_format(folder.path().join("my statue.PNG"), image::ImageFormat::Png)
        .unwrap();
    block(8, 8, [255; 4]).save(folder.path().join("well.png")).unwrap();
    std::fs::write(folder.path().join("._well.png"), "a file manager's notes").unwrap();
    let art = load(folder.path()).unwrap();
    let [statue, well] = ["my statue", "well"].map(|name| art.find(name).unwrap());
    assert_eq!(art[statue].sprites[0].rect(), Rect { min: IVec2::new(-32, -80), max: IVec2::new(32, 16) });
    assert_eq!((art[well].sprites[0].rect().size(), art.newcomers()), (IVec2::splat(8), &[statue][..]));
}

#[test]
fn a_manifest_gives_frames_origins_footprints_and_parts_however_it_was_saved() {
    let manifest = "[post]\norigin = [4, 30]\nfacings = 4\nidle = 2\nsize = [1, 0.5]\n\n[gate]\nparts = [{ entry = \"post\", at = [0, 1], z = 2 }]\n";
    for text in [manifest.to_owned(), format!("\u{feff}{}", manifest.replace('\n', "\r\n"))] {
        let folder = tempfile::tempdir().unwrap();
        block(20, 128, [255; 4]).save(folder.path().join("post.png")).unwrap();
        std::fs::write(folder.path().join("art.toml"), text).unwrap();
        let art = load(folder.path()).unwrap();
        let [post, gate] = ["post", "gate"].map(|name| art.find(name).unwrap());
        assert_eq!((art[post].sprites.len(), art[post].footprint), (8, Footprint::Box((1.0, 0.5).into())));
        assert_eq!(art[post].sprites[7].rect(), Rect::sized(IVec2::new(-4, -30), IVec2::new(10, 32)));
        assert_eq!(
            (art[gate].parts[0].look, art[gate].parts[0].at, art.newcomers()),
            (post, (0.0, 1.0, 2.0).into(), &[gate][..])
        );
    }
}

#[test]
fn a_wrong_manifest_gets_a_message_with_the_file_and_the_cause() {
    for (manifest, cause) in [
        ("[post]\norigen = [1, 1]", "origen"),
        ("[post]\norigin = [1]", "line 2"),
        ("[post]\ncell = [7, 7]", "it is 20x20 px, and should be 7x7"),
        ("[post]\nidle = 3", "do not divide"),
        ("[post]\nfacings = 5", "1, 4 or 8 facings"),
        ("[post]\nidle = 0", "idle frame"),
        ("[post]\nradius = nan", "footprint"),
        ("[post]\nradius = 1\nsize = [1, 1]", "keep one"),
        ("[post]\nshadow = { cell = [2, 2], origin = [0, 0] }", "post.shadow.png"),
        ("[pots]", "pots.png"),
        ("[gate]\nparts = [{ entry = \"gate\", at = [0, 0] }]", "`gate` names `gate`"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        block(20, 20, [255; 4]).save(folder.path().join("post.png")).unwrap();
        std::fs::write(folder.path().join("art.toml"), manifest).unwrap();
        let message = load(folder.path()).err().unwrap();
        assert!(
            message.contains(cause) && message.contains(folder.path().to_str().unwrap()),
            "{manifest}: {message}"
        );
    }
}

#[test]
fn a_repainted_sheet_keeps_the_built_in_layout_and_shadow() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("assets/art/fountain.png", folder.path().join("fountain.png")).unwrap();
    let [own, built_in] = [&load(folder.path()).unwrap(), &GENERATED.art].map(|art| {
        let look = &art[art.find("fountain").unwrap()];
        (look.frames, look.footprint, look.sprites[5].rect(), look.shadows[0].rect())
    });
    assert_eq!(own, built_in);
}

#[test]
fn a_look_brings_the_built_in_ones_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let wall = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/art/stone_wall_1.png");
    std::fs::copy(wall, folder.path().join("stone_wall_1.png")).unwrap();
    let art = Catalog::load(Some(folder.path()), |name| name == "door_open_1").unwrap();
    let mut names: Vec<_> = art.looks().map(|(_, look)| look.name.as_str()).collect();
    names.sort();
    assert_eq!(names, ["door_leaf_1", "door_leaf_low", "door_open_1", "stone_low", "stone_wall_1"]);
}
