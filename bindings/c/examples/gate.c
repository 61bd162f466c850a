// A game's loop around a story: it shows events, answers menus, hears notices and vetoes an action.
// Give it the path of gate.drama, or of what `dramaturg build` makes of that.

#include <stdio.h>
#include <stdlib.h>

#include "dramaturg.h"

#define TOLL 2

static void check(DramaturgStatus status) {
    if (status != DRAMATURG_STATUS_OK) {
        fprintf(stderr, "%s\n", dramaturg_last_error());
        exit(EXIT_FAILURE);
    }
}

static void guard_the_gate(DramaturgStory *story, const DramaturgNotice *notice) {
    if (notice->phase == DRAMATURG_PHASE_PENDING) {
        DramaturgValue *coins;
        check(dramaturg_story_get(story, "coins", &coins));
        if (coins->number < TOLL) check(dramaturg_story_veto(story, "Keeper", "The toll is two coins."));
        dramaturg_free(coins);
    } else if (notice->phase == DRAMATURG_PHASE_CANCELLED) {
        puts("  (the game rattles the bar)");
    } else if (notice->phase == DRAMATURG_PHASE_COMMITTED) {
        puts("  (the game raises the bar)");
    }
}

int main(int argc, char **argv) {
    DramaturgWorld *world;
    DramaturgStory *story;
    check(dramaturg_world_open(argc > 1 ? argv[1] : "gate.drama", &world));
    check(dramaturg_story_new(world, 7, &story));
    check(dramaturg_story_subscribe(story, (DramaturgSubscription){.verb = "pass_the_gate"}, NULL));

    for (bool over = false; !over;) {
        // A game would do this in each frame until the story pauses, with a budget that suits its clock.
        DramaturgStep *step;
        check(dramaturg_story_advance(story, (DramaturgBudget){.minutes = 60}, &step));
        switch (step->kind) {
        case DRAMATURG_STEP_KIND_WITNESSED:
            puts(step->passage->text);
            break;
        case DRAMATURG_STEP_KIND_DECISION:
            printf("  > %s\n", step->menu->entries[0]->label);
            check(dramaturg_story_choose(story, 0));
            break;
        case DRAMATURG_STEP_KIND_NOTICE:
            guard_the_gate(story, step->notice);
            break;
        case DRAMATURG_STEP_KIND_ENDED:
            printf("The end: %s.\n", step->ending->reason);
            over = true;
            break;
        default:
            break;
        }
        dramaturg_free(step);
    }

    dramaturg_free(story);
    dramaturg_free(world);
    return EXIT_SUCCESS;
}
