/* The git URL from which a new game's workflow installs Flyback. */
#ifndef STARTER_ADDRESS_H
#define STARTER_ADDRESS_H

/* That of the checkout which this was built from; empty if it had none. */
const char *address_of_origin(void);
/* The URL without credentials, and with nothing that YAML or a workflow's expression would act on. NULL if a
 * runner could not clone it: a path, this computer, or SSH, for which it has no key. */
char *address_for_runner(const char *url);

#endif
