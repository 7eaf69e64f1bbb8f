; Recursion deepens until it hits an array.
; expect: stack-collision
        include "game.inc"
        POWER_ON 60,100
        ldx #7
Ia      lda Tint,x
        sta $E8,x
        dex
        bpl Ia
Frame   SYNC
        PUT TIM64T,43
        lda tick
        lsr
        lsr
        and #3+12*FAULT
        tax
        jsr Rc
        lda tick
        and #7
        tax
        lda $E8,x
        sta COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Rc      dex
        bmi Rd
        jsr Rc                  ; <- blame
Rd      rts
        LIBRARY
