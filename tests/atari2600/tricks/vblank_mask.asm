; VBLANK masks the left 16 pixels of each line.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
        ldx #0
Line    lda #2
        sta WSYNC
        sta VBLANK
        sty COLUBK
        DELAY 19
        stx VBLANK
        dey
        bne Line
        OVERSCAN
        LIBRARY
