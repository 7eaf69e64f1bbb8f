; Paddle read in the kernel.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda $08
        bmi Pd
        sty $90
Pd      dey
        bne Line
        lda #$82
        sta WSYNC
        sta VBLANK
        LINES 29
        jmp Frame
        LIBRARY
