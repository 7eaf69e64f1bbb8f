#include <locale.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/command.h"
#include "report/terminal.h"

static const Command *const COMMANDS[] = {&NEW_COMMAND,  &BUILD_COMMAND, &PREVIEW_COMMAND, &RUN_COMMAND,
                                          &PLAY_COMMAND, &CHECK_COMMAND, &MAP_COMMAND,     &TEST_COMMAND};

static void print_usage(FILE *stream)
{
    fputs(
        "Flyback turns PNG art into Atari 2600, Commodore 64, BBC Micro and ZX Spectrum code that races the\n"
        "beam, runs any program for them to the cycle, and says where it loses that race.\n\nUsage:\n",
        stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  flyback %-7s %-13s %s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
                COMMANDS[i]->summary);
    fputs(
        "  flyback COMMAND --help\n  flyback --version\n\n"
        "Exit status: 0 all is well; 1 the program or scene falls short; 2 the call or a file is unusable.\n",
        stream);
}

static int dispatch(char **arguments, GError **error)
{
    const char *word = arguments[0];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--version") == 0) {
        puts("flyback " FLYBACK_VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (strcmp(word, COMMANDS[i]->name) != 0)
            continue;
        g_autofree char *name = g_strconcat("flyback ", word, NULL);
        g_set_prgname(name);
        g_autoptr(GOptionContext) context = g_option_context_new(COMMANDS[i]->operands);
        g_option_context_set_summary(context, COMMANDS[i]->summary);
        return COMMANDS[i]->run(context, arguments, error);
    }
    g_set_error(error, FB_ERROR, FB_UNUSABLE, "unknown command \"%s\"; see \"flyback --help\"", word);
    return FB_UNUSABLE;
}

/* A frame's buffers are sized for the worst case, and mostly untouched. Once one has been freed, glibc would
 * take the next from its heap, which in time touches it all. */
static void map_large_blocks(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

int main(int argc, char **argv)
{
    map_large_blocks();
    setlocale(LC_CTYPE, "");
    g_setenv("GIO_USE_VFS", "local",
             TRUE); /* only local files are written, so GIO needs no desktop services */
    if (argc < 2) {
        print_usage(stderr);
        return FB_UNUSABLE;
    }
    g_autoptr(GError) error = NULL;
    const int status = dispatch(argv + 1, &error);
    if (error == NULL && (fflush(stdout) != 0 || ferror(stdout)))
        g_set_error(&error, FB_ERROR, FB_UNUSABLE, "standard output: %s", g_strerror(errno));
    if (error == NULL)
        return status;
    say_error(error);
    return error->domain == FB_ERROR ? error->code : FB_UNUSABLE;
}
