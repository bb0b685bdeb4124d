//! The explorer under Xvfb, driven by real key presses.

#![cfg(target_os = "linux")]

mod desktop;

use std::time::Duration;

use desktop::Desktop;
use glam::IVec2;
use image::RgbaImage;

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
