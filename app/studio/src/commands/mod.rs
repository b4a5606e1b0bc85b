//! Everything that the user can ask for by name. One table feeds the menus, the keys, the buttons and the palette.

mod palette;
mod perform;

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};
pub use palette::Palette;
use surfboard_figure::Format;
use surfboard_sdk::board::ElementKind;

use crate::{Studio, app::Workspace, look::icons};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Gallery,
    Open,
    Save,
    SaveAs,
    Export(Format),
    Convert,
    Quit,
    Undo,
    Redo,
    Pick(ElementKind),
    SelectAll,
    BackOut,
    Move,
    /// A recipe word that needs no numbers. One that takes faces gets the selected ones.
    Operate(&'static str),
    /// Typed operators, parted by bars.
    Apply(String),
    Settle,
    SettleAfresh,
    Color,
    ClearPaint,
    NewMatch,
    RunOrPause,
    Enter(Workspace),
    FrameBoard,
    FrameSelection,
    SwitchTheme,
    SwitchAnimation,
    Palette,
    Keys,
    Plugins,
    /// A file, a catalogue name or a recipe.
    Board(String),
    /// A plugin's entry.
    Entry(String),
}

pub struct Spec {
    pub command: Command,
    pub label: &'static str,
    pub icon: &'static str,
    pub keys: &'static [KeyboardShortcut],
}

pub struct Menu {
    pub name: &'static str,
    /// A line parts the groups.
    pub groups: &'static [&'static [Spec]],
}

const fn spec(command: Command, label: &'static str, icon: &'static str, keys: &'static [KeyboardShortcut]) -> Spec {
    Spec { command, label, icon, keys }
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

#[rustfmt::skip]
pub static MENUS: &[Menu] = {
    use Command::*;
    &[
        Menu { name: "File", groups: &[
            &[
                spec(Gallery, "Gallery", icons::GALLERY, &[ctrl(Key::N)]),
                spec(Open, "Open…", icons::OPEN, &[ctrl(Key::O)]),
            ],
            &[
                spec(Save, "Save", icons::SAVE, &[ctrl(Key::S)]),
                spec(SaveAs, "Save as…", "", &[ctrl_shift(Key::S)]),
                spec(Export(Format::Svg), "Export SVG…", icons::EXPORT, &[ctrl(Key::E)]),
                spec(Export(Format::Png), "Export PNG…", icons::EXPORT, &[ctrl_shift(Key::E)]),
                spec(Convert, "Export mesh or graph…", icons::EXPORT, &[]),
            ],
            &[spec(Quit, "Quit", "", &[ctrl(Key::Q)])],
        ] },
        Menu { name: "Edit", groups: &[
            &[
                spec(Undo, "Undo", icons::UNDO, &[ctrl(Key::Z)]),
                spec(Redo, "Redo", icons::REDO, &[ctrl_shift(Key::Z), ctrl(Key::Y)]),
            ],
            &[
                spec(Pick(ElementKind::Vertex), "Pick vertices", "", &[plain(Key::Num1)]),
                spec(Pick(ElementKind::Edge), "Pick edges", "", &[plain(Key::Num2)]),
                spec(Pick(ElementKind::Face), "Pick faces", "", &[plain(Key::Num3)]),
                spec(SelectAll, "Select all", "", &[ctrl(Key::A)]),
                spec(BackOut, "Back out", "", &[plain(Key::Escape)]),
            ],
        ] },
        Menu { name: "Board", groups: &[
            &[
                spec(Move, "Move", icons::MOVE, &[plain(Key::G)]),
                spec(Operate("kis"), "Stellate", icons::STELLATE, &[plain(Key::S)]),
                spec(Operate("holes"), "Cut holes", icons::HOLE, &[plain(Key::X), plain(Key::Delete)]),
                spec(Operate("fill"), "Fill holes", icons::FILL, &[]),
            ],
            &[
                spec(Settle, "Settle", icons::SETTLE, &[]),
                spec(SettleAfresh, "From scratch", icons::SHUFFLE, &[]),
                spec(Color, "Colour", icons::COLOUR, &[plain(Key::C)]),
                spec(ClearPaint, "Clear paint", icons::ERASE, &[]),
            ],
            &[
                spec(NewMatch, "New match", icons::PLAY, &[]),
                spec(RunOrPause, "Run or pause", icons::PAUSE, &[plain(Key::Space)]),
            ],
        ] },
        Menu { name: "View", groups: &[
            &[
                spec(Enter(Workspace::Design), "Design", icons::DESIGN, &[ctrl(Key::Num1)]),
                spec(Enter(Workspace::Play), "Play", icons::PLAY, &[ctrl(Key::Num2)]),
                spec(Enter(Workspace::Analyse), "Analyse", icons::ANALYSE, &[ctrl(Key::Num3)]),
                spec(Enter(Workspace::Figure), "Figure", icons::FIGURE, &[ctrl(Key::Num4)]),
            ],
            &[
                spec(FrameBoard, "Frame the board", icons::FRAME, &[plain(Key::Home)]),
                spec(FrameSelection, "Frame the selection", "", &[plain(Key::F)]),
            ],
            &[
                spec(SwitchTheme, "Switch light and dark", icons::THEME, &[]),
                spec(SwitchAnimation, "Switch animation on or off", "", &[]),
            ],
        ] },
        Menu { name: "Help", groups: &[&[
            spec(Palette, "Find a command…", icons::SEARCH, &[ctrl(Key::K), plain(Key::F3)]),
            spec(Keys, "Keys", icons::KEYS, &[plain(Key::Questionmark)]),
            spec(Plugins, "Plugins", icons::PLUGIN, &[]),
        ]] },
    ]
};

pub fn specs() -> impl Iterator<Item = &'static Spec> {
    MENUS.iter().flat_map(|menu| menu.groups.iter().copied().flatten())
}

