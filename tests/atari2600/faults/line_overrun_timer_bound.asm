; Timer-bounded kernel: ship lines overrun, the frame stays 262.
; expect: line-overrun
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        PUT T1024T,15
        ldy #180
Line    sta WSYNC               ; <- blame
        lda Ramp,y
        sta COLUBK
        DELAY 36
        tya
        sec
        sbc shipY
        cmp #8
        bcs Off
        tax
        lda Ship,x
        sta $90
        IF FAULT
        DELAY 14
        ENDIF
Off     dey
        bne Line
KernelWait lda INTIM
        bne KernelWait
        LINES 4
        OVERSCAN
        TABLES
        LIBRARY
