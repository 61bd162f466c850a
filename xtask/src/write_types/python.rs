//! Python's dataclasses, and the list of their fields from which the native module fills them.
//!
//! They are read from the engine's source, since TypeScript's types do not tell an integer from a float.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use regex::Regex;
use syn::{Attribute, Expr, Field, Fields, GenericArgument, Item, ItemEnum, ItemStruct, Lit, PathArguments, Type};

use crate::{File, NOTICE, docs, rust_files};

const RECORDS: &str = "bindings/python/python/dramaturg/records.py";

/// What Python gives or takes in another form: keyword arguments, an exception and an `int`.
const NOT_RECORDS: [&str; 5] = ["Subscription", "Happening", "Spawn", "Runaway", "SubscriptionId"];

/// What Python also passes in, so that any sequence will do for a list, and what has a default may be left out.
const INPUTS: [&str; 2] = ["Deed", "Value"];

/// Those of Python's that are likely names for a field in Rust.
const KEYWORDS: [&str; 6] = ["class", "from", "global", "import", "pass", "with"];

const PREAMBLE: &str = r#""""The plain data that a story hands out. Later releases may add fields, steps and kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias
"#;

const DATACLASS: &str = "\n\n@dataclass(frozen=True, slots=True)\nclass";

pub(crate) fn files() -> Result<[File; 2]> {
    let committed = fs::read_to_string(RECORDS).unwrap_or_default();
    let (mut classes, mut aliases, mut records, mut names) = (String::new(), String::new(), String::new(), Vec::new());
    for (name, item) in exported_types()? {
        match item {
            Item::Struct(item) => {
                let fields = in_order(&item, &committed)?;
                classes += &class(&item, &fields).with_context(|| format!("in `{name}`"))?;
                records +=
                    &format!("    {name} {{ {} }}\n", Vec::from_iter(fields.into_iter().map(name_of)).join(", "));
            }
            Item::Enum(item) if item.variants.iter().all(|variant| variant.fields.is_empty()) => {
                aliases += &literal(&item);
                names.push(name);
            }
            Item::Enum(item) => aliases += &union(&item, &mut classes).with_context(|| format!("in `{name}`"))?,
            _ => {}
        }
    }
    let python = format!("# {NOTICE}\n{PREAMBLE}{classes}\n{aliases}");
    let rust = format!("// {NOTICE}\n\nrecords! {{\n{records}}}\n\nliterals! {{ {} }}\n", names.join(", "));
    Ok([(RECORDS.to_owned(), python), ("bindings/python/src/fields.rs".to_owned(), rust)])
}

/// The engine's types that cross to other languages, by name. They are those that derive `ts_rs::TS`.
fn exported_types() -> Result<BTreeMap<String, Item>> {
    let mut types = BTreeMap::new();
    for path in [rust_files(Path::new("crates/engine/src"))?, rust_files(Path::new("crates/wording/src"))?].concat() {
        for item in syn::parse_file(&fs::read_to_string(path)?)?.items {
            if let Item::Struct(ItemStruct { ident, attrs, .. }) | Item::Enum(ItemEnum { ident, attrs, .. }) = &item
                && mentions(attrs, "cfg_attr", "ts_rs")
                && !NOT_RECORDS.iter().any(|name| ident == name)
            {
                types.insert(ident.to_string(), item);
            }
        }
    }
    Ok(types)
}

fn mentions(attributes: &[Attribute], name: &str, word: &str) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident(name)).any(|list| list.tokens.to_string().contains(word))
}

fn name_of(field: &Field) -> String {
    field.ident.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn python_name(field: &Field) -> String {
    let name = name_of(field);
    if KEYWORDS.contains(&name.as_str()) { name + "_" } else { name }
}

/// `case Passage(text)` goes by position, so fields keep their places in the committed file and new ones come last.
fn in_order<'a>(item: &'a ItemStruct, committed: &str) -> Result<Vec<&'a Field>> {
    let class = committed.split("\nclass ").find(|class| class.starts_with(&format!("{}:", item.ident)));
    let pattern = Regex::new(r"(?m)^    (\w+): ")?;
    let old: Vec<_> = pattern.captures_iter(class.unwrap_or_default()).map(|found| found[1].to_owned()).collect();
    let mut fields: Vec<_> = item.fields.iter().collect();
    fields.sort_by_key(|field| old.iter().position(|name| *name == python_name(field)).unwrap_or(usize::MAX));
    Ok(fields)
}

