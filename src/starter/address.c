#include "starter/address.h"

#include <glib.h>

/* A query can hold a token. An @ after the host is the end of a password that was not escaped. */
#define REMOTE_URL                                             \
    "^(?<scheme>https?|git)://([^/?#]*@)?"                     \
    "(?!(localhost|127[0-9.]+)[:/])"                           \
    "(?<host>([a-z0-9._-]+|\\[(?!::1])[0-9a-f:]+])(:[0-9]+)?)" \
    "(?<path>/[^?#@]+)([?#][^@]*)?$"

const char *address_of_origin(void)
{
    return FLYBACK_GIT_URL;
}

char *address_for_runner(const char *url)
{
    g_autoptr(GRegex) remote = g_regex_new(REMOTE_URL, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(remote, url, 0, &match))
        return NULL;
    g_autofree char *typed_scheme = g_match_info_fetch_named(match, "scheme");
    g_autofree char *scheme = g_ascii_strdown(typed_scheme, -1);
    g_autofree char *host = g_match_info_fetch_named(match, "host");
    g_autofree char *typed_path = g_match_info_fetch_named(match, "path");
    g_autofree char *path = g_uri_escape_string(typed_path, "/%+:,=", FALSE);
    return g_strconcat(scheme, "://", host, path, NULL);
}
