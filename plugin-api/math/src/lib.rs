//! Algorithms that Surfboard and its plugins share. Nothing here knows about boards.

mod graph;
mod lists;
mod planarity;
mod union_find;

pub use graph::{Graph, Pieces};
pub use lists::Lists;
pub use union_find::UnionFind;
