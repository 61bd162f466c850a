//! How long an editor waits, in a world as large as the largest imported Storytron world.

// The benchmark needs only some of what the tests' editor can do.
#[allow(dead_code)]
#[path = "../tests/it/editor.rs"]
mod editor;

use criterion::{Criterion, criterion_group, criterion_main};
use editor::Editor;
use serde_json::json;

/// A little more than Balance of Power: 21st Century comes to when it is imported.
const BYTES: usize = 220_000;
const VERBS: usize = 80;
const ACTORS: usize = 18;

fn cast() -> String {
    let actor = |a| {
        let views: String = (0..ACTORS).map(|b| format!("    A{b} 0.{}\n", (a * b) % 97)).collect();
        format!("actor A{a} {{\n  location Hall\n  perceives Clout {{\n{views}  }}\n}}\n")
    };
    let actors: String = (0..ACTORS).map(actor).collect();
    format!(
        "world \"Large\" {{ protagonist A0 }}\nuse pick_a_character\ntrait Clout hidden\nstage Hall {{ }}\n{actors}"
    )
}

fn verb(number: usize, bytes: usize) -> String {
    let mut text = format!(
        "verb v{number}(whom: actor, degree: quantifier) {{\n  text \"{{subject}} {{press/presses}} {{whom}}.\"\n"
    );
    for role in 1.. {
        let next = (number + role) % VERBS;
        text += &format!(
            "  role r{role} when me == whom and me.Clout > 0.{role} {{
    adjust me.perceived(subject.Clout) by blend(0, bnumber(degree), me.Trust(subject))
    option v{next}(choose a in actors where a != me by me.perceived(a.Clout), quantifier(me.Angry)) {{
      inclination me.Affection(plan.whom) - 0.2 when not any e in history where e.verb == v{next} and e.whom == me
    }}
  }}\n"
        );
        if text.len() >= bytes {
            break;
        }
    }
    text + "}\n"
}

fn edit(criterion: &mut Criterion) {
    let cast = cast();
    let verbs: String = (0..VERBS).map(|number| verb(number, (BYTES - cast.len()) / VERBS)).collect();
    let verbs = verbs + "initiative start { option v0(A1, huge) }\n";
    let mut editor = Editor::new(&[("cast.drama", &cast), ("verbs.drama", &verbs)]);
    editor.open("verbs.drama");
    assert_eq!(editor.marks[&editor.uri("verbs.drama")], json!([]));
    criterion.bench_function("an edit, until its diagnostics", |bencher| {
        bencher.iter(|| editor.replace("verbs.drama", "huge", "huge"));
    });
    criterion.bench_function("completion", |bencher| {
        bencher.iter(|| editor.ask("completion", "verbs.drama", "v0(^A1", json!({})).unwrap());
    });
}

criterion_group!(benches, edit);
criterion_main!(benches);
