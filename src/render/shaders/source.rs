//! Files joined into one source, and the way from a place in that back to the author's own line.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use wgpu::naga::back::pipeline_constants::process_overrides;
use wgpu::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wgpu::naga::{self, Module, Span, TypeInner};

use super::{File, Shaders, Tunable, tunable};
use crate::render::pipeline::Flags;

/// The structs that Rust fills.
const SHARED_STRUCTS: [&str; 2] = ["Globals", "Sprite"];

/// A fault in a shader. It prints as `FILE:LINE:COLUMN: cause`, and then the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ShaderError {
    /// The author's file.
    pub path: PathBuf,
    /// The line and column, counted from 1, and the line's text; `None` for a fault of the whole file.
    pub place: Option<(usize, usize, String)>,
    /// What is wrong.
    pub cause: String,
}

/// One pass's source.
#[derive(Clone)]
pub(crate) struct ShaderSource {
    files: Vec<File>,
    /// Whether the last file is a post effect, which the one before it calls.
    has_effect: bool,
    /// As the author wrote it.
    written: String,
    /// As the GPU is given it: the same lines, with tunable constants read from a buffer.
    pub text: String,
}

impl ShaderError {
    pub(super) fn of_file(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), place: None, cause: cause.to_string() }
    }

    /// At a byte of a file.
    pub(super) fn at(file: &File, offset: usize, cause: String) -> Self {
        let before =
            &file.text[..file.text.floor_char_boundary(offset.min(file.text.len().saturating_sub(1)))];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let text = file.text[line_start..].lines().next().unwrap_or_default().to_owned();
        let place = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1, text);
        Self { path: file.path.clone(), place: Some(place), cause }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { path, cause, .. } = self;
        let Some((line, column, text)) = &self.place else {
            return write!(out, "{}: {cause}", path.display());
        };
        let indent: String =
            text.chars().take(column - 1).map(|letter| if letter == '\t' { letter } else { ' ' }).collect();
        write!(out, "{}:{line}:{column}: {cause}\n{line:>5} | {text}\n      | {indent}^", path.display())
    }
}

impl ShaderSource {
    pub(super) fn new(files: Vec<File>, has_effect: bool, tunables: &[Tunable]) -> Self {
        let written: String = files.iter().map(|file| file.text.as_str()).collect();
        Self { text: tunable::read_from_buffer(&written, tunables), written, files, has_effect }
    }

    /// The flags that any file names, apart from `common.wgsl`, which declares them.
    pub fn flags(&self) -> Flags {
        let is_named = |name| self.files[1..].iter().any(|file| file.text.contains(name));
        Flags::all().iter_names().filter(|&(name, _)| is_named(name)).map(|(_, flag)| flag).collect()
    }

    /// Finds any fault that is the source's own, as against one of fit with a pipeline.
    pub fn check(&self) -> Result<(), ShaderError> {
        let (module, info) = compile(&self.written).map_err(|(offset, cause)| self.blame(offset, cause))?;
        self.check_variants(&module, &info)?;
        let built_in = naga::front::wgsl::parse_str(&Shaders::default().files["common"].text)
            .expect("the tests compile it");
        if let Some(name) =
            SHARED_STRUCTS.into_iter().find(|name| layout_of(&module, name) != layout_of(&built_in, name))
        {
            let cause = format!("the program fills `{name}`, so its fields must keep their order and types");
            return Err(self.error_at(self.written.find(&format!("struct {name}")).unwrap_or(0), cause));
        }
        if self.text != self.written {
            compile(&self.text).map_err(|(offset, cause)| {
                let line = self.text[..offset].matches('\n').count();
                let line_start = self.written.split_inclusive('\n').take(line).map(str::len).sum();
                self.error_at(
                    line_start,
                    format!("a value with a slider cannot be used where a constant is needed ({cause})"),
                )
            })?;
        }
        Ok(())
    }

    /// Finds the file at fault, which is not always the one where the joined source fails.
    fn blame(&self, offset: usize, cause: String) -> ShaderError {
        // Cut short, it takes in the start of the next file.
        if let Err((offset, cause)) = compile(&self.files[0].text) {
            return ShaderError::at(&self.files[0], offset, cause);
        }
        let error = self.error_at(offset, cause);
        let with_a_sound_effect = |caller: &File| {
            format!(
                "{}{}fn effect(px: vec2f) -> vec3f {{ return vec3f(); }}",
                self.files[0].text, caller.text
            )
        };
        match &self.files[..] {
            [_, caller, effect]
                if self.has_effect
                    && error.path == caller.path
                    && compile(&with_a_sound_effect(caller)).is_ok() =>
            {
                ShaderError::at(effect, 0, "an effect must define `fn effect(px: vec2f) -> vec3f`".into())
            }
            _ => error,
        }
    }

