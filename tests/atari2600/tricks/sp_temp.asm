; SP as a kernel register.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    ldx Ramp,y
        txs
        sta WSYNC
        tsx
        stx COLUBK
        dey
        bne Line
        ldx #$FF
        txs
        OVERSCAN
        TABLES
        LIBRARY
