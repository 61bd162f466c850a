// The C host of ../../tests/test_hosted.py, which says what it prints.

#include "records.h"
#include "support.h"

#define REFUSED(status, call)                                                                                          \
    (EXPECT((call) == DRAMATURG_STATUS_##status), SHOW("refused", text(dramaturg_last_error())))

// A deed with one word.
#define DEED(who, does, whom)                                                                                          \
    (&(DramaturgDeed){.subject = who,                                                                                  \
                      .verb = does,                                                                                    \
                      .word_count = 1,                                                                                 \
                      .words = &(DramaturgValue){.kind = DRAMATURG_VALUE_KIND_TEXT, .text = whom}})

static void show_page(const char *name, const DramaturgStory *story, uint32_t number) {
    DramaturgPage *it;
    OK(dramaturg_story_page(story, number, &it));
    SHOW(name, page(it));
    dramaturg_free(it);
}

static void play(DramaturgStory *story, uint32_t minute) {
    for (bool through = false; !through;) {
        DramaturgStep *step;
        uint32_t number;
        OK(dramaturg_story_advance_in_steps(story, (DramaturgBudget){.minutes = minute, .through = true}, 300, &step));
        EXPECT(!step->menu && !step->ending);
        if (step->passage) SHOW("witnessed", passage(step->passage));
        if (step->journey) {
            OK(dramaturg_story_depart(story, step->journey->actor, step->journey->to, &number));
            SHOW("journey", journey(step->journey)), SHOW("departed", whole(number));
        }
        if (step->notice && step->notice->phase == DRAMATURG_PHASE_PENDING) {
            SHOW("vetoed", notice(step->notice));
            OK(dramaturg_story_veto_silently(story));
        }
        if (step->kind == DRAMATURG_STEP_KIND_PAUSED) {
            OK(dramaturg_story_is_minute_over(story, &through));
            through = through && progress_of(story).minute == minute;
            if (!through) SHOW("paused", whole(progress_of(story).page_count));
        }
        dramaturg_free(step);
    }
}

static void bring_in_travellers(DramaturgStory *story) {
    DramaturgJourneys *all;
    OK(dramaturg_story_journeys(story, &all));
    for (size_t i = 0; i < all->journey_count; i++) {
        const DramaturgJourney *it = all->journeys[i];
        uint32_t number;
        if (!it->is_under_way) continue;
        OK(dramaturg_story_arrive(story, it->actor, it->to, &number));
        SHOW("journey", journey(it)), SHOW("arrived", whole(number));
    }
    dramaturg_free(all);
}

static void host(DramaturgStory *story) {
    DramaturgText *zoe, *coin, *dragon;
    DramaturgOffers *to_hans, *all;
    DramaturgTexts *actors, *props;
    DramaturgView *known;
    uint32_t number;
    OK(dramaturg_story_spawn(story, (DramaturgSpawn){"Villager", "Zoë 🎭", DRAMATURG_PRONOUNS_THEY, "Mill", NULL},
                             &zoe));
    OK(dramaturg_story_spawn(story, (DramaturgSpawn){.kind = "coin", .carrier = "Pia"}, &coin));
    SHOW("spawned", text(coin->text));
    OK(dramaturg_story_subscribe(story, (DramaturgSubscription){.verb = "strike", .phase = DRAMATURG_PHASE_PENDING},
                                 NULL));
    play(story, 0);
    const char *witnesses[] = {zoe->text, "Greta"};
    OK(dramaturg_story_record(story, DEED("Hans", "strike", zoe->text), "Inn", &(DramaturgTexts){witnesses, 2},
                              &number));
    show_page("page", story, number);
    OK(dramaturg_story_record(story, DEED("Hans", "greet", "Pia"), NULL, NULL, NULL));
    OK(dramaturg_story_give_plan(story, DEED("Other_Hans", "strike", "Hans")));
    play(story, 1);
    OK(dramaturg_story_offers(story, "Pia", "Hans", &to_hans));
    SHOW("offers", offers(to_hans));
    OK(dramaturg_story_act(story, to_hans->offers[0]->token));
    REFUSED(OFFER_WITHDRAWN, dramaturg_story_act(story, to_hans->offers[0]->token));
    REFUSED(INVALID, dramaturg_story_arrive(story, "Pia", "Inn", NULL));
    REFUSED(UNKNOWN, dramaturg_story_spawn(story, (DramaturgSpawn){.kind = "Dragon"}, &dragon));
    REFUSED(NOTHING_TO_VETO, dramaturg_story_veto_silently(story));
    for (uint32_t minute = 3; minute <= 48; minute += 3) play(story, minute), bring_in_travellers(story);
    OK(dramaturg_story_offers(story, "Pia", NULL, &all));
    OK(dramaturg_story_view(story, "Pia", &known));
    OK(dramaturg_story_forget_before(story, 30, &number));
    OK(dramaturg_story_actors(story, &actors));
    OK(dramaturg_story_props(story, &props));
    SHOW("offers", offers(all)), SHOW("view", view(known)), SHOW("forgot", whole(number));
    SHOW("actors", texts(*actors)), SHOW("props", texts(*props));
    dramaturg_free(zoe), dramaturg_free(coin), dramaturg_free(to_hans), dramaturg_free(all);
    dramaturg_free(actors), dramaturg_free(props), dramaturg_free(known);
}

static void replay(const DramaturgWorld *world, const DramaturgRecording *recording) {
    DramaturgStory *story;
    DramaturgReplayStatus *status;
    OK(dramaturg_story_replay(world, recording->bytes, recording->size, &story, NULL));
    OK(dramaturg_story_replay_status(story, &status));
    SHOW("until", whole(status->until));
    while (status->until >= 0) {
        DramaturgStep *step;
        OK(dramaturg_story_advance(story, (DramaturgBudget){.minutes = 60}, &step));
        dramaturg_free(step), dramaturg_free(status);
        OK(dramaturg_story_replay_status(story, &status));
    }
    SHOW("faults", texts(status->faults));
    show_page("last", story, progress_of(story).page_count - 1);
    dramaturg_free(status), dramaturg_free(story);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    DramaturgWorld *world = compiled_world(argv[1]);
    DramaturgDeclarations *declared;
    DramaturgStory *story, *loaded;
    DramaturgRecording *recording;
    DramaturgSave *save, *later;
    OK(dramaturg_world_declarations(world, &declared));
    SHOW("declarations", declarations(declared));
    OK(dramaturg_story_new(world, 5, &story));
    OK(dramaturg_story_set_control(story, "Pia", DRAMATURG_CONTROL_HOST));
    OK(dramaturg_story_set_travel(story, DRAMATURG_TRAVEL_HOST));
    OK(dramaturg_story_set_narration(story, DRAMATURG_NARRATION_SPEECH));
    OK(dramaturg_story_start_recording(story));
    host(story);
    show_page("last", story, progress_of(story).page_count - 1);
    OK(dramaturg_story_stop_recording(story, &recording));
    SHOW("recording", text((const char *)recording->bytes));
    replay(world, recording);

    OK(dramaturg_story_save(story, &save));
    OK(dramaturg_story_load(world, save->bytes, save->size, &loaded, NULL));
    play(loaded, 55);
    OK(dramaturg_story_save(loaded, &later));
    SHOW("save", text((const char *)later->bytes));
    dramaturg_free(declared), dramaturg_free(recording), dramaturg_free(save), dramaturg_free(later);
    dramaturg_free(loaded), dramaturg_free(story), dramaturg_free(world);
    return EXIT_SUCCESS;
}
