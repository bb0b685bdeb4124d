//! The files that commands write: whole or untouched, and never over an input.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::command_line::{quadscroll, succeed};

const BENCH: &str = "bench --size 64x64 --frames 1 --warm-up 0";

/// A Tiled map under two names with its image, folders of art and shaders, and an earlier run.
fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let map = r#"{"orientation": "isometric", "tilewidth": 64, "tileheight": 32, "width": 1, "height": 1,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 64, "tileheight": 32, "tilecount": 1, "columns": 1}],
        "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]},
            {"type": "imagelayer", "image": "sketch.png", "visible": false}]}"#;
    for name in ["map.json", "misnamed.png"] {
        fs::write(path(name), map).unwrap();
    }
    fs::create_dir_all(path("art/old")).unwrap();
    for picture in ["tiles.png", "sketch.png", "art/own.png", "art/old/own.png", "art/photo.jpg"] {
        image::RgbImage::from_pixel(64, 32, image::Rgb([255; 3])).save(path(picture)).unwrap();
    }
    succeed(folder.path(), "shaders export fx");
    succeed(folder.path(), &format!("{BENCH} map.json --backend noop --json old.json"));
    folder
}

fn assert_refused(folder: &Path, arguments: &str, output: &str) {
    let before = fs::read(folder.join(output)).unwrap();
    let ran = quadscroll(folder, &format!("{arguments} {output}")).output().unwrap();
    let message = String::from_utf8_lossy(&ran.stderr);
    assert!(message.contains("write to another file"), "{arguments} {output}: {message}");
    assert_eq!((ran.status.code(), fs::read(folder.join(output)).unwrap()), (Some(2), before));
}

#[test]
fn no_output_replaces_a_file_that_is_read_or_a_map() {
    let folder = project();
    for (arguments, kept) in [
        ("render misnamed.png -o", "misnamed.png"),
        ("render map.json -o", "tiles.png"),
        ("render map.json --whole-map -o", "sketch.png"),
        ("render map.json --whole-map -o", "art/../tiles.png"),
        ("render map.json --art art -o", "art/own.png"),
        ("render map.json --art art -o", "art/photo.jpg"),
        ("render map.json --art art --whole-map -o", "art/old/own.png"),
        (&format!("{BENCH} map.json --screenshot"), "tiles.png"),
        (&format!("{BENCH} copy --json"), "map.json"),
        (&format!("{BENCH} --compare old.json --csv"), "old.json"),
    ] {
        assert_refused(folder.path(), arguments, kept);
    }
    // A file that merely lies among the inputs is not one.
    succeed(folder.path(), &format!("{BENCH} map.json --backend noop --shaders . --json old.json"));
}

#[test]
fn no_output_takes_the_name_by_which_a_map_means_a_file_in_another_case() {
    let folder = project();
    fs::rename(folder.path().join("tiles.png"), folder.path().join("Tiles.PNG")).unwrap();
    let ran = quadscroll(folder.path(), "render map.json -o tiles.png").output().unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("write to another file"));
    assert_eq!(ran.status.code(), Some(2));
}

#[test]
fn no_output_replaces_an_input_through_a_hard_link() {
    let folder = project();
    for (number, (arguments, input)) in [
        ("render map.json -o", "tiles.png"),
        ("render map.json --art art -o", "art/own.png"),
        ("render map.json --shaders fx -o", "fx/post/crt.wgsl"),
        (&format!("{BENCH} --compare old.json --html"), "old.json"),
    ]
    .into_iter()
    .enumerate()
    {
        let link = format!("link-{number}");
        fs::hard_link(folder.path().join(input), folder.path().join(&link)).unwrap();
        assert_refused(folder.path(), arguments, &link);
    }
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn no_output_replaces_an_input_or_another_output_through_a_symbolic_link() {
        let folder = project();
        let link = |target: &str, name: &str| symlink(target, folder.path().join(name)).unwrap();
        image::RgbaImage::new(4, 4).save(folder.path().join("library.png")).unwrap();
        link("../library.png", "art/borrowed.png");
        link("fx/ground.wgsl", "shader.png");
        link("tiles.png", "tiles-again.png");
        assert_refused(folder.path(), "render map.json --art art -o", "library.png");
        assert_refused(folder.path(), "render map.json -o", "shader.png");
        assert_refused(folder.path(), "render map.json -o", "tiles-again.png");

        link("new.json", "new.csv");
        let twice = quadscroll(folder.path(), "bench copy --json new.json --csv new.csv").output().unwrap();
        assert!(String::from_utf8_lossy(&twice.stderr).contains("named twice"));
        assert!(!folder.path().join("new.json").exists());
    }

    #[test]
    fn every_output_follows_links_and_keeps_its_files_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["a.json", "a.png", "b.jpg"] {
            fs::write(path(name), "old").unwrap();
            fs::set_permissions(path(name), fs::Permissions::from_mode(0o600)).unwrap();
        }
        fs::create_dir(path("links")).unwrap();
        symlink("../a.json", path("links/a.json")).unwrap();
        symlink("../a.csv", path("links/dangling.csv")).unwrap();
        let outputs = "--json links/a.json --csv links/dangling.csv --screenshot a.png";
        succeed(folder.path(), &format!("{BENCH} copy {outputs}"));
        succeed(folder.path(), "render --size 8x8 -o b.jpg");
        for name in ["a.json", "a.png", "b.jpg"] {
            let metadata = path(name).metadata().unwrap();
            assert!(metadata.len() > 20 && metadata.permissions().mode() & 0o777 == 0o600, "{name}");
        }
        assert!(path("a.csv").is_file() && path("links/dangling.csv").is_symlink());

        // Maps, shaders and the saved game are written in the same way.
        symlink("../a.qsmap", path("links/a.qsmap")).unwrap();
        quadscroll::replace_file(&path("links/a.qsmap"), b"new").unwrap();
        assert_eq!(fs::read(path("a.qsmap")).unwrap(), b"new");
    }

    #[test]
    fn a_full_disk_leaves_each_output_as_it_was_and_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("old.png"), "old").unwrap();
        symlink("old.png", path("link.png")).unwrap();
        symlink("nothing.png", path("dangling.png")).unwrap();
        for arguments in
            ["render -o link.png", "render -o dangling.png", "bench place --frames 1 --export new"]
        {
            // Writes then fail after 2 KB.
            let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments} --size 200x200");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_quadscroll")]).current_dir(folder.path());
            // The driver's own files would be cut short too.
            let ran = shell.env("MESA_SHADER_CACHE_DISABLE", "true").output().unwrap();
            let message = String::from_utf8_lossy(&ran.stderr);
            assert!(ran.status.code() == Some(1) && message.contains("too large"), "{arguments}: {message}");
            assert_eq!(fs::read(path("old.png")).unwrap(), b"old");
            assert_eq!(folder.path().read_dir().unwrap().count(), 3, "{arguments}");
        }
    }

    #[test]
    fn standard_output_is_written_through_and_a_log_keeps_what_it_had() {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("{BENCH} copy --backend noop --json /dev/stdout");
        assert!(succeed(folder.path(), &arguments).contains("\"scenes\""));
        let log = folder.path().join("log");
        fs::write(&log, "earlier\n").unwrap();
        let appending = fs::File::options().append(true).open(&log).unwrap();
        assert!(quadscroll(folder.path(), &arguments).stdout(appending).status().unwrap().success());
        let text = fs::read_to_string(log).unwrap();
        assert!(text.starts_with("earlier") && text.contains("\"scenes\""), "{text}");
    }
}
