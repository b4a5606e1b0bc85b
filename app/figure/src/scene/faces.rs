//! The faces of a board as triangles: one part for each face.

use glam::Vec3;
use surfboard_modelling::{
    document::{Paint, Shape},
    palette::Palette,
};
use surfboard_sdk::board::{Bounds, Element};

use super::{Form, Layer, Surface, place};

/// Above this many faces, a quadrilateral is two triangles instead of a fan of four.
const MANY_FACES: usize = 20_000;

pub fn layer(shape: &Shape, paint: &Paint, frame: Bounds) -> Layer {
    let (draft, board, palette) = (shape.draft(), shape.board(), Palette::standard());
    let has_back = shape.topology().orientable && shape.topology().boundaries > 0;
    let (mut layer, mut corners, mut kinds) = (Layer::default(), Vec::new(), Vec::new());
    for face in draft.faces() {
        corners.clear();
        corners.extend(draft.corner_points(face).map(|point| place(frame, point)));
        kinds.clear();
        let is_on_rim = |side| board.has_surface() && board.twin(side).is_none();
        kinds.extend(
            draft.sides(face).map(|side| if is_on_rim(side) { Surface::EDGE | Surface::RIM } else { Surface::EDGE }),
        );

        let color = paint.get(Element::Face(face)).map_or(palette.face, |color| palette.resolve(color));
        let (count, normal) = (corners.len(), draft.face_normal(face).as_vec3());
        let is_small = count == 3 || (count == 4 && draft.face_count() > MANY_FACES);
        triangulate(&mut corners, normal, is_small, |triangle, points| {
            let is_side = |i: usize| triangle[i] < count && (triangle[i] + 1) % count == triangle[(i + 1) % 3];
            let edges = (0..3).filter(|&i| is_side(i)).fold(0, |flags, i| flags | kinds[triangle[i]] << i);
            layer.triangle(
                points,
                [normal; 3],
                Surface { color, flags: edges | if has_back { Surface::TWO_SIDED } else { 0 } },
            );
        });
        layer.end_part(Form::Sheet);
    }
    layer
}

/// Calls `emit` with the numbers and the places of each triangle's corners, in the polygon's own sense. The polygon is
/// the fan round its centre, which is added to `corners`, unless it is not star-shaped or `from_corner` is set.
pub fn triangulate(
    corners: &mut Vec<Vec3>,
    normal: Vec3,
    from_corner: bool,
    mut emit: impl FnMut([usize; 3], [Vec3; 3]),
) {
    let count = corners.len();
    corners.push(corners.iter().sum::<Vec3>() / count as f32);
    let points = |triangle: [usize; 3]| triangle.map(|corner| corners[corner]);
    let winding = |triangle| {
        let [a, b, c] = points(triangle);
        (b - a).cross(c - a).dot(normal)
    };
    let corner_fan = (2..count).map(|i| [0, i - 1, i]);
    let centre_fan = (0..count).map(|i| [i, (i + 1) % count, count]);
    if from_corner && corner_fan.clone().all(|triangle| winding(triangle) >= 0.0) {
        return corner_fan.for_each(|triangle| emit(triangle, points(triangle)));
    }
    let mut ears = Vec::<u32>::new();
    if normal != Vec3::ZERO && centre_fan.clone().any(|triangle| winding(triangle) < 0.0) {
        let (x, y) = normal.any_orthonormal_pair();
        earcut::Earcut::new().earcut(
            corners[..count].iter().map(|corner| [corner.dot(x), corner.dot(y)]),
            &[],
            &mut ears,
        );
    }
    // A polygon that crosses itself has too few ears, and is shown as its fan after all.
    if ears.len() + 6 != 3 * count || ears.is_empty() {
        return centre_fan.for_each(|triangle| emit(triangle, points(triangle)));
    }
    for ear in ears.as_chunks::<3>().0 {
        let mut triangle = ear.map(|corner| corner as usize);
        triangle.sort_unstable();
        emit(triangle, points(triangle));
    }
}
