/* Atari 2600 cartridge images: bare ROM dumps, which say nothing of their hardware or television. */
#ifndef MEDIA_ATARI2600_IMAGE_H
#define MEDIA_ATARI2600_IMAGE_H

#include "media/program.h"

/* Fills in the program's image and medium, and its model unless that is set. */
bool atari2600_image_load(Program *program, GBytes *file, const ProgramOptions *options, GError **error);

#endif
