; BIT-skip over lda #n, both sizes.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        lsr
        bcc A1
        lda #4
        .byte $2C
A1      lda #$0E
        sta $90
        lda tick
        lsr
        bcs A2
        sec
        .byte $24
A2      clc
        rol $91
        bit $2D
        nop 0
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
