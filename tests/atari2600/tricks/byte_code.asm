; Code written as .byte (illegal LAX, DCP, NOP zp).
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        .byte $A7,$80,$C7,$90,$04,$00,$0C,$00,$00
        stx COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
