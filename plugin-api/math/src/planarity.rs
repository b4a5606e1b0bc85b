//! Planar embedding in linear time, by de Fraysseix and Rosenstiehl's left-right criterion as Brandes describes it.
//!
//! A depth-first search orients the links. Each back link must then go left or right of the tree, and links that would
//! cross must go to different sides. The graph is planar if those constraints can all be met.

use crate::{Graph, Lists};

type Link = usize;

/// Back links that must go to one side, from the one that returns lowest to the one that returns highest.
#[derive(Clone, Copy, Default)]
struct Interval {
    low: Option<Link>,
    high: Option<Link>,
}

/// Two intervals that must go to different sides.
#[derive(Clone, Copy, Default)]
struct Conflict {
    left: Interval,
    right: Interval,
}

impl Conflict {
    fn swapped(self) -> Self {
        Self { left: self.right, right: self.left }
    }
}

#[derive(Default)]
struct Search {
    height: Vec<u32>,
    parent: Vec<Option<Link>>,
    /// Tree links run down, and back links up.
    ends: Vec<[u32; 2]>,
    /// The least and second least height that a link's subtree returns to.
    lowest: Vec<[u32; 2]>,
    /// A link's side is that of its reference, or the opposite if it is flipped.
    reference: Vec<Option<Link>>,
    is_flipped: Vec<bool>,
    lowest_return: Vec<Link>,
    conflicts: Vec<Conflict>,
}

/// A step of a depth-first walk.
enum Visit {
    Enter(Link),
    /// After the subtree, if the link leads to one.
    Leave(Link),
}

impl Graph {
    /// Each node's neighbours in their order round it, in a drawing without crossings. Nothing if there is none.
    pub fn planar_embedding(&self) -> Option<Lists<u32>> {
        if self.links().count() > 3 * self.node_count() {
            return None;
        }
        let mut search = Search::oriented(self);
        search.test()?;
        Some(search.embed())
    }
}

impl Search {
    fn oriented(graph: &Graph) -> Self {
        let count = graph.node_count();
        let mut search = Self { height: vec![u32::MAX; count], parent: vec![None; count], ..Self::default() };
        for root in graph.nodes() {
            if search.height[root as usize] != u32::MAX {
                continue;
            }
            search.height[root as usize] = 0;
            let mut stack = vec![(root, graph.neighbours(root).iter())];
            while let Some(&mut (node, ref mut rest)) = stack.last_mut() {
                let (height, link) = (search.height[node as usize], search.ends.len());
                match rest.next().map(|&next| (next, search.height[next as usize])) {
                    Some((next, u32::MAX)) => {
                        search.ends.push([node, next]);
                        search.lowest.push([height; 2]);
                        (search.parent[next as usize], search.height[next as usize]) = (Some(link), height + 1);
                        stack.push((next, graph.neighbours(next).iter()));
                    }
                    Some((next, above)) if above + 1 < height => {
                        search.ends.push([node, next]);
                        search.lowest.push([above, height]);
                        search.pass_up(link);
                    }
                    Some(_) => {}
                    None => {
                        stack.pop();
                        search.parent[node as usize].into_iter().for_each(|link| search.pass_up(link));
                    }
                }
            }
        }
        let links = search.ends.len();
        Self { reference: vec![None; links], is_flipped: vec![false; links], lowest_return: vec![0; links], ..search }
    }

    /// Merges a finished link's low points into those of the tree link above it.
    fn pass_up(&mut self, link: Link) {
        if let Some(above) = self.above(link) {
            let ([a, a2], [b, b2]) = (self.lowest[link], self.lowest[above]);
            self.lowest[above] =
                [a.min(b), if a == b { a2.min(b2) } else { a.max(b).min(if a < b { a2 } else { b2 }) }];
        }
    }

    fn above(&self, link: Link) -> Option<Link> {
        self.parent[self.ends[link][0] as usize]
    }

    fn start_height(&self, link: Link) -> u32 {
        self.height[self.ends[link][0] as usize]
    }

    fn is_tree(&self, link: Link) -> bool {
        self.parent[self.ends[link][1] as usize] == Some(link)
    }

    /// The links that leave each node: outermost first, or with their sides taken into account from left to right.
    fn sorted_links(&self, by_side: bool) -> Lists<Link> {
        let mut links = Lists::grouped(
            self.height.len(),
            self.ends.iter().enumerate().map(|(link, ends)| (ends[0] as usize, link)),
        );
        let key = |&link: &Link| {
            let nesting =
                2 * i64::from(self.lowest[link][0]) + i64::from(self.lowest[link][1] < self.start_height(link)) + 1;
            if by_side && self.is_flipped[link] { -nesting } else { nesting }
        };
        (0..links.len()).for_each(|node| links.list_mut(node).sort_by_key(key));
        links
    }

