//! What the pointer does in the viewport.

use std::collections::BTreeSet;

use egui::{CursorIcon, MouseWheelUnit, PointerButton, Pos2, Response, Ui};
use glam::Vec3;
use surfboard_sdk::{
    board::{Element, ElementKind, Point, Vertex},
    tool::Event,
};

use crate::{Studio, app::Workspace};

/// Vertices that follow the pointer, parallel to the screen.
pub struct Grab {
    vertices: BTreeSet<Vertex>,
    /// Where the pointer was, once it is known.
    start: Option<Pos2>,
    /// A drag ends when the button is released; a grab by key ends with a click.
    is_drag: bool,
}

impl Studio {
    pub(crate) fn grab_selection(&mut self) {
        self.viewport.grab = Some(Grab { vertices: self.project.selected_vertices(), start: None, is_drag: false });
    }

    /// What the mouse will do now.
    pub(crate) fn mouse_hint(&self) -> String {
        let action = match self.workspace {
            _ if self.gallery.is_open => return "Click a board to open it, or drop a file here".into(),
            _ if self.viewport.grab.as_ref().is_some_and(|grab| !grab.is_drag) => {
                return "Move the pointer, then click to place · Esc cancels".into();
            }
            Workspace::Design if self.design.picks == ElementKind::Vertex => "Drag a vertex to move it".into(),
            Workspace::Design => format!("Click selects {}", self.design.picks.noun(2)),
            Workspace::Play if self.play.targets(self.project.document()).next().is_some() => {
                "Click to play · Right-click turns a face to the front".into()
            }
            Workspace::Analyse => self.analyse.tool.as_ref().map(|tool| tool.view.hint.clone()).unwrap_or_default(),
            _ => String::new(),
        };
        let parts = [action.as_str(), "Drag orbits", "Right-drag pans", "Wheel zooms"];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    fn pointed_at(&self, position: Pos2) -> Option<(Element, Vec3)> {
        let document = self.project.document();
        let kinds: Vec<ElementKind> = match self.workspace {
            Workspace::Design => vec![self.design.picks],
            Workspace::Play => {
                let is_wanted = |&kind: &ElementKind| {
                    kind == ElementKind::Face || self.play.targets(document).any(|target| target.kind() == kind)
                };
                ElementKind::ALL.into_iter().filter(is_wanted).collect()
            }
            _ if document.draft().face_count() == 0 => vec![ElementKind::Vertex, ElementKind::Edge],
            _ => vec![ElementKind::Face],
        };
        // The scene of a large board can lag behind an edit, and then its numbers are not the document's.
        let is_current = self.viewport.scene.as_ref()?.shape().draft().is_clone_of(self.on_stage().0.draft());
        kinds.into_iter().find_map(|kind| self.viewport.pick(position, kind)).filter(|_| is_current)
    }

    pub(super) fn steer(&mut self, ui: &Ui, response: &Response) {
        let (modifiers, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        if response.drag_started_by(PointerButton::Primary)
            && self.workspace == Workspace::Design
            && !modifiers.shift
            && self.viewport.grab.is_none()
        {
            origin.into_iter().for_each(|origin| self.start_drag(origin));
        }
        self.viewport.hovered = None;
        if self.viewport.grab.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            return self.follow_grab(response);
        }
        self.navigate(ui, response);

        let pointed =
            response.hover_pos().filter(|_| !response.dragged()).and_then(|position| self.pointed_at(position));
        self.viewport.hovered = pointed.map(|(element, _)| element);
        match pointed {
            // Where a click makes a move, a double click would make one too, so a right click turns the board as well.
            Some((element, _)) if response.double_clicked() || response.secondary_clicked() => {
                self.viewport.turn_to(element)
            }
            _ if response.clicked() => self.click(pointed, modifiers.shift),
            _ => {}
        }
    }

    fn click(&mut self, pointed: Option<(Element, Vec3)>, adds: bool) {
        self.ctx.request_repaint();
        match (self.workspace, pointed) {
            (Workspace::Design, _) => {
                let selection = &mut self.project.selection;
                if !adds {
                    selection.clear();
                }
                if let Some((element, _)) = pointed.filter(|(element, _)| !selection.remove(element)) {
                    selection.insert(element);
                }
            }
            (Workspace::Play, Some((element, _))) => self.click_in_match(element),
            (Workspace::Analyse, Some((element, point))) => {
                let point = self.viewport.scene.as_ref().map_or(Point::ZERO, |scene| scene.unplace(point));
                self.send_to_tool(Event::Click { element, point });
            }
            _ => {}
        }
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        let viewport = &mut self.viewport;
        let (before, drag) = (viewport.camera, viewport.offset_on_screen(response.drag_delta()));
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            viewport.camera.orbit(drag);
        } else if response.dragged() {
            viewport.camera.pan(drag);
        }
        if let Some(pointer) = response.hover_pos().map(|position| viewport.on_screen(position)) {
            // A wheel turns by lines and zooms; two fingers slide by points and pan; a pinch, or Ctrl with either, zooms.
            let (mut factor, mut slide) = (ui.input(egui::InputState::zoom_delta), egui::Vec2::ZERO);
            for event in ui.input(|input| input.events.clone()) {
                match event {
                    egui::Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                    egui::Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => slide += delta,
                    egui::Event::MouseWheel { delta, .. } => factor *= 1.15f32.powf(delta.y),
                    _ => {}
                }
            }
            if factor != 1.0 || slide != egui::Vec2::ZERO {
                viewport.camera.zoom_at(pointer, factor);
                viewport.camera.pan(viewport.offset_on_screen(slide));
            }
        }
        viewport.flight.take_if(|_| viewport.camera != before);
    }

    /// A drag that begins on a vertex moves it, along with the selection if it is part of that.
    fn start_drag(&mut self, origin: Pos2) {
        let Some((vertex @ Element::Vertex(_), _)) = self.pointed_at(origin) else { return };
        self.end_motion();
        if !self.project.selection.contains(&vertex) {
            self.project.selection = [vertex].into();
        }
        self.viewport.grab =
            Some(Grab { vertices: self.project.selected_vertices(), start: Some(origin), is_drag: true });
    }

    fn follow_grab(&mut self, response: &Response) {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let Some((grab, pointer)) = self.viewport.grab.as_mut().zip(pointer) else { return };
        let (start, is_done) = (*grab.start.get_or_insert(pointer), response.drag_stopped() || response.clicked());
        let (viewport, document) = (&self.viewport, self.project.document());
        let Some((grab, scene)) = viewport.grab.as_ref().zip(viewport.scene.as_ref()) else { return };

        let mut positions = document.draft().positions().to_vec();
        let centre =
            grab.vertices.iter().map(|vertex| positions[vertex.index()]).sum::<Point>() / grab.vertices.len() as f64;
        let nearness = viewport.camera.project(scene.place(centre)).z;
        let under =
            |position| -> Point { scene.unplace(viewport.camera.unproject(viewport.on_screen(position), nearness)) };
        grab.vertices.iter().for_each(|vertex| positions[vertex.index()] += under(pointer) - under(start));
        if positions != self.project.shown().draft().positions()
            && let Some(moved) = self.or_complain(self.project.document().with_positions(positions))
        {
            self.project.preview("Move", moved);
        }
        if is_done {
            self.end_motion();
        }
    }
}
