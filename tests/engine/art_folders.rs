//! Whatever is in a folder of art is used or named, and a manifest's keys lie over those inherited.

use std::fs;
use std::io::Write;
use std::path::Path;

use glam::IVec2;
use image::RgbImage;
use quadscroll::art::{ArtFolder, Catalog, Footprint, Look, Stance};
use tempfile::TempDir;

use crate::art::load;
use crate::support::*;

/// A folder with a grey picture of each name and width, 256 px high.
fn folder_of(pictures: &[(&str, u32)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for &(name, width) in pictures {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        RgbImage::from_pixel(width, 256, [128; 3].into()).save(path).unwrap();
    }
    folder
}

fn unused(folder: &Path) -> Vec<String> {
    let art = ArtFolder::open(folder).unwrap();
    let root = format!("{}/", folder.display()).replace('\\', "/");
    art.unused().iter().map(|unused| unused.to_string().replace('\\', "/").replace(&root, "")).collect()
}

fn look<'a>(art: &'a Catalog, name: &str) -> &'a Look {
    &art[art.find(name).unwrap_or_else(|| panic!("there is no {name}"))]
}

fn frame_width(art: &Catalog, name: &str) -> i32 {
    look(art, name).sprites[0].rect().size().x
}

#[test]
fn subfolders_other_formats_and_other_cases_are_all_loaded() {
    let pictures = [("trees/tall/big.png", 10), ("photo.JPEG", 11), ("old.bmp", 12), ("Post.png", 40)];
    let folder = folder_of(&[&pictures[..], &[("pack/flag.png", 60), ("real.jpg", 13)]].concat());
    let path = |name: &str| folder.path().join(name);
    fs::rename(path("real.jpg"), path("misnamed.png")).unwrap();
    fs::write(path("Art.toml"), "[post]\nidle = 2").unwrap();
    fs::write(path("pack/art.toml"), "[flag]\nidle = 4").unwrap();
    let art = load(folder.path()).unwrap();
    let widths = ["big", "photo", "old", "misnamed", "post", "flag"].map(|name| frame_width(&art, name));
    assert_eq!((widths, unused(folder.path())), ([10, 11, 12, 13, 20, 15], vec![]));
}

#[test]
fn the_ground_is_taken_from_a_folder_of_that_name_in_any_case() {
    let folder = folder_of(&[("Ground/Meadow.jpg", 256)]);
    assert!(load(folder.path()).unwrap().newcomers().is_empty() && unused(folder.path()).is_empty());
    let narrow = folder_of(&[("Ground/Meadow.jpg", 100)]);
    assert!(load(narrow.path()).unwrap_err().contains("Meadow.jpg: it is 100x256 px, and should be 256x256"));
}

