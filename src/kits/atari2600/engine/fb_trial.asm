; A game that calls every entry point with random values. Flyback runs it to time them, and to hold the
; kernel against its twin in places that the real game may seldom reach. SPDX-License-Identifier: 0BSD

        MAC FB_THE_GAME
        SEG.U variables
dice    ds 2
turn    ds 1
        SEG code

game_init SUBROUTINE
        inc dice
        include "fb_hook_names.inc"
        rts

; The next byte of a 16-bit shift register. It keeps X and Y.
roll SUBROUTINE
        REPEAT 3
        lsr dice+1
        ror dice
        lda dice+1
        bcc *+4
        eor #$B4
        sta dice+1
        REPEND
        eor dice
        rts

game_frame SUBROUTINE
        IF FB_ENTRIES
        ldx turn
        dex
        bpl .chosen
        ldx #FB_ENTRIES - 1
.chosen stx turn
        jsr roll
        tay
        jsr roll
        jsr fb_spawn
        lda dice
        jsr fb_move
        IF FB_OBJECTS
        cpx #FB_OBJECTS
        bcs .bar
        cpy #$80
        jsr fb_flip
        jsr fb_animate
        ENDIF
.bar    txa
        tay
        lda fb_tick
        and #7
        bne .test
        jsr fb_remove
.test   jsr fb_overlap
        ldy #0
        jsr fb_overlap
        ENDIF
        lda fb_tick
        and #FB_SCORES == 2
        tax
        IF FB_BAND
        lda fb_tick
        and #$11
        jsr fb_add_score
        ENDIF
        ldx #1
        jsr fb_read_stick
        ldx fb_backdrop
        inx
        cpx #FB_BACKDROPS
        txa
        bcc .show
        lda #0
.show   jsr fb_set_backdrop
        rts
        ENDM

        include "fb_program.asm"
