//! A validated draft, and how its faces meet.

use std::{ops::Deref, sync::Arc};

use surfboard_math::{Graph, Lists};

use crate::{Arrow, Draft, Edge, Face, Malformed, Obstacle, Point, Sense, Side, Walker, gluing::Gluing};

/// A plain graph (no faces), or a surface: every edge lies on one or two sides of faces, and the faces at every vertex
/// form one fan. It may fall into several pieces. On each orientable piece all faces run the same way round.
///
/// A board is also its [`Draft`], which has the counts, the positions and the faces' corners.
#[derive(Clone, Debug, Default)]
pub struct Board {
    draft: Draft,
    gluing: Arc<Gluing>,
}

impl Deref for Board {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl Board {
    /// Validates a draft. On each orientable piece, faces are turned to agree with the lowest-numbered one.
    pub fn new(mut draft: Draft) -> Result<Self, Vec<Obstacle>> {
        let mut gluing = Gluing::new(&draft)?;
        let disagreeing = gluing.disagreeing_faces(&draft);
        if !disagreeing.is_empty() {
            draft.turn_faces(disagreeing.into_iter());
            gluing = Gluing::new(&draft)?;
        }
        Ok(Self { draft, gluing: gluing.into() })
    }

    /// The vertices and edges of any draft, as a plain graph.
    pub fn graph_of(draft: &Draft) -> Self {
        Self { draft: draft.without_faces(), gluing: Arc::default() }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The same board with its vertices elsewhere; see [`Draft::with_positions`].
    pub fn with_positions(&self, positions: Vec<Point>) -> Result<Self, Malformed> {
        Ok(Self { draft: self.draft.with_positions(positions)?, gluing: self.gluing.clone() })
    }

    /// False for a plain graph.
    pub fn has_surface(&self) -> bool {
        self.face_count() > 0
    }

    pub fn face_of(&self, side: Side) -> Face {
        self.gluing.face(side)
    }

    /// The place of a side in its face, from 0.
    pub fn side_number(&self, side: Side) -> usize {
        side.index() - self.side(self.face_of(side), 0).index()
    }

    /// The other side on the same edge, which may belong to the same face. A side on a rim has none.
    pub fn twin(&self, side: Side) -> Option<Side> {
        self.gluing.twin(side)
    }

    /// The one or two sides on an edge, ascending; none in a plain graph.
    pub fn sides_on(&self, edge: Edge) -> impl Iterator<Item = Side> + Clone + use<> {
        let first = self.gluing.first_side(edge);
        first.into_iter().chain(first.and_then(|side| self.twin(side)))
    }

    /// The face across a side.
    pub fn neighbour(&self, side: Side) -> Option<Face> {
        self.twin(side).map(|twin| self.face_of(twin))
    }

    /// The lowest side of `face` that borders `neighbour`.
    pub fn side_towards(&self, face: Face, neighbour: Face) -> Option<Side> {
        self.sides(face).find(|&side| self.neighbour(side) == Some(neighbour))
    }

    /// Whether the two faces at a side run the same way along their edge, so that crossing it mirrors a walker.
    pub fn is_twisted(&self, side: Side) -> bool {
        self.twin(side).is_some_and(|twin| self.arrow(twin) == self.arrow(side))
    }

    pub fn is_orientable(&self) -> bool {
        !self.all_sides().any(|side| self.is_twisted(side))
    }

    /// Whether this is a surface without holes.
    pub fn is_closed(&self) -> bool {
        self.has_surface() && self.side_count() == 2 * self.edge_count()
    }

    /// −1 if the board is closed and inside out, so that *up* points inside; otherwise 1.
    pub fn outward(&self) -> f64 {
        if self.is_closed() && self.is_orientable() && self.volume() < 0.0 { -1.0 } else { 1.0 }
    }

    /// The two faces at each edge that has two, in the order of the edges. Loops and repeats stay.
    pub fn dual_edges(&self) -> impl Iterator<Item = (Edge, [Face; 2])> + Clone {
        self.edges().filter_map(|edge| {
            let side = self.gluing.first_side(edge)?;
            Some((edge, [self.face_of(side), self.neighbour(side)?]))
        })
    }

    /// The faces, linked where two different ones share an edge.
    pub fn face_graph(&self) -> Graph {
        Graph::new(self.face_count(), self.dual_edges().map(|(_, faces)| faces.map(|face| face.0)))
    }

    /// The closed walk round each hole. It runs as a face that filled the hole would: against the faces beside it.
    pub fn rims(&self) -> Lists<Arrow> {
        let mut is_walked = vec![false; self.side_count()];
        let mut rims = Lists::default();
        for start in self.all_sides().filter(|&side| self.twin(side).is_none()) {
            let mut walker = Walker { side: start, sense: Sense::Clockwise };
            let mut rim = Vec::new();
            while !std::mem::replace(&mut is_walked[walker.side.index()], true) {
                rim.push(self.heading(walker));
                walker = self.turn(walker, 1);
                while let Some(entered) = self.cross(walker) {
                    walker = self.turn(entered, 1);
                }
            }
            if !rim.is_empty() {
                rims.push(rim);
            }
        }
        rims
    }
}
