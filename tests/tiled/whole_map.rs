//! Pictures that are larger than the GPU takes, and the command that writes them.

use quadscroll::{Gpu, render};

use crate::support::*;

#[test]
fn a_sheet_a_tile_and_a_picture_may_all_exceed_the_texture_limit() {
    let (folder, image) = (Folder::new(), noise(1500, 1100, 1));
    let map = folder.import(&isometric(1, &(folder.tileset(1, &image, "", "") + &layer("", &[1])))).unwrap();
    let limits = wgpu::Limits { max_texture_dimension_2d: 1024, ..GPU.adapter.limits() };
    let gpu = Gpu::with_limits(Gpu::headless(None).unwrap().adapter, limits).unwrap();
    assert_same(&render::whole_map(&gpu, map, 1.0, Default::default()).unwrap(), &image, "1024 px limit");
}

#[cfg(feature = "app")]
#[test]
fn the_command_writes_every_band_from_any_folder_on_any_number_of_threads() {
    let (folder, image) = (Folder::new(), noise(40, 1300, 1));
    folder.write("map.tmx", isometric(1, &(folder.tileset(1, &image, "", "") + &layer("", &[1]))));
    let output = folder.path("elsewhere/out.png");
    for threads in ["1", "2"] {
        let status = std::process::Command::new(env!("CARGO_BIN_EXE_quadscroll"))
            .current_dir(output.parent().unwrap())
            .args(["render", "--whole-map", "../map.tmx", "-o", "out.png", "--threads", threads])
            .status();
        assert!(status.unwrap().success());
        assert_same(&image::open(&output).unwrap().into_rgba8(), &image, threads);
        std::fs::remove_file(&output).unwrap();
    }
}
