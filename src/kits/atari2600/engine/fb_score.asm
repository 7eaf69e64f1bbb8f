; The score band: two digits a side in the playfield, or six in the players. SPDX-License-Identifier: 0BSD

; Takes away what the field left in the TIA. Y = 0 afterwards.
        MAC FB_CLEAR_FOR_SCORE
        ldy #0
        sty COLUBK
        sty PF0
        sty PF1
        sty PF2
        sty ENAM0
        sty ENAM1
        sty ENABL
        sty GRP0
        sty GRP1
        sty GRP0
        lda #FB_SCORE_COLOUR0
        sta COLUP0
        ENDM

; Blanks the rest of the band, and times it.
        MAC FB_END_SCORE
        lda #2
        sta WSYNC
        sta VBLANK
        FB_SET_TIMER FB_BAND - FB_DIGIT_LINES - 1
        ENDM

        IF FB_DIGITS == 2

; A = where digit A starts in the font.
        MAC FB_FIND_DIGIT
        sta fb_scratch
        asl
        asl
        adc fb_scratch
        ENDM

; Builds side {1}'s five values of PF1. The units go into the bits of {2}, and the tens into the rest.
        MAC FB_BUILD_ROWS
        lda fb_score+{1}
        lsr
        lsr
        lsr
        lsr
        FB_FIND_DIGIT
        tay
        lda fb_score+{1}
        and #$0F
        FB_FIND_DIGIT
        sta fb_scratch
        lda #-5
        sta fb_scratch+1
.row    ldx fb_scratch
        lda fb_digits{1},x
        eor fb_digits{1},y
        and #{2}
        eor fb_digits{1},y
        ldx fb_scratch+1
        sta fb_score_rows+5*{1}+5,x
        iny
        inc fb_scratch
        inc fb_scratch+1
        bne .row
        ENDM

fb_prepare_score SUBROUTINE
        FB_BUILD_ROWS 0,$0F
        IF FB_SCORES == 2
        FB_BUILD_ROWS 1,$F0
        ENDIF
        rts

; Called on the last line before the band.
fb_draw_score SUBROUTINE
        FB_CLEAR_FOR_SCORE
        lda #FB_SCORE_COLOUR1
        sta COLUP1
        lda #3                  ; reflected, and each half in its player's colour
        sta CTRLPF
        sta WSYNC
        sty VBLANK
        ldy #9
.line   tya
        lsr
        tax
        sta WSYNC
        lda fb_score_rows,x
        sta PF1                 ; 7
        IF FB_SCORES == 2
        lda fb_score_rows+5,x
        ELSE
        lda #0
        ENDIF
        ldx #6
.pass   dex
        bne .pass
        sta PF1                 ; 43 to 50: the left half's is drawn by 37, the right half's from 59
        dey
        bpl .line
        FB_END_SCORE
        rts

; Adds the BCD number in A to the score of side X, up to 99.
fb_add_score SUBROUTINE
        sed
        clc
        adc fb_score,x
        cld
        bcc .store
        lda #$99
.store  sta fb_score,x
        rts
fb_add_score_end
        ENDIF

        IF FB_DIGITS == 6
fb_prepare_score SUBROUTINE
        ldx #2
        ldy #8
.pair   lda fb_score,x
        and #$F0
        lsr
        adc #<fb_digits
        sta fb_score_rows,y
        lda fb_score,x
        and #$0F
        asl
        asl
        asl
        adc #<fb_digits
        sta fb_score_rows+2,y
        lda #>fb_digits
        sta fb_score_rows+1,y
        sta fb_score_rows+3,y
        dey
        dey
        dey
        dey
        dex
        bpl .pair
        lda #56
        ldy #3
        ldx #0
        stx REFP0
        stx REFP1
        sty NUSIZ0              ; three close copies of each player
        sty NUSIZ1
        sty VDELP0
        sty VDELP1
        jsr fb_place
        lda #64
        inx
        jmp fb_place

; Called on the last line before the band. Vertical delay gives the players four bytes of graphics
; between them, and the other two wait in X and Y: the 2600 community's 48-pixel sprite.
fb_draw_score SUBROUTINE
        FB_CLEAR_FOR_SCORE
        sta COLUP1
        sta WSYNC
        sty VBLANK
        lda #7
        sta fb_scratch
.row    ldy fb_scratch
        lda (fb_score_rows),y
        sta GRP0
        sta WSYNC
        lda (fb_score_rows+2),y
        sta GRP1                ; 8
        lda (fb_score_rows+4),y
        sta GRP0                ; 16
        lda (fb_score_rows+6),y
        sta fb_scratch+1
        lax (fb_score_rows+8),y
        lda (fb_score_rows+10),y
        tay
        lda fb_scratch+1
        nop
        sta GRP1                ; 44
        stx GRP0
        sty GRP1
        sta GRP0                ; 53
        dec fb_scratch
        bpl .row
        FB_END_SCORE
        lda #0
        sta GRP0
        sta GRP1
        rts

; Adds the BCD number in A to the score, up to 999999. X is kept, and not used.
fb_add_score SUBROUTINE
        sed
        clc
        adc fb_score+2
        sta fb_score+2
        lda fb_score+1
        adc #0
        sta fb_score+1
        lda fb_score
        adc #0
        cld
        bcc .store
        lda #$99
        sta fb_score+2
        sta fb_score+1
.store  sta fb_score
        rts
fb_add_score_end
        ENDIF
