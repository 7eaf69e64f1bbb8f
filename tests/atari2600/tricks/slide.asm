; Clockslide of $C9 bytes.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #7
        clc
        adc #<Sl
        sta $90
        PUT $91,>Sl
        jsr Go
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        align 256
Go      sta WSYNC
        jmp ($90)
Sl      .byte $C9,$C9,$C9,$C9,$C9,$C9,$C9,$C9,$C5,$EA
        sta RESP1
        rts
        LIBRARY
