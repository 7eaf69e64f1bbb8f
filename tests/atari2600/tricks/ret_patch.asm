; A routine skips an inline byte by INC on its return address.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Sb
        .byte 2
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      tsx
        inc 1,x
        rts
        LIBRARY
