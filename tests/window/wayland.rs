//! The real binary under a Wayland compositor, which gives its whole screen to the newest window.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn compositor() -> (Running, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "--backend=headless-backend.so --shell=kiosk-shell.so --no-config --socket=wayland --width=400 --height=300";
    let mut weston = Command::new("weston");
    weston.args(arguments.split(' ')).env("XDG_RUNTIME_DIR", folder.path()).stderr(Stdio::null());
    let weston = Running(weston.spawn().expect("weston is installed, as scripts/test sees to"));
    wait_until("a compositor", || folder.path().join("wayland").exists());
    (weston, folder)
}

fn quadscroll(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadscroll"));
    command.args(arguments.split(' ')).env_remove("DISPLAY").env("WAYLAND_DISPLAY", folder.join("wayland"));
    command.env("HOME", folder).env("XDG_DATA_HOME", folder).env("XDG_RUNTIME_DIR", folder);
    command
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    crate::desktop::wait_for(what, || holds().then_some(()));
}

#[test]
fn the_benchmark_runs_at_the_size_that_the_compositor_gives() {
    let (_weston, folder) = compositor();
    let output = quadscroll(folder.path(), "bench copy --window --size 320x200 --frames 3").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("400x300"));
}

#[test]
fn a_hidden_window_stops_its_clock_and_still_looks_after_its_files() {
    let (_weston, folder) = compositor();
    let file = folder.path().join("quadscroll/saved.json");
    let next_save = || {
        _ = std::fs::remove_file(&file);
        wait_until("a saved game", || file.exists());
        std::fs::read_to_string(&file).unwrap()
    };
    let _hidden = Running(quadscroll(folder.path(), "play").spawn().unwrap());
    next_save();
    let _in_front = Running(quadscroll(folder.path(), "edit").spawn().unwrap());
    wait_until("two saves at the same hour", || next_save() == next_save());
}
