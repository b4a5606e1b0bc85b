//! What is under the pointer.

use egui::Pos2;
use glam::Vec3;
use surfboard_sdk::board::{Element, ElementKind};

use super::Viewport;

/// How near the pointer must be, in points, to a vertex or an edge that is not on the face under it.
const REACH: f32 = 14.0;
/// On a larger surface, only the face under the pointer offers its vertices and edges.
const MOST_EDGES_SEARCHED: usize = 50_000;

impl Viewport {
    /// The element of a kind at a place in the window, and the point of the scene that is pointed at.
    pub(super) fn pick(&self, position: Pos2, kind: ElementKind) -> Option<(Element, Vec3)> {
        let scene = self.scene.as_ref().filter(|_| !self.staged.is_fleeting())?;
        let (draft, ray) = (scene.shape().draft(), self.camera.ray(self.on_screen(position)));
        let hit = scene.cast(ray);
        if kind == ElementKind::Face {
            return hit.map(|(face, distance)| (Element::Face(face), ray.at(distance)));
        }
        // An element's distance from the pointer, and its point that is nearest.
        let approach = |element: Element| {
            let place = |vertex| scene.place(draft.position(vertex));
            let [a, b] = match element {
                Element::Edge(edge) => draft.ends(edge).map(place),
                _ => [scene.place(draft.centre(element)); 2],
            };
            let (from, along) = (self.in_window(a), self.in_window(b) - self.in_window(a));
            let share = ((position - from).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            (position.distance(from + along * share), element, a.lerp(b, share))
        };
        let on_face = hit.into_iter().flat_map(|(face, _)| draft.arrows(face)).map(|&arrow| match kind {
            ElementKind::Edge => Element::Edge(arrow.edge()),
            _ => Element::Vertex(draft.tail(arrow)),
        });
        let searched =
            if draft.face_count() == 0 || draft.edge_count() <= MOST_EDGES_SEARCHED { draft.count(kind) } else { 0 };
        let others = (0..searched)
            .map(|index| approach(kind.element(index)))
            .filter(|&(miss, _, point)| miss < REACH && self.is_in_sight(point));
        let near = on_face.map(approach).filter(|&(miss, ..)| miss < 2.0 * REACH).chain(others);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, element, point)| (element, point))
    }
}
