//! `quadscroll edit`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use glam::UVec2;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::flags::{check_center, size_up_to};
use super::{Flags, WrongCall};
use crate::app;
use crate::art::Catalog;
use crate::editor::{Desk, Hand, Kit, Origin};
use crate::iso::MapPos;
use crate::map::Bounds;
use crate::map::file::{self, Document};
use crate::map::generate::Generator;
use crate::play::WallMode;

#[derive(Args)]
pub struct Edit {
    /// A .qsmap file to open, or to make if there is none
    map: Option<PathBuf>,
    /// The size of a new map [default: 64x64]
    #[arg(long, value_name = "WxH", value_parser = size_up_to(Document::LONGEST_SIDE))]
    tiles: Option<UVec2>,
    /// Start a new map as a copy of the generated world of --seed, around --center
    #[arg(long)]
    generated: bool,
}

impl Edit {
    pub fn run(self, flags: &Flags) -> Result<()> {
        flags.check_fit_for_edit()?;
        let (origin, options) = (self.origin(flags)?, flags.window()?);
        if let Some(folder) =
            self.map.as_deref().and_then(|path| path.parent()).filter(|folder| !folder.as_os_str().is_empty())
        {
            ensure!(
                folder.is_dir(),
                "the folder {} does not exist; make it, or name another",
                folder.display()
            );
        }
        flags.load_shaders()?;
        if self.generated {
            check_center(flags.center, Generator::bounds())?;
        }
        app::edit(options, flags.art.clone(), flags.seed, || {
            let kit = Kit::new(Catalog::load(flags.art.as_deref(), |_| true)?)?;
            let document = load_with_progress(&origin, &kit)?;
            let center = flags.center.filter(|_| !self.generated);
            check_center(center, Bounds::of_tiles(document.bounds()))?;
            let mut desk = Desk::new(kit, document, self.map, crate::files::data_folder().join("autosaves"));
            let editor = &mut desk.editor;
            editor.rig.set_zoom(flags.zoom.unwrap_or(1.0));
            editor.rig.rotation = flags.rotation.unwrap_or_default();
            if let Some(tile) = center {
                editor.rig.target.position = MapPos(tile + 0.5);
            }
            editor.hour = flags.hour.unwrap_or(editor.hour);
            editor.hand.storey = flags.storey.unwrap_or(0).min(Hand::TOP_STOREY);
            editor.lowers_walls = flags.walls == Some(WallMode::Low);
            Ok(desk)
        })
    }

    fn origin(&self, flags: &Flags) -> Result<Origin, WrongCall> {
        let size = self.tiles.unwrap_or(UVec2::splat(64));
        match &self.map {
            Some(path) if !file::is_named_like_one(path) => Err(WrongCall(format!(
                "the editor's maps end in .qsmap, and {} does not; Tiled's maps are edited in Tiled",
                path.display()
            ))),
            Some(path) if path.exists() && (self.tiles.is_some() || self.generated) => {
                Err(WrongCall(format!(
                    "{} exists, and --tiles and --generated are for a new map; leave them out, or name another file",
                    path.display()
                )))
            }
            Some(path) if path.exists() => Ok(Origin::File(path.clone())),
            _ if self.generated => Ok(Origin::Generated {
                seed: flags.seed,
                center: flags.center.map(|tile| tile.as_ivec2()),
                size,
            }),
            _ => Ok(Origin::Blank(size)),
        }
    }
}

/// A large copy of the generated world takes a while, and the window opens only afterwards.
fn load_with_progress(origin: &Origin, kit: &Kit) -> Result<Document> {
    let bar = if let Origin::Generated { size, .. } = origin {
        eprintln!("Copying {}x{} tiles of the generated world...", size.x, size.y);
        // The bar shows only on a terminal.
        ProgressBar::new(100)
            .with_style(ProgressStyle::with_template("{wide_bar} {percent:>3}%")?)
            .with_finish(ProgressFinish::AndClear)
    } else {
        ProgressBar::hidden()
    };
    origin.load_reporting(kit, &|percent| bar.set_position(percent.into())).map_err(|cause| anyhow!(cause))
}
