// The C player of ../../tests/test_agreement.py, which says what it prints.

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

#include "support.h"

static const char *const PHASES[] = {"", "pending", "committed", "done", "cancelled"};
static const char *const MENU_KINDS[] = {"reply", "turn", "word", "text", "prevent"};

static void text(const char *field) { printf("|%s", field ? field : "-"); }
static void whole(int64_t field) { field < 0 ? text(NULL) : (void)printf("|%" PRId64, field); }
static void real(double field) { printf("|%" PRId64, (int64_t)floor(field * 10000 + 0.5)); }

static void texts(DramaturgTexts fields) {
    for (size_t i = 0; i < fields.count; i++) text(fields.items[i]);
}

static void line(const char *name) { printf("\n%s", name); }

static void deed(const DramaturgDeed *it);

static void value(const DramaturgValue *it) {
    if (it->kind == DRAMATURG_VALUE_KIND_BOOL) whole(it->boolean);
    else if (it->kind == DRAMATURG_VALUE_KIND_NUMBER) real(it->number);
    else if (it->kind == DRAMATURG_VALUE_KIND_DEED) deed(it->deed);
    else if (it->kind != DRAMATURG_VALUE_KIND_LIST) text(it->text);
    for (size_t i = 0; i < it->item_count; i++) value(&it->items[i]);
}

static void deed(const DramaturgDeed *it) {
    text(it->subject), text(it->verb), whole(it->negated);
    for (size_t i = 0; i < it->word_count; i++) value(&it->words[i]);
}

static void passage(const DramaturgPassage *it) {
    line("passage"), text(it->viewer), whole(it->page), whole(it->minute);
    text(it->stage), text(it->subject), text(it->expression), text(it->text);
}

static void menu(const DramaturgMenu *it) {
    line("menu"), text(it->actor), text(MENU_KINDS[it->kind]), text(it->prompt), text(it->sentence);
    whole(it->can_go_back);
    for (size_t i = 0; i < it->entry_count; i++) {
        const DramaturgEntry *entry = it->entries[i];
        line("entry"), text(entry->label), text(entry->about), text(entry->sentence), whole(entry->completes);
        text(entry->verb), text(entry->word);
    }
}

static void notice(const DramaturgNotice *it) {
    line("notice"), text(PHASES[it->phase]), text(it->stage), whole(it->minute), whole(it->page), deed(it->deed);
    for (size_t i = 0; i < it->subscription_count; i++) whole(it->subscriptions[i]);
}

static void impressions(const char *name, const DramaturgImpression *const *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        line(name), text(all[i]->name), text(all[i]->words), real(all[i]->value), real(all[i]->confidence);
    }
}

static void cards(const char *name, const DramaturgCard *const *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const DramaturgCard *it = all[i];
        line(name), text(it->id), text(it->name), text(it->about), text(it->picture), whole(it->here);
        text(it->mood), text(it->carried_by), whole(it->yours);
        impressions("impression", it->impressions, it->impression_count);
        impressions("feeling", it->feelings, it->feeling_count);
    }
}

static void view(const DramaturgView *it) {
    line("view"), whole(it->minute);
    cards("you", &it->you, 1), cards("stage", &it->stage, it->stage != NULL);
    cards("person", it->people, it->person_count), cards("place", it->places, it->place_count);
    cards("thing", it->things, it->thing_count);
    for (size_t i = 0; i < it->exit_count; i++) line("exit"), text(it->exits[i]->direction), text(it->exits[i]->to);
    for (size_t i = 0; i < it->rumour_count; i++) {
        const DramaturgRumour *rumour = it->rumours[i];
        line("rumour"), text(rumour->text), text(rumour->source), whole(rumour->minute), real(rumour->belief);
    }
    for (size_t i = 0; i < it->promise_count; i++) {
        line("promise"), text(it->promises[i]->text), whole(it->promises[i]->yours), whole(it->promises[i]->deadline);
    }
}

static void review(const DramaturgStory *story, const DramaturgWorldInfo *info) {
    DramaturgProgress progress = progress_of(story);
    DramaturgView *seen;
    DramaturgStorybook *book;
    line("world"), text(info->title), text(info->id), text(info->about), text(info->picture), text(info->protagonist);
    texts(info->actors), texts(info->props), texts(info->stages);
    line("seed"), printf("|%" PRIu64, progress.seed);
    OK(dramaturg_story_view(story, info->protagonist, &seen));
    view(seen);
    OK(dramaturg_story_storybook(story, info->protagonist, &book));
    for (size_t i = 0; i < book->passage_count; i++) passage(book->passages[i]);
    for (uint32_t number = 0; number < progress.page_count; number++) {
        DramaturgPage *it;
        OK(dramaturg_story_page(story, number, &it));
        line("page"), whole(it->page), whole(it->minute), text(it->subject), text(it->verb), texts(it->words);
        text(it->stage), whole(it->cause), texts(it->witnesses), text(it->text);
        dramaturg_free(it);
    }
    dramaturg_free(seen), dramaturg_free(book);
}

// Gives whether the story is through.
static bool play(DramaturgStory *story, long menus) {
    for (;;) {
        DramaturgStep *step;
        OK(dramaturg_story_advance(story, (DramaturgBudget){.minutes = 120, .through = true}, &step));
        DramaturgProgress now = progress_of(story);
        bool through = step->ending || step->kind == DRAMATURG_STEP_KIND_PAUSED, leaving = step->menu && !menus--;
        if (step->passage) passage(step->passage);
        if (step->ending) line("ending"), text(step->ending->reason), whole(step->ending->minute);
        if (step->notice) notice(step->notice);
        if (step->notice && step->notice->phase == DRAMATURG_PHASE_PENDING && now.minute % 7 == 3) {
            OK(dramaturg_story_veto(story, NULL, "Not now ✋"));
        }
        if (step->menu && !leaving) {
            menu(step->menu);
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
