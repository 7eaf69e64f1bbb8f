; Two seconds of start-up without sync.
; frames: 150
        include "game.inc"
        POWER_ON 60,100
        PUT $93,2
S0      ldy #220
Ld      ldx #250
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
        dey
        bne Ld
        dec $93
        bne S0
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
