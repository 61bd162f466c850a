//! The world's heading, its traits and its variables.

use super::{about, display_name};
use crate::lower::{Extra, Lowering};
use crate::sappho::{Kind, Type};
use crate::source::{Item, quote};
use crate::stw::{FIXED_TRAITS, Trait};

pub(super) fn declarations(lowering: &Lowering, title: &str) -> Vec<Item> {
    let Lowering { world, names, .. } = lowering;
    let heading = [
        Some(Item::new("rules classic")),
        Some(Item::new(format!("protagonist {}", names.word(Kind::Actor, 1)))),
        Some(Item::new(format!("idle_limit {}", world.idle_limit))),
        about(&world.copyright),
    ];
    let heading = Item::new(format!("world {}", quote(title))).block(heading.into_iter().flatten().collect());
    let mut items = vec![Item::new("use classic"), heading];
    for (owner, kind) in Kind::ENTITIES {
        let (sort, is_actor) = (world.sort(owner), owner == Kind::Actor);
        let keyword = if is_actor { "trait".to_owned() } else { format!("{} trait", owner.keyword()) };
        for (index, quality) in sort.traits.iter().enumerate().skip(if is_actor { FIXED_TRAITS.len() } else { 0 }) {
            items.push(declared(
                &keyword,
                names.word(kind, index),
                if quality.visible { "" } else { " hidden" },
                quality,
            ));
        }
        for (index, quality) in sort.text_traits.iter().enumerate() {
            items.push(declared(&keyword, names.text_trait(owner, index), ": text", quality));
        }
    }
    items.extend(lowering.extras.iter().filter_map(|(extra, name)| self::extra(lowering, *extra, name)));
    items
}

fn declared(keyword: &str, name: &str, rest: &str, quality: &Trait) -> Item {
    let heading = Item::new(format!("{keyword} {name}{rest}"));
    let block: Vec<Item> = display_name(&quality.label, name).into_iter().chain(about(&quality.about)).collect();
    if block.is_empty() { heading } else { heading.block(block) }
}

fn extra(lowering: &Lowering, extra: Extra, name: &str) -> Option<Item> {
    let Lowering { world, names, .. } = lowering;
    let noted = |line: String, note: &str| Item::new(line).noted([note.to_owned()]);
    Some(match extra {
        Extra::Box(reach, ty) => Item::new(match ty {
            Type::Word(kind) if matches!(reach, "verb" | "role") && kind != Kind::Event => {
                format!("var {name}: {} = {}", ty.keyword(), names.word(kind, 0))
            }
            Type::BNumber if matches!(reach, "" | "global") => format!("var {name}: bnumber = none"),
            _ => format!("var {name}: {}", ty.keyword()),
        }),
        Extra::Missing(ty) => noted(
            format!("var {name}: {} = none", ty.keyword()),
            "Stands where a script was left blank, or reads a word that is never there.",
        ),
        Extra::DirObject => {
            let later = |verb: &usize| world.verbs[*verb].actor_sockets().next().is_some_and(|first| first > 2);
            let verbs: Vec<&str> = (0..world.verbs.len()).filter(later).map(|v| names.word(Kind::Verb, v)).collect();
            let verbs = verbs.chunks(4).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  ");
            noted(
                format!("fn {name}(page: event) = first whom in [page.object] where page.verb not in [\n  {verbs}]"),
                "Storytron's DirObject is the word straight after the verb. In these verbs the first actor comes later.",
            )
        }
        Extra::Nothing => return None,
        Extra::StageOwner => Item::new(format!("stage trait {name}: actor = Fate")),
        Extra::OnThePhoneWith => Item::new(format!("trait {name}: actor hidden = Fate")),
        Extra::SpyingUntil => noted(format!("trait {name}: number hidden"), "The minute at which spying lapses."),
        Extra::CastNumber => noted(format!("trait {name}: number hidden"), "Each actor's place in Storytron's list."),
    })
}
