//! Reading and writing boards, and finding the board that a user names.

mod files;
mod graph;
mod lines;
mod mesh;
mod native;
mod source;

use std::path::Path;

pub use files::{check_writable, write_atomically};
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

/// How much of a document a format holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Everything,
    /// Positions, faces and colours.
    Mesh,
    /// Vertices and edges.
    Graph,
}

#[derive(Clone, Copy)]
enum Reader {
    None,
    One(fn(&[u8]) -> Result<Opened>),
    /// Reads the graph of this number, from 0, of those in the file.
    Several(fn(&[u8], usize) -> Result<Opened>),
}

type Writer = fn(&Document) -> Result<Vec<u8>>;

pub struct Format {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub holds: Holds,
    reader: Reader,
    writer: Option<Writer>,
}

pub const NATIVE_EXTENSION: &str = "ron";

const fn format(
    name: &'static str,
    extensions: &'static [&'static str],
    holds: Holds,
    reader: Reader,
    writer: Option<Writer>,
) -> Format {
    Format { name, extensions, holds, reader, writer }
}

#[rustfmt::skip]
pub static FORMATS: &[Format] = {
    use {Holds::*, Reader::{One, Several}, graph::*, mesh::*};
    &[
        format("Surfboard document", &[NATIVE_EXTENSION], Everything, One(native::read), Some(native::write)),
        format("OFF", &["off"], Holds::Mesh, One(off::read), Some(off::write)),
        format("OBJ", &["obj"], Holds::Mesh, One(obj::read), Some(obj::write)),
        format("PLY", &["ply"], Holds::Mesh, One(ply::read), Some(ply::write)),
        format("STL", &["stl"], Holds::Mesh, One(stl::read), Some(stl::write)),
        format("VRML", &["wrl", "vrml"], Holds::Mesh, One(vrml::read), Some(vrml::write)),
        format("glTF", &["gltf"], Holds::Mesh, Reader::None, Some(gltf::write_text)),
        format("Binary glTF", &["glb"], Holds::Mesh, Reader::None, Some(gltf::write_binary)),
        format("GraphML", &["graphml"], Graph, Several(graphml::read), Some(graphml::write)),
        format("DOT", &["dot", "gv"], Graph, Several(dot::read), Some(dot::write)),
        format("graph6", &["g6"], Graph, Several(nauty::read), Some(nauty::write)),
        format("sparse6", &["s6"], Graph, Several(nauty::read), None),
        format("planar_code", &["pc"], Graph, Several(planar_code::read), None),
        format("DIMACS", &["col"], Graph, One(dimacs::read), None),
        format("Edge list", &["edges", "edgelist", "txt"], Graph, One(edge_list::read_plain), Some(|d| edge_list::write(d, ' '))),
        format("CSV", &["csv"], Graph, One(edge_list::read_table), Some(|d| edge_list::write(d, ','))),
        format("TSV", &["tsv"], Graph, One(edge_list::read_table), Some(|d| edge_list::write(d, '\t'))),
    ]
};

/// A path's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Text as XML character data, without the characters that XML cannot hold.
pub fn xml_text(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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
    pub fn can_read(&self) -> bool {
        !matches!(self.reader, Reader::None)
    }

    pub fn can_write(&self) -> bool {
        self.writer.is_some()
    }

    fn find(path: &Path, verb: &str, is_able: fn(&Self) -> bool) -> Result<&'static Self> {
        let able = || FORMATS.iter().filter(|format| is_able(format));
        able().find(|format| format.extensions.contains(&extension(path).as_str())).ok_or_else(|| {
            let known: Vec<_> = able().flat_map(|format| format.extensions).map(|name| format!(".{name}")).collect();
            bad_input!("{}: to be {verb}, the name must end in one of {}", path.display(), known.join(" "))
        })
    }

    /// The format that a path's extension names.
    pub fn for_reading(path: &Path) -> Result<&'static Self> {
        Self::find(path, "read", Self::can_read)
    }

    pub fn for_writing(path: &Path) -> Result<&'static Self> {
        Self::find(path, "written", Self::can_write)
    }

    /// `index` chooses among several graphs in one file, from 0.
    pub fn parse(&self, bytes: &[u8], index: usize) -> Result<Opened> {
        match self.reader {
            _ if bytes.trim_ascii().is_empty() => Err(bad_input!("the file is empty")),
            Reader::Several(read) => read(bytes, index),
            Reader::One(read) if index == 0 => read(bytes),
            Reader::One(_) => Err(bad_input!("there is no board number {index}: this format holds only one")),
            Reader::None => Err(bad_input!("{} files are only written", self.name)),
        }
    }

    pub fn serialize(&self, document: &Document) -> Result<Vec<u8>> {
        self.writer.ok_or_else(|| bad_input!("{} files are only read", self.name))?(document)
    }
}

pub fn read(path: &Path, index: usize) -> Result<Opened> {
    let format = Format::for_reading(path)?;
    files::read(path).and_then(|bytes| format.parse(&bytes, index)).map_err(|error| error.within(path.display()))
}

/// The extension picks the format. The file is replaced whole or not at all.
pub fn write(document: &Document, path: &Path) -> Result<()> {
    let mut bytes = Format::for_writing(path)?.serialize(document).map_err(|error| error.within(path.display()))?;
    // OBJ keeps its colours in a second file.
    if let Some(materials) = (extension(path) == "obj").then(|| mesh::obj::materials(document)).flatten() {
        let name =
            format!("{}.mtl", path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_whitespace, "_"));
        write_atomically(&path.with_file_name(&name), materials.as_bytes())?;
        bytes.splice(..0, format!("mtllib {name}\n").into_bytes());
    }
    write_atomically(path, &bytes)
}
