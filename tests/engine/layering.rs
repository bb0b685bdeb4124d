//! Modules depend one way, as `docs/architecture.md` lists them.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

fn sources(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_module_names_only_those_above_it_and_the_libraries_of_its_level() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = Regex::new(r"(?m)^\| `(\w+)` \|").unwrap();
    let modules: Vec<_> = rows.captures_iter(&manual).map(|row| row[1].to_owned()).collect();
    let level = |name: &str| modules.iter().position(|module| module == name);
    let first_to_use =
        [("wgpu", "render"), ("egui", "ui"), ("egui_wgpu", "app"), ("egui_winit", "app"), ("winit", "app")];
    let paths = Regex::new(r"\b(crate::(\w+|\{)|(\w+)::)").unwrap();

    let files = sources(&root.join("src"));
    assert!(files.len() > 100);
    for file in files.iter().filter(|file| file.parent() != Some(&root.join("src"))) {
        let module = file.strip_prefix(root.join("src")).unwrap().iter().next().unwrap().to_str().unwrap();
        let own_level = level(module).or((module == "files").then_some(0));
        let own_level = own_level.unwrap_or_else(|| panic!("the manual does not list `{module}`"));
        let text = std::fs::read_to_string(file).unwrap();
        for path in text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| paths.captures_iter(line))
        {
            let needed = match (path.get(2).map(|name| name.as_str()), path.get(3)) {
                (Some("files" | "headroom"), _) => 0,
                (Some(name), _) => level(name).unwrap_or(usize::MAX),
                (None, library) => {
                    let first =
                        first_to_use.iter().find(|row| Some(row.0) == library.map(|name| name.as_str()));
                    first.and_then(|row| level(row.1)).unwrap_or(0)
                }
            };
            assert!(needed <= own_level, "{} names {}", file.display(), &path[0]);
        }
    }
}
