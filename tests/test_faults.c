/* A program in MACHINE/faults is clean with FAULT=0. With FAULT=1 it gets the first finding of its ";
 * expect:" line, at the line marked "<- blame", and no finding that is not named there. One in MACHINE/tricks
 * only looks like a fault. "; frames:" and "; model:" say how to run either. FLYBACK_TEST_ONLY chooses by a
 * part of the name. "; findings:" says how many a fault must give. */
#include "support/benches.h"

static json_t *findings_of(const Bench *bench, const char *text, unsigned fault)
{
    const char *model = source_setting(text, "model", bench->model);
    write_text("game.asm", text);
    const char *program = bench->assemble(model, fault);
    return json_at(
        flyback_json(format("check %s --frames %s %s", program, source_setting(text, "frames", "40"),
                            model != NULL ? format("--model %s", model) : ""),
                     -1),
        "programs.0.findings");
}

static bool has_only(const char *source, json_t *findings, const char *ids)
{
    bool right = json_is_array(findings);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (ids != NULL && strstr(ids, text_at(finding, "id")) != NULL)
            continue;
        print_message("%s: false alarm: %s [%s]\n", source, text_at(finding, "message"),
                      text_at(finding, "id"));
        right = false;
    }
    return right;
}

static bool is_found(const Bench *bench, const char *source, const char *text)
{
    const char *ids = source_setting(text, "expect", NULL);
    const char *id = keep(g_strndup(ids, strcspn(ids, ",")), g_free);
    const long long blamed_line = line_marked(text, "<- blame");
    json_t *findings = findings_of(bench, text, 1);
    const char *count = source_setting(text, "findings", NULL);
    if (count != NULL && json_array_size(findings) != g_ascii_strtoull(count, NULL, 10)) {
        print_message("%s: %zu findings, not %s\n", source, json_array_size(findings), count);
        return false;
    }
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        for (size_t place = 0; place < 3 && strcmp(text_at(finding, "id"), id) == 0; place++)
            if (json_integer_value(json_at(finding, format("where.%zu.line", place))) == blamed_line &&
                g_str_has_suffix(text_at(finding, format("where.%zu.file", place)), "game.asm"))
                return has_only(source, findings, ids);
    }
    print_message("%s: no %s at line %lld\n", source, id, blamed_line);
    return false;
}

/* The sanitized build takes about half, by their names. */
static bool is_chosen(const char *source)
{
    const char *name = strrchr(source, '/');
    const char *only = g_getenv("FLYBACK_TEST_ONLY");
    return only != NULL ? strstr(name, only) != NULL : !IS_SANITIZED || g_str_hash(name) % 2 == 0;
}

static void judge_all(const Bench *bench)
{
    bench_copy_includes(bench);
    unsigned wrong = 0;
    for (const char *const *source = bench_files(bench, "faults", ".asm"); *source != NULL; source++)
        wrong += is_chosen(*source) &&
                 (!(IS_SANITIZED || has_only(*source, findings_of(bench, read_text(*source), 0), NULL)) ||
                  !is_found(bench, *source, read_text(*source)));
    for (const char *const *source = bench_files(bench, "tricks", ".asm"); *source != NULL; source++)
        wrong += is_chosen(*source) && !IS_SANITIZED &&
                 !has_only(*source, findings_of(bench, read_text(*source), 0), NULL);
    assert_int_equal(wrong, 0);
}

TEST(atari2600)
{
    judge_all(&ATARI2600_BENCH);
}

TEST(bbc)
{
    judge_all(&BBC_BENCH);
}

TEST(c64)
{
    judge_all(&C64_BENCH);
}

TEST(spectrum)
{
    judge_all(&SPECTRUM_BENCH);
}

int test_faults(void)
{
    const struct CMUnitTest tests[] = {CASE(atari2600), CASE(bbc), CASE(c64), CASE(spectrum)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
