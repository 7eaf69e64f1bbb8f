; HMCLR in the caller, 9 cycles after HMOVE in a subroutine; x moves.
; expect: hmove-hazard
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #127
        ldx #0
        jsr Place
        jsr Hm
        IF !FAULT
        DELAY 20
        ENDIF
        sta HMCLR               ; <- blame
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Hm      sta WSYNC
        sta HMOVE
        rts
        LIBRARY
