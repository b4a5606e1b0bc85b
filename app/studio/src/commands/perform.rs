//! When each command can run, and what it does.

use egui::{Theme, ViewportCommand};
use surfboard_modelling::recipe::{Action, Recipe, Step, Word};
use surfboard_sdk::{board::Needs, manifest::Kind};

use super::Command;
use crate::{Studio, activities::files::Purpose, app::Workspace, jobs::Slot, look, panels::Dialog};

impl Studio {
    /// Why a command cannot run now: "needs an orientable board".
    pub(crate) fn hindrance(&self, command: &Command) -> Option<String> {
        use Command::*;
        let (project, shape) = (&self.project, &self.project.document().shape);
        let unless = |is_met: bool, reason: &str| (!is_met).then(|| reason.to_owned());
        match command {
            Gallery | Open | Quit | BackOut | SwitchTheme | SwitchAnimation | Palette | Keys | Plugins | Board(_) => {
                None
            }
            _ if !project.is_open() => Some("needs a board".into()),
            Save | SaveAs | Enter(_) => None,
            _ if self.gallery.is_open => Some("needs the board in view".into()),
            Undo => {
                unless(project.history.undo_label().is_some() || project.is_previewing(), "has nothing to take back")
            }
            Redo => unless(project.history.redo_label().is_some(), "has nothing to do again"),
            Move | FrameSelection => unless(!project.selection.is_empty(), "needs a selection"),
            Operate(name) => {
                let word = Word::named(name)?;
                let Action::Operate(needs, _) = word.action else { return None };
                let has_faces = project.selection.iter().any(|element| element.face().is_some());
                shape.unmet(needs).or_else(|| match word.slots() {
                    _ if *name == "fill" => unless(shape.topology().boundaries > 0, "needs a board with holes"),
                    (fixed, Some(_)) => {
                        unless(has_faces || (fixed.is_empty() && project.selection.is_empty()), "needs selected faces")
                    }
                    _ => None,
                })
            }
            Settle | SettleAfresh | Color => shape.unmet(Needs::GRAPH),
            ClearPaint => unless(!project.document().paint.is_empty(), "needs a painted board"),
            NewMatch => {
                self.chosen_game().map_or(Some("needs a game plugin".into()), |game| shape.unmet(game.entry.needs))
            }
            Entry(name) => shape.unmet(self.registry.find(name).ok()?.entry.needs),
            Export(_) | Convert | Apply(_) | Pick(_) | SelectAll | RunOrPause | FrameBoard => None,
        }
    }

    pub(crate) fn perform(&mut self, command: Command) {
        use Command::*;
        let label = command.spec().map(|spec| spec.label);
        if let Some(reason) = self.hindrance(&command) {
            return self.inform(format!("{} {reason}.", label.unwrap_or("That").trim_end_matches('…')));
        }
        self.notice = None;
        self.ctx.request_repaint();
        let was_settling = self.jobs.is_running(Slot::Layout);
        let only_looks = matches!(
            command,
            FrameBoard | FrameSelection | SwitchTheme | SwitchAnimation | Palette | Keys | Plugins | Pick(_) | BackOut
        );
        if !only_looks {
            self.end_motion();
        }
        if matches!(command, Pick(_) | SelectAll | Move | Operate(_) | Apply(_) | Color | ClearPaint) {
            self.enter(Workspace::Design);
        }
        match command {
            Gallery => self.gallery.is_open = true,
            Open => self.ask_for_path(Purpose::Open),
            Save => self.save_document(None),
            SaveAs => self.ask_for_path(Purpose::Save(None)),
            Export(format) => self.ask_for_path(Purpose::Export(format)),
            Quit => self.when_safe(Box::new(|studio| {
                studio.await_job(Slot::Export, std::time::Duration::MAX);
                studio.may_close = true;
                studio.ctx.send_viewport_cmd(ViewportCommand::Close);
            })),
            Undo => self.travel(-1),
            Redo => self.travel(1),
            Pick(kind) => {
                self.design.picks = kind;
                self.project.selection.retain(|element| element.kind() == kind);
            }
            SelectAll => {
                let kind = self.design.picks;
                self.project.selection =
                    (0..self.project.document().draft().count(kind)).map(|index| kind.element(index)).collect();
            }
            BackOut => self.back_out(),
            Move => self.grab_selection(),
            Operate(name) => {
                let takes_faces = Word::named(name).is_some_and(|word| word.slots().1.is_some());
                let step = Step::new(name, self.project.selected_faces().into_iter().filter(|_| takes_faces));
                self.operate(label.map_or_else(|| look::capitalized(name), String::from), vec![step]);
            }
            Apply(text) => {
                if let Some(recipe) = self.or_complain(text.parse::<Recipe>()) {
                    self.operate(look::capitalized(&recipe.steps()[0].word), recipe.steps().into());
                }
            }
            Convert => self.ask_for_path(Purpose::Convert),
            Settle | RunOrPause if was_settling => {}
            Settle => self.settle(false),
            SettleAfresh => self.settle(true),
            Color => self.color(),
            ClearPaint => self.project.change("Clear paint", |document| document.paint = Default::default()),
            NewMatch => self.start_match(),
            RunOrPause => match self.workspace {
                Workspace::Play => self.pause_engines(),
                Workspace::Analyse if self.analyse.tool.is_some() => {}
                Workspace::Analyse => self.run_entry(),
                Workspace::Design | Workspace::Figure => self.settle(false),
            },
            Enter(workspace) => self.enter(workspace),
            FrameBoard => self.viewport.frame_board(),
            FrameSelection => self.viewport.frame(self.project.selected_vertices().into_iter()),
            SwitchTheme => self.ctx.set_theme(if self.ctx.theme() == Theme::Dark { Theme::Light } else { Theme::Dark }),
            SwitchAnimation => {
                self.preferences.animates ^= true;
                self.inform(format!("Animation is {}.", if self.preferences.animates { "on" } else { "off" }));
            }
            Palette => self.palette.open(),
            Keys => self.dialog = Some(Dialog::Keys),
            Plugins => self.dialog = Some(Dialog::Plugins),
            Board(name) => self.open(name, |_| {}),
            Entry(name) => match self.registry.find(&name) {
                Ok(offer) if offer.entry.kind == Kind::Game => {
                    self.choose_game(&name);
                    self.start_match();
                }
                offer => self.or_complain(offer).into_iter().for_each(|offer| self.choose_entry(offer)),
            },
        }
    }

    /// Moves through the history. An engine that is then to move waits, so that the steps ahead are not lost.
    pub(crate) fn travel(&mut self, steps: isize) {
        self.end_motion();
        self.project.travel(steps);
        self.play.is_paused = self.project.history.redo_label().is_some();
    }

    /// Leaves the innermost thing that is under way.
    fn back_out(&mut self) {
        if self.viewport.grab.take().is_some() {
            self.project.drop_preview();
        } else if self.jobs.is_running(Slot::Layout) {
            self.end_motion();
        } else if self.gallery.is_open {
            self.gallery.is_open = !self.project.is_open();
        } else if !self.play.clicks.is_empty() {
            self.play.clicks.clear();
        } else {
            self.project.selection.clear();
        }
    }
}
