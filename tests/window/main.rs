//! The explorer under Xvfb, driven by real key presses.

#![cfg(target_os = "linux")]

mod desktop;
mod editor;
mod endurance;
mod scale;
mod wayland;

use std::time::Duration;

use desktop::Desktop;
use glam::IVec2;
use image::RgbaImage;
use quadscroll::iso::Rotation;
use quadscroll::view::Viewport;
use quadscroll::{Camera, MapPos};

const RIGHT: IVec2 = IVec2::new(1, -1);
const DOWN: IVec2 = IVec2::ONE;

/// The share of the screen that looks quite different.
fn change(before: &RgbaImage, after: &RgbaImage) -> f32 {
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| a[1].abs_diff(b[1]) > 16;
    before.pixels().zip(after.pixels()).filter(differs).count() as f32 / (640.0 * 480.0)
}

#[test]
fn the_player_walks_the_camera_follows_and_the_window_zooms_and_resizes() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.wait_until("a picture", |desktop| change(&RgbaImage::new(800, 600), &desktop.screenshot()) > 0.9);
    let at_the_start = desktop.screenshot();
    desktop.walk("s", DOWN, 3);
    desktop.walk("Right", RIGHT, 3);
    assert!(change(&at_the_start, &desktop.screenshot()) > 0.5);
    desktop.walk("a", -RIGHT, 3);
    desktop.walk("Up", -DOWN, 2);

    let before = desktop.screenshot();
    desktop.xdotool("click --repeat 4 5");
    desktop.wait_until("a zoom", |desktop| change(&before, &desktop.screenshot()) > 0.6);

    desktop.xdotool("windowsize WINDOW 1 1");
    desktop.wait_until("a tiny window", |desktop| desktop.screenshot()[(300, 300)].0 == [0, 0, 0, 255]);
    desktop.xdotool("windowsize WINDOW 800 600");
    desktop.wait_until("a full window", |desktop| desktop.screenshot()[(795, 595)].0 != [0, 0, 0, 255]);
}

#[test]
fn on_a_french_keyboard_the_keys_keep_their_places_and_take_their_names() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.use_layout("fr");
    desktop.walk("z", -DOWN, 2);
    desktop.walk("q", -RIGHT, 2);
    desktop.wait_until("their names", |desktop| {
        [r#""KeyW": "Z""#, r#""KeyA": "Q""#].iter().all(|name| desktop.saved().contains(name))
    });
}

#[test]
fn losing_focus_releases_the_keys() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    let start = desktop.player();
    desktop.xdotool("keydown s");
    desktop.wait_until("a step", |desktop| desktop.player() != start);
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("mousemove 790 590 windowfocus {root} keyup s"));
    std::thread::sleep(Duration::from_secs(1));
    let stopped = desktop.player();
    std::thread::sleep(Duration::from_secs(2));
    // The crowd may still jostle the player a little.
    assert!((desktop.player() - stopped).dot(DOWN) <= 3);
}

/// Presses a key, and waits for `share` of the picture to change.
fn press(desktop: &Desktop, key: &str, share: f32) {
    let before = desktop.screenshot();
    desktop.xdotool(&format!("key {key}"));
    desktop.wait_until(key, |desktop| change(&before, &desktop.screenshot()) > share);
}

/// The two-storey house nearest to the start of the default world: tiles in its room and at the top of its stairs.
const ROOM: IVec2 = IVec2::new(525_601, 523_194);
const LANDING: IVec2 = IVec2::new(525_599, 523_195);

