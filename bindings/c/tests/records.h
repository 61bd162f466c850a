// Prints the library's structs as JSON, with the engine's names for their fields.

#ifndef RECORDS_H
#define RECORDS_H

#include "json.h"

static const char *const PHASES[] = {"", "pending", "committed", "done", "cancelled"};
static const char *const MENU_KINDS[] = {"reply", "turn", "word", "text", "prevent"};
static const char *const EMPHASES[] = {NULL, "italic", "bold", "bold_italic"};

static inline void deed(const DramaturgDeed *it);

static inline void value(const DramaturgValue *it) {
    if (it->kind == DRAMATURG_VALUE_KIND_BOOL) flag(it->boolean);
    else if (it->kind == DRAMATURG_VALUE_KIND_NUMBER) real(it->number);
    else if (it->kind == DRAMATURG_VALUE_KIND_DEED) deed(it->deed);
    else if (it->kind != DRAMATURG_VALUE_KIND_LIST) text(it->text);
    else ARRAY(value, &it->items, it->item_count);
}

static inline void deed(const DramaturgDeed *it) {
    begin('{'), FIELD(text, subject), FIELD(text, verb), FIELD(flag, negated), key("words");
    ARRAY(value, &it->words, it->word_count);
    end('}');
}

static inline void span(const DramaturgSpan *it) {
    begin('{'), FIELD(text, text), FIELD(text, speaker), key("emphasis"), text(EMPHASES[it->emphasis]), end('}');
}

static inline void passage(const DramaturgPassage *it) {
    begin('{'), FIELD(text, viewer), FIELD(whole, page), FIELD(whole, minute), FIELD(text, stage);
    FIELD(text, subject), FIELD(text, expression), FIELD(text, text), FIELD(text, line), FIELD(texts, tags);
    LIST(span, spans, span_count);
    end('}');
}

static inline void entry(const DramaturgEntry *it) {
    begin('{'), FIELD(text, label), FIELD(text, about), FIELD(text, sentence), FIELD(flag, completes);
    FIELD(text, verb), FIELD(text, word), FIELD(texts, label_pieces), FIELD(texts, sentence_pieces);
    FIELD(flag, waits), end('}');
}

static inline void menu(const DramaturgMenu *it) {
    begin('{'), FIELD(text, actor), FIELD(text, prompt), FIELD(text, sentence), FIELD(texts, sentence_pieces);
    LIST(entry, entries, entry_count);
    FIELD(flag, can_go_back), key("kind"), text(MENU_KINDS[it->kind]), end('}');
}

static inline void notice(const DramaturgNotice *it) {
    begin('{'), FIELD(text, stage), FIELD(whole, minute), FIELD(whole, page), FIELD(deed, deed);
    LIST(whole, subscriptions, subscription_count);
    key("phase"), text(PHASES[it->phase]), end('}');
}

static inline void ending(const DramaturgEnding *it) {
    begin('{'), FIELD(text, reason), FIELD(whole, minute), FIELD(text, caption), end('}');
}

static inline void impression(const DramaturgImpression *it) {
    begin('{'), FIELD(text, name), FIELD(text, words), FIELD(real, value), FIELD(real, confidence);
    FIELD(text, id), FIELD(flag, is_count), end('}');
}

static inline void card(const DramaturgCard *it) {
    begin('{'), FIELD(text, id), FIELD(text, name), FIELD(text, about), FIELD(text, picture), FIELD(flag, here);
    LIST(impression, impressions, impression_count);
    LIST(impression, feelings, feeling_count);
    FIELD(text, mood), FIELD(text, mood_id), FIELD(text, carried_by), FIELD(text, carrier_id), FIELD(flag, yours),
        end('}');
}

static inline void way_out(const DramaturgExit *it) {
    begin('{'), FIELD(text, direction), FIELD(text, to), FIELD(text, to_id), end('}');
}

static inline void rumour(const DramaturgRumour *it) {
    begin('{'), FIELD(text, text), FIELD(text, source), FIELD(text, source_id), FIELD(whole, minute),
        FIELD(real, belief), end('}');
}

static inline void pledge(const DramaturgPledge *it) {
    begin('{'), FIELD(text, text), FIELD(flag, yours), FIELD(whole, deadline), end('}');
}

static inline void view(const DramaturgView *it) {
    begin('{'), FIELD(whole, minute), FIELD(card, you), key("stage"), it->stage ? card(it->stage) : text(NULL);
    LIST(way_out, exits, exit_count);
    LIST(card, people, person_count);
    LIST(card, places, place_count);
    LIST(card, things, thing_count);
    LIST(rumour, rumours, rumour_count);
    LIST(pledge, promises, promise_count);
    LIST(pledge, broken_promises, broken_promise_count);
    FIELD(text, clock), FIELD(texts, wants), end('}');
}

static inline void page_ids(const DramaturgPageIds *it) {
    begin('{'), FIELD(deed, deed), FIELD(text, stage), FIELD(texts, witnesses), end('}');
}

static inline void page(const DramaturgPage *it) {
    begin('{'), FIELD(whole, page), FIELD(whole, minute), FIELD(text, subject), FIELD(text, verb), FIELD(texts, words);
    FIELD(text, stage), FIELD(whole, cause), FIELD(texts, witnesses), FIELD(text, text), FIELD(text, line);
    FIELD(texts, tags), FIELD(page_ids, ids);
    LIST(span, spans, span_count);
    end('}');
}

static inline void world_info(const DramaturgWorldInfo *it) {
    begin('['), text(it->title), text(it->id), text(it->about), text(it->picture), text(it->protagonist);
    begin('['), texts(it->actors), texts(it->props), texts(it->stages), end(']'), end(']');
}

static inline void journey(const DramaturgJourney *it) {
    begin('{'), FIELD(text, actor), FIELD(text, from), FIELD(text, to), FIELD(text, goal), FIELD(flag, is_under_way);
    end('}');
}

static inline void offer(const DramaturgOffer *it) {
    begin('{'), FIELD(text, label), FIELD(text, about), FIELD(deed, deed), FIELD(flag, is_reply), FIELD(whole, cause);
    FIELD(whole, minute), end('}');
}

static inline void offers(const DramaturgOffers *it) { ARRAY(offer, it->offers, it->offer_count); }

static inline void field(const DramaturgField *it) { begin('{'), FIELD(text, id), FIELD(text, value_type), end('}'); }

static inline void verb_info(const DramaturgVerbInfo *it) {
    begin('{'), FIELD(text, id), FIELD(text, about), FIELD(texts, tags), FIELD(flag, is_ordinary);
    LIST(field, sockets, socket_count);
    end('}');
}

static inline void trait_info(const DramaturgTraitInfo *it) {
    begin('{'), FIELD(text, id), FIELD(text, sort), FIELD(text, value_type), FIELD(text, key_type);
    FIELD(flag, hidden), end('}');
}

static inline void declarations(const DramaturgDeclarations *it) {
    begin('{'), FIELD(texts, tags), FIELD(texts, kinds);
    LIST(verb_info, verbs, verb_count);
    LIST(trait_info, traits, trait_count);
    LIST(field, variables, variable_count);
    end('}');
}

#endif
