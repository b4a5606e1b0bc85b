//! The faces of a board as triangles: one part for each face.

use surfboard_modelling::{
    document::{Paint, Shape},
    palette::Palette,
    triangles::triangulate,
};
use surfboard_sdk::board::{Bounds, Element, Point};

use super::{Curves, Form, Layer, Surface, place};

/// Above this many faces, a quadrilateral is two triangles instead of a fan of four.
const MANY_FACES: usize = 20_000;

pub fn layer(shape: &Shape, curves: &Curves, paint: &Paint, frame: Bounds) -> Layer {
    let (draft, board, palette) = (shape.draft(), shape.board(), Palette::standard());
    let has_back = shape.topology().orientable && shape.topology().boundaries > 0;
    let (mut layer, mut corners, mut kinds) = (Layer::default(), Vec::new(), Vec::new());
    for face in draft.faces() {
        corners.clear();
        kinds.clear();
        for side in draft.sides(face) {
            let is_on_rim = board.has_surface() && board.twin(side).is_none();
            corners.extend(curves.along(draft, draft.arrow(side)));
            kinds.resize(corners.len(), if is_on_rim { Surface::EDGE | Surface::RIM } else { Surface::EDGE });
        }

        let color = paint.get(Element::Face(face)).map_or(palette.face, |color| palette.resolve(color));
        let (count, normal) = (corners.len(), normal_of(&corners));
        let is_small = count == 3 || (count == 4 && draft.face_count() > MANY_FACES);
        triangulate(&mut corners, normal, is_small, |triangle, points| {
            let is_side = |i: usize| triangle[i] < count && (triangle[i] + 1) % count == triangle[(i + 1) % 3];
            let edges = (0..3).filter(|&i| is_side(i)).fold(0, |flags, i| flags | kinds[triangle[i]] << i);
            layer.triangle(
                points.map(|point| place(frame, point)),
                [normal.as_vec3(); 3],
                Surface { color, flags: edges | if has_back { Surface::TWO_SIDED } else { 0 } },
            );
        });
        layer.end_part(Form::Sheet);
    }
    layer
}

/// Zero if the polygon has no area.
pub fn normal_of(corners: &[Point]) -> Point {
    let spans = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    spans.sum::<Point>().normalize_or_zero()
}
