//! The palette: any command, operator, plugin entry or board, by a few of its letters.

use std::cmp::Reverse;

use egui::{Align2, Button, Id, Key, Modal, Modifiers, RichText, TextEdit, Ui, vec2};
use fuzzy_matcher::{FuzzyMatcher, skim::SkimMatcherV2};
use surfboard_modelling::{
    catalogue,
    recipe::{Action, WORDS, Word},
};
use surfboard_sdk::manifest::Kind;

use super::{Command, specs};
use crate::{
    Studio,
    look::{self, SPACE, icons},
};

const WIDTH: f32 = 560.0;
const ROWS: usize = 11;

#[derive(Default)]
pub struct Palette {
    /// Nothing while it is closed.
    query: Option<String>,
    cursor: usize,
    is_refilled: bool,
    /// The latest last.
    recent: Vec<Command>,
}

struct Item {
    command: Command,
    icon: &'static str,
    label: String,
    /// Its name in recipes or on the command line.
    name: String,
    aside: String,
}

impl Command {
    fn is_unfinished(&self) -> bool {
        matches!(self, Self::Apply(text) | Self::Board(text) if text.ends_with('('))
    }
}

impl Palette {
    pub fn open(&mut self) {
        (self.query, self.cursor) = (Some(String::new()), 0);
    }

    pub fn is_open(&self) -> bool {
        self.query.is_some()
    }
}

impl Studio {
    fn palette_items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        let mut add = |command, icon, label: &str, name: &str, aside: &str| {
            items.push(Item { command, icon, label: label.into(), name: name.into(), aside: aside.into() });
        };
        for spec in specs().filter(|spec| !matches!(spec.command, Command::Palette | Command::BackOut)) {
            let name = match spec.command {
                Command::Operate(word) => word,
                Command::Color => "color",
                Command::Settle => "layout",
                _ => "",
            };
            add(spec.command.clone(), spec.icon, spec.label, name, &spec.key_text(&self.ctx));
        }
        for offer in self.registry.offers() {
            let (name, is_game) = (&offer.entry.name, offer.entry.kind == Kind::Game);
            let label = if is_game { format!("Play {}", offer.entry.title) } else { offer.entry.title.clone() };
            add(
                Command::Entry(name.clone()),
                if is_game { icons::PLAY } else { icons::ANALYSE },
                &label,
                name,
                offer.entry.kind.name(),
            );
        }
        for word in WORDS.iter().filter(|word| Command::Operate(word.name).spec().is_none()) {
            match (word.action, word.slots()) {
                // Without numbers a generator is in the catalogue.
                (Action::Generate(_), (fixed, _)) if fixed.is_empty() => {}
                (Action::Generate(_), _) => {
                    add(Command::Board(format!("{}(", word.name)), icons::GALLERY, &word.usage(), word.name, word.about)
                }
                (_, (fixed, _)) if fixed.is_empty() => add(
                    Command::Operate(word.name),
                    icons::DESIGN,
                    &look::capitalized(word.name),
                    word.name,
                    word.about,
                ),
                _ => {
                    add(Command::Apply(format!("{}(", word.name)), icons::DESIGN, &word.usage(), word.name, word.about)
                }
            }
        }
        catalogue::entries().iter().for_each(|entry| {
            add(Command::Board(entry.name.clone()), icons::GALLERY, &entry.title, &entry.name, "board")
        });
        items
    }

    /// Exact names first, then the closest, then the most recently used. The query itself can be opened as a board, or applied as operators.
    fn palette_matches(&self, query: &str) -> Vec<Item> {
        let matcher = SkimMatcherV2::default().ignore_case();
        let rank = |item: &Item| {
            let texts = [item.label.trim_end_matches('…'), &item.name];
            let is_exact = !query.is_empty() && texts.iter().any(|text| text.eq_ignore_ascii_case(query));
            let score = texts.iter().filter_map(|text| matcher.fuzzy_match(text, query)).max()?;
            Some(Reverse((is_exact, score, self.palette.recent.iter().position(|recent| *recent == item.command))))
        };
        let mut ranked: Vec<_> =
            self.palette_items().into_iter().filter_map(|item| Some((rank(&item)?, item))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let steps = query.trim_start_matches('|').trim();
        let word = Word::named(steps.split(['(', '|']).next().unwrap_or_default().trim());
        let (command, verb, icon) = match word.map(|word| word.action) {
            Some(Action::Operate(..)) => (Command::Apply(steps.into()), "Apply", icons::DESIGN),
            _ => (Command::Board(query.into()), "Open", icons::OPEN),
        };
        let aside = word.map_or("recipe or file".into(), |word| format!("{}: {}", word.usage(), word.about));
        let typed = (!query.is_empty()).then(|| Item {
            command,
            icon,
            label: format!("{verb} “{query}”"),
            name: String::new(),
            aside,
        });
        // Once arguments are being typed, nothing else is meant.
        ranked.retain(|_| !query.contains('('));
        ranked.into_iter().map(|(_, item)| item).chain(typed).collect()
    }

    pub(crate) fn show_palette(&mut self) {
        let Some(mut query) = self.palette.query.take() else { return };
        let id = Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 10.0 * SPACE));
        let modal =
            look::modal(&self.ctx, id).area(area).show(&self.ctx.clone(), |ui| self.palette_contents(ui, &mut query));
        // A word that needs arguments is put in the field, for the user to go on with.
        if let Some(Command::Apply(start) | Command::Board(start)) =
            modal.inner.as_ref().filter(|command| command.is_unfinished())
        {
            (self.palette.query, self.palette.is_refilled) = (Some(start.clone()), true);
        } else if let Some(command) = modal.inner {
            self.palette.recent.retain(|recent| *recent != command);
            self.palette.recent.push(command.clone());
            self.perform(command);
        } else if !modal.should_close() {
            self.palette.query = Some(query);
        }
    }

    fn palette_contents(&mut self, ui: &mut Ui, query: &mut String) -> Option<Command> {
        ui.set_width(WIDTH);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(query)
            .hint_text("A command, plugin, board, recipe or file")
            .desired_width(f32::INFINITY)
            .margin(SPACE);
        let mut output = field.show(ui);
        if std::mem::take(&mut self.palette.is_refilled) {
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::one(output.galley.end())));
            output.state.store(ui.ctx(), output.response.id);
        }
        let field = output.response.response.accessible_name("Search");
        field.request_focus();
        let items = self.palette_matches(query.trim());
        let cursor = if field.changed() { 0 } else { self.palette.cursor };
        self.palette.cursor = (cursor + down).saturating_sub(up).min(items.len() - 1);

        let mut chosen = None;
        ui.add_space(SPACE / 2.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (row, item) in items.into_iter().enumerate().skip((self.palette.cursor + 1).saturating_sub(ROWS)).take(ROWS)
        {
            let (hindrance, is_current) = (self.hindrance(&item.command), row == self.palette.cursor);
            let aside = RichText::new(hindrance.as_deref().unwrap_or(&item.aside)).small().weak();
            let button = Button::selectable(is_current, (look::icon(item.icon), item.label.as_str()))
                .right_text(aside)
                .truncate();
            let response = ui
                .add_enabled(hindrance.is_none(), button.min_size(vec2(WIDTH, 3.6 * SPACE)))
                .accessible_name(item.label.as_str());
            if response.clicked() || (is_current && enter > 0 && hindrance.is_none()) {
                chosen = Some(item.command);
            }
        }
        chosen
    }
}
