#include "cli/command.h"
const Command BUILD_COMMAND = {"build", "", "", NULL};
