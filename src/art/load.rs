//! Builds a catalogue from the embedded art, with a user's own laid over it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::UVec2;
use rayon::prelude::*;

use super::folder::Folder;
use super::manifest::{Entry, MANIFEST};
use super::{ArtError, Catalog, Look, LookId, Part, family};

/// The ground's textures: those that a terrain sample weighs, in its order, and then the face of a cliff.
pub const MATERIALS: [&str; 12] =
    ["meadow", "forest", "marsh", "sand", "snow", "rock", "dirt", "cobble", "field", "ice", "bed", "cliff"];

/// The side of each of the ground's textures.
pub const MATERIAL_PX: u32 = 256;

impl Catalog {
    /// The art that is embedded in the library.
    pub fn built_in() -> Result<Self, ArtError> {
        Self::built_in_where(|_| true)
    }

    /// The embedded looks whose names pass `wanted`, with those that they are made of.
    pub fn built_in_where(wanted: impl Fn(&str) -> bool) -> Result<Self, ArtError> {
        Self::load(None, wanted)
    }

    /// The embedded looks whose names pass `wanted`, and all of those in `own_folder`, which
    /// replace any of the same name.
    pub fn load(own_folder: Option<&Path>, wanted: impl Fn(&str) -> bool) -> Result<Self, ArtError> {
        let own_folder = own_folder.map(Folder::open).transpose()?;
        let mut entries = read_entries(&Folder::BuiltIn)?;
        let built_in_families: BTreeSet<_> = entries.keys().map(|name| family(name).to_owned()).collect();
        let mut unwanted: BTreeMap<_, _> = entries.extract_if(.., |name, _| !wanted(name)).collect();
        if let Some(folder) = &own_folder {
            entries.extend(read_entries(folder)?);
            if let Some(unknown) = folder.materials().find(|name| !MATERIALS.contains(name)) {
                return Err(folder.fault(
                    &format!("ground/{unknown}.png"),
                    format!("the ground's textures are {}", MATERIALS.join(", ")),
                ));
            }
        }
        // A whole brings its parts, and those their low forms.
        for _ in 0..2 {
            let named = entries
                .values()
                .flat_map(|(entry, _)| entry.parts.iter().map(|part| &part.entry).chain(&entry.low));
            for (name, entry) in Vec::from_iter(named.filter_map(|name| unwanted.remove_entry(name))) {
                entries.entry(name).or_insert(entry);
            }
        }
        let mut entries: Vec<_> = entries.into_iter().collect();
        // Looks are added before those that name them.
        entries.sort_by_key(|(_, (entry, _))| (!entry.parts.is_empty(), entry.low.is_some()));

        let looks: Vec<Look> = entries
            .par_iter()
            .map(|(name, (entry, folder))| entry.load(name, folder))
            .collect::<Result<_, _>>()?;
        let mut catalog = Self::default();
        for (mut look, (name, (entry, folder))) in looks.into_iter().zip(&entries) {
            let find = |other: &str, is_low: bool| {
                let is_simple =
                    |&id: &LookId| catalog[id].parts.is_empty() && !(is_low && catalog[id].low.is_some());
                catalog.find(other).filter(is_simple).ok_or_else(|| {
                    let lacks = if is_low { "no parts and no low form" } else { "no parts" };
                    folder.fault(
                        MANIFEST,
                        format!("`{name}` names `{other}`, which must be an entry with {lacks}"),
                    )
                })
            };
            look.low = entry.low.as_deref().map(|low| find(low, true)).transpose()?;
            for part in &entry.parts {
                look.parts.push(Part { look: find(&part.entry, false)?, at: part.at.extend(part.z) });
            }
            catalog.add(look).map_err(|cause| folder.fault(MANIFEST, cause))?;
        }

        let pieces: Vec<_> = catalog
            .looks()
            .flat_map(|(_, look)| look.parts.iter().map(|part| part.look).chain(look.low))
            .collect();
        let is_new = |(id, look): &(LookId, &Look)| {
            !built_in_families.contains(family(&look.name)) && !pieces.contains(id)
        };
        catalog.newcomers = catalog.looks().filter(is_new).map(|(id, _)| id).collect();

        let material = |name| {
            let (file, size) = (format!("ground/{name}.png"), Some(UVec2::splat(MATERIAL_PX)));
            let own = own_folder.as_ref().map_or(Ok(None), |folder| folder.image(&file, size))?;
            own.map_or_else(|| Folder::BuiltIn.needed_image(&file, size), Ok)
        };
        catalog.materials = MATERIALS.par_iter().map(material).collect::<Result<_, _>>()?;
        Ok(catalog)
    }
}

/// The manifest's entries, and one for each sheet that it does not mention.
fn read_entries(folder: &Folder) -> Result<BTreeMap<String, (Entry, &Folder)>, ArtError> {
    let bytes = folder.read(MANIFEST)?.unwrap_or_default();
    let mut entries: BTreeMap<String, Entry> =
        toml::from_slice(&bytes).map_err(|cause| folder.fault(MANIFEST, cause))?;
    let mut built_in =
        if folder.sheets().next().is_some() { read_entries(&Folder::BuiltIn)? } else { BTreeMap::new() };
    for name in folder.sheets() {
        let inherited = built_in.remove(name).filter(|_| folder.repaints(name)).map(|(entry, _)| entry);
        entries.entry(name.to_owned()).or_insert(inherited.unwrap_or_default());
    }
    Ok(entries.into_iter().map(|(name, entry)| (name, (entry, folder))).collect())
}
