// The C player of ../../tests/test_agreement.py, which says what it prints.

#include <ctype.h>

#include "records.h"
#include "support.h"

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
