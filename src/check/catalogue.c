#include "check/catalogue.h"

#include "base/text.h"

static const struct {
    const char *id;
    bool is_error;
    bool lasts; /* as a rule */
} CATALOGUE[FINDING_KINDS] = {
    [FINDING_UNSTABLE_FRAME] = {"unstable-frame", true, false},
    [FINDING_OFF_SPEC_FRAME] = {"off-spec-frame", false, false},
    [FINDING_LINE_OVERRUN] = {"line-overrun", true, false},
    [FINDING_TIMER_OVERRUN] = {"timer-overrun", true, false},
    [FINDING_FRAME_OVERRUN] = {"frame-overrun", false, false},
    [FINDING_LATE_WRITE] = {"late-write", true, false},
    [FINDING_UNSTABLE_SPLIT] = {"unstable-split", false, false},
    [FINDING_TEARING] = {"tearing", true, false},
    [FINDING_FLICKER] = {"flicker", false, false},
    [FINDING_SPRITE_DROPPED] = {"sprite-dropped", true, false},
    [FINDING_SPRITE_CUT] = {"sprite-cut", true, false},
    [FINDING_MISSED_INTERRUPT] = {"missed-interrupt", true, false},
    [FINDING_INTERRUPT_STORM] = {"interrupt-storm", true, true},
    [FINDING_HMOVE_HAZARD] = {"hmove-hazard", false, true},
    [FINDING_PAGE_CROSS] = {"page-cross", false, true},
    [FINDING_CONTENDED_CODE] = {"contended-code", false, false},
    [FINDING_SNOW] = {"snow", false, false},
    [FINDING_OPEN_BUS_READ] = {"open-bus-read", false, true},
    [FINDING_STRAY_WRITE] = {"stray-write", false, true},
    [FINDING_STACK_COLLISION] = {"stack-collision", true, true},
    [FINDING_WILD_JUMP] = {"wild-jump", true, true},
    [FINDING_HANG] = {"hang", true, true},
};

const char *finding_id(FindingKind kind)
{
    return CATALOGUE[kind].id;
}

bool finding_is_error(FindingKind kind)
{
    return CATALOGUE[kind].is_error;
}

bool finding_lasts(FindingKind kind)
{
    return CATALOGUE[kind].lasts;
}

bool finding_kind_named(const char *id, FindingKind *kind, GError **error)
{
    const char *ids[FINDING_KINDS + 1] = {0};
    for (*kind = 0; *kind < FINDING_KINDS; ++*kind) {
        ids[*kind] = CATALOGUE[*kind].id;
        if (g_ascii_strcasecmp(id, ids[*kind]) == 0)
            return true;
    }
    g_autofree char *choices = text_choices(ids);
    return FAIL(error, FB_UNUSABLE, "there is no finding \"%s\"; use %s", id, choices);
}
