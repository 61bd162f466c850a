// What a transcript cannot show: errors, ownership, values passed in, and threads.
// Its arguments are ferry.drama and the later edition of it.

#include <pthread.h>
#include <string.h>

#include "support.h"

#define FAILS(call, status, words)                                                                                     \
    EXPECT((call) == DRAMATURG_STATUS_##status && strstr(dramaturg_last_error(), words) != NULL)

static const DramaturgBudget HOUR = {.minutes = 60};
static DramaturgWorld *ferry;

static DramaturgStory *start(void) {
    DramaturgStory *story;
    OK(dramaturg_story_new(ferry, 1, &story));
    return story;
}

static DramaturgStep *advance_to(DramaturgStory *story, DramaturgStepKind kind, DramaturgBudget budget) {
    for (int steps = 0;; steps++) {
        DramaturgStep *step;
        EXPECT(steps < 1000);
        OK(dramaturg_story_advance(story, budget, &step));
        if (step->kind == kind) return step;
        dramaturg_free(step);
    }
}

static DramaturgValue word(const char *text) {
    return (DramaturgValue){.kind = DRAMATURG_VALUE_KIND_TEXT, .text = text};
}

static void bad_arguments_are_named(void) {
    DramaturgStory *story = start(), *none = story;
    DramaturgWorld *world = ferry;
    DramaturgValue *value;
    FAILS(dramaturg_world_open(NULL, &world), BAD_ARGUMENT, "`path` is NULL");
    FAILS(dramaturg_world_open("caf\xe9", &world), BAD_ARGUMENT, "`path` is not UTF-8");
    FAILS(dramaturg_world_from_bytes(NULL, 9, &world), BAD_ARGUMENT, "`bytes` is NULL");
    FAILS(dramaturg_world_from_bytes((const uint8_t *)"", SIZE_MAX, &world), BAD_ARGUMENT, "that long");
    FAILS(dramaturg_story_new(NULL, 1, &none), BAD_ARGUMENT, "`world` is NULL");
    EXPECT(world == NULL && none == NULL);
    FAILS(dramaturg_story_advance(story, HOUR, NULL), BAD_ARGUMENT, "`out` is NULL");
    EXPECT(progress_of(story).page_count == 0);
    FAILS(dramaturg_story_choose(NULL, 0), BAD_ARGUMENT, "`story` is NULL");
    FAILS(dramaturg_story_get(story, "\xff", &value), BAD_ARGUMENT, "not UTF-8");
    FAILS(dramaturg_story_set(story, "fare", NULL), BAD_ARGUMENT, "`value` is NULL");
    FAILS(dramaturg_story_set(story, "fare", &(DramaturgValue){.kind = 6}), BAD_ARGUMENT, "`kind` cannot be 6");
    FAILS(dramaturg_story_set_control(story, "Ada", 5), BAD_ARGUMENT, "`control` cannot be 5");
    FAILS(dramaturg_story_set_narration(story, 4), BAD_ARGUMENT, "`narration` cannot be 4");
    FAILS(dramaturg_story_subscribe(story, (DramaturgSubscription){.phase = 5}, NULL), BAD_ARGUMENT, "`phase`");
    DramaturgValue loop = {.kind = DRAMATURG_VALUE_KIND_LIST, .items = &loop, .item_count = 1};
    FAILS(dramaturg_story_set(story, "aboard", &loop), BAD_ARGUMENT, "nested");
    dramaturg_free(story), dramaturg_free(NULL);
}

static void mistakes_have_statuses(void) {
    DramaturgStory *story = start(), *none;
    DramaturgWorld *world;
    DramaturgPage *page;
    DramaturgValue cheap = word("cheap");
    FAILS(dramaturg_world_open("nowhere.drama", &world), UNREADABLE, "nowhere.drama");
    FAILS(dramaturg_world_from_bytes(NULL, 0, &world), UNREADABLE, "");
    FAILS(dramaturg_story_load(ferry, (const uint8_t *)"{}", 2, &none, NULL), UNREADABLE, "");
    FAILS(dramaturg_story_set_control(story, "Eve", DRAMATURG_CONTROL_AUTO), UNKNOWN, "Eve");
    FAILS(dramaturg_story_set(story, "fare", &cheap), INVALID, "cheap");
    FAILS(dramaturg_story_page(story, 0, &page), INVALID, "no page 0");
    FAILS(dramaturg_story_choose(story, 0), NO_DECISION, "");
    FAILS(dramaturg_story_veto(story, NULL, ""), NOTHING_TO_VETO, "");
    dramaturg_free(advance_to(story, DRAMATURG_STEP_KIND_DECISION, HOUR));
    FAILS(dramaturg_story_choose(story, 99), NO_SUCH_ENTRY, "99");
    OK(dramaturg_story_choose(story, 0));
    FAILS(dramaturg_story_choose(story, 0), MENU_CHANGED, "advance");
    dramaturg_free(story);
}

static void values_go_in_and_come_out(void) {
    DramaturgStory *story = start();
    DramaturgValue names[] = {word("Björn"), word("Ada")}, *got;
    DramaturgDeed deed = {.verb = "greet", .words = names, .word_count = 1, .negated = true};
    DramaturgValue list = {.kind = DRAMATURG_VALUE_KIND_LIST, .items = names, .item_count = 2};
    OK(dramaturg_story_set(story, "aboard", &list));
    OK(dramaturg_story_set(story, "vow", &(DramaturgValue){.kind = DRAMATURG_VALUE_KIND_DEED, .deed = &deed}));
    OK(dramaturg_story_set(story, "Ada.Angry", &(DramaturgValue){.kind = DRAMATURG_VALUE_KIND_NUMBER, .number = 0.1}));
    OK(dramaturg_story_set(story, "fog", &(DramaturgValue){.kind = DRAMATURG_VALUE_KIND_BOOL, .boolean = true}));

    OK(dramaturg_story_get(story, "aboard", &got));
    EXPECT(got->item_count == 2 && !strcmp(got->items[0].text, "Björn") && !strcmp(got->items[1].text, "Ada"));
    dramaturg_free(got);
    OK(dramaturg_story_get(story, "vow", &got));
    EXPECT(!got->deed->subject && got->deed->negated && !strcmp(got->deed->words[0].text, "Björn"));
    dramaturg_free(got);
    OK(dramaturg_story_get(story, "Ada.Fearful", &got));
    EXPECT(got->number == -0.1);
    dramaturg_free(got);
    DramaturgValue wide = {.kind = DRAMATURG_VALUE_KIND_NUMBER, .number = 20240229.000001};
    OK(dramaturg_story_set(story, "fare", &wide));
    OK(dramaturg_story_get(story, "fare", &got));
    EXPECT(got->number == wide.number);
    dramaturg_free(got);
    OK(dramaturg_story_get(story, "fog", &got));
    EXPECT(got->kind == DRAMATURG_VALUE_KIND_BOOL && got->boolean);
    dramaturg_free(got), dramaturg_free(story);
}

static void a_plan_is_noticed_and_vetoed(void) {
    DramaturgStory *story = start();
    DramaturgSubscription bells = {.tag = "loud", .stage = "Jetty", .phase = DRAMATURG_PHASE_PENDING};
    uint32_t id;
    bool found;
    OK(dramaturg_story_set_control(story, "Ada", DRAMATURG_CONTROL_ENGINE));
    OK(dramaturg_story_subscribe(story, bells, &id));
    OK(dramaturg_story_give_plan(story, &(DramaturgDeed){.subject = "Björn", .verb = "ring"}));
    DramaturgStep *pending = advance_to(story, DRAMATURG_STEP_KIND_NOTICE, HOUR);
    OK(dramaturg_story_veto(story, "Cato", "Hush."));
    DramaturgStep *cancelled = advance_to(story, DRAMATURG_STEP_KIND_NOTICE, HOUR);
    OK(dramaturg_story_unsubscribe(story, id, &found));
    EXPECT(found);
    OK(dramaturg_story_unsubscribe(story, id, &found));
    EXPECT(!found);
    // Steps outlive their story.
    dramaturg_free(story);
    EXPECT(!strcmp(pending->notice->deed->verb, "ring") && pending->notice->subscriptions[0] == id);
    EXPECT(cancelled->notice->phase == DRAMATURG_PHASE_CANCELLED && cancelled->notice->page == -1);
    dramaturg_free(pending), dramaturg_free(cancelled);
}

static void budgets_clones_and_going_back(void) {
    DramaturgStory *story = start(), *clone;
    bool undone;
    dramaturg_free(advance_to(story, DRAMATURG_STEP_KIND_DECISION, HOUR));
    OK(dramaturg_story_choose(story, 0));
    OK(dramaturg_story_clone(story, &clone));
    OK(dramaturg_story_back(story, &undone));
    EXPECT(undone);
    OK(dramaturg_story_back(story, &undone));
    EXPECT(!undone);
    OK(dramaturg_story_back(clone, &undone));
    EXPECT(undone);

    uint32_t pages = progress_of(clone).page_count;
    OK(dramaturg_story_set_control(clone, "Ada", DRAMATURG_CONTROL_ENGINE));
    dramaturg_free(advance_to(clone, DRAMATURG_STEP_KIND_PAUSED, (DramaturgBudget){.minutes = 60, .events = 2}));
    EXPECT(progress_of(clone).page_count == pages + 2 && progress_of(story).page_count == pages);
    dramaturg_free(story), dramaturg_free(clone);
}

static void a_runaway_is_an_error(void) {
    DramaturgStory *story = start();
    DramaturgStep *step;
    OK(dramaturg_story_set_control(story, "Ada", DRAMATURG_CONTROL_ENGINE));
    OK(dramaturg_story_give_plan(story, &(DramaturgDeed){.subject = "Björn", .verb = "count_the_waves"}));
    FAILS(dramaturg_story_advance(story, HOUR, &step), RUNAWAY, "");
    EXPECT(step == NULL);
    dramaturg_free(story);
}

static void a_save_reports_what_a_later_edition_lacks(const char *path) {
    DramaturgStory *story = start(), *loaded;
    DramaturgWorld *later;
    DramaturgSave *save;
    DramaturgTexts *losses;
    bool named = false;
    OK(dramaturg_story_set(story, "fare", &(DramaturgValue){.kind = DRAMATURG_VALUE_KIND_NUMBER, .number = 9}));
    OK(dramaturg_story_save(story, &save));
    EXPECT(strlen((const char *)save->bytes) == save->size);
    OK(dramaturg_world_open(path, &later));
    OK(dramaturg_story_load(later, save->bytes, save->size, &loaded, &losses));
    // A story outlives its world.
    dramaturg_free(later);
    for (size_t i = 0; i < losses->count; i++) named |= strstr(losses->items[i], "fare") != NULL;
    EXPECT(named && progress_of(loaded).seed == 1);
    dramaturg_free(losses), dramaturg_free(save), dramaturg_free(loaded), dramaturg_free(story);
}

static void *play_five_minutes(void *story) {
    EXPECT(!strcmp(dramaturg_last_error(), ""));
    for (int i = 0; i < 5; i++) {
        dramaturg_free(advance_to(story, DRAMATURG_STEP_KIND_PAUSED, (DramaturgBudget){.minutes = 1}));
    }
    FAILS(dramaturg_story_choose(story, 0), NO_DECISION, "");
    return NULL;
}

static void threads_take_turns_and_have_their_own_errors(void) {
    DramaturgStory *story = start();
    pthread_t threads[4];
    OK(dramaturg_story_set_control(story, "Ada", DRAMATURG_CONTROL_ENGINE));
    FAILS(dramaturg_story_choose(NULL, 0), BAD_ARGUMENT, "NULL");
    for (int i = 0; i < 4; i++) EXPECT(pthread_create(&threads[i], NULL, play_five_minutes, story) == 0);
    for (int i = 0; i < 4; i++) EXPECT(pthread_join(threads[i], NULL) == 0);
    EXPECT(progress_of(story).minute == 19 && strstr(dramaturg_last_error(), "NULL"));
    dramaturg_free(story);
}

static void the_language_changes_in_mid_story(void) {
    DramaturgStory *story = start();
    DramaturgLanguage *language;
    DramaturgStorybook *book;
    DramaturgText *name;
    dramaturg_free(advance_to(story, DRAMATURG_STEP_KIND_DECISION, HOUR));
    FAILS(dramaturg_story_set_language(story, "ja"), INVALID, "en, fr");
    OK(dramaturg_story_set_language(story, "fr-CA"));
    OK(dramaturg_story_language(story, &language));
    OK(dramaturg_story_storybook(story, "Ada", &book));
    OK(dramaturg_story_name(story, "Cato", &name));
    EXPECT(!strcmp(language->tag, "fr") && !strcmp(language->title, "Le dernier bac") && !language->right_to_left);
    EXPECT(!strcmp(name->text, "Caton") && !strcmp(book->passages[0]->spans[1]->text, "Toujours"));
    dramaturg_free(language), dramaturg_free(book), dramaturg_free(name), dramaturg_free(story);
}

static void another_protagonist_is_picked(void) {
    DramaturgStory *story = start();
    DramaturgText *protagonist, *clock;
    DramaturgStep *step;
    OK(dramaturg_story_set_protagonist(story, "Cato"));
    OK(dramaturg_story_protagonist(story, &protagonist));
    OK(dramaturg_world_clock(ferry, 5, &clock));
    OK(dramaturg_story_advance_in_steps(story, HOUR, 100000, &step));
    EXPECT(!strcmp(protagonist->text, "Cato") && !strcmp(step->passage->viewer, "Cato"));
    EXPECT(!strcmp(clock->text, "18:05"));
    dramaturg_free(protagonist), dramaturg_free(clock), dramaturg_free(step), dramaturg_free(story);
}

static void a_game_is_in_charge(void) {
    DramaturgStory *story = start(), *replay;
    DramaturgRecording *none, *some;
    DramaturgText *twin;
    DramaturgDeed deed = {.subject = "Ada", .verb = "pay"};
    FAILS(dramaturg_story_act(story, "pay"), BAD_ARGUMENT, "`token`");
    FAILS(dramaturg_story_set_travel(story, (DramaturgTravel)2), BAD_ARGUMENT, "`travel`");
    FAILS(dramaturg_story_spawn(story, (DramaturgSpawn){0}, &twin), BAD_ARGUMENT, "`kind`");
    FAILS(dramaturg_story_record(story, &deed, NULL, &(DramaturgTexts){NULL, 1}, NULL), BAD_ARGUMENT, "`witnesses`");
    OK(dramaturg_story_recording(story, &none));
    OK(dramaturg_story_start_recording(story));
    OK(dramaturg_story_spawn(story, (DramaturgSpawn){.kind = "Cato", .name = "Castor"}, &twin));
    OK(dramaturg_story_recording(story, &some));
    EXPECT(!none->bytes && strstr((const char *)some->bytes, "Castor") && !strcmp(twin->text, "Cato@1"));
    FAILS(dramaturg_story_replay(ferry, some->bytes, 5, &replay, NULL), UNREADABLE, "");
    dramaturg_free(none), dramaturg_free(some), dramaturg_free(twin), dramaturg_free(story);
}

int main(int argc, char **argv) {
    EXPECT(argc == 3 && strchr(dramaturg_version(), '.'));
    OK(dramaturg_world_open(argv[1], &ferry));
    bad_arguments_are_named();
    mistakes_have_statuses();
    values_go_in_and_come_out();
    a_plan_is_noticed_and_vetoed();
    budgets_clones_and_going_back();
    the_language_changes_in_mid_story();
    another_protagonist_is_picked();
    a_game_is_in_charge();
    a_runaway_is_an_error();
    a_save_reports_what_a_later_edition_lacks(argv[2]);
    threads_take_turns_and_have_their_own_errors();
    dramaturg_free(ferry);
    return EXIT_SUCCESS;
}
