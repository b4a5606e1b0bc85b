//! What a user writes to name a board: a file, a catalogue name or a generator, and then perhaps operators.

use std::path::Path;

use surfboard_modelling::recipe::{self, Recipe, WORDS};
use surfboard_sdk::{Result, bad_input, parameters::nearest};

use crate::{Opened, catalogue};

pub fn open(text: &str) -> Result<Opened> {
    // A file's name may hold bars and parentheses, so the file is the longest beginning that is one.
    let ends = text.match_indices('|').map(|(bar, _)| bar).chain([text.len()]);
    let file_end =
        ends.rev().find(|&end| looks_like_file(text[..end].trim()) && Path::new(text[..end].trim()).exists());
    let (start, rest) = text.split_at(file_end.or(text.find('|')).unwrap_or(text.len()));
    let start = start.trim();

    let mut opened = if looks_like_file(start) {
        crate::read(Path::new(start))?
    } else if let Some(entry) = catalogue::find(start) {
        entry.open()?.into()
    } else {
        let recipe: Recipe = text.parse()?;
        let first = &recipe.steps()[0];
        return first.look_up().map_err(|_| unknown(&first.word)).and_then(|_| Ok(recipe.build()?.into()));
    };
    if let Some(operators) = rest.strip_prefix('|') {
        opened.document = recipe::operate(opened.document, operators.parse::<Recipe>()?.steps())?;
    }
    Ok(opened)
}

/// No name or recipe word ends in an extension.
fn looks_like_file(text: &str) -> bool {
    let extension = crate::extension(Path::new(text));
    !extension.is_empty() && extension.chars().all(|letter| letter.is_ascii_alphanumeric())
}

fn unknown(name: &str) -> surfboard_sdk::Error {
    let names = catalogue::entries().iter().map(|entry| entry.name.as_str()).chain(WORDS.iter().map(|word| word.name));
    match nearest(name, names) {
        Some(known) => bad_input!("there is no board “{name}”; did you mean “{known}”?"),
        None => bad_input!("there is no board “{name}”; `surfboard boards` lists the names and the recipe words"),
    }
}
