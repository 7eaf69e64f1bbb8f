; Self-modified kernel in RAM.
        include "game.inc"
        POWER_ON 60,100
        ldx #11
Cp      lda Rk,x
        sta $A0,x
        dex
        bpl Cp
Frame   SYNC
        PUT TIM64T,43
        lda tick
        sta $A3
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
        jsr $A0
        OVERSCAN
Rk      sta WSYNC
        lda #0
        sta COLUBK
        dey
        bne Rk
        rts
        nop
        nop
        LIBRARY
