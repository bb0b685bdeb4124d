//! Constants that a comment marks for a slider or a colour picker.
//!
//! ```wgsl
//! const STRENGTH = 0.4; // @range(0, 1)
//! const INK = vec3f(0.1, 0.0, 0.2); // @color
//! ```

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{File, PASS_FILES, ShaderError};

const SLOTS_PER_FILE: usize = 16;

/// The `vec4f`s in the buffer of tuned values: a share for each pass's file, and one for the effect.
pub(crate) const TUNED_SLOTS: usize = SLOTS_PER_FILE * (PASS_FILES.len() + 1);

/// Its name, its value, and what follows the `@`.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[^\w\n/]*const[ \t]+(\w+)[^=\n]*=[ \t]*([^;\n]*?)[ \t]*;[ \t]*//[^@\n]*@((?:range|colou?r)\b[^\r\n]*)").expect("it is valid")
});

/// One annotated constant.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    /// Its file, without the extension.
    pub file: String,
    /// As declared.
    pub name: String,
    /// How to change it.
    pub control: Control,
    /// Its 1 to 4 components now.
    pub value: Vec<f32>,
    /// And as the file has them.
    pub written: Vec<f32>,
    pub(crate) slot: usize,
}

/// How a value is changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// A slider for each component, from the first number to the second.
    Range(f32, f32),
    /// A colour picker.
    Color,
}

impl Tunable {
    /// Whether it differs from its file.
    pub fn is_changed(&self) -> bool {
        self.value != self.written
    }

    /// `text` with this value in its declaration, and nothing else touched.
    pub(super) fn written_into(&self, text: &str) -> Option<String> {
        let place = DECLARATION.captures_iter(text).find(|parts| parts[1] == self.name)?.get(2)?.range();
        let numbers = self.value.iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", ");
        let value =
            if self.value.len() == 1 { numbers } else { format!("vec{}f({numbers})", self.value.len()) };
        Some([&text[..place.start], &value, &text[place.end..]].concat())
    }
}

/// The annotated constants of the file at `place` among those with slots.
pub(super) fn find(name: &str, file: &File, place: usize) -> Result<Vec<Tunable>, ShaderError> {
    let read = |(index, parts): (usize, Captures)| {
        let fault = |part: usize, cause: &str| {
            ShaderError::at(file, parts.get(part).map_or(0, |part| part.start()), cause.into())
        };
        if index >= SLOTS_PER_FILE {
            return Err(fault(1, "a file can have at most 16 values with sliders"));
        }
        if DECLARATION.captures_iter(&file.text).take(index).any(|earlier| earlier[1] == parts[1]) {
            return Err(fault(1, "an earlier value with a slider has this name; rename or remove one"));
        }
        let value = components(&parts[2]).ok_or_else(|| {
            fault(2, "a value with a slider must be plain floats, such as 0.5 or vec3f(1.0, 0.5, 0.0)")
        })?;
        let control = match parts[3].strip_prefix("range").map(numbers_in_brackets) {
            Some(ends) => match ends.as_deref() {
                Some(&[least, most]) if least < most => Control::Range(least, most),
                _ => return Err(fault(3, "write @range(LEAST, MOST), with LEAST the smaller")),
            },
            None if value.len() >= 3 => Control::Color,
            None => return Err(fault(3, "a @color must be a vec3f or a vec4f")),
        };
        Ok(Tunable {
            file: name.into(),
            name: parts[1].into(),
            control,
            written: value.clone(),
            value,
            slot: place * SLOTS_PER_FILE + index,
        })
    };
    DECLARATION.captures_iter(&file.text).enumerate().map(read).collect()
}

/// `source` with each use of a tunable reading its slot instead. Every line keeps its number.
pub(super) fn read_from_buffer(source: &str, tunables: &[Tunable]) -> String {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:\bconst\s+|\.)?\b\w+").expect("it is valid"));
    if tunables.is_empty() {
        return source.into();
    }
    let replaced = WORD.replace_all(source, |word: &Captures| {
        match tunables.iter().find(|tunable| tunable.name == word[0]) {
            Some(Tunable { slot, value, .. }) => format!("tuned[{slot}].{}", &"xyzw"[..value.len()]),
            None => word[0].into(),
        }
    });
    format!("{replaced}@group(0) @binding(3) var<uniform> tuned: array<vec4f, {TUNED_SLOTS}>;\n")
}

fn components(value: &str) -> Option<Vec<f32>> {
    let Some(vector) = value.strip_prefix("vec") else {
        // Without a point it would be an integer.
        return number(value).filter(|_| value.contains(['.', 'e', 'f'])).map(|number| vec![number]);
    };
    let (len, rest) = vector.split_at_checked(1)?;
    let len = len.parse().ok().filter(|len| (2..=4).contains(len))?;
    let numbers =
        numbers_in_brackets(["f", "<f32>"].iter().find_map(|kind| rest.strip_prefix(kind)).unwrap_or(rest))?;
    (rest.ends_with(')') && [1, len].contains(&numbers.len()))
        .then(|| numbers.into_iter().cycle().take(len).collect())
}

fn numbers_in_brackets(text: &str) -> Option<Vec<f32>> {
    text.trim_start().strip_prefix('(')?.split_once(')')?.0.split(',').map(number).collect()
}

fn number(text: &str) -> Option<f32> {
    text.trim().trim_end_matches('f').parse().ok().filter(|number: &f32| number.is_finite())
}
