//! Boards made from a board: with its holes filled, its dual, its orientation cover.

use surfboard_math::{Lists, UnionFind};

use crate::{Arrow, Board, Draft, Edge, Malformed, Point, Sense, Side, Vertex, Walker};

impl Board {
    /// Each hole is closed by one face, numbered after the rest.
    pub fn filled(&self) -> Result<Self, Malformed> {
        let mut faces = self.face_lists().clone();
        self.rims().iter().for_each(|rim| faces.push(rim.iter().copied()));
        surface(self.positions().to_vec(), self.edge_list().to_vec(), faces)
    }

    /// The dual of [`Self::filled`]: vertex i lies at the centre of face i, edge i crosses edge i, and face i surrounds
    /// vertex i. That of a plain graph is empty.
    pub fn dual(&self) -> Result<Self, Malformed> {
        if !self.has_surface() {
            return Ok(Self::default());
        } else if !self.is_closed() {
            return self.filled()?.dual();
        }
        let mut side_at = vec![Side(0); self.vertex_count()];
        self.all_sides().for_each(|side| side_at[self.tail(self.arrow(side)).index()] = side);
        let crossing = |walker: Walker| {
            let forward = self.arrow(walker.side).edge().forward();
            if Some(walker.side) < self.twin(walker.side) { forward } else { forward.reversed() }
        };
        let faces = side_at.into_iter().map(|side| {
            let first = self.turn(Walker::new(side), -1);
            let next = move |&walker: &Walker| Some(self.turn(self.cross(walker)?, -1)).filter(|&next| next != first);
            std::iter::successors(Some(first), next).map(crossing)
        });
        let edges = self.dual_edges().map(|(_, faces)| faces.map(|face| Vertex(face.0)));
        surface(self.faces().map(|face| self.face_centre(face)).collect(), edges.collect(), faces.collect())
    }

    /// The orientation double cover. Face i of F lifts to the faces i and, reversed, F + i. Both sheets lie where the
    /// board does. An orientable board gives two pieces, and a plain graph nothing.
    pub fn cover(&self) -> Result<Self, Malformed> {
        let walkers =
            || Sense::BOTH.into_iter().flat_map(|sense| self.all_sides().map(move |side| Walker { side, sense }));
        // A walker is a side of the cover, and stands for that side's first vertex as well.
        let mut corners = UnionFind::new(2 * self.side_count());
        for walker in walkers() {
            if let Some(entered) = self.cross(walker) {
                corners.join(walker.index(), self.turn(entered, 1).index());
            }
        }
        let (vertex_of, vertex_count) = corners.into_classes();
        let mut positions = vec![Point::ZERO; vertex_count];
        let mut edges = Vec::new();
        let mut arrow_of: Vec<Option<Arrow>> = vec![None; 2 * self.side_count()];
        for walker in walkers() {
            let ends = [walker, self.turn(walker, 1)].map(|walker| Vertex(vertex_of[walker.index()]));
            positions[ends[0].index()] = self.position(self.tail(self.heading(walker)));
            let opposite = self.cross(walker).and_then(|entered| arrow_of[entered.index()]);
            arrow_of[walker.index()] = Some(opposite.map_or(Edge::new(edges.len()).forward(), Arrow::reversed));
            edges.extend(opposite.is_none().then_some(ends));
        }
        let lift = |side, sense| arrow_of[Walker { side, sense }.index()].expect("every walker was visited");
        let mut faces = Lists::default();
        self.faces().for_each(|face| faces.push(self.sides(face).map(|side| lift(side, Sense::Anticlockwise))));
        self.faces().for_each(|face| faces.push(self.sides(face).rev().map(|side| lift(side, Sense::Clockwise))));
        surface(positions, edges, faces)
    }
}

/// Fails only if the result is too large.
fn surface(positions: Vec<Point>, edges: Vec<[Vertex; 2]>, faces: Lists<Arrow>) -> Result<Board, Malformed> {
    Ok(Board::new(Draft::new(positions, edges, faces)?).expect("a surface derives from a surface"))
}
