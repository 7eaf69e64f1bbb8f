; The nine cells of the world that a strip crosses. SPDX-License-Identifier: 0BSD

!zone fb_survey

; Finds the strip's cells, and wakes what is in them. They may be the last step's, or have been looked up in
; time that was to spare.
fb_survey
        lda fb_axis
        ldx fb_strip_at + 2
        ldy fb_strip_at + 3
        cmp fb_surveyed
        bne +
        cpx fb_surveyed + 1
        bne +
        cpy fb_surveyed + 2
        beq .wake
+       sta fb_surveyed
        stx fb_surveyed + 1
        sty fb_surveyed + 2
        jsr .aim_ahead
        bcs +
-       jsr .look_ahead
        bcc -
+       ldx #FB_CELLS - 1
-       lda .ahead_tiles,x
        sta fb_strip_tiles,x
        lda .ahead_palettes,x
        sta fb_strip_palettes,x
        lda .ahead_entries,x
        sta fb_strip_entries,x
        dex
        bpl -
.wake
!if FB_ENTRIES {
        ldx #0
-       lda fb_strip_entries,x
        beq +
        sta fb_cell_entry
        stx fb_slot
        txa
        ldx #fb_surveyed
        jsr fb_find_cell
        jsr fb_wake
        ldx fb_slot
+       inx
        cpx #FB_CELLS
        bne -
}
        rts

; Sets fb_cell to cell A of a line of them, whose axis, x and y are at X in the zero page.
fb_find_cell
        ldy 1,x
        sty fb_cell
        ldy 2,x
        sty fb_cell + 1
        ldy 0,x
        ldx #0
        dey
        beq +
        inx
+       clc
        adc fb_cell,x
        sta fb_cell,x
        rts

.ahead_tiles    !fill FB_CELLS
.ahead_palettes !fill FB_CELLS
.ahead_entries  !fill FB_CELLS

; Those are to be of the line with axis A from (X, Y). This and the next set the carry once all are known.
.aim_ahead
        cmp fb_ahead
        bne +
        cpx fb_ahead + 1
        bne +
        cpy fb_ahead + 2
        beq .known
+       sta fb_ahead
        stx fb_ahead + 1
        sty fb_ahead + 2
        lda #0
        sta fb_ahead + 3
        clc
        rts

.look_ahead
        lda fb_ahead + 3
        ldx #fb_ahead
        jsr fb_find_cell
        jsr fb_look_up
        ldx fb_ahead + 3
        lda fb_cell_tile
        sta .ahead_tiles,x
        lda fb_tint
        sta .ahead_palettes,x
        lda fb_cell_entry
        sta .ahead_entries,x
        inc fb_ahead + 3
.known  lda fb_ahead + 3
        cmp #FB_CELLS
        rts

; While the frame lasts, looks up the line of cells that the scroll will come to next.
fb_survey_ahead
        ldx fb_surveyed + 1
        ldy fb_surveyed + 2
        lda fb_axis
        bne +
        inx
        bit fb_heading
        bpl ++
        dex
        dex
        jmp ++
+       iny
        bit fb_heading
        bpl ++
        dey
        dey
++      jsr .aim_ahead
        bcs +
-       jsr fb_time_left
        cmp #3
        bcc +
        jsr .look_ahead
        bcc -
+       rts
