//! A plugin that goes wrong on request, and entries that use the parts of the interface that no stock plugin does.

use std::time::Duration;

use surfboard_sdk::{
    prelude::*,
    report::NewBoard,
    tool::{Event, Stored, View},
};

export_plugin!("faulty": analysis Trouble, game Hop, tool Clock);

choices! {
    pub enum Fault {
        None = "none",
        Panic = "panic",
        Crash = "crash",
        Hang = "hang",
        Hoard = "hoard",
        Dawdle = "dawdle",
        Chatter = "chatter",
    }
}

parameters! {
    pub struct Settings {
        /// What goes wrong.
        fault: Fault = Fault::None;
    }
}

impl Fault {
    fn strike(self, job: Job) {
        let mut hoard = Vec::new();
        loop {
            match self {
                Self::Panic => panic!("out of cheese"),
                Self::Crash => std::process::abort(),
                Self::Chatter => return println!("chatter on standard output"),
                Self::Hoard if hoard.len() < 500 => hoard.push(std::hint::black_box(vec![1u8; 1 << 20])),
                Self::Dawdle if !job.should_stop() => job.progress(0.5, "Half way for ever"),
                Self::Hang => {}
                _ => return,
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

struct Trouble;

impl Analysis for Trouble {
    const INFO: Info = Info { name: "trouble", title: "Trouble", about: "Gives the dual.", needs: Needs::SURFACE };
    type Parameters = Settings;

    fn run(board: &Board, settings: Settings, job: Job) -> Result<Report> {
        settings.fault.strike(job);
        let standing = if job.should_stop() { Standing::Partial } else { Standing::Proved };
        let boards = vec![NewBoard { title: "the dual".into(), draft: board.dual()?.draft().clone() }];
        Ok(Report { standing, boards, ..Report::new() }.with(Fact::new("seed", "Seed", job.seed)))
    }
}

/// Two teams of two move one stone, by two clicks, to a higher neighbour. The fault strikes at the first move.
struct Hop {
    board: Board,
    fault: Fault,
}

impl Rules for Hop {
    /// The faces that the stone has been on.
    type Position = Vec<Face>;

    fn players(&self) -> usize {
        4
    }

    fn turn(&self, trail: &Vec<Face>) -> Turn {
        let mut moves = Vec::new();
        self.moves(trail, &mut moves);
        if moves.is_empty() { Turn::Over } else { Turn::Of((trail.len() - 1) % 4) }
    }

    fn moves(&self, trail: &Vec<Face>, moves: &mut Vec<Move>) {
        let here = trail[trail.len() - 1];
        let neighbours = self.board.sides(here).filter_map(|side| self.board.neighbour(side));
        moves.extend(neighbours.filter(|&face| face > here).map(|face| Move::from(face.0)));
    }

    fn play(&self, trail: &mut Vec<Face>, face: Move) {
        self.fault.strike(Job::default());
        trail.push(Face(face as u32));
    }

    fn outcome(&self, trail: &Vec<Face>) -> Outcome {
        Outcome { winners: vec![trail.len() % 2, trail.len() % 2 + 2], scores: Vec::new() }
    }
}

impl Game for Hop {
    const INFO: Info =
        Info { name: "hop", title: "Hop", about: "The team that moves last wins.", needs: Needs::SURFACE };
    type Parameters = Settings;

    fn new(board: &Board, settings: Settings) -> Result<Self> {
        Ok(Self { board: board.clone(), fault: settings.fault })
    }

    fn start(&self, _: &mut Rng) -> Vec<Face> {
        vec![Face(0)]
    }

    fn marks(&self, trail: &Vec<Face>) -> Vec<Mark> {
        let (&face, route) = trail.split_last().expect("the stone is somewhere");
        let corners = |face| {
            self.board
                .sides(face)
                .map(|side| Spot { side, along: 0.0, inward: 0.1, lift: 0.01 })
                .map(Place::Spot)
                .collect()
        };
        vec![
            Mark::Piece { face, shape: Shape::Stone, color: Color::Accent, route: route.to_vec() },
            Mark::Patch {
                corners: corners(face),
                color: Color::Category(1),
                keyframes: route.iter().copied().map(corners).collect(),
            },
            Mark::label(face, "<b>&$_%"),
        ]
    }

    fn clicks(&self, trail: &Vec<Face>, face: Move) -> Vec<Element> {
        [trail[trail.len() - 1], Face(face as u32)].map(Element::Face).into()
    }
}

/// Counts three ticks after each press of its button.
struct Clock {
    ticks: u32,
    fault: Fault,
}

impl Tool for Clock {
    const INFO: Info = Info { name: "clock", title: "Clock", about: "Counts ticks.", needs: Needs::GRAPH };
    type Parameters = Settings;

    fn open(_: &Board, settings: Settings, stored: Option<Stored>, _: Job) -> Result<Self> {
        Ok(Self { ticks: stored.and_then(|stored| stored.text.parse().ok()).unwrap_or(0), fault: settings.fault })
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        self.fault.strike(Job::default());
        self.ticks += u32::from(matches!(event, Event::Button { .. } | Event::Tick { .. }));
        Ok(())
    }

    fn view(&self) -> View {
        let stored = Some(Stored { version: 1, text: self.ticks.to_string(), elements: Vec::new() });
        View { buttons: vec!["Wind".into()], running: !self.ticks.is_multiple_of(4), stored, ..View::default() }
    }

    fn report(&self, _: Job) -> Result<Report> {
        Ok(Report::new().with(Fact::new("ticks", "Ticks", format!("{} ticks", self.ticks))))
    }
}
