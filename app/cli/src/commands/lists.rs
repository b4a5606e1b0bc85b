//! `boards` and `plugins`.

use serde_json::json;
use surfboard_host::{Plugin, Skipped};
use surfboard_modelling::{
    catalogue,
    recipe::{Action, WORDS, Word},
};
use surfboard_sdk::{Result, game::analyses, manifest::Entry, report::Standing};

use crate::{
    Session,
    output::{aligned, say},
};

pub fn boards(session: &Session) -> Standing {
    let words =
        |generates: bool| WORDS.iter().filter(move |word| matches!(word.action, Action::Generate(_)) == generates);
    if session.options.json {
        let board =
            |entry: &catalogue::Entry| json!({"name": entry.name, "recipe": entry.recipe, "about": entry.about});
        let word = |word: &Word| json!({"name": word.name, "usage": word.usage(), "about": word.about});
        let [generators, operators] = [true, false].map(|generates| words(generates).map(word).collect::<Vec<_>>());
        let boards: Vec<_> = catalogue::entries().iter().map(board).collect();
        say(&json!({"boards": boards, "generators": generators, "operators": operators}).to_string());
    } else {
        let boards: Vec<_> =
            catalogue::entries().iter().map(|entry| vec![entry.name.clone(), entry.about.clone()]).collect();
        let [generators, operators] = [true, false].map(|generates| {
            aligned("  ", &words(generates).map(|word| vec![word.usage(), word.about.into()]).collect::<Vec<_>>())
        });
        say(&format!(
            "Catalogue\n{}\nGenerators\n{generators}\nOperators, each after a |\n{operators}",
            aligned("  ", &boards)
        ));
    }
    Standing::Proved
}

pub fn plugins(session: &Session) -> Result<Standing> {
    let registry = session.host.registry()?;
    if session.options.json {
        let plugin = |Plugin { manifest, source }: &Plugin| {
            let library = source.path().map(|path| path.to_string_lossy());
            let names: Vec<_> = manifest.entries.iter().map(|entry| &entry.name).collect();
            json!({"name": manifest.name, "version": manifest.version, "library": library, "entries": names, "details": manifest.entries})
        };
        let skipped = |Skipped { source, reason }: &Skipped| json!({"library": source.to_string(), "reason": reason});
        let plugins: Vec<_> = registry.plugins.iter().map(plugin).collect();
        say(&json!({"plugins": plugins, "skipped": registry.skipped.iter().map(skipped).collect::<Vec<_>>()})
            .to_string());
        return Ok(Standing::Proved);
    }
    let table = |entries: &[Entry]| {
        aligned(
            "  ",
            &entries
                .iter()
                .map(|entry| vec![entry.name.clone(), entry.kind.name().into(), entry.summary().into()])
                .collect::<Vec<_>>(),
        )
    };
    let mut text = String::new();
    for Plugin { manifest, source } in &registry.plugins {
        text += &format!("{} {} ({source})\n{}\n", manifest.name, manifest.version, table(&manifest.entries));
    }
    text += &format!("Every game, with game=NAME\n{}\n", table(&analyses::entries()));
    registry.skipped.iter().for_each(|Skipped { source, reason }| text += &format!("Skipped {source}: {reason}\n"));
    say(&text);
    Ok(Standing::Proved)
}
