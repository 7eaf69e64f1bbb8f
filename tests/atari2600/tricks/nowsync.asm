; 76-cycle kernel without WSYNC.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #191
        sta WSYNC
        jmp Line
        align 256
Line    lda Ramp,y
        sta COLUBK
        DELAY 64
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
