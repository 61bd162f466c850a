//! Formulas that the author copied from script to script become functions. Two copies count as one formula when they
//! differ only in a few single words or numbers, which become the parameters.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::formula_names::{Purpose, name_formula, name_parameter};
use crate::lower::Function;
use crate::names::Namespace;
use crate::sappho::{Kind, Type};
use crate::source::{Expr, Form, width};

/// A shorter formula is clearer in place than behind a name.
const SHORTEST: usize = 44;
/// How many characters a function must save to be worth a name.
const LEAST_SAVING: isize = 50;
const MOST_PARAMETERS: usize = 3;
/// A formula with more words than this is left alone, which bounds the search.
const MOST_BLANKS: usize = 80;
/// A formula inside or around one just taken waits for the next round.
const ROUNDS: usize = 6;

/// For each site by its number, the call that replaces it and the number after its last part.
type Calls = BTreeMap<usize, (Expr, usize)>;

/// One copy of a formula.
struct Site<'a> {
    expr: &'a Expr,
    /// The numbers of it and its parts, counted in the order written.
    span: std::ops::Range<usize>,
    purpose: Option<&'a Purpose>,
}

/// The copies of one formula that a function will replace.
struct Formula<'a> {
    sites: Vec<(&'a Site<'a>, Vec<&'a Expr>)>,
    /// For each blank, the parameter that fills it, unless all copies agree on it.
    blanks: Vec<Option<usize>>,
    saving: isize,
}

/// Replaces repeated formulas with calls, and gives the functions, named in `top`.
pub(super) fn extract(roots: &mut [(&mut Expr, Purpose)], top: &mut Namespace) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    for _ in 0..ROUNDS {
        let unnamed = Purpose::default();
        let mut finder = Finder::default();
        let given = roots.iter().map(|(root, purpose)| (&**root, purpose));
        given.chain(functions.iter().map(|each| (&each.body, &unnamed))).for_each(|(root, purpose)| {
            finder.shape(root, Some(purpose), true);
        });
        let (made, mut calls) = finder.choose(top);
        if made.is_empty() {
            break;
        }
        let mut next = 0;
        let bodies = functions.iter_mut().map(|each| &mut each.body);
        roots
            .iter_mut()
            .map(|(root, _)| &mut **root)
            .chain(bodies)
            .for_each(|root| replace(root, &mut next, &mut calls));
        functions.extend(made);
    }
    functions
}

fn replace(expr: &mut Expr, next: &mut usize, calls: &mut Calls) {
    if let Some((call, end)) = calls.remove(next) {
        (*expr, *next) = (call, end);
    } else {
        *next += 1;
        expr.args.iter_mut().for_each(|arg| replace(arg, next, calls));
    }
}

/// Whether copies of a formula may differ here.
fn is_blank(expr: &Expr) -> bool {
    match expr.form {
        Form::Word(..) | Form::Number(_) | Form::Local(_) => true,
        Form::Name(_) => matches!(expr.ty, Type::Word(_)) && expr.ty != Type::EVENT,
        _ => false,
    }
}

fn blanks<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    found.extend(is_blank(expr).then_some(expr));
    expr.args.iter().for_each(|arg| blanks(arg, found));
}

fn binds(expr: &Expr, local: &Expr) -> bool {
    matches!((&expr.form, &local.form), (Form::Query(query), Form::Local(name)) if query.name == *name)
        || expr.args.iter().any(|arg| binds(arg, local))
}

#[derive(Default)]
struct Finder<'a> {
    /// A number for each shape: a form, or none for a blank, with its type and the shapes of its parts.
    shapes: IndexMap<(Option<&'a Form>, Type, Vec<usize>), usize>,
    sites: BTreeMap<usize, Vec<Site<'a>>>,
    next: usize,
}

