//! Casting rays at triangles, for picking and for hiding labels.

use glam::{Vec3, Vec3A};

use crate::Ray;

const LEAF: usize = 8;

/// A complete binary tree of boxes over the triangles, which are sorted along a Z-shaped curve.
pub struct Tree {
    order: Vec<u32>,
    /// Node i has the children 2i and 2i + 1. The second half are the leaves.
    boxes: Vec<[Vec3A; 2]>,
}

/// Ten bits of each coordinate, interleaved.
fn z_order(point: Vec3) -> u32 {
    let spread = |x: f32| {
        let bits = ((x + 1.0) * 512.0).clamp(0.0, 1023.0) as u32;
        [(16, 0x0300_00FF), (8, 0x0300_F00F), (4, 0x030C_30C3), (2, 0x0924_9249)]
            .into_iter()
            .fold(bits, |x, (shift, mask)| (x | x << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1 | spread(point.z) << 2
}

impl Tree {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let mut keyed: Vec<(u32, u32)> =
            triangles.iter().map(|[a, b, c]| z_order((a + b + c) / 3.0)).zip(0..).collect();
        keyed.sort_unstable();
        let order: Vec<u32> = keyed.into_iter().map(|(_, triangle)| triangle).collect();
        let leaves = order.len().div_ceil(LEAF).next_power_of_two();
        let join = |a: [Vec3A; 2], b: [Vec3A; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let mut boxes = vec![[Vec3A::INFINITY, Vec3A::NEG_INFINITY]; 2 * leaves];
        for (leaf, members) in boxes[leaves..].iter_mut().zip(order.chunks(LEAF)) {
            *leaf = members
                .iter()
                .flat_map(|&member| triangles[member as usize])
                .map(|corner| [corner.into(); 2])
                .fold(*leaf, join);
        }
        (1..leaves).rev().for_each(|node| boxes[node] = join(boxes[2 * node], boxes[2 * node + 1]));
        Self { order, boxes }
    }

    /// The first triangle that the ray meets, and how far away.
    pub fn cast(&self, triangles: &[[Vec3; 3]], ray: Ray) -> Option<(usize, f32)> {
        let (origin, slowness) = (Vec3A::from(ray.origin), Vec3A::from(ray.direction + 1e-20).recip());
        let (leaves, mut stack, mut first) = (self.boxes.len() / 2, vec![1], (None, f32::INFINITY));
        while let Some(node) = stack.pop() {
            let [low, high] = self.boxes[node];
            let [a, b] = [low - 1e-5, high + 1e-5].map(|corner| (corner - origin) * slowness);
            if low.x > high.x || a.min(b).max_element().max(0.0) > a.max(b).min_element().min(first.1) {
                continue;
            } else if node < leaves {
                stack.extend([2 * node, 2 * node + 1]);
                continue;
            }
            for &member in self.order[(node - leaves) * LEAF..].iter().take(LEAF) {
                if let Some(distance) = hit(triangles[member as usize], ray).filter(|&distance| distance < first.1) {
                    first = (Some(member as usize), distance);
                }
            }
        }
        first.0.map(|triangle| (triangle, first.1))
    }
}

/// Möller and Trumbore's test, a little generous so that no ray slips between two triangles.
fn hit([a, b, c]: [Vec3; 3], ray: Ray) -> Option<f32> {
    let (offset, across) = (ray.origin - a, ray.direction.cross(c - a));
    let (scale, up) = (1.0 / (b - a).dot(across), offset.cross(b - a));
    let [u, v, distance] = [offset.dot(across), ray.direction.dot(up), (c - a).dot(up)].map(|x| x * scale);
    (u >= -1e-4 && v >= -1e-4 && u + v <= 1.0 + 1e-4 && distance > 0.0).then_some(distance)
}

#[cfg(test)]
mod tests {
    use surfboard_sdk::Rng;

    use super::*;

    #[test]
    fn the_tree_finds_what_trying_every_triangle_finds() {
        let mut rng = Rng::with_seed(1);
        let mut point = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        for count in [0, 1, 9, 300] {
            let triangles: Vec<[Vec3; 3]> =
                (0..count).map(|_| [point(); 3].map(|centre| centre + point() * 0.3)).collect();
            let tree = Tree::new(&triangles);
            for _ in 0..300 {
                let ray = Ray { origin: point(), direction: point().normalize() };
                let naive = triangles.iter().filter_map(|&triangle| hit(triangle, ray)).reduce(f32::min);
                assert_eq!(tree.cast(&triangles, ray).map(|(_, distance)| distance), naive);
            }
        }
    }
}
