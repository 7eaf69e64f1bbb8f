/* The scripts that hold the BBC Micro's kit and its example against the twin. */
#include "support/support.h"

static void run_script(const char *path, const char *short_test)
{
    const Outcome outcome = flyback(format("test '%s/%s' %s", PROJECT_FOLDER, path,
                                           IS_SANITIZED ? format("--only '%s'", short_test) : ""));
    if (outcome.status != 0)
        FAIL_TEST("%s%s", outcome.out, outcome.err);
}

TEST(both_plotters_and_the_entry_points_pass_their_proofs)
{
    run_script("tests/kits/bbc.lua", "is solid");
}

TEST(the_example_can_be_won_and_scrolls_in_every_frame)
{
    run_script("examples/cavern/test.lua", "bite");
}

int test_bbc_scripts(void)
{
    const struct CMUnitTest tests[] = {CASE(both_plotters_and_the_entry_points_pass_their_proofs),
                                       CASE(the_example_can_be_won_and_scrolls_in_every_frame)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
