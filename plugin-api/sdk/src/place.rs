//! Points that are tied to a board, so that they follow it when its vertices move.

use serde::{Deserialize, Serialize};
use surfboard_board::{Board, Edge, Element, Face, Point, Side, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Vertex(Vertex),
    /// The middle of an edge.
    Edge(Edge),
    /// The centre of a face.
    Face(Face),
    Spot(Spot),
    /// A free point, in the board's coordinates.
    Space(Point),
}

/// A point on or above the triangle between one side of a face and the face's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub side: Side,
    /// From 0 at the side's first corner to 1 at its second.
    pub along: f64,
    /// From 0 on the side to 1 at the centre.
    pub inward: f64,
    /// The height above the face, in mean edge lengths.
    #[serde(default)]
    pub lift: f64,
}

impl From<Element> for Place {
    fn from(element: Element) -> Self {
        match element {
            Element::Vertex(vertex) => Self::Vertex(vertex),
            Element::Edge(edge) => Self::Edge(edge),
            Element::Face(face) => Self::Face(face),
        }
    }
}

impl From<Face> for Place {
    fn from(face: Face) -> Self {
        Self::Face(face)
    }
}

/// Finds places in space.
pub struct Locator<'a> {
    board: &'a Board,
    unit: f64,
    vertex_normals: Vec<Point>,
    /// Each face's centre and normal, so that a spot costs the same in a face of any size.
    face_frames: Vec<[Point; 2]>,
    is_orientable: bool,
}

impl<'a> Locator<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut locator = Self {
            board,
            unit: board.mean_edge_length(),
            vertex_normals: vec![Point::ZERO; board.vertex_count()],
            face_frames: board.faces().map(|face| [board.face_centre(face), board.face_normal(face)]).collect(),
            is_orientable: board.is_orientable(),
        };
        for face in board.faces() {
            let [_, normal] = locator.face_frames[face.index()];
            for corner in board.corners(face) {
                let agreeing = locator.agreeing(normal, locator.vertex_normals[corner.index()]);
                locator.vertex_normals[corner.index()] += agreeing;
            }
        }
        locator.vertex_normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        locator
    }

    /// The mean edge length, in which lifts and the radii of tubes are given.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// Nothing if the place is not on this board, or is not finite.
    pub fn point(&self, place: Place) -> Option<Point> {
        let centre = |element| self.board.contains(element).then(|| self.board.centre(element));
        let point = match place {
            Place::Vertex(vertex) => centre(Element::Vertex(vertex)),
            Place::Edge(edge) => centre(Element::Edge(edge)),
            Place::Face(face) => centre(Element::Face(face)),
            Place::Spot(spot) => (spot.side.index() < self.board.side_count()).then(|| self.spot(spot)),
            Place::Space(point) => Some(point),
        };
        point.filter(|point| point.is_finite())
    }

    /// The lift runs along a normal that is blended between the face's and its corners', so it has no jump at an edge.
    pub fn spot(&self, Spot { side, along, inward, lift }: Spot) -> Point {
        let (board, face) = (self.board, self.board.face_of(side));
        let ends = [board.tail(board.arrow(side)), board.head(board.arrow(side))];
        let blend = |[a, b]: [Point; 2], centre| a.lerp(b, along).lerp(centre, inward);
        let [centre, up] = self.face_frames[face.index()];
        let normal = blend(ends.map(|end| self.agreeing(self.vertex_normals[end.index()], up)), up);
        // A leaning normal is made longer, to reach the same height.
        let rise = normal / normal.dot(up).max(0.5 * normal.length()).max(f64::MIN_POSITIVE);
        blend(ends.map(|end| board.position(end)), centre) + rise * lift * self.unit
    }

    /// Where the board has no consistent up, `normal` or its opposite, whichever is nearer to `other`.
    fn agreeing(&self, normal: Point, other: Point) -> Point {
        if !self.is_orientable && normal.dot(other) < 0.0 { -normal } else { normal }
    }
}
