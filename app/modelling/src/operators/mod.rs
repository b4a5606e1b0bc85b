//! Changes to a board. Each works on arrows, not on pairs of vertices, so loops and parallel edges need no care.

pub mod holes;
pub mod refine;
pub mod whole;

use surfboard_sdk::{
    Result,
    board::{Arrow, Board, Draft, Edge, ElementKind, Point, Vertex},
    math::Lists,
};

use crate::{
    document::{Edit, Remap},
    generators::validated,
};

/// The arrays of a board that is being made.
#[derive(Default)]
struct Builder {
    positions: Vec<Point>,
    edges: Vec<[Vertex; 2]>,
    faces: Lists<Arrow>,
}

impl Builder {
    /// Starts with a board's vertices and edges.
    fn on_graph_of(board: &Board) -> Self {
        Self { positions: board.positions().to_vec(), edges: board.edge_list().to_vec(), faces: Lists::default() }
    }

    fn vertex(&mut self, position: Point) -> Vertex {
        self.positions.push(position);
        Vertex::new(self.positions.len() - 1)
    }

    fn edge(&mut self, from: Vertex, to: Vertex) -> Arrow {
        self.edges.push([from, to]);
        Edge::new(self.edges.len() - 1).forward()
    }

    fn draft(self) -> Result<Draft> {
        Ok(Draft::new(self.positions, self.edges, self.faces)?)
    }

    fn finish(self, remap: Remap) -> Result<Edit> {
        Ok(Edit { board: validated(self.draft()?)?, remap })
    }
}

/// The elements of these kinds keep their numbers.
fn keeping(board: &Board, kinds: &[ElementKind]) -> Remap {
    kinds.iter().fold(Remap::default(), |remap, &kind| remap.with(kind, 0..board.count(kind)))
}
