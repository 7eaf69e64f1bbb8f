; PLA reads a RAM table in the kernel.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        ldx #15
Fl      txa
        asl
        sta $C0,x
        dex
        bpl Fl
        PLACE_SHIP
        AWAIT_PICTURE
        ldx #$BF
        txs
        ldy #16
Line    pla
        sta WSYNC
        sta COLUBK
        dey
        bne Line
        ldx #$FF
        txs
        LINES 176
        OVERSCAN
        LIBRARY
