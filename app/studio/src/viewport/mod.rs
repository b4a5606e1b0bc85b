//! The three-dimensional view of the board. Only `gpu` needs GL; all else works in tests without a display.

mod gpu;
mod input;
mod overlay;
mod pick;
mod stage;

use std::sync::{Arc, Mutex};

use eframe::glow;
use egui::{Pos2, Rect, Sense, Ui, WidgetInfo};
use glam::{Vec2, Vec3};
use gpu::Gpu;
use input::Grab;
use stage::Staged;
use surfboard_figure::{Camera, Scene};
use surfboard_modelling::Document;
use surfboard_sdk::board::{Bounds, Element, Vertex};

use crate::{Studio, look::Tokens};

/// The seconds that the camera takes to reach a new view.
const FLIGHT: f32 = 0.35;

pub struct Viewport {
    pub camera: Camera,
    /// Where the camera is flying from and to, and the share of the way that is done.
    flight: Option<(Camera, Camera, f32)>,
    rect: Rect,
    scene: Option<Arc<Scene>>,
    staged: Staged,
    pub hovered: Option<Element>,
    pub grab: Option<Grab>,
    gpu: Option<Arc<Mutex<Gpu>>>,
}

impl Viewport {
    pub fn new(gl: Option<Arc<glow::Context>>) -> Self {
        let gpu = gl.map(|gl| Arc::new(Mutex::new(Gpu::new(gl))));
        Self {
            camera: Camera::default(),
            flight: None,
            rect: Rect::ZERO,
            scene: None,
            staged: Staged::default(),
            hovered: None,
            grab: None,
            gpu,
        }
    }

    pub fn reset(&mut self, document: &Document) {
        *self = Self { camera: Camera::of(document), gpu: self.gpu.take(), ..Self::new(None) };
    }

    /// GL objects must go while their context is alive.
    pub fn release_gpu(&mut self) {
        self.gpu = None;
    }

    pub fn is_moving(&self) -> bool {
        self.flight.is_some() || self.staged.is_animating()
    }

    /// Half the shorter side, which is the camera's unit on the screen.
    fn unit(&self) -> f32 {
        (self.rect.size().min_elem() / 2.0).max(1.0)
    }

    fn offset_on_screen(&self, offset: egui::Vec2) -> Vec2 {
        Vec2::new(offset.x, -offset.y) / self.unit()
    }

    fn on_screen(&self, position: Pos2) -> Vec2 {
        self.offset_on_screen(position - self.rect.center())
    }

    fn in_window(&self, point: Vec3) -> Pos2 {
        let seen = self.camera.project(point) * self.unit();
        self.rect.center() + egui::vec2(seen.x, -seen.y)
    }

    /// Where an element's centre is in the scene.
    fn centre(&self, element: Element) -> Option<Vec3> {
        let scene = self.scene.as_ref().filter(|scene| scene.shape().draft().contains(element))?;
        Some(scene.centre(element))
    }

    /// Where an element is in the window, if it can be seen.
    pub fn locate(&self, element: Element) -> Option<Pos2> {
        let centre = self.centre(element).filter(|&centre| self.is_in_sight(centre))?;
        Some(self.in_window(centre)).filter(|&position| self.rect.contains(position))
    }

    fn is_in_sight(&self, point: Vec3) -> bool {
        // Finding out takes a search tree, which is not worth making for each frame of a motion.
        self.staged.is_fleeting()
            || self.scene.as_ref().is_some_and(|scene| scene.is_visible(&self.camera, point, 0.01))
    }

    fn fly_to(&mut self, goal: Camera) {
        self.flight = Some((self.camera, goal, 0.0));
    }

    pub fn frame_board(&mut self) {
        self.staged.refit();
        self.fly_to(Camera { turn: self.camera.turn, ..Camera::default() });
    }

    pub fn frame(&mut self, vertices: impl Iterator<Item = Vertex>) {
        let points: Vec<_> =
            vertices.filter_map(|vertex| self.centre(Element::Vertex(vertex))).map(|point| point.as_dvec3()).collect();
        let Bounds { centre, radius } = Bounds::of(&points);
        let zoom = if points.len() > 1 { (0.6 / radius as f32).clamp(1.0, 500.0) } else { self.camera.zoom.max(2.0) };
        self.fly_to(Camera { target: centre.as_vec3(), zoom, ..self.camera });
    }

    /// Turns the board so that an element faces the viewer.
    pub fn turn_to(&mut self, element: Element) {
        let (Some(centre), Some(scene)) = (self.centre(element), &self.scene) else { return };
        let normal = element.face().map_or(centre, |face| scene.shape().draft().face_normal(face).as_vec3());
        let target = if self.camera.zoom > 1.2 { centre } else { self.camera.target };
        // Of the face's two sides, take one from which it can be seen.
        let nearer = if (self.camera.turn * normal).z < 0.0 { -normal } else { normal };
        let views = [nearer, -nearer, centre].map(|direction| Camera { target, ..self.camera.facing(direction) });
        self.fly_to(views.into_iter().find(|view| scene.is_visible(view, centre, 0.01)).unwrap_or(views[0]));
    }

    fn fly(&mut self, ui: &Ui, animates: bool) {
        let Some((from, to, done)) = self.flight.take() else { return };
        let done = if animates { (done + ui.input(|input| input.stable_dt) / FLIGHT).min(1.0) } else { 1.0 };
        self.camera = from.towards(to, egui::emath::easing::cubic_out(done));
        self.flight = (done < 1.0).then_some((from, to, done));
        ui.ctx().request_repaint();
    }
}

impl Studio {
    pub(crate) fn show_viewport(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Board view"));
        self.viewport.rect = rect;
        self.viewport.fly(ui, self.preferences.animates);
        self.steer(ui, &response);
        self.refresh_scene(ui);

        let Viewport { camera, scene: Some(scene), gpu, .. } = &self.viewport else { return };
        if let Some(gpu) = gpu {
            ui.painter().add(gpu::callback(gpu.clone(), scene.clone(), *camera, Tokens::of(ui).backdrop, rect));
        }
        self.paint_overlay(&ui.painter_at(rect), scene);
    }
}
