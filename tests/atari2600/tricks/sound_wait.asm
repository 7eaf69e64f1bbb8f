; Timer wait that plays samples as it polls.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
Wait    inc $90
        lda $90
        sta $19
        lda INTIM
        bne Wait
        sta WSYNC
        sta VBLANK
        jsr Kernel
        OVERSCAN
        LIBRARY
