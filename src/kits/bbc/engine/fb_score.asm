; The score, in the panel. SPDX-License-Identifier: 0BSD

!zone fb_score

fb_shown_score  !fill 3, $FF

; Adds A points and Y hundreds, in BCD, and stops at the top.
fb_add_score
        sed
        clc
        adc fb_score + 2
        sta fb_score + 2
        tya
        adc fb_score + 1
        sta fb_score + 1
        lda #0
        adc fb_score
        sta fb_score
        cld
        bcs +
        !for .i, 2, 0 {
        lda #<(FB_TOP_SCORE >> 8 * (2 - .i))
        !if .i = 2 { cmp fb_score + .i } else { sbc fb_score + .i }
        }
        bcs ++
+       !for .i, 2, 0 {
        lda #<(FB_TOP_SCORE >> 8 * (2 - .i))
        sta fb_score + .i
        }
++      rts
fb_add_score_end

; Draws the digits that have changed, while the beam is not in the panel.
fb_draw_score
        ldx #2
-       lda fb_score,x
        cmp fb_shown_score,x
        bne .changed
        dex
        bpl -
.none   rts
.changed
        lda FB_QUADS_LEFT
        cmp #FB_QUADS - 3
        bcs .changed
        cmp #7
        bcc .none
        ldy #FB_SCORE_DIGITS * 16 - 16
        ldx #2
.byte   lda fb_score,x
        eor fb_shown_score,x
        sta fb_scratch + 1
        lda fb_score,x
        sta fb_shown_score,x
        sta fb_scratch
        jsr .digit
        jsr .digit
        dex
        bpl .byte
fb_score_drawn
        rts

; Draws the low digit of fb_scratch at offset Y, if it has changed. Goes on to the one before.
.digit  tya
        bmi .same
        lda fb_scratch + 1
        and #15
        beq .same
        stx fb_kept
        lda fb_scratch
        and #15
        sta fb_scratch + 2
        asl
        asl
        adc fb_scratch + 2
        tax
        lda #5
        sta fb_scratch + 2
-       lda fb_digits,x         ; a row's first byte, with bit 7 for its third pixel
        ora #$C0
        sta fb_panel + FB_SCORE_X * 4 + 1,y
        lda fb_digits,x
        asl
        lda #$C0
        bcc +
        ora #FB_SCORE_LEFT_PIXEL
+       sta fb_panel + FB_SCORE_X * 4 + 9,y
        inx
        iny
        dec fb_scratch + 2
        bne -
        ldx fb_kept
.same   lda #4
        sta fb_scratch + 2
-       lsr fb_scratch
        lsr fb_scratch + 1
        dec fb_scratch + 2
        bne -
        tya
        and #$F0
        sec
        sbc #16
        tay
        rts

        +fb_digits
