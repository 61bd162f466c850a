//! TypeScript's types, by ts-rs: for the web pages, and for the npm package.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, ensure};
use dramaturg_engine as engine;
use regex::{Captures, Regex};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{File, NOTICE, docs};

type Visit = fn(&mut Module);

/// Each becomes `web/types/NAME.d.ts`, with the types that it visits and all that they hold. A type
/// that an earlier one has is imported from there.
const MODULES: &[(&str, Visit)] = &[
    ("engine", engine_types),
    ("sitting", dramaturg_protocol::sitting::visit_types),
    ("studio", dramaturg_studio::visit_types),
];

fn engine_types(module: &mut Module) {
    module.visit::<engine::Step>();
    module.visit::<engine::View>();
    module.visit::<engine::Page>();
    module.visit::<engine::Subscription>();
    module.visit::<engine::Control>();
    module.visit::<engine::Narration>();
    module.visit::<engine::Travel>();
    module.visit::<engine::Offer>();
    module.visit::<engine::Spawn>();
    module.visit::<engine::Declarations>();
}

pub(crate) fn files() -> Result<Vec<File>> {
    let (mut files, mut homes) = (Vec::new(), HashMap::new());
    for &(name, visit) in MODULES {
        let mut module = Module { name, homes, imports: BTreeMap::new(), declarations: Vec::new() };
        visit(&mut module);
        let text = module.text()?;
        if name == "engine" {
            files.push(("bindings/npm/src/engine.ts".to_owned(), with_camel_case_keys(&text)?));
        }
        files.push((format!("web/types/{name}.d.ts"), text));
        homes = module.homes;
    }
    Ok(files)
}

struct Module {
    name: &'static str,
    /// The module that declares each type so far.
    homes: HashMap<TypeId, &'static str>,
    imports: BTreeMap<&'static str, BTreeSet<String>>,
    declarations: Vec<Declaration>,
}

struct Declaration {
    name: String,
    rust_name: &'static str,
    text: String,
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // JSON has no `bigint`.
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let (name, id) = (T::ident(&config), TypeId::of::<T::WithoutGenerics>());
            match self.homes.get(&id) {
                Some(&home) if home == self.name => {}
                Some(&home) => drop(self.imports.entry(home).or_default().insert(name)),
                None => {
                    self.homes.insert(id, self.name);
                    let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
                    self.declarations.push(Declaration { name, rust_name: type_name::<T>(), text });
                    T::visit_dependencies(self);
                }
            }
        }
        T::visit_generics(self);
    }
}

impl Module {
    fn text(&mut self) -> Result<String> {
        let mut text = format!("// {NOTICE}\n");
        let mut taken = BTreeSet::new();
        for (home, names) in &self.imports {
            let list = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
            text += &format!("import type {{ {list} }} from \"./{home}.js\";\n");
            taken.extend(names);
        }
        self.declarations.sort_by(|one, other| one.name.cmp(&other.name));
        for Declaration { name, rust_name, text: declaration } in &self.declarations {
            ensure!(taken.insert(name), "two types are called `{name}`; give `{rust_name}` a `ts(rename = \"…\")`");
            text += &format!("\n{}\n", laid_out(&docs::without_links(declaration))?);
        }
        Ok(text)
    }
}

/// ts-rs indents nothing, and its formatter is too large a dependency for this.
fn laid_out(declaration: &str) -> Result<String> {
    let short_comments = Regex::new(r"/\*\*\n \* ([^\n]*)\n \*/")?.replace_all(declaration, "/** $1 */");
    let (comment, body) = short_comments.split_at(short_comments.find("export type ").unwrap_or(0));
    let body = body.lines().map(str::trim_end).collect::<Vec<_>>().join("\n  ");
    Ok(match body.strip_suffix(" };").filter(|fields| fields.contains('\n')) {
        Some(fields) => format!("{comment}{fields}\n}};"),
        None => format!("{comment}{body}"),
    })
}

/// The npm package renames the keys of what the engine sends.
fn with_camel_case_keys(text: &str) -> Result<String> {
    let (comment_or_key, joint) = (Regex::new(r"(?s)/\*\*.*?\*/|(\w+_\w+\??:)")?, Regex::new(r"_(\w)")?);
    let renamed = comment_or_key.replace_all(text, |found: &Captures| match found.get(1) {
        Some(key) => joint.replace_all(key.as_str(), |letter: &Captures| letter[1].to_uppercase()).into_owned(),
        None => found[0].to_owned(),
    });
    Ok(renamed.into_owned())
}
