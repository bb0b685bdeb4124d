//! The saved game: settings, and a journal for each world, in one file in the platform's usual folder.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::play::{Journal, Preferences};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    /// In the display's points for each pixel of the art, so that it holds on any display.
    pub zoom: f64,
    pub rotation: i32,
    pub preferences: Preferences,
    pub key_names: super::KeyNames,
    /// By `Setting::key`.
    pub worlds: BTreeMap<String, Journal>,
}

#[derive(Clone)]
pub struct SaveFile(PathBuf);

impl Default for Saved {
    fn default() -> Self {
        let (preferences, key_names, worlds) = Default::default();
        Self { version: VERSION, zoom: 1.0, rotation: 0, preferences, key_names, worlds }
    }
}

impl Saved {
    /// Replaces a world's journal, keeping any discoveries that another window has made there.
    pub fn record(&mut self, key: String, mut journal: Journal) {
        let mut earlier = self.worlds.remove(&key).unwrap_or_default().discoveries;
        earlier
            .retain(|found| !journal.discoveries.iter().any(|own| own.place.abs_diff_eq(found.place, 0.01)));
        journal.discoveries.splice(..0, earlier);
        self.worlds.insert(key, journal);
    }
}

impl SaveFile {
    pub fn usual() -> Self {
        Self(crate::files::data_folder().join("saved.json"))
    }

    /// What was saved, or else a new game. A file that cannot be understood is set aside, and the
    /// error says where.
    pub fn read(&self) -> Result<Saved, String> {
        let bytes = match std::fs::read(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Saved::default()),
            read => read.map_err(|error| format!("Cannot read {}: {error}.", self.0.display()))?,
        };
        let cause = match serde_json::from_slice::<Saved>(
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes),
        ) {
            Ok(saved) if saved.version == VERSION => return Ok(saved),
            Ok(saved) => format!("its format is version {}", saved.version),
            Err(error) => error.to_string(),
        };
        let aside = unused_path(&self.0.with_file_name("saved-damaged"), "json");
        crate::files::rename(&self.0, &aside)
            .map_err(|error| format!("Cannot set aside {}: {error}.", self.0.display()))?;
        Err(format!(
            "The saved game could not be read ({cause}), and has been set aside as {}.",
            aside.display()
        ))
    }

    /// Changes what is on disk now, so that two windows do not lose each other's worlds. The file
    /// is replaced only when its successor is whole.
    pub fn update(&self, change: impl FnOnce(&mut Saved)) -> Result<(), String> {
        let read = self.read();
        // A damaged file has been set aside by now. One that is merely unreadable must not be replaced.
        let mut saved = if self.0.exists() { read.clone()? } else { read.clone().unwrap_or_default() };
        change(&mut saved);
        let write = || -> io::Result<()> {
            self.0.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            crate::files::replace(&self.0, &serde_json::to_vec_pretty(&saved)?)
        };
        write().map_err(|error| format!("Cannot save the game in {}: {error}.", self.0.display()))?;
        read.map(drop)
    }
}

/// `stem-1.extension`, or the first higher number that is free.
pub fn unused_path(stem: &Path, extension: &str) -> PathBuf {
    let numbered = |number: u32| PathBuf::from(format!("{}-{number}.{extension}", stem.display()));
    (1..)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .expect("there are fewer files than numbers")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_file_opens_whole_and_keeps_its_worlds_when_another_is_saved() {
        let folder = tempfile::tempdir().unwrap();
        let file = SaveFile(folder.path().join("saved.json"));
        std::fs::write(&file.0, include_str!("../../tests/fixtures/saved-v1.json")).unwrap();
        file.update(|saved| saved.record("seed 2".into(), Journal::default())).unwrap();
        let saved = file.read().unwrap();
        let journal = &saved.worlds["seed 1"];
        assert_eq!(
            (saved.zoom, saved.rotation, saved.preferences.map_axes, saved.worlds.len()),
            (0.5, 3, true, 2)
        );
        assert_eq!((journal.place, journal.hour), (Some((522_640.25, 525_100.5, 2.25).into()), Some(21.5)));
        assert_eq!(
            (journal.discoveries[0].what.as_str(), saved.key_names.of(crate::app::KeyCode::KeyW).as_str()),
            ("a tiny brass dragon", "Z")
        );
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole_with_a_message() {
        let folder = tempfile::tempdir().unwrap();
        let file = SaveFile(folder.path().join("saved.json"));
        let newer =
            include_str!("../../tests/fixtures/saved-v1.json").replace("\"version\": 1", "\"version\": 9");
        for (number, damaged) in (1..).zip(["", "{\"version\": 1, \"zo", &newer]) {
            std::fs::write(&file.0, damaged).unwrap();
            let aside = format!("saved-damaged-{number}.json");
            assert!(file.read().unwrap_err().contains(&aside));
            assert_eq!(std::fs::read_to_string(folder.path().join(aside)).unwrap(), damaged);
            assert_eq!(file.read(), Ok(Saved::default()));
        }
        std::fs::write(&file.0, "damaged during play").unwrap();
        assert!(file.update(|saved| saved.rotation = 2).is_err());
        assert_eq!(file.read().unwrap().rotation, 2);
    }
}
