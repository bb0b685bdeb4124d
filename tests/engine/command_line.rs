//! The binary, as scripts call it.

use std::path::Path;
use std::process::{Command, Output};

use image::RgbaImage;

use crate::support::differing;

pub fn quadscroll(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadscroll"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn succeed(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = quadscroll(folder, arguments).output().unwrap();
    assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

pub fn render(arguments: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    succeed(folder.path(), &format!("render -o out.png {arguments}"));
    image::open(folder.path().join("out.png")).unwrap().into_rgba8()
}

#[test]
fn ten_seconds_of_play_give_one_picture_whatever_the_repair_budget() {
    let [never, once, always] = [0, 1, 100_000]
        .map(|relink| render(&format!("--ticks 600 --zoom 0.5 --size 960x540 --relink {relink}")));
    assert_eq!((differing(&never, &always, 0), differing(&once, &always, 0)), (0, 0));
    assert!(differing(&always, &render("--zoom 0.5 --size 960x540"), 0) > 20_000);
}

#[test]
fn a_wrong_call_exits_with_2_any_other_failure_with_1_and_each_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, cause) in [
        ("render -o a.png --zoom 0", 2, "--zoom"),
        ("render -o a.png --zoom NaN", 2, "--zoom"),
        ("render -o a.png --size 0x10", 2, "--size"),
        ("render -o a.png --center 1e30,0", 2, "--center"),
        ("render -o a.png --rotation -1", 2, "--rotation"),
        ("render -o a.png --threads 0", 2, "--threads"),
        ("render -o a.png --backend noop", 2, "--backend"),
        ("render -o a.png --whole-map", 2, "MAP"),
        ("bench --objects 99999999", 2, "--objects"),
        ("bench crowd --hour 3", 2, "--hour changes only place"),
        ("bench tour --creatures 5", 2, "--creatures"),
        ("bench scroll --ticks 5", 2, "--ticks"),
        ("bench tour --zoom 1/16", 2, "--zoom changes only"),
        ("bench tour copy --rotation 1", 2, "--rotation changes only"),
        ("bench tour --turn-every 9", 2, "--turn-every changes only"),
        ("bench copy --post crt", 2, "--post changes only"),
        ("bench copy --shaders .", 2, "--shaders changes only"),
        ("bench copy --repaint", 2, "--repaint changes only"),
        ("bench scroll --relink 3", 2, "--relink changes only"),
        ("bench scroll --only-quads", 2, "--only-quads changes only"),
        ("bench place --export new --repeats 2", 2, "--repeats"),
        ("bench place --center -3,5", 2, "off the map"),
        ("edit --generated --center -3,5", 2, "off the map"),
        ("bench place --objects 5", 2, "--objects"),
        ("bench place --sweep", 2, "no count"),
        ("bench place missing.tmx", 2, "missing.tmx"),
        ("bench crowd --export new", 2, "only place"),
        ("bench place --export .", 2, "new folder"),
        ("bench place --export new --json a.json", 2, "--json"),
        ("bench place --export new --perspective", 2, "--perspective"),
        ("bench crowd --density 0.25", 2, "--density"),
        ("edit --creatures 5", 2, "--creatures"),
        ("render -o a.png --post sepia", 2, "tilt_shift"),
        ("render -o a.gif", 2, ".png"),
        ("bench nothing", 2, "crowd"),
        ("bench --density 0", 2, "0.01 to 8"),
        ("bench tour --sweep", 2, "no count"),
        ("bench --compare missing.json", 1, "missing.json"),
        ("bench --adapter abacus", 1, "choose from"),
        ("bench copy --json a --csv ./a", 2, "named twice"),
        ("bench copy --json house.qsmap", 2, "house.qsmap"),
        ("render -o village.TMX", 2, "village.TMX"),
        ("bench copy --art .", 2, "--art changes only place"),
        ("rendr", 2, "render"),
        ("bench crowd --vision 8", 2, "swarm, clump"),
        ("edit village.tmx", 2, ".qsmap"),
        ("edit nowhere/new.qsmap", 1, "nowhere"),
        ("render -o a.png missing.qsmap", 1, "missing.qsmap"),
        ("bench --window", 1, "no display"),
        ("render -o nowhere/a.png", 1, "nowhere/a.png"),
        ("render -o a.png missing.tmx", 1, "missing.tmx"),
        ("render -o a.png --size 32768x1", 1, "32768x1"),
    ] {
        let output = quadscroll(folder.path(), arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_center_off_the_map_is_refused_with_the_maps_extent() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/fixtures/house-v1.qsmap", folder.path().join("house.qsmap")).unwrap();
    let map = r#"<map orientation="isometric" tilewidth="64" tileheight="32" width="8" height="5"/>"#;
    std::fs::write(folder.path().join("a.tmx"), map).unwrap();
    succeed(folder.path(), "render a.tmx --size 8x8 -o a.png --center 7.5,4");
    for (arguments, extent) in [
        ("render a.tmx -o b.png --center 8,4", "from 0,0 to 7,4"),
        ("bench a.tmx --center 3,-1", "from 0,0 to 7,4"),
        ("render house.qsmap -o b.png --center 500,500", "its middle is 32,32"),
    ] {
        let output = quadscroll(folder.path(), arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(extent), "{arguments}: {message}");
    }
}

#[test]
fn what_art_or_a_scene_leaves_unused_is_named_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    std::fs::write(folder.path().join("art/tree.psd"), "layers").unwrap();
    for (arguments, note) in [
        ("render -o a.png --art art", "tree.psd is not used: it is neither art.toml nor a picture"),
        ("bench crowd copy --backend noop --frames 1 --zoom 2", "--zoom does not change copy"),
    ] {
        let output = quadscroll(folder.path(), &format!("{arguments} --size 8x8")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.contains(note), "{arguments}: {message}");
    }
}

