//! L-BFGS with a backtracking line search.

use std::collections::VecDeque;

use surfboard_sdk::board::Point;

/// The steps that shape the next one.
const MEMORY: usize = 6;
/// No coordinate moves further in one step, so that a surface is not thrown through itself.
const LONGEST_STEP: f64 = 0.3;
/// The descent has settled when three steps in a row move no coordinate further than this.
const SETTLED: f64 = 2e-4;

pub struct Descent {
    points: Vec<Point>,
    gradient: Vec<Point>,
    value: f64,
    /// Recent changes of the points and of the gradient, and their product.
    history: VecDeque<(Vec<Point>, Vec<Point>, f64)>,
    quiet_steps: u32,
}

fn dot(a: &[Point], b: &[Point]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<Point>().element_sum()
}

fn add_multiple(sum: &mut [Point], factor: f64, addend: &[Point]) {
    sum.iter_mut().zip(addend).for_each(|(sum, addend)| *sum += factor * addend);
}

impl Descent {
    /// `evaluate` returns the function's value at some points, and adds its gradient to its second argument.
    pub fn new(points: Vec<Point>, evaluate: impl Fn(&[Point], &mut [Point]) -> f64) -> Self {
        let mut gradient = vec![Point::ZERO; points.len()];
        let value = evaluate(&points, &mut gradient);
        Self { points, gradient, value, history: VecDeque::new(), quiet_steps: 0 }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// False once it has settled.
    pub fn step(&mut self, evaluate: impl Fn(&[Point], &mut [Point]) -> f64) -> bool {
        if self.quiet_steps >= 3 {
            return false;
        }
        let direction = self.direction();
        let reach = direction.iter().map(|step| step.abs().max_element()).fold(0.0, f64::max);
        let slope = dot(&direction, &self.gradient);
        for length in (0..20).map(|halvings| (LONGEST_STEP / reach).min(1.0) / f64::from(1 << halvings)) {
            let mut points = self.points.clone();
            add_multiple(&mut points, length, &direction);
            let mut gradient = vec![Point::ZERO; points.len()];
            let value = evaluate(&points, &mut gradient);
            if value < self.value + 1e-4 * length * slope {
                let difference =
                    |new: &[Point], old: &[Point]| new.iter().zip(old).map(|(new, old)| new - old).collect();
                self.remember(difference(&points, &self.points), difference(&gradient, &self.gradient));
                (self.points, self.gradient, self.value) = (points, gradient, value);
                self.quiet_steps = if length * reach < SETTLED { self.quiet_steps + 1 } else { 0 };
                return true;
            }
        }
        self.quiet_steps = u32::MAX;
        false
    }

    fn remember(&mut self, moved: Vec<Point>, turned: Vec<Point>) {
        let curvature = dot(&moved, &turned);
        if curvature > 1e-10 * dot(&turned, &turned) {
            self.history.push_front((moved, turned, curvature));
            self.history.truncate(MEMORY);
        }
    }

    fn direction(&self) -> Vec<Point> {
        let mut direction: Vec<Point> = self.gradient.iter().map(|slope| -slope).collect();
        let mut weights = Vec::new();
        for (moved, turned, curvature) in &self.history {
            weights.push(dot(moved, &direction) / curvature);
            add_multiple(&mut direction, -weights[weights.len() - 1], turned);
        }
        let scale = self.history.front().map_or(0.1, |(_, turned, curvature)| curvature / dot(turned, turned));
        direction.iter_mut().for_each(|step| *step *= scale);
        for ((moved, turned, curvature), weight) in self.history.iter().zip(weights).rev() {
            let factor = weight - dot(turned, &direction) / curvature;
            add_multiple(&mut direction, factor, moved);
        }
        direction
    }
}
