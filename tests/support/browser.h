/* A headless Chromium of the test's own, driven through a pair of pipes. */
#ifndef TESTS_BROWSER_H
#define TESTS_BROWSER_H

#include "support/support.h"

typedef struct Browser Browser;

/* It lasts until the test ends. FLYBACK_TEST_BROWSER names another command than "chromium". */
Browser *browser_start(void);
/* Each of these waits until the page has settled, and fails on any message in its console, any exception, and
 * any request for something other than the file itself. */
void browser_open(Browser *browser, const char *path);
/* At that share of the element's width and height. */
void browser_point(Browser *browser, const char *selector, double across, double down);
void browser_click(Browser *browser, const char *selector, double across, double down);
/* Such as "ArrowRight" or ".". */
void browser_press(Browser *browser, const char *key);
void browser_prefer(Browser *browser, const char *colour_scheme);
/* A JavaScript expression's value, as a string. */
const char *browser_ask(Browser *browser, const char *expression);
const char *browser_text(Browser *browser, const char *selector);

#endif
