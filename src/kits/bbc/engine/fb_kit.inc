; The hardware's names, and the kit's zero page. SPDX-License-Identifier: 0BSD

        !source "fb_scene.inc"

FB_IRQ_VECTOR   = $0204
FB_IRQ_A        = $FC           ; where the operating system leaves A
FB_CRTC         = $FE00
FB_ECONET_OFF   = $FE18
FB_ULA          = $FE20
FB_ULA_PALETTE  = $FE21
FB_SYSTEM_VIA   = $FE40
FB_USER_VIA     = $FE60
FB_ADC          = $FEC0
FB_ORB = 0 : FB_DDRB = 2 : FB_DDRA = 3 : FB_T1 = 4 : FB_T1_LATCH = 6 : FB_T2 = 8
FB_ACR = 11 : FB_PCR = 12 : FB_IFR = 13 : FB_IER = 14 : FB_ORA = 15

FB_UP = 1 : FB_DOWN = 2 : FB_LEFT = 4 : FB_RIGHT = 8 : FB_FIRE = 16
FB_MIRRORED = $80 : FB_UPSIDE_DOWN = $40 : FB_TYPE = $3F
FB_EMPTY        = $19
FB_FIRST_TYPE   = 9             ; those below are placeholders
FB_SLOTS        = 16
FB_PARKED       = 32

; Timer 1's high byte counts a frame down in quads of four lines, from the foot of the picture.
FB_QUADS        = 78
FB_QUADS_LEFT   = FB_SYSTEM_VIA + FB_T1 + 1

!macro fb_crtc .register {
        ldx #.register
        stx FB_CRTC
        sta FB_CRTC + 1
}

; Sets a plotter's step from one row of the sheet to the next: an ADC, the branch for a new page, and its INC.
!macro fb_set_steps_down .add, .branch, .turn_page {
        ldx #32
        ldy #$B0                ; BCS
        lda #$E6                ; INC
        bit fb_turned + 1
        bpl .set
        ldx #-32
        ldy #$90                ; BCC
        lda #$C6                ; DEC
.set    stx .add + 1
        sty .branch
        sta .turn_page
}

!set fb_next_free = FB_ZERO_PAGE
!macro fb_variable ~.name, .bytes {
        .name = fb_next_free
        !set fb_next_free = fb_next_free + .bytes
}

; A place is four bytes: the fractions of x and y, then their tiles. A pixel is 16, and a line 8.
        +fb_variable ~fb_point, 4
        +fb_variable ~fb_camera, 4
        +fb_variable ~fb_follow, 1
        +fb_variable ~fb_water, 2
        +fb_variable ~fb_sky, 1
        +fb_variable ~fb_backdrop, 1
        +fb_variable ~fb_tick, 1
        +fb_variable ~fb_lag, 1         ; frames that the update under way has taken
        +fb_variable ~fb_score, 3

; A canvas is its corner, how far its last pixel lies from there, and its address.
FB_LIMIT = 4 : FB_BASE = 8 : FB_STRIP_CANVAS = 10
        +fb_variable ~fb_origin, 10     ; the screen
        +fb_variable ~fb_strip_at, 10
        +fb_variable ~fb_canvas, 1      ; 0 or FB_STRIP_CANVAS

; What to plot.
        +fb_variable ~fb_at, 4
        +fb_variable ~fb_sprite, 1
        +fb_variable ~fb_tint, 1        ; its palette byte
        +fb_variable ~fb_turn, 1        ; its flips
        +fb_variable ~fb_squeeze, 1

; The plotter's.
        +fb_variable ~fb_size, 2        ; less one pixel or line
        +fb_variable ~fb_turned, 2      ; bit 7: the sheet is read backwards
        +fb_variable ~fb_skip, 2
        +fb_variable ~fb_source, 2
        +fb_variable ~fb_target, 2
        +fb_variable ~fb_phase, 1       ; the first pixel's place in its byte of the sheet
        +fb_variable ~fb_end, 1         ; and the place after the last, counted on from there
        +fb_variable ~fb_columns, 1     ; bytes of the screen, less one
        +fb_variable ~fb_pad, 1         ; 1 if the first screen byte has only one pixel
        +fb_variable ~fb_line, 1
        +fb_variable ~fb_lines, 1       ; the line after the last
        +fb_variable ~fb_step, 1
        +fb_variable ~fb_pair_mask, 1
        +fb_variable ~fb_scratch, 4

; Values 1 to 3 as the first and third pixels of a byte of the sheet, and as the second and fourth.
!if FB_COMPACT {
fb_first1 = $02 : fb_first2 = $20 : fb_first3 = $22
fb_second1 = $01 : fb_second2 = $10 : fb_second3 = $11
} else {
        +fb_variable ~fb_mixed, 6
fb_first1 = fb_mixed : fb_first2 = fb_mixed + 1 : fb_first3 = fb_mixed + 2
fb_second1 = fb_mixed + 3 : fb_second2 = fb_mixed + 4 : fb_second3 = fb_mixed + 5
        +fb_variable ~fb_table_for, 2
}

; A cell of the world.
        +fb_variable ~fb_cell, 2
        +fb_variable ~fb_cell_tile, 1
        +fb_variable ~fb_cell_entry, 1

; The scroller's.
        +fb_variable ~fb_goal, 4        ; the origin after the step under way
        +fb_variable ~fb_axis, 1
        +fb_variable ~fb_job, 1
        +fb_variable ~fb_wanted, 2      ; the part of a cell that will be seen
        +fb_variable ~fb_heading, 1     ; bit 7: the step is up or to the left
        +fb_variable ~fb_surveyed, 3    ; the strip's line of cells: its axis, x and y
        +fb_variable ~fb_ahead, 4       ; the same for the next, and how many of its cells are known
        +fb_variable ~fb_stale, 1       ; the whole screen is to be drawn

; The frame's.
        +fb_variable ~fb_turns, 1       ; counts calls of fb_frame
        +fb_variable ~fb_began, 1       ; fb_tick, when this frame's work did
        +fb_variable ~fb_reserved, 1    ; quads of this frame, for slot 0
        +fb_variable ~fb_misses, 1
        +fb_variable ~fb_patrol, 2
        +fb_variable ~fb_slot, 1
        +fb_variable ~fb_kept, 2
        +fb_variable ~fb_quads, 6
        +fb_variable ~fb_waiting, 1
        +fb_variable ~fb_flash_left, 1
        +fb_variable ~fb_flash_colour, 1
        +fb_variable ~fb_offered, 1     ; fb_next_view is whole, and the interrupt has not taken it
fb_zero_page_end = fb_next_free
