//! Changes to a board. Each works on arrows, not on pairs of vertices, so loops and parallel edges need no care.

mod canonical;
pub mod conway;
pub mod faces;
pub mod holes;
pub mod joins;
pub mod refine;
pub mod sheets;
pub mod twists;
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
    fn on_vertices_of(board: &Board) -> Self {
        Self { positions: board.positions().to_vec(), ..Self::default() }
    }

    /// Starts with a board's vertices and edges.
    fn on_graph_of(board: &Board) -> Self {
        Self { edges: board.edge_list().to_vec(), ..Self::on_vertices_of(board) }
    }

    fn vertex(&mut self, position: Point) -> Vertex {
        self.positions.push(position);
        Vertex::new(self.positions.len() - 1)
    }

    fn edge(&mut self, from: Vertex, to: Vertex) -> Arrow {
        self.edges.push([from, to]);
        Edge::new(self.edges.len() - 1).forward()
    }

    fn tail(&self, arrow: Arrow) -> Vertex {
        self.edges.as_flattened()[arrow.index()]
    }

    fn head(&self, arrow: Arrow) -> Vertex {
        self.tail(arrow.reversed())
    }

    fn draft(self) -> Result<Draft> {
        Ok(Draft::new(self.positions, self.edges, self.faces)?)
    }

    fn finish(self, remap: Remap) -> Result<Edit> {
        Ok(Edit { board: validated(self.draft()?)?, remap })
    }
}

/// The same closed walk, backwards from the same vertex.
fn backwards(walk: &[Arrow]) -> impl Iterator<Item = Arrow> {
    walk.iter().rev().map(|arrow| arrow.reversed())
}

/// The board with all its vertices at the origin, for the embedder to place once the recipe is done.
fn shapeless(board: &Board) -> Result<Board> {
    Ok(board.with_positions(vec![Point::ZERO; board.vertex_count()])?)
}

/// The elements of these kinds keep their numbers.
fn keeping(board: &Board, kinds: &[ElementKind]) -> Remap {
    kinds.iter().fold(Remap::default(), |remap, &kind| remap.with(kind, 0..board.count(kind)))
}
