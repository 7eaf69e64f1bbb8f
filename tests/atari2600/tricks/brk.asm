; BRK as a subroutine call with an inline byte.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        brk
        .byte $42
        AWAIT_PICTURE
        LINES 192
        OVERSCAN
Ir      inc $90
        rti
        org $FFFC
        .word $F000,Ir
