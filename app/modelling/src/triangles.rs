//! Polygons as triangles, for drawing and for formats that know nothing else.

use surfboard_sdk::board::Point;

/// Calls `emit` with the numbers and the places of each triangle's corners, in the polygon's own sense. The polygon is
/// the fan round its centre, which is added to `corners`, unless it is not star-shaped or `from_corner` is set.
pub fn triangulate(
    corners: &mut Vec<Point>,
    normal: Point,
    from_corner: bool,
    mut emit: impl FnMut([usize; 3], [Point; 3]),
) {
    let count = corners.len();
    corners.push(corners.iter().sum::<Point>() / count as f64);
    let points = |triangle: [usize; 3]| triangle.map(|corner| corners[corner]);
    let winding = |triangle| {
        let [a, b, c] = points(triangle);
        (b - a).cross(c - a).dot(normal)
    };
    let corner_fan = (2..count).map(|i| [0, i - 1, i]);
    let centre_fan = (0..count).map(|i| [i, (i + 1) % count, count]);
    if from_corner && count > 2 && corner_fan.clone().all(|triangle| winding(triangle) >= 0.0) {
        return corner_fan.for_each(|triangle| emit(triangle, points(triangle)));
    }
    let mut ears = Vec::<u32>::new();
    if normal != Point::ZERO && centre_fan.clone().any(|triangle| winding(triangle) < 0.0) {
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
