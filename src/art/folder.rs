//! A folder of the user's own art: which looks it describes, and what in it is not used.
//!
//! Manifests' entries are joined to the sheets of the same names. Where those repaint a built-in look, or
//! only add to one, they lie over that look's entry and sheets.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::ArtError;
use super::listing::Listing;
use super::manifest::{self, Entry, LookSource, MANIFEST};
use super::picture::{Picture, Sheets};

/// A folder of art that has been searched and whose manifests have been read. No picture has been decoded.
pub struct ArtFolder {
    pub(super) looks: BTreeMap<String, LookSource>,
    pub(super) materials: BTreeMap<&'static str, Picture>,
    files: Vec<PathBuf>,
    unused: Vec<Unused>,
}

/// A file in a folder of art, or a part of a manifest, that has no effect.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unused {
    /// The file.
    pub path: PathBuf,
    /// The entry or key, if it is only that which is not used.
    pub part: Option<String>,
    /// What it seems meant as, if it is used as something else.
    pub role: Option<String>,
    /// Why.
    pub reason: String,
}

type BuiltIn = BTreeMap<String, LookSource>;

/// An entry, and the manifest that it was written in.
struct Given {
    entry: Entry,
    manifest: PathBuf,
}

impl ArtFolder {
    /// Searches a folder and its subfolders.
    pub fn open(path: &Path) -> Result<Self, ArtError> {
        let mut listing = Listing::of(path)?;
        let mut given = read_manifests(&mut listing)?;
        let mut built_in = manifest::built_in()?;
        match_names(&mut given, &mut listing, &built_in);
        skip_unreadable(path, &given, &mut listing);
        for name in listing.sheets.keys() {
            let bare = || Given { entry: Entry::default(), manifest: path.join(MANIFEST) };
            given.entry(name.clone()).or_insert_with(bare);
        }

        listing.unused.extend(near_misses(&listing, &built_in));
        let mut looks = BTreeMap::new();
        for (name, Given { entry, manifest }) in given {
            let sheets = listing.sheets.remove(&name).unwrap_or_default();
            let own = LookSource { entry, manifest, sheets };
            let source = match built_in.remove(&name) {
                Some(base) if inherits(&own.sheets, &base.sheets) => own.clone().over(base),
                _ => own.clone(),
            };
            listing.unused.extend(unused_parts(&name, &own, &source.entry));
            looks.insert(name, source);
        }
        let Listing { materials, files, mut unused, .. } = listing;
        unused.sort();
        Ok(Self { looks, materials, files, unused })
    }

    /// Every picture and manifest in it, used or not.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whatever in it has no effect, apart from hidden files.
    pub fn unused(&self) -> &[Unused] {
        &self.unused
    }
}

impl Unused {
    pub(super) fn file(path: &Path, reason: String) -> Self {
        Self { path: path.to_owned(), part: None, role: None, reason }
    }

    fn part(manifest: &Path, part: String, reason: String) -> Self {
        Self { path: manifest.to_owned(), part: Some(part), role: None, reason }
    }
}

impl fmt::Display for Unused {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(part) = &self.part {
            write!(out, "{part} in ")?;
        }
        write!(out, "{} is not used", self.path.display())?;
        if let Some(role) = &self.role {
            write!(out, " as {role}")?;
        }
        write!(out, ": {}", self.reason)
    }
}

/// The entries of all the manifests. Each describes only sheets in or below its own folder.
fn read_manifests(listing: &mut Listing) -> Result<BTreeMap<String, Given>, ArtError> {
    let mut given = BTreeMap::<String, Given>::new();
    for manifest in &listing.manifests {
        let bytes = std::fs::read(manifest).map_err(|cause| ArtError::file(manifest, cause))?;
        let folder = manifest.parent().unwrap_or(manifest);
        for (name, entry) in manifest::parse(manifest, &bytes)? {
            let sheet = listing.find_sheets(&name).and_then(|found| listing.sheets[found].color.as_ref());
            let reason = if let Some(first) = given.get(&name) {
                format!("{} has an entry of the same name", first.manifest.display())
            } else if let Some(sheet) = sheet.filter(|sheet| !sheet.path.starts_with(folder)) {
                format!("its sheet, {}, is outside that folder", sheet.path.display())
            } else {
                given.insert(name, Given { entry, manifest: manifest.clone() });
                continue;
            };
            listing.unused.push(Unused::part(manifest, format!("`{name}`"), reason));
        }
    }
    Ok(given)
}

