//! Boards: multigraphs with positions, and optionally a surface of faces glued along their edges.
//!
//! A [`Draft`] is vertices, edges and faces in any state. Validating it gives a [`Board`], or the [`Obstacle`]s that
//! stand in the way. The surface may be non-orientable and have holes, loops, parallel edges and faces that meet
//! themselves: a face is a cycle of [`Arrow`]s, and two [`Side`]s on one edge are glued whichever way they run.
//!
//! Both types share their arrays when cloned.

mod board;
mod chart;
mod darts;
mod derived;
mod draft;
mod geometry;
mod gluing;
mod index;
mod topology;
mod walk;

pub use board::Board;
pub use chart::{Chart, Grid, Seam};
pub use darts::{Darts, Holes};
pub use draft::{Draft, EdgeFinder, MAX_ELEMENTS, Malformed};
pub use geometry::Bounds;
pub use glam::DVec3 as Point;
pub use gluing::Obstacle;
pub use index::{Arrow, Edge, Element, ElementKind, Face, Side, Vertex};
pub use topology::{Needs, Topology};
pub use walk::{Sense, Walker};