    /// Finds a sum that fails only with some flags. A backend would too, but `shaders check` has none.
    fn check_variants(&self, module: &Module, info: &ModuleInfo) -> Result<(), ShaderError> {
        let is_declared = |name| module.overrides.iter().any(|(_, flag)| flag.name.as_deref() == Some(name));
        let flags: Flags =
            self.flags().iter_names().filter(|&(name, _)| is_declared(name)).map(|(_, flag)| flag).collect();
        for on in flags.subsets() {
            let constants =
                flags.constants(on).into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
            if let Err(error) = process_overrides(module, info, None, &constants) {
                let names = Vec::from_iter(on.iter_names().map(|(name, _)| name)).join(", ");
                let names = if on.is_empty() { "no flag" } else { &names };
                let cause = format!("with {names} on: {}", causes(&error).join(": "));
                return Err(ShaderError::of_file(&self.files[self.files.len() - 1].path, cause));
            }
        }
        Ok(())
    }

    /// Places a pipeline's complaint at the binding or the entry point that it is about.
    pub fn misfit(&self, error: &wgpu::Error, [vertex, fragment]: [&str; 2]) -> ShaderError {
        let causes = causes(error);
        let details = causes[causes.len().min(3) - 1..].join(": ");
        let find = |pattern: &str| Regex::new(pattern).ok()?.find(&self.written).map(|found| found.start());
        let entry_point = |name: &str| find(&format!(r"\bfn\s+{name}\b"));
        if let Some(missing) = [vertex, fragment].into_iter().find(|name| entry_point(name).is_none()) {
            let own_file = &self.files[self.files.len() - 1 - usize::from(self.has_effect)];
            return ShaderError::at(own_file, 0, format!("the entry point `{missing}` is missing"));
        }
        let binding = Regex::new(r"group: (\d+), binding: (\d+)").ok().and_then(|pattern| {
            let numbers = pattern.captures(&details)?;
            find(&format!(r"@group\({}\)\s*@binding\({}\)", &numbers[1], &numbers[2]))
        });
        let stage = if details.to_lowercase().contains("vertex") { vertex } else { fragment };
        self.error_at(
            binding.or_else(|| entry_point(stage)).unwrap_or(0),
            format!("this does not fit the pipeline: {details}"),
        )
    }

    fn error_at(&self, mut offset: usize, cause: String) -> ShaderError {
        let (last, others) = self.files.split_last().expect("a source has files");
        for file in others {
            // An empty file has no byte of its own, and is the likeliest culprit.
            if offset < file.text.len() || offset == 0 && file.text.is_empty() {
                return ShaderError::at(file, offset, cause);
            }
            offset -= file.text.len();
        }
        ShaderError::at(last, offset, cause)
    }
}

/// The module, or the offset and cause of its first fault.
fn compile(source: &str) -> Result<(Module, ModuleInfo), (usize, String)> {
    let start = |span: Span| span.to_range().map(|range| range.start);
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        let notes = error.notes().map(|note| format!(" ({note})")).collect::<String>();
        (
            error.labels().find_map(|(span, _)| start(span)).unwrap_or(source.len()),
            format!("{}{notes}", error.message()),
        )
    })?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).map_err(
        |error| {
            // The last span is the narrowest: the expression, within the statement, within the function.
            let offset = error.spans().filter_map(|&(span, _)| start(span)).last().unwrap_or(source.len());
            (offset, causes(error.as_inner()).join(": "))
        },
    )?;
    Ok((module, info))
}

fn causes(error: &(dyn Error + 'static)) -> Vec<String> {
    std::iter::successors(Some(error), |error| (*error).source()).map(ToString::to_string).collect()
}

/// Each field's offset and type.
fn layout_of(module: &Module, name: &str) -> Option<Vec<(u32, TypeInner)>> {
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name))?;
    let TypeInner::Struct { members, .. } = &found.inner else { return None };
    Some(members.iter().map(|member| (member.offset, module.types[member.ty].inner.clone())).collect())
}
