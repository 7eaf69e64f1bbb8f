/* The fuzzers' targets, on their seeds. A seed that is refused would leave a parser unexplored. */
#include "fuzz/targets.h"
#include "support/c64_source.h"

static void assert_seeds_taken(const char *name, Target *target)
{
    for (const char *const *path = files_in(format("seeds/%s", name), ""); *path != NULL; path++) {
        GBytes *seed = read_data(*path);
        if (!bundle_try(g_bytes_get_data(seed, NULL), g_bytes_get_size(seed), target))
            FAIL_TEST("%s is refused", *path);
    }
}

TEST(each_target_takes_its_seeds)
{
    run_tool(format("'%s/tests/fuzz/make-seeds' '%s' seeds", PROJECT_FOLDER, FLYBACK_PATH));
    assert_seeds_taken("media", fuzz_media);
    assert_seeds_taken("listings", fuzz_listings);
    assert_seeds_taken("recordings", fuzz_recordings);
    assert_seeds_taken("maps", fuzz_maps);
}

int test_inputs_fuzzed(void)
{
    const struct CMUnitTest tests[] = {CASE(each_target_takes_its_seeds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