impl<'a> Finder<'a> {
    /// Gives the shape of an expression, and records it and its parts. `is_value` says that a call could replace it.
    fn shape(&mut self, expr: &'a Expr, purpose: Option<&'a Purpose>, is_value: bool) -> usize {
        let start = self.next;
        self.next += 1;
        let holds_values =
            expr.ty != Type::Text && !matches!(&expr.form, Form::Member(m) if m == "perceived" || m == "confidence");
        // The engine finds events by what a search's own test says, so that stays in the search.
        let searches = matches!(expr.form, Form::Query(_)) && expr.args[0].ty == Type::Group(Kind::Event);
        let is_free = |arg: &Expr| holds_values && !(searches && arg.form == Form::Infix("and"));
        let parts = expr.args.iter().map(|arg| self.shape(arg, None, is_free(arg))).collect();
        let count = self.shapes.len();
        let shape = *self.shapes.entry(((!is_blank(expr)).then_some(&expr.form), expr.ty, parts)).or_insert(count);
        let is_choice = matches!(&expr.form, Form::Query(query) if query.word == "choose");
        let is_plain = !matches!(expr.ty, Type::Text | Type::Group(_) | Type::Procedure);
        if is_value && is_plain && !is_choice && self.next - start > 5 {
            self.sites.entry(shape).or_default().push(Site { expr, span: start..self.next, purpose });
        }
        shape
    }

    /// This round's functions, and their calls.
    fn choose(&self, top: &mut Namespace) -> (Vec<Function>, Calls) {
        let repeated = self.sites.values().filter(|sites| sites.len() > 1 && width(sites[0].expr) >= SHORTEST);
        let mut formulas: Vec<Formula> = repeated.filter_map(|sites| Formula::best(sites)).collect();
        formulas.sort_by_key(|formula| -formula.saving);
        let (mut functions, mut calls, mut claimed) = (Vec::new(), Calls::new(), vec![false; self.next]);
        for formula in formulas {
            let free = formula.sites.iter().all(|(site, _)| !claimed[site.span.clone()].contains(&true));
            let Some(draft) = formula.draft(top) else { continue };
            formula.sites.iter().for_each(|(site, _)| claimed[site.span.clone()].fill(true));
            if free {
                functions.push(formula.adopt(draft, top, &mut calls));
            }
        }
        (functions, calls)
    }
}

