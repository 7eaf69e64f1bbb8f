; The frame: sync, blanking, score, borders and field. SPDX-License-Identifier: 0BSD

; Clears the TIA and the RAM below the stack, and puts the objects where the scene has them.
fb_init SUBROUTINE
        tsx
        lda #0
.clear  sta 0,x
        dex
        cpx #$7F
        bne .clear
        ldx #CXCLR
.quiet  sta 0,x
        dex
        cpx #RSYNC
        bne .quiet
        sta VSYNC
        lda #2
        sta VBLANK
        IF FB_ENTRIES
        ldx #4 * FB_ENTRIES - 1
.copy   lda fb_first_state,x
        sta fb_x,x
        dex
        bpl .copy
        ENDIF
        FB_SET_TIMER 12         ; time for the game's own start
        rts
fb_init_end

; Draws one frame, and returns as the overscan begins. Call it again before that is over.
fb_frame SUBROUTINE
        lda #2
        FB_AWAIT_TIMER
        sta VSYNC
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        FB_SET_TIMER FB_TOP_BLANK - 1
        FB_CALL_HOOKS
        jsr fb_prepare
        IF FB_BAND
        FB_AWAIT_TIMER
        jsr fb_draw_score
        ENDIF
        jsr fb_set_up_field
        FB_AWAIT_TIMER

        sta CXCLR
        tsx                     ; the kernel may aim the stack at the TIA
        stx fb_scratch
        IF FB_BORDER
; The first line's graphics are in the TIA already, and do not show while all four colours are one.
        lda #FB_BORDER_COLOUR
        sta COLUP0
        sta COLUP1
        sta COLUPF
        sta COLUBK
        lda #0
        ldx #FB_BORDER
.top    sta WSYNC
        sta VBLANK
        dex
        bne .top
        lda FB_FIRST_COLOURS
        ldx FB_FIRST_COLOURS+1
        ldy FB_FIRST_COLOURS+2
        ELSE
        lda #0
        ENDIF
        jmp fb_first_line

fb_after_field
        IF FB_BORDER
        lda #FB_BORDER_COLOUR
        ldx #FB_BORDER
.bottom sta WSYNC
        sta COLUP0
        sta COLUP1
        sta COLUPF
        sta COLUBK
        sty PF0                 ; Y is 0. The right half's values could collide on the left
        sty PF1
        sty PF2
        dex
        bne .bottom
        ENDIF
        ldx fb_scratch
        txs
        lda #2
        sta WSYNC
        sta VBLANK
        FB_SET_TIMER FB_OVERSCAN
        inc fb_tick
        rts
fb_frame_end
