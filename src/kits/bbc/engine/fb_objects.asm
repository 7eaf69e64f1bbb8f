; The game's calls for objects. X is the slot, and X and Y are kept. SPDX-License-Identifier: 0BSD

!zone fb_objects

; Sets fb_point to A pixels across and Y lines down from the object's corner. Both are signed.
fb_locate
        sty fb_kept + 1
        ldy #4
        jsr .scale
        adc fb_x_fraction,x
        sta fb_point
        lda fb_scratch
        adc fb_x,x
        sta fb_point + 2
        lda fb_kept + 1
        ldy #3
        jsr .scale
        adc fb_y_fraction,x
        sta fb_point + 1
        lda fb_scratch
        adc fb_y,x
        sta fb_point + 3
        ldy fb_kept + 1
        rts

; Shifts A left by Y, into fb_scratch.
.scale  pha
        asl
        lda #$FF
        adc #0
        eor #$FF
        sta fb_scratch
        pla
-       asl
        rol fb_scratch
        dey
        bne -
        clc
        rts
fb_locate_end

; Moves it by A pixels and Y lines.
fb_move
        jsr fb_locate
; Puts it at fb_point.
fb_place
        lda fb_point
        sta fb_x_fraction,x
        lda fb_point + 1
        sta fb_y_fraction,x
        lda fb_point + 2
        sta fb_x,x
        lda fb_point + 3
        sta fb_y,x
        sec
        rts
fb_place_end
fb_move_end

fb_remove
        lda #0
        sta fb_y,x
        rts
fb_remove_end

; Mirrors it if the carry is set.
fb_flip
        php
        asl fb_flips,x
        plp
        ror fb_flips,x
        rts
fb_flip_end

; Gives it its next frame, and sets the carry on coming round to the first.
fb_animate
        sty fb_kept + 1
        ldy fb_look,x
        lda fb_look_next,y
        sta fb_look,x
        tya
        cmp fb_look,x
        ldy fb_kept + 1
        rts
fb_animate_end

; Sets the carry if the two meet along one axis.
!macro fb_meet .fractions, .tiles, .whole, .sizes {
        lda .fractions,y
        and #.whole
        sta fb_scratch
        lda .fractions,x
        and #.whole
        sec
        sbc fb_scratch
        sta fb_scratch
        lda .tiles,x
        sbc .tiles,y
        jsr fb_find_nearer
        bcc .far
        lda .sizes,y
        and #.whole
        cmp fb_scratch
.far    ldy fb_kept + 1
}

; Sets the carry if objects X and Y are live and their boxes meet.
fb_overlap
        clc
        lda fb_y,x
        beq +
        lda fb_y,y
        beq +
        sty fb_kept + 1
        +fb_meet fb_x_fraction, fb_x, $F0, fb_widths
        bcc +
        +fb_meet fb_y_fraction, fb_y, $F8, fb_heights
+       rts

; A and fb_scratch are how far X lies beyond Y. If that is under a tile either way, it sets the carry, and
; leaves the distance in fb_scratch and the look of the one that comes first in Y.
fb_find_nearer
        bne +
        lda fb_look,y
        tay
        sec
        rts
+       cmp #$FF
        bcc +
        lda #0
        sbc fb_scratch
        sta fb_scratch
        cmp #1
        ldy fb_look,x
+       rts
fb_overlap_end