#[test]
fn the_player_walks_into_a_house_and_upstairs_by_clicks_with_the_view_turning_at_each_step() {
    let mut desktop = Desktop::new();
    // The camera stays put, so that a tile's pixel is known. The scale must not disturb the picking.
    desktop.scale = "1.75".into();
    desktop.launch(&["--center", "525600,523193"]);
    desktop.xdotool("key h");
    let camera = Camera { zoom: 1.75, ..Camera::new(MapPos::new(525_600.5, 523_193.5), (640, 480).into()) };
    for (step, tile, storey, keys) in [("room", ROOM, 0, "Home"), ("upstairs", LANDING, 1, "Next Prior")] {
        let pixel = Viewport::new(camera, Default::default())
            .screen_from_map(MapPos::center_of(tile), 2.25 * f32::from(storey))
            .0;
        desktop.xdotool(&format!("key {keys} mousemove {} {}", pixel.x, pixel.y));
        desktop.wait_until(step, |desktop| {
            // One click on a closed house leads to its door, the next through it, and the next to the tile.
            desktop.xdotool("sleep 0.4 click 1 sleep 0.4");
            (desktop.player(), desktop.storey()) == (tile, storey)
        });
        desktop.xdotool("key Home mousemove 790 590");
        for rotation in Rotation::ALL {
            desktop.keep_picture(&format!("house-{step}-{}", rotation.quarter_turns()));
            press(&desktop, "e", 0.5);
        }
    }
}

#[test]
fn the_map_travels_and_the_place_and_settings_outlast_a_crash() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    let start = desktop.player();
    press(&desktop, "F1", 0.4);
    desktop.keep_picture("help");
    press(&desktop, "m", 0.6);
    desktop.keep_picture("world-map");
    desktop.xdotool("mousemove 520 240 sleep 0.5 click 1");
    desktop.wait_until("a journey", |desktop| (desktop.player() - start).dot(RIGHT) > 300);
    desktop.xdotool("key t key F12");
    desktop.wait_until("a save", |desktop| desktop.saved().contains("\"map_axes\": true"));
    desktop.wait_until("a screenshot", |desktop| {
        image::image_dimensions(desktop.folder.path().join("quadscroll-1.png")).is_ok()
    });

    let arrived = desktop.player();
    desktop.quit();
    desktop.launch(&[]);
    assert!((desktop.player() - arrived).length_squared() <= 8);
}

#[test]
fn a_paused_window_stands_still_uses_no_processor_and_shows_art_as_it_is_saved() {
    let mut desktop = Desktop::new();
    let art = desktop.folder.path().join("art");
    std::fs::create_dir(&art).unwrap();
    desktop.launch(&["--art", "art"]);
    desktop.xdotool("key p");
    desktop.wait_until("rest", |desktop| {
        let before = desktop.cpu_time();
        std::thread::sleep(Duration::from_secs(1));
        desktop.cpu_time() - before <= 2
    });

    let shows = |color: [u8; 4]| {
        move |desktop: &Desktop| desktop.screenshot().pixels().filter(|pixel| pixel.0 == color).count() > 3000
    };
    for color in [[255, 0, 255, 255], [0, 255, 255, 255]] {
        // By renaming, as many editors save.
        RgbaImage::from_pixel(60, 160, color.into()).save(art.join(".draft.png")).unwrap();
        std::fs::rename(art.join(".draft.png"), art.join("statue.png")).unwrap();
        desktop.wait_until("the new art", shows(color));
    }
    std::fs::write(art.join("art.toml"), "[statue]\norigin = oops").unwrap();
    desktop
        .wait_until("the error", |desktop| desktop.screenshot().pixels().any(|pixel| pixel.0 == ERROR_RED));
    desktop.keep_picture("art-error");
    assert!(shows([0, 255, 255, 255])(&desktop));
}

/// How many pixels of the window have a colour.
fn count(desktop: &Desktop, is_it: impl Fn([u8; 4]) -> bool) -> usize {
    desktop.screenshot().pixels().filter(|pixel| is_it(pixel.0)).count()
}

const ERROR_RED: [u8; 4] = [255, 128, 128, 255];

