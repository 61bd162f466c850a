mod session;
mod sitting;

use dramaturg_compiler::{Source, compile};
use dramaturg_engine::{World, tooling};
use serde_json::Value as Json;

const MARKET: &str = r#"
world "Market" { protagonist Ilse }
var sales: number
stage Square { picture "square.png" }
stage Cellar { at 5, 0 }
actor Ilse { location Square; unaware_of Thief }
actor Oren { location Square; dont_move_me }
actor Thief { location Cellar; dont_move_me; picture "thief.png" }
prop pear { owner Oren; carried }
prop fig { owner Oren; carried }

on once_upon_a_time { role seller when me == Oren { option hawk(Ilse) } }
verb hawk(buyer: actor) {
  text "{subject} cries his wares."
  role asked when me == buyer {
    option buy(choose p in props)
    option leave(ask "Any last words?" otherwise "Goodbye.")
  }
}
verb buy(fruit: prop) {
  text "{subject} {buy/buys} the {fruit}."
  do { set sales = sales + 1; have Oren do hawk(subject) }
}
verb leave(words: text) { text "{words}"; do { end "gone" } }
verb whistle { text "{subject} {whistle/whistles}." }
"#;

fn world(text: &str) -> World {
    let compiled = compile(&[Source { name: "test.drama".into(), text: text.into() }], &|_| true);
    tooling::load(compiled.world.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics)))
}

/// Asks by way of text, as a binding does.
trait Ask {
    fn text(&mut self, request: &str) -> String;

    #[track_caller]
    fn ok(&mut self, request: Json) -> Json {
        let reply: Json = serde_json::from_str(&self.text(&request.to_string())).unwrap();
        reply.get("ok").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    #[track_caller]
    fn refusal(&mut self, request: &str) -> String {
        let reply: Json = serde_json::from_str(&self.text(request)).unwrap();
        assert!(reply["error"]["message"].as_str().is_some_and(|message| !message.is_empty()), "{reply}");
        reply["error"]["kind"].as_str().unwrap().to_owned()
    }
}