impl<'a> Formula<'a> {
    /// The copies of one shape that are most worth a function. Leaving out those that differ from most in some word
    /// spares the rest a parameter.
    fn best(sites: &'a [Site<'a>]) -> Option<Self> {
        let with_blanks = |site: &'a Site<'a>| {
            let mut found = Vec::new();
            blanks(site.expr, &mut found);
            (site, found)
        };
        let mut sites: Vec<_> = sites.iter().map(with_blanks).collect();
        let (model, first) = (sites[0].0.expr, sites[0].1.clone());
        if first.len() > MOST_BLANKS {
            return None;
        }
        let bound: Vec<bool> = first.iter().map(|blank| binds(model, blank)).collect();
        let binds_alike =
            |(i, blank): (usize, &&Expr)| if bound[i] { blank.same(first[i]) } else { !binds(model, blank) };
        sites.retain(|(_, words)| words.iter().enumerate().all(binds_alike));
        let mut best: Option<Self> = None;
        while sites.len() > 1 {
            let formula = Self::of(sites.clone(), &bound);
            let commonest = (0..first.len()).filter(|i| formula.blanks[*i].is_some()).map(|i| (i, mode(&sites, i)));
            let narrowing =
                commonest.filter(|(_, (_, count))| *count < sites.len()).max_by_key(|(_, (_, count))| *count);
            if formula.parameters() <= MOST_PARAMETERS
                && formula.saving > best.as_ref().map_or(LEAST_SAVING, |b| b.saving)
            {
                best = Some(formula);
            }
            let Some((blank, (word, _))) = narrowing else { break };
            sites.retain(|(_, words)| words[blank].form == *word);
        }
        best
    }

    fn of(sites: Vec<(&'a Site<'a>, Vec<&'a Expr>)>, bound: &[bool]) -> Self {
        let first = &sites[0].1;
        let mut sources: Vec<usize> = Vec::new();
        let mut parameter = |blank: usize| {
            let agreed = sites.iter().all(|(_, words)| words[blank].same(first[blank]));
            if bound[blank] || (agreed && !matches!(first[blank].form, Form::Local(_))) {
                return None;
            }
            let twin = sources.iter().position(|other| sites.iter().all(|(_, words)| words[blank].same(words[*other])));
            Some(twin.unwrap_or_else(|| {
                sources.push(blank);
                sources.len() - 1
            }))
        };
        let blanks = (0..first.len()).map(&mut parameter).collect();
        let size = width(sites[0].0.expr) as isize;
        let call = 20 + sources.iter().map(|blank| width(first[*blank]) as isize + 2).sum::<isize>();
        let saving = sites.len() as isize * (size - call) - (size + call + 10 * sources.len() as isize);
        Self { sites, blanks, saving }
    }

    fn parameters(&self) -> usize {
        self.blanks.iter().flatten().max().map_or(0, |last| last + 1)
    }

    /// The first blank of each parameter.
    fn sources(&self) -> impl Iterator<Item = usize> {
        (0..self.parameters()).filter_map(|parameter| self.blanks.iter().position(|blank| *blank == Some(parameter)))
    }

    /// The function, if it can be given a telling name, and the copies with the notes that it does not take over.
    fn draft(&self, top: &Namespace) -> Option<(Function, Vec<Expr>)> {
        let mut copies: Vec<Expr> = self.sites.iter().map(|(site, _)| site.expr.clone()).collect();
        let mut body = copies[0].clone();
        pool_notes(&mut body, &mut copies.iter_mut().collect::<Vec<_>>());
        let mut parameters: Vec<Expr> = Vec::new();
        for blank in self.sources() {
            parameters.push(name_parameter(self.sites[0].1[blank], &body, &parameters, top));
        }
        let mut blanks = self.blanks.iter();
        body.visit_mut(&mut |part| {
            if let Some(Some(parameter)) = is_blank(part).then(|| blanks.next()).flatten() {
                part.form = parameters[*parameter].form.clone();
            }
        });
        // A literal that was only there to be typed no longer needs its `bnumber(…)`.
        body.visit_mut(&mut |part| {
            if matches!((&part.form, &part.args[..]), (Form::Call(f), [x]) if f == "bnumber" && x.ty == part.ty && x.literal().is_none()) {
                *part = part.args.remove(0);
            }
        });
        let purposes: Vec<Option<&Purpose>> = self.sites.iter().map(|(site, _)| site.purpose).collect();
        Some((Function::new(name_formula(&mut body, &purposes, self.saving)?, parameters, body), copies))
    }

    fn adopt(&self, draft: (Function, Vec<Expr>), top: &mut Namespace, calls: &mut Calls) -> Function {
        let (mut function, copies) = draft;
        function.name = top.claim(&function.name, "");
        for ((site, words), copy) in self.sites.iter().zip(copies) {
            let args = self.sources().map(|blank| Expr { notes: vec![], ..words[blank].clone() }).collect();
            calls.insert(site.span.start, (function.call(args).noted(copy.into_notes()), site.span.end));
        }
        function
    }
}

/// The commonest word in one blank, and how often it is there. The earliest wins a tie.
fn mode<'a>(sites: &[(&Site, Vec<&'a Expr>)], blank: usize) -> (&'a Form, usize) {
    let mut counts: IndexMap<&Form, usize> = IndexMap::new();
    sites.iter().for_each(|(_, words)| *counts.entry(&words[blank].form).or_default() += 1);
    let counted = sites.iter().rev().map(|(_, words)| (&words[blank].form, counts[&words[blank].form]));
    counted.max_by_key(|(_, count)| *count).unwrap_or((&sites[0].1[blank].form, 0))
}

/// Moves the notes that several copies have at one spot into the body. The rest stay with their copies.
fn pool_notes(body: &mut Expr, copies: &mut [&mut Expr]) {
    let mut counts: IndexMap<&String, usize> = IndexMap::new();
    copies.iter().flat_map(|copy| &copy.notes).for_each(|note| *counts.entry(note).or_default() += 1);
    let mut common: Vec<(&String, usize)> =
        counts.into_iter().filter(|(_, count)| *count > 1 && 10 * count >= copies.len()).collect();
    common.sort_by_key(|(note, count)| (std::cmp::Reverse(*count), *note));
    body.notes = common.into_iter().map(|(note, _)| note.clone()).collect();
    copies.iter_mut().for_each(|copy| copy.notes.retain(|note| !body.notes.contains(note)));
    for (index, part) in body.args.iter_mut().enumerate() {
        pool_notes(part, &mut copies.iter_mut().map(|copy| &mut copy.args[index]).collect::<Vec<_>>());
    }
}
