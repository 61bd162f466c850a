// The C player of ../../tests/test_agreement.py, which says what it prints.

#include <ctype.h>

#include "json.h"
#include "support.h"

static const char *const PHASES[] = {"", "pending", "committed", "done", "cancelled"};
static const char *const MENU_KINDS[] = {"reply", "turn", "word", "text", "prevent"};
static const char *const EMPHASES[] = {NULL, "italic", "bold", "bold_italic"};

static void deed(const DramaturgDeed *it);

static void value(const DramaturgValue *it) {
    if (it->kind == DRAMATURG_VALUE_KIND_BOOL) flag(it->boolean);
    else if (it->kind == DRAMATURG_VALUE_KIND_NUMBER) real(it->number);
    else if (it->kind == DRAMATURG_VALUE_KIND_DEED) deed(it->deed);
    else if (it->kind != DRAMATURG_VALUE_KIND_LIST) text(it->text);
    else ARRAY(value, &it->items, it->item_count);
}

static void deed(const DramaturgDeed *it) {
    begin('{'), FIELD(text, subject), FIELD(text, verb), FIELD(flag, negated), key("words");
    ARRAY(value, &it->words, it->word_count);
    end('}');
}

static void span(const DramaturgSpan *it) {
    begin('{'), FIELD(text, text), FIELD(text, speaker), key("emphasis"), text(EMPHASES[it->emphasis]), end('}');
}

static void passage(const DramaturgPassage *it) {
    begin('{'), FIELD(text, viewer), FIELD(whole, page), FIELD(whole, minute), FIELD(text, stage);
    FIELD(text, subject), FIELD(text, expression), FIELD(text, text), FIELD(text, line), FIELD(texts, tags);
    LIST(span, spans, span_count);
    end('}');
}

static void entry(const DramaturgEntry *it) {
    begin('{'), FIELD(text, label), FIELD(text, about), FIELD(text, sentence), FIELD(flag, completes);
    FIELD(text, verb), FIELD(text, word), FIELD(texts, label_pieces), FIELD(texts, sentence_pieces);
    FIELD(flag, waits), end('}');
}

static void menu(const DramaturgMenu *it) {
    begin('{'), FIELD(text, actor), FIELD(text, prompt), FIELD(text, sentence), FIELD(texts, sentence_pieces);
    LIST(entry, entries, entry_count);
    FIELD(flag, can_go_back), key("kind"), text(MENU_KINDS[it->kind]), end('}');
}

static void notice(const DramaturgNotice *it) {
    begin('{'), FIELD(text, stage), FIELD(whole, minute), FIELD(whole, page), FIELD(deed, deed);
    LIST(whole, subscriptions, subscription_count);
    key("phase"), text(PHASES[it->phase]), end('}');
}

static void ending(const DramaturgEnding *it) {
    begin('{'), FIELD(text, reason), FIELD(whole, minute), FIELD(text, caption), end('}');
}

static void impression(const DramaturgImpression *it) {
    begin('{'), FIELD(text, name), FIELD(text, words), FIELD(real, value), FIELD(real, confidence);
    FIELD(text, id), FIELD(flag, is_count), end('}');
}

static void card(const DramaturgCard *it) {
    begin('{'), FIELD(text, id), FIELD(text, name), FIELD(text, about), FIELD(text, picture), FIELD(flag, here);
    LIST(impression, impressions, impression_count);
    LIST(impression, feelings, feeling_count);
    FIELD(text, mood), FIELD(text, mood_id), FIELD(text, carried_by), FIELD(flag, yours), end('}');
}

static void way_out(const DramaturgExit *it) { begin('{'), FIELD(text, direction), FIELD(text, to), end('}'); }

static void rumour(const DramaturgRumour *it) {
    begin('{'), FIELD(text, text), FIELD(text, source), FIELD(whole, minute), FIELD(real, belief), end('}');
}

static void pledge(const DramaturgPledge *it) {
    begin('{'), FIELD(text, text), FIELD(flag, yours), FIELD(whole, deadline), end('}');
}

