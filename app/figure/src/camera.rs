//! A view of a scene, in whose coordinates the board fills the unit ball.

use glam::{DQuat, Mat4, Quat, Vec2, Vec3, Vec4};
use surfboard_modelling::Document;
use surfboard_sdk::board::{Draft, Point};

/// How far the eye is from the target. Zooming changes the lens instead, so nothing is ever cut off in front.
const DISTANCE: f32 = 5.0;
const NEAR: f32 = 1.0;
const FAR: f32 = 9.0;
/// The target stays this near the board's centre.
const ROAM: f32 = 2.0;
/// At zoom 1 the unit ball fills this share of the window.
const FILL: f32 = 0.86;

/// Positions on the screen are measured from its middle, with y up, in halves of its shorter side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// From the scene's axes to the camera's: x right, y up, z towards the eye.
    pub turn: Quat,
    pub target: Vec3,
    pub zoom: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { turn: Quat::IDENTITY, target: Vec3::ZERO, zoom: 1.0 }
    }
}

impl Camera {
    /// The document's own view, or else a good one.
    pub fn of(document: &Document) -> Self {
        let own = |turn| Self { turn: DQuat::from_array(turn).normalize().as_quat(), ..Self::default() };
        document.figure.turn.map_or_else(|| Self::suiting(document.draft()), own)
    }

    /// Straight down on a flat board; otherwise from above a corner, and the lower the taller the board is.
    pub fn suiting(draft: &Draft) -> Self {
        let points = crate::scene::extent(draft);
        let extent = |choose: fn(Point, Point) -> Point| points.iter().copied().reduce(choose).unwrap_or_default();
        let size = extent(Point::max) - extent(Point::min);
        let tallness = (size.z / size.x.max(size.y).max(f64::MIN_POSITIVE)) as f32;
        if tallness < 0.02 {
            return Self::default();
        }
        Self::from_angles(24.0, 48.0 - 22.0 * tallness.min(1.5))
    }

    /// From so many degrees round the z-axis, starting on the negative y-axis, and so many above the xy-plane.
    pub fn from_angles(round: f32, up: f32) -> Self {
        Self {
            turn: Quat::from_rotation_x((up - 90.0).to_radians()) * Quat::from_rotation_z(-round.to_radians()),
            ..Self::default()
        }
    }

    /// The turn as a document stores it.
    pub fn stored_turn(&self) -> [f64; 4] {
        self.turn.to_array().map(|x| (f64::from(x) * 1e6).round() / 1e6)
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.turn.inverse() * Vec3::Z * DISTANCE
    }

    /// The point's place on the screen, and as z its nearness: 1 at the target's depth, and linear across the screen on
    /// any plane. A length there looks z times [`Self::scale`] long.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.turn * (point - self.target);
        let nearness = DISTANCE / (DISTANCE - seen.z).max(NEAR);
        (seen.truncate() * nearness * self.scale()).extend(nearness)
    }

    /// Undoes [`Self::project`].
    pub fn unproject(&self, screen: Vec2, nearness: f32) -> Vec3 {
        self.target + self.turn.inverse() * (screen / (nearness * self.scale())).extend(DISTANCE - DISTANCE / nearness)
    }

    pub fn scale(&self) -> f32 {
        FILL * self.zoom
    }

    pub fn ray(&self, screen: Vec2) -> Ray {
        Ray { origin: self.eye(), direction: (self.unproject(screen, 1.0) - self.eye()).normalize() }
    }

    /// The same projection as GL wants it, for a window of this size.
    pub fn matrix(&self, window: Vec2) -> Mat4 {
        let focus = DISTANCE * self.scale() * window.min_element() / window;
        let depth = [(FAR + NEAR) / (NEAR - FAR), 2.0 * FAR * NEAR / (NEAR - FAR)];
        let lens = Mat4::from_cols(
            Vec4::X * focus.x,
            Vec4::Y * focus.y,
            Vec4::new(0.0, 0.0, depth[0], -1.0),
            Vec4::Z * depth[1],
        );
        lens * Mat4::from_quat(self.turn) * Mat4::from_translation(-self.eye())
    }

    /// Rolls the board like a ball under a drag. There are no poles and no fixed up.
    pub fn orbit(&mut self, drag: Vec2) {
        let axis = Vec3::new(-drag.y, drag.x, 0.0) * 1.6 / self.zoom.max(1.0).sqrt();
        self.turn = (Quat::from_scaled_axis(axis) * self.turn).normalize();
    }

    pub fn pan(&mut self, drag: Vec2) {
        self.target = self.unproject(-drag, 1.0).clamp_length_max(ROAM);
    }

    /// What is under the pointer, at the target's depth, stays there.
    pub fn zoom_at(&mut self, pointer: Vec2, factor: f32) {
        let before = self.zoom;
        self.zoom = (self.zoom * factor).clamp(0.3, 2000.0);
        self.pan(pointer * (1.0 - self.zoom / before));
    }

    /// This view after the least turn that makes a direction in the scene point at the eye.
    #[must_use]
    pub fn facing(self, direction: Vec3) -> Self {
        Self {
            turn: Quat::from_rotation_arc((self.turn * direction).normalize_or(Vec3::Z), Vec3::Z) * self.turn,
            ..self
        }
    }

    /// The view that share of the way to another.
    #[must_use]
    pub fn towards(self, goal: Self, share: f32) -> Self {
        Self {
            turn: self.turn.slerp(goal.turn, share),
            target: self.target.lerp(goal.target, share),
            zoom: self.zoom * (goal.zoom / self.zoom).powf(share),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrix_the_projection_and_the_rays_agree() {
        let mut camera = Camera::default();
        camera.orbit(Vec2::new(0.3, -0.7));
        let (pointer, point) = (Vec2::new(0.4, 0.2), Vec3::new(0.2, -0.5, 0.6));
        let under_pointer = camera.unproject(pointer, 1.0);
        camera.zoom_at(pointer, 2.5);
        assert!(camera.project(under_pointer).truncate().abs_diff_eq(pointer, 1e-5));

        let seen = camera.project(point);
        assert!(camera.unproject(seen.truncate(), seen.z).abs_diff_eq(point, 1e-5));
        assert!(camera.ray(seen.truncate()).at(camera.eye().distance(point)).abs_diff_eq(point, 1e-5));
        let clip = camera.matrix(Vec2::new(200.0, 100.0)).project_point3(point);
        assert!((clip.truncate() * Vec2::new(2.0, 1.0)).abs_diff_eq(seen.truncate(), 1e-5));
    }
}
