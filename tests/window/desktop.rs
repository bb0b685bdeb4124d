//! The real binary in a real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glam::IVec2;
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

pub struct Desktop {
    pub folder: TempDir,
    /// The display's pixels for each logical one.
    pub scale: String,
    display: String,
    server: Child,
    game: Option<Child>,
    window: String,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed, as scripts/test sees to");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            folder,
            scale: "1".into(),
            display: format!(":{number}"),
            server,
            game: None,
            window: String::new(),
        }
    }

    /// Starts the explorer in a 640x480 window, and waits for its first frame.
    pub fn launch(&mut self, arguments: &[&str]) {
        let mut game = self.command(env!("CARGO_BIN_EXE_quadscroll"));
        self.game = Some(game.args(arguments).args(["--size", "640x480"]).spawn().unwrap());
        self.window = self.wait_for("a first frame", |desktop| {
            Some(desktop.xdotool("search --name quadscroll.*:")).filter(|id| !id.is_empty())
        });
        self.xdotool(&format!("windowfocus {} mousemove 500 400", self.window));
    }

    /// Runs the program to its end, and gives what it printed.
    pub fn run(&self, arguments: &str) -> String {
        let output =
            self.command(env!("CARGO_BIN_EXE_quadscroll")).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output =
            self.command("xdotool").args(arguments.replace("WINDOW", &self.window).split(' ')).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    /// As a window manager would.
    pub fn mark_minimised(&self, is_minimised: bool) {
        let state = if is_minimised { "_NET_WM_STATE_HIDDEN" } else { "_NET_WM_STATE_FOCUSED" };
        let arguments = ["-id", &self.window, "-f", "_NET_WM_STATE", "32a", "-set", "_NET_WM_STATE", state];
        assert!(self.command("xprop").args(arguments).status().expect("xprop is installed").success());
    }

    pub fn use_layout(&self, layout: &str) {
        // The first press replaces the server's keyboard with xdotool's.
        self.xdotool("key Shift_L");
        assert!(self.command("setxkbmap").arg(layout).status().expect("it comes with Xvfb").success());
    }

    pub fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    pub fn is_running(&mut self) -> bool {
        self.game.as_mut().unwrap().try_wait().unwrap().is_none()
    }

    pub fn resident_mb(&self) -> u64 {
        let pages =
            std::fs::read_to_string(format!("/proc/{}/statm", self.game.as_ref().unwrap().id())).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() / 256
    }

    /// The screen, once it has stopped changing.
    pub fn still_picture(&self) -> RgbaImage {
        self.wait_for("a still picture", |desktop| {
            let (picture, busy) = (desktop.screenshot(), desktop.cpu_time());
            std::thread::sleep(Duration::from_millis(700));
            (picture == desktop.screenshot() && desktop.cpu_time() <= busy + 1).then_some(picture)
        })
    }

    /// The player's tile, from the window's title.
    pub fn player(&self) -> IVec2 {
        let title = self.title();
        let mut numbers = title.split([':', ',', ' ']).filter_map(|word| word.parse().ok());
        IVec2::new(numbers.next().expect("the window is open"), numbers.next().unwrap())
    }

    /// The storey that the player is on, from the window's title.
    pub fn storey(&self) -> u8 {
        self.title().split_once("storey ").map_or(0, |(_, storey)| storey.parse().unwrap())
    }

    /// Kills the game, as a crash would.
    pub fn quit(&mut self) {
        if let Some(mut game) = self.game.take() {
            let _ = game.kill().and_then(|()| game.wait());
        }
    }

    /// The processor time that the game has used, in hundredths of a second.
    pub fn cpu_time(&self) -> u64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.game.as_ref().unwrap().id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
    }

    /// The saved game's text; empty until there is one.
    pub fn saved(&self) -> String {
        std::fs::read_to_string(self.folder.path().join(".local/share/quadscroll/saved.json"))
            .unwrap_or_default()
    }

    /// Keeps a screenshot in Cargo's folder for tests' files, to be looked at.
    pub fn keep_picture(&self, name: &str) {
        self.screenshot().save(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    }

    /// Holds a key until the player is `tiles` farther along `way`.
    pub fn walk(&self, key: &str, way: IVec2, tiles: i32) {
        let start = self.player();
        self.xdotool(&format!("keydown {key}"));
        self.wait_until(&format!("a walk with {key}"), |desktop| {
            (desktop.player() - start).dot(way) >= tiles
        });
        self.xdotool(&format!("keyup {key}"));
    }

    /// The whole screen, from the XWD file that Xvfb keeps up to date.
    pub fn screenshot(&self) -> RgbaImage {
        let bytes = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = bytes[bytes.len() - 800 * 600 * 4..].as_chunks::<4>();
        RgbaImage::from_fn(800, 600, |x, y| {
            let [blue, green, red, _] = pixels[(y * 800 + x) as usize];
            Rgba([red, green, blue, 255])
        })
    }

    pub fn wait_until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        self.wait_for(what, |desktop| holds(desktop).then_some(()));
    }

    fn wait_for<T>(&self, what: &str, find: impl Fn(&Self) -> Option<T>) -> T {
        wait_for(what, || find(self))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        // Saved games and screenshots stay out of the tester's own folders.
        command.env("HOME", self.folder.path()).env_remove("XDG_DATA_HOME").env_remove("XDG_CONFIG_HOME");
        command.env_remove("CARGO_MANIFEST_DIR").env("WINIT_X11_SCALE_FACTOR", &self.scale);
        command
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.quit();
        // Asked politely, the server removes its socket.
        let _ =
            Command::new("kill").arg(self.server.id().to_string()).status().and_then(|_| self.server.wait());
    }
}

pub fn wait_for<T>(what: &str, find: impl Fn() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
