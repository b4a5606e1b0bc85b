//! A glued grid that is only one or two faces round has no volume if its faces are flat. So each is drawn as the curved
//! patch that its generator had in mind, bent to follow its corners wherever they have moved since.

use glam::DVec2;
use surfboard_modelling::on_grid_surface;
use surfboard_sdk::{
    Place, Spot,
    board::{Board, Draft, Edge, Face, Grid, Point, Seam, Side},
};

/// The pieces of a whole turn round the surface.
const PIECES: u32 = 36;
/// On a larger board the patches would be too small to see.
const MOST_FACES: usize = 500;
/// A face's corners in its own coordinates.
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

pub struct Patches {
    draft: Draft,
    grid: Grid,
}

impl Patches {
    /// Nothing for a board that does well with flat faces.
    pub fn new(draft: &Draft) -> Option<Self> {
        let is_tight = |grid: &Grid| grid.seam != Seam::Open && (grid.columns < 3 || grid.wraps && grid.rows < 3);
        let grid = draft.grid().filter(is_tight).filter(|_| draft.face_count() <= MOST_FACES)?;
        Some(Self { draft: draft.clone(), grid })
    }

    /// How many pieces each face is cut into, along its first side and along its second.
    fn pieces(&self) -> [u32; 2] {
        [
            PIECES.div_ceil(self.grid.columns),
            (if self.grid.wraps { PIECES * 2 / 3 } else { 4 }).div_ceil(self.grid.rows),
        ]
    }

    /// The point of a face at coordinates from 0 to 1.
    pub fn at(&self, face: Face, own: DVec2) -> Point {
        let origin = DVec2::from(self.grid.coordinates(face).map(f64::from));
        let meant = |own: DVec2| on_grid_surface(self.grid, (origin + own).into());
        let shifts = self
            .draft
            .corner_points(face)
            .zip(CORNERS)
            .map(|(point, corner)| (point - meant(corner)) * (1.0 - (own - corner).abs()).element_product());
        meant(own) + shifts.sum::<Point>()
    }

    /// The steps across a face's whole width and height, at the rate that they have at a point.
    fn spans(&self, face: Face, own: DVec2) -> [Point; 2] {
        [DVec2::X, DVec2::Y].map(|axis| (self.at(face, own + 1e-3 * axis) - self.at(face, own - 1e-3 * axis)) / 2e-3)
    }

    fn normal(&self, face: Face, own: DVec2) -> Point {
        let [across, up] = self.spans(face, own);
        across.cross(up).normalize_or(Point::Z)
    }

    /// The normal at a face's centre, and the radius of a disc that lies well there.
    pub fn pad(&self, face: Face) -> (Point, f64) {
        let [across, up] = self.spans(face, DVec2::splat(0.5)).map(Point::length);
        (self.normal(face, DVec2::splat(0.5)), across.min(up) / 8.0)
    }

    /// A face's own coordinates for a point on one of its sides.
    fn on_side(board: &Board, side: Side, along: f64) -> DVec2 {
        let number = board.side_number(side);
        CORNERS[number].lerp(CORNERS[(number + 1) % 4], along)
    }

    /// The point that lies a share of the way along an edge.
    pub fn on_edge(&self, board: &Board, edge: Edge, share: f64) -> Point {
        let side = board.sides_on(edge).next().expect("a grid has no loose edges");
        let along = if board.arrow(side).is_forward() { share } else { 1.0 - share };
        self.at(board.face_of(side), Self::on_side(board, side, along))
    }

    /// Where the bending puts a place of the board. `unit` is the length in which lifts are given.
    pub fn bend(&self, board: &Board, place: Place, unit: f64) -> Option<Point> {
        match place {
            Place::Face(face) => Some(self.at(face, DVec2::splat(0.5))),
            Place::Edge(edge) => Some(self.on_edge(board, edge, 0.5)),
            Place::Spot(Spot { side, along, inward, lift }) => {
                let (face, own) =
                    (board.face_of(side), Self::on_side(board, side, along).lerp(DVec2::splat(0.5), inward));
                Some(self.at(face, own) + self.normal(face, own) * lift * unit)
            }
            Place::Vertex(_) | Place::Space(_) => None,
        }
    }

    /// The corners of each piece of a face, in the face's own coordinates.
    pub fn cut(&self) -> impl Iterator<Item = [DVec2; 4]> {
        let [columns, rows] = self.pieces();
        let cells = (0..rows).flat_map(move |y| (0..columns).map(move |x| DVec2::new(x.into(), y.into())));
        cells.map(move |cell| CORNERS.map(|corner| (cell + corner) / DVec2::new(columns.into(), rows.into())))
    }
}

/// Points that reach as far as the drawn board does.
pub fn extent(draft: &Draft) -> std::borrow::Cow<'_, [Point]> {
    let Some(patches) = Patches::new(draft) else { return draft.positions().into() };
    let patches = &patches;
    draft.faces().flat_map(|face| patches.cut().flatten().map(move |own| patches.at(face, own))).collect()
}
