; Energy bar: colour split that moves with a value.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        LINES 20
        ldy #8
Line    sta WSYNC
        PUT COLUBK,$44
        lda tick
        lsr
        lsr
        lsr
        and #3
        tax
Dl      dex
        bpl Dl
        PUT COLUBK,$82
        dey
        bne Line
        LINES 164
        OVERSCAN
        LIBRARY
