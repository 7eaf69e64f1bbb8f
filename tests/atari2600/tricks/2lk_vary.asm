; Two-line kernel: second line is logic that may or may not spill, padded by WSYNC only when short.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #96
Line    sta WSYNC
        lda Ramp,y
        sta COLUBK
        tya
        and #7
        bne Sh
        DELAY 90
        jmp Nx
Sh      sta WSYNC
Nx      dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
