; Missing RTS falls into graphics.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #31
        cmp #31
        bne Skip
        jsr Sb
Skip    PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      inc $90                 ; <- blame
        IF !FAULT
        rts
        ENDIF
Gfx     .byte $18,$3C,$7E,$FF,$7E,$3C,$18,$42,$24
        LIBRARY
