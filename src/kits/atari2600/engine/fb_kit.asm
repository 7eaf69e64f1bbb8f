; The kit's code and data, at the current origin. docs/atari2600-kit.md in Flyback describes its use.
; SPDX-License-Identifier: 0BSD

fb_kit
        include "fb_kernel.asm"
        include "fb_frame.asm"
        include "fb_prepare.asm"
        include "fb_score.asm"
; The kernel reads up to a field's height either side of a colour table, so code lies on both sides.
        include "fb_tables.asm"
        include "fb_objects.asm"
fb_kit_end
