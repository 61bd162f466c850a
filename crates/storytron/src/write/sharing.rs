//! Roles and options that several places have are written once, whether the author linked or copied them.

use indexmap::IndexMap;

use crate::names::Namespace;
use crate::source::{Form, Item, Piece, spell};

/// Anything shorter is clearer in place than behind a name.
const SHORTEST: usize = 90;

/// Replaces what repeats with `include`, and gives the declarations that those name.
pub(super) fn share(verbs: &mut [Vec<Item>]) -> Vec<Item> {
    let mut shared = share_roles(verbs);
    let roles = verbs.iter_mut().flatten().chain(&mut shared).filter(|item| is_role(item));
    let options = share_options(roles.filter_map(|role| role.block.as_mut()).collect());
    shared.extend(options);
    shared
}

fn is_role(item: &Item) -> bool {
    item.heading().ends_with("role ")
}

/// A role's source without its name, and that name.
fn split_name(role: &Item) -> (String, String) {
    let mut nameless = role.clone();
    let name = if let Piece::Words(name) = nameless.pieces.remove(1) { name } else { String::new() };
    (spell(&nameless), name)
}

fn share_roles(verbs: &mut [Vec<Item>]) -> Vec<Item> {
    let mut uses: IndexMap<String, Vec<(usize, usize)>> = IndexMap::new();
    let mut labels = Namespace::default();
    for (verb, items) in verbs.iter().enumerate() {
        for (position, role) in items.iter().enumerate().filter(|(_, item)| is_role(item)) {
            let places = uses.entry(split_name(role).0).or_default();
            // One verb cannot have two roles of one name.
            if places.last().is_none_or(|(last, _)| *last != verb) {
                places.push((verb, position));
            }
        }
    }
    let repeated = uses.into_iter().filter(|(source, places)| places.len() > 1 && source.len() >= SHORTEST);
    let mut repeated: Vec<Vec<(usize, usize)>> = repeated.map(|(_, places)| places).collect();
    repeated.sort();
    let mut shared = Vec::new();
    for places in repeated {
        let mut role = verbs[places[0].0][places[0].1].clone();
        let wanted = split_name(&role).1;
        let clashes = |name: &str| {
            let named = |item: &Item| is_role(item) && matches!(&item.pieces[1], Piece::Words(own) if own == name);
            places.iter().any(|(verb, at)| verbs[*verb].iter().enumerate().any(|(i, item)| i != *at && named(item)))
        };
        let name = std::iter::repeat_with(|| labels.claim(&wanted, "")).find(|name| !clashes(name)).unwrap_or_default();
        places.iter().for_each(|(verb, position)| verbs[*verb][*position] = Item::new(format!("include {name}")));
        role.pieces[1] = Piece::Words(name);
        shared.push(role);
    }
    shared
}

/// One distinct option, and its neighbours wherever it stands.
struct Offer {
    item: Item,
    size: usize,
    before: Vec<Option<usize>>,
    after: Vec<Option<usize>>,
}

fn share_options(mut roles: Vec<&mut Vec<Item>>) -> Vec<Item> {
    let (offers, lists) = survey(&roles);
    // An option that only ever comes straight after another, and always does, belongs to that one's group.
    let follower = |index: usize| {
        let next = offers[index].after[0].filter(|next| *next != index)?;
        let always = |neighbours: &[Option<usize>], one| neighbours.iter().all(|each| *each == Some(one));
        (always(&offers[index].after, next) && always(&offers[next].before, index)).then_some(next)
    };
    let (mut labels, mut shared) = (Namespace::default(), Vec::new());
    let mut replacements: IndexMap<usize, Option<Item>> = IndexMap::new();
    for (index, offer) in offers.iter().enumerate() {
        let group: Vec<usize> = std::iter::successors(Some(index), |member| follower(*member)).collect();
        let size: usize = group.iter().map(|member| offers[*member].size).sum();
        if offer.before.len() < 2 || size < SHORTEST || replacements.contains_key(&index) {
            continue;
        }
        let more = if group.len() > 1 { "_or_more" } else { "" };
        let name = labels.claim(&format!("{}{more}", verb_of(&offer.item)), "");
        shared
            .push(Item::new(format!("options {name}")).block(group.iter().map(|i| offers[*i].item.clone()).collect()));
        replacements.extend(group.into_iter().map(|member| (member, None)));
        replacements.insert(index, Some(Item::new(format!("include {name}"))));
    }
    for (items, list) in roles.iter_mut().zip(lists) {
        let options = items.split_off(items.len() - list.len());
        items.extend(
            options.into_iter().zip(list).filter_map(|(own, i)| replacements.get(&i).cloned().unwrap_or(Some(own))),
        );
    }
    shared
}

/// The distinct options, and which of them each role ends with.
fn survey(roles: &[&mut Vec<Item>]) -> (Vec<Offer>, Vec<Vec<usize>>) {
    let (mut offers, mut lists) = (Vec::<Offer>::new(), Vec::new());
    let mut known: IndexMap<String, usize> = IndexMap::new();
    for items in roles {
        let mut list = Vec::new();
        for item in items.iter().filter(|item| item.heading() == "option ") {
            list.push(*known.entry(spell(item)).or_insert_with_key(|source| {
                offers.push(Offer { item: item.clone(), size: source.len(), before: vec![], after: vec![] });
                offers.len() - 1
            }));
        }
        for (position, index) in list.iter().enumerate() {
            offers[*index].before.push(position.checked_sub(1).map(|earlier| list[earlier]));
            offers[*index].after.push(list.get(position + 1).copied());
        }
        lists.push(list);
    }
    (offers, lists)
}

fn verb_of(option: &Item) -> &str {
    match option.pieces.get(1) {
        Some(Piece::Value(sentence)) if let Form::Act(verb) = &sentence.form => verb,
        _ => "replies",
    }
}
