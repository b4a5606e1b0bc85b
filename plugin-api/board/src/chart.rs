//! Coordinates that a generator leaves on its board. An edit of the topology removes them.

use serde::{Deserialize, Serialize};
use surfboard_math::Lists;

use crate::{Arrow, Draft, Edge, Face, MAX_ELEMENTS, Malformed, Point, Vertex};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chart {
    /// The faces are squares, as [`Grid::draft`] makes them.
    Grid(Grid),
    /// The faces are hexagons: face y·n + x touches (x ± 1, y), (x, y ± 1), (x + 1, y − 1) and (x − 1, y + 1).
    HexRhombus { size: u32 },
    /// The board is a torus, and these closed walks go once round each of its two directions.
    Torus { directions: [Vec<Arrow>; 2] },
}

/// What becomes of two opposite borders of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seam {
    Open,
    Glued,
    /// Glued after a half twist.
    Twisted,
}

/// Face y·columns + x has the corners (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    /// How the border x = columns meets the border x = 0.
    pub seam: Seam,
    /// Whether the border y = rows is glued to the border y = 0.
    pub wraps: bool,
}

impl Grid {
    pub fn face(&self, x: u32, y: u32) -> Face {
        Face(y * self.columns + x)
    }

    pub fn coordinates(&self, face: Face) -> [u32; 2] {
        [face.0 % self.columns, face.0 / self.columns]
    }

    /// The grid as a charted draft, with the vertex (x, y) at `place(x, y)`.
    pub fn draft(self, place: impl Fn(u32, u32) -> Point) -> Result<Draft, Malformed> {
        let (edges, faces) = self.cells()?;
        let [width, height] = self.vertex_counts();
        let positions = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| place(x, y));
        Draft::new(positions.collect(), edges, faces)?.with_chart(Some(Chart::Grid(self)))
    }

    /// How many different vertices a row and a column have.
    fn vertex_counts(self) -> [u32; 2] {
        [self.columns + u32::from(self.seam == Seam::Open), self.rows + u32::from(!self.wraps)]
    }

    fn cells(self) -> Result<(Vec<[Vertex; 2]>, Lists<Arrow>), Malformed> {
        let Self { columns, rows, seam, .. } = self;
        match u64::from(columns) * u64::from(rows) {
            0 => return Err(Malformed::Chart),
            faces if faces > MAX_ELEMENTS as u64 / 4 => return Err(Malformed::TooLarge),
            _ => {}
        }
        let [width, height] = self.vertex_counts();
        let is_twisted = |x| x == columns && seam == Seam::Twisted;
        let vertex = |x, y| Vertex((if is_twisted(x) { rows - y } else { y }) % height * width + x % width);
        let across = |x, y| Edge(y % height * columns + x).forward();
        let up = |x, y| {
            let edge = |y| Edge(height * columns + y * width + x % width);
            if is_twisted(x) { edge(rows - 1 - y).forward().reversed() } else { edge(y).forward() }
        };
        let cells = |width, height| (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
        let edges = (cells(columns, height).map(|(x, y)| [vertex(x, y), vertex(x + 1, y)]))
            .chain(cells(width, rows).map(|(x, y)| [vertex(x, y), vertex(x, y + 1)]));
        let faces = cells(columns, rows)
            .map(|(x, y)| [across(x, y), up(x + 1, y), across(x, y + 1).reversed(), up(x, y).reversed()]);
        Ok((edges.collect(), faces.collect()))
    }
}

impl Chart {
    pub(crate) fn fits(&self, draft: &Draft) -> bool {
        let has_faces = |columns: u32, rows: u32| u64::from(columns) * u64::from(rows) == draft.face_count() as u64;
        match self {
            Self::Grid(grid) => {
                has_faces(grid.columns, grid.rows)
                    && grid
                        .cells()
                        .is_ok_and(|(edges, faces)| edges == draft.edge_list() && &faces == draft.face_lists())
            }
            Self::HexRhombus { size } => {
                has_faces(*size, *size) && draft.face_lists().iter().all(|face| face.len() == 6)
            }
            Self::Torus { directions } => directions.iter().all(|walk| draft.is_closed_walk(walk)),
        }
    }
}

impl Draft {
    /// The grid that the faces form, if they are charted as one.
    pub fn grid(&self) -> Option<Grid> {
        if let Some(Chart::Grid(grid)) = self.chart() { Some(*grid) } else { None }
    }

    /// On a charted torus, a closed walk round each of its two directions.
    pub fn torus_directions(&self) -> Option<[Vec<Arrow>; 2]> {
        match self.chart()? {
            Chart::Torus { directions } => Some(directions.clone()),
            Chart::Grid(grid @ Grid { seam: Seam::Glued, wraps: true, .. }) => Some([
                (0..grid.columns).map(|x| self.arrows(grid.face(x, 0))[0]).collect(),
                (0..grid.rows).map(|y| self.arrows(grid.face(0, y))[3].reversed()).collect(),
            ]),
            _ => None,
        }
    }
}