static void view(const DramaturgView *it) {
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

static void page(const DramaturgPage *it) {
    begin('{'), FIELD(whole, page), FIELD(whole, minute), FIELD(text, subject), FIELD(text, verb), FIELD(texts, words);
    FIELD(text, stage), FIELD(whole, cause), FIELD(texts, witnesses), FIELD(text, text), FIELD(text, line),
        FIELD(texts, tags);
    LIST(span, spans, span_count);
    end('}');
}

static void world_info(const DramaturgWorldInfo *it) {
    begin('['), text(it->title), text(it->id), text(it->about), text(it->picture), text(it->protagonist);
    begin('['), texts(it->actors), texts(it->props), texts(it->stages), end(']'), end(']');
}

static void review(const DramaturgStory *story, const DramaturgWorldInfo *info) {
    DramaturgProgress progress = progress_of(story);
    DramaturgView *known, *seen;
    DramaturgStorybook *book;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, progress.seed);
    OK(dramaturg_story_view(story, info->protagonist, &known));
    OK(dramaturg_story_glance(story, info->protagonist, &seen));
    OK(dramaturg_story_storybook(story, info->protagonist, &book));
    SHOW("world", world_info(info)), SHOW("seed", text(seed)), SHOW("view", view(known)), SHOW("glance", view(seen));
    for (size_t i = 0; i < book->passage_count; i++) SHOW("witnessed", passage(book->passages[i]));
    for (uint32_t number = 0; number < progress.page_count; number++) {
        DramaturgPage *it;
        OK(dramaturg_story_page(story, number, &it));
        SHOW("page", page(it));
        dramaturg_free(it);
    }
    dramaturg_free(known), dramaturg_free(seen), dramaturg_free(book);
}

// Gives whether the story is through.
static bool play(DramaturgStory *story, long menus) {
    for (;;) {
        DramaturgStep *step;
        OK(dramaturg_story_advance(story, (DramaturgBudget){.minutes = 120, .through = true}, &step));
        DramaturgProgress now = progress_of(story);
        bool through = step->ending || step->kind == DRAMATURG_STEP_KIND_PAUSED, leaving = step->menu && !menus--;
        if (step->passage) SHOW("witnessed", passage(step->passage));
        if (step->ending) SHOW("ended", ending(step->ending));
        if (step->notice) SHOW("notice", notice(step->notice));
        if (step->notice && step->notice->phase == DRAMATURG_PHASE_PENDING && now.minute % 7 == 3) {
            OK(dramaturg_story_veto(story, NULL, "Not now ✋"));
        }
        if (step->menu && !leaving) {
            SHOW("decision", menu(step->menu));
            if (step->menu->kind == DRAMATURG_MENU_KIND_TEXT) OK(dramaturg_story_answer(story, "Zoë 🎭"));
            else OK(dramaturg_story_choose(story, (now.minute + now.page_count) % step->menu->entry_count));
        }
        dramaturg_free(step);
        if (through || leaving) return through;
    }
}

int main(int argc, char **argv) {
    EXPECT(argc == 5);
    DramaturgWorld *world = compiled_world(argv[1]);
    DramaturgWorldInfo *info;
    DramaturgStory *story;
    DramaturgSave *save;
    if (isdigit((unsigned char)argv[2][0])) {
        OK(dramaturg_story_new(world, strtoull(argv[2], NULL, 10), &story));
        OK(dramaturg_story_set_narration(story, DRAMATURG_NARRATION_EVERYTHING));
    } else {
        File file = read_file(argv[2]);
        OK(dramaturg_story_load(world, file.bytes, file.size, &story, NULL));
        free(file.bytes);
    }
    OK(dramaturg_story_subscribe(story, (DramaturgSubscription){0}, NULL));
    OK(dramaturg_world_info(world, &info));
    if (play(story, strtol(argv[3], NULL, 10))) review(story, info);

    OK(dramaturg_story_save(story, &save));
    FILE *out = fopen(argv[4], "wb");
    EXPECT(out && fwrite(save->bytes, 1, save->size, out) == save->size);
    EXPECT(fclose(out) == 0);
    dramaturg_free(save), dramaturg_free(info), dramaturg_free(story), dramaturg_free(world);
    return EXIT_SUCCESS;
}
