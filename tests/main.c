/* Usage: flyback_tests GROUP [PATTERN] */
#include "support/support.h"

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } GROUPS[] = {
#define GROUP(name) {#name, test_##name},
#include "groups.def"
#undef GROUP
    };
    g_unsetenv("FLYBACK_ROMS");
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(GROUPS); i++)
        if (strcmp(argv[1], GROUPS[i].name) == 0)
            return GROUPS[i].run() != 0;
    fputs("name a group: tests/test_NAME.c is the group NAME\n", stderr);
    return 2;
}
