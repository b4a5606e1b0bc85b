//! What egui paints over the rendered board: labels, the selection, the hover and the targets of a move.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use surfboard_figure::Scene;
use surfboard_sdk::board::Element;

use super::Viewport;
use crate::{
    Studio,
    app::Workspace,
    look::{self, Tokens},
};

/// No more outlines, labels or targets than this are painted.
const MOST_SHOWN: usize = 4000;
/// Smaller labels cannot be read.
const SMALLEST_LABEL: f32 = 6.0;

impl Studio {
    pub(super) fn paint_overlay(&self, painter: &Painter, scene: &Scene) {
        let (viewport, tokens) = (&self.viewport, Tokens::in_context(&self.ctx));
        viewport.paint_labels(painter, scene);
        let outline =
            |element, width| viewport.outline(painter, scene, element, Stroke::new(width, tokens.outline), tokens.halo);
        match self.workspace {
            Workspace::Design => {
                viewport.hovered.into_iter().for_each(|element| outline(element, 1.5));
                let selection = &self.project.selection;
                selection.iter().step_by(selection.len() / MOST_SHOWN + 1).for_each(|&element| outline(element, 2.5));
            }
            Workspace::Play => {
                let document = self.project.document();
                let targets: Vec<_> = self.play.targets(document).collect();
                // Where nearly everything is a target, marking them all would only be clutter.
                let is_telling = !self.play.clicks.is_empty() || 3 * targets.len() < scene.shape().draft().face_count();
                for position in targets
                    .iter()
                    .take(if is_telling { MOST_SHOWN } else { 0 })
                    .filter_map(|&target| viewport.locate(target))
                {
                    painter.circle(position, 3.5, tokens.outline, (1.0, tokens.halo));
                }
                viewport
                    .hovered
                    .filter(|hovered| targets.contains(hovered))
                    .into_iter()
                    .for_each(|element| outline(element, 2.0));
                self.play.clicks.iter().for_each(|&element| outline(element, 2.5));
                self.play
                    .last_clicks
                    .iter()
                    .filter(|&&element| viewport.locate(element).is_none())
                    .for_each(|&element| outline(element, 1.5));
            }
            Workspace::Analyse | Workspace::Figure => {}
        }
    }
}

impl Viewport {
    fn paint_labels(&self, painter: &Painter, scene: &Scene) {
        let readable = scene.labels.iter().filter_map(|label| {
            let size = label.size * self.camera.project(label.position).z * self.camera.scale() * self.unit();
            let position = self.in_window(label.position);
            (size >= SMALLEST_LABEL && self.rect.contains(position)).then_some((label, position, size))
        });
        for (label, position, size) in readable.filter(|(label, ..)| scene.shows(label, &self.camera)).take(MOST_SHOWN)
        {
            let color = look::board_color(label.color);
            let text = painter.layout_no_wrap(label.text.clone(), FontId::proportional(size.min(120.0).round()), color);
            let rect = Align2::CENTER_CENTER.anchor_size(position, text.size());
            if label.has_halo {
                painter.rect_filled(
                    rect.expand2(egui::vec2(0.3 * size, 0.0)),
                    size,
                    Tokens::in_context(painter.ctx()).halo.gamma_multiply(0.9),
                );
            }
            painter.galley(rect.min, text, color);
        }
    }

    /// An element on the far side is dashed.
    fn outline(&self, painter: &Painter, scene: &Scene, element: Element, stroke: Stroke, halo: Color32) {
        let Some(centre) = self.centre(element) else { return };
        let mut points: Vec<Pos2> = scene.outline(element).into_iter().map(|point| self.in_window(point)).collect();
        let halo = Stroke::new(stroke.width + 2.0, halo);
        match (element, self.is_in_sight(centre)) {
            (Element::Vertex(_), true) => {
                _ = painter.circle(points[0], 2.5 + stroke.width * 1.2, stroke.color, (1.5, halo.color))
            }
            (Element::Vertex(_), false) => _ = painter.circle_stroke(points[0], 3.0, (1.0, stroke.color)),
            (Element::Edge(_), true) => painter.extend(
                [halo, stroke]
                    .map(|stroke| Shape::line(points.clone(), Stroke { width: stroke.width + 1.0, ..stroke })),
            ),
            (Element::Face(_), true) => {
                points.push(points[0]);
                for stroke in [halo, stroke] {
                    painter.extend(points.windows(2).map(|side| Shape::line_segment([side[0], side[1]], stroke)));
                    painter.extend(
                        points.iter().map(|&corner| Shape::circle_filled(corner, stroke.width / 2.0, stroke.color)),
                    );
                }
            }
            (_, false) => {
                points.extend(element.face().map(|_| points[0]));
                painter.extend(Shape::dashed_line(&points, Stroke::new(1.2, stroke.color), 4.0, 4.0));
            }
        }
    }
}
