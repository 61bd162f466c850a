//! What to say about an unknown name that is no slip of the pen.

use std::{collections::HashMap, sync::LazyLock};

use dramaturg_syntax::{Kind, Node, parse};

use crate::{codes::Code, declare::Names, libraries, library};

/// Advice for a word that writers expect the language to have.
pub(crate) fn expected_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "female" => "write `male false` in an actor, and `not someone.male` in a condition",
        "gender" | "sex" => "write `male false`, or `pronouns they`; anything else needs a `trait`",
        "null" | "nil" | "nobody" => "to test for nothing, write `not exists x`",
        "count" | "len" | "length" | "size" => "to count a list, write `count x in LIST`",
        "range" => "there are no ranges: write a list, such as `[1, 2, 3]`",
        _ => return None,
    })
}

/// The first library that declares each name, under the code that reports a name of its sort.
static HOMES: LazyLock<HashMap<(Code, String), &str>> = LazyLock::new(|| {
    let mut homes = HashMap::new();
    for home in libraries().filter(|name| *name != "classic") {
        let declarations = |name: &str| parse(library(name).unwrap_or_default()).root().nodes();
        let used = declarations(home).filter(|node| node.kind() == Kind::Use).flat_map(|node| node.names());
        let parts = used.filter(|name| libraries().all(|each| each != name.text()));
        for node in declarations(home).chain(parts.flat_map(|part| declarations(part.text()))) {
            for name in node.name().into_iter().chain(Names::tag_names(&node)) {
                if let Some(code) = code_for(&node) {
                    homes.entry((code, name.text().to_owned())).or_insert(home);
                }
            }
        }
    }
    homes
});

fn code_for(declaration: &Node) -> Option<Code> {
    match declaration.kind() {
        Kind::Trait | Kind::Mood | Kind::Relation => Some(Code::UnknownMember),
        Kind::Verb | Kind::Function | Kind::ActorKind => Some(Code::UnknownName),
        _ => None,
    }
}

/// A bundled library that declares the name which `code` is about.
pub(crate) fn library_with(code: Code, name: &str) -> Option<&'static str> {
    HOMES.get(&(code, name.to_owned())).copied()
}