impl Command {
    pub fn spec(&self) -> Option<&'static Spec> {
        specs().find(|spec| spec.command == *self)
    }
}

impl Spec {
    /// Its first key, as this system writes it.
    pub fn key_text(&self, ctx: &egui::Context) -> String {
        self.keys.first().map(|keys| ctx.format_shortcut(keys).replace("Questionmark", "?")).unwrap_or_default()
    }
}

impl Studio {
    /// Adds a button that performs a command of the table. One that cannot run is greyed, and says why when pointed at.
    pub(crate) fn command_button(
        &mut self,
        ui: &mut Ui,
        command: Command,
        make: impl FnOnce(&'static Spec) -> Button<'static>,
    ) -> Response {
        let spec = command.spec().expect("buttons are made for commands of the table");
        let hindrance = self.hindrance(&command);
        let response = ui.add_enabled(hindrance.is_none(), make(spec)).accessible_name(spec.label);
        if response.clicked() {
            self.perform(command);
        }
        match hindrance {
            Some(reason) => response.on_disabled_hover_text(format!("{} {reason}", spec.label.trim_end_matches('…'))),
            None if spec.keys.is_empty() || egui::containers::menu::is_in_menu(ui) => response,
            None => response.on_hover_text(format!("{} ({})", spec.label, spec.key_text(ui.ctx()))),
        }
    }

    pub(crate) fn press_keys(&mut self) {
        if self.dialog.is_some() || self.palette.is_open() || egui::Popup::is_any_open(&self.ctx) {
            return;
        }
        let (is_typing, has_focus) =
            (self.ctx.text_edit_focused(), self.ctx.memory(|memory| memory.focused().is_some()));
        let is_free = |keys: &KeyboardShortcut| match keys.logical_key {
            Key::Space => !has_focus,
            Key::A | Key::Y | Key::Z => !is_typing,
            _ => !is_typing || keys.modifiers.command,
        };
        let mut bindings: Vec<_> = specs()
            .flat_map(|spec| spec.keys.iter().filter(|keys| is_free(keys)).map(move |keys| (keys, spec)))
            .collect();
        // A binding without Shift also matches when it is down, so those with it go first.
        bindings.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        // A key that is held down must not stellate again and again. Only undo and redo repeat.
        let is_stutter = |event: &egui::Event| matches!(event, egui::Event::Key { repeat: true, key, .. } if ![Key::Z, Key::Y].contains(key));
        if !is_typing {
            self.ctx.input_mut(|input| input.events.retain(|event| !is_stutter(event)));
        }
        for (keys, spec) in bindings {
            for _ in 0..self.ctx.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key)) {
                self.perform(spec.command.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key_or_a_label() {
        let keys: Vec<_> = specs().flat_map(|spec| spec.keys).collect();
        assert!(keys.iter().enumerate().all(|(i, key)| !keys[..i].contains(key)));
        assert!(specs().all(|spec| {
            specs().filter(|other| other.label == spec.label || other.command == spec.command).count() == 1
        }));
    }
}
