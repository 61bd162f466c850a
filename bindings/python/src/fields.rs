// Generated from the Rust types by `cargo xtask types`. Do not edit.

records! {
    Card { id, name, about, picture, here, mood, carried_by, yours, impressions, feelings, mood_id, carrier_id }
    Declarations { verbs, tags, traits, variables, kinds }
    Deed { subject, verb, words, negated }
    Ending { reason, minute, caption }
    Entry { label, about, sentence, completes, verb, word, label_pieces, sentence_pieces, waits }
    Exit { direction, to, to_id }
    Field { id, value_type }
    Impression { name, words, value, confidence, id, is_count }
    Journey { actor, from, to, goal, is_under_way }
    Menu { actor, kind, prompt, sentence, entries, can_go_back, sentence_pieces }
    Notice { phase, deed, stage, minute, page, subscriptions }
    Offer { label, about, deed, is_reply, cause, minute }
    Page { page, minute, subject, verb, words, stage, cause, witnesses, text, line, tags, spans, ids }
    PageIds { deed, stage, witnesses }
    Passage { text, viewer, stage, subject, expression, page, minute, line, tags, spans }
    Pledge { text, yours, deadline }
    Rumour { text, source, minute, belief, source_id }
    Span { text, speaker, emphasis }
    TraitInfo { id, sort, value_type, key_type, hidden }
    VerbInfo { id, about, sockets, tags, is_ordinary }
    View { minute, you, stage, exits, people, places, things, rumours, promises, broken_promises, clock, wants }
}

literals! { Control, Emphasis, MenuKind, Narration, Phase, Pronouns, Travel }
