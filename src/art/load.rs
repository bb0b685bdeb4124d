//! Builds a catalogue from the embedded art, with a user's own laid over it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::UVec2;
use rayon::prelude::*;

use super::manifest;
use super::picture::Picture;
use super::{ArtError, ArtFolder, Catalog, Look, LookId, Part, family};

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
    /// replace any of the same name. [`ArtFolder::unused`] names whatever in that folder has no effect.
    pub fn load(own_folder: Option<&Path>, wanted: impl Fn(&str) -> bool) -> Result<Self, ArtError> {
        let mut sources = manifest::built_in()?;
        let built_in_families: BTreeSet<_> = sources.keys().map(|name| family(name).to_owned()).collect();
        let mut unwanted: BTreeMap<_, _> = sources.extract_if(.., |name, _| !wanted(name)).collect();
        let mut own_materials = BTreeMap::new();
        if let Some(folder) = own_folder.map(ArtFolder::open).transpose()? {
            sources.extend(folder.looks);
            own_materials = folder.materials;
        }
        // A whole brings its parts, and those their low forms.
        for _ in 0..2 {
            let entries = sources.values().map(|source| &source.entry);
            let named = entries
                .flat_map(|entry| entry.parts().iter().map(|part| part.entry.0.as_str()).chain(entry.low()));
            for (name, source) in Vec::from_iter(named.filter_map(|name| unwanted.remove_entry(name))) {
                sources.entry(name).or_insert(source);
            }
        }
        let mut sources: Vec<_> = sources.into_iter().collect();
        // Looks are added before those that name them.
        sources.sort_by_key(|(_, source)| (source.entry.has_parts(), source.entry.low().is_some()));

        let looks: Vec<Look> =
            sources.par_iter().map(|(name, source)| source.load(name)).collect::<Result<_, _>>()?;
        let mut catalog = Self::default();
        for (mut look, (name, source)) in looks.into_iter().zip(&sources) {
            let find = |other: &str, is_low: bool| {
                let is_simple =
                    |&id: &LookId| catalog[id].parts.is_empty() && !(is_low && catalog[id].low.is_some());
                catalog.find(other).filter(is_simple).ok_or_else(|| {
                    let lacks = if is_low { "no parts and no low form" } else { "no parts" };
                    source.fault(name, &format!("names `{other}`, which must be an entry with {lacks}"))
                })
            };
            look.low = source.entry.low().map(|low| find(low, true)).transpose()?;
            for part in source.entry.parts() {
                look.parts.push(Part { look: find(&part.entry.0, false)?, at: part.at.extend(part.z) });
            }
            catalog.add(look).map_err(|cause| ArtError::file(&source.manifest, cause))?;
        }

        let pieces: Vec<_> = catalog
            .looks()
            .flat_map(|(_, look)| look.parts.iter().map(|part| part.look).chain(look.low))
            .collect();
        let is_new = |(id, look): &(LookId, &Look)| {
            !built_in_families.contains(family(&look.name)) && !pieces.contains(id)
        };
        catalog.newcomers = catalog.looks().filter(is_new).map(|(id, _)| id).collect();

        let material = |name: &&str| {
            let own = own_materials.get(name).cloned();
            let picture = own.or_else(|| Picture::built_in(&format!("ground/{name}")));
            picture.expect("each material is embedded").decode(Some(UVec2::splat(MATERIAL_PX)))
        };
        catalog.materials = MATERIALS.par_iter().map(material).collect::<Result<_, _>>()?;
        Ok(catalog)
    }
}
