//! Stones and their groups, kept up to date move by move.

use surfboard_sdk::{game::Player, math::Graph};

const EMPTY: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Cell {
    owner: u8,
    /// The face that holds the data of this stone's group, and the next stone in the group's ring.
    head: u32,
    next: u32,
    group: Group,
}

#[derive(Clone, Copy, Default)]
struct Group {
    size: u32,
    /// The pairs of a stone and an empty neighbour, and the sum of those neighbours' numbers.
    contacts: u32,
    contact_sum: u64,
    hash: u64,
}

#[derive(Clone)]
pub struct Stones {
    cells: Vec<Cell>,
    hash: u64,
}

/// What a stone would do.
pub struct Effect {
    pub captures: bool,
    pub is_suicide: bool,
    /// [`Stones::hash`] afterwards.
    pub hash: u64,
}

/// A number that looks random for each face and player (SplitMix64's finaliser).
fn stone_hash(face: u32, player: Player) -> u64 {
    let x = (u64::from(face) * 4 + player as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    x ^ x >> 31
}

impl Stones {
    pub fn new(face_count: usize) -> Self {
        Self { cells: vec![Cell { owner: EMPTY, head: 0, next: 0, group: Group::default() }; face_count], hash: 0 }
    }

    /// Equal for equal arrangements of stones.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn owner(&self, face: u32) -> Option<Player> {
        Some(self.cell(face).owner).filter(|&owner| owner != EMPTY).map(Player::from)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, Player)> {
        (0..self.cells.len() as u32).filter_map(|face| Some((face, self.owner(face)?)))
    }

    /// The same face for all stones of a group.
    pub fn head(&self, stone: u32) -> u32 {
        self.cell(stone).head
    }

    pub fn group_of(&self, stone: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(stone), move |&face| Some(self.cell(face).next).filter(|&next| next != stone))
    }

    /// The liberty of a stone's group, if it has exactly one.
    pub fn last_liberty(&self, graph: &Graph, stone: u32) -> Option<u32> {
        let group = self.group(stone);
        let mean = group.contact_sum.checked_div(group.contacts.into())? as u32;
        (self.owner(mean).is_none() && self.depends_on(graph, stone, mean)).then_some(mean)
    }

    /// Whether a stone's group has no liberty but the empty `face`.
    pub fn depends_on(&self, graph: &Graph, stone: u32, face: u32) -> bool {
        let (head, group) = (self.head(stone), self.group(stone));
        let in_group = |&&other: &&u32| self.cell(other).owner != EMPTY && self.head(other) == head;
        group.contact_sum == u64::from(face) * u64::from(group.contacts)
            && graph.neighbours(face).iter().filter(in_group).count() == group.contacts as usize
    }

    /// What a stone on the empty `face` would do, were suicide allowed.
    pub fn effect(&self, graph: &Graph, face: u32, player: Player) -> Effect {
        let neighbours = graph.neighbours(face);
        let (mut breathes, mut captures, mut captured, mut own) = (false, false, 0, 0);
        for (i, &other) in neighbours.iter().enumerate() {
            let Some(owner) = self.owner(other) else {
                breathes = true;
                continue;
            };
            let is_seen = |&earlier: &u32| self.owner(earlier).is_some() && self.head(earlier) == self.head(other);
            if !self.depends_on(graph, other, face) {
                breathes |= owner == player;
            } else if !neighbours[..i].iter().any(is_seen) {
                captures |= owner != player;
                *if owner == player { &mut own } else { &mut captured } ^= self.group(other).hash;
            }
        }
        let is_suicide = !breathes && !captures;
        Effect {
            captures,
            is_suicide,
            hash: self.hash ^ if is_suicide { own } else { captured ^ stone_hash(face, player) },
        }
    }

    /// Plays a stone, and calls `on_loss` for each stone that leaves the board.
    pub fn play(&mut self, graph: &Graph, face: u32, player: Player, mut on_loss: impl FnMut(u32, Player)) {
        self.put(graph, face, player);
        // With three players, removing one group could give air to another that must leave as well.
        let is_captured =
            |&other: &u32| self.owner(other).is_some_and(|owner| owner != player) && self.is_choked(other);
        let captured: Vec<u32> = graph.neighbours(face).iter().copied().filter(is_captured).collect();
        for stone in captured {
            self.remove_group(graph, stone, &mut on_loss);
        }
        if self.is_choked(face) {
            self.remove_group(graph, face, &mut on_loss);
        }
    }

    /// Adds a stone without capturing anything.
    pub fn put(&mut self, graph: &Graph, face: u32, player: Player) {
        let mut group = Group { size: 1, hash: stone_hash(face, player), ..Group::default() };
        for &other in graph.neighbours(face) {
            if self.owner(other).is_none() {
                group.contacts += 1;
                group.contact_sum += u64::from(other);
            } else {
                let other = self.group_mut(other);
                other.contacts -= 1;
                other.contact_sum -= u64::from(face);
            }
        }
        self.hash ^= group.hash;
        self.cells[face as usize] = Cell { owner: player as u8, head: face, next: face, group };
        for &other in graph.neighbours(face) {
            if self.owner(other) == Some(player) && self.head(other) != self.head(face) {
                self.merge(self.head(other), self.head(face));
            }
        }
    }

    fn merge(&mut self, a: u32, b: u32) {
        let (large, small) = if self.group(a).size >= self.group(b).size { (a, b) } else { (b, a) };
        let added = *self.group(small);
        let group = self.group_mut(large);
        group.size += added.size;
        group.contacts += added.contacts;
        group.contact_sum += added.contact_sum;
        group.hash ^= added.hash;
        let mut stone = small;
        for _ in 0..added.size {
            self.cells[stone as usize].head = large;
            stone = self.cell(stone).next;
        }
        let after_large = self.cell(large).next;
        self.cells[large as usize].next = std::mem::replace(&mut self.cells[small as usize].next, after_large);
    }

    fn remove_group(&mut self, graph: &Graph, mut stone: u32, on_loss: &mut impl FnMut(u32, Player)) {
        while let Some(owner) = self.owner(stone) {
            self.cells[stone as usize].owner = EMPTY;
            self.hash ^= stone_hash(stone, owner);
            for &other in graph.neighbours(stone) {
                if self.owner(other).is_some() {
                    let other = self.group_mut(other);
                    other.contacts += 1;
                    other.contact_sum += u64::from(stone);
                }
            }
            on_loss(stone, owner);
            stone = self.cell(stone).next;
        }
    }

    fn is_choked(&self, stone: u32) -> bool {
        self.group(stone).contacts == 0
    }

    fn cell(&self, face: u32) -> &Cell {
        &self.cells[face as usize]
    }

    fn group(&self, stone: u32) -> &Group {
        &self.cell(self.head(stone)).group
    }

    fn group_mut(&mut self, stone: u32) -> &mut Group {
        let head = self.head(stone);
        &mut self.cells[head as usize].group
    }
}
