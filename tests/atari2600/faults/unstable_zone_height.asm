; Zone heights do not add up once the gap moves.
; expect: unstable-frame
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        lsr
        lsr
        lsr
        and #15
        clc
        adc #20
        sta $90
        PLACE_SHIP
        AWAIT_PICTURE
        ldy $90
Z1      sta WSYNC
        sty COLUBK
        dey
        bne Z1
        lda #192
        sec
        sbc $90
        IF FAULT
        and #$FE
        ENDIF
        tay
Z2      sta WSYNC               ; <- blame
        dey
        bne Z2
        OVERSCAN
        LIBRARY
