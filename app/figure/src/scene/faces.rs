//! The faces of a board as triangles: equally many parts for each face, and one unless it is a curved patch.

use surfboard_modelling::{
    document::{Paint, Shape},
    palette::Palette,
    triangles::triangulate,
};
use surfboard_sdk::board::{Bounds, Element, Point};

use super::{Curves, Form, Layer, Patches, Surface, place};

/// Above this many faces, a quadrilateral is two triangles instead of a fan of four.
const MANY_FACES: usize = 20_000;

pub fn layer(shape: &Shape, curves: &Curves, paint: &Paint, frame: Bounds) -> Layer {
    let (draft, board, palette) = (shape.draft(), shape.board(), Palette::standard());
    let has_back = shape.topology().orientable && shape.topology().boundaries > 0;
    let patches = Patches::new(draft);
    let (mut layer, mut corners, mut kinds) = (Layer::default(), Vec::new(), Vec::new());
    let kind = |side| match board.has_surface() && board.twin(side).is_none() {
        true => Surface::EDGE | Surface::RIM,
        false => Surface::EDGE,
    };
    for face in draft.faces() {
        let color = paint.get(Element::Face(face)).map_or(palette.face, |color| palette.resolve(color));
        // `kinds` says how the side after each corner is drawn.
        let mut add_part = |corners: &mut Vec<Point>, kinds: &[u8]| {
            let (count, normal) = (corners.len(), normal_of(corners));
            let is_small = count == 3 || (count == 4 && draft.face_count() > MANY_FACES);
            triangulate(corners, normal, is_small, |triangle, points| {
                let is_side = |i: usize| triangle[i] < count && (triangle[i] + 1) % count == triangle[(i + 1) % 3];
                let edges = (0..3).filter(|&i| is_side(i)).fold(0, |flags, i| flags | kinds[triangle[i]] << i);
                layer.triangle(
                    points.map(|point| place(frame, point)),
                    [normal.as_vec3(); 3],
                    Surface { color, flags: edges | if has_back { Surface::TWO_SIDED } else { 0 } },
                );
            });
            layer.end_part(Form::Sheet);
        };
        if let Some(patches) = &patches {
            for piece in patches.cut() {
                let is_outer = [piece[0].y == 0.0, piece[2].x == 1.0, piece[2].y == 1.0, piece[0].x == 0.0];
                let kinds = [0, 1, 2, 3].map(|i| if is_outer[i] { kind(draft.side(face, i)) } else { 0 });
                add_part(&mut piece.map(|own| patches.at(face, own)).to_vec(), &kinds);
            }
            continue;
        }
        corners.clear();
        kinds.clear();
        for side in draft.sides(face) {
            corners.extend(curves.along(draft, draft.arrow(side)));
            kinds.resize(corners.len(), kind(side));
        }
        add_part(&mut corners, &kinds);
    }
    layer
}

/// Zero if the polygon has no area.
pub fn normal_of(corners: &[Point]) -> Point {
    let spans = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    spans.sum::<Point>().normalize_or_zero()
}
