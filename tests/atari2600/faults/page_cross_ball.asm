; Bank of indexed positioning crosses a page, x moving.
; expect: page-cross
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #63
        ldx #4
        jsr Ps
        sta WSYNC
        sta HMOVE
        PUT ENABL,2
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        org $F2F0+9*FAULT
Ps      sec
        sta WSYNC
Lp      sbc #15
        bcs Lp                  ; <- blame
        eor #7
        asl
        asl
        asl
        asl
        sta HMP0,x
        sta RESP0,x
        rts
        LIBRARY
