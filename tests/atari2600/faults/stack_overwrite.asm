; A rare third level of calls pushes its return address over the highest variable, the sky colour.
; expect: stack-collision
        include "game.inc"
score   = $83
jingle  = $84
sky     = $F9 + 2*FAULT
        POWER_ON 60,100
        PUT sky,$82
Frame   SYNC
        PUT TIM64T,43
        jsr Logic
        lda sky
        sta COLUBK
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Logic   jsr AddPoint
        rts
AddPoint
        inc score
        lda score
        cmp #12
        bne NoBonus
        jsr Bonus               ; <- blame
NoBonus rts
Bonus   PUT jingle,30
        rts
        LIBRARY
