//! Making and changing boards: documents, recipes, the spring embedder and colourings. Nothing here reads files.

pub mod catalogue;
pub mod coloring;
pub mod document;
pub mod embedder;
mod generators;
mod operators;
pub mod palette;
pub mod recipe;
pub mod triangles;
pub mod weld;

pub use document::Document;
pub use generators::grids::on_grid_surface;
