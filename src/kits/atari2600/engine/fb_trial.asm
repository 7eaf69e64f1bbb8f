; A game that calls every entry point with random values. Flyback runs it to time them, and to hold the
; kernel against its twin in places that the real game may seldom reach. SPDX-License-Identifier: 0BSD

        MAC FB_THE_GAME
        SEG.U variables
fb_trial_dice    ds 2
fb_trial_turn    ds 1
        SEG code

game_init SUBROUTINE
        inc fb_trial_dice
        include "fb_hook_names.inc"
        rts

; The next byte of a 16-bit shift register. It keeps X and Y.
fb_trial_roll SUBROUTINE
        REPEAT 3
        lsr fb_trial_dice+1
        ror fb_trial_dice
        lda fb_trial_dice+1
        bcc *+4
        eor #$B4
        sta fb_trial_dice+1
        REPEND
        eor fb_trial_dice
        rts

game_frame SUBROUTINE
        IF FB_ENTRIES
        ldx fb_trial_turn
        dex
        bpl .chosen
        ldx #FB_ENTRIES - 1
.chosen stx fb_trial_turn
        jsr fb_trial_roll
        tay
        jsr fb_trial_roll
        jsr fb_spawn
        lda fb_trial_dice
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
