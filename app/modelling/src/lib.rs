//! Making and changing boards: documents, recipes, the spring embedder and colourings. Nothing here reads files.

pub mod coloring;
pub mod document;
pub mod embedder;
mod generators;
mod operators;
pub mod palette;
pub mod recipe;

pub use document::Document;