/// Gives an entry and the sheets whose name differs from its only in case one name: the entry's, unless
/// the sheets repaint a built-in look.
fn match_names(given: &mut BTreeMap<String, Given>, listing: &mut Listing, built_in: &BuiltIn) {
    let names = given.iter().filter(|(_, given)| !given.entry.has_parts()).map(|(name, _)| name.clone());
    for name in Vec::from_iter(names) {
        let Some(found) = listing.find_sheets(&name).filter(|found| !given.contains_key(*found)) else {
            continue;
        };
        let found = found.to_owned();
        if built_in.contains_key(&found) {
            rename(given, &name, found);
        } else {
            rename(&mut listing.sheets, &found, name);
        }
    }
}

fn rename<T>(map: &mut BTreeMap<String, T>, from: &str, to: String) {
    if let Some(value) = map.remove(from) {
        map.insert(to, value);
    }
}

/// Leaves out the pictures in subfolders that cannot be loaded and that no entry asks for, such as
/// photographs and thumbnails. Any other bad picture is a fault.
fn skip_unreadable(folder: &Path, given: &BTreeMap<String, Given>, listing: &mut Listing) {
    listing.sheets.retain(|name, sheets| {
        let is_stray =
            |picture: &&Picture| picture.path.parent() != Some(folder) && !given.contains_key(name);
        let Some(picture) = sheets.color.as_ref().filter(is_stray) else { return true };
        let Err(reason) = picture.check_header() else { return true };
        listing.unused.push(Unused::file(&picture.path, reason));
        false
    });
}

/// Sheets that would repaint a built-in look but for their letter case. Stored maps know them by their own names.
fn near_misses(listing: &Listing, built_in: &BuiltIn) -> Vec<Unused> {
    let near_miss = |(name, sheets): (&String, &Sheets)| {
        let meant = name.to_lowercase();
        let base = built_in.get(&meant).filter(|_| meant != *name)?;
        let picture = sheets.color.as_ref().filter(|_| inherits(sheets, &base.sheets))?;
        let reason =
            format!("its name differs in case, so it is a new look; call it `{meant}` to repaint that");
        Some(Unused { role: Some(format!("the built-in `{meant}`")), ..Unused::file(&picture.path, reason) })
    };
    listing.sheets.iter().filter_map(near_miss).collect()
}

/// Whether the user's sheets leave a built-in look's layout true: by being its size, or by having no colours.
fn inherits(own: &Sheets, built_in: &Sheets) -> bool {
    match (&own.color, &built_in.color) {
        (None, _) => true,
        (Some(own), Some(built_in)) => own.size() == built_in.size(),
        (Some(_), None) => false,
    }
}

/// The keys and files that the user gave for a look, and that its whole entry leaves with nothing to do.
fn unused_parts(name: &str, own: &LookSource, whole: &Entry) -> Vec<Unused> {
    let mut unused = Vec::new();
    for (key, reason) in own.entry.idle_keys(whole) {
        unused.push(Unused::part(&own.manifest, format!("`{key}` of `{name}`"), reason.into()));
    }
    let Sheets { color, normal, glow, shadow } = &own.sheets;
    if whole.has_parts() {
        for picture in [color, normal, glow, shadow].into_iter().flatten() {
            unused.push(Unused::file(&picture.path, format!("`{name}` has `parts` in place of a sheet")));
        }
    } else if let Some(shadow) = shadow.as_ref().filter(|_| !whole.has_shadow()) {
        unused.push(Unused::file(&shadow.path, format!("`{name}` has no `shadow` in {MANIFEST}")));
    }
    unused
}
