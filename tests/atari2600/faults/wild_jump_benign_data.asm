; Missing RTS falls through harmless data into the next routine.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Sb
        lda Gfx
        sta COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      inc $90                 ; <- blame
        IF !FAULT
        rts
        ENDIF
Gfx     .byte $18,$38,$18,$38
Nx      inc $91
        rts
        LIBRARY
