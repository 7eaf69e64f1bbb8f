#include "window/sdl/library.h"

#include <gmodule.h>

Sdl sdl;

static bool find(GModule *library, const char *name, void *function)
{
    void *address = NULL;
    g_module_symbol(library, name, &address);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool load(GError **error)
{
    GModule *library = g_module_open("libSDL2-2.0.so.0", G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    bool found = library != NULL;
#define FIND(name) found = found && find(library, "SDL_" #name, &sdl.name);
    SDL_FUNCTIONS(FIND)
#undef FIND
    return found ||
           FAIL(error, FB_UNUSABLE, "a window needs SDL2 (libsdl2-2.0-0 on Debian), which did not load: %s",
                g_module_error());
}

static bool is_set(const char *variable)
{
    const char *value = g_getenv(variable);
    return value != NULL && *value != '\0';
}

bool sdl_start(GError **error)
{
    /* Left to itself, SDL settles for a driver that shows nothing. Its own variables come before these hints.
     */
    const bool has_x11 = is_set("DISPLAY");
    const bool has_wayland = is_set("WAYLAND_DISPLAY");
    if (!has_x11 && !has_wayland && !is_set("SDL_VIDEODRIVER"))
        return FAIL(error, FB_UNUSABLE,
                    "there is no display for a window, since neither DISPLAY nor WAYLAND_DISPLAY is set; "
                    "\"flyback run\" needs none");
    if (!load(error))
        return false;
    sdl.SetHint(SDL_HINT_VIDEODRIVER, !has_wayland ? "x11" : has_x11 ? "x11,wayland" : "wayland");
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (sdl.Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "cannot open the display for a window: %s", sdl.GetError());
        sdl.Quit();
        return false;
    }
    sdl.StopTextInput(); /* or an input method would take keys */
    return true;
}
