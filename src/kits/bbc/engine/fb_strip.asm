; Composes the strip that a step uncovers: its tiles, then the objects that reach into it.
; SPDX-License-Identifier: 0BSD

!zone fb_strip

; Goes on with the strip while the frame lasts, and by one job at least.
fb_compose
        lda #FB_STRIP_CANVAS
        sta fb_canvas
        sta fb_waiting          ; nothing is done yet
        ldx fb_job
        bmi .out
.cells  cpx #FB_CELLS
        bcs .objects
        jsr .cell
        bcc .out
        lda #0
        sta fb_waiting
        inc fb_job
        ldx fb_job
        bne .cells
.objects
        txa
        adc #FB_SHOWN - FB_CELLS - 1
        tax
        bne .more
-       lda fb_y,x
        beq +
        jsr fb_reaches_strip
        bcs +
        ldy fb_look,x
        lda fb_look_quads,y     ; little of it is in the strip
        lsr
        lsr
        jsr .has_time
        bcc .out
        jsr fb_plot_slot
        lda #0
        sta fb_waiting
+       inc fb_job
        inx
.more   cpx #FB_SHOWN + FB_SLOTS
        bcc -
.out    rts

; Sets the carry if A quads can be had.
.has_time
        sta fb_scratch
        lda fb_waiting
        bne +
        jsr fb_time_left
        cmp fb_scratch
        rts
+       sec
        rts

; Points fb_target at the strip's cell X.
.find_bytes
        lda #0
        sta fb_target
        txa
        ldy fb_axis
        bne +
        asl
        asl
        asl
        asl
        asl
        sta fb_target
        lda fb_strip_at + 1     ; a column's begins with the screen's first line
        lsr
        lsr
        lsr
        eor #$FF
        sec
        adc fb_target
        sta fb_target
        lda #>fb_strip
        bne ++
+       lsr
        ror fb_target
        lsr
        ror fb_target
        adc #>fb_strip
++      sta fb_target + 1
        rts

; Draws cell X and sets the carry, if there is time. Ground repeats, so one like an earlier is copied from it.
.cell   lda fb_strip_palettes,x
        sta fb_tint
        lda fb_strip_tiles,x
        sta fb_cell_tile
        cmp #FB_EMPTY
        beq .quick
        cpx #FB_CELLS - 1
        beq .plot
.search dex
        beq .plot
        bmi .plot
        cmp fb_strip_tiles,x
        bne .search
        ldy fb_strip_palettes,x
        cpy fb_tint
        bne .search
        lda #1
        jsr .has_time
        bcc .out
        jsr .find_bytes
        sta .like + 2
        lda fb_target
        sta .like + 1
        ldx fb_job
        jsr .find_bytes
        sta .twin + 2
        lda fb_target
        sta .twin + 1
        ldx .last_bytes,y
.like   lda fb_strip,x
.twin   sta fb_strip,x
        dex
        bpl .like
        sec
        rts
.last_bytes
        !byte 31, 63

.quick  lda #1
        bne +
.plot   lda #FB_CELL_QUADS
+       jsr .has_time
        bcc .drawn
        ldx fb_job
!if FB_COMPACT {
        txa
        ldx #fb_surveyed
        jsr fb_find_cell
        lda fb_cell
        sta fb_at + 2
        lda fb_cell + 1
        sta fb_at + 3
        ldx fb_job
}
        jsr .find_bytes
        ; Only parts of the first and last cells will be seen.
        tya
        bne .in_row
        sta fb_wanted
        sta fb_wanted + 1
        lda fb_strip_at + 1
        cpx #FB_CELLS - 1
        bcc +
        sta fb_wanted + 1
        cmp #0
        beq .drawn
+       cpx #0
        bne +
        sta fb_wanted
        stx fb_target
+       jsr fb_plot_tile_column
        sec
.drawn  rts
.in_row lda fb_strip_at + FB_BASE
        cpx #1
        bcc +
        lda #0
+       and #$30
        sta fb_wanted
        lda #$FF
        cpx #FB_CELLS - 1
        bcc +
        lda fb_strip_at + FB_BASE
        beq .drawn
        adc #7
        and #$70
+       sta fb_wanted + 1
        jsr fb_plot_tile_row
        sec
        rts

; Clears bytes Y down to 0 of fb_target, and gives 0.
fb_clear
        lda #0
-       !for .i, 1, 4 {
        sta (fb_target),y
        dey
        }
        bpl -
        rts

; Clears the carry if record X may be in the strip.
fb_reaches_strip
        sec
        lda fb_y,x
        beq ++
        ldy fb_axis
        bne +
        lda fb_x,x
+       eor #$FF
        adc+2 fb_strip_at + 2,y
        cmp #2
++      rts
