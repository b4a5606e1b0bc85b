//! Reading and writing boards, and finding the board that a user names.

pub mod catalogue;
mod files;
mod mesh;
mod native;
mod source;

use std::path::Path;

pub use files::write_atomically;
pub use source::open;
use surfboard_modelling::Document;
use surfboard_sdk::{Result, bad_input};

/// A document, and what reading it changed or left out.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    pub document: Document,
    pub notes: Vec<String>,
}

impl From<Document> for Opened {
    fn from(document: Document) -> Self {
        Self { document, notes: Vec::new() }
    }
}

pub struct Format {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    read: fn(&[u8]) -> Result<Opened>,
    write: fn(&Document) -> Result<Vec<u8>>,
}

/// Only this format holds a whole document.
pub const NATIVE_EXTENSION: &str = "ron";

pub static FORMATS: &[Format] = &[
    Format { name: "Surfboard document", extensions: &[NATIVE_EXTENSION], read: native::read, write: native::write },
    Format { name: "OFF mesh", extensions: &["off"], read: mesh::off::read, write: mesh::off::write },
    Format { name: "OBJ mesh", extensions: &["obj"], read: mesh::obj::read, write: mesh::obj::write },
];

/// A path's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses a path whose format would lose part of a document.
pub fn require_native(path: &Path) -> Result<()> {
    if extension(path) == NATIVE_EXTENSION {
        return Ok(());
    }
    Err(bad_input!(
        "{}: only a .{NATIVE_EXTENSION} file holds a whole document, with its match and curves",
        path.display()
    ))
}

impl Format {
    /// The format that a path's extension names.
    pub fn of(path: &Path) -> Result<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.contains(&extension(path).as_str())).ok_or_else(|| {
            let known: Vec<_> =
                FORMATS.iter().flat_map(|format| format.extensions).map(|name| format!(".{name}")).collect();
            bad_input!("{}: the name must end in one of {}", path.display(), known.join(" "))
        })
    }

    pub fn parse(&self, bytes: &[u8]) -> Result<Opened> {
        if bytes.trim_ascii().is_empty() { Err(bad_input!("the file is empty")) } else { (self.read)(bytes) }
    }

    pub fn serialize(&self, document: &Document) -> Result<Vec<u8>> {
        (self.write)(document)
    }
}

pub fn read(path: &Path) -> Result<Opened> {
    let format = Format::of(path)?;
    files::read(path).and_then(|bytes| format.parse(&bytes)).map_err(|error| error.within(path.display()))
}

/// The extension picks the format. The file is replaced whole or not at all.
pub fn write(document: &Document, path: &Path) -> Result<()> {
    write_atomically(path, &Format::of(path)?.serialize(document).map_err(|error| error.within(path.display()))?)
}