    fn walk(&self, links: &Lists<Link>) -> Vec<Visit> {
        let roots = (0..self.height.len()).filter(|&node| self.parent[node].is_none());
        let mut stack: Vec<Visit> =
            roots.flat_map(|root| links[root].iter().rev().copied().map(Visit::Enter)).collect();
        let mut visits = Vec::new();
        while let Some(visit) = stack.pop() {
            if let Visit::Enter(link) = visit {
                stack.push(Visit::Leave(link));
                let below = if self.is_tree(link) { &links[self.ends[link][1] as usize] } else { &[] };
                stack.extend(below.iter().rev().copied().map(Visit::Enter));
            }
            visits.push(visit);
        }
        visits
    }

    fn test(&mut self) -> Option<()> {
        let links = self.sorted_links(false);
        // How many conflicts there were when each open link was entered.
        let mut floors = Vec::new();
        for visit in self.walk(&links) {
            match visit {
                Visit::Enter(link) => {
                    floors.push(self.conflicts.len());
                    if !self.is_tree(link) {
                        self.lowest_return[link] = link;
                        self.conflicts.push(Conflict {
                            left: Interval::default(),
                            right: Interval { low: Some(link), high: Some(link) },
                        });
                    }
                }
                Visit::Leave(link) => {
                    if self.is_tree(link) {
                        self.drop_returns_to_start(link);
                    }
                    let floor = floors.pop().expect("the link was entered");
                    match self.above(link).filter(|_| self.lowest[link][0] < self.start_height(link)) {
                        Some(above) if links[self.ends[link][0] as usize][0] == link => {
                            self.lowest_return[above] = self.lowest_return[link]
                        }
                        Some(above) => self.constrain(link, above, floor)?,
                        None => {}
                    }
                }
            }
        }
        Some(())
    }

    fn clashes(&self, interval: Interval, link: Link) -> bool {
        interval.high.is_some_and(|high| self.lowest[high][0] > self.lowest[link][0])
    }

    /// Puts a lower interval on the same side as a higher one, and makes them one.
    fn extend(&mut self, higher: &mut Interval, lower: Interval) {
        match (higher.low, lower.high) {
            (_, None) => return,
            (Some(low), _) => self.reference[low] = lower.high,
            (None, _) => higher.high = lower.high,
        }
        higher.low = lower.low;
    }

    /// The returns of `link` go to one side, and those of its earlier siblings that they would cross to the other.
    fn constrain(&mut self, link: Link, above: Link, floor: usize) -> Option<()> {
        let mut merged = Conflict::default();
        for own in self.conflicts.split_off(floor).into_iter().rev() {
            let own = if own.left.high.is_some() { own.swapped() } else { own };
            let low = own.right.low.filter(|_| own.left.high.is_none())?;
            if self.lowest[low][0] > self.lowest[above][0] {
                self.extend(&mut merged.right, own.right);
            } else {
                self.reference[low] = Some(self.lowest_return[above]);
            }
        }
        while let Some(&earlier) =
            self.conflicts.last().filter(|top| self.clashes(top.left, link) || self.clashes(top.right, link))
        {
            self.conflicts.pop();
            let earlier = if self.clashes(earlier.right, link) { earlier.swapped() } else { earlier };
            if self.clashes(earlier.right, link) {
                return None;
            }
            self.extend(&mut merged.right, earlier.right);
            self.extend(&mut merged.left, earlier.left);
        }
        self.conflicts.extend((merged.left.high.is_some() || merged.right.high.is_some()).then_some(merged));
        Some(())
    }

    /// Back links that end where a finished tree link starts constrain nothing further.
    fn drop_returns_to_start(&mut self, link: Link) {
        let height = self.start_height(link);
        while let Some(mut top) = self.conflicts.pop() {
            let lows = [top.left.low, top.right.low].into_iter().flatten();
            if lows.map(|low| self.lowest[low][0]).min() == Some(height) {
                top.left.low.into_iter().for_each(|low| self.is_flipped[low] = true);
                continue;
            }
            for _ in 0..2 {
                while let Some(high) = top.left.high.filter(|&high| self.lowest[high][0] == height) {
                    top.left.high = self.reference[high];
                }
                if let Some(low) = top.left.low.take_if(|_| top.left.high.is_none()) {
                    (self.reference[low], self.is_flipped[low]) = (top.right.low, true);
                }
                top = top.swapped();
            }
            self.conflicts.push(top);
            break;
        }
        // The link goes to the side of its highest return.
        if let Some(top) = self.conflicts.last().filter(|_| self.lowest[link][0] < height) {
            self.reference[link] =
                [top.left.high, top.right.high].into_iter().flatten().max_by_key(|&high| self.lowest[high][0]);
        }
    }

