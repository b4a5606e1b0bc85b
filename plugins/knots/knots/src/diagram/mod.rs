//! Link diagrams, classical or virtual, as signed Gauss codes.

mod jones;
mod projection;
mod simplify;

pub use jones::jones;
pub use projection::project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub crossing: usize,
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// The crossings that each component passes, in order. Each is passed once over and once under.
    pub components: Vec<Vec<Passage>>,
    /// Whether each crossing is right-handed.
    pub is_positive: Vec<bool>,
}

impl Diagram {
    pub fn crossing_count(&self) -> usize {
        self.is_positive.len()
    }

    fn sign(&self, crossing: usize) -> i64 {
        if self.is_positive[crossing] { 1 } else { -1 }
    }

    pub fn writhe(&self) -> i64 {
        (0..self.crossing_count()).map(|crossing| self.sign(crossing)).sum()
    }

    /// Of all pairs of components of a classical diagram, sorted.
    pub fn linking_numbers(&self) -> Vec<i64> {
        let mut strands = vec![[0; 2]; self.crossing_count()];
        for (component, passages) in self.components.iter().enumerate() {
            passages.iter().for_each(|passage| strands[passage.crossing][usize::from(passage.is_over)] = component);
        }
        let pairs_below = |component: usize| component * component.saturating_sub(1) / 2;
        let mut numbers = vec![0; pairs_below(self.components.len())];
        for (crossing, [under, over]) in strands.into_iter().enumerate().filter(|(_, [under, over])| under < over) {
            numbers[pairs_below(over) + under] += self.sign(crossing);
        }
        numbers.sort_unstable();
        numbers
    }

    /// For each crossing its four arcs, numbered from 1, anticlockwise from the one that arrives underneath.
    pub fn pd_code(&self) -> Vec<[usize; 4]> {
        let mut code = vec![[0; 4]; self.crossing_count()];
        let mut first_arc = 1;
        for passages in &self.components {
            for (i, &Passage { crossing, is_over }) in passages.iter().enumerate() {
                let arrival = match (is_over, self.is_positive[crossing]) {
                    (false, _) => 0,
                    (true, false) => 1,
                    (true, true) => 3,
                };
                code[crossing][arrival] = first_arc + i;
                code[crossing][(arrival + 2) % 4] = first_arc + (i + 1) % passages.len();
            }
            first_arc += passages.len();
        }
        code
    }
}
