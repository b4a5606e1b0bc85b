/// A partition of `0..n` whose classes can be merged. Each class is named by its least member.
#[derive(Clone, Debug)]
pub struct UnionFind {
    parent: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count as u32).collect() }
    }

    /// The least member of `member`'s class.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parent[member] as usize != member {
            let grandparent = self.parent[self.parent[member] as usize];
            self.parent[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    /// Merges two classes. False if they were one already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// The number of each member's class, counting classes in the order of their least members, and how many there are.
    pub fn into_classes(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        for member in 0..self.parent.len() {
            // A parent comes before its child, so it holds its class's number by now.
            let parent = self.parent[member] as usize;
            self.parent[member] = if parent == member { count } else { self.parent[parent] };
            count += u32::from(parent == member);
        }
        (self.parent, count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_numbered_by_their_least_members() {
        let mut classes = UnionFind::new(6);
        assert!(classes.join(5, 3) && classes.join(3, 1) && classes.join(4, 2));
        assert!(!classes.join(1, 5));
        assert_eq!(classes.into_classes(), (vec![0, 1, 2, 1, 2, 1], 3));
    }
}