    fn embed(mut self) -> Lists<u32> {
        let mut chain = Vec::new();
        for start in 0..self.ends.len() {
            let mut link = start;
            while let Some(next) = self.reference[link].take() {
                chain.push((link, next));
                link = next;
            }
            chain.drain(..).rev().for_each(|(link, next)| self.is_flipped[link] ^= self.is_flipped[next]);
        }
        // The back links that arrive at a node from one subtree lie on either side of the tree link into it.
        let links = self.sorted_links(true);
        let (mut open, mut arrivals) = (vec![0; self.height.len()], Vec::new());
        for visit in self.walk(&links) {
            let Visit::Enter(link) = visit else { continue };
            let [from, to] = self.ends[link];
            if self.is_tree(link) {
                open[from as usize] = link;
            } else {
                arrivals.push((2 * open[to as usize] + usize::from(!self.is_flipped[link]), from));
            }
        }
        let arrivals = Lists::grouped(2 * self.ends.len(), arrivals.into_iter().rev());
        let round = |node: usize| {
            let onward = links[node].iter().flat_map(|&link| {
                arrivals[2 * link].iter().chain(&self.ends[link][1..]).chain(&arrivals[2 * link + 1])
            });
            self.parent[node].map(|link| self.ends[link][0]).into_iter().chain(onward.copied())
        };
        (0..self.height.len()).map(round).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of faces of a rotation system, in which a lone node has one.
    fn face_count(rotations: &[Vec<u32>]) -> usize {
        let mut seen = std::collections::HashSet::new();
        let darts = rotations.iter().zip(0u32..).flat_map(|(list, node)| list.iter().map(move |&next| (node, next)));
        let traces_a_face = |&(mut from, mut to): &(u32, u32)| {
            let is_new = !seen.contains(&(from, to));
            while seen.insert((from, to)) {
                let list = &rotations[to as usize];
                (from, to) = (to, list[(list.iter().position(|&node| node == from).unwrap() + 1) % list.len()]);
            }
            is_new
        };
        darts.filter(traces_a_face).count() + rotations.iter().filter(|list| list.is_empty()).count()
    }

    /// Tries every order of the entries from `place` on in the list of `node`, and in all later lists.
    fn reaches(rotations: &mut [Vec<u32>], node: usize, place: usize, faces: usize) -> bool {
        match rotations.get(node).map(Vec::len) {
            None => face_count(rotations) == faces,
            Some(length) if place + 1 >= length => reaches(rotations, node + 1, 1, faces),
            Some(length) => (place..length).any(|other| {
                rotations[node].swap(place, other);
                let found = reaches(rotations, node, place + 1, faces);
                rotations[node].swap(place, other);
                found
            }),
        }
    }

    #[test]
    fn every_embedding_is_planar_and_none_is_missed() {
        let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..3000 {
            let count = rng.u32(5..if round % 2 == 0 { 10 } else { 40 });
            let links: Vec<_> = (0..count + rng.u32(..14)).map(|_| [rng.u32(..count), rng.u32(..count)]).collect();
            let graph = Graph::new(count as usize, links.into_iter());
            let planar_faces = 2 * graph.pieces().count + graph.links().count() - count as usize;
            let mut plain: Vec<_> = graph.nodes().map(|node| graph.neighbours(node).to_vec()).collect();
            let orders: f64 = plain.iter().flat_map(|list| 1..list.len()).map(|factor| factor as f64).product();
            if let Some(embedding) = graph.planar_embedding() {
                let mut lists: Vec<_> = embedding.iter().map(<[u32]>::to_vec).collect();
                assert_eq!(face_count(&lists), planar_faces, "{graph:?}");
                lists.iter_mut().for_each(|list| list.sort_unstable());
                assert_eq!(lists, plain);
            } else if orders < 20_000.0 {
                assert!(!reaches(&mut plain, 0, 1, planar_faces), "{graph:?}");
                refused += 1;
            }
        }
        assert!(refused > 10, "{refused}");
    }
}