fn class(item: &ItemStruct, fields: &[&Field]) -> Result<String> {
    let is_input = INPUTS.iter().any(|name| item.ident == name);
    let mut text = format!("{DATACLASS} {}:\n{}\n", item.ident, docstring(&item.attrs, "    "));
    for field in fields {
        let ty = annotation(&field.ty, is_input)?;
        let default = match ty.as_str() {
            _ if !is_input || !mentions(&field.attrs, "serde", "default") => "",
            "bool" => " = False",
            list if list.starts_with("Sequence[") => " = field(default_factory=list)",
            _ => bail!("there is no default for `{ty}`"),
        };
        text += &format!("    {}: {ty}{default}\n{}", python_name(field), docstring(&field.attrs, "    "));
    }
    Ok(text)
}

fn literal(item: &ItemEnum) -> String {
    let names = item.variants.iter().map(|variant| format!("\"{}\"", variant.ident.to_string().to_snake_case()));
    alias(item, &format!("Literal[{}]", Vec::from_iter(names).join(", ")))
}

/// A variant stands for what it holds. One that holds nothing is `None`, or else gets a class.
fn union(item: &ItemEnum, classes: &mut String) -> Result<String> {
    let mut members = Vec::new();
    for variant in &item.variants {
        members.push(match &variant.fields {
            Fields::Unit if variant.ident == "None" => "None".to_owned(),
            Fields::Unit => {
                *classes += &format!("{DATACLASS} {}:\n{}", variant.ident, docstring(&variant.attrs, "    "));
                variant.ident.to_string()
            }
            Fields::Unnamed(held) if held.unnamed.len() == 1 => {
                annotation(&held.unnamed[0].ty, INPUTS.iter().any(|name| item.ident == name))?
            }
            _ => bail!("`{}` must hold one type or none", variant.ident),
        });
    }
    members.retain(|member| !NOT_RECORDS.contains(&member.as_str()));
    members.sort_by_key(|member| member == "None");
    // An alias is evaluated at once, before its own name exists.
    Ok(alias(item, &members.join(" | ").replace(&format!("[{}]", item.ident), &format!("[\"{}\"]", item.ident))))
}

fn alias(item: &ItemEnum, ty: &str) -> String {
    format!("\n{}: TypeAlias = {ty}\n{}", item.ident, docstring(&item.attrs, ""))
}

fn annotation(ty: &Type, is_input: bool) -> Result<String> {
    let Type::Path(path) = ty else { bail!("only named types have a form in Python") };
    let last = path.path.segments.last().context("a type has no name")?;
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
            Some(GenericArgument::Type(inner)) => Some(annotation(inner, is_input)?),
            _ => None,
        },
        _ => None,
    };
    Ok(match (last.ident.to_string().as_str(), inner) {
        ("String" | "str", None) => "str".to_owned(),
        ("f32" | "f64", None) => "float".to_owned(),
        ("u32" | "u64" | "usize" | "i32" | "i64" | "SubscriptionId", None) => "int".to_owned(),
        (name, None) => name.to_owned(),
        ("Option", Some(inner)) => format!("{inner} | None"),
        ("Vec", Some(inner)) => format!("{}[{inner}]", if is_input { "Sequence" } else { "list" }),
        ("Box" | "Arc", Some(inner)) => inner,
        (name, Some(_)) => bail!("`{name}` has no form in Python"),
    })
}

fn docstring(attributes: &[Attribute], indent: &str) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
        _ => None,
    };
    let lines: Vec<_> = attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(line).collect();
    let text = docs::without_links(&lines.join(&format!("\n{indent}"))).replace('\\', r"\\");
    match text.as_str() {
        "" => text,
        _ if lines.len() > 1 || text.ends_with('"') => format!("{indent}\"\"\"{text}\n{indent}\"\"\"\n"),
        _ => format!("{indent}\"\"\"{text}\"\"\"\n"),
    }
}
