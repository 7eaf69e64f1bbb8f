; Rejection sampling from an LFSR stuck at zero.
; expect: hang
        include "game.inc"
        POWER_ON 60,100
        PUT $90,1-FAULT
Frame   SYNC
        PUT TIM64T,43
        lda tick
        cmp #40
        bne Skipped
Rj      lda $90
        lsr
        bcc Nf
        eor #$B4
Nf      sta $90
        inc $91
        and #7
        beq Rj                  ; <- blame
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
