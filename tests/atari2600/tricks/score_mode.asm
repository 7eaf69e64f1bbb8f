; CTRLPF changed in mid-line for a half reflected picture.
        include "game.inc"
        POWER_ON 60,100
        PUT PF1,$A5
        PUT PF2,$3C
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        PUT CTRLPF,2
        DELAY 40
        PUT CTRLPF,1
        dey
        bne Line
        OVERSCAN
        LIBRARY
