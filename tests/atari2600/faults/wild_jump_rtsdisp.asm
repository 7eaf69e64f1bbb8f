; RTS dispatch without the minus one.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Ds
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Ds      lda #>[Tg-1]
        pha
        lda #<[Tg-1+FAULT]
        pha
        rts                     ; <- blame
Tg      lda #2
        sta $90
        rts
        LIBRARY