#[test]
fn every_numeric_flag_refuses_negative_nan_and_huge_values_by_name_and_zero_unless_it_means_something() {
    let (folder, mut tried) = (tempfile::tempdir().unwrap(), 0);
    let numeric = regex_lite::Regex::new(r"(--[\w-]+) <(N|Z|R|H|WxH|X,Y|MS|PERCENT|TILES|D)>").unwrap();
    let zero_is_good = [
        "--seed",
        "--center",
        "--rotation",
        "--hour",
        "--storey",
        "--creatures",
        "--relink",
        "--ticks",
        "--warm-up",
        "--tolerance",
    ];
    for command in ["render", "bench", "edit"] {
        for flag in numeric.captures_iter(&succeed(folder.path(), &format!("{command} --help"))) {
            for number in ["0", "-1", "NaN", "inf", "1e30", "99999999999999999999"] {
                if number == "0" && zero_is_good.contains(&&flag[1])
                    || number == "-1" && &flag[1] == "--center"
                {
                    continue;
                }
                let value = match &flag[2] {
                    "WxH" => format!("{number}x{number}"),
                    "X,Y" => format!("{number},{number}"),
                    _ => number.into(),
                };
                let output =
                    quadscroll(folder.path(), &format!("{command} {} {value}", &flag[1])).output().unwrap();
                let message = String::from_utf8_lossy(&output.stderr);
                let is_named = message
                    .lines()
                    .next()
                    .is_some_and(|line| line.contains("invalid value") && line.contains(&flag[1]));
                assert!(
                    output.status.code() == Some(2) && is_named,
                    "{command} {} {value}: {message}",
                    &flag[1]
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "{tried}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_driver_it_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let mut no_driver = quadscroll(folder.path(), "render -o a.png --backend vulkan");
    no_driver.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
    for (mut command, advice) in
        [(quadscroll(folder.path(), ""), "quadscroll render"), (no_driver, "mesa-vulkan-drivers")]
    {
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(advice) && message.lines().count() == 1,
            "{message}"
        );
    }
}

#[test]
fn shaders_export_keeps_edits_and_check_needs_no_gpu_to_fail_as_render_does() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["export", "export", "check"] {
        succeed(folder.path(), &format!("shaders {command} own"));
    }
    crate::shaders::edit(folder.path(), "own/ground.wgsl", "fn land(", "fn dry_land(");
    let failure = |arguments: &str, drivers: Option<&str>| {
        let output = quadscroll(folder.path(), arguments)
            .envs(drivers.map(|file| ("VK_ICD_FILENAMES", file)))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(failure("shaders export own", None).contains("ground.wgsl: it has been edited"));
    let checked = failure("shaders check own", Some("none.json"));
    assert!(checked.contains("ground.wgsl:1:1: the entry point `land` is missing"), "{checked}");
    assert_eq!(failure("render -o a.png --shaders own", None), checked);
}
