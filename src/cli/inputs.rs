//! The one list of the files that a command's inputs name, which none of its outputs may replace.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Flags, WrongCall};
use crate::art::ArtFolder;
use crate::files::{self, ends_in};

pub struct Inputs {
    files: Vec<PathBuf>,
}

impl Inputs {
    /// Starts with the files of `--art` and `--shaders`, and names whatever in the art is not used.
    pub fn of(flags: &Flags) -> Result<Self> {
        let mut inputs = Self { files: Vec::new() };
        if let Some(folder) = &flags.art {
            let art = ArtFolder::open(folder)?;
            art.unused().iter().for_each(|unused| eprintln!("note: {unused}"));
            inputs.extend(art.files().iter().cloned());
        }
        if let Some(folder) = &flags.shaders {
            // The passes, and the effects in their subfolder.
            let paths = files::walk(folder, 2).flatten().map(|entry| entry.into_path());
            inputs.extend(paths.filter(|path| ends_in(path, "wgsl")));
        }
        Ok(inputs)
    }

    /// Adds the files that loading has named.
    pub fn extend(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.files.extend(files);
    }

    /// Refuses an output that is one of the inputs or another output, by whatever name or link.
    pub fn check<'a>(&self, outputs: impl IntoIterator<Item = &'a Path>) -> Result<(), WrongCall> {
        let mut destinations = Vec::new();
        for output in outputs {
            if let Some(input) = self.find(output) {
                let alias = if input == output { String::new() } else { format!(", as {}", input.display()) };
                return Err(WrongCall(format!(
                    "{} is among this command's inputs{alias}; write to another file",
                    output.display()
                )));
            }
            // Writing says what is wrong with a path that leads nowhere.
            let Ok(destination) = files::destination(output) else { continue };
            if destinations.contains(&destination) && !files::is_stream(output) {
                return Err(WrongCall(format!(
                    "{} is named twice; give each output a file of its own",
                    output.display()
                )));
            }
            destinations.push(destination);
        }
        Ok(())
    }

    /// The input that is the very same file as `output`, or that would be once `output` is written.
    fn find(&self, output: &Path) -> Option<&Path> {
        let mut inputs = self.files.iter().map(PathBuf::as_path);
        if !output.exists() {
            // A map may name a file in another letter case, and would take a new file of just that name for it.
            let wanted = files::destination(output).ok()?;
            return inputs.find(|input| files::destination(input).is_ok_and(|own| own == wanted));
        }
        let id = |path: &Path| file_id::get_file_id(path).ok();
        let wanted = id(output).filter(|_| output.is_file())?;
        inputs.find(|input| id(input) == Some(wanted))
    }
}
