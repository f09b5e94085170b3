// The claims on actions, and on joints' limits.
#include "measure/proof/claims.h"

#include <string.h>

static const struct {
    const char *check, *what, *unit;
    double scale;
} CHECKS[] = {
    [ACTION_CHECK_REACHES] = {"reaches", "distance from its target", " mm", 1000},
    [ACTION_CHECK_LOOKS] = {"looks", "angle off its target", "°", 1},
    [ACTION_CHECK_HELD] = {"held", "movement of the prop while it is held", " mm", 1000},
    [ACTION_CHECK_LANDS] = {"lands", "distance of the first impact from `lands`", " mm", 1000},
    [ACTION_CHECK_ARRIVES] = {"arrives", "distance from its last place", " mm", 1000},
};

// From the film's own folder, so that the tables are the same wherever they are made.
static const char *say_action(ClaimList *list, const Action *action) {
    const char *file = action->origin.file, *folder = list->proof->film->folder;
    size_t length = strlen(folder);
    if (!strncmp(file, folder, length) && file[length] == '/')
        file += length + 1;
    return TEXT("`%s` at %s:%d", action_describe(list->arena, action), file, action->origin.line);
}

// What does the action, or what a thrown prop meets.
static const char *say_item(const Film *film, const ActionError *error) {
    if (error->check == ACTION_CHECK_LANDS)
        return error->worst.item < 0 ? "the ground" : film->pieces[error->worst.item].name;
    return error->check == ACTION_CHECK_ARRIVES ? "at `to`" : error->action->with.name;
}

static void claim_action(ClaimList *list, const ActionError *error) {
    const char *check = CHECKS[error->check].check;
    const char *what = TEXT("%s, %s", say_action(list, error->action), CHECKS[error->check].what);
    if (error->is_unmeasured)
        add_unmeasured(list, check, what, "it meets nothing before the film ends", NULL);
    else
        add_figure(list, check, what, error->worst, say_item(list->proof->film, error),
                   (Limit){.most = error->limit}, CHECKS[error->check].scale,
                   CHECKS[error->check].unit);
}

static void claim_limits(ClaimList *list) {
    const Actor *actor = list->actor;
    Excess excess = list->measured->excess;
    bool holds = excess.degrees <= LIMIT_LEEWAY;
    const char *found = "none";
    if (excess.degrees > 0)
        found = TEXT("%.2f° (%s is %.1f°)", excess.degrees,
                     actor->rig->channel_names.names[excess.channel], excess.value);
    const Action *action =
        holds ? NULL : actions_near(list->proof->film, actor->name, excess.frame);
    add_measured(list, "limits", "furthest turn of a joint beyond its limits",
                 action ? TEXT("%s, during %s", found, say_action(list, action)) : found,
                 TEXT("%g°", LIMIT_LEEWAY), excess.degrees > 0 ? excess.frame : -1, holds);
}

void claim_actions(ClaimList *list) {
    const ActionErrors *errors = &list->measured->actions;
    for (int i = 0; i < errors->count; i++)
        claim_action(list, &errors->items[i]);
    if (limits_bind(list->actor))
        claim_limits(list);
}
