; JSR with SP in the TIA strobes RESP1 and RESP0.
        include "game.inc"
        POWER_ON 60,100
        PUT GRP0,$F0
        PUT GRP1,$0F
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    ldx #RESP1
        txs
        sta WSYNC
        DELAY 8
        nop
        nop
        nop
        nop
        nop
        nop
        nop
        nop
        jsr Nx
Nx      dey
        bne Line
        ldx #$FF
        txs
        OVERSCAN
        LIBRARY