#[test]
fn whatever_is_not_used_is_named_with_the_reason() {
    let pictures = [
        "post.png",
        "post.jpg",
        "post.shadow.png",
        "old/post.png",
        "old/post.glow.png",
        "ghost.normal.png",
        "gate.png",
        "ground/lava.png",
        ".hidden/draft.png",
    ];
    let folder = folder_of(&pictures.map(|name| (name, 8)));
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let parts = "parts = [{ entry = \"post\", at = [0, 1] }]";
    write("art.toml", &format!("[post]\nstride = 2\nlow = \"well\"\n[gate]\nfacings = 4\n{parts}"));
    write("old/art.toml", "[post]\nidle = 2");
    write("art.toml.txt", "");
    write(".DS_Store", "");
    let expected = [
        "`facings` of `gate` in art.toml is not used: an entry with `parts` has no sheet",
        "`low` of `post` in art.toml is not used: only an entry with `role = \"wall\"`",
        "`stride` of `post` in art.toml is not used: the entry has no `walk` frames",
        "art.toml.txt is not used: it is neither art.toml nor a picture",
        "gate.png is not used: `gate` has `parts`",
        "ghost.normal.png is not used: there is no sheet called `ghost`",
        "ground/lava.png is not used: the ground's textures are meadow, forest",
        "`post` in old/art.toml is not used: art.toml has an entry of the same name",
        "old/post.glow.png is not used: it is not beside its sheet, post.png",
        "old/post.png is not used: post.png has the same name",
        "post.jpg is not used: post.png has the same name",
        "post.shadow.png is not used: `post` has no `shadow`",
    ];
    let unused = unused(folder.path());
    assert_eq!(unused.len(), expected.len(), "{unused:#?}");
    for (line, start) in unused.iter().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
    assert_eq!(frame_width(&load(folder.path()).unwrap(), "post"), 8);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_or_round_in_a_loop_is_named() {
    let folder = folder_of(&[]);
    for (target, name) in [("gone.png", "broken.png"), (".", "loop"), ("someone", ".#art.toml")] {
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    }
    let unused = unused(folder.path());
    assert!(unused.len() == 2 && unused[0].starts_with("broken.png") && unused[1].starts_with("loop"));
}

#[test]
fn the_built_in_art_has_nothing_unused_when_it_is_given_as_a_folder() {
    assert_eq!(unused(Path::new("assets/art")), [""; 0]);
}

#[test]
fn given_keys_lie_over_the_inherited_entry_with_or_without_a_repainted_sheet() {
    let manifest = "[player]\nstride = 1.5\n[well]\nsize = [1, 2]\n[cloud_1]\nflat = true";
    for is_repainted in [true, false] {
        let folder = folder_of(&[]);
        fs::write(folder.path().join("art.toml"), manifest).unwrap();
        if is_repainted {
            fs::copy("assets/art/player.png", folder.path().join("player.png")).unwrap();
        }
        let art = load(folder.path()).unwrap();
        let [own, built_in] = [&art, &GENERATED.art].map(|art| look(art, "player"));
        assert_eq!(own.frames, quadscroll::art::Frames { stride: 1.5, ..built_in.frames });
        assert_eq!((own.sprites[95].rect(), &own.lights), (built_in.sprites[95].rect(), &built_in.lights));

        // A key replaces the inherited one that it contradicts, and no other.
        let [own, built_in] = [&art, &GENERATED.art].map(|art| look(art, "well"));
        assert_eq!(own.footprint, Footprint::Box((1.0, 2.0).into()));
        assert_eq!((own.height, own.shadows[3].rect()), (built_in.height, built_in.shadows[3].rect()));
        assert_eq!(look(&art, "cloud_1").stance, Stance::Flat);
    }
}

#[test]
fn a_repainted_sheet_that_is_cut_another_way_does_not_inherit_the_old_cell() {
    let folder = folder_of(&[]);
    let (width, height) = image::image_dimensions("assets/art/well.png").unwrap();
    block(width, height, [255; 4]).save(folder.path().join("well.png")).unwrap();
    fs::write(folder.path().join("art.toml"), "[well]\nfacings = 1").unwrap();
    let art = load(folder.path()).unwrap();
    assert_eq!(look(&art, "well").sprites[0].rect().size(), IVec2::new(width as i32, height as i32));
    assert_eq!(look(&art, "well").footprint, look(&GENERATED.art, "well").footprint);
}

#[test]
fn a_name_is_the_same_whether_its_accent_is_composed_or_not() {
    let [composed, apart] = ["caf\u{e9}", "cafe\u{301}"];
    for (on_disk, written) in [(apart, composed), (composed, apart)] {
        let folder = folder_of(&[(&format!("{on_disk}.png"), 20)]);
        let manifest =
            format!("['{written}']\nidle = 2\n[row]\nparts = [{{ entry = '{on_disk}', at = [0, 0] }}]");
        fs::write(folder.path().join("art.toml"), manifest).unwrap();
        let art = load(folder.path()).unwrap();
        assert_eq!((frame_width(&art, composed), art.newcomers().len()), (10, 1));
    }
}

#[test]
fn a_sheet_of_over_half_a_gigabyte_loads_and_one_past_the_limit_is_refused_by_its_size() {
    let folder = folder_of(&[]);
    let save_clear_sheet = |width: u32, height: u32| {
        let file = fs::File::create(folder.path().join("vast.png")).unwrap();
        let mut encoder = png::Encoder::new(std::io::BufWriter::new(file), width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        let mut png = encoder.write_header().unwrap();
        let mut rows = png.stream_writer().unwrap();
        let row = vec![0; 4 * width as usize];
        (0..height).for_each(|_| rows.write_all(&row).unwrap());
        rows.finish().unwrap();
    };
    save_clear_sheet(12_000, 12_000);
    fs::write(folder.path().join("art.toml"), "[vast]\nfacings = 8\nidle = 8").unwrap();
    assert_eq!(look(&load(folder.path()).unwrap(), "vast").sprites.len(), 64);
    save_clear_sheet(16_385, 8);
    assert!(load(folder.path()).unwrap_err().contains("it is 16385x8 px, and the limit is 16384 a side"));
}

#[test]
fn a_repaint_in_another_case_is_joined_to_its_entry_or_named() {
    let player = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/art/player.png");
    let folder = folder_of(&[]);
    let path = |name: &str| folder.path().join(name);
    fs::copy(player, path("player.png")).unwrap();
    fs::write(path("art.toml"), "[Player]\nstride = 1.5").unwrap();
    let art = load(folder.path()).unwrap();
    assert!(art.find("Player").is_none() && frame_width(&art, "player") < 100);
    assert_eq!(unused(folder.path()), [""; 0]);

    fs::remove_file(path("art.toml")).unwrap();
    fs::rename(path("player.png"), path("Player.png")).unwrap();
    assert!(unused(folder.path())[0].starts_with("Player.png is not used as the built-in `player`"));
}

#[test]
fn a_bad_picture_in_a_subfolder_is_named_unless_an_entry_asks_for_it() {
    let folder = folder_of(&[("good.png", 10), ("photos/wide.png", 17_000)]);
    fs::write(folder.path().join("photos/thumb.jpg"), "no picture").unwrap();
    assert_eq!(load(folder.path()).unwrap().newcomers().len(), 1);
    let notes = unused(folder.path());
    assert!(notes[0].starts_with("photos/thumb.jpg is not used: it cannot be read"), "{notes:?}");
    assert!(notes[1].starts_with("photos/wide.png is not used: it is 17000x256 px"), "{notes:?}");
    fs::write(folder.path().join("art.toml"), "[thumb]").unwrap();
    assert!(load(folder.path()).unwrap_err().contains("thumb.jpg: it cannot be read"));
}
