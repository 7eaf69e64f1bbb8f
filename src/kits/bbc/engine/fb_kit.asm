; The whole kit. It begins with its variables, on a page. SPDX-License-Identifier: 0BSD

        !align 255, 0
fb_kit
; The fast plotter's table has a byte at each value that two pixels can be masked to. Others use its gaps.
fb_pixels       !fill 256
fb_strip_palettes = fb_pixels + $34
fb_strip_tiles  = fb_pixels + $50
fb_owed         = fb_pixels + $70 ; bit 7: the update under way has not come to this slot
fb_kind         = fb_pixels + $A0
fb_state        = fb_pixels + $B0
fb_home         = fb_pixels + $D0 ; the tertiary entry that it came from, or 0
fb_dx           = fb_pixels + $E0
fb_dy           = fb_pixels + $F0

fb_x_fraction   !fill FB_SLOTS
fb_y_fraction   !fill FB_SLOTS
fb_x            !fill FB_SLOTS
fb_y            !fill FB_SLOTS  ; 0: the slot is free
fb_look         !fill FB_SLOTS
fb_palette      !fill FB_SLOTS  ; 0: the look's own
fb_flips        !fill FB_SLOTS
fb_shrink       !fill FB_SLOTS
FB_SHOWN = * - fb_x_fraction    ; the same again, as the screen has them
                !fill FB_SHOWN

fb_strip        !fill 9 * 64    ; a row of nine cells, or a column

fb_parked_kind  !fill FB_PARKED
fb_parked_x     !fill FB_PARKED
fb_parked_y     !fill FB_PARKED ; 0: the entry is free
fb_parked_rest  !fill FB_PARKED ; four bits of state, and the top two of each fraction
fb_known_x      !fill 16        ; cells that the game has asked for
fb_known_y      !fill 16
fb_known_tiles  !fill 16
fb_strip_entries !fill 16

        !if FB_PANEL { !source "fb_panel.asm" }
fb_plotter
        !if FB_COMPACT { !source "fb_compact.asm" } else { !source "fb_fast.asm" }
        !source "fb_clip.asm"
fb_plotter_end
        !source "fb_world.asm"
        !if FB_CAVES { !source "fb_caves.asm" }
        !source "fb_scroll.asm"
        !source "fb_survey.asm"
        !source "fb_strip.asm"
        !source "fb_redraw.asm"
        !source "fb_slots.asm"
        !source "fb_objects.asm"
        !source "fb_frame.asm"
        !source "fb_beam.asm"
        !source "fb_controls.asm"
        !if FB_SCORE_DIGITS { !source "fb_score.asm" }
        !source "fb_init.asm"
        !source "fb_places.asm"
        !source "fb_art.asm"
fb_kit_end
