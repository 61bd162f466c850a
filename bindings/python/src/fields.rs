// Generated from the Rust types by `cargo xtask types`. Do not edit.

records! {
    Card { id, name, about, picture, here, mood, carried_by, yours, impressions, feelings, mood_id }
    Deed { subject, verb, words, negated }
    Ending { reason, minute, caption }
    Entry { label, about, sentence, completes, verb, word, label_pieces, sentence_pieces, waits }
    Exit { direction, to }
    Impression { name, words, value, confidence, id, is_count }
    Menu { actor, kind, prompt, sentence, entries, can_go_back, sentence_pieces }
    Notice { phase, deed, stage, minute, page, subscriptions }
    Page { page, minute, subject, verb, words, stage, cause, witnesses, text, line, tags, spans }
    Passage { text, viewer, stage, subject, expression, page, minute, line, tags, spans }
    Pledge { text, yours, deadline }
    Rumour { text, source, minute, belief }
    Span { text, speaker, emphasis }
    View { minute, you, stage, exits, people, places, things, rumours, promises, broken_promises, clock, wants }
}

literals! { Control, Emphasis, MenuKind, Narration, Phase }
