//! The tests that authors write.

use dramaturg_syntax::vocabulary::{TestItem, TestSetting};
use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{ActorId, Claim, Does, Expr, Test, TestBody, TestStep, Type};

use super::setting::{Setting, put};
use crate::{
    codes::Code,
    report::Candidate,
    script::{Givens, Script},
};

/// The items that only a play-through has.
const STEPS: &[&str] = &["choose", "play", "expect"];

const MOST_STORIES: u64 = 10_000_000;

pub(super) fn build(outer: &mut Script, node: &Node, protagonists: &[ActorId]) -> Option<Test> {
    let title = node.expr().and_then(|title| outer.string(&title));
    let script = &mut Script::new(outer.names, outer.report, "a test", Givens::NONE);
    script.deeds_count = false;
    let (mut seed, mut protagonist, mut others) = (1, None, Vec::new());
    for setting in Setting::among(script, node) {
        match TestSetting::of(setting.word.text()) {
            Some(TestSetting::Seed) => {
                put(&mut seed, setting.take(script, "NUMBER").and_then(|[seed]| script.whole(seed, 0, u64::MAX)))
            }
            Some(TestSetting::Protagonist) => protagonist = played(script, &setting, protagonists),
            _ => others.push(setting),
        }
    }
    let items: Vec<_> = node.items().filter(|item| item.kind() != Kind::Setting).collect();
    let body = match node.clause("over") {
        Some(stories) => claims(script, &stories, &others, &items),
        None => {
            let known = || Candidate::keywords(&[&["seed", "protagonist", "do"], STEPS].concat());
            others.iter().for_each(|setting| setting.unknown(script, "a play-through", known));
            TestBody::PlayThrough(
                items.iter().filter_map(|item| Some((step(script, item)?, outer.report.spot(item)))).collect(),
            )
        }
    };
    Some(Test { title: title?, spot: outer.report.spot(node), seed, protagonist, body })
}

fn played(script: &mut Script, setting: &Setting, protagonists: &[ActorId]) -> Option<ActorId> {
    let actor = setting.actor(script)?;
    if protagonists.contains(&actor) {
        return Some(actor);
    }
    let help = "name one whom the `world` lists after `protagonist`";
    script.report.refuse(Code::BadItem, &setting.node, "this actor cannot be played", help)
}

fn step(script: &mut Script, item: &Node) -> Option<TestStep> {
    Some(match (item.kind(), item.expr()) {
        (Kind::Do, _) => TestStep::Do(script.block(item)),
        (Kind::Pick, Some(label)) => TestStep::ChooseLabel(script.string(&label)?),
        (Kind::Pick, None) => {
            let (verb, words) = script.deed(item, false)?;
            let subject = Some(script.names.protagonist.get()?.clone());
            TestStep::Choose(Expr::Sentence(Box::new(Does { subject, negated: false, verb, words })))
        }
        (Kind::Play, Some(minutes)) => TestStep::Play(script.minutes(&minutes, 0)?),
        (Kind::Play, None) if item.has("to") => TestStep::PlayToTheEnd,
        (Kind::Play, None) => TestStep::PlayUntil(script.condition(&item.clause("until")?)?),
        (Kind::Claim, condition) if item.has("expect") => TestStep::Expect(script.condition(&condition?)?),
        _ => {
            let help = "write `expect`, or put `over 100 stories` after the test's title";
            return script.report.refuse(Code::Misplaced, item, "this is a claim about many stories", help);
        }
    })
}

fn claims(script: &mut Script, stories: &Node, settings: &[Setting], items: &[Node]) -> TestBody {
    let stories = script.whole(stories, 1, MOST_STORIES).unwrap_or(1) as u32;
    let (mut random_player, mut minutes, mut claims) = (true, None, Vec::new());
    for setting in settings {
        match TestSetting::of(setting.word.text()) {
            Some(TestSetting::Player) => {
                put(&mut random_player, setting.only_keyword(script, &[("random", true), ("auto", false)]))
            }
            Some(TestSetting::Minutes) => minutes = setting.minutes(script, 0),
            Some(TestSetting::Uses) if setting.values.iter().map(Node::to_string).eq(["every", "verb"]) => {
                claims.push((Claim::UsesEveryVerb, script.report.spot(&setting.node)));
            }
            Some(TestSetting::Uses) => _ = setting.malformed::<()>(script, "every verb"),
            Some(TestSetting::Seed | TestSetting::Protagonist) | None => setting.unknown(script, "a test", || {
                let claims = TestItem::WORDS.iter().filter(|word| !STEPS.contains(word));
                Candidate::keywords(
                    &TestSetting::WORDS.iter().chain(&["do"]).chain(claims).copied().collect::<Vec<_>>(),
                )
            }),
        }
    }
    let mut setup = Vec::new();
    for item in items {
        match item.kind() {
            Kind::Do => setup.push(script.block(item)),
            _ => claims.extend(claim(script, item).map(|claim| (claim, script.report.spot(item)))),
        }
    }
    claims.sort_by_key(|(_, spot)| *spot);
    TestBody::Claims { stories, random_player, minutes, setup, claims }
}

fn claim(script: &mut Script, item: &Node) -> Option<Claim> {
    if item.kind() != Kind::Claim || item.has("expect") {
        let help = "a test over many stories holds `do`, `always`, `never`, `sometimes` and `odds`";
        return script.report.refuse(Code::Misplaced, item, "this is a step of a single play-through", help);
    }
    let mut values = item.exprs();
    let of = script.check(&values.next()?, &Type::Bool)?;
    Some(match item.head()?.text() {
        "always" => Claim::Always(of),
        "never" => Claim::Never(of),
        "sometimes" => Claim::Sometimes(of),
        _ => {
            let (low, high) = (script.number(&values.next()?)?, script.number(&values.next()?)?);
            if !(0.0 <= low && low <= high && high <= 1.0) {
                let help = "write the lower share first: `between 0.1 and 0.6`";
                return script.report.refuse(Code::OutOfRange, item, "odds lie between 0 and 1", help);
            }
            Claim::Odds { of, low: low as f32, high: high as f32 }
        }
    })
}
