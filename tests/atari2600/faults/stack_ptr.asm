; A call overwrites a graphics pointer set earlier in the frame.
; expect: stack-collision
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PUT $FA+2*FAULT,0
        PUT $FB+2*FAULT,>Ramp
        jsr Sb
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda ($FA+2*FAULT),y
        sta COLUBK
        dey
        bne Line
        OVERSCAN
Sb      jsr S2                  ; <- blame
S2      rts
        TABLES
        LIBRARY
