//! The files of a world, parsed: what is built in, then the libraries it uses, then its own.

use dramaturg_syntax::{Kind, LineIndex, Node, Parse, Unit, parse};
use dramaturg_world::Rules;
use rustc_hash::FxHashMap;

use crate::{Source, library, library::PRELUDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn,
    Library,
    Own,
}

pub(crate) struct File<'a> {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    text: &'a str,
    lines: LineIndex,
    pub(crate) parse: Parse,
    pub(crate) root: Node,
}

pub(crate) struct Files<'a> {
    pub(crate) all: Vec<File<'a>>,
    pub(crate) rules: Rules,
    by_root: FxHashMap<Node, usize>,
}

impl<'a> File<'a> {
    fn new(name: String, text: &'a str, origin: Origin) -> Self {
        let parse = parse(text);
        Self { name, origin, text, lines: LineIndex::new(text, Unit::Character), root: parse.root(), parse }
    }

    /// The line and the column of an offset, both from 1.
    pub(crate) fn place(&self, offset: usize) -> (usize, usize) {
        let (line, column) = self.lines.place(self.text, offset);
        (line + 1, column + 1)
    }

    /// Adds the libraries that this file uses to `loaded`, each after those that it uses itself.
    fn load_libraries(&self, seen: &mut Vec<String>, loaded: &mut Vec<File<'a>>) {
        for name in self.root.nodes().filter(|node| node.kind() == Kind::Use).flat_map(|node| node.names()) {
            let name = name.text();
            if let Some(text) = library(name).filter(|_| !seen.iter().any(|each| each == name)) {
                seen.push(name.to_owned());
                let file = File::new(format!("<{name}>"), text, Origin::Library);
                file.load_libraries(seen, loaded);
                loaded.push(file);
            }
        }
    }

    fn asks_for_classic_rules(&self) -> bool {
        let says = |node: Option<Node>, word| node.and_then(|node| node.name()).is_some_and(|name| name.text() == word);
        let mut items = self.root.nodes().filter(|node| node.kind() == Kind::World).flat_map(|world| world.items());
        items.any(|item| says(item.expr(), "classic") && says(Some(item), "rules"))
    }
}

impl<'a> Files<'a> {
    pub(crate) fn load(sources: &'a [Source]) -> Self {
        let own: Vec<_> = sources.iter().map(|each| File::new(each.name.clone(), &each.text, Origin::Own)).collect();
        let classic = own.iter().any(File::asks_for_classic_rules);
        let prelude = &PRELUDE[..if classic { 1 } else { 2 }];
        let mut all: Vec<_> =
            prelude.iter().map(|(name, text)| File::new((*name).into(), text, Origin::BuiltIn)).collect();
        let mut seen = Vec::new();
        own.iter().for_each(|file| file.load_libraries(&mut seen, &mut all));
        all.extend(own);
        let by_root = all.iter().enumerate().map(|(index, file)| (file.root.clone(), index)).collect();
        Self { all, rules: if classic { Rules::Classic } else { Rules::Standard }, by_root }
    }

    pub(crate) fn uses(&self, library: &str) -> bool {
        let mut bundled = self.all.iter().take_while(|file| file.origin != Origin::Own);
        bundled.any(|file| file.name.trim_matches(['<', '>']) == library)
    }

    pub(crate) fn holds(&self, node: &Node) -> bool {
        self.by_root.contains_key(&node.root())
    }

    pub(crate) fn index_of(&self, node: &Node) -> usize {
        self.by_root[&node.root()]
    }

    /// The value of an item of the world's heading, before any is checked.
    pub(crate) fn world_setting(&self, word: &str) -> Option<Node> {
        let own = self.all.iter().filter(|file| file.origin == Origin::Own);
        let items = own.filter_map(|file| file.root.child(Kind::World)).take(1).flat_map(|world| world.items());
        items.filter(|item| item.name().is_some_and(|name| name.text() == word)).last()?.expr()
    }

    /// The texts of each file that may have a stamp in it.
    pub(crate) fn stamped_texts(&self) -> impl Iterator<Item = Node> {
        let files = self.all.iter().filter(|file| file.text.contains('#'));
        files.flat_map(|file| file.root.descendants()).filter(|node| node.kind() == Kind::Text)
    }

    /// Every declaration, in order.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = Node> {
        self.all.iter().flat_map(|file| file.root.nodes())
    }
}
