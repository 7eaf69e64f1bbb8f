; The PHP trick forgets to restore SP.
; expect: wild-jump
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    ldx #ENABL
        txs
        cpy shipY
        sta WSYNC
        php
        dey
        bne Line
        IF !FAULT
        ldx #$FF
        txs
        ENDIF
        jsr Sb
        OVERSCAN
Sb      rts                     ; <- blame
        LIBRARY
