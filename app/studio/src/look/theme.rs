//! Every colour of the interface is a token from `assets/themes`.

use std::sync::{Arc, LazyLock};

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, Style, TextStyle, Theme, Ui,
    vec2,
};
use serde::{Deserialize, Deserializer, de::Error};

/// All spacing is a simple multiple of this.
pub const SPACE: f32 = 8.0;
pub(super) const RADIUS: u8 = 6;

macro_rules! tokens {
    ($($(#[$doc:meta])* $name:ident),*) => {
        #[derive(Deserialize)]
        pub struct Tokens {
            $($(#[$doc])* #[serde(deserialize_with = "hex")] pub $name: Color32,)*
        }
    };
}

tokens! {
    panel,
    /// Cards, menus and fields.
    raised,
    /// Behind the board.
    backdrop,
    control,
    control_hovered,
    line,
    text,
    weak_text,
    accent,
    on_accent,
    accent_wash,
    danger,
    danger_wash,
    /// Selection on the board, and the rim that keeps it visible on any colour.
    outline,
    halo
}

fn hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    Color32::from_hex(&String::deserialize(deserializer)?).map_err(|_| D::Error::custom("a colour is written #rrggbb"))
}

impl Tokens {
    fn for_theme(theme: Theme) -> &'static Self {
        static THEMES: LazyLock<[Tokens; 2]> = LazyLock::new(|| {
            [include_str!("../../../../assets/themes/light.ron"), include_str!("../../../../assets/themes/dark.ron")]
                .map(|text| ron::from_str(text).expect("a test reads the themes"))
        });
        &THEMES[usize::from(theme == Theme::Dark)]
    }

    pub fn of(ui: &Ui) -> &'static Self {
        Self::in_context(ui.ctx())
    }

    pub fn in_context(ctx: &egui::Context) -> &'static Self {
        Self::for_theme(ctx.theme())
    }

    fn apply(&self, style: &mut Style) {
        let size = |size| FontId::new(size, FontFamily::Proportional);
        style.text_styles.extend([
            (TextStyle::Small, size(11.5)),
            (TextStyle::Body, size(13.0)),
            (TextStyle::Button, size(13.0)),
            (TextStyle::Heading, FontId::new(17.0, bold())),
        ]);
        style.spacing.item_spacing = vec2(0.75 * SPACE, 0.75 * SPACE);
        style.spacing.button_padding = vec2(SPACE, SPACE / 2.0);
        style.spacing.interact_size.y = 3.0 * SPACE;
        style.spacing.menu_margin = (0.75 * SPACE).into();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        // A blinking cursor would keep the window redrawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.accent;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (self.panel, self.raised, self.raised);
        (visuals.weak_text_color, visuals.error_fg_color, visuals.hyperlink_color) =
            (Some(self.weak_text), self.danger, self.accent);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (self.accent_wash, Stroke::new(1.0, self.accent));
        (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, self.line), true);
        (visuals.menu_corner_radius, visuals.window_corner_radius) =
            (CornerRadius::same(RADIUS + 2), CornerRadius::same(2 * RADIUS));
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(45) };
        let widgets = &mut visuals.widgets;
        for (widget, fill, border) in [
            (&mut widgets.noninteractive, self.panel, self.line),
            (&mut widgets.inactive, self.control, self.line),
            (&mut widgets.hovered, self.control_hovered, self.control_hovered),
            (&mut widgets.active, self.control_hovered, self.accent),
            (&mut widgets.open, self.control, self.control),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, border));
            (widget.fg_stroke.color, widget.corner_radius, widget.expansion) =
                (self.text, CornerRadius::same(RADIUS), 0.0);
        }
    }
}

pub(super) fn bold() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let data: [(&str, &[u8]); 4] = [
        ("regular", include_bytes!("../../../../assets/fonts/Inter-Regular.otf")),
        ("bold", include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf")),
        ("mathematics", dejavu::sans::regular()),
        ("icons", include_bytes!("../../../../assets/fonts/Phosphor.ttf")),
    ];
    fonts.font_data.extend(data.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    if let Some(icons) = fonts.font_data.get_mut("icons") {
        Arc::make_mut(icons).tweak.scale = 1.18;
    }
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, first) in [(FontFamily::Proportional, "regular"), (bold(), "bold")] {
        let names = [first, "icons", "mathematics"].map(String::from);
        fonts.families.insert(family, names.into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    for theme in [Theme::Light, Theme::Dark] {
        ctx.style_mut_of(theme, |style| Tokens::for_theme(theme).apply(style));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b].map(egui::Rgba::from).map(|c| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn all_text_has_a_contrast_of_four_and_a_half() {
        for t in [Theme::Light, Theme::Dark].map(Tokens::for_theme) {
            for ground in [t.panel, t.raised, t.backdrop, t.control, t.accent_wash, t.danger_wash] {
                assert!(
                    [t.text, t.weak_text, t.accent, t.danger].into_iter().all(|text| contrast(text, ground) >= 4.5),
                    "{ground:?}"
                );
            }
            assert!(contrast(t.on_accent, t.accent) >= 4.5);
        }
    }
}