#[test]
fn a_shader_is_edited_broken_mended_and_flipped_live() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().join("own");
    quadscroll::render::Shaders::export(&folder).unwrap();
    let file = folder.join("ground.wgsl");
    let original = std::fs::read_to_string(&file).unwrap();
    let tinted =
        |color: &str| original.replace("TINT = vec3f(1.0, 1.0, 1.0)", &format!("TINT = vec3f({color})"));
    let ground_is = |channel: usize| {
        move |desktop: &Desktop| {
            count(desktop, |pixel| {
                pixel[channel] > 60 && pixel[..3].iter().filter(|&&other| other == 0).count() == 2
            }) > 40_000
        }
    };
    let has_error = |desktop: &Desktop| count(desktop, |pixel| pixel == ERROR_RED) > 0;
    desktop.launch(&["--shaders", "own"]);
    desktop.xdotool("key F2");

    std::fs::write(&file, tinted("1.0, 0.0, 0.0")).unwrap();
    desktop.wait_until("a save in place", ground_is(0));
    std::fs::write(folder.join("draft"), tinted("0.0, 1.0 0.0")).unwrap();
    std::fs::rename(folder.join("draft"), &file).unwrap();
    desktop
        .wait_until("the error, over the old picture", |desktop| has_error(desktop) && ground_is(0)(desktop));
    desktop.keep_picture("shader-error");
    std::fs::write(folder.join("draft"), tinted("0.0, 1.0, 0.0")).unwrap();
    std::fs::rename(folder.join("draft"), &file).unwrap();
    desktop.wait_until("a save by rename", |desktop| !has_error(desktop) && ground_is(1)(desktop));
    std::fs::write(&file, "").unwrap();
    desktop.wait_until("an empty file", has_error);
    std::fs::write(&file, tinted("0.0, 0.0, 1.0")).unwrap();
    desktop.wait_until("its mending", ground_is(2));

    for channel in [1, 2] {
        desktop.xdotool("key F3");
        desktop.wait_until("a flip", ground_is(channel));
    }
    desktop.keep_picture("shader-panel");
}

#[test]
fn the_shader_panel_goes_on_timing_frames_in_a_pause() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.xdotool("key p");
    desktop.still_picture();
    desktop.xdotool("key F2 sleep 2");
    // Nothing else in a paused window changes.
    for _ in 0..8 {
        let before = desktop.screenshot();
        desktop.wait_until("other times", |desktop| desktop.screenshot() != before);
    }
    desktop.keep_picture("shader-times");
    desktop.xdotool("key F2");
    desktop.still_picture();
}

#[test]
fn a_tiled_map_reloads_on_save_keeping_the_camera_and_recovers_when_a_missing_image_appears() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().to_owned();
    let paint = |name: &str, color: [u8; 4]| {
        RgbaImage::from_pixel(64, 32, color.into()).save(folder.join(name)).unwrap()
    };
    let save_map = |image: &str| {
        let tileset = format!(
            r#"<tileset firstgid="1" name="a" tilewidth="64" tileheight="32"><image source="{image}"/></tileset>"#
        );
        let layer = format!(
            r#"<layer name="ground" width="6" height="6"><data encoding="csv">{}</data></layer>"#,
            ["1"; 36].join(",")
        );
        let map = format!(
            r#"<map orientation="isometric" width="6" height="6" tilewidth="64" tileheight="32">{tileset}{layer}</map>"#
        );
        std::fs::write(folder.join("draft"), map).unwrap();
        std::fs::rename(folder.join("draft"), folder.join("map.tmx")).unwrap();
    };
    let [magenta, cyan] = [[255, 0, 255, 255], [0, 255, 255, 255]];
    // Left of the minimap, which shows the same colour but comes in its own time.
    let corner_of = |desktop: &Desktop, color| {
        desktop.screenshot().enumerate_pixels().position(|(x, _, pixel)| x < 480 && pixel.0 == color)
    };
    paint("first.png", magenta);
    save_map("first.png");
    desktop.launch(&["map.tmx", "--center", "1,2", "--zoom", "2"]);
    desktop.wait_until("the map", |desktop| corner_of(desktop, magenta).is_some());
    let corner = corner_of(&desktop, magenta);

    save_map("second.png");
    desktop.wait_until("the error", |desktop| count(desktop, |pixel| pixel == ERROR_RED) > 0);
    paint("second.png", cyan);
    desktop.wait_until("the new map, in the same place", |desktop| corner_of(desktop, cyan) == corner);
}

#[test]
fn the_benchmark_runs_in_a_window() {
    let printed = Desktop::new()
        .run("bench crowd copy --window --present-mode fifo --size 320x200 --objects 77 --frames 3");
    let rows: Vec<Vec<_>> =
        printed.lines().skip(2).map(|row| row.split_whitespace().take(4).collect()).collect();
    assert_eq!(rows, [["crowd", "77", "77", "2"], ["copy", "0", "0", "1"]]);
}
